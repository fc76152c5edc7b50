//! `datagen`: training data from self-play.

mod game;
mod openings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, ensure};
use lucena::search::{Evaluation, Network, Tablebases};

use crate::data::shards::ShardWriter;
use crate::options::{Seed, Threads};
use crate::progress::{Progress, note};
pub use game::Player;
pub use openings::{BookFile, Openings};

/// Play games against itself, and write them as viriformat shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena-trainer datagen --output data --positions 10000000")]
pub struct Arguments {
    /// The folder for the shards
    #[arg(long, value_name = "FOLDER")]
    output: PathBuf,
    /// Stop after this many positions
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    positions: u64,
    /// Start no new iteration after this many nodes in a move
    #[arg(long, value_name = "N", default_value_t = 250)]
    nodes: u64,
    /// Play with this network [default: the shipped one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Play with the piece-square evaluation
    #[arg(long, conflicts_with = "network")]
    piece_square: bool,
    /// Judge endings by the Syzygy tablebases in this folder
    #[arg(long, value_name = "FOLDER")]
    syzygy: Option<OsString>,
    #[command(flatten)]
    book: BookFile,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let evaluation = match &arguments.network {
        Some(path) => load_network(path)?,
        None if arguments.piece_square => Evaluation::PieceSquare,
        None => Evaluation::default(),
    };
    let self_play = SelfPlay {
        evaluation,
        tablebases: arguments.syzygy.as_ref().map(open_tablebases).transpose()?,
        openings: &arguments.book.read()?,
        nodes: arguments.nodes,
        seed: arguments.seed.or_random()?,
    };
    self_play.write_games(&arguments.output, arguments.positions, &arguments.threads)
}

/// How games are played.
pub struct SelfPlay<'run> {
    pub evaluation: Evaluation,
    pub tablebases: Option<Arc<Tablebases>>,
    pub openings: &'run Openings,
    pub nodes: u64,
    pub seed: u64,
}

impl SelfPlay<'_> {
    /// Adds shards to a folder, until they hold this many positions.
    pub fn write_games(&self, folder: &Path, positions: u64, threads: &Threads) -> Result<()> {
        let output =
            Mutex::new((ShardWriter::create(folder, self.seed)?, Progress::new(positions)));
        note(&format!("seed {}", self.seed));
        let next_game = AtomicU64::new(0);
        on_each_thread(threads, || {
            let mut player =
                Player::new(self.evaluation.clone(), self.tablebases.clone(), self.nodes)?;
            loop {
                let number = next_game.fetch_add(1, Ordering::Relaxed);
                let game = player.play_itself(self.openings, self.seed, number)?;
                let (writer, progress) = &mut *output.lock().expect("no writer panics");
                writer.write(&game)?;
                progress.advance(game.moves.len() as u64);
                if progress.is_complete() {
                    return Ok(());
                }
            }
        })?;
        output.lock().expect("no writer panics").1.finish();
        Ok(())
    }
}

pub fn on_each_thread(threads: &Threads, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let players: Vec<_> = (0..threads.count()).map(|_| scope.spawn(&work)).collect();
        players.into_iter().try_for_each(|player| player.join().expect("no player panics"))
    })
}

pub fn load_network(path: &Path) -> Result<Evaluation> {
    let network = Network::load(path).with_context(|| format!("cannot load {}", path.display()))?;
    Ok(Evaluation::Network(network))
}

pub fn open_tablebases(folder: &OsString) -> Result<Arc<Tablebases>> {
    let (tablebases, problems) = Tablebases::open(folder);
    problems.iter().for_each(|problem| note(&format!("--syzygy: {problem}")));
    ensure!(tablebases.max_pieces() > 0, "there are no Syzygy tables in {}", folder.display());
    Ok(Arc::new(tablebases))
}
