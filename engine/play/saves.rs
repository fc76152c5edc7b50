//! Reading a saved game.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lucena::game::Game;
use lucena::game::pgn::{Encoding, Reader};
use lucena::movegen::Catalogue;

use crate::pgn::BOOK_TAG;

/// The first game of a file.
pub struct Loaded {
    pub game: Game,
    /// The book that an automatic save names. The game no longer does.
    pub book: Option<PathBuf>,
    /// The flaws that did not keep it from being read.
    pub warnings: Vec<String>,
    pub has_more: bool,
}

/// Loads a file that this program wrote, which needs nothing else to be understood.
pub fn load_own(path: &Path) -> Result<Loaded> {
    load(path, Encoding::default(), Catalogue::default())
}

pub fn load(path: &Path, encoding: Encoding, variants: Catalogue) -> Result<Loaded> {
    let read = || {
        // A pipe or a terminal would keep the game waiting.
        if !fs::metadata(path)?.is_file() {
            bail!("it is not a regular file");
        }
        let mut games = Reader::with_encoding(File::open(path)?, encoding).with_variants(variants);
        let mut first = games.next().context("it holds no game")??;
        let warnings = games.warnings().iter().map(ToString::to_string).collect();
        let book = first.tags.get(BOOK_TAG).map(PathBuf::from);
        first.tags.remove(BOOK_TAG);
        Ok(Loaded {
            game: Game::from_pgn(&first),
            book,
            warnings,
            has_more: games.next().is_some(),
        })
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
