//! The network with threats, of format 2, and running it along a line of play.
//!
//! Accumulators are kept with the inputs that they sum. Any of them can then be brought to any
//! position, so moves need not be followed: an update starts from whichever is nearest.

pub mod inputs;
pub mod layers;

use std::array;

use fearless_simd::i8x64;
use fearless_simd::prelude::*;

use super::architecture::{SCORE_SCALE, Shape, THREAT_HIDDEN_STEP, ThreatFile};
use super::{Block, load};
use crate::movegen::{Changes, Color, Position, vectorized};
use crate::search::evaluation::Evaluator;
use inputs::{Facts, Inputs, Outlook};
use layers::Layers;

/// The part of a row whose sums are kept in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
struct Tile([[i8; 64]; THREAT_HIDDEN_STEP / 64]);

const BLOCKS_IN_TILE: usize = THREAT_HIDDEN_STEP / Block::LENGTH;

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
    /// Where each row of the difference starts among the tiles.
    starts: Vec<usize>,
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
            starts: Vec::new(),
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

    /// Makes one accumulator from another, or from itself, and the difference.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, outlook: Outlook, source: usize, target: usize) {
        let (tiles, columns) = (&self.weights.tiles[..], self.width / BLOCKS_IN_TILE);
        let Difference { added, removed } = &*self.difference;
        self.starts.clear();
        self.starts.extend(added.iter().map(|&fact| outlook.input(fact) * columns));
        self.starts.extend(removed.iter().map(|&fact| outlook.input(fact) * columns));
        let (added, removed) = self.starts.split_at(added.len());
        let accumulators = self.accumulators.as_chunks_mut::<BLOCKS_IN_TILE>().0;
        for column in 0..columns {
            let before = &accumulators[source * columns + column];
            let mut sums: [_; BLOCKS_IN_TILE] = array::from_fn(|block| load(simd, &before[block]));
            for start in added {
                for (part, weights) in tiles[start + column].0.iter().enumerate() {
                    let (low, high) = i8x64::load_array_ref(simd, weights).widen();
                    sums[2 * part] += low;
                    sums[2 * part + 1] += high;
                }
            }
            for start in removed {
                for (part, weights) in tiles[start + column].0.iter().enumerate() {
                    let (low, high) = i8x64::load_array_ref(simd, weights).widen();
                    sums[2 * part] -= low;
                    sums[2 * part + 1] -= high;
                }
            }
            for (sum, block) in sums.iter().zip(&mut accumulators[target * columns + column]) {
                sum.store_array(&mut block.0);
            }
        }
    }

    /// Works out a side's accumulator when its king has changed its outlook.
    #[inline(never)]
    fn enter<S: Simd>(&mut self, simd: S, inputs: &Inputs, outlook: Outlook, side: usize) {
        vectorized!(simd, {
            let entry = outlook.index();
            self.difference.find(simd, &self.entries[entry], inputs);
            self.apply(simd, outlook, entry, entry);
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

    fn estimate<S: Simd>(&mut self, simd: S, position: &Position) -> i32 {
        vectorized!(simd, {
            let ply = self.ply;
            if self.steps.len() <= ply {
                self.make_room();
            }
            let inputs = Inputs::of(position);
            let outlooks = Color::ALL.map(|side| Outlook::new(side, position.king(side)));
            // The parent, unless it was not evaluated. Then a sibling or the grandparent is nearer.
            let nearest = [ply.saturating_sub(1), ply, ply.saturating_sub(2)]
                .into_iter()
                .min_by_key(|&step| self.steps[step].inputs.distance(&inputs))
                .unwrap_or(ply);
            let is_kept =
                [0, 1].map(|side| self.steps[nearest].outlooks[side] == Some(outlooks[side]));
            self.difference.find(simd, &self.steps[nearest].inputs, &inputs);
            for side in 0..2 {
                if is_kept[side] {
                    let [source, target] =
                        [nearest, ply].map(|step| Self::accumulator_of(step, side));
                    self.apply(simd, outlooks[side], source, target);
                }
            }
            for side in 0..2 {
                if !is_kept[side] {
                    self.enter(simd, &inputs, outlooks[side], side);
                }
            }
            self.steps[ply] = Step { inputs, outlooks: outlooks.map(Some) };

            let us = position.side_to_move();
            let accumulators = [us, !us].map(|side| {
                &self.accumulators[Self::accumulator_of(ply, side.index()) * self.width..]
                    [..self.width]
            });
            let bucket = self.weights.shape.bucket(position.occupied().count());
            let output = self.weights.buckets[bucket].output(simd, accumulators);
            i32::from((output * f32::from(SCORE_SCALE)) as i16)
        })
    }
}
