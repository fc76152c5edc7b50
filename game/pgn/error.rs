//! Why a game cannot be read.

use std::io;

use super::{MAX_BYTES, MAX_DEPTH, MAX_MOVES};
use crate::movegen::{Color, FenError, LeftOut, MoveError, UnknownVariant};

/// A game that cannot be read, and where.
#[derive(Debug, thiserror::Error)]
#[error("game {game}, line {line}: {problem}")]
#[non_exhaustive]
pub struct Error {
    /// The game's number in the file, from 1.
    pub game: usize,
    /// The line of the fault, from 1.
    pub line: usize,
    /// What is wrong.
    pub problem: Problem,
}

/// A move that cannot be part of a [`Record`](super::Record).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move at ply {ply}, counted from 0, is illegal")]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its place among the moves, from 0.
    pub ply: usize,
}

/// What is wrong with a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The input failed. No game follows this one.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A tag is not a name and a quoted value in brackets. The reader makes do with such a tag, and
    /// warns of it as [`Flaw::Tag`](super::Flaw::Tag).
    #[error("a tag must look like [Name \"value\"]")]
    Tag,
    /// The `Variant` tag names rules that Lucena does not play.
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    /// The `FEN` tag is not a position.
    #[error("bad FEN tag: {0}")]
    Fen(#[from] FenError),
    /// A move is unreadable or illegal.
    #[error("{text}: {reason}")]
    Move {
        /// The move as written, after its number.
        text: String,
        /// What is wrong with it.
        reason: MoveError,
    },
    /// A move has a letter of another alphabet.
    #[error("{text}: {letter} (U+{:04X}) is not a letter of English notation", u32::from(*.letter))]
    Letter {
        /// The move as written, after its number.
        text: String,
        /// The first such letter.
        letter: char,
    },
    /// A move's number gives it to the side that is not to move.
    #[error("move {number} is numbered as {}'s, but {side} is to move; is a move missing?", !*.side)]
    WrongSide {
        /// The number as written.
        number: u32,
        /// The side to move.
        side: Color,
    },
    /// The input holds this text, and no game.
    #[error("{0:?} is neither a tag nor a move, and no game follows")]
    NotPgn(String),
    /// The main line passes while in check, which leaves no position to go on from.
    #[error("a null move cannot answer a check")]
    NullMoveInCheck,
    /// This bracket opens a comment or a variation that never ends.
    #[error("this {0} is never closed")]
    Unclosed(char),
    /// This bracket closes nothing.
    #[error("this {0} closes nothing")]
    Unopened(char),
    /// A variation comes before the move that it would replace.
    #[error("a variation must follow the move that it replaces")]
    MisplacedVariation,
    /// Variations nest too deep.
    #[error("variations nest more than {MAX_DEPTH} deep")]
    TooDeep,
    /// The game has too many moves, or too much text.
    #[error("the game has more than {MAX_MOVES} moves or {} MiB of text", MAX_BYTES >> 20)]
    TooLarge,
    /// The `VariantDefinition` tag is not a variant that can be played.
    #[error("bad VariantDefinition tag: {}", .0.reason)]
    Definition(#[from] LeftOut),
    /// The text has a zero byte, as UTF-16 without a byte order mark has.
    #[error("a NUL byte is not text; if this is UTF-16, give the encoding utf-16le or utf-16be")]
    Nul,
}
