//! What the backward pass leaves for a step. A unit's delta is the loss's derivative with respect to it.
//!
//! Each sample is seen from two perspectives. An input's gradient is the sum of the deltas of every
//! perspective in which it is on. Sorting the perspectives by input lets that sum stay in registers.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use lucena::internals::network::{FIRST_UNITS, THREAT_INPUTS, Tail};

use super::model::{COLUMN_UNITS, Row, ThreatModel};

/// One column's deltas for this many samples fit in a core's own cache.
pub const MOST_SAMPLES: usize = 2048;

/// A row in bfloat16, of which each word holds one number from either half of the row.
/// Reading deltas is what takes the time, and they are far noisier than this rounding.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bfloat16Row([u32; COLUMN_UNITS / 2]);

impl Bfloat16Row {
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

pub struct Deltas {
    /// For each column and perspective, the deltas of the hidden units.
    columns: Vec<Vec<Bfloat16Row>>,
    /// Each input that is on, with the perspective in which it is.
    uses: Vec<[u16; 2]>,
    /// For each bucket, the gradient of its first layer and of its tail.
    pub heads: Vec<(Vec<[f32; FIRST_UNITS]>, Tail)>,
}

impl Deltas {
    pub fn new(model: &ThreatModel, samples: usize) -> Self {
        let head = (vec![[0.0; FIRST_UNITS]; model.shape.first_inputs()], Tail::from_fn(|| 0.0));
        Self {
            columns: model.columns.iter().map(|_| Vec::with_capacity(2 * samples)).collect(),
            uses: Vec::with_capacity(256 * samples),
            heads: vec![head; model.shape.buckets()],
        }
    }

    #[inline(always)]
    pub fn add_perspective(&mut self, inputs: &[u16], unit_deltas: &[f32]) {
        let perspective = self.columns[0].len() as u16;
        self.uses.extend(inputs.iter().map(|&input| [input, perspective]));
        for (column, deltas) in self.columns.iter_mut().zip(unit_deltas.as_chunks().0) {
            column.push(Bfloat16Row::new(deltas));
        }
    }

    /// A counting sort.
    pub fn by_input(&self) -> PerspectivesByInput {
        let mut ends = vec![0_u32; THREAT_INPUTS];
        self.uses.iter().for_each(|&[input, _]| ends[usize::from(input)] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut perspectives = vec![0; self.uses.len()];
        for &[input, perspective] in &self.uses {
            let end = &mut ends[usize::from(input)];
            perspectives[*end as usize] = perspective;
            *end += 1;
        }
        PerspectivesByInput { perspectives, ends }
    }

    /// Adds to one column's gradient, and marks the inputs that are on in some perspective.
    #[inline(always)]
    pub fn add_to<S: Simd>(
        &self,
        simd: S,
        PerspectivesByInput { perspectives, ends }: &PerspectivesByInput,
        column: usize,
        gradient: &mut [Row],
        is_on: &mut [bool],
    ) {
        let (deltas, mut start) = (&self.columns[column][..], 0);
        for ((&end, gradient), is_on) in ends.iter().zip(gradient).zip(is_on) {
            if start == end {
                continue;
            }
            *is_on = true;
            let mut sums = [f32x16::splat(simd, 0.0); COLUMN_UNITS / 16];
            for &perspective in &perspectives[start as usize..end as usize] {
                deltas[usize::from(perspective)].add_to(simd, &mut sums);
            }
            for (sum, part) in sums.into_iter().zip(gradient.as_chunks_mut().0) {
                (sum + f32x16::load_array_ref(simd, part)).store_array(part);
            }
            start = end;
        }
    }
}

/// The perspectives in which each input is on, and where each input's perspectives end.
pub struct PerspectivesByInput {
    perspectives: Vec<u16>,
    ends: Vec<u32>,
}
