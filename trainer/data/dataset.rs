//! The samples that a fit learns from, and the target of each.
//!
//! A game's result is true, but one result is shared by a hundred positions, so it is noisy. The
//! search's score is steady, but knows little more than the evaluation that it used. The scores of
//! the moves that follow lie between the two, which matters most when data is scarce.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use lucena::internals::network::SCORE_SCALE;
use lucena::movegen::Color;

use super::reading::read_games;
use super::sample::Sample;
use super::shuffle::ShuffleBuffer;
use super::{NO_SCORE, RANDOM_MOVE, ScoredGame};
use crate::fitting::{loss_and_derivative, minimise, sigmoid};
use crate::options::fraction;
use crate::progress::note;

/// One game in this many is held out. Positions of one game are too alike to be split up.
const HELD_OUT_ONE_IN: usize = 50;

/// Scores are calibrated on this many games, and left as they are if there are fewer.
const CALIBRATION_GAMES: usize = 3000;
/// They are spread over this many, at the start of a source.
const CALIBRATION_SPAN: usize = 30_000;
/// Once this many positions are held out, every game is learnt from.
const MOST_HELD_OUT: usize = 1_000_000;

const DEFAULT_MEGABYTES: u32 = 4096;

/// Where the data is, and what to learn from it.
#[derive(clap::Args)]
pub struct TrainingData {
    /// Files or folders of games: viriformat (.vf), or PGN with scores (.pgn)
    #[arg(value_name = "DATA", required = true)]
    pub sources: Vec<PathBuf>,
    /// How much of the target is the game's result; the rest comes from the search's scores
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = fraction)]
    result_weight: f32,
    /// How much each later score of the game counts, relative to the one before it
    #[arg(long, value_name = "SHARE", default_value_t = 0.6, value_parser = fraction)]
    foresight: f32,
    /// Do not scale the scores to predict the results. The network then keeps the scale of the one
    /// that played, which the search is tuned for
    #[arg(long)]
    keep_scale: bool,
    /// Keep at most this much of the data in memory, and the rest in a file beside the output
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEGABYTES, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

/// Samples to learn from, and others to measure the learning by.
pub struct Dataset {
    games: usize,
    pub training: ShuffleBuffer,
    pub held_out: Vec<Sample>,
    /// The held-out positions with the bare result as their target: a measure that no setting changes.
    pub held_out_results: Vec<Sample>,
}

impl Dataset {
    /// Adds a game's quiet positions, given White's target at each ply, and returns their number.
    fn add(&mut self, game: &ScoredGame, targets: &[f32]) -> Result<u64> {
        self.games += 1;
        let is_held_out = self.games % HELD_OUT_ONE_IN == 2 && self.held_out.len() < MOST_HELD_OUT;
        let mut samples = Vec::new();
        game.for_each_quiet(|ply, position| {
            let sample = |for_white: f32| match position.side_to_move() {
                Color::White => Sample::new(position, for_white),
                Color::Black => Sample::new(position, 1.0 - for_white),
            };
            samples.push(sample(targets[ply]));
            if is_held_out {
                self.held_out_results.push(sample(game.result.white_points()));
            }
        });
        if is_held_out {
            self.held_out.extend(&samples);
        } else {
            self.training.extend(&samples)?;
        }
        Ok(samples.len() as u64)
    }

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

impl TrainingData {
    /// With the defaults of the other flags.
    pub fn new(sources: Vec<PathBuf>, foresight: f32) -> Self {
        Self {
            sources,
            result_weight: 0.0,
            foresight,
            keep_scale: false,
            memory: DEFAULT_MEGABYTES,
        }
    }

