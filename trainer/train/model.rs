//! A network of either kind, as training sees it.

use lucena::internals::network::NetworkFile;

use super::{plain, threats};
use crate::data::sample::Sample;
use crate::fitting::{Adam, Pull, Step};

#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    Plain(plain::Model),
    Threats(threats::Model),
}

impl Model {
    pub fn dequantise(file: &NetworkFile) -> Self {
        match file {
            NetworkFile::Plain(file) => Self::Plain(plain::Model::dequantise(file)),
            NetworkFile::Threats(file) => Self::Threats(threats::Model::dequantise(file)),
        }
    }

    pub fn quantise(&self) -> NetworkFile<'static> {
        match self {
            Self::Plain(model) => NetworkFile::Plain(model.quantise()),
            Self::Threats(model) => NetworkFile::Threats(model.quantise()),
        }
    }

    /// The weights, before rounding.
    pub fn values(&self) -> &[f32] {
        match self {
            Self::Plain(model) => model.values(),
            Self::Threats(model) => model.values(),
        }
    }

    pub fn set_values(&mut self, values: &[f32]) {
        match self {
            Self::Plain(model) => model.values_mut().copy_from_slice(values),
            Self::Threats(model) => model.change(|own| own.copy_from_slice(values)),
        }
    }

    /// The summed loss of some samples.
    pub fn loss(&self, samples: &[Sample]) -> f64 {
        match self {
            Self::Plain(model) => model.loss(samples),
            Self::Threats(model) => model.loss(samples),
        }
    }

    /// Takes a step down a batch's mean gradient, and returns its summed loss before.
    pub fn learn(&mut self, batch: &[Sample], pull: Pull, step: Step, optimiser: &mut Adam) -> f64 {
        match self {
            Self::Plain(model) => model.learn(batch, pull, step, optimiser),
            Self::Threats(model) => model.learn(batch, pull, step, optimiser),
        }
    }
}

/// A batch in one part for each thread.
pub fn shares(batch: &[Sample]) -> rayon::slice::Chunks<'_, Sample> {
    use rayon::slice::ParallelSlice;
    batch.par_chunks(batch.len().div_ceil(rayon::current_num_threads()))
}

/// Adds one part of a gradient to the whole.
#[inline(always)]
pub fn add(sums: &mut [f32], parts: &[f32]) {
    sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
}
