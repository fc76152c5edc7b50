//! The forward and backward passes. Forward uses the rounded weights, just as the engine does, so
//! the network learns to live with its rounding. Backward treats them as if they were not rounded.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use lucena::internals::network::{
    Activations, FIRST_SCALE, FIRST_UNITS, Perspective, SECOND_UNITS, Tail, UNIT_SCALE,
    read_placement,
};
use lucena::movegen::Color;

use super::deltas::Deltas;
use super::model::{COLUMN_UNITS, ThreatModel};
use crate::data::sample::Sample;
use crate::fitting::{BatchLoss, loss_and_derivative};

const UNIT: f32 = UNIT_SCALE as f32;

/// The summed loss of some samples. If `deltas` are given, they get what the backward pass finds.
#[simd]
pub fn total_loss<S: Simd>(
    simd: S,
    model: &ThreatModel,
    samples: &[Sample],
    mut deltas: Option<(&mut Deltas, BatchLoss)>,
) -> f64 {
    let hidden = model.shape.hidden();
    let (mut units, mut products) = (vec![0; 2 * hidden], vec![0; model.shape.first_inputs()]);
    let (mut product_deltas, mut unit_deltas) = (vec![0.0; hidden], vec![0.0; hidden]);
    let mut inputs = [Vec::new(), Vec::new()];
    let mut total = 0.0;
    for sample in samples {
        let (features, measures) = read_placement(simd, sample.placement());
        products[hidden..].copy_from_slice(measures.as_flattened());
        for (side, inputs) in Color::ALL.into_iter().zip(&mut inputs) {
            let perspective = Perspective::new(side, sample.king(side));
            inputs.clear();
            inputs.extend(features.iter().map(|&feature| perspective.input(feature) as u16));
        }
        let sides = units.chunks_mut(hidden).zip(products.chunks_mut(hidden / 2));
        for (inputs, (units, products)) in inputs.iter().zip(sides) {
            accumulate(model, inputs, units, products);
        }
        let bucket = model.shape.bucket(sample.piece_count());
        let (head, first_layer) = (&model.heads[bucket], &model.first_layers[bucket]);
        let first = first_units(simd, &first_layer.by_product, &products);
        let activations = Activations::new(simd, &head.tail, first);
        let (loss, delta) = loss_and_derivative(activations.output, sample.target);
        total += f64::from(loss);

        let Some((deltas, batch_loss)) = &mut deltas else { continue };
        let (first_gradient, tail_gradient) = &mut deltas.heads[bucket];
        let first_deltas = through_tail(
            simd,
            &head.tail,
            &activations,
            batch_loss.derivative(loss, delta),
            tail_gradient,
        );
        let scaled =
            f32x16::load_array_ref(simd, &first_deltas) * (f32::from(FIRST_SCALE) / (UNIT * UNIT));
        for (gradient, &product) in first_gradient.iter_mut().zip(&products) {
            (f32x16::load_array_ref(simd, gradient) + scaled * f32::from(product))
                .store_array(gradient);
        }
        for (deltas, weights) in
            product_deltas.as_chunks_mut().0.iter_mut().zip(&first_layer.by_unit)
        {
            let mut sums = f32x16::splat(simd, 0.0);
            for (weights, delta) in weights.iter().zip(first_deltas) {
                sums += f32x16::load_array_ref(simd, weights) * delta;
            }
            sums.store_array(deltas);
        }
        let sides = units.chunks(hidden).zip(product_deltas.chunks(hidden / 2));
        for (inputs, (units, product_deltas)) in inputs.iter().zip(sides) {
            let (ones, others) = units.split_at(hidden / 2);
            let (of_ones, of_others) = unit_deltas.split_at_mut(hidden / 2);
            through_products(ones, others, product_deltas, of_ones);
            through_products(others, ones, product_deltas, of_others);
            deltas.add_perspective(inputs, &unit_deltas);
        }
    }
    total
}

