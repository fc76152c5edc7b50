//! Every guess about untidy PGN, in one layer above the lexer and the parser.
//!
//! [`MoveText`] hands the parser its tokens. It screens those that are grammatical but may be a
//! slip, and mends those that the parser refuses. Whatever could be a move is read as one, or is
//! reported.

mod boundaries;
mod header;
mod move_text;
mod numbering;
mod prose;
mod words;

use std::io::Read;

pub use boundaries::{Remains, skip};
pub use header::Header;
pub use move_text::MoveText;

use super::Problem;
use super::lexer::{self, Token};
use super::source::{HORIZON, Mark, Source};

/// A problem and its line.
pub type Located = (usize, Problem);

/// The next token, unless the game has grown too large.
#[inline]
fn next_token(source: &mut Source<impl Read>) -> Result<(Token, Mark), Located> {
    let (token, mark) = lexer::next(source);
    if !source.is_past_limit() {
        return Ok((token, mark));
    }
    // A short token is not to blame, and may show where the next game begins.
    if source.since(mark).len() < HORIZON {
        source.cursor = mark;
    }
    Err((mark.line, Problem::TooLarge))
}
