//! Move ordering. Alpha-beta is fast only when the best move comes first.
//!
//! There are no killer moves, since they gain nothing beside the histories.

mod histories;
mod picker;
mod ranked_list;

use fearless_simd::Simd;

use crate::movegen::{AttackMaps, Move, Position, vectorized};
pub use histories::{Histories, PieceTo, QuietContext, TacticalSlot, nudge, weighted};
pub use picker::{Picker, Situation};
pub use ranked_list::RankedList;

/// Whether the exchange that a move starts wins at least `threshold`.
#[inline(always)]
pub fn wins_at_least<S: Simd>(
    simd: S,
    position: &Position,
    maps: &AttackMaps,
    chess_move: Move,
    threshold: i32,
) -> bool {
    if maps.is_out_of_reach(chess_move) {
        position.material_gain(chess_move) >= threshold
    } else {
        vectorized!(simd, position.exchange_reaches(chess_move, threshold))
    }
}
