//! Games on disk: the files that a player names, and those that are saved without being asked for.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use lucena::game::Game;
use lucena::game::pgn::{Encoding, Reader};
use lucena::movegen::Catalogue;

use super::archive::Archive;
use super::settings::Settings;
use crate::files::{self, Existing};

/// Only autosaves have this tag: a path means nothing to whoever is sent the game.
const BOOK_TAG: &str = "LucenaBook";

/// The first game of a file.
pub struct Loaded {
    pub game: Game,
    /// The flaws that did not keep it from being read.
    pub warnings: Vec<String>,
    pub has_more: bool,
}

/// Loads a file that this program wrote, which needs nothing else to be understood.
pub fn load_own(path: &Path) -> Result<Game> {
    Ok(load(path, Encoding::default(), Catalogue::default())?.game)
}

pub fn load(path: &Path, encoding: Encoding, variants: Catalogue) -> Result<Loaded> {
    let read = || {
        // A pipe or a terminal would keep the game waiting.
        if !fs::metadata(path)?.is_file() {
            bail!("it is not a regular file");
        }
        let mut games = Reader::with_encoding(File::open(path)?, encoding).with_variants(variants);
        let first = games.next().context("it holds no game")??;
        let warnings = games.warnings().iter().map(ToString::to_string).collect();
        Ok(Loaded { game: Game::from_pgn(&first), warnings, has_more: games.next().is_some() })
    };
    read().with_context(|| format!("cannot load {}", path.display()))
}

/// A file with the contents that this program last read from it or wrote to it.
pub struct Known {
    pub path: PathBuf,
    pub contents: Vec<u8>,
}

impl Known {
    /// Whether replacing it would lose nothing that someone else has written.
    pub fn is_untouched(&self) -> bool {
        fs::read(&self.path).is_ok_and(|now| now == self.contents)
    }
}

/// A game out of the archive.
pub struct Resumed {
    pub game: Game,
    pub settings: Settings,
    pub book: Option<PathBuf>,
    pub file: Known,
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
        let mut game = load_own(path)?;
        let Some(settings) = Settings::from_tags(game.tags()) else {
            bail!(
                "cannot resume {}: it is damaged, or from a newer Lucena; --load will read its moves",
                path.display()
            );
        };
        let book = game.tags().get(BOOK_TAG).map(PathBuf::from);
        game.tags_mut().remove(BOOK_TAG);
        Ok(Resumed { game, settings, book, file: Known { path: path.to_owned(), contents } })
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
                files::write_atomically(&own.path, &contents, Existing::Replace)?;
                own.path.clone()
            }
            // If another program has gone on with the same game, the two part ways here.
            _ => {
                self.archive.take_in_loose_games()?;
                self.archive.add(&contents)?
            }
        };
        let file = self.file.insert(Known { path, contents });
        match self.archive.copy_latest(&file.contents) {
            // Windows refuses while another program is replacing it, and that copy is as good.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
            copied => copied,
        }
    }
}

fn contents(game: &Game, book: Option<&Path>) -> Vec<u8> {
    let mut record = game.to_save(Instant::now());
    match book.and_then(|book| std::path::absolute(book).ok()) {
        Some(book) => record.tags.set(BOOK_TAG, book.to_string_lossy()),
        None => record.tags.remove(BOOK_TAG),
    }
    record.to_string().into_bytes()
}
