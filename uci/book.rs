//! The options that choose an opening book.

use super::error::CommandError;
use crate::search::{Book, Repertoire};

#[derive(Default)]
pub struct OwnBook {
    pub enabled: bool,
    /// The book that `BookFile` names, with that path. Without one, the built-in book serves.
    file: Option<(String, Book)>,
}

impl OwnBook {
    pub fn set_file(&mut self, path: &str) -> Result<(), CommandError> {
        if path.is_empty() {
            self.file = None;
        } else if self.file.as_ref().is_none_or(|(current, _)| current != path) {
            let book = Book::open(path).map_err(|error| {
                let current = self.file.as_ref().map_or("the built-in book", |(path, _)| path);
                CommandError::Refused(format!("cannot use {path}: {error}; keeping {current}"))
            })?;
            self.file = Some((path.to_owned(), book));
        }
        Ok(())
    }

    pub fn repertoire(&self) -> Repertoire {
        match &self.file {
            _ if !self.enabled => Repertoire::Empty,
            Some((_, book)) => Repertoire::Own(book.clone()),
            None => Repertoire::BuiltIn,
        }
    }
}
