//! Where the analysis goes: never where it came from, and over nothing until it is finished.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use crate::files::{self, Draft, Existing};

pub struct Outputs {
    pgn_path: PathBuf,
    pgn: Sink,
    page_path: Option<PathBuf>,
}

/// What the annotated games are written to, each as soon as it is finished.
enum Sink {
    /// Standard output, a pipe, a device or a redirection.
    Stream(Box<dyn Write>),
    /// A file that was not there. It is removed again if no game gets into it.
    New { file: File, is_empty: bool },
    /// What will replace a file that was there.
    Draft(Draft),
    /// Nothing any more.
    Closed,
}

impl Outputs {
    /// Fails at once if an output cannot be written, or if it is an input or the other output, by
    /// any name, link or redirection.
    pub fn create(inputs: &[&Path], pgn: Option<&Path>, page: Option<&Path>) -> Result<Self> {
        let pgn_path = pgn.unwrap_or(Path::new("-"));
        let inputs: Vec<_> =
            inputs.iter().filter_map(|input| identity(input, Handle::stdin)).collect();
        for path in [pgn_path].into_iter().chain(page) {
            if identity(path, Handle::stdout).is_some_and(|output| inputs.contains(&output)) {
                bail!("{} is the input; write the analysis to another file", name(path));
            }
        }
        let pgn = Sink::open(pgn_path).with_context(|| cannot_write(pgn_path))?;
        let outputs = Self { pgn_path: pgn_path.into(), pgn, page_path: page.map(Into::into) };
        if let Some(page) = page {
            let [first, second] = [pgn_path, page].map(|path| identity(path, Handle::stdout));
            if page == pgn_path || (first.is_some() && first == second) {
                bail!("the games and the page cannot both go to {}", name(page));
            }
            if page != "-" {
                files::check_result(page).with_context(|| cannot_write(page))?;
            }
        }
        Ok(outputs)
    }

    pub fn write_game(&mut self, pgn: &str) -> Result<()> {
        let output: &mut dyn Write = match &mut self.pgn {
            Sink::Stream(stream) => stream,
            Sink::New { file, is_empty } => {
                *is_empty = false;
                file
            }
            Sink::Draft(draft) => draft,
            Sink::Closed => return Ok(()),
        };
        match output.write_all(pgn.as_bytes()).and_then(|()| output.flush()) {
            // Whoever read the games has seen enough, but the page is still wanted whole.
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.page_path.is_some() => {
                self.pgn = Sink::Closed;
                Ok(())
            }
            written => written.with_context(|| cannot_write(&self.pgn_path)),
        }
    }

    /// A file that [`finish`](Self::finish) would replace.
    pub fn old_file(&self) -> Option<&Path> {
        let pgn = matches!(self.pgn, Sink::Draft(_)).then_some(&*self.pgn_path);
        pgn.or(self.page_path.as_deref().filter(|page| !is_stream(page) && page.exists()))
    }

    /// Puts the games and the page in place. The failure of one does not cost the other.
    pub fn finish(mut self, page: &str) -> Result<()> {
        let games = match std::mem::replace(&mut self.pgn, Sink::Closed) {
            Sink::Draft(draft) => draft.commit(Existing::Replace),
            _ => Ok(()),
        };
        let games = games.with_context(|| cannot_write(&self.pgn_path));
        let Some(path) = &self.page_path else { return games };
        let written = match path == "-" {
            true => io::stdout().write_all(page.as_bytes()),
            false => files::write_result(path, page.as_bytes()),
        };
        match (games, written.with_context(|| cannot_write(path))) {
            (Err(first), Err(second)) => bail!("{first:#}\n{second:#}"),
            (games, page) => games.and(page),
        }
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        if matches!(
            std::mem::replace(&mut self.pgn, Sink::Closed),
            Sink::New { is_empty: true, .. }
        ) {
            // At worst an empty file stays.
            let _ = fs::remove_file(files::target(&self.pgn_path));
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if path == "-" {
            return Ok(Self::Stream(Box::new(io::stdout())));
        }
        if files::is_stream(path) {
            return files::open_stream(path).map(Self::Stream);
        }
        match File::create_new(files::target(path)) {
            Ok(file) => Ok(Self::New { file, is_empty: true }),
            Err(_) => Draft::create(path).map(Self::Draft),
        }
    }
}

fn is_stream(path: &Path) -> bool {
    path == "-" || files::is_stream(path)
}

/// What tells an ordinary file from all others. `-` is the `standard` stream.
fn identity(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle =
        if path == "-" { standard() } else { path.is_file().then(|| Handle::from_path(path))? };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|about| about.is_file()))
}

fn name(path: &Path) -> String {
    if path == "-" { "standard output".to_owned() } else { path.display().to_string() }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name(path))
}
