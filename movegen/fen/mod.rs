//! Positions as text: FEN, X-FEN, Shredder-FEN and EPD.

mod epd;
mod guess;
mod read;
mod write;

pub use self::epd::Epd;
use super::{Color, Rank, Square};
use crate::text::excerpt;

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    #[error("the position is empty")]
    Empty,
    /// The board has this many ranks, not eight.
    #[error("a board has 8 ranks, but this one has {0}")]
    RankCount(usize),
    /// A rank does not add up to eight squares.
    #[error("rank {rank} has {squares} squares, not 8")]
    RankLength {
        /// The rank at fault.
        rank: Rank,
        /// The squares that it describes.
        squares: usize,
    },
    /// A character of the board is neither a piece nor a count of empty squares.
    #[error("{character:?} on rank {rank} is neither a piece nor a digit from 1 to 8")]
    UnknownPiece {
        /// The rank that it is on.
        rank: Rank,
        /// The character at fault.
        character: char,
    },
    /// A field after the board cannot be read.
    #[error("{text:?} is not {expected}")]
    Field {
        /// The start of what stands there.
        text: String,
        /// What belongs there, in words.
        expected: &'static str,
    },
    /// A side has no king, or several.
    #[error("{color} has {count} kings, and must have exactly one")]
    KingCount {
        /// The side at fault.
        color: Color,
        /// How many it has.
        count: u32,
    },
    /// A pawn stands on the first or the eighth rank.
    #[error("a pawn cannot stand on {0}")]
    PawnOnBackRank(Square),
    /// The side that has just moved is in check.
    #[error("{0} is in check, but it is the other side's turn")]
    WaitingSideInCheck(Color),
}

impl FenError {
    fn field(text: &str, expected: &'static str) -> Self {
        Self::Field { text: excerpt(text), expected }
    }
}
