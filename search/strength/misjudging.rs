//! An evaluation that is wrong on purpose.

use fearless_simd::Simd;

use crate::movegen::{AttackMaps, Changes, Position};
use crate::search::evaluation::{Evaluator, Knowledge, StaticScore, static_score};
use crate::search::{Limits, Strength};

/// No error is larger than this.
const MOST: u32 = 2000;

/// How a player's judgement falls short. At full strength with no variety, it does not.
#[derive(Clone, Copy)]
pub struct Misjudgement {
    /// In raw units, either way.
    largest: u32,
    seed: u64,
    has_endgame_theory: bool,
}

impl Misjudgement {
    pub fn of(limits: &Limits) -> Self {
        let has_endgame_theory = limits.strength == Strength::FULL;
        Self { has_endgame_theory, ..Self::weak(limits.variety, limits.seed) }
    }

    pub(super) fn weak(largest: u32, seed: u64) -> Self {
        Self { largest: largest.min(MOST), seed, has_endgame_theory: false }
    }

    pub fn wrap<E: Evaluator>(self, evaluator: E) -> Misjudging<E> {
        let knowledge =
            Knowledge { has_endgame_theory: self.has_endgame_theory, ..evaluator.knowledge() };
        Misjudging { evaluator, knowledge, misjudgement: self }
    }

    /// The error in the position with this key.
    #[inline(always)]
    fn error(self, key: u64) -> i32 {
        // Multiplying by an odd constant mixes the seed into the high bits.
        let bits = (key ^ self.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        // The sum of two draws makes small errors common and large ones rare.
        let draw = |bits: u64| (((bits & 0xffff) * u64::from(self.largest + 1)) >> 16) as i32;
        draw(bits >> 48) - draw(bits >> 32)
    }
}

/// Only the static score errs. The estimate, which the hash table keeps, must outlast the seed.
pub struct Misjudging<E> {
    evaluator: E,
    knowledge: Knowledge,
    misjudgement: Misjudgement,
}

impl<E: Evaluator> Evaluator for Misjudging<E> {
    #[inline(always)]
    fn push(&mut self, changes: Changes) {
        self.evaluator.push(changes);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.evaluator.pop();
    }

    #[inline(always)]
    fn estimate<S: Simd>(&mut self, simd: S, position: &Position, maps: &AttackMaps) -> i32 {
        self.evaluator.estimate(simd, position, maps)
    }

    #[inline(always)]
    fn knowledge(&self) -> Knowledge {
        self.knowledge
    }

    #[inline(always)]
    fn static_score(&self, position: &Position, estimate: i32, correction: i32) -> StaticScore {
        let mistaken = estimate + self.misjudgement.error(position.key());
        static_score(position, mistaken, correction, self.knowledge())
    }
}
