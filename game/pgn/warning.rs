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
}
