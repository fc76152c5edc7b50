//! From the two accumulators to the output.
//!
//! Each accumulator's units are clamped and multiplied in pairs, which lets one input matter only
//! when another is on. Two small layers follow. Their floats are summed in a fixed order, so every
//! CPU gets the same result.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, i32x16};

use super::measures::Measures;
use crate::search::evaluation::network::format::{FIRST_UNITS, Head, SECOND_UNITS, Tail};
use crate::search::evaluation::network::{Block, load};

/// A hidden weight of 1 is stored as this. Units are clamped between 0 and this.
pub const UNIT_SCALE: i16 = 127;
/// A first-layer weight of 1 is stored as this, and each product is divided by it.
pub const FIRST_SCALE: i16 = 64;

/// The layers of one bucket.
#[derive(PartialEq)]
pub struct Layers {
    /// For each two products or measures, both their weights in each first unit.
    first: Vec<Block>,
    tail: Tail,
}

// A tail's numbers are finite.
impl Eq for Layers {}

impl From<Head> for Layers {
    fn from(Head { first, tail }: Head) -> Self {
        let interleaved = |pair: &[[i8; FIRST_UNITS]]| {
            Block(array::from_fn(|place| pair[place % 2][place / 2].into()))
        };
        Self { first: first.chunks(2).map(interleaved).collect(), tail }
    }
}

impl Layers {
    /// The side to move comes first.
    #[inline(always)]
    pub fn output<S: Simd>(
        &self,
        simd: S,
        accumulators: [&[Block]; 2],
        measures: [&Measures; 2],
    ) -> f32 {
        let half = accumulators[0].len() / 2;
        let (of_products, of_measures) = self.first.as_chunks::<64>();
        let mut weights = of_products.iter();
        // They take turns, so that no addition waits for the one before.
        let mut sums = [i32x16::splat(simd, 0); 3];
        for (measures, weights) in measures.into_iter().zip(of_measures.as_chunks::<16>().0) {
            for (pair, weights) in measures.as_chunks::<2>().0.iter().zip(weights) {
                let pair: i16x32<S> = i32x16::splat(simd, bytemuck::cast(*pair)).bitcast();
                sums = [sums[1], sums[2], sums[0] + pair.pairwise_dot_product(load(simd, weights))];
            }
        }
        // Most products are 0. So those of four blocks are found, and only the others are weighted.
        let (mut pairs, mut active) = ([[0; 16]; 4], 0);
        for index in 0..2 * half {
            let (side, block) = if index < half { (0, index) } else { (1, index - half) };
            let ones = clamped(simd, &accumulators[side][block]);
            let others = clamped(simd, &accumulators[side][half + block]);
            let products = (ones * others + FIRST_SCALE / 2) >> FIRST_SCALE.ilog2();
            let paired: i32x16<S> = products.bitcast();
            paired.store_array(&mut pairs[index % 4]);
            active |= paired.simd_gt(0).to_bitmask() << (16 * (index % 4));
            if index % 4 < 3 {
                continue;
            }
            let weights = weights.next().expect("there are weights for every product");
            while active != 0 {
                let pair = active.trailing_zeros() as usize % 64;
                let products: i16x32<S> = i32x16::splat(simd, pairs.as_flattened()[pair]).bitcast();
                let weighted = products.pairwise_dot_product(load(simd, &weights[pair]));
                sums = [sums[1], sums[2], sums[0] + weighted];
                active &= active - 1;
            }
        }
        let sums = sums[0] + sums[1] + sums[2];
        let scale = 1.0 / (f32::from(UNIT_SCALE) * f32::from(UNIT_SCALE));
        Activations::new(simd, &self.tail, sums.to_float::<f32x16<S>>() * scale).output
    }
}

/// A closure would be compiled without the level's instructions, and called.
#[inline(always)]
fn clamped<S: Simd>(simd: S, units: &Block) -> i16x32<S> {
    load(simd, units).max(0).min(UNIT_SCALE)
}

/// The units of the layers that are not rounded, for one position.
#[allow(missing_docs)]
pub struct Activations {
    pub first: [f32; FIRST_UNITS],
    /// The first units clamped, and then their squares clamped.
    pub clamped: [f32; 2 * FIRST_UNITS],
    pub second: [f32; SECOND_UNITS],
    pub output: f32,
}

impl Activations {
    /// From the first units, before their biases.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, tail: &Tail, first: f32x16<S>) -> Self {
        let first = first + f32x16::load_array_ref(simd, &tail.first_biases);
        let clamped = [within_one(first), within_one(first * first)];
        // Two sums, so that neither waits long for the other's additions.
        let mut sums = [halves(simd, &tail.second_biases), [f32x16::splat(simd, 0.0); 2]];
        #[expect(clippy::needless_range_loop, reason = "it is the inner index, of two vectors")]
        for input in 0..FIRST_UNITS {
            for (kind, [lower, upper]) in sums.iter_mut().enumerate() {
                let weights = halves(simd, &tail.second[kind * FIRST_UNITS + input]);
                *lower += weights[0] * clamped[kind][input];
                *upper += weights[1] * clamped[kind][input];
            }
        }
        let second = [within_one(sums[0][0] + sums[1][0]), within_one(sums[0][1] + sums[1][1])];
        let weights = halves(simd, &tail.output);
        let terms = first * f32x16::load_array_ref(simd, &tail.shortcuts)
            + second[0] * weights[0]
            + second[1] * weights[1];
        let (lower, upper) = terms.split();
        let (lower, upper) = (lower + upper).split();
        let terms = lower + upper;
        let output = (terms[0] + terms[2]) + (terms[1] + terms[3]) + tail.output_bias;
        Self { first: first.into(), clamped: joined(clamped), second: joined(second), output }
    }
}

#[inline(always)]
fn within_one<S: Simd>(units: f32x16<S>) -> f32x16<S> {
    units.max(0.0).min(1.0)
}

#[inline(always)]
fn halves<S: Simd>(simd: S, row: &[f32; 32]) -> [f32x16<S>; 2] {
    [f32x16::from_slice(simd, &row[..16]), f32x16::from_slice(simd, &row[16..])]
}

#[inline(always)]
fn joined<S: Simd>([lower, upper]: [f32x16<S>; 2]) -> [f32; 32] {
    bytemuck::cast::<[[f32; 16]; 2], _>([lower.into(), upper.into()])
}
