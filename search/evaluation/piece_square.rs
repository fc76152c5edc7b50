//! Tapered piece-square evaluation: a value for each piece on each square, in the middlegame and in
//! the endgame, blended by the material left.

use fearless_simd::Simd;
use once_cell::sync::Lazy;

use super::tuned_values::TUNED_VALUES;
use super::{Evaluator, Knowledge, Scale};
use crate::movegen::{AttackMaps, Changes, Color, Placed, Position, SimdLevel};

/// For each kind of piece and each square as White sees it: a middlegame and an endgame value.
pub type PieceSquareTables = [[[i16; 2]; 64]; 6];

/// What each kind of piece adds to the phase.
pub const PHASE_WEIGHTS: [i32; 6] = [0, 1, 1, 2, 4, 0];
/// The phase at the start of a game, where only the middlegame values count.
pub const FULL_PHASE: i32 = 24;
/// What having the move is worth.
pub const TEMPO: i32 = 20;

/// Sums over all pieces, with White's values counted as positive.
#[derive(Clone, Copy, Default)]
struct Totals {
    middlegame: i32,
    endgame: i32,
    phase: i32,
}

impl Totals {
    /// Adds a piece if `count` is 1, and removes it if `count` is -1.
    #[inline(always)]
    fn add(&mut self, (piece, square): Placed, count: i32) {
        let [middlegame, endgame] =
            TUNED_VALUES[piece.kind().index()][square.relative_to(piece.color()).index()];
        let signed_count = if piece.color() == Color::White { count } else { -count };
        self.middlegame += signed_count * i32::from(middlegame);
        self.endgame += signed_count * i32::from(endgame);
        self.phase += count * PHASE_WEIGHTS[piece.kind().index()];
    }
}

pub struct PieceSquareEvaluator {
    current: Totals,
    earlier: Vec<Totals>,
}

impl PieceSquareEvaluator {
    pub fn new(position: &Position) -> Self {
        let mut current = Totals::default();
        for (square, piece) in position.placement() {
            current.add((piece, square), 1);
        }
        Self { current, earlier: Vec::new() }
    }

    pub fn scale() -> Scale {
        static SCALE: Lazy<Scale> = Lazy::new(|| {
            Scale::measured(|position| {
                PieceSquareEvaluator::new(position).estimate_alone(SimdLevel::chosen(), position)
            })
        });
        *SCALE
    }
}

impl Evaluator for PieceSquareEvaluator {
    #[inline(always)]
    fn push(&mut self, changes: Changes) {
        self.earlier.push(self.current);
        self.current.add(changes.lifted, -1);
        self.current.add(changes.landed, 1);
        if let Some(placed) = changes.also_lifted {
            self.current.add(placed, -1);
        }
        if let Some(placed) = changes.also_landed {
            self.current.add(placed, 1);
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.current = self.earlier.pop().unwrap_or(self.current);
    }

    #[inline(always)]
    fn estimate<S: Simd>(&mut self, _: S, position: &Position, _: &AttackMaps) -> i32 {
        let Totals { middlegame, endgame, phase } = self.current;
        let phase = phase.min(FULL_PHASE);
        let for_white = (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE;
        TEMPO + if position.side_to_move() == Color::White { for_white } else { -for_white }
    }

    fn knowledge(&self) -> Knowledge {
        Knowledge::full(Self::scale())
    }
}
