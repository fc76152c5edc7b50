//! A drill of one's own errors: which are worth asking again, how an answer is judged, and when
//! each comes back. It reads no clock and no file.

mod attempt;
mod deck;
mod exercise;
mod export;
mod schedule;
mod solution;
mod stored;

pub use attempt::{Attempt, Step};
pub use deck::{Card, Deck, GameKey};
pub use exercise::Exercise;
pub use schedule::{Progress, Seconds};
