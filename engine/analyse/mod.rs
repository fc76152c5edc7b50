//! `lucena analyse`: annotates games, or prints the best lines of one position.

mod games;
mod html;
mod outputs;
mod position;
mod selection;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use lucena::game::pgn::Record;
use lucena::movegen::Color;
use lucena::review::{Review, Reviewer};
use lucena::search::{Control, Limits, MAX_DEPTH, MAX_THREADS, Searcher, Tablebases};

use self::html::Page;
use self::selection::Selection;
use crate::encoding::EncodingFlag;
use crate::pgn::note;
use crate::variants::VariantFlags;

const EXAMPLES: &str = "\
Examples:
  lucena analyse games.pgn --movetime 100 --output annotated.pgn --html report.html
  lucena analyse games.pgn --player ada --last 10 --html ada.html
  lucena analyse --fen '1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1' --lines 3";

const TIME_FOR_A_MOVE: Duration = Duration::from_millis(200);
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(3);

/// Explain the errors in games, or print the best lines of a position
#[derive(Args)]
#[command(alias = "analyze", after_help = EXAMPLES)]
#[command(mut_arg("variant", |flag| flag.conflicts_with("games")))]
pub struct Arguments {
    /// A PGN file; - is standard input
    #[arg(required_unless_present = "fen")]
    games: Option<PathBuf>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    encoding: EncodingFlag,

    /// Search each position to this depth, in plies
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// Search each position for so many milliseconds [default: 200, or 3000 with --fen]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Search so many nodes in each position
    #[arg(long, value_name = "N", conflicts_with_all = ["depth", "movetime"])]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Folders of Syzygy tablebases, separated as in PATH
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<OsString>,

    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    threads: usize,

    /// Write the annotated games here [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Also write a page with a board and a graph, on which to try the errors again
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Analyse this position, not games
    #[arg(long, conflicts_with_all = ["games", "output", "html"])]
    fen: Option<String>,

    /// How many of the position's best moves to show [default: 3]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    lines: Option<u16>,

    #[command(flatten)]
    variants: VariantFlags,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut searcher = Searcher::new();
    searcher.set_threads(arguments.threads);
    searcher.set_tablebases(arguments.syzygy.as_deref().map(open_tablebases).transpose()?);
    match &arguments.games {
        Some(path) => {
            let limits = arguments.limits(TIME_FOR_A_MOVE);
            games::analyse(
                path,
                arguments,
                &mut Reviewer::new(&mut searcher, &limits, &Control::new()),
            )
        }
        None => {
            let mut limits = arguments.limits(TIME_FOR_A_POSITION);
            limits.lines = arguments.lines.unwrap_or(3).into();
            let fen = arguments.fen.as_deref().unwrap_or_default();
            let variant = arguments.variants.chosen(&arguments.variants.catalogue()?);
            position::print(fen, variant, &mut searcher, &limits)
        }
    }
}

impl Arguments {
    fn limits(&self, default_time: Duration) -> Limits {
        let time = self.movetime.map_or(default_time, |time| Duration::from_millis(time.into()));
        let counted = self.depth.map(Limits::depth).or(self.nodes.map(Limits::nodes));
        counted.unwrap_or_else(|| Limits::move_time(time))
    }
}

/// The whole page of one game, seen from `side`. It is `None` if the reviewer was stopped.
pub fn page(
    record: &Record,
    review: &Review,
    reviewer: &mut Reviewer,
    side: Option<Color>,
) -> Option<String> {
    let mut page = Page::new();
    page.add_game(1, record, review, side, reviewer, |_, _| {})?;
    Some(page.into_text())
}

/// The tables of a `--syzygy` flag. Problems with some are warnings, and finding none is an error.
pub fn open_tablebases(folders: &OsStr) -> Result<Arc<Tablebases>> {
    let (tablebases, problems) = Tablebases::open(folders);
    problems.iter().for_each(|problem| note(format_args!("--syzygy: {problem}")));
    if tablebases.max_pieces() == 0 {
        bail!("there are no Syzygy tables in {}", folders.display());
    }
    Ok(Arc::new(tablebases))
}

/// The value of a tag, unless it is missing or only says that it is unknown.
fn known_tag<'record>(record: &'record Record, name: &str) -> Option<&'record str> {
    record.tags.get(name).filter(|value| value.contains(|mark| !"?.- ".contains(mark)))
}

fn player_name(record: &Record, color: Color) -> String {
    known_tag(record, &color.to_string()).map_or_else(|| color.to_string(), str::to_owned)
}
