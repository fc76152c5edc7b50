//! `lucena perft`: counts moves, checks suites of counts, and finds the bugs of other programs.

mod against;
mod built_in;
mod count;
pub mod position;
mod progress;
mod suite;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use lucena::movegen::perft::{MAX_DEPTH, MAX_THREADS, Perft};

use self::against::Program;
use self::position::Line;
use self::suite::Suite;
use crate::encoding::EncodingFlag;
use crate::variants::VariantFlags;

const EXAMPLES: &str = "\
Examples:
  lucena perft 7
  lucena perft 3 --divide --fen '4k3/8/8/8/8/8/8/4K2R w K -' --moves e1g1 e8d8
  lucena perft 5 --fen kiwipete
  lucena perft --suite perft-data/standard.epd --max-depth 5
  lucena perft 4 --variant-file variants.ini --variant centaurking
  lucena perft 5 --against './my-engine --quiet'";

/// How deep `--against` looks unless it is told. From the start, en passant needs five plies.
const DEPTH_AGAINST: u32 = 5;

/// Count the sequences of legal moves to a depth, or find where another program miscounts them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The number of plies [default with --against: 5]
    #[arg(required_unless_present_any = ["suite", "against"], value_parser = depth_parser())]
    depth: Option<u32>,

    /// The position, as FEN, X-FEN, Shredder-FEN or EPD, or by name: startpos, kiwipete, or position3
    /// to position6 [default: the start, and with --against positions for every rule]
    #[arg(long)]
    fen: Option<String>,

    /// Moves to play first, in coordinates or SAN, such as e2e4 e5 Nf3
    #[arg(long, value_name = "MOVE", num_args = 0..)]
    moves: Vec<String>,

    #[command(flatten)]
    variants: VariantFlags,

    /// Print the count after each legal move
    #[arg(long)]
    divide: bool,

    /// Print captures, checks, mates and so on for each depth
    #[arg(long)]
    stats: bool,

    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads_parser())]
    threads: usize,

    /// The size of a hash table, in megabytes; 0 is none
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,

    /// Walk the search's own generator, with make and unmake
    #[arg(long)]
    plain: bool,

    /// Check the counts in an EPD or block file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves", "divide", "stats"])]
    suite: Option<PathBuf>,

    #[command(flatten)]
    encoding: EncodingFlag,

    /// Leave out the suite's counts that are deeper than this
    #[arg(long, value_name = "N", value_parser = depth_parser())]
    #[arg(requires = "suite", conflicts_with_all = ["depth", "fen", "moves"])]
    max_depth: Option<u32>,

    /// Find the smallest position that this program, with its arguments, gets wrong
    #[arg(long, value_name = "ENGINE", conflicts_with_all = ["divide", "stats"])]
    against: Option<String>,

    /// Run ENGINE as perftree does, with the arguments DEPTH FEN MOVES
    #[arg(long, requires = "against")]
    script: bool,

    /// How long ENGINE may take over one count [default: 10, and more for large counts]
    #[arg(long, value_name = "SECONDS", requires = "against")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    timeout: Option<u32>,
}

fn depth_parser() -> RangedU64ValueParser<u32> {
    RangedU64ValueParser::new().range(0..=MAX_DEPTH.into())
}

fn threads_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS as u64)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = &mut io::stdout().lock();
    let depth = arguments.depth.or(arguments.max_depth);
    let timeout = arguments.timeout.map(|seconds| Duration::from_secs(seconds.into()));
    let program = arguments.against.as_ref();
    let program = program.map(|text| Program::new(text, arguments.script, timeout)).transpose()?;
    let program = program.map(|program| program.with_variant_file(arguments.variants.file()));
    let catalogue = arguments.variants.catalogue()?;

    if let Some(path) = &arguments.suite {
        let variant = arguments.variants.named(&catalogue);
        let suite = Suite::read(path, arguments.encoding.get(), variant, &catalogue)?;
        let perft = arguments.counter()?;
        return match program {
            Some(program) => against::compare_suite(
                program,
                &perft,
                &suite,
                depth.unwrap_or(DEPTH_AGAINST),
                output,
            ),
            None => suite::check(&suite, &perft, depth.unwrap_or(MAX_DEPTH), output),
        };
    }

    let variant = arguments.variants.chosen(&catalogue);
    let line = Line::read(arguments.fen.as_deref(), &arguments.moves, variant)?;
    let depth = depth.unwrap_or(DEPTH_AGAINST);
    let perft = arguments.counter()?;
    match program {
        Some(program) if arguments.fen.is_none() && line.moves.is_empty() => {
            against::compare_every_rule(program, &perft, &line.start, depth, output)
        }
        Some(program) => against::compare_line(program, &perft, &line, depth, output),
        None => count::print(&perft, &line.end(), depth, arguments, output),
    }
}

impl Arguments {
    fn counter(&self) -> Result<Perft> {
        let perft = Perft::new().with_threads(self.threads)?.with_hash(self.hash)?;
        Ok(if self.plain { perft.plain() } else { perft })
    }
}

/// Says something on standard error. If nobody listens there, the count is no less good.
fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// "1 position", "2 positions".
fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of another's text, fit to be quoted in a message.
fn quote(text: &str) -> String {
    const LONGEST: usize = 100;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
