//! A bitboard chess engine, and the whole game around it.
//!
//! - [`movegen`]: one position, with its legal moves, FEN, SAN and perft.
//! - [`search`]: choosing a move, at full strength or a weaker level.
//! - [`game`]: one whole game, with clocks, undo, results and PGN.
//! - [`review`]: judging a played game, with the reason for each error.
//! - [`uci`]: the protocol that chess GUIs speak.
//!
//! ```
//! use lucena::movegen::History;
//! use lucena::search::{Control, Limits, Searcher};
//!
//! let mut history = History::default();
//! for text in ["f2f3", "e7e5", "g2g4"] {
//!     history.push(history.position().parse_uci(text)?);
//! }
//!
//! let outcome = Searcher::new().search(&history, &Limits::depth(6), &Control::new(), |_| {});
//! let best_move = outcome.best_move.expect("the game is not over");
//! assert_eq!(history.position().uci(best_move), "d8h4");
//! assert_eq!(outcome.score.mate(), Some(1));
//! # Ok::<(), lucena::movegen::UciMoveError>(())
//! ```
//!
//! For an engine of your own, start from [`movegen::Position`] and [`movegen::PositionBuilder`]; for
//! pieces of your own, from [`movegen::Catalogue`]. Turn off the default features to leave out what
//! only the program needs. The `serde` feature makes positions, moves and their parts serialisable.
//!
//! Public items follow semantic versioning, and CHANGELOG.md gives each upgrade step. The hidden
//! `internals` module is outside that promise, and so are a search's scores, moves and node counts.

pub mod game;
pub mod movegen;
pub mod review;
pub mod search;
pub mod uci;

mod system;
mod text;

#[doc(hidden)]
pub mod internals;
