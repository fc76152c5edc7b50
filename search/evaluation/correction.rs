//! Correction history: by how much the search has found the evaluation to be wrong in positions
//! with the same pawns, with the same pieces of one side, or after the same two moves.

use crate::movegen::{Color, Position};
use crate::search::ordering::{PieceTo, nudge, zeroed};
use crate::search::parameters;

const SLOTS: usize = 8192;
const LIMIT: i32 = 1024;
/// The weights are in these parts of an evaluation unit.
const WEIGHT_SCALE: i32 = 512;

/// For the pawns, each side's pieces and the last moves: by their key, then by the side to move.
pub struct Corrections(Box<[[[i16; 2]; SLOTS]; 4]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(zeroed())
    }
}

impl Corrections {
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.0);
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, position: &Position, last_moves: [PieceTo; 2]) -> i32 {
        let ([pawns, white, black, moves], side) =
            (slots(position, last_moves), position.side_to_move().index());
        let pieces = i32::from(self.0[1][white][side]) + i32::from(self.0[2][black][side]);
        (i32::from(self.0[0][pawns][side]) * parameters::pawn_correction_weight()
            + pieces * parameters::piece_correction_weight()
            + i32::from(self.0[3][moves][side]) * parameters::move_correction_weight())
            / WEIGHT_SCALE
    }

    /// Learns that a search of `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, last_moves: [PieceTo; 2], error: i32, depth: i32) {
        let bonus = (error * depth / 8 * parameters::correction_learning_percent() / 100)
            .clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.0.iter_mut().zip(slots(position, last_moves)) {
            nudge(&mut table[slot][position.side_to_move().index()], bonus, LIMIT);
        }
    }
}

#[inline(always)]
fn slots(position: &Position, [last, before]: [PieceTo; 2]) -> [usize; 4] {
    [
        position.pawn_key() as usize % SLOTS,
        position.non_pawn_key(Color::White) as usize % SLOTS,
        position.non_pawn_key(Color::Black) as usize % SLOTS,
        (last.index() * PieceTo::COUNT + before.index()) % SLOTS,
    ]
}
