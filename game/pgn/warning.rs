//! What was amiss in a file, though no game was lost to it.

use super::Problem;

/// A [`Flaw`], and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {flaw}")]
#[non_exhaustive]
pub struct Warning {
    /// The line of the flaw, from 1.
    pub line: usize,
    /// What is amiss, and what became of it.
    pub flaw: Flaw,
}

/// Something that the reader mended or passed over. Each text is the start of what was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// Text stands between games.
    #[error("{0:?} is not PGN, and is passed over")]
    Prose(String),
    /// A tag lacks a straight quote, a bracket or a name.
    #[error("{0:?} should look like [Name \"value\"]")]
    Tag(String),
    /// A variation cannot be played.
    #[error("{0}; the variation is kept as a comment")]
    Variation(Problem),
    /// Text among the moves stands in square brackets.
    #[error("{0:?} is kept as a comment")]
    Brackets(String),
    /// Words such as `Black resigns` follow a move.
    #[error("{0:?} is kept as a comment")]
    Remark(String),
    /// A sign among the moves is none of those that annotators use.
    #[error("the unknown sign {0:?} is kept as a comment")]
    Sign(String),
    /// A closing bracket is written twice.
    #[error("the second {0} closes nothing, and is passed over")]
    Doubled(String),
    /// The `Result` tag is neither a result nor a forfeit.
    #[error("the Result tag {0:?} is not 1-0, 0-1, 1/2-1/2 or *")]
    Result(String),
    /// This move number does not follow from the one before it.
    #[error("the move number {0} is out of order; is a move missing?")]
    Number(u32),
    /// A comment to the end of the line begins with a legal move.
    #[error("a ; makes the rest of its line a comment, so the moves there are not played")]
    Semicolon,
    /// The `Result` tag and the result after the moves differ.
    #[error("the moves end in {written}, but the Result tag's {tag} is taken")]
    Results {
        /// The result in the tag.
        tag: &'static str,
        /// The result after the moves.
        written: &'static str,
    },
    /// A comment holds moves and a second `{`, so its own `}` may be missing.
    #[error("this comment holds a {{ and moves, which are not played; is its }} missing?")]
    Brace,
    /// The input ends in the middle of a game that has tags.
    #[error("the file ends before the game's result; was it cut off?")]
    Truncated,
    /// The next game begins before the result of one that has a `Result` tag.
    #[error("the moves end without the game's result; were they cut off?")]
    NoResult,
    /// A move with no number follows a blank line, and could as well begin another game.
    #[error(
        "the moves after this blank line are read as the same game; if they begin another, put 1. before them"
    )]
    BlankLine,
    /// The text is not UTF-8, nor plainly the standard's Latin-1, and is read in this encoding.
    #[error("the text is not UTF-8, and is taken for {0}; if that is wrong, name its encoding")]
    Encoding(&'static str),
}
