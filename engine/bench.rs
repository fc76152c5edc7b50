//! `lucena bench`: the fixed search by which builds and machines are compared.

use std::io;

use clap::{Args, value_parser};
use lucena::internals::BENCH_DEPTH;
use lucena::search::MAX_DEPTH;

/// Search fixed positions, and print the nodes and the speed
///
/// The node count is the same on every machine, and changes only when the search does.
#[derive(Args)]
#[command(after_help = "Example:\n  lucena bench | tail -n 1")]
pub struct Arguments {
    /// How deep to search each position, in plies
    #[arg(long, value_name = "N", default_value_t = BENCH_DEPTH)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Ok(lucena::uci::run_script(&[format!("bench {}", arguments.depth)], io::stdout())?)
}
