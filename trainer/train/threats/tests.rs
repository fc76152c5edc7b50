use lucena::internals::network::{FIRST_SCALE, FIRST_UNITS, Shape, Tail, UNIT_SCALE};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::train::test_positions::positions;

/// Rounded weights move in whole steps, so many are moved one step at once, in each layer by itself.
#[test]
fn gradients_agree_with_finite_differences() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let model = ThreatModel::random(Shape::with_threats(256, 1).unwrap(), &mut random);
    let positions = positions(300, &mut random);
    let samples: Vec<_> = positions.iter().step_by(30).map(|at| Sample::new(at, 0.95)).collect();
    let mut optimiser = Adam::new(model.values.len());
    let step = optimiser.next_step(0.0, 0.0);
    model.clone().learn(&samples, BatchLoss::new(samples.len(), None), step, &mut optimiser);

    let [inputs, first] = [THREAT_INPUTS * COLUMN_UNITS, ROWS * 256];
    let tail = model.values.len() - Tail::LENGTH;
    let [unit, first_unit] = [UNIT_SCALE, FIRST_SCALE].map(|scale| 1.0 / f32::from(scale));
    for (layer, size, one_in) in [
        (0..inputs, unit, 10),
        (first - COLUMN_VALUES + inputs..first, unit, 10),
        (first..tail, first_unit, 8),
        (tail..tail + FIRST_UNITS, 0.002, 1),
        (tail + FIRST_UNITS..tail + 1072, 0.001, 1),
        (tail + 1072..model.values.len(), 0.002, 1),
    ] {
        // The first momentum is a tenth of the mean gradient.
        let derivative = |index: usize| optimiser.momentum[index] * 10.0 * samples.len() as f32;
        let moved: Vec<_> = layer
            .clone()
            .filter(|&index| derivative(index) != 0.0 && random.random_ratio(1, one_in))
            .collect();
        let [above, below] = [size, -size].map(|size| {
            let mut model = model.clone();
            model.change(|values| {
                moved.iter().for_each(|&index| values[index] += size * derivative(index).signum())
            });
            model.loss(&samples)
        });
        let expected: f32 = moved.iter().map(|&index| 2.0 * size * derivative(index).abs()).sum();
        let ratio = (above - below) / f64::from(expected);
        assert!((0.9..1.1).contains(&ratio), "{layer:?}: {ratio}");
    }
}
