//! The flags that say how hard each position of a review is searched.

use std::ffi::{OsStr, OsString};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use lucena::search::{Limits, MAX_DEPTH, MAX_THREADS, Searcher, Tablebases};

use crate::pgn::note;

pub const TIME_FOR_A_MOVE: Duration = Duration::from_millis(200);

#[derive(Args)]
pub struct SearchFlags {
    /// Search each position to this depth, in plies
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// Search each position for so many milliseconds [default: 200 in a game]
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
}

impl SearchFlags {
    pub fn searcher(&self) -> Result<Searcher> {
        let mut searcher = Searcher::new();
        searcher.set_threads(self.threads);
        searcher.set_tablebases(self.syzygy.as_deref().map(open_tablebases).transpose()?);
        Ok(searcher)
    }

    pub fn limits(&self, default_time: Duration) -> Limits {
        let time = self.movetime.map_or(default_time, |time| Duration::from_millis(time.into()));
        let counted = self.depth.map(Limits::depth).or(self.nodes.map(Limits::nodes));
        counted.unwrap_or_else(|| Limits::move_time(time))
    }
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
