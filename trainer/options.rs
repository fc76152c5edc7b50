//! Flags that several subcommands take.

use std::thread;

use anyhow::Result;
use rand::TryRng;
use rand::rngs::SysRng;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads
            .map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
    }
}

#[derive(clap::Args)]
pub struct Seed {
    /// The same seed repeats a run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn or_random(&self) -> Result<u64> {
        self.seed.map_or_else(random_seed, Ok)
    }
}

pub fn random_seed() -> Result<u64> {
    Ok(SysRng.try_next_u64()?)
}

pub fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a number from 0 to 1")
}

/// Below a thousandth, no position would count at all.
pub fn tolerance(text: &str) -> Result<f32, &'static str> {
    fraction(text).ok().filter(|&value| value >= 0.001).ok_or("expected a number from 0.001 to 1")
}
