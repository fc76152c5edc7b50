//! A known win is one only while there is time for it under the fifty-move rule.

use crate::movegen::Position;
use crate::search::score::MAX_EVALUATION;

/// The plies without a capture or a pawn move that draw a game.
const LIMIT: i32 = 100;

/// Lengths are guesses. So a win begins to fade with this many plies to spare, and is gone when it
/// is that many short.
const SPARE_PLIES: i32 = 8;
const SHORT_PLIES: i32 = 14;

/// A win that only needs technique, in raw units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownWin {
    /// What the ending is worth as such.
    pub worth: i32,
    /// What is added as the win gets nearer, for the search to climb.
    pub slope: i32,
    /// About how long it takes to the mate, or to the next capture or pawn move.
    pub plies: i32,
}

impl KnownWin {
    /// The winner's value, in the time that is left.
    pub fn in_time(self, position: &Position) -> i32 {
        const SPAN: i32 = SHORT_PLIES + SPARE_PLIES;
        let left = LIMIT - position.halfmove_clock().min(LIMIT as u32) as i32;
        let share = (left - self.plies + SHORT_PLIES).clamp(0, SPAN);
        // Half of the slope never fades, since the way must be plainest when time is shortest.
        let lasting = self.slope / 2;
        let fading = (self.worth + self.slope).min(MAX_EVALUATION) - lasting;
        lasting + fading * share.pow(3) / SPAN.pow(3)
    }
}