/// One side's clamped units, and their products.
#[inline(always)]
fn accumulate(model: &ThreatModel, inputs: &[u16], units: &mut [i16], products: &mut [i16]) {
    for (column, units) in model.columns.iter().zip(units.as_chunks_mut::<COLUMN_UNITS>().0) {
        let mut sums = [0_i16; COLUMN_UNITS];
        for &input in inputs {
            for (sum, &weight) in sums.iter_mut().zip(&column.rounded[usize::from(input)]) {
                *sum = sum.wrapping_add(weight.into());
            }
        }
        *units = sums.map(|sum| sum.clamp(0, UNIT_SCALE));
    }
    let (ones, others) = units.split_at(products.len());
    for (product, (one, other)) in products.iter_mut().zip(ones.iter().zip(others)) {
        *product = (one * other + FIRST_SCALE / 2) / FIRST_SCALE;
    }
}

#[inline(always)]
fn first_units<S: Simd>(simd: S, weights: &[[f32; FIRST_UNITS]], products: &[i16]) -> f32x16<S> {
    let mut sums = [f32x16::splat(simd, 0.0); 4];
    for (weights, products) in weights.as_chunks::<4>().0.iter().zip(products.as_chunks::<4>().0) {
        for part in 0..4 {
            sums[part] += f32x16::load_array_ref(simd, &weights[part]) * f32::from(products[part]);
        }
    }
    (sums[0] + sums[1] + sums[2] + sums[3]) / (UNIT * UNIT)
}

/// The deltas of some units, from those of their products with their partners.
#[inline(always)]
fn through_products(units: &[i16], partners: &[i16], product_deltas: &[f32], deltas: &mut [f32]) {
    let products = units.iter().zip(partners).zip(product_deltas);
    for (delta, ((&unit, &partner), product_delta)) in deltas.iter_mut().zip(products) {
        let partner = if 0 < unit && unit < UNIT_SCALE { partner } else { 0 };
        *delta = product_delta * f32::from(partner) * (1.0 / (UNIT * f32::from(FIRST_SCALE)));
    }
}

/// Adds to the tail's gradient, and returns the delta of each first unit.
#[inline(always)]
fn through_tail<S: Simd>(
    simd: S,
    tail: &Tail,
    Activations { first, clamped, second, .. }: &Activations,
    delta: f32,
    gradient: &mut Tail,
) -> [f32; FIRST_UNITS] {
    let passed =
        |activation: f32, delta| if 0.0 < activation && activation < 1.0 { delta } else { 0.0 };
    gradient.output_bias += delta;
    let mut second_deltas = [0.0; SECOND_UNITS];
    for unit in 0..SECOND_UNITS {
        gradient.output[unit] += delta * second[unit];
        second_deltas[unit] = passed(second[unit], delta * tail.output[unit]);
        gradient.second_biases[unit] += second_deltas[unit];
    }
    let mut first_deltas = tail.shortcuts.map(|weight| delta * weight);
    for (input, &activation) in clamped.iter().enumerate() {
        let mut sums = f32x16::splat(simd, 0.0);
        let parts = gradient.second[input].as_chunks_mut().0.iter_mut();
        let rows = tail.second[input].as_chunks().0.iter().zip(second_deltas.as_chunks().0);
        for (gradient, (weights, deltas)) in parts.zip(rows) {
            let deltas = f32x16::load_array_ref(simd, deltas);
            (f32x16::load_array_ref(simd, gradient) + deltas * activation).store_array(gradient);
            sums += f32x16::load_array_ref(simd, weights) * deltas;
        }
        let unit = input % FIRST_UNITS;
        let inner = if input < FIRST_UNITS { 1.0 } else { 2.0 * first[unit] };
        first_deltas[unit] += passed(activation, sums.reduce_sum() * inner);
    }
    for unit in 0..FIRST_UNITS {
        gradient.shortcuts[unit] += delta * first[unit];
        gradient.first_biases[unit] += first_deltas[unit];
    }
    first_deltas
}
