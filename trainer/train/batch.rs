//! Sharing a batch among threads, and adding up their gradients.

use rayon::slice::{Chunks, ParallelSlice};

use crate::data::sample::Sample;

/// A batch in one part for each thread.
pub fn shares(batch: &[Sample]) -> Chunks<'_, Sample> {
    batch.par_chunks(batch.len().div_ceil(rayon::current_num_threads()))
}

/// Adds one part of a gradient to the whole.
#[inline(always)]
pub fn add(sums: &mut [f32], parts: &[f32]) {
    sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
}
