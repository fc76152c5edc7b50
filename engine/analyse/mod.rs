//! `lucena analyse`: annotates games, or prints the best lines of one position.

mod html;
mod judgement;
mod outputs;
mod position;
mod review;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use lucena::game::pgn::Record;
use lucena::movegen::{Color, Variant};
use lucena::search::{Limits, MAX_DEPTH, MAX_THREADS, Searcher};

use self::outputs::Outputs;
use self::review::Review;
use crate::pgn::{Games, printable};

const EXAMPLES: &str = "\
Examples:
  lucena analyse games.pgn --movetime 100 --output annotated.pgn --html report.html
  lucena analyse --fen '1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1' --lines 3";

const TIME_FOR_A_MOVE: Duration = Duration::from_millis(200);
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);

/// Mark the errors in games, or print the best lines of a position
#[derive(Args)]
#[command(alias = "analyze", after_help = EXAMPLES)]
pub struct Arguments {
    /// A PGN file; - is standard input
    #[arg(required_unless_present = "fen")]
    games: Option<PathBuf>,

    /// Search each position to this depth, in plies
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// Search each position for so many milliseconds [default: 200, or 3000 with --fen]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    threads: usize,

    /// Write the annotated games here [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Also write a page with a board, a graph and each player's accuracy
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Analyse this position, not games
    #[arg(long, conflicts_with_all = ["games", "output", "html"])]
    fen: Option<String>,

    /// How many of the position's best moves to show [default: 3]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    lines: Option<u16>,

    /// chess, chess960, 3check or kingofthehill [default: chess, unless the FEN shows another]
    #[arg(long, conflicts_with = "games")]
    variant: Option<Variant>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut searcher = Searcher::new();
    searcher.set_threads(arguments.threads);
    match &arguments.games {
        Some(path) => analyse_games(path, arguments, &mut searcher),
        None => {
            let mut limits = arguments.limits(TIME_FOR_A_POSITION);
            limits.lines = arguments.lines.unwrap_or(3).into();
            let fen = arguments.fen.as_deref().unwrap_or_default();
            position::print(fen, arguments.variant, &mut searcher, &limits)
        }
    }
}

impl Arguments {
    fn limits(&self, default_time: Duration) -> Limits {
        let time = self.movetime.map_or(default_time, |time| Duration::from_millis(time.into()));
        self.depth.map_or_else(|| Limits::move_time(time), Limits::depth)
    }
}

fn analyse_games(path: &Path, arguments: &Arguments, searcher: &mut Searcher) -> Result<()> {
    let games = Games::open(path)?;
    let mut outputs =
        Outputs::create(path, arguments.output.as_deref(), arguments.html.as_deref())?;
    let limits = arguments.limits(TIME_FOR_A_MOVE);
    games.for_each(|number, mut record| {
        let bar = progress_bar(number, &record);
        let review = Review::of(&record, searcher, &limits, || bar.inc(1));
        bar.finish_and_clear();
        review.annotate(&mut record);
        outputs.write(number, &record, &review)?;
        // If nobody listens on standard error, the analysis is no less good.
        let _ = writeln!(io::stderr(), "{}", summary(number, &record, &review));
        Ok(())
    })
}

/// Only a terminal gets the bar.
fn progress_bar(number: usize, record: &Record) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}  {eta} to go");
    ProgressBar::new(record.main_line().moves.len() as u64 + 1)
        .with_style(style.expect("the template is valid"))
        .with_prefix(format!("game {number}"))
}

/// `game 3: Ada 91% (?! 2, ? 1, ?? 0) - Bo 64% (?! 3, ? 0, ?? 2)`
fn summary(number: usize, record: &Record, review: &Review) -> String {
    let [white, black] = Color::ALL.map(|color| {
        let name = printable(&player_name(record, color));
        let Some(accuracy) = review.accuracy(color) else { return name };
        let counts =
            review.errors(color).map(|(error, count)| format!("{} {count}", error.symbol()));
        format!("{name} {accuracy:.0}% ({})", counts.join(", "))
    });
    format!("game {number}: {white} - {black}")
}

/// The value of a tag, unless it is missing or only says that it is unknown.
fn known_tag<'record>(record: &'record Record, name: &str) -> Option<&'record str> {
    record.tags.get(name).filter(|value| value.contains(|mark| !"?.- ".contains(mark)))
}

fn player_name(record: &Record, color: Color) -> String {
    known_tag(record, &color.to_string()).map_or_else(|| color.to_string(), str::to_owned)
}
