//! `tune`: fits the piece-square tables to self-play data.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use lucena::internals::network::SCORE_SCALE;
use lucena::internals::{FULL_PHASE, PHASE_WEIGHTS, TEMPO, TUNED_VALUES};
use lucena::movegen::{Color, PieceKind};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::data::dataset::TrainingData;
use crate::data::sample::Sample;
use crate::files::{check_output, write_atomically};
use crate::fitting::{Adam, annealed, loss_and_derivative};
use crate::options::Seed;
use crate::progress::Progress;

const BATCH: usize = 4096;
/// In raw units for each step.
const LEARNING_RATE: f32 = 6.0;
const VALUE_LIMIT: f32 = 5000.0;

/// A middlegame and an endgame value for each kind of piece on each square.
type Values = [[f32; 2]; 6 * 64];

/// Fit the piece-square tables, and write them as Rust source
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena-trainer tune data --output new_values.rs")]
pub struct Arguments {
    #[command(flatten)]
    data: TrainingData,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    epochs: u32,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    check_output(&arguments.output, &arguments.data.sources)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(arguments.seed.or_random()?);
    let mut dataset = arguments.data.load(&arguments.output)?;
    let mut values: Values =
        std::array::from_fn(|index| TUNED_VALUES[index / 64][index % 64].map(f32::from));
    let mut optimiser = Adam::new(values.as_flattened().len());

    let mut progress = Progress::new(dataset.training.len() as u64 * u64::from(arguments.epochs));
    for epoch in 0..arguments.epochs {
        let mut training_loss = 0.0;
        dataset.training.for_each_batch(BATCH, &mut random, |batch| {
            let (loss, gradient) = loss_and_gradient(&values, batch);
            training_loss += loss;
            let rate = annealed(LEARNING_RATE, progress.share_done());
            optimiser.step(
                values.as_flattened_mut(),
                gradient.as_flattened(),
                rate,
                0.0,
                VALUE_LIMIT,
            );
            progress.advance(batch.len() as u64);
        })?;
        let losses =
            dataset.mean_losses(training_loss, |samples| loss_and_gradient(&values, samples).0);
        progress.report_losses(epoch + 1, losses)?;
    }
    progress.finish();
    write_atomically(&arguments.output, to_source(&values)?.as_bytes())
}

/// The summed loss of some samples, and its gradient.
fn loss_and_gradient(values: &Values, samples: &[Sample]) -> (f64, Values) {
    let (mut total, mut gradient) = (0.0, [[0.0; 2]; 6 * 64]);
    for sample in samples {
        let terms = || {
            sample.placement().map(|(piece, square)| {
                let index = piece.kind().index() * 64 + square.relative_to(piece.color()).index();
                (index, if piece.color() == Color::White { 1.0 } else { -1.0 })
            })
        };
        let phase: i32 = terms().map(|(index, _)| PHASE_WEIGHTS[index / 64]).sum();
        let middlegame = phase.min(FULL_PHASE) as f32 / FULL_PHASE as f32;
        let blend = |[early, late]: [f32; 2]| early * middlegame + late * (1.0 - middlegame);
        let score =
            TEMPO as f32 + terms().map(|(index, sign)| sign * blend(values[index])).sum::<f32>();

        let (loss, derivative) = loss_and_derivative(score / f32::from(SCORE_SCALE), sample.target);
        total += f64::from(loss);
        for (index, sign) in terms() {
            gradient[index][0] += sign * derivative * middlegame;
            gradient[index][1] += sign * derivative * (1.0 - middlegame);
        }
    }
    (total, gradient)
}

fn to_source(values: &Values) -> Result<String> {
    let mut source = String::from(
        "//! Piece-square values fitted to Lucena's own games. `lucena-trainer tune` writes this file.\n\
         //! The levels play by them too, so new ones need the ratings measured again.\n\n\
         use super::piece_square::PieceSquareTables;\n\n\
         /// Each line is a rank, from the first to the eighth.\n\
         #[rustfmt::skip]\n\
         pub static TUNED_VALUES: PieceSquareTables = [\n",
    );
    for (kind, table) in PieceKind::ALL.iter().zip(values.chunks(64)) {
        writeln!(source, "    // The {kind}.\n    [")?;
        for rank in table.chunks(8) {
            let cell = |[early, late]: &[f32; 2]| {
                format!("[{:4},{:4}],", early.round() as i16, late.round() as i16)
            };
            writeln!(source, "        {}", rank.iter().map(cell).collect::<Vec<_>>().join(" "))?;
        }
        source.push_str("    ],\n");
    }
    Ok(source + "];\n")
}
