//! The network with threats, of format 2, and running it along a line of play.
//!
//! Accumulators are kept with the inputs that they sum. Any of them can then be brought to any
//! position, so moves need not be followed: an update starts from whichever is nearest.

mod accumulator;
pub mod features;
pub mod layers;
mod measures;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;

use super::architecture::{SCORE_SCALE, Shape, ThreatFile};
use crate::movegen::{AttackMaps, Color, Placed, Position, vectorized};
use accumulator::{Column, Sums};
use features::{Difference, Features, Inputs, Perspective};
use layers::Layers;
use measures::{Measures, measures};

#[derive(PartialEq, Eq)]
pub struct Weights {
    pub shape: Shape,
    columns: Vec<Column>,
    buckets: Vec<Layers>,
}

impl From<ThreatFile<'_>> for Weights {
    fn from(ThreatFile { shape, rows, heads }: ThreatFile) -> Self {
        let buckets = heads.into_iter().map(|head| Layers::new(head, shape.hidden())).collect();
        Self { shape, columns: Column::all(&rows, shape.hidden()), buckets }
    }
}

/// All that the network reads of some pieces, among which each side has one king: the features
/// that are on, and White's and Black's measures.
#[inline(always)]
pub fn read_placement<S: Simd>(
    simd: S,
    placement: impl Iterator<Item = Placed>,
) -> (Features, [Measures; 2]) {
    let mut board = [None; 64];
    let placement = placement.inspect(|&(piece, square)| board[square.index()] = Some(piece));
    let maps = AttackMaps::of_placement(placement);
    let mut inputs = Inputs::NONE;
    inputs.update(&maps, &board);
    (inputs.features(simd), measures(&maps))
}

/// The position that was last evaluated at some ply.
#[derive(Clone)]
struct Step {
    inputs: Box<Inputs>,
    perspectives: [Option<Perspective>; 2],
}

impl Default for Step {
    fn default() -> Self {
        Self { inputs: Box::new(Inputs::NONE), perspectives: [None; 2] }
    }
}

pub struct ThreatEvaluator<'network> {
    weights: &'network Weights,
    ply: usize,
    steps: Vec<Step>,
    /// The position being evaluated. It then trades places with the step of its ply.
    current: Step,
    /// The refresh table: for each perspective, the position at which a king last took it up.
    entries: Vec<Inputs>,
    /// An accumulator for each of those entries and two for each step, each with a part for each column.
    sums: Vec<Sums>,
    difference: Box<Difference>,
}

impl<'network> ThreatEvaluator<'network> {
    pub fn new(weights: &'network Weights) -> Self {
        Self {
            weights,
            ply: 0,
            steps: Vec::new(),
            current: Step::default(),
            entries: vec![Inputs::NONE; Perspective::COUNT],
            sums: Vec::new(),
            difference: Box::default(),
        }
    }

    #[cold]
    fn make_room(&mut self) {
        let steps = self.ply + 12;
        self.steps.resize_with(steps, Step::default);
        let accumulators = Self::accumulator_of(steps, 0);
        self.sums.resize(accumulators * self.weights.columns.len(), Sums::default());
    }

    #[inline(always)]
    fn accumulator_of(ply: usize, side: usize) -> usize {
        Perspective::COUNT + 2 * ply + side
    }

    /// The parent, unless it was not evaluated. Then a sibling or the grandparent is nearer.
    #[inline(always)]
    fn nearest_step(&self, position: &Position) -> usize {
        let steps = [self.ply.saturating_sub(1), self.ply, self.ply.saturating_sub(2)];
        let distance = |step: usize| self.steps[step].inputs.distance(position.occupied());
        let [first, second, third] =
            [0, 1, 2].map(|place| distance(steps[place]) << 2 | place as u32);
        steps[(first.min(second).min(third) & 3) as usize]
    }

    /// Makes one accumulator out of another, or out of itself, and the difference.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, perspective: Perspective, source: usize, target: usize) {
        let (columns, difference, sums) =
            (&self.weights.columns[..], &*self.difference, &mut self.sums[..]);
        vectorized!(simd, {
            for (index, column) in columns.iter().enumerate() {
                let ends = [source * columns.len() + index, target * columns.len() + index];
                column.apply(simd, difference, perspective, sums, ends);
            }
        })
    }

    /// Works out a side's accumulator when its king has changed its perspective.
    #[inline(never)]
    fn refresh<S: Simd>(&mut self, simd: S, perspective: Perspective, side: usize) {
        let (entry, width) = (perspective.index(), self.weights.columns.len());
        self.difference.find(simd, &self.entries[entry], &self.current.inputs);
        self.entries[entry].clone_from(&self.current.inputs);
        self.apply(simd, perspective, entry, entry);
        let target = Self::accumulator_of(self.ply, side);
        self.sums.copy_within(entry * width..(entry + 1) * width, target * width);
    }

    #[inline(always)]
    pub fn push(&mut self) {
        self.ply += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.ply -= 1;
    }

    pub fn estimate<S: Simd>(&mut self, simd: S, position: &Position, maps: &AttackMaps) -> i32 {
        vectorized!(simd, {
            let ply = self.ply;
            if self.steps.len() <= ply {
                self.make_room();
            }
            let perspectives = [
                Perspective::new(Color::White, position.king(Color::White)),
                Perspective::new(Color::Black, position.king(Color::Black)),
            ];
            self.current.perspectives = perspectives.map(Some);
            self.current.inputs.update(maps, position.board());
            let nearest = self.nearest_step(position);
            self.difference.find(simd, &self.steps[nearest].inputs, &self.current.inputs);

            let is_kept = [0, 1]
                .map(|side| self.steps[nearest].perspectives[side] == Some(perspectives[side]));
            for side in (0..2).filter(|&side| is_kept[side]) {
                let [source, target] = [nearest, ply].map(|step| Self::accumulator_of(step, side));
                self.apply(simd, perspectives[side], source, target);
            }
            for side in (0..2).filter(|&side| !is_kept[side]) {
                self.refresh(simd, perspectives[side], side);
            }
            // The rows are still on their way from memory, and this needs none of them.
            let measures = measures(maps);
            std::mem::swap(&mut self.steps[ply], &mut self.current);

            let (us, width) = (position.side_to_move(), self.weights.columns.len());
            let accumulators = [us, !us]
                .map(|side| &self.sums[Self::accumulator_of(ply, side.index()) * width..][..width]);
            let bucket = self.weights.shape.bucket(position.occupied().count());
            let measures = [us, !us].map(|side| &measures[side.index()]);
            let output = self.weights.buckets[bucket].output(simd, accumulators, measures);
            i32::from((output * f32::from(SCORE_SCALE)) as i16)
        })
    }
}
