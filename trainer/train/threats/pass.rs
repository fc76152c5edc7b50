//! The forward and backward passes. Forward uses the rounded weights, just as the engine does, so
//! the network learns to live with its rounding. Backward treats them as if they were not rounded.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use lucena::internals::network::{
    Activations, FIRST_SCALE, FIRST_UNITS, Head, Inputs, Outlook, SECOND_UNITS, Tail, UNIT_SCALE,
};
use lucena::movegen::Color;

use super::model::{COLUMN_UNITS, Model};
use crate::data::sample::Sample;
use crate::fitting::loss_and_slope;

const UNIT: f32 = UNIT_SCALE as f32;

/// What some samples leave for a step.
#[derive(Default)]
pub struct Slopes {
    /// For each sample and side in turn, the inputs that are on.
    pub inputs: Vec<Vec<u16>>,
    /// For the same, the loss's slope with respect to each hidden unit.
    pub units: Vec<f32>,
    /// For each bucket, the gradient of its first layer and of its tail.
    pub heads: Vec<(Vec<[f32; FIRST_UNITS]>, Tail)>,
}

impl Slopes {
    pub fn new(model: &Model) -> Self {
        let head = (vec![[0.0; FIRST_UNITS]; model.shape.hidden()], Tail::from_fn(|| 0.0));
        Self { heads: vec![head; model.shape.buckets()], ..Self::default() }
    }
}

/// The summed loss of some samples. If `slopes` are given, they get `weight` times its gradient.
#[simd]
pub fn total_loss<S: Simd>(
    _simd: S,
    model: &Model,
    samples: &[Sample],
    mut slopes: Option<(&mut Slopes, f32)>,
) -> f64 {
    let hidden = model.shape.hidden();
    let (mut units, mut products) = (vec![0; 2 * hidden], vec![0; hidden]);
    let mut total = 0.0;
    for sample in samples {
        let facts = Inputs::from_placement(sample.placement()).facts();
        let inputs = Color::ALL.map(|side| {
            let outlook = Outlook::new(side, sample.king(side));
            facts.iter().map(|&fact| outlook.input(fact) as u16).collect::<Vec<_>>()
        });
        let sides = units.chunks_mut(hidden).zip(products.chunks_mut(hidden / 2));
        for (inputs, (units, products)) in inputs.iter().zip(sides) {
            accumulate(model, inputs, units, products);
        }
        let bucket = model.shape.bucket(sample.piece_count());
        let head = &model.heads[bucket];
        let activations = Activations::new(&head.tail, first_units(head, &products));
        let (loss, slope) = loss_and_slope(activations.output, sample.target);
        total += f64::from(loss);

        let Some((slopes, weight)) = &mut slopes else { continue };
        let (first_gradient, tail_gradient) = &mut slopes.heads[bucket];
        let first_slopes = through_tail(&head.tail, &activations, slope * *weight, tail_gradient);
        let start = slopes.units.len();
        slopes.units.resize(start + 2 * hidden, 0.0);
        for (index, &product) in products.iter().enumerate() {
            let one = if index < hidden / 2 { index } else { index + hidden / 2 };
            let other = one + hidden / 2;
            if units[one] == 0 || units[other] == 0 {
                continue;
            }
            let value = f32::from(product) * f32::from(FIRST_SCALE) / (UNIT * UNIT);
            let mut slope = 0.0;
            for unit in 0..FIRST_UNITS {
                first_gradient[index][unit] += value * first_slopes[unit];
                slope += f32::from(head.first[index][unit]) * first_slopes[unit];
            }
            for (unit, partner) in [(one, other), (other, one)] {
                if units[unit] < UNIT_SCALE {
                    slopes.units[start + unit] =
                        slope * f32::from(units[partner]) / (UNIT * f32::from(FIRST_SCALE));
                }
            }
        }
        slopes.inputs.extend(inputs);
    }
    total
}

/// One side's clamped units, and their products.
#[inline(always)]
fn accumulate(model: &Model, inputs: &[u16], units: &mut [i16], products: &mut [i16]) {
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
fn first_units(head: &Head, products: &[i16]) -> [f32; FIRST_UNITS] {
    let mut sums = [0; FIRST_UNITS];
    for (&product, weights) in products.iter().zip(&head.first) {
        for (sum, &weight) in sums.iter_mut().zip(weights) {
            *sum += i32::from(product * i16::from(weight));
        }
    }
    sums.map(|sum| sum as f32 / (UNIT * UNIT))
}

/// Adds to the tail's gradient, and returns the slope with respect to each first unit.
#[inline(always)]
fn through_tail(
    tail: &Tail,
    Activations { first, clamped, second, .. }: &Activations,
    slope: f32,
    gradient: &mut Tail,
) -> [f32; FIRST_UNITS] {
    let passed =
        |activation: f32, slope| if 0.0 < activation && activation < 1.0 { slope } else { 0.0 };
    gradient.output_bias += slope;
    let mut second_slopes = [0.0; SECOND_UNITS];
    for unit in 0..SECOND_UNITS {
        gradient.output[unit] += slope * second[unit];
        second_slopes[unit] = passed(second[unit], slope * tail.output[unit]);
        gradient.second_biases[unit] += second_slopes[unit];
    }
    let mut first_slopes = tail.shortcuts.map(|weight| slope * weight);
    for (input, &activation) in clamped.iter().enumerate() {
        let mut sum = 0.0;
        for (unit, &slope) in second_slopes.iter().enumerate() {
            gradient.second[input][unit] += activation * slope;
            sum += tail.second[input][unit] * slope;
        }
        let unit = input % FIRST_UNITS;
        let inner = if input < FIRST_UNITS { 1.0 } else { 2.0 * first[unit] };
        first_slopes[unit] += passed(activation, sum * inner);
    }
    for unit in 0..FIRST_UNITS {
        gradient.shortcuts[unit] += slope * first[unit];
        gradient.first_biases[unit] += first_slopes[unit];
    }
    first_slopes
}
