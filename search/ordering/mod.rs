//! Move ordering. Alpha-beta is fast only when the best move comes first.

mod exchange;
mod histories;
mod picker;
mod threats;

pub use exchange::{material_gain, wins_at_least};
pub use histories::{Histories, PieceTo, QuietContext, nudge, zeroed};
pub use picker::{Picker, RankedMove};
pub use threats::Threats;
