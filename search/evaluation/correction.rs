//! Correction history: by how much the search has found the evaluation to be wrong in positions
//! with the same pawns, or with the same pieces of one side.

use crate::movegen::{Color, Position};
use crate::search::ordering::{nudge, zeroed};
use crate::search::parameters;

const SLOTS: usize = 8192;
const LIMIT: i32 = 1024;
/// The weights are in these parts of an evaluation unit.
const WEIGHT_SCALE: i32 = 512;

/// For the pawns, White's pieces and Black's pieces: by their key, then by the side to move.
pub struct Corrections(Box<[[[i16; 2]; SLOTS]; 3]>);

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
    pub fn get(&self, position: &Position) -> i32 {
        let ([pawns, white, black], side) = (slots(position), position.side_to_move().index());
        let pieces = i32::from(self.0[1][white][side]) + i32::from(self.0[2][black][side]);
        (i32::from(self.0[0][pawns][side]) * parameters::pawn_correction_weight()
            + pieces * parameters::piece_correction_weight())
            / WEIGHT_SCALE
    }

    /// Learns that a search of `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, error: i32, depth: i32) {
        let bonus = (error * depth / 8).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.0.iter_mut().zip(slots(position)) {
            nudge(&mut table[slot][position.side_to_move().index()], bonus, LIMIT);
        }
    }
}

#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    [
        position.pawn_key() as usize % SLOTS,
        position.non_pawn_key(Color::White) as usize % SLOTS,
        position.non_pawn_key(Color::Black) as usize % SLOTS,
    ]
}
