//! The forward and backward passes. Only some thirty of the inputs are on, so both passes touch
//! just those rows.

use bytemuck::Zeroable;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use lucena::internals::network::{BIAS_ROW, Shape, View};
use lucena::movegen::Color;

use super::model::{PlainModel, Tile};
use crate::data::sample::Sample;
use crate::fitting::{BatchLoss, loss_and_derivative};

/// A tile in registers.
type Vectors<S> = [f32x16<S>; 4];

/// One sample's way through the network.
pub struct Pass {
    /// For each side's view, the rows that are on: the biases, then one for each piece.
    rows: [[u16; 33]; 2],
    row_count: usize,
    bucket: usize,
    /// Each side's accumulator, clamped between 0 and 1.
    activations: [Vec<Tile>; 2],
}

impl Pass {
    pub fn new(model: &PlainModel) -> Self {
        let activations = [(); 2].map(|()| vec![Tile::zeroed(); model.width()]);
        Self { rows: [[BIAS_ROW as u16; 33]; 2], row_count: 1, bucket: 0, activations }
    }

    /// The network's output for a sample.
    #[inline(always)]
    pub fn forward<S: Simd>(&mut self, simd: S, model: &PlainModel, sample: &Sample) -> f32 {
        let views = Color::ALL.map(|side| View::new(side, sample.king(side)));
        for (place, placed) in (1..).zip(sample.placement()) {
            self.rows[0][place] = views[0].input(placed) as u16;
            self.rows[1][place] = views[1].input(placed) as u16;
        }
        self.row_count = 1 + sample.piece_count() as usize;
        self.bucket = model.shape.bucket(sample.piece_count());

        let zero = f32x16::splat(simd, 0.0);
        let mut output = zero;
        for (side, output_row) in Shape::output_rows(self.bucket).into_iter().enumerate() {
            for (column, activations) in self.activations[side].iter_mut().enumerate() {
                let mut sums = [zero; 4];
                for &row in &self.rows[side][..self.row_count] {
                    let weights = load(simd, model.tile(row.into(), column));
                    for part in 0..4 {
                        sums[part] += weights[part];
                    }
                }
                let weights = load(simd, model.tile(output_row, column));
                for part in 0..4 {
                    let activation = sums[part].max(0.0).min(1.0);
                    activation.store_array(&mut activations.0[part]);
                    output += activation * activation * weights[part];
                }
            }
        }
        output.reduce_sum() + model.values()[model.output_bias_index(self.bucket)]
    }

    /// Adds the last sample's gradient, given the loss's derivative with respect to the output.
    #[inline(always)]
    fn backward<S: Simd>(
        &self,
        simd: S,
        model: &PlainModel,
        delta: f32,
        gradient: &mut PlainModel,
    ) {
        let zero = f32x16::splat(simd, 0.0);
        gradient.values_mut()[model.output_bias_index(self.bucket)] += delta;
        for (side, output_row) in Shape::output_rows(self.bucket).into_iter().enumerate() {
            for (column, activations) in self.activations[side].iter().enumerate() {
                let activations = load(simd, activations);
                let weights = load(simd, model.tile(output_row, column));
                let (mut by_weight, mut by_sum) = ([zero; 4], [zero; 4]);
                for part in 0..4 {
                    let activation = activations[part];
                    by_weight[part] = activation * activation * delta;
                    // A clamped unit passes nothing back. At the lower clamp the product is zero anyway.
                    by_sum[part] = activation
                        .simd_lt(1.0)
                        .select(activation * weights[part] * (2.0 * delta), zero);
                }
                add(simd, gradient.tile_mut(output_row, column), &by_weight);
                for &row in &self.rows[side][..self.row_count] {
                    add(simd, gradient.tile_mut(row.into(), column), &by_sum);
                }
            }
        }
    }
}

/// The summed loss of some samples. If `gradient` is given, theirs is added to it.
#[simd]
pub fn total_loss<S: Simd>(
    simd: S,
    model: &PlainModel,
    samples: &[Sample],
    mut gradient: Option<(&mut PlainModel, BatchLoss)>,
) -> f64 {
    let mut pass = Pass::new(model);
    let mut total = 0.0;
    for sample in samples {
        let (loss, delta) = loss_and_derivative(pass.forward(simd, model, sample), sample.target);
        total += f64::from(loss);
        if let Some((gradient, batch_loss)) = &mut gradient {
            pass.backward(simd, model, batch_loss.derivative(loss, delta), gradient);
        }
    }
    total
}

#[inline(always)]
fn load<S: Simd>(simd: S, Tile([first, second, third, fourth]): &Tile) -> Vectors<S> {
    [
        f32x16::load_array_ref(simd, first),
        f32x16::load_array_ref(simd, second),
        f32x16::load_array_ref(simd, third),
        f32x16::load_array_ref(simd, fourth),
    ]
}

#[inline(always)]
fn add<S: Simd>(simd: S, tile: &mut Tile, vectors: &Vectors<S>) {
    for (values, &vector) in tile.0.iter_mut().zip(vectors) {
        (f32x16::load_array_ref(simd, values) + vector).store_array(values);
    }
}
