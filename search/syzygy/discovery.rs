//! Finding the tables in a list of folders, and saying what is wrong with the rest.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;
use std::{env, fs, io, mem};

use super::Tablebases;
use super::file::{self, FileProblem, LazyTable};
use super::material::Material;
use super::table::Metric;

/// How many missing files a message names. A set without its DTZ half lacks hundreds.
const NAMES_SHOWN: usize = 8;

/// Something that [`Tablebases::open`] had to do without. It displays as one line.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct TablebaseProblem(Problem);

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot read the folder {path}: {cause}")]
    Folder { path: PathBuf, cause: io::Error },
    #[error("the folder {0} has no .rtbw or .rtbz files")]
    NoTables(PathBuf),
    #[error("{path} is left out: {cause}")]
    File { path: PathBuf, cause: FileProblem },
    #[error("missing, and needed by the other tables: {}", abridge(.0))]
    Missing(Vec<String>),
}

fn abridge(names: &[String]) -> String {
    match names.split_at_checked(NAMES_SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

impl Tablebases {
    /// Opens every sound table in some folders, and lists what was wrong.
    ///
    /// The folders are separated as in `PATH`: by `:`, or by `;` on Windows. The files are mapped
    /// into memory, so they must not be changed while the result is alive.
    pub fn open(folders: impl AsRef<OsStr>) -> (Self, Vec<TablebaseProblem>) {
        Discovery::default().search(folders.as_ref())
    }

    /// As [`open`](Self::open), but each table is opened when a probe first needs it, which is far
    /// quicker for a large set. Until then only its name and length are checked, so ask
    /// [`take_problems`](Self::take_problems) for the rest.
    pub fn open_lazily(folders: impl AsRef<OsStr>) -> (Self, Vec<TablebaseProblem>) {
        Discovery { is_lazy: true, ..Discovery::default() }.search(folders.as_ref())
    }

    /// What probes have found wrong with the files that they opened, since this was last asked.
    pub fn take_problems(&self) -> Vec<TablebaseProblem> {
        mem::take(&mut *self.late_problems.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn note_problem(&self, path: &Path, cause: FileProblem) {
        let problem = TablebaseProblem(Problem::File { path: path.into(), cause });
        self.late_problems.lock().unwrap_or_else(PoisonError::into_inner).push(problem);
    }
}

#[derive(Default)]
struct Discovery {
    is_lazy: bool,
    found: Tablebases,
    /// The tables that have a file, whether sound or not.
    seen: BTreeSet<(Metric, Material)>,
    problems: Vec<Problem>,
}

impl Discovery {
    fn search(mut self, folders: &OsStr) -> (Tablebases, Vec<TablebaseProblem>) {
        for folder in env::split_paths(folders).filter(|path| !path.as_os_str().is_empty()) {
            self.add_folder(folder);
        }
        self.note_missing_files();
        self.found.set_probe_limit(Tablebases::MOST_PIECES);
        (self.found, self.problems.into_iter().map(TablebaseProblem).collect())
    }

    fn add_folder(&mut self, folder: PathBuf) {
        match table_files(&folder) {
            Err(cause) => self.problems.push(Problem::Folder { path: folder, cause }),
            Ok(files) if files.is_empty() => self.problems.push(Problem::NoTables(folder)),
            Ok(files) => {
                for (path, metric) in files {
                    if let Err(cause) = self.add_file(&path, metric) {
                        self.problems.push(Problem::File { path, cause });
                    }
                }
            }
        }
    }

    fn add_file(&mut self, path: &Path, metric: Metric) -> Result<(), FileProblem> {
        let name = path.file_stem().and_then(OsStr::to_str);
        let material = name.and_then(Material::from_name).ok_or(FileProblem::Name)?.canonical();
        self.seen.insert((metric, material));
        let tables = &mut self.found.tables[metric as usize];
        if self.is_lazy {
            file::check(path)?;
            tables.entry(material).or_default().paths.push(path.into());
        } else if let Entry::Vacant(entry) = tables.entry(material) {
            entry.insert(LazyTable::open(path, metric, material)?);
        }
        if metric == Metric::Wdl {
            self.found.max_pieces = self.found.max_pieces.max(material.piece_count() as u32);
        }
        Ok(())
    }

    /// An ending needs both of its files, and those of the endings that it can turn into.
    fn note_missing_files(&mut self) {
        let endings = self.found.tables.iter().flat_map(|tables| tables.keys().copied());
        let needed: BTreeSet<(Metric, Material)> = endings
            .flat_map(|ending| ending.successors().into_iter().chain([ending]))
            .flat_map(|ending| Metric::ALL.map(|metric| (metric, ending)))
            .collect();
        let names: Vec<String> = needed
            .difference(&self.seen)
            .map(|(metric, ending)| format!("{ending}.{}", metric.extension()))
            .collect();
        if !names.is_empty() {
            self.problems.push(Problem::Missing(names));
        }
    }
}

/// The files of a folder that have a table's extension, in order of name.
fn table_files(folder: &Path) -> io::Result<Vec<(PathBuf, Metric)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let extension = path.extension().unwrap_or_default();
        let metric =
            Metric::ALL.into_iter().find(|each| extension.eq_ignore_ascii_case(each.extension()));
        // On some disks macOS keeps a hidden `._KRvK.rtbw` beside each file.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        files.extend(metric.filter(|_| !is_hidden).map(|metric| (path, metric)));
    }
    files.sort();
    Ok(files)
}
