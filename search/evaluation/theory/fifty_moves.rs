//! A known win is one only while there is time for it under the fifty-move rule.

use crate::movegen::Position;

/// The plies without a capture or a pawn move that draw a game.
const LIMIT: i32 = 100;

/// Lengths are guesses. So a win begins to fade with this many plies to spare, and is gone when it
/// is that many short.
const SPARE_PLIES: i32 = 8;
const SHORT_PLIES: i32 = 14;

/// What a win is worth that takes about `plies` to its mate, or to its next capture or pawn move.
pub fn in_time(position: &Position, value: i32, plies: i32) -> i32 {
    const SPAN: i32 = SHORT_PLIES + SPARE_PLIES;
    let left = LIMIT - position.halfmove_clock().min(LIMIT as u32) as i32;
    // Something always stays, as a slope for the search to climb in case the guess is too long.
    let share = (left - plies + SHORT_PLIES).clamp(4, SPAN);
    value * share.pow(3) / SPAN.pow(3)
}
