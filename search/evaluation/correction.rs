//! Correction history: by how much the search has found the evaluation to be wrong in positions
//! that share something with this one.

use fearless_simd::Simd;

use crate::movegen::memory::prefetch;
use crate::movegen::{Color, Position};
use crate::search::ordering::{PieceTo, nudge, zeroed};
use crate::search::parameters;

const SLOTS: usize = 8192;
const LIMIT: i32 = 1024;
/// The weights are in these parts of an evaluation unit.
const WEIGHT_SCALE: i32 = 512;

pub struct Corrections {
    /// For the pawns, White's pieces and Black's pieces: by their key, then by the side to move.
    by_key: Box<[[[i16; 2]; SLOTS]; 3]>,
    /// By the last two moves.
    by_moves: Box<[[i16; PieceTo::COUNT]; PieceTo::COUNT]>,
}

impl Default for Corrections {
    fn default() -> Self {
        Self { by_key: zeroed(), by_moves: zeroed() }
    }
}

impl Corrections {
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.by_key);
        bytemuck::write_zeroes(&mut *self.by_moves);
    }

    /// Starts loading what `get` will read.
    #[inline(always)]
    pub fn prefetch(&self, simd: impl Simd, position: &Position, [last, own_last]: [PieceTo; 2]) {
        prefetch(simd.level(), &self.by_moves[own_last.index()][last.index()]);
        for (table, slot) in self.by_key.iter().zip(slots(position)) {
            prefetch(simd.level(), &table[slot]);
        }
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, position: &Position, [last, own_last]: [PieceTo; 2]) -> i32 {
        let (slots, side) = (slots(position), position.side_to_move().index());
        let read = |table: usize| i32::from(self.by_key[table][slots[table]][side]);
        let (pawns, white, black) = (read(0), read(1), read(2));
        let moves = i32::from(self.by_moves[own_last.index()][last.index()]);
        (pawns * parameters::pawn_correction_weight()
            + (white + black) * parameters::piece_correction_weight()
            + moves * parameters::continuation_correction_weight())
            / WEIGHT_SCALE
    }

    /// Learns that a search of `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn learn(
        &mut self,
        position: &Position,
        [last, own_last]: [PieceTo; 2],
        error: i32,
        depth: i32,
    ) {
        let bonus = (error * depth / 8).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.by_key.iter_mut().zip(slots(position)) {
            nudge(&mut table[slot][position.side_to_move().index()], bonus, LIMIT);
        }
        if last != PieceTo::default() && own_last != PieceTo::default() {
            nudge(&mut self.by_moves[own_last.index()][last.index()], bonus, LIMIT);
        }
    }
}

#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    let slot = |key: u64| key as usize % SLOTS;
    [
        slot(position.pawn_key()),
        slot(position.non_pawn_key(Color::White)),
        slot(position.non_pawn_key(Color::Black)),
    ]
}
