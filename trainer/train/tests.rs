use fearless_simd::dispatch;
use lucena::internals::SimdLevel;
use lucena::internals::network::{SCORE_SCALE, Shape};
use lucena::movegen::Position;
use lucena::search::{Evaluation, Network, Searcher};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::kernels::Pass;
use super::*;

/// The positions of random games, while both sides have pawns and so no ending's rule applies.
fn positions(count: usize, random: &mut Xoshiro256PlusPlus) -> Vec<Position> {
    let next = |position: &Position| {
        let next = position.legal_moves().choose(random).map(|&step| position.after(step));
        let has_pawns =
            |next: &Position| ['p', 'P'].iter().all(|&pawn| next.to_string().contains(pawn));
        Some(next.filter(has_pawns).unwrap_or_default())
    };
    std::iter::successors(Some(Position::default()), next).take(count).collect()
}

#[test]
fn gradients_agree_with_finite_differences_at_every_vector_level() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut model = Model::random(Shape::new(128, 2).unwrap(), &mut random);
    // Larger weights put units beyond both clamps.
    model.values_mut().iter_mut().for_each(|weight| *weight *= 3.0);
    let samples: Vec<_> = positions(300, &mut random)
        .iter()
        .step_by(30)
        .map(|position| Sample::new(position, random.random()))
        .collect();

    for level in SimdLevel::available() {
        let loss = |model: &Model, gradient: Option<(&mut Model, f32)>| dispatch!(level.level(), simd => total_loss(simd, model, &samples, gradient));
        let mut gradient = model.clone();
        loss(&model, Some((&mut gradient, 1.0)));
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

#[test]
fn threads_share_a_batch_without_changing_its_gradient() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let model = Model::random(Shape::new(64, 1).unwrap(), &mut random);
    let samples: Vec<_> =
        positions(50, &mut random).iter().map(|at| Sample::new(at, 0.7)).collect();
    let [alone, shared] = [1, 3].map(|threads| {
        let mut gradients = vec![model.clone(); threads];
        mean_gradient(&model, &samples, &mut gradients);
        gradients.swap_remove(0)
    });
    assert!(
        alone.values().iter().zip(shared.values()).all(|(one, other)| (one - other).abs() < 1e-6)
    );
}

#[test]
fn the_engines_integers_agree_with_the_trainers_floats() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let shipped = Model::dequantise(&NetworkFile::parse(EMBEDDED_FILE).unwrap());
    let unrounded = Model::random(Shape::new(192, 8).unwrap(), &mut random);
    // Weights that are already whole leave only the last division to differ.
    for (model, tolerance) in [(shipped, 1.1), (unrounded, 10.0)] {
        let network = Network::from_bytes(&model.quantise().to_bytes()).unwrap();
        let mut searcher = Searcher::new();
        searcher.set_evaluation(Evaluation::Network(network));
        let mut pass = Pass::new(&model);
        for position in positions(1000, &mut random) {
            let sample = Sample::new(&position, 0.5);
            let output =
                dispatch!(SimdLevel::chosen().level(), simd => pass.forward(simd, &model, &sample));
            let (float, integer) =
                (output * f32::from(SCORE_SCALE), searcher.evaluate(&position).raw());
            assert!((float - integer as f32).abs() < tolerance, "{position}: {float}, {integer}");
        }
    }
}

#[test]
fn a_checkpoint_comes_back_whole_or_is_refused() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut state =
        Checkpoint::starting_from(Model::random(Shape::new(64, 3).unwrap(), &mut random));
    let gradient = state.model.clone();
    state.optimiser.step(state.model.values_mut(), gradient.values(), 0.1, 0.1, 1.0);
    state.finished_epochs = 7;
    let mut bytes = state.to_bytes();
    assert_eq!(Checkpoint::parse(&bytes).unwrap(), state);
    for length in [0, 9, 30, bytes.len() - 1] {
        assert!(Checkpoint::parse(&bytes[..length]).is_err());
    }
    bytes[1000] ^= 1;
    assert!(Checkpoint::parse(&bytes).is_err());
}
