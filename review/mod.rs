//! Judging a played game: what each move cost, why the errors are errors, and second tries at them.
//!
//! ```
//! use lucena::game::pgn::Reader;
//! use lucena::movegen::Color;
//! use lucena::review::{Reviewer, Verdict};
//! use lucena::search::{Control, Limits, Searcher};
//!
//! let record = Reader::new("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *".as_bytes()).next().unwrap()?;
//! let (mut searcher, control) = (Searcher::new(), Control::new());
//! let mut reviewer = Reviewer::new(&mut searcher, &Limits::depth(6), &control);
//! let review = reviewer.review(&record, |_, _| {}).expect("nothing stops it");
//!
//! let (ply, fault) = review.faults(Color::Black).last().unwrap();
//! assert_eq!(fault.reason.to_string(), "Allows mate in 1.");
//!
//! let tried = review.moves()[ply].before.parse_move("a6")?;
//! assert_eq!(reviewer.retry(&review, ply, tried).unwrap().verdict, Verdict::Bad);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Assessments, lines and the wording of reasons may change with any release.

mod activity;
mod adviser;
mod annotate;
mod assessment;
mod contrast;
mod defence;
mod draws;
#[cfg(feature = "serde")]
pub(crate) mod drill;
mod effort;
mod explain;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod json;
mod judgement;
mod king_safety;
mod line;
mod mate;
mod material;
mod motif;
mod pace;
mod pawns;
mod pieces;
mod praise;
mod reason;
mod refine;
mod report;
pub(crate) mod retry;
mod reviewer;
mod standing;
mod summary;
mod tactic;
mod trades;

pub use adviser::Adviser;
pub use annotate::erase_annotations;
pub use assessment::Assessment;
pub use judgement::Judgement;
pub use pace::{Pace, TimedErrors};
pub use praise::Praise;
pub use reason::{Reason, ReasonKind};
pub use report::{Fault, Review, ReviewedMove};
pub use retry::{Retry, Verdict};
pub use reviewer::Reviewer;
pub use summary::{Example, Phase, Summary, Tally};
