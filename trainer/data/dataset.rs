//! The samples that a fit learns from, and the target of each.
//!
//! A game's result is true, but one result is shared by a hundred positions, so it is noisy. The
//! search's score is steady, but knows little more than the evaluation that it used. The scores of
//! the moves that follow lie between the two, which matters most when data is scarce.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use lucena::internals::network::SCORE_SCALE;
use lucena::movegen::Color;

use super::reading::read_games;
use super::sample::Sample;
use super::{NO_SCORE, Record};
use crate::fitting::{loss_and_slope, minimise, sigmoid};
use crate::options::fraction;
use crate::progress::note;

/// One game in this many is held out. Positions of one game are too alike to be split up.
const HELD_OUT_ONE_IN: usize = 50;

/// Scores are calibrated on this many games, and left as they are if there are fewer.
const CALIBRATION_GAMES: usize = 3000;

/// Where the data is, and what to learn from it.
#[derive(clap::Args)]
pub struct Data {
    /// Files or folders of games: viriformat (.vf), or PGN with scores (.pgn)
    #[arg(value_name = "DATA", required = true)]
    pub sources: Vec<PathBuf>,
    /// How much of the target is the game's result; the rest comes from the search's scores
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = fraction)]
    result_weight: f32,
    /// How much each later score of the game counts, relative to the one before it
    #[arg(long, value_name = "SHARE", default_value_t = 0.6, value_parser = fraction)]
    foresight: f32,
}

/// Samples to learn from, and others to measure the learning by.
#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    /// The held-out positions with the bare result as their target: a measure that no setting changes.
    pub held_out_results: Vec<Sample>,
}

impl Dataset {
    /// The mean loss in training, held out, and against held-out results, given summed losses.
    pub fn mean_losses(&self, training_loss: f64, loss_of: impl Fn(&[Sample]) -> f64) -> [f64; 3] {
        let mean = |samples: &[Sample]| loss_of(samples) / samples.len() as f64;
        [
            training_loss / self.training.len() as f64,
            mean(&self.held_out),
            mean(&self.held_out_results),
        ]
    }
}

impl Data {
    /// Loads the quiet positions of every game.
    pub fn load(&self) -> Result<Dataset> {
        let mut dataset = Dataset::default();
        let mut games = 0;
        for source in &self.sources {
            let mut records = Vec::new();
            read_games(source, &mut |record| records.push(record))?;
            let factor = calibration(&records);
            let (mut positions, mut quiet) = (0, 0);
            for record in records {
                games += 1;
                positions += record.moves.len() as u64;
                let targets = self.targets(&record, factor);
                record.for_each_quiet(|ply, position| {
                    quiet += 1;
                    let side = position.side_to_move();
                    let sample = |for_white: f32| {
                        Sample::new(
                            position,
                            if side == Color::White { for_white } else { 1.0 - for_white },
                        )
                    };
                    if games % HELD_OUT_ONE_IN == 2 {
                        dataset.held_out.push(sample(targets[ply]));
                        dataset.held_out_results.push(sample(record.result.white_points()));
                    } else {
                        dataset.training.push(sample(targets[ply]));
                    }
                });
            }
            let (source, positions, quiet) =
                (source.display(), HumanCount(positions), HumanCount(quiet));
            note(&format!(
                "{source}: {positions} positions, {quiet} quiet; scores times {factor:.2}"
            ));
        }
        ensure!(
            !dataset.training.is_empty() && !dataset.held_out.is_empty(),
            "too little data: {games} games do not give both training and held-out positions"
        );
        Ok(dataset)
    }

    /// White's expected result before each move. The scores are averaged from the end of the game
    /// backwards, as in temporal-difference learning.
    fn targets(&self, record: &Record, factor: f32) -> Vec<f32> {
        let result = record.result.white_points();
        let mut outlook = result;
        let mut targets = vec![0.0; record.moves.len()];
        for (target, &(_, score)) in targets.iter_mut().zip(&record.moves).rev() {
            if score != NO_SCORE {
                outlook += (1.0 - self.foresight) * (sigmoid(output(score, factor)) - outlook);
            }
            *target = outlook + self.result_weight * (result - outlook);
        }
        targets
    }
}

/// The network output that a score stands for.
fn output(score: i16, factor: f32) -> f32 {
    f32::from(score) * factor / f32::from(SCORE_SCALE)
}

/// The factor by which scores best predict results. With it, data from any evaluation can be mixed.
fn calibration(records: &[Record]) -> f32 {
    if records.len() < CALIBRATION_GAMES {
        return 1.0;
    }
    let [factor] = minimise([1.0], |[factor]| {
        let error = |record: &Record| -> f64 {
            let scores =
                record.moves.iter().map(|&(_, score)| score).filter(|&score| score != NO_SCORE);
            let error = |score| {
                loss_and_slope(output(score, factor as f32), record.result.white_points()).0
            };
            scores.map(error).sum::<f32>().into()
        };
        records.iter().step_by(records.len() / CALIBRATION_GAMES).map(error).sum()
    });
    factor as f32
}

#[cfg(test)]
mod tests {
    use lucena::movegen::Position;

    use super::*;
    use crate::data::GameResult;

    #[test]
    fn targets_blend_later_scores_and_the_result() {
        let start = Position::default();
        let any_move = start.legal_moves()[0];
        let moves = [0, NO_SCORE, -30_000, 0].map(|score| (any_move, score)).to_vec();
        let record = Record { start, moves, result: GameResult::WhiteWins };
        let targets = |result_weight, foresight| {
            Data { sources: Vec::new(), result_weight, foresight }.targets(&record, 1.0)
        };
        assert_eq!(targets(0.0, 0.0), [0.5, 0.0, 0.0, 0.5]);
        assert_eq!(targets(0.5, 0.0), [0.75, 0.5, 0.5, 0.75]);
        assert_eq!(targets(0.0, 0.5), [0.4375, 0.375, 0.375, 0.75]);
    }
}
