//! Playing from an opening book.

use super::fault::Fault;
use crate::movegen::Position;
use crate::search::{Book, Limits};

/// Clients want a score and a move to ponder on with a book move too. This gives them at once.
const SCORING_DEPTH: u32 = 4;

#[derive(Default)]
pub struct OwnBook {
    pub enabled: bool,
    /// The book that `BookFile` names, with that path. Without one, the built-in book serves.
    file: Option<(String, Book)>,
}

impl OwnBook {
    pub fn set_file(&mut self, path: &str) -> Result<(), Fault> {
        if path.is_empty() {
            self.file = None;
        } else if self.file.as_ref().is_none_or(|(current, _)| current != path) {
            let book = Book::open(path).map_err(|error| {
                let current = self.file.as_ref().map_or("the built-in book", |(path, _)| path);
                Fault::Refused(format!("cannot use {path}: {error}; keeping {current}"))
            })?;
            self.file = Some((path.to_owned(), book));
        }
        Ok(())
    }

    /// If the book has a move, cuts the search down to scoring it, and returns true.
    pub fn narrow(&self, limits: &mut Limits, position: &Position) -> bool {
        if !self.enabled {
            return false;
        }
        let book = self.file.as_ref().map_or_else(Book::built_in, |(_, book)| book.clone());
        let Some(book_move) = book.choose(position, limits.seed) else { return false };
        limits.search_moves = vec![book_move];
        limits.depth = Some(limits.depth.map_or(SCORING_DEPTH, |depth| depth.min(SCORING_DEPTH)));
        true
    }
}
