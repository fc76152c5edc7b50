//! `lucena analyse`: annotates games, or prints the best lines of one position.

mod games;
mod html;
mod limits;
mod outputs;
mod position;
mod selection;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use lucena::game::pgn::Record;
use lucena::movegen::Color;
use lucena::review::{Review, Reviewer};
use lucena::search::Control;

pub use self::games::{NEVER_STOPPED, review_with_bar};
use self::html::Page;
pub use self::limits::{SearchFlags, TIME_FOR_A_MOVE, open_tablebases};
pub use self::selection::{Chosen, Numbers, Reading, Selection, side_of};
use crate::encoding::EncodingFlag;
use crate::variants::VariantFlags;

const EXAMPLES: &str = "\
Examples:
  lucena analyse games.pgn --movetime 100 --output annotated.pgn --html report.html
  lucena analyse games.pgn --player ada --last 10 --html ada.html
  lucena analyse --fen '1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1' --lines 3";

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

    #[command(flatten)]
    search: SearchFlags,

    /// Write the annotated games here [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Also write a page with a board and a graph, on which to try the errors again
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Analyse this position, not games, for 3 seconds by default
    #[arg(long, conflicts_with_all = ["games", "output", "html", "player", "ranges", "last"])]
    fen: Option<String>,

    /// How many of the position's best moves to show [default: 3]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    lines: Option<u16>,

    #[command(flatten)]
    variants: VariantFlags,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut searcher = arguments.search.searcher()?;
    match &arguments.games {
        Some(path) => {
            let limits = arguments.search.limits(TIME_FOR_A_MOVE);
            games::analyse(
                path,
                arguments,
                &mut Reviewer::new(&mut searcher, &limits, &Control::new()),
            )
        }
        None => {
            let mut limits = arguments.search.limits(TIME_FOR_A_POSITION);
            limits.lines = arguments.lines.unwrap_or(3).into();
            let fen = arguments.fen.as_deref().unwrap_or_default();
            let variant = arguments.variants.chosen(&arguments.variants.catalogue()?);
            position::print(fen, variant, &mut searcher, &limits)
        }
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

/// The value of a tag, unless it is missing or only says that it is unknown.
fn known_tag<'record>(record: &'record Record, name: &str) -> Option<&'record str> {
    record.tags.get(name).filter(|value| value.contains(|mark| !"?.- ".contains(mark)))
}

fn player_name(record: &Record, color: Color) -> String {
    known_tag(record, &color.to_string()).map_or_else(|| color.to_string(), str::to_owned)
}
