//! Positions as text: FEN, X-FEN, Shredder-FEN and EPD.

mod epd;
mod guess;
mod read;
mod write;

use std::fmt;

pub use self::epd::Epd;
use super::{Color, Rank, Square};
use crate::text::excerpt;

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    Empty,
    /// The board has this many ranks, not eight.
    RankCount(usize),
    /// A rank does not add up to eight squares.
    RankLength {
        /// The rank at fault.
        rank: Rank,
        /// The squares that it describes.
        squares: usize,
    },
    /// A character of the board is neither a piece nor a count of empty squares.
    UnknownPiece {
        /// The rank that it is on.
        rank: Rank,
        /// The character at fault.
        character: char,
    },
    /// A field after the board cannot be read.
    Field {
        /// The start of what stands there.
        text: String,
        /// What belongs there, in words.
        expected: &'static str,
    },
    /// A side has no king, or several.
    KingCount {
        /// The side at fault.
        color: Color,
        /// How many it has.
        count: u32,
    },
    /// A pawn stands on the first or the eighth rank.
    PawnOnBackRank(Square),
    /// The side that has just moved is in check.
    WaitingSideInCheck(Color),
}

impl fmt::Display for FenError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str("the position is empty"),
            Self::RankCount(count) => {
                write!(formatter, "a board has 8 ranks, but this one has {count}")
            }
            Self::RankLength { rank, squares } => {
                write!(formatter, "rank {rank} has {squares} squares, not 8")
            }
            Self::UnknownPiece { rank, character } => write!(
                formatter,
                "{character:?} on rank {rank} is neither a piece nor a digit from 1 to 8"
            ),
            Self::Field { text, expected } => write!(formatter, "{text:?} is not {expected}"),
            Self::KingCount { color, count } => {
                write!(formatter, "{color} has {count} kings, and must have exactly one")
            }
            Self::PawnOnBackRank(square) => write!(formatter, "a pawn cannot stand on {square}"),
            Self::WaitingSideInCheck(color) => {
                write!(formatter, "{color} is in check, but it is the other side's turn")
            }
        }
    }
}

impl std::error::Error for FenError {}

impl FenError {
    fn field(text: &str, expected: &'static str) -> Self {
        Self::Field { text: excerpt(text), expected }
    }
}
