//! What the backward pass leaves for a step.
//!
//! An input's gradient is the sum of the slopes of every view in which it is on, a view being one
//! side's sight of one sample. Sorting the views by input lets that sum stay in registers.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use lucena::internals::network::{FIRST_UNITS, THREAT_INPUTS, Tail};

use super::model::{COLUMN_UNITS, Model, Row};

/// One column's slopes for this many samples fit in a core's own cache.
pub const MOST_SAMPLES: usize = 2048;

/// A row with only the upper half of each float, so that each word holds one from either half of
/// the row. Reading slopes is what takes the time, and they are far noisier than this rounding.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Packed([u32; COLUMN_UNITS / 2]);

impl Packed {
    const UPPER: u32 = 0xffff_0000;

    #[inline(always)]
    fn new(row: &Row) -> Self {
        let rounded = |unit: usize| row[unit].to_bits().wrapping_add(0x8000) & Self::UPPER;
        Self(array::from_fn(|unit| rounded(unit) >> 16 | rounded(COLUMN_UNITS / 2 + unit)))
    }

    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, sums: &mut [f32x16<S>; COLUMN_UNITS / 16]) {
        for (part, words) in self.0.as_chunks().0.iter().enumerate() {
            let words = u32x16::load_array_ref(simd, words);
            sums[part] += (words << 16).bitcast::<f32x16<S>>();
            sums[COLUMN_UNITS / 32 + part] += (words & Self::UPPER).bitcast::<f32x16<S>>();
        }
    }
}

pub struct Slopes {
    /// For each column and view, the loss's slope with respect to the hidden units.
    columns: Vec<Vec<Packed>>,
    /// Each input that is on, with the view in which it is.
    uses: Vec<[u16; 2]>,
    /// For each bucket, the gradient of its first layer and of its tail.
    pub heads: Vec<(Vec<[f32; FIRST_UNITS]>, Tail)>,
}

impl Slopes {
    pub fn new(model: &Model, samples: usize) -> Self {
        let head = (vec![[0.0; FIRST_UNITS]; model.shape.first_inputs()], Tail::from_fn(|| 0.0));
        Self {
            columns: model.columns.iter().map(|_| Vec::with_capacity(2 * samples)).collect(),
            uses: Vec::with_capacity(256 * samples),
            heads: vec![head; model.shape.buckets()],
        }
    }

    #[inline(always)]
    pub fn add_view(&mut self, inputs: &[u16], unit_slopes: &[f32]) {
        let view = self.columns[0].len() as u16;
        self.uses.extend(inputs.iter().map(|&input| [input, view]));
        for (column, slopes) in self.columns.iter_mut().zip(unit_slopes.as_chunks().0) {
            column.push(Packed::new(slopes));
        }
    }

    /// A counting sort.
    pub fn by_input(&self) -> ViewsByInput {
        let mut ends = vec![0_u32; THREAT_INPUTS];
        self.uses.iter().for_each(|&[input, _]| ends[usize::from(input)] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut views = vec![0; self.uses.len()];
        for &[input, view] in &self.uses {
            let end = &mut ends[usize::from(input)];
            views[*end as usize] = view;
            *end += 1;
        }
        ViewsByInput { views, ends }
    }

    /// Adds to one column's gradient, and marks the inputs that are on in some view.
    #[inline(always)]
    pub fn add_to<S: Simd>(
        &self,
        simd: S,
        ViewsByInput { views, ends }: &ViewsByInput,
        column: usize,
        gradient: &mut [Row],
        is_on: &mut [bool],
    ) {
        let (slopes, mut start) = (&self.columns[column][..], 0);
        for ((&end, gradient), is_on) in ends.iter().zip(gradient).zip(is_on) {
            if start == end {
                continue;
            }
            *is_on = true;
            let mut sums = [f32x16::splat(simd, 0.0); COLUMN_UNITS / 16];
            for &view in &views[start as usize..end as usize] {
                slopes[usize::from(view)].add_to(simd, &mut sums);
            }
            for (sum, part) in sums.into_iter().zip(gradient.as_chunks_mut().0) {
                (sum + f32x16::load_array_ref(simd, part)).store_array(part);
            }
            start = end;
        }
    }
}

/// The views in which each input is on, and where each input's views end.
pub struct ViewsByInput {
    views: Vec<u16>,
    ends: Vec<u32>,
}
