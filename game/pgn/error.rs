//! Why a game cannot be read.

use std::{fmt, io};

use super::{MAX_BYTES, MAX_DEPTH, MAX_MOVES};
use crate::movegen::{Color, FenError, LeftOut, MoveError, UnknownVariant};

/// A game that cannot be read, and where.
#[derive(Debug)]
#[non_exhaustive]
pub struct Error {
    /// The game's number in the file, from 1.
    pub game: usize,
    /// The line of the fault, from 1.
    pub line: usize,
    /// What is wrong.
    pub problem: Problem,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "game {}, line {}: {}", self.game, self.line, self.problem)
    }
}

impl std::error::Error for Error {}

/// A move that cannot be part of a [`Record`](super::Record).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its place among the moves, from 0.
    pub ply: usize,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the move at ply {}, counted from 0, is illegal", self.ply)
    }
}

impl std::error::Error for IllegalMove {}

/// What is wrong with a game.
#[derive(Debug)]
#[non_exhaustive]
pub enum Problem {
    /// The input failed. No game follows this one.
    Io(io::Error),
    /// A tag is not a name and a quoted value in brackets. The reader makes do with such a tag, and
    /// warns of it as [`Flaw::Tag`](super::Flaw::Tag).
    Tag,
    /// The `Variant` tag names rules that Lucena does not play.
    Variant(UnknownVariant),
    /// The `FEN` tag is not a position.
    Fen(FenError),
    /// A move is unreadable or illegal.
    Move {
        /// The move as written, after its number.
        text: String,
        /// What is wrong with it.
        reason: MoveError,
    },
    /// A move has a letter of another alphabet.
    Letter {
        /// The move as written, after its number.
        text: String,
        /// The first such letter.
        letter: char,
    },
    /// A move's number gives it to the side that is not to move.
    WrongSide {
        /// The number as written.
        number: u32,
        /// The side to move.
        side: Color,
    },
    /// The input holds this text, and no game.
    NotPgn(String),
    /// The main line passes while in check, which leaves no position to go on from.
    NullMoveInCheck,
    /// This bracket opens a comment or a variation that never ends.
    Unclosed(char),
    /// This bracket closes nothing.
    Unopened(char),
    /// A variation comes before the move that it would replace.
    MisplacedVariation,
    /// Variations nest too deep.
    TooDeep,
    /// The game has too many moves, or too much text.
    TooLarge,
    /// The `VariantDefinition` tag is not a variant that can be played.
    Definition(LeftOut),
    /// The text has a zero byte, as UTF-16 without a byte order mark has.
    Nul,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(formatter),
            Self::Tag => formatter.write_str("a tag must look like [Name \"value\"]"),
            Self::Variant(error) => error.fmt(formatter),
            Self::Fen(error) => write!(formatter, "bad FEN tag: {error}"),
            Self::Move { text, reason } => write!(formatter, "{text}: {reason}"),
            Self::Letter { text, letter } => write!(
                formatter,
                "{text}: {letter} (U+{:04X}) is not a letter of English notation",
                u32::from(*letter)
            ),
            Self::WrongSide { number, side } => write!(
                formatter,
                "move {number} is numbered as {}'s, but {side} is to move; is a move missing?",
                !*side
            ),
            Self::NotPgn(text) => {
                write!(formatter, "{text:?} is neither a tag nor a move, and no game follows")
            }
            Self::NullMoveInCheck => formatter.write_str("a null move cannot answer a check"),
            Self::Unclosed(bracket) => write!(formatter, "this {bracket} is never closed"),
            Self::Unopened(bracket) => write!(formatter, "this {bracket} closes nothing"),
            Self::MisplacedVariation => {
                formatter.write_str("a variation must follow the move that it replaces")
            }
            Self::TooDeep => write!(formatter, "variations nest more than {MAX_DEPTH} deep"),
            Self::TooLarge => write!(
                formatter,
                "the game has more than {MAX_MOVES} moves or {} MiB of text",
                MAX_BYTES >> 20
            ),
            Self::Definition(section) => {
                write!(formatter, "bad VariantDefinition tag: {}", section.reason)
            }
            Self::Nul => formatter.write_str(
                "a NUL byte is not text; if this is UTF-16, give the encoding utf-16le or utf-16be",
            ),
        }
    }
}

impl std::error::Error for Problem {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io(error) => error.source(),
            Self::Fen(error) => Some(error),
            Self::Definition(section) => Some(section),
            _ => None,
        }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<UnknownVariant> for Problem {
    fn from(error: UnknownVariant) -> Self {
        Self::Variant(error)
    }
}

impl From<FenError> for Problem {
    fn from(error: FenError) -> Self {
        Self::Fen(error)
    }
}

impl From<LeftOut> for Problem {
    fn from(error: LeftOut) -> Self {
        Self::Definition(error)
    }
}
