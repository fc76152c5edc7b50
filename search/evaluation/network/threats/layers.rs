//! From the two accumulators to the output.
//!
//! Each accumulator's units are clamped and multiplied in pairs, which lets one input matter only
//! when another is on. Two small layers follow. Their floats are summed in a fixed order, so every
//! CPU gets the same result.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use crate::search::evaluation::network::format::{FIRST_UNITS, Head, SECOND_UNITS, Tail};
use crate::search::evaluation::network::{Block, load};

/// A hidden weight of 1 is stored as this. Units are clamped between 0 and this.
pub const UNIT_SCALE: i16 = 127;
/// A first-layer weight of 1 is stored as this, and each product is divided by it.
pub const FIRST_SCALE: i16 = 64;

/// The layers of one bucket.
#[derive(PartialEq)]
pub struct Layers {
    /// For each two products, both their weights in each first unit.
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
    /// The accumulator of the side to move comes first.
    #[inline(always)]
    pub fn output<S: Simd>(&self, simd: S, accumulators: [&[Block]; 2]) -> f32 {
        let half = accumulators[0].len() / 2;
        let mut weights = self.first.as_chunks::<64>().0.iter();
        // They take turns, so that no addition waits for the one before.
        let mut sums = [i32x16::splat(simd, 0); 3];
        // Most products are 0. So those of four blocks are found, and only the others are weighted.
        let (mut pairs, mut active) = ([[0; 16]; 4], 0);
        for index in 0..2 * half {
            let (side, block) = if index < half { (0, index) } else { (1, index - half) };
            let unit = |block| load(simd, &accumulators[side][block]).max(0).min(UNIT_SCALE);
            let products =
                (unit(block) * unit(half + block) + FIRST_SCALE / 2) >> FIRST_SCALE.ilog2();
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
        let mut first = [0.0; FIRST_UNITS];
        for (unit, value) in first.iter_mut().enumerate() {
            *value = sums[unit] as f32 * scale;
        }
        Activations::new(&self.tail, first).output
    }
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
    pub fn new(tail: &Tail, mut first: [f32; FIRST_UNITS]) -> Self {
        let mut clamped = [0.0; 2 * FIRST_UNITS];
        for (unit, value) in first.iter_mut().enumerate() {
            *value += tail.first_biases[unit];
            clamped[unit] = value.clamp(0.0, 1.0);
            clamped[FIRST_UNITS + unit] = (*value * *value).clamp(0.0, 1.0);
        }
        // Two sums, so that neither waits long for the other's additions.
        let (mut second, mut of_squares) = (tail.second_biases, [0.0; SECOND_UNITS]);
        for input in 0..FIRST_UNITS {
            let square = FIRST_UNITS + input;
            for unit in 0..SECOND_UNITS {
                second[unit] += clamped[input] * tail.second[input][unit];
                of_squares[unit] += clamped[square] * tail.second[square][unit];
            }
        }
        for (value, part) in second.iter_mut().zip(of_squares) {
            *value = (*value + part).clamp(0.0, 1.0);
        }
        let mut terms = [0.0; FIRST_UNITS];
        for (unit, term) in terms.iter_mut().enumerate() {
            let upper = FIRST_UNITS + unit;
            *term = first[unit] * tail.shortcuts[unit]
                + second[unit] * tail.output[unit]
                + second[upper] * tail.output[upper];
        }
        for width in [8, 4, 2, 1] {
            for place in 0..width {
                terms[place] += terms[width + place];
            }
        }
        Self { first, clamped, second, output: terms[0] + tail.output_bias }
    }
}
