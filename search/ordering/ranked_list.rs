//! The moves of one stage, from which the best is taken each time. Most are never wanted, so they
//! are not sorted.

use std::hint::select_unpredictable;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use crate::movegen::{MOVE_LIST_CAPACITY, Move, MoveList};

const LANES: usize = 16;
const INDEX_BITS: u32 = MOVE_LIST_CAPACITY.ilog2();
const TAKEN: i32 = i32::MIN;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct RankedList {
    /// With its index below a move's rank in one number, a plain maximum finds both.
    keys: [i32; MOVE_LIST_CAPACITY + LANES],
    /// The highest key, if that is known without a look at them all.
    best: Option<i32>,
    left: usize,
    /// The tactical moves that were put off, in order.
    pub(super) losing: Vec<Move>,
    pub(super) moves: MoveList,
}

impl Default for RankedList {
    fn default() -> Self {
        Self {
            keys: [TAKEN; _],
            best: None,
            left: 0,
            losing: Vec::new(),
            moves: MoveList::default(),
        }
    }
}

impl RankedList {
    #[inline(always)]
    pub(super) fn rank(&mut self, rank: impl Fn(Move) -> i32) {
        self.keys[self.moves.len()..][..LANES].fill(TAKEN);
        let mut best = TAKEN;
        for (index, (key, &chess_move)) in self.keys.iter_mut().zip(&self.moves).enumerate() {
            *key = rank(chess_move) << INDEX_BITS | index as i32;
            best = best.max(*key);
        }
        (self.best, self.left) = (Some(best), self.moves.len());
    }

    /// Drops the moves that are not `wanted`.
    #[inline(always)]
    pub(super) fn retain(&mut self, wanted: impl Fn(Move) -> bool) {
        (self.best, self.left) = (None, 0);
        for (key, &chess_move) in self.keys.iter_mut().zip(&self.moves) {
            *key = select_unpredictable(wanted(chess_move), *key, TAKEN);
            self.left += usize::from(*key != TAKEN);
        }
    }

    /// The best move that is left, and its rank.
    #[inline(always)]
    pub(super) fn take_best<S: Simd>(&mut self, simd: S) -> Option<(Move, i32)> {
        self.left = self.left.checked_sub(1)?;
        let key = match self.best.take() {
            Some(key) => key,
            None => self.highest_key(simd),
        };
        let index = key as usize % MOVE_LIST_CAPACITY;
        self.keys[index] = TAKEN;
        Some((self.moves[index], key >> INDEX_BITS))
    }

    #[inline(always)]
    fn highest_key<S: Simd>(&self, simd: S) -> i32 {
        let (mut best, mut start) = (i32x16::splat(simd, TAKEN), 0);
        loop {
            best = best.max(i32x16::from_slice(simd, &self.keys[start..start + LANES]));
            start += LANES;
            if start >= self.moves.len() {
                return best.reduce_max();
            }
        }
    }
}
