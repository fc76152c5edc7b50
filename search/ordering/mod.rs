//! Move ordering. Alpha-beta is fast only when the best move comes first.

mod checks;
mod exchange;
mod fairy;
mod histories;
mod picker;
mod threats;

pub use checks::Checks;
pub use exchange::{material_gain, wins_at_least};
pub use histories::{Histories, PieceTo, QuietContext, nudge};
pub use picker::{Picker, RankedMove};
pub use threats::Threats;
