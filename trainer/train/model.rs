//! A network of either kind, as training sees it.

use lucena::internals::network::NetworkFile;

use super::plain::PlainModel;
use super::threats::ThreatModel;
use crate::data::sample::Sample;
use crate::fitting::{Adam, AdamStep, BatchLoss};

#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    Plain(PlainModel),
    Threats(ThreatModel),
}

impl Model {
    pub fn dequantise(file: &NetworkFile) -> Self {
        match file {
            NetworkFile::Plain(file) => Self::Plain(PlainModel::dequantise(file)),
            NetworkFile::Threats(file) => Self::Threats(ThreatModel::dequantise(file)),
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
    pub fn learn(
        &mut self,
        batch: &[Sample],
        batch_loss: BatchLoss,
        step: AdamStep,
        optimiser: &mut Adam,
    ) -> f64 {
        match self {
            Self::Plain(model) => model.learn(batch, batch_loss, step, optimiser),
            Self::Threats(model) => model.learn(batch, batch_loss, step, optimiser),
        }
    }
}
