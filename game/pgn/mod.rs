//! Portable Game Notation: a streaming [`Reader`], and the [`Record`] that displays as PGN again.
//!
//! ```
//! use lucena::game::Game;
//! use lucena::game::pgn::Reader;
//!
//! let text = "[White \"Ada\"]\n\n1.f3 e5 2.g4?? {Fool's mate} (2.e4) Qh4 0-1";
//! for record in Reader::new(text.as_bytes()) {
//!     let record = record?;
//!     assert_eq!(record.tags.get("White"), Some("Ada"));
//!     assert!(record.to_string().contains("2. g4 $4 {Fool's mate} (2. e4) 2... Qh4# 0-1"));
//!     assert_eq!(Game::from_pgn(&record).outcome().unwrap().reason(), "checkmate");
//! }
//! # Ok::<(), lucena::game::pgn::Error>(())
//! ```
//!
//! Inside, `source` holds the text, `lexer` cuts it into tokens and `parser` is the grammar. All
//! guessing about untidy files is in `recovery`, above them.

mod convert;
mod error;
mod lexer;
mod notes;
mod parser;
mod reader;
mod record;
mod recovery;
mod source;
mod symbols;
mod tags;
mod warning;
mod writer;

pub(super) use convert::Original;
pub use error::{Error, IllegalMove, Problem};
pub use notes::Notes;
pub use reader::Reader;
pub use record::{Line, Node, Record};
pub use tags::Tags;
pub use warning::{Flaw, Warning};

pub use crate::text::{Encoding, UnknownEncoding};

/// How deep variations may nest.
const MAX_DEPTH: usize = 256;
/// How many moves one game may have, its variations included.
const MAX_MOVES: usize = 200_000;
/// How many bytes of text one game may have.
const MAX_BYTES: usize = 8 << 20;
