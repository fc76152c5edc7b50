use fearless_simd::dispatch;
use lucena::internals::SimdLevel;
use lucena::internals::network::Shape;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::train::test_positions::positions;

#[test]
fn gradients_agree_with_finite_differences_at_every_vector_level() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut model = PlainModel::random(Shape::new(128, 2).unwrap(), &mut random);
    // Larger weights put units beyond both clamps.
    model.values_mut().iter_mut().for_each(|weight| *weight *= 3.0);
    let samples: Vec<_> = positions(300, &mut random)
        .iter()
        .step_by(30)
        .map(|position| Sample::new(position, random.random()))
        .collect();

    for level in SimdLevel::available() {
        let loss = |model: &PlainModel, gradient: Option<(&mut PlainModel, BatchLoss)>| dispatch!(level.level(), simd => total_loss(simd, model, &samples, gradient));
        let mut gradient = PlainModel::zeroed(model.shape);
        loss(&model, Some((&mut gradient, BatchLoss::new(1, None))));
        let biases = [model.output_bias_index(0), model.output_bias_index(1)];
        let (mut error, mut size) = (0.0, 0.0);
        for index in (0..model.values().len()).step_by(61).chain(biases) {
            const STEP: f32 = 0.002;
            let original = model.values()[index];
            let [above, below] = [STEP, -STEP].map(|step| {
                model.values_mut()[index] = original + step;
                loss(&model, None)
            });
            model.values_mut()[index] = original;
            let numerical = (above - below) / f64::from(2.0 * STEP);
            error += (numerical - f64::from(gradient.values()[index])).powi(2);
            size += numerical.powi(2);
        }
        assert!(size > 0.01 && (error / size).sqrt() < 0.02, "{level}: {error} of {size}");
    }
}
