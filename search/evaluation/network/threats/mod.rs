//! The network with threats, of format 2, and running it along a line of play.
//!
//! Accumulators are kept with the inputs that they sum. Any of them can then be brought to any
//! position, so moves need not be followed: an update starts from whichever is nearest.

pub mod army;
pub mod inputs;
pub mod layers;
mod measures;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32};

use super::architecture::{SCORE_SCALE, Shape, THREAT_HIDDEN_STEP, ThreatFile};
use super::{Block, load};
use crate::movegen::{Changes, Color, Position, vectorized};
use crate::search::evaluation::Evaluator;
use army::Armies;
use inputs::{Facts, Inputs, Outlook};
use layers::Layers;

/// The part of a row whose sums are kept in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
struct Tile([[i8; 64]; THREAT_HIDDEN_STEP / 64]);

const BLOCKS_IN_TILE: usize = THREAT_HIDDEN_STEP / Block::LENGTH;

impl Tile {
    #[inline(always)]
    fn widened<S: Simd>(&self, simd: S) -> [i16x32<S>; BLOCKS_IN_TILE] {
        let (first, second) = i8x64::load_array_ref(simd, &self.0[0]).widen();
        let (third, fourth) = i8x64::load_array_ref(simd, &self.0[1]).widen();
        [first, second, third, fourth]
    }
}

#[derive(PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    tiles: Vec<Tile>,
    buckets: Vec<Layers>,
}

impl From<ThreatFile<'_>> for Weights {
    fn from(ThreatFile { shape, rows, heads }: ThreatFile) -> Self {
        let tiles = bytemuck::cast_slice(&rows).iter().copied().map(Tile).collect();
        Self { shape, tiles, buckets: heads.into_iter().map(Layers::from).collect() }
    }
}

/// What came on and what went off between two positions.
#[derive(Default)]
struct Difference {
    added: Facts,
    removed: Facts,
}

impl Difference {
    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, before: &Inputs, after: &Inputs) {
        let replaced = after.replaced(simd, before);
        self.added.clear();
        self.removed.clear();
        after.list_beyond(before, replaced, &mut self.added);
        before.list_beyond(after, replaced, &mut self.removed);
    }
}

/// The position that was last evaluated at some ply.
#[derive(Clone)]
struct Step {
    inputs: Inputs,
    outlooks: [Option<Outlook>; 2],
}

pub struct ThreatEvaluator<'network> {
    weights: &'network Weights,
    /// The blocks in an accumulator.
    width: usize,
    ply: usize,
    steps: Vec<Step>,
    /// For each outlook, the position at which a king last took it up.
    entries: Vec<Inputs>,
    /// One for each of those entries, and then two for each step.
    accumulators: Vec<Block>,
    difference: Box<Difference>,
    /// What was last read off the board, and the key of that position.
    armies: Armies,
    read_key: Option<u64>,
}

impl<'network> ThreatEvaluator<'network> {
    pub fn new(weights: &'network Weights) -> Self {
        Self {
            weights,
            width: weights.shape.hidden() / Block::LENGTH,
            ply: 0,
            steps: Vec::new(),
            entries: vec![Inputs::NONE; Outlook::COUNT],
            accumulators: Vec::new(),
            difference: Box::default(),
            armies: Armies::NONE,
            read_key: None,
        }
    }

    #[cold]
    fn make_room(&mut self) {
        let steps = self.ply + 12;
        self.steps.resize(steps, Step { inputs: Inputs::NONE, outlooks: [None; 2] });
        self.accumulators.resize((Outlook::COUNT + 2 * steps) * self.width, Block::default());
    }

    #[inline(always)]
    fn accumulator_of(ply: usize, side: usize) -> usize {
        Outlook::COUNT + 2 * ply + side
    }

    #[inline(never)]
    fn read<S: Simd>(&mut self, simd: S, position: &Position) {
        vectorized!(simd, {
            self.armies = Armies::of(position);
            self.read_key = Some(position.key());
        })
    }

