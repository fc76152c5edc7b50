//! Choosing a move.
//!
//! [`Searcher::search`] is the one door: a position with its history and [`Limits`] go in,
//! [`Report`]s come out through a callback, and a [`Control`] stops it.
//!
//! ```
//! use lucena::movegen::History;
//! use lucena::search::{Control, Limits, Searcher};
//!
//! let history = History::new("7k/8/6K1/8/8/8/8/1R6 w - - 0 1".parse()?);
//! let outcome = Searcher::new().search(&history, &Limits::depth(4), &Control::new(), |_| {});
//! assert_eq!(outcome.score.mate(), Some(1));
//! # Ok::<(), lucena::movegen::FenError>(())
//! ```
//!
//! At full strength, a search from depth 2 never allows a mate in one that it could avoid, and one
//! from depth 3 plays every mate in two. So does any search on the clock.
//!
//! The scores, moves and node counts that a search gives may change with any release.

pub(crate) mod bench;
pub(crate) mod book;
mod choices;
mod control;
pub(crate) mod evaluation;
mod limits;
pub(crate) mod mate;
pub(crate) mod opening;
mod opponent;
mod ordering;
pub(crate) mod parameters;
mod recurrence;
mod report;
mod score;
mod searcher;
mod stack;
mod strength;
mod syzygy;
mod thread_pool;
mod time;
mod transposition;
mod tree;

pub use book::{Book, BookBuilder, BookError, BookMove};
pub use control::Control;
pub use evaluation::Evaluation;
pub use evaluation::network::{Network, NetworkError};
pub use evaluation::win_rate::Wdl;
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use opponent::{Opponent, Repertoire};
pub use report::{Line, Outcome, Report, Statistics};
pub use score::{Bound, Score};
pub use searcher::{DEFAULT_HASH_MEGABYTES, MAX_THREADS, Searcher};
pub use strength::Strength;
pub use syzygy::{RootProbe, TablebaseProblem, Tablebases, Verdict};
