//! Opening a table's file when it is first needed. A full set has a thousand, and a game reads few.

use std::path::{Path, PathBuf};
use std::{fs, io};

use once_cell::sync::OnceCell;

use super::cursor::Damage;
use super::material::Material;
use super::table::{Bytes, Metric, SyzygyTable, check_length};

#[derive(Debug, thiserror::Error)]
pub(super) enum FileProblem {
    #[error("its name is not an ending of three to seven pieces, such as KRPvKR")]
    Name,
    #[error("it is not a regular file")]
    NotAFile,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    Damaged(#[from] Damage),
}

#[derive(Default)]
pub(super) struct LazyTable {
    /// Its copies, in the order of the folders. The first sound one serves.
    pub paths: Vec<PathBuf>,
    opened: OnceCell<Option<SyzygyTable>>,
}

impl LazyTable {
    pub fn open(path: &Path, metric: Metric, material: Material) -> Result<Self, FileProblem> {
        let opened = OnceCell::from(Some(read(path, metric, material)?));
        Ok(Self { paths: Vec::new(), opened })
    }

    /// The table, if it has a sound copy. `complain` hears of each other one, once.
    pub fn get(
        &self,
        metric: Metric,
        material: Material,
        complain: impl Fn(&Path, FileProblem),
    ) -> Option<&SyzygyTable> {
        let sound = |path: &PathBuf| {
            read(path, metric, material).map_err(|cause| complain(path, cause)).ok()
        };
        self.opened.get_or_init(|| self.paths.iter().find_map(sound)).as_ref()
    }
}

/// Finds what can be told without opening a file, which includes nearly every broken download.
pub(super) fn check(path: &Path) -> Result<(), FileProblem> {
    let metadata = fs::metadata(path)?;
    // Opening a named pipe would wait for a writer.
    if !metadata.is_file() {
        return Err(FileProblem::NotAFile);
    }
    Ok(check_length(metadata.len())?)
}

fn read(path: &Path, metric: Metric, material: Material) -> Result<SyzygyTable, FileProblem> {
    check(path)?;
    Ok(SyzygyTable::new(contents(path)?, metric, material)?)
}

/// A full set is far larger than memory, and a probe reads a few scattered bytes of it.
#[cfg(feature = "system")]
#[allow(unsafe_code)]
fn contents(path: &Path) -> io::Result<Bytes> {
    // SAFETY: a mapping is sound while nobody changes the file, which `Tablebases::open` asks of its
    // caller. It is only ever read as a slice of bytes, with every access checked.
    let mapping = unsafe { Bytes::map(&fs::File::open(path)?)? };
    // Reading ahead would be wasted. If the advice is refused, probes are only slower.
    #[cfg(unix)]
    let _ = mapping.advise(memmap2::Advice::Random);
    Ok(mapping)
}

#[cfg(not(feature = "system"))]
fn contents(path: &Path) -> io::Result<Bytes> {
    fs::read(path)
}
