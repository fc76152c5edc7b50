//! From the two accumulators to the output.
//!
//! Each accumulator's units are clamped and multiplied in pairs, which lets one input matter only
//! when another is on. Two small layers follow. Their floats are summed in a fixed order, so every
//! CPU gets the same result.

use std::array;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x64, i16x32, i32x16, u32x16};

use super::accumulator::{Sums, TILE_BLOCKS, TILE_PRODUCTS};
use super::measures::Measures;
use crate::movegen::simd::byte_dot_product;
use crate::search::evaluation::network::format::{FIRST_UNITS, Head, MEASURES, SECOND_UNITS, Tail};
use crate::search::evaluation::network::{Block, load};

/// A hidden weight of 1 is stored as this. Units are clamped between 0 and this.
pub const UNIT_SCALE: i16 = 127;
/// A first-layer weight of 1 is stored as this, and each product is divided by it.
pub const FIRST_SCALE: i16 = 64;

/// No product of two units is larger.
const MOST_PRODUCT: i32 = (UNIT_SCALE as i32).pow(2) / FIRST_SCALE as i32 + 1;

/// A run is so many fours of products, whose weighted sums are kept in 16 bits.
const RUN: usize = 8;
const RUNS_IN_TILE: usize = TILE_PRODUCTS / 4 / RUN;

/// For four products, their weights in each first unit.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
struct Quartet([i8; 4 * FIRST_UNITS]);

type TileWeights = [[Quartet; RUN]; RUNS_IN_TILE];

/// Weights for one tile of one side's products.
#[derive(PartialEq)]
struct Share {
    weights: TileWeights,
    side: usize,
    tile: usize,
}

/// The layers of one bucket.
#[derive(PartialEq)]
#[repr(C)]
pub struct Layers {
    /// For each side and each two measures, both their weights in each first unit.
    of_measures: [[Block; MEASURES / 2]; 2],
    /// It follows the blocks, so its vectors are aligned too.
    tail: Tail,
    /// A tile has one share, unless its weights are so large that a run could overflow.
    of_products: Vec<Share>,
}

// A tail's numbers are finite.
impl Eq for Layers {}

impl Layers {
    pub fn new(Head { first, tail }: Head, hidden: usize) -> Self {
        let (products, measures) = first.split_at(hidden);
        let mut of_products = Vec::new();
        for (side, products) in products.chunks(hidden / 2).enumerate() {
            for (tile, weights) in products.chunks(TILE_PRODUCTS).enumerate() {
                let shares = safe_shares(weights).into_iter();
                of_products.extend(shares.map(|weights| Share { weights, side, tile }));
            }
        }
        let of_measures = array::from_fn(|side| {
            array::from_fn(|pair| {
                let pair = &measures[side * MEASURES + 2 * pair..];
                Block(array::from_fn(|place| pair[place % 2][place / 2].into()))
            })
        });
        Self { of_measures, tail, of_products }
    }

    /// The side to move comes first.
    #[inline(always)]
    pub fn output<S: Simd>(
        &self,
        simd: S,
        accumulators: [&[Sums]; 2],
        measures: [&Measures; 2],
    ) -> f32 {
        let mut sums = i32x16::splat(simd, 0);
        for (measures, weights) in measures.into_iter().zip(&self.of_measures) {
            for (pair, weights) in measures.as_chunks::<2>().0.iter().zip(weights) {
                let pair: i16x32<S> = i32x16::splat(simd, bytemuck::cast(*pair)).bitcast();
                sums += pair.pairwise_dot_product(load(simd, weights));
            }
        }
        for Share { weights, side, tile } in &self.of_products {
            let products = products(simd, &accumulators[*side][*tile]);
            // Kept in memory, from where spreading them over a vector costs nothing.
            for (products, weights) in black_box(&products).iter().zip(black_box(&weights[..])) {
                sums += weighted_run(simd, products, weights);
            }
        }
        let scale = 1.0 / (f32::from(UNIT_SCALE) * f32::from(UNIT_SCALE));
        Activations::new(simd, &self.tail, sums.to_float::<f32x16<S>>() * scale).output
    }
}

