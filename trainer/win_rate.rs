//! `win-rate`: fits the model behind `UCI_ShowWDL`, and checks the shipped one.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use lucena::internals::{WinRateModel, embedded_scale, material_share};
use lucena::movegen::Color;
use lucena::search::Wdl;

use crate::data::for_white;
use crate::data::reading::read_games;
use crate::fitting::minimise;

/// More positions than this only slow the fit.
const MOST_OBSERVATIONS: usize = 400_000;
/// A game's positions share one result, so it is the games that count.
const ENOUGH_GAMES: usize = 100;
/// The edges of the bands that are checked, in centipawns. Beyond the last nearly every game is won,
/// which says nothing about the curve's middle.
const BANDS: [i32; 6] = [0, 25, 75, 125, 200, 400];

/// Fit the chance of a win to the score and the material, and check the shipped fit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena-trainer win-rate games.pgn")]
pub struct Arguments {
    /// Files or folders of self-play games
    #[arg(value_name = "DATA", required = true)]
    sources: Vec<PathBuf>,
}

/// A position, seen by the side that is not behind.
struct Observation {
    material_share: f64,
    centipawns: i32,
    half_points: u8,
    foretold: Wdl,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (observations, games) = observe(&arguments.sources)?;
    ensure!(
        !observations.is_empty(),
        "the data holds no finished game with scored, quiet positions"
    );
    if games < ENOUGH_GAMES {
        eprintln!("warning: a fit needs {ENOUGH_GAMES} games or more, and the data holds {games}");
    }

    let [bare, full] = fit(&observations);
    let mut output = io::stdout();
    for (name, model) in [("BARE_BOARD", bare), ("FULL_BOARD", full)] {
        writeln!(output, "const {name}: WinRateModel = {model:.1?};")?;
    }
    writeln!(output, "\nWins, draws and losses in percent, and what the shipped model foretells:")?;
    writeln!(output, "{:34}{:20}Foretold", "Score", "Found")?;
    for &[from, to] in BANDS.array_windows() {
        let band: Vec<_> =
            observations.iter().filter(|each| (from..to).contains(&each.centipawns)).collect();
        if let Some([found, foretold]) = shares(&band) {
            let count = band.len();
            writeln!(
                output,
                "{from:+4} to {to:+4} {count:9} positions  {found:4.1?}  {foretold:4.1?}"
            )?;
        }
    }
    Ok(())
}

/// The observations, and the number of games that they are from.
fn observe(sources: &[PathBuf]) -> Result<(Vec<Observation>, usize)> {
    let (mut observations, mut games, scale) = (Vec::new(), 0, embedded_scale());
    for source in sources {
        read_games(source, &mut |game| {
            games += 1;
            let first_ply = game.plies_without_result();
            game.for_each_quiet(|ply, position| {
                let side = position.side_to_move();
                let score = scale.centipawns(for_white(game.moves[ply].1, side).into(), position);
                let leader = if score >= 0 { side } else { !side };
                let for_white = game.result as u8;
                if ply >= first_ply && score.abs() < BANDS[BANDS.len() - 1] {
                    observations.push(Observation {
                        material_share: material_share(position),
                        centipawns: score.abs(),
                        half_points: if leader == Color::White { for_white } else { 2 - for_white },
                        foretold: WinRateModel::shipped(position).wdl(score.abs()),
                    });
                }
            });
            Ok(())
        })?;
    }
    Ok((observations, games))
}

/// The percentages of wins, draws and losses: as they came, and as they were foretold.
fn shares(band: &[&Observation]) -> Option<[[f64; 3]; 2]> {
    let (mut found, mut foretold) = ([0; 3], [0; 3]);
    for Observation { half_points, foretold: Wdl { win, draw, loss }, .. } in band {
        found[usize::from(2 - half_points)] += 1000;
        for (sum, &chance) in foretold.iter_mut().zip([win, draw, loss]) {
            *sum += u64::from(chance);
        }
    }
    let percent = |thousandths: u64| thousandths as f64 / band.len() as f64 / 10.0;
    (!band.is_empty()).then(|| [found.map(percent), foretold.map(percent)])
}

/// The models for a bare and a full board under which the results are most likely.
fn fit(observations: &[Observation]) -> [WinRateModel; 2] {
    let models = |[bare_midpoint, bare_spread, midpoint, spread]: [f64; 4]| {
        [
            WinRateModel { midpoint: bare_midpoint, spread: bare_spread },
            WinRateModel { midpoint, spread },
        ]
    };
    models(minimise([100.0, 50.0, 100.0, 50.0], |point| {
        let [bare, full] = models(point);
        let surprise = |observation: &Observation| {
            let model = WinRateModel::between(bare, full, observation.material_share);
            let (win, loss) = (
                model.win_chance(observation.centipawns),
                model.win_chance(-observation.centipawns),
            );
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

    const EVEN: Wdl = Wdl { win: 200, draw: 600, loss: 200 };

    #[test]
    fn a_band_shows_the_results_beside_the_mean_forecast() {
        let seen = |half_points, foretold| Observation {
            material_share: 1.0,
            centipawns: 0,
            half_points,
            foretold,
        };
        let (won, drawn) = (seen(2, Wdl { win: 400, draw: 600, loss: 0 }), seen(1, EVEN));
        assert_eq!(shares(&[&won, &drawn]), Some([[50.0, 50.0, 0.0], [30.0, 60.0, 10.0]]));
        assert_eq!(shares(&[]), None);
    }

    #[test]
    fn the_fit_finds_the_curves_that_made_the_results() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut observe = || {
            let (material_share, score) = (random.random::<f64>(), random.random_range(-600..600));
            let (midpoint, spread) = (300.0 - 150.0 * material_share, 60.0 + 80.0 * material_share);
            let luck = random.random::<f64>();
            let performance = f64::from(score) + spread * (luck / (1.0 - luck)).ln();
            let half_points = u8::from(performance > -midpoint) + u8::from(performance > midpoint);
            Observation { material_share, centipawns: score, half_points, foretold: EVEN }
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
