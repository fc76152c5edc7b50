//! Training the plain network. It is small, so each thread has a whole gradient.

mod kernels;
mod model;
#[cfg(test)]
mod tests;

use fearless_simd::dispatch;
use lucena::internals::SimdLevel;
use lucena::internals::network::WEIGHT_LIMIT;
use rayon::prelude::*;

use super::batch::{add, shares};
use crate::data::sample::Sample;
use crate::fitting::{Adam, AdamStep, BatchLoss};
use kernels::total_loss;
pub use model::PlainModel;

impl PlainModel {
    pub fn loss(&self, samples: &[Sample]) -> f64 {
        dispatch!(SimdLevel::chosen().level(), simd => total_loss(simd, self, samples, None))
    }

    pub fn learn(
        &mut self,
        batch: &[Sample],
        batch_loss: BatchLoss,
        step: AdamStep,
        optimiser: &mut Adam,
    ) -> f64 {
        let level = SimdLevel::chosen().level();
        let share = |samples| {
            let mut gradient = Self::zeroed(self.shape);
            let sink = Some((&mut gradient, batch_loss));
            (dispatch!(level, simd => total_loss(simd, self, samples, sink)), gradient)
        };
        let (losses, mut gradients): (Vec<_>, Vec<_>) = shares(batch).map(share).unzip();
        let (sum, others) = gradients.split_first_mut().expect("no batch is empty");
        for other in others {
            add(sum.values_mut(), other.values());
        }
        let averages = [&mut optimiser.momentum[..], &mut optimiser.variance];
        dispatch!(level, _ => step.take(self.values_mut(), sum.values(), averages, WEIGHT_LIMIT));
        losses.into_iter().sum()
    }
}
