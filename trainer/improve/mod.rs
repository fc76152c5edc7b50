//! `improve`: generations of self-play, training, and a match against the parent.
//!
//! All that a run knows is in its folder, and each step first looks at what is there already. So
//! the same command goes on after a kill.

mod folder;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use lucena::search::Tablebases;

use crate::data::dataset::TrainingData;
use crate::data::reading::read_games;
use crate::datagen::{
    BookFile, Openings, Player, SelfPlay, load_network, on_each_thread, open_tablebases,
};
use crate::options::{Threads, fraction, random_seed};
use crate::train::{Hyperparameters, Start, Training, finished_epochs, own_checkpoint};
use folder::{Generation, MatchResult, RunFolder};

// The settings of `train` that suit many shallow games.
const FORESIGHT: f32 = 0.75;
const DECAY: f32 = 0.1;
const BATCH: u32 = 16_384;

/// Play, train, match the result against its parent, and keep the winner, again and again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena-trainer improve run")]
pub struct Arguments {
    /// The run's folder. Its best.nnue is the best network so far. The same command goes on after a kill
    #[arg(value_name = "FOLDER")]
    folder: PathBuf,
    /// Start a new run from this network, and from its checkpoint if that lies beside it [default: "shipped", the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Stop when the run has this many generations [default: never]
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// The positions that each generation plays
    #[arg(long, value_name = "N", default_value_t = 20_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    positions: u64,
    /// Start no new iteration after this many nodes in a move of self-play
    #[arg(long, value_name = "N", default_value_t = 200)]
    nodes: u64,
    /// Train on the games of this many generations
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    window: u32,
    /// Passes over those games
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    epochs: u32,
    /// The first learning rate of each generation
    #[arg(long, value_name = "RATE", default_value_t = 0.0004, value_parser = fraction)]
    rate: f32,
    /// The pairs of games in each match
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
    /// The same limit as --nodes, for the match
    #[arg(long, value_name = "N", default_value_t = 1000)]
    match_nodes: u64,
    /// Judge endings by the Syzygy tablebases in this folder
    #[arg(long, value_name = "FOLDER")]
    syzygy: Option<OsString>,
    #[command(flatten)]
    book: BookFile,
    #[command(flatten)]
    threads: Threads,
}

struct Run<'run> {
    arguments: &'run Arguments,
    openings: Openings,
    tablebases: Option<Arc<Tablebases>>,
    folder: RunFolder,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let run = Run {
        arguments,
        openings: arguments.book.read()?,
        tablebases: arguments.syzygy.as_ref().map(open_tablebases).transpose()?,
        folder: RunFolder::open(&arguments.folder, arguments.from.as_deref())?,
    };
    let report = |generation: &Generation| -> Result<()> {
        if let Some(result) = generation.result()? {
            writeln!(io::stdout(), "generation {}: {}", generation.number, result.trim_end())?;
        }
        Ok(())
    };
    run.folder.generations()?.iter().try_for_each(report)?;
    for number in run.folder.next_number()?..=arguments.generations.unwrap_or(u32::MAX) {
        let generation = run.folder.generation(number);
        run.play(&generation)?;
        run.train(&generation)?;
        run.folder.finish(&generation, &run.hold_match(&generation)?)?;
        report(&generation)?;
    }
    Ok(())
}

impl Run<'_> {
    fn play(&self, generation: &Generation) -> Result<()> {
        let &Arguments { positions, nodes, ref threads, .. } = self.arguments;
        let mut played = 0;
        if generation.has_games() {
            read_games(&generation.path, &mut |game| {
                played += game.moves.len() as u64;
                Ok(())
            })?;
        }
        if played >= positions {
            return Ok(());
        }
        let self_play = SelfPlay {
            evaluation: load_network(&self.folder.best())?,
            tablebases: self.tablebases.clone(),
            openings: &self.openings,
            nodes,
            seed: random_seed()?,
        };
        self_play.write_games(&generation.path, positions - played, threads)
    }

    fn train(&self, generation: &Generation) -> Result<()> {
        let &Arguments { epochs, rate, window, ref threads, .. } = self.arguments;
        let output = generation.network();
        let parent;
        let start = match finished_epochs(&output)? {
            Some(finished) if finished >= epochs => return Ok(()),
            Some(_) => Start::Resume,
            None => {
                parent = own_checkpoint(&self.folder.best()).unwrap_or_else(|| self.folder.best());
                Start::File(&parent)
            }
        };
        let oldest = generation.number.saturating_sub(window) + 1;
        let recent = (oldest..=generation.number).map(|number| self.folder.generation(number));
        let sources = recent.filter(Generation::has_games).map(|recent| recent.path).collect();
        let training = Training {
            data: &TrainingData::new(sources, FORESIGHT),
            start,
            hyperparameters: &Hyperparameters {
                epochs,
                batch: BATCH,
                rate,
                decay: DECAY,
                tolerance: None,
            },
            output: &output,
            seed: random_seed()?,
        };
        training.run(threads)
    }

    fn hold_match(&self, generation: &Generation) -> Result<MatchResult> {
        let &Arguments { pairs, match_nodes, ref threads, .. } = self.arguments;
        let child = load_network(&generation.network())?;
        let parent = load_network(&self.folder.best())?;
        let seed = generation.number.into();
        let (next_pair, tally) = (AtomicU64::new(0), Mutex::new([0_u64; 3]));
        on_each_thread(threads, || {
            let mut own = Player::new(child.clone(), None, match_nodes)?;
            let mut rival = Player::new(parent.clone(), None, match_nodes)?;
            while let pair = next_pair.fetch_add(1, Ordering::Relaxed)
                && pair < pairs
            {
                for points in own.play_pair(&mut rival, &self.openings, seed, pair)? {
                    tally.lock().expect("no player panics")[(2.0 * points) as usize] += 1;
                }
            }
            Ok(())
        })?;
        let [losses, draws, wins] = tally.into_inner()?;
        Ok(MatchResult { wins, losses, draws })
    }
}
