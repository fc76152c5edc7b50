//! `win-rate`: fits the model behind printed scores and `UCI_ShowWDL`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use lucena::internals::{WinRateModel, embedded_scale};
use lucena::movegen::Color;

use crate::data::for_white;
use crate::data::reading::read_games;
use crate::fitting::minimise;

/// More positions than this only slow the fit.
const MOST_OBSERVATIONS: usize = 400_000;
/// Beyond this raw score nearly every game is won, which says nothing about the curve's middle.
const LARGEST_SCORE: i16 = 1000;

/// Fit the chance of a win to the score and the material, and check the shipped fit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena-trainer win-rate data")]
pub struct Arguments {
    /// Files or folders of games that the current network played
    #[arg(value_name = "DATA", required = true)]
    sources: Vec<PathBuf>,
}

struct Observation {
    material_share: f64,
    score: i32,
    half_points: u8,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut observations, scale) = (Vec::new(), embedded_scale());
    // Of the positions that the engine prints as +90 to +110: how many there are, and how many are won.
    let (mut near_hundred, mut won) = (0, 0);
    for source in &arguments.sources {
        read_games(source, &mut |game| {
            let first_ply = game.plies_without_result();
            game.for_each_quiet(|ply, position| {
                if ply < first_ply {
                    return;
                }
                let side = position.side_to_move();
                let score = for_white(game.moves[ply].1, side);
                let half_points =
                    if side == Color::White { game.result as u8 } else { 2 - game.result as u8 };
                if (90..=110).contains(&scale.win_rate(position).centipawns(score.into())) {
                    near_hundred += 1;
                    won += u32::from(half_points == 2);
                }
                if score.abs() <= LARGEST_SCORE {
                    let material_share = WinRateModel::material_share(position);
                    observations.push(Observation {
                        material_share,
                        score: score.into(),
                        half_points,
                    });
                }
            });
            Ok(())
        })?;
    }
    ensure!(!observations.is_empty(), "the data holds no quiet position");

    let [bare, full] = fit(&observations);
    let mut output = io::stdout();
    for (name, model) in [("BARE_BOARD", bare), ("FULL_BOARD", full)] {
        let in_pawns = model.scaled(scale.pawns(1));
        writeln!(output, "const {name}: WinRateModel = {in_pawns:.3?};")?;
    }
    let percent = 100.0 * f64::from(won) / f64::from(near_hundred.max(1));
    writeln!(
        output,
        "With the shipped model, a side at +100 won {percent:.1}% of {near_hundred} positions."
    )?;
    Ok(())
}

/// The models for a bare and a full board under which the results are most likely.
fn fit(observations: &[Observation]) -> [WinRateModel; 2] {
    let models = |[bare_midpoint, bare_spread, midpoint, spread]: [f64; 4]| {
        [
            WinRateModel { midpoint: bare_midpoint, spread: bare_spread },
            WinRateModel { midpoint, spread },
        ]
    };
    models(minimise([200.0, 100.0, 200.0, 100.0], |point| {
        let [bare, full] = models(point);
        let surprise = |observation: &Observation| {
            let model = WinRateModel::between(bare, full, observation.material_share);
            let (win, loss) =
                (model.win_chance(observation.score), model.win_chance(-observation.score));
            -[loss, 1.0 - win - loss, win][usize::from(observation.half_points)].max(1e-9).ln()
        };
        observations
            .iter()
            .step_by(observations.len().div_ceil(MOST_OBSERVATIONS))
            .map(surprise)
            .sum()
    }))
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_fit_finds_the_curves_that_made_the_results() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut observe = || {
            let (material_share, score) = (random.random::<f64>(), random.random_range(-600..600));
            let (midpoint, spread) = (300.0 - 150.0 * material_share, 60.0 + 80.0 * material_share);
            let luck = random.random::<f64>();
            let performance = f64::from(score) + spread * (luck / (1.0 - luck)).ln();
            let half_points = u8::from(performance > -midpoint) + u8::from(performance > midpoint);
            Observation { material_share, score, half_points }
        };
        let [bare, full] = fit(&(0..20_000).map(|_| observe()).collect::<Vec<_>>());
        for (found, true_value) in [
            (bare.midpoint, 300.0),
            (bare.spread, 60.0),
            (full.midpoint, 150.0),
            (full.spread, 140.0),
        ] {
            assert!((found / true_value - 1.0).abs() < 0.1, "{bare:?} {full:?}");
        }
    }
}