    /// Makes some accumulators from as many others, or from themselves, and the difference. Both
    /// sides in one loop wait for memory once, and end it with one mispredicted branch.
    #[inline(always)]
    fn apply<S: Simd, const SIDES: usize>(
        &mut self,
        simd: S,
        outlooks: [Outlook; SIDES],
        source: usize,
        target: usize,
    ) {
        let (tiles, columns) = (&self.weights.tiles[..], self.width / BLOCKS_IN_TILE);
        let accumulators = self.accumulators.as_chunks_mut::<BLOCKS_IN_TILE>().0;
        for column in 0..columns {
            let mut sums = [[i16x32::splat(simd, 0); BLOCKS_IN_TILE]; SIDES];
            for (side, sums) in sums.iter_mut().enumerate() {
                for (sum, block) in
                    sums.iter_mut().zip(&accumulators[(source + side) * columns + column])
                {
                    *sum = load(simd, block);
                }
            }
            for &fact in &self.difference.added {
                for (sums, outlook) in sums.iter_mut().zip(outlooks) {
                    let row = tiles[outlook.input(fact) * columns + column].widened(simd);
                    sums.iter_mut().zip(row).for_each(|(sum, weights)| *sum += weights);
                }
            }
            for &fact in &self.difference.removed {
                for (sums, outlook) in sums.iter_mut().zip(outlooks) {
                    let row = tiles[outlook.input(fact) * columns + column].widened(simd);
                    sums.iter_mut().zip(row).for_each(|(sum, weights)| *sum -= weights);
                }
            }
            for (side, sums) in sums.iter().enumerate() {
                for (sum, block) in
                    sums.iter().zip(&mut accumulators[(target + side) * columns + column])
                {
                    sum.store_array(&mut block.0);
                }
            }
        }
    }

    /// Works out a side's accumulator when its king has changed its outlook.
    #[inline(never)]
    fn enter<S: Simd>(&mut self, simd: S, inputs: &Inputs, outlook: Outlook, side: usize) {
        vectorized!(simd, {
            let entry = outlook.index();
            self.difference.find(simd, &self.entries[entry], inputs);
            self.apply(simd, [outlook], entry, entry);
            self.entries[entry] = inputs.clone();
            let target = Self::accumulator_of(self.ply, side) * self.width;
            self.accumulators.copy_within(entry * self.width..(entry + 1) * self.width, target);
        })
    }
}

impl Evaluator for ThreatEvaluator<'_> {
    #[inline(always)]
    fn push(&mut self, _: Changes) {
        self.ply += 1;
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.ply -= 1;
    }

    #[inline(always)]
    fn get_ready<S: Simd>(&mut self, simd: S, position: &Position) {
        if !position.is_check() {
            self.read(simd, position);
        }
    }

    fn estimate<S: Simd>(&mut self, simd: S, position: &Position) -> i32 {
        vectorized!(simd, {
            let ply = self.ply;
            if self.steps.len() <= ply {
                self.make_room();
            }
            if self.read_key != Some(position.key()) {
                self.read(simd, position);
            }
            let inputs = &Inputs::of(&self.armies);
            let outlooks = Color::ALL.map(|side| Outlook::new(side, position.king(side)));
            // The parent, unless it was not evaluated. Then a sibling or the grandparent is nearer.
            let nearest = [ply.saturating_sub(1), ply, ply.saturating_sub(2)]
                .into_iter()
                .min_by_key(|&step| self.steps[step].inputs.distance(inputs))
                .unwrap_or(ply);
            let is_kept =
                [0, 1].map(|side| self.steps[nearest].outlooks[side] == Some(outlooks[side]));
            if is_kept != [false; 2] {
                self.difference.find(simd, &self.steps[nearest].inputs, inputs);
                let [source, target] = [nearest, ply].map(|step| Self::accumulator_of(step, 0));
                self.apply(simd, outlooks, source, target);
            }
            for side in 0..2 {
                if !is_kept[side] {
                    self.enter(simd, inputs, outlooks[side], side);
                }
            }
            // The rows are still on their way from memory, and this needs none of them.
            let measures = self.armies.measures();
            self.steps[ply] = Step { inputs: inputs.clone(), outlooks: outlooks.map(Some) };

            let us = position.side_to_move();
            let accumulators = [us, !us].map(|side| {
                &self.accumulators[Self::accumulator_of(ply, side.index()) * self.width..]
                    [..self.width]
            });
            let bucket = self.weights.shape.bucket(position.occupied().count());
            let measures = [us, !us].map(|side| &measures[side.index()]);
            let output = self.weights.buckets[bucket].output(simd, accumulators, measures);
            i32::from((output * f32::from(SCORE_SCALE)) as i16)
        })
    }
}
