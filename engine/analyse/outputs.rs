//! Where the analysis goes, which is never where it came from.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use lucena::game::pgn::Record;
use same_file::Handle;

use super::html;
use super::review::Review;

pub struct Outputs {
    pgn: Output,
    page: Option<Output>,
}

impl Outputs {
    /// Opens and empties the outputs. If two of the three are one file, by any name, link or
    /// redirection, it fails with nothing emptied.
    pub fn create(input: &Path, pgn: Option<&Path>, page: Option<&Path>) -> Result<Self> {
        let input = identity(input, Handle::stdin);
        let open = |path: &Path| {
            if input.is_some() && identity(path, Handle::stdout) == input {
                bail!("{} is the input; write the analysis to another file", name(path));
            }
            Output::open(path)
        };
        let pgn_path = pgn.unwrap_or(Path::new("-"));
        let (mut pgn, mut html) = (open(pgn_path)?, page.map(open).transpose()?);
        if let Some(page) = page {
            let [first, second] = [pgn_path, page].map(|path| identity(path, Handle::stdout));
            if page == pgn_path || (first.is_some() && first == second) {
                bail!("the games and the page cannot both go to {}", name(page));
            }
        }
        pgn.empty()?;
        if let Some(page) = &mut html {
            page.empty()?;
            page.write(&html::opening())?;
        }
        Ok(Self { pgn, page: html })
    }

    /// Writes a game out at once, so that an interrupted run leaves whole games behind.
    pub fn write(&mut self, number: usize, record: &Record, review: &Review) -> Result<()> {
        if let Some(page) = &mut self.page {
            page.write(&html::game(number, record, review))?;
        }
        self.pgn.write(&record.to_string())
    }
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

struct Output {
    name: String,
    /// `None` is standard output.
    file: Option<File>,
}

impl Output {
    fn open(path: &Path) -> Result<Self> {
        let name = name(path);
        let file = (path != "-")
            .then(|| File::options().write(true).create(true).truncate(false).open(path));
        Ok(Self { file: file.transpose().with_context(|| format!("cannot write {name}"))?, name })
    }

    fn empty(&mut self) -> Result<()> {
        let ordinary =
            self.file.as_ref().filter(|file| file.metadata().is_ok_and(|about| about.is_file()));
        ordinary
            .map_or(Ok(()), |file| file.set_len(0))
            .with_context(|| format!("cannot write {}", self.name))
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let output: &mut dyn Write = match &mut self.file {
            Some(file) => file,
            None => &mut io::stdout(),
        };
        let written = output.write_all(text.as_bytes()).and_then(|()| output.flush());
        written.with_context(|| format!("cannot write {}", self.name))
    }
}
