//! The hidden layer: its rows of weights, and the sums of them.
//!
//! Unit `i` is later multiplied by unit `i + half`, and the two share a 16-bit lane of a row, one
//! in each byte. Widening the bytes would cost as much as adding them. So one sum takes the lanes
//! whole and another takes their upper bytes, and the sum of the lower bytes follows from the two.

use std::array;

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::features::{Difference, Perspective};
use crate::search::evaluation::network::format::THREAT_INPUTS;
use crate::search::evaluation::network::{Block, load};
use crate::system::memory::LargeArray;

/// A tile is so many blocks of a row, and makes so many products.
pub const TILE_BLOCKS: usize = 4;
pub const TILE_PRODUCTS: usize = TILE_BLOCKS * Block::LENGTH;

const HALF: usize = TILE_BLOCKS / 2;

/// The lower byte is stored plus this, so that it borrows nothing from the upper.
const OFFSET: i16 = 128;

/// With a power of two, a mask does for a check of bounds.
const ROWS: usize = THREAT_INPUTS.next_power_of_two();

type Tile = [Block; TILE_BLOCKS];

/// The weights of up to [`TILE_PRODUCTS`] pairs of units, for every input. Spare units have zeros.
#[derive(PartialEq, Eq)]
pub struct Column(LargeArray<Tile, ROWS>);

/// One column's share of an accumulator.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    lanes: Tile,
    upper: Tile,
}

impl Sums {
    /// One block's units of the lower bytes, and those of the upper.
    #[inline(always)]
    pub fn units<S: Simd>(&self, simd: S, block: usize) -> [i16x32<S>; 2] {
        let upper = load(simd, &self.upper[block]);
        [load(simd, &self.lanes[block]) - (upper << 8), upper]
    }
}

impl Column {
    /// From the file's rows, each of `hidden` signed bytes.
    pub fn all(bytes: &[u8], hidden: usize) -> Vec<Self> {
        let column = |first_block: usize| {
            let tile = |row: &[u8]| {
                let (lower, upper) = row.split_at(hidden / 2);
                array::from_fn(|block| {
                    let weights = |half: &[u8]| -> [u8; Block::LENGTH] {
                        half.as_chunks().0.get(first_block + block).copied().unwrap_or_default()
                    };
                    let (lower, upper) = (weights(lower), weights(upper));
                    Block(array::from_fn(|unit| {
                        i16::from_le_bytes([lower[unit], upper[unit]]) ^ OFFSET
                    }))
                })
            };
            Self(LargeArray::new(bytes.chunks(hidden).map(tile)))
        };
        (0..hidden / 2 / Block::LENGTH).step_by(TILE_BLOCKS).map(column).collect()
    }

    /// Makes the sums at `target` out of those at `source`, which may be the same.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        Difference { added, removed }: &Difference,
        perspective: Perspective,
        sums: &mut [Sums],
        [source, target]: [usize; 2],
    ) {
        let tiles = &*self.0;
        let offsets = (added.len() as i16 - removed.len() as i16).wrapping_mul(OFFSET);
        // AVX2 has registers for the sums of half a tile.
        for first in [0, HALF] {
            let mut lanes = [i16x32::splat(simd, 0); HALF];
            let mut upper = lanes;
            for block in 0..HALF {
                lanes[block] = load(simd, &sums[source].lanes[first + block]) - offsets;
                upper[block] = load(simd, &sums[source].upper[first + block]);
            }
            for &feature in added {
                for (block, weights) in
                    tiles[perspective.input(feature) % ROWS][first..][..HALF].iter().enumerate()
                {
                    lanes[block] += load(simd, weights);
                    upper[block] += load(simd, weights) >> 8;
                }
            }
            for &feature in removed {
                for (block, weights) in
                    tiles[perspective.input(feature) % ROWS][first..][..HALF].iter().enumerate()
                {
                    lanes[block] -= load(simd, weights);
                    upper[block] -= load(simd, weights) >> 8;
                }
            }
            for block in 0..HALF {
                lanes[block].store_array(&mut sums[target].lanes[first + block].0);
                upper[block].store_array(&mut sums[target].upper[first + block].0);
            }
        }
    }
}
