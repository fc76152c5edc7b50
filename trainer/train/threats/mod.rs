//! Training the network with threats. It is too large for each thread to have a whole gradient. So
//! the threads first share out the samples, and then the columns, in which they move only the rows
//! that the batch has touched.

mod deltas;
mod model;
mod pass;
#[cfg(test)]
mod tests;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use lucena::internals::SimdLevel;
use lucena::internals::network::THREAT_INPUTS;
use rayon::prelude::*;

use super::batch::{add, shares};
use crate::data::sample::Sample;
use crate::fitting::{Adam, AdamStep, BatchLoss};
use deltas::{Deltas, MOST_SAMPLES, PerspectivesByInput};
pub use model::ThreatModel;
use model::{COLUMN_UNITS, COLUMN_VALUES, Column, ROWS, Row, factor_of, head_values};
use pass::total_loss;

impl ThreatModel {
    pub fn loss(&self, samples: &[Sample]) -> f64 {
        let level = SimdLevel::chosen().level();
        shares(samples)
            .map(|share| dispatch!(level, simd => total_loss(simd, self, share, None)))
            .sum()
    }

    pub fn learn(
        &mut self,
        batch: &[Sample],
        batch_loss: BatchLoss,
        step: AdamStep,
        optimiser: &mut Adam,
    ) -> f64 {
        let level = SimdLevel::chosen().level();
        let share = |samples: &[Sample]| {
            let mut deltas = Deltas::new(self, samples.len());
            let sink = Some((&mut deltas, batch_loss));
            let loss = dispatch!(level, simd => total_loss(simd, self, samples, sink));
            (loss, (deltas.by_input(), deltas))
        };
        let shares = shares(batch).flat_map(|samples| samples.par_chunks(MOST_SAMPLES));
        let (losses, deltas): (Vec<f64>, Vec<_>) = shares.map(share).unzip();

        let hidden = self.shape.hidden();
        let [(weights, heads), (momenta, head_momenta), (variances, head_variances)] =
            [&mut self.values, &mut optimiser.momentum, &mut optimiser.variance]
                .map(|values| values.split_at_mut(ROWS * hidden));
        let [weights, momenta, variances] =
            [weights, momenta, variances].map(|values| values.par_chunks_mut(COLUMN_VALUES));
        (&mut self.columns, weights, momenta, variances).into_par_iter().enumerate().for_each(
            |(index, (column, weights, momenta, variances))| {
                let rows = [weights, momenta, variances].map(|values| values.as_chunks_mut().0);
                dispatch!(level, simd => move_column(simd, column, index, &deltas, step, rows));
            },
        );

        let mut gradient = vec![0.0; heads.len()];
        for (_, share) in &deltas {
            for (sums, (first, tail)) in
                gradient.chunks_mut(head_values(self.shape)).zip(&share.heads)
            {
                let (first_sums, tail_sums) = sums.split_at_mut(first.as_flattened().len());
                add(first_sums, first.as_flattened());
                add(tail_sums, &tail.values());
            }
        }
        step.take(heads, &gradient, [head_momenta, head_variances], f32::MAX);
        self.round_heads();
        losses.into_iter().sum()
    }
}

#[simd]
fn move_column<S: Simd>(
    simd: S,
    column: &mut Column,
    index: usize,
    shares: &[(PerspectivesByInput, Deltas)],
    step: AdamStep,
    [weights, momenta, variances]: [&mut [Row]; 3],
) {
    let mut is_touched = [false; ROWS];
    for (perspectives, deltas) in shares {
        deltas.add_to(simd, perspectives, index, &mut column.gradient, &mut is_touched);
    }
    // The factors come last, when all of their inputs have added to them.
    for row in 0..ROWS {
        if !is_touched[row] {
            continue;
        }
        let gradient = std::mem::replace(&mut column.gradient[row], [0.0; COLUMN_UNITS]);
        if row < THREAT_INPUTS {
            add(&mut column.gradient[factor_of(row)], &gradient);
            is_touched[factor_of(row)] = true;
        }
        step.take(&mut weights[row], &gradient, [&mut momenta[row], &mut variances[row]], f32::MAX);
    }
    column.round(weights.as_flattened_mut());
}
