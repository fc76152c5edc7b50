//! Saving the game in progress without being asked, and going on with it later.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use lucena::game::Game;

use super::archive::Archive;
use super::saves::{self, Known, Loaded};
use super::settings::Settings;
use crate::pgn::BOOK_TAG;

/// A game out of the archive.
pub struct Resumed {
    pub game: Game,
    pub settings: Settings,
    pub book: Option<PathBuf>,
    /// `None` if it has been given further games, which writing this one would erase.
    pub file: Option<Known>,
}

/// Keeps the game in progress in a file of its own in the archive.
pub struct Autosave {
    pub archive: Archive,
    /// `None` until the game in progress has been written.
    pub file: Option<Known>,
}

impl Autosave {
    pub fn new(archive: Archive) -> Self {
        Self { archive, file: None }
    }

    pub fn read(path: &Path) -> Result<Resumed> {
        let contents = fs::read(path).with_context(|| format!("cannot load {}", path.display()))?;
        let Loaded { game, book, has_more, .. } = saves::load_own(path)?;
        let Some(settings) = Settings::from_tags(game.tags()) else {
            bail!(
                "cannot resume {}: it is damaged, or from a newer Lucena; --load will read its moves",
                path.display()
            );
        };
        let file = (!has_more).then(|| Known { path: path.to_owned(), contents });
        Ok(Resumed { game, settings, book, file })
    }

    /// Takes over the file that holds just this game, if there is one, so that no twin is made.
    pub fn recognise(&mut self, game: &Game, book: Option<&Path>) {
        let contents = contents(game, book);
        self.file = self.archive.find(&contents).map(|path| Known { path, contents });
    }

    pub fn write(&mut self, game: &Game, book: Option<&Path>) -> Result<()> {
        let folder = self.archive.folder()?.to_owned();
        (self.write_contents(contents(game, book)))
            .with_context(|| format!("cannot autosave to {}", folder.display()))
    }

    fn write_contents(&mut self, contents: Vec<u8>) -> io::Result<()> {
        let path = match &self.file {
            Some(own) if own.is_untouched() => {
                self.archive.replace(&own.path, &contents)?;
                own.path.clone()
            }
            // The player has deleted or edited the file, and nothing has been played since.
            Some(own) if own.contents == contents => return Ok(()),
            // If another program has gone on with the same game, the two part ways here.
            _ => self.archive.add(&contents)?,
        };
        self.file = Some(Known { path, contents });
        Ok(())
    }
}

fn contents(game: &Game, book: Option<&Path>) -> Vec<u8> {
    let mut record = game.to_pgn(Instant::now());
    if let Some(book) = book.and_then(|book| std::path::absolute(book).ok()) {
        record.tags.set(BOOK_TAG, book.to_string_lossy());
    }
    record.to_string().into_bytes()
}
