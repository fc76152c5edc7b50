//! The plain network, of format 1. Its inputs are the pieces alone, so a move changes only two to
//! four rows. The two accumulators are clamped, squared, and weighted into one number.
//!
//! Updates are lazy: a move is only noted, because many nodes end without being evaluated.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::architecture::{BIAS_ROW, HIDDEN_SCALE, OUTPUT_SCALE, SCORE_SCALE, Shape, View};
use super::format::PlainFile;
use super::{Block, load};
use crate::movegen::{Changes, Color, PieceKind, Position, vectorized};

#[derive(PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    blocks: Vec<Block>,
    output_biases: Vec<i32>,
}

impl From<PlainFile> for Weights {
    fn from(PlainFile { shape, weights, output_biases }: PlainFile) -> Self {
        let blocks = weights.as_chunks().0.iter().copied().map(Block).collect();
        Self { shape, blocks, output_biases }
    }
}

/// One position of the line.
#[derive(Clone, Copy)]
struct Step {
    /// What led to it. `None` for the first.
    changes: Option<Changes>,
    views: [View; 2],
    /// Whether each side's accumulator has been worked out.
    is_ready: [bool; 2],
}

pub struct PlainEvaluator<'network> {
    weights: &'network Weights,
    /// The blocks in a row.
    width: usize,
    steps: Vec<Step>,
    /// For each side, a row for each step.
    accumulators: [Vec<Block>; 2],
}

impl<'network> PlainEvaluator<'network> {
    pub fn new(weights: &'network Weights, position: &Position) -> Self {
        let views = Color::ALL.map(|side| View::new(side, position.king(side)));
        Self {
            weights,
            width: weights.shape.hidden() / Block::LENGTH,
            steps: vec![Step { changes: None, views, is_ready: [false; 2] }],
            accumulators: Default::default(),
        }
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &'network [Block] {
        &self.weights.blocks[index * self.width..][..self.width]
    }

    /// Brings one side's accumulator up to the last step.
    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S, position: &Position, side: usize) {
        let last = self.steps.len() - 1;
        if self.accumulators[side].len() < self.steps.len() * self.width {
            self.accumulators[side].resize(2 * self.steps.len() * self.width, Block::default());
        }
        // When the king crosses the middle, the view is mirrored and every input changes.
        let view = self.steps[last].views[side];
        let mut same_view = self.steps.iter().rev().take_while(|step| step.views[side] == view);
        match same_view.position(|step| step.is_ready[side]) {
            Some(behind) => {
                for step in last + 1 - behind..=last {
                    self.update(simd, step, side);
                }
            }
            None => self.refresh(simd, position, side),
        }
    }

    /// Works out a step's accumulator from the one before it.
    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, index: usize, side: usize) {
        let Step { changes: Some(changes), views, .. } = self.steps[index] else { return };
        let row = |placed| self.row(views[side].input(placed));
        let (lifted, landed) = (row(changes.lifted), row(changes.landed));
        let (also_lifted, also_landed) =
            (changes.also_lifted.map(row), changes.also_landed.map(row));

        let (earlier, later) = self.accumulators[side].split_at_mut(index * self.width);
        let (before, after) =
            (&earlier[(index - 1) * self.width..][..self.width], &mut later[..self.width]);
        for block in 0..self.width {
            let mut sum = load(simd, &before[block]) + load(simd, &landed[block])
                - load(simd, &lifted[block]);
            if let Some(row) = also_lifted {
                sum -= load(simd, &row[block]);
            }
            if let Some(row) = also_landed {
                sum += load(simd, &row[block]);
            }
            sum.store_array(&mut after[block].0);
        }
        self.steps[index].is_ready[side] = true;
    }

    /// Works out the last step's accumulator from the pieces.
    #[cold]
    fn refresh<S: Simd>(&mut self, simd: S, position: &Position, side: usize) {
        vectorized!(simd, {
            let last = self.steps.len() - 1;
            let (view, biases) = (self.steps[last].views[side], self.row(BIAS_ROW));
            self.accumulators[side][last * self.width..][..self.width].copy_from_slice(biases);
            for (square, piece) in position.placement() {
                let row = self.row(view.input((piece, square)));
                for (sum, weights) in
                    self.accumulators[side][last * self.width..].iter_mut().zip(row)
                {
                    (load(simd, sum) + load(simd, weights)).store_array(&mut sum.0);
                }
            }
            self.steps[last].is_ready[side] = true;
        })
    }

    #[inline(always)]
    pub fn push(&mut self, changes: Changes) {
        let mut views = self.steps[self.steps.len() - 1].views;
        let (piece, square) = changes.landed;
        if piece.kind() == PieceKind::King {
            views[piece.color().index()] = View::new(piece.color(), square);
        }
        self.steps.push(Step { changes: Some(changes), views, is_ready: [false; 2] });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.steps.pop();
    }

    pub fn estimate<S: Simd>(&mut self, simd: S, position: &Position) -> i32 {
        vectorized!(simd, {
            for side in 0..2 {
                self.catch_up(simd, position, side);
            }
            let us = position.side_to_move();
            let bucket = self.weights.shape.bucket(position.occupied().count());
            let [our_row, their_row] = Shape::output_rows(bucket);
            let mut sums = i32x16::splat(simd, 0);
            for (side, row) in [(us.index(), our_row), ((!us).index(), their_row)] {
                let accumulator = &self.accumulators[side][(self.steps.len() - 1) * self.width..];
                for (sum, weights) in accumulator.iter().zip(self.row(row)) {
                    // The square would not fit in 16 bits, so multiply by the weight first.
                    let activation = load(simd, sum).max(0).min(HIDDEN_SCALE);
                    sums += (activation * load(simd, weights)).pairwise_dot_product(activation);
                }
            }
            let [hidden_scale, output_scale] = [i64::from(HIDDEN_SCALE), i64::from(OUTPUT_SCALE)];
            let output = i64::from(sums.reduce_sum())
                + i64::from(self.weights.output_biases[bucket]) * hidden_scale;
            (output * i64::from(SCORE_SCALE) / (hidden_scale * hidden_scale * output_scale)) as i32
        })
    }
}