    /// Loads the quiet positions of every game, for a fit that will write `output`.
    pub fn load(&self, output: &Path) -> Result<Dataset> {
        let training = ShuffleBuffer::new((self.memory as usize).saturating_mul(1 << 20), output);
        let mut dataset =
            Dataset { games: 0, training, held_out: vec![], held_out_results: vec![] };
        for source in &self.sources {
            let (mut games, mut factor) = (Vec::new(), self.keep_scale.then_some(1.0));
            let (mut positions, mut quiet) = (0, 0);
            let mut take = |games: &mut Vec<ScoredGame>| -> Result<f32> {
                let factor = *factor.get_or_insert_with(|| calibration(games));
                for game in games.drain(..) {
                    positions += game.moves.len() as u64;
                    quiet += dataset.add(&game, &self.targets(&game, factor))?;
                }
                Ok(factor)
            };
            read_games(source, &mut |game| {
                games.push(game);
                if games.len() == CALIBRATION_SPAN {
                    take(&mut games)?;
                }
                Ok(())
            })?;
            let factor = take(&mut games)?;
            let (source, positions, quiet) =
                (source.display(), HumanCount(positions), HumanCount(quiet));
            note(&format!(
                "{source}: {positions} positions, {quiet} quiet; scores times {factor:.2}"
            ));
        }
        ensure!(
            dataset.training.len() > 0 && !dataset.held_out.is_empty(),
            "too little data: {} games do not give both training and held-out positions",
            dataset.games
        );
        Ok(dataset)
    }

    /// White's expected result before each move. The scores are averaged from the end of the game
    /// backwards, as in temporal-difference learning, and afresh before each random move.
    fn targets(&self, game: &ScoredGame, factor: f32) -> Vec<f32> {
        let mut result = Some(game.result.white_points());
        let mut td_return = result;
        let mut targets = vec![0.0; game.moves.len()];
        for (target, &(_, score)) in targets.iter_mut().zip(&game.moves).rev() {
            if score == RANDOM_MOVE {
                (result, td_return) = (None, None);
            } else if score != NO_SCORE {
                let own = sigmoid(output(score, factor));
                td_return = Some(
                    td_return.map_or(own, |later| later + (1.0 - self.foresight) * (own - later)),
                );
            }
            if let Some(td_return) = td_return {
                *target =
                    td_return + self.result_weight * (result.unwrap_or(td_return) - td_return);
            }
        }
        targets
    }
}

/// The network output that a score stands for.
fn output(score: i16, factor: f32) -> f32 {
    f32::from(score) * factor / f32::from(SCORE_SCALE)
}

/// The factor by which scores best predict results. With it, data from any evaluation can be mixed.
fn calibration(games: &[ScoredGame]) -> f32 {
    if games.len() < CALIBRATION_GAMES {
        return 1.0;
    }
    let [factor] = minimise([1.0], |[factor]| {
        let error = |game: &ScoredGame| -> f64 {
            let scores = game.moves[game.plies_without_result()..]
                .iter()
                .map(|&(_, score)| score)
                .filter(|&score| score != NO_SCORE);
            let error = |score| {
                loss_and_derivative(output(score, factor as f32), game.result.white_points()).0
            };
            scores.map(error).sum::<f32>().into()
        };
        games.iter().step_by(games.len() / CALIBRATION_GAMES).map(error).sum()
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
        let game = ScoredGame { start, moves, result: GameResult::WhiteWins };
        let targets = |result_weight, foresight| {
            TrainingData { result_weight, ..TrainingData::new(Vec::new(), foresight) }
                .targets(&game, 1.0)
        };
        assert_eq!(targets(0.0, 0.0), [0.5, 0.0, 0.0, 0.5]);
        assert_eq!(targets(0.5, 0.0), [0.75, 0.5, 0.5, 0.75]);
        assert_eq!(targets(0.0, 0.5), [0.4375, 0.375, 0.375, 0.75]);
    }

    #[test]
    fn what_follows_a_random_move_does_not_reach_the_targets_before_it() {
        let start = Position::default();
        let any_move = start.legal_moves()[0];
        let moves = [0, -30_000, RANDOM_MOVE, 0].map(|score| (any_move, score)).to_vec();
        let game = ScoredGame { start, moves, result: GameResult::WhiteWins };
        let data = TrainingData { result_weight: 0.5, ..TrainingData::new(Vec::new(), 0.5) };
        let targets = data.targets(&game, 1.0);
        assert_eq!([targets[0], targets[3]], [0.25, 0.875]);
        assert!(targets[1] < 1e-9);
    }
}
