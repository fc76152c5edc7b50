//! Opening books in the Polyglot format.

mod builder;
mod built_in;
pub(crate) mod polyglot;

use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs, io};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

pub use self::builder::BookBuilder;
use self::polyglot::Entry;
use super::recurrence::can_recur;
use crate::movegen::{History, Move, Position, Rules};

/// A book is read whole. The largest in use are a few hundred megabytes.
const LARGEST_FILE: u64 = 2 << 30;

/// An opening book. Its clones share their memory.
///
/// ```
/// use lucena::movegen::Position;
/// use lucena::search::Book;
///
/// let start = Position::default();
/// let opening = Book::built_in().choose(&start, 7).expect("the start is in the book");
/// assert!(start.is_legal(opening));
/// ```
#[derive(Clone)]
pub struct Book {
    bytes: Arc<Vec<u8>>,
}

/// A move that a book suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal.
    pub chess_move: Move,
    /// How often to play it, in proportion to the others. It is never zero.
    pub weight: u16,
}

/// Why a file cannot be used as a book. It does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file cannot be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// The path leads to a folder, a pipe or a device.
    #[error("it is not a regular file")]
    NotAFile,
    /// The file is over 2 GB.
    #[error("it is larger than 2 GB")]
    TooLarge,
    /// The file is empty.
    #[error("it is empty")]
    Empty,
    /// The file has this many bytes, which is no whole number of entries.
    #[error("it is cut off or not a Polyglot book: its {0} bytes are not a multiple of 16")]
    Length(usize),
    /// The entry at this byte has a lower key than the one before it.
    #[error("it is damaged or not a Polyglot book: the entry at byte {0} is out of order")]
    Unsorted(usize),
}

impl Book {
    /// Reads a Polyglot file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() {
            return Err(BookError::NotAFile);
        }
        if metadata.len() > LARGEST_FILE {
            return Err(BookError::TooLarge);
        }
        Self::from_bytes(fs::read(path)?)
    }

    /// The book that a Polyglot file with these contents holds.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        let key = |bytes| Entry::from_bytes(bytes).key;
        let entries = match bytes.as_chunks() {
            ([], []) => return Err(BookError::Empty),
            (entries, []) => entries,
            _ => return Err(BookError::Length(bytes.len())),
        };
        match entries.windows(2).position(|pair| key(&pair[0]) > key(&pair[1])) {
            Some(index) => Err(BookError::Unsorted((index + 1) * Entry::SIZE)),
            None => Ok(Self { bytes: Arc::new(bytes) }),
        }
    }

    /// The contents of the book's Polyglot file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many moves it has, in all its positions.
    pub fn entry_count(&self) -> usize {
        self.bytes.len() / Entry::SIZE
    }

    /// The book's legal moves for a position. There are none under another rule set's win.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        if position.variant().rules() != Rules::Standard {
            return Vec::new();
        }
        let key = position.polyglot_key();
        let (entries, _) = self.bytes.as_chunks();
        let first = entries.partition_point(|bytes| Entry::from_bytes(bytes).key < key);
        (entries[first..].iter().map(Entry::from_bytes))
            .take_while(|entry| entry.key == key)
            .filter(|entry| entry.weight > 0)
            .filter_map(|Entry { packed_move, weight, .. }| {
                Some(BookMove { chess_move: packed_move.unpack(position)?, weight })
            })
            .collect()
    }

    /// One of the book's moves, at random by weight. One seed can serve for a whole game.
    pub fn choose(&self, position: &Position, seed: u64) -> Option<Move> {
        draw_by_weight(&self.moves(position), position, seed)
    }

    /// As [`choose`](Self::choose), but never a move that repeats a position for the third time, or
    /// lets the reply do so. A book can lead in a circle, and would draw every game there.
    pub fn choose_in_game(&self, history: &History, seed: u64) -> Option<Move> {
        let (mut moves, mut line) = (self.moves(history.position()), history.clone());
        moves.retain(|each| !can_recur(&mut line, each.chess_move, 3, true));
        draw_by_weight(&moves, history.position(), seed)
    }
}

fn draw_by_weight(moves: &[BookMove], position: &Position, seed: u64) -> Option<Move> {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed ^ position.polyglot_key());
    let chosen = moves.choose_weighted(&mut generator, |each| u64::from(each.weight)).ok()?;
    Some(chosen.chess_move)
}

impl fmt::Debug for Book {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Book({} entries)", self.entry_count())
    }
}
