//! Correction history: by how much the search has found the evaluation to be wrong in positions
//! with the same pieces of one side, or after the same pair of moves.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use crate::movegen::simd::prefetch;
use crate::movegen::{Color, Position};
use crate::search::ordering::{PieceTo, nudge};
use crate::search::parameters;
use crate::search::transposition::clock_key;

/// For the pieces of each side, pawns aside, and each side to move.
const KEY_SLOTS: usize = 16_384;
/// For a move, and any reply by the other side.
const MOVE_SLOTS: usize = PieceTo::COUNT * (PieceTo::COUNT / 2 + 1);
const LIMIT: i32 = 1024;
/// The weights are in these parts of an evaluation unit.
const WEIGHT_SCALE: i32 = 512;

/// All threads share it. An update that is lost in a race does no harm.
pub struct Corrections(Box<[AtomicI16]>);

impl Default for Corrections {
    fn default() -> Self {
        Self((0..2 * 2 * KEY_SLOTS + 2 * MOVE_SLOTS).map(|_| AtomicI16::new(0)).collect())
    }
}

impl Corrections {
    pub fn clear(&mut self) {
        self.0.fill_with(AtomicI16::default);
    }

    /// Starts loading what [`Self::get`] will read into the cache.
    #[inline(always)]
    pub fn prefetch(&self, simd: impl Simd, position: &Position, last_moves: [PieceTo; 3]) {
        for slot in slots(position, last_moves) {
            prefetch(simd.level(), &self.0[slot]);
        }
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, position: &Position, last_moves: [PieceTo; 3]) -> i32 {
        let [white, black, moves, older_moves] =
            slots(position, last_moves).map(|slot| i32::from(self.0[slot].load(Relaxed)));
        ((white + black) * parameters::piece_correction_weight()
            + moves * parameters::move_correction_weight()
            + older_moves * parameters::older_move_correction_weight())
            / WEIGHT_SCALE
    }

    /// Learns that a search of `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(&self, position: &Position, last_moves: [PieceTo; 3], error: i32, depth: i32) {
        let bonus = (error * depth / 8 * parameters::correction_learning_percent() / 100)
            .clamp(-LIMIT / 4, LIMIT / 4);
        for slot in slots(position, last_moves) {
            let mut value = self.0[slot].load(Relaxed);
            nudge(&mut value, bonus, LIMIT);
            self.0[slot].store(value, Relaxed);
        }
    }
}

#[inline(always)]
fn slots(position: &Position, [last, before, older]: [PieceTo; 3]) -> [usize; 4] {
    let side = position.side_to_move().index();
    let clock = clock_key(position);
    let by_pieces = |color: Color| {
        let key = position.non_pawn_key(color) ^ clock;
        (color.index() * KEY_SLOTS + key as usize % KEY_SLOTS) * 2 + side
    };
    let by_moves = |table: usize, earlier: PieceTo| {
        2 * 2 * KEY_SLOTS
            + table * MOVE_SLOTS
            + earlier.index() * (PieceTo::COUNT / 2 + 1)
            + last.index_within_side()
    };
    [by_pieces(Color::White), by_pieces(Color::Black), by_moves(0, before), by_moves(1, older)]
}