/// A tile's products as bytes, in the order of [`product_at`].
#[inline(always)]
fn products<S: Simd>(simd: S, tile: &Sums) -> [[u32; RUN]; RUNS_IN_TILE] {
    let mut bytes = [[0; Block::LENGTH]; TILE_BLOCKS / 2];
    for (pair, bytes) in bytes.iter_mut().enumerate() {
        (product(simd, tile, 2 * pair) | product(simd, tile, 2 * pair + 1) << 8).store_array(bytes);
    }
    bytemuck::must_cast(bytes)
}

#[inline(always)]
fn product<S: Simd>(simd: S, tile: &Sums, block: usize) -> i16x32<S> {
    let [ones, others] = tile.units(simd, block);
    (clamped(ones) * clamped(others) + FIRST_SCALE / 2) >> FIRST_SCALE.ilog2()
}

/// Which product of a tile stands at a place: two blocks share each lane, one in each byte.
fn product_at(place: usize) -> usize {
    let (pair, byte) = (place / (2 * Block::LENGTH), place % (2 * Block::LENGTH));
    (2 * pair + byte % 2) * Block::LENGTH + byte / 2
}

#[inline(always)]
fn weighted_run<S: Simd>(simd: S, products: &[u32; RUN], weights: &[Quartet; RUN]) -> i32x16<S> {
    let mut sums = i16x32::splat(simd, 0);
    for (&four, Quartet(weights)) in products.iter().zip(weights) {
        sums += byte_dot_product(
            u32x16::splat(simd, four).bitcast(),
            i8x64::load_array_ref(simd, weights),
        );
    }
    sums.pairwise_dot_product(i16x32::splat(simd, 1))
}

/// A tile's weights, split into the fewest shares in which no run can overflow.
fn safe_shares(weights: &[[i8; FIRST_UNITS]]) -> Vec<TileWeights> {
    let share = |index: i32, shares: i32| -> TileWeights {
        let weight = |place: usize, unit: usize| {
            let whole = weights.get(product_at(place)).map_or(0, |row| i32::from(row[unit]));
            (whole + index).div_euclid(shares) as i8
        };
        let quartet = |four| Quartet(array::from_fn(|byte| weight(4 * four + byte % 4, byte / 4)));
        array::from_fn(|run| array::from_fn(|four| quartet(run * RUN + four)))
    };
    let is_safe = |run: &[Quartet; RUN]| {
        let most = |lane: usize, sign: i32| -> i32 {
            let weights = run.iter().flat_map(|quartet| &quartet.0[2 * lane..][..2]);
            weights.map(|&weight| (sign * i32::from(weight)).max(0) * MOST_PRODUCT).sum()
        };
        (0..Block::LENGTH).all(|lane| most(lane, 1).max(most(lane, -1)) <= i16::MAX.into())
    };
    (1..)
        .map(|shares| (0..shares).map(|index| share(index, shares)).collect::<Vec<_>>())
        .find(|shares| shares.iter().flatten().all(is_safe))
        .expect("enough shares make every weight small")
}

/// A closure would be compiled without the level's instructions, and called.
#[inline(always)]
fn clamped<S: Simd>(units: i16x32<S>) -> i16x32<S> {
    units.max(0).min(UNIT_SCALE)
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

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::movegen::SimdLevel;

    #[test]
    fn the_largest_products_are_weighted_exactly_however_large_the_weights() {
        let largest = u32::from_ne_bytes([MOST_PRODUCT as u8; 4]);
        let patterns: [fn(usize) -> i8; 4] =
            [|_| 127, |_| -128, |index| (index * 37) as i8, |index| (index % 5) as i8];
        for (pattern, level) in patterns.into_iter().flat_map(|pattern| {
            SimdLevel::available().into_iter().map(move |level| (pattern, level))
        }) {
            let weights: Vec<[i8; FIRST_UNITS]> = (0..TILE_PRODUCTS)
                .map(|row| array::from_fn(|unit| pattern(3 * row + unit)))
                .collect();
            let sums: [i32; FIRST_UNITS] = dispatch!(level.level(), simd => {
                let mut sums = i32x16::splat(simd, 0);
                for run in safe_shares(&weights).iter().flatten() {
                    sums += weighted_run(simd, &[largest; RUN], run);
                }
                sums.into()
            });
            let plainly = |unit: usize| {
                weights.iter().map(|row| MOST_PRODUCT * i32::from(row[unit])).sum::<i32>()
            };
            assert_eq!(sums, array::from_fn(plainly), "{level}");
        }
    }
}
