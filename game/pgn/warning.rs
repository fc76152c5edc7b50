//! What was amiss in a file, though no game was lost to it.

use std::fmt;

use super::Problem;

/// A [`Flaw`], and where.
#[derive(Debug)]
#[non_exhaustive]
pub struct Warning {
    /// The line of the flaw, from 1.
    pub line: usize,
    /// What is amiss, and what became of it.
    pub flaw: Flaw,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.flaw)
    }
}

impl std::error::Error for Warning {}

/// Something that the reader mended or passed over. Each text is the start of what was written.
#[derive(Debug)]
#[non_exhaustive]
pub enum Flaw {
    /// Text stands between games.
    Prose(String),
    /// A tag lacks a straight quote, a bracket or a name.
    Tag(String),
    /// A variation cannot be played.
    Variation(Problem),
    /// Text among the moves stands in square brackets.
    Brackets(String),
    /// Words such as `Black resigns` follow a move.
    Remark(String),
    /// A sign among the moves is none of those that annotators use.
    Sign(String),
    /// A closing bracket is written twice.
    Doubled(String),
    /// The `Result` tag is neither a result nor a forfeit.
    Result(String),
    /// This move number does not follow from the one before it.
    Number(u32),
    /// A comment to the end of the line begins with a legal move.
    Semicolon,
    /// The `Result` tag and the result after the moves differ.
    Results {
        /// The result in the tag.
        tag: &'static str,
        /// The result after the moves.
        written: &'static str,
    },
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Prose(text) => write!(formatter, "{text:?} is not PGN, and is passed over"),
            Self::Tag(text) => write!(formatter, "{text:?} should look like [Name \"value\"]"),
            Self::Variation(problem) => {
                write!(formatter, "{problem}; the variation is kept as a comment")
            }
            Self::Brackets(text) | Self::Remark(text) => {
                write!(formatter, "{text:?} is kept as a comment")
            }
            Self::Sign(text) => write!(formatter, "the unknown sign {text:?} is kept as a comment"),
            Self::Doubled(bracket) => {
                write!(formatter, "the second {bracket} closes nothing, and is passed over")
            }
            Self::Result(text) => {
                write!(formatter, "the Result tag {text:?} is not 1-0, 0-1, 1/2-1/2 or *")
            }
            Self::Number(number) => {
                write!(formatter, "the move number {number} is out of order; is a move missing?")
            }
            Self::Semicolon => formatter.write_str(
                "a ; makes the rest of its line a comment, so the moves there are not played",
            ),
            Self::Results { tag, written } => {
                write!(formatter, "the moves end in {written}, but the Result tag's {tag} is taken")
            }
        }
    }
}

impl std::error::Error for Flaw {}
