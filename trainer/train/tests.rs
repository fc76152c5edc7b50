use lucena::internals::network::{SCORE_SCALE, Shape};
use lucena::movegen::Position;
use lucena::search::{Evaluation, Network, Searcher};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::test_positions::positions;
use super::*;
use crate::data::sample::Sample;
use crate::fitting::sigmoid;

fn both_kinds(buckets: usize, random: &mut Xoshiro256PlusPlus) -> [Model; 2] {
    let shape = Shape::with_threats(128, buckets).unwrap();
    [
        Model::Plain(PlainModel::random(shape, random)),
        Model::Threats(ThreatModel::random(shape, random)),
    ]
}

fn after_a_step(model: Model, samples: &[Sample], tolerance: Option<f32>) -> Checkpoint {
    let mut state = Checkpoint::starting_from(model);
    let step = state.optimiser.next_step(0.01, 0.1);
    state.model.learn(
        samples,
        BatchLoss::new(samples.len(), tolerance),
        step,
        &mut state.optimiser,
    );
    state
}

fn samples(random: &mut Xoshiro256PlusPlus) -> Vec<Sample> {
    positions(50, random).iter().map(|position| Sample::new(position, 0.7)).collect()
}

#[test]
fn threads_share_a_batch_without_changing_its_gradient() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let samples = samples(&mut random);
    for model in both_kinds(1, &mut random) {
        // The first momentum is a tenth of the gradient.
        let [alone, shared] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| after_a_step(model.clone(), &samples, None)).optimiser.momentum
        });
        assert!(alone.iter().any(|derivative| derivative.abs() > 1e-3));
        assert!(alone.iter().zip(shared).all(|(one, other)| (one - other).abs() < 1e-7));
    }
}

#[test]
fn a_miss_of_the_tolerance_counts_half_and_one_of_three_times_that_a_tenth() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let samples = [Sample::new(&Position::default(), 0.0)];
    for model in both_kinds(1, &mut random) {
        let miss = model.loss(&samples).sqrt() as f32;
        let size = |tolerance| -> f32 {
            let derivatives = after_a_step(model.clone(), &samples, tolerance).optimiser.momentum;
            derivatives.iter().map(|derivative| derivative.abs()).sum()
        };
        for (tolerance, share) in [(miss, 0.5), (miss / 3.0, 0.1)] {
            assert!((size(Some(tolerance)) / size(None) - share).abs() < 1e-3);
        }
    }
}

#[test]
fn the_engines_integers_agree_with_the_trainers_floats() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let shipped = Model::dequantise(&NetworkFile::parse(EMBEDDED_FILE).unwrap());
    assert!(shipped.quantise().to_bytes() == EMBEDDED_FILE);
    let [plain, threats] = both_kinds(8, &mut random);
    // Only the plain network trains on weights that are not rounded. Otherwise the last division differs.
    for (model, tolerance) in [(shipped, 1.1), (threats, 1.1), (plain, 10.0)] {
        let network = Network::from_bytes(&model.quantise().to_bytes()).unwrap();
        let mut searcher = Searcher::new();
        searcher.set_evaluation(Evaluation::Network(network));
        for position in positions(600, &mut random) {
            // The static score fades with the clock, which the network does not see.
            let position = position.to_builder().halfmove_clock(0).build().unwrap();
            let integer = searcher.evaluate(&position).raw() as f32;
            let [least, most] = [-tolerance, tolerance]
                .map(|error| sigmoid((integer + error) / f32::from(SCORE_SCALE)));
            // Against a target of 0, the loss is the square of the prediction.
            let predicted = model.loss(&[Sample::new(&position, 0.0)]).sqrt() as f32;
            assert!((least..=most).contains(&predicted), "{position}: {predicted}, {integer}");
        }
    }
}

#[test]
fn a_checkpoint_comes_back_whole_or_is_refused() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let samples = samples(&mut random);
    for model in both_kinds(3, &mut random) {
        let mut state = after_a_step(model, &samples, None);
        state.finished_epochs = 7;
        let mut bytes = state.to_bytes();
        assert!(Checkpoint::parse(&bytes).unwrap() == state);
        for length in [0, 9, 30, bytes.len() - 1] {
            assert!(Checkpoint::parse(&bytes[..length]).is_err());
        }
        bytes[1000] ^= 1;
        assert!(Checkpoint::parse(&bytes).is_err());
    }
}
