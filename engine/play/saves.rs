//! Games on disk: the files that a player names, and the autosave.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use lucena::game::Game;
use lucena::game::pgn::Reader;

use super::settings::Settings;
use crate::files::{self, Existing};

/// Only the autosave has this tag: a path means nothing to whoever is sent the game.
const BOOK_TAG: &str = "LucenaBook";

/// The first game of a file, and whether more follow it.
pub fn load(path: &Path) -> Result<(Game, bool)> {
    let read = || {
        // A pipe or a terminal would keep the game waiting.
        if !fs::metadata(path)?.is_file() {
            bail!("it is not a regular file");
        }
        let mut games = Reader::new(File::open(path)?);
        let first = games.next().context("it holds no game")??;
        Ok((Game::from_pgn(&first), games.next().is_some()))
    };
    read().with_context(|| format!("cannot load {}", path.display()))
}

/// The copy of the game in the platform's data folder.
pub struct Autosave {
    /// `None` if the user has no home folder.
    folder: Option<PathBuf>,
    /// Whether the file holds the game in progress, and not an earlier one.
    pub is_current: bool,
}

impl Autosave {
    pub fn in_data_folder() -> Self {
        Self::new(choose_native_strategy().ok().map(|folders| folders.data_dir().join("lucena")))
    }

    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, is_current: false }
    }

    fn path(&self) -> Result<PathBuf> {
        Ok(self
            .folder
            .as_ref()
            .context("there is no home folder for the autosave")?
            .join("autosave.pgn"))
    }

    /// The last game, and the book that it was played with.
    pub fn read(&self) -> Result<(Game, Option<PathBuf>)> {
        let path = self.path()?;
        if !path.exists() {
            bail!("there is no game to resume: {} does not exist", path.display());
        }
        let (mut game, _) = load(&path)?;
        if Settings::from_tags(game.tags()).is_none() {
            bail!(
                "cannot resume {}: it is damaged, or from a newer Lucena; --load will read its moves",
                path.display()
            );
        }
        let book = game.tags().get(BOOK_TAG).map(PathBuf::from);
        game.tags_mut().remove(BOOK_TAG);
        Ok((game, book))
    }

    pub fn write(&mut self, game: &Game, book: Option<&Path>) -> Result<()> {
        let path = self.path()?;
        let mut record = game.to_pgn(Instant::now());
        if let Some(book) = book.and_then(|book| std::path::absolute(book).ok()) {
            record.tags.set(BOOK_TAG, book.to_string_lossy());
        }
        let mut write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            if !self.is_current {
                // Someone who forgot --resume has not lost the game that they meant.
                match fs::copy(&path, path.with_file_name("previous.pgn")) {
                    Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                    _ => {}
                }
            }
            files::write_atomically(&path, record.to_string().as_bytes(), Existing::Replace)?;
            self.is_current = true;
            Ok(())
        };
        write().with_context(|| format!("cannot autosave to {}", path.display()))
    }
}
