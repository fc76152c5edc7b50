//! `improve`: generations of self-play, training, and a match against the parent.
//!
//! All that a run knows is in its folder, and each step first looks at what is there already. So
//! the same command goes on after a kill.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use lucena::internals::network::EMBEDDED_FILE;

use crate::Command;
use crate::data::reading::{is_named_as_data, read_games};
use crate::datagen::{BookFile, Player, Starts, load_network, on_each_thread};
use crate::files::{checkpoint_of, write_atomically};
use crate::options::{Threads, fraction};
use crate::train::{SHIPPED, finished_epochs, own_checkpoint};

/// The first word of the result of a generation that beat its parent.
const KEPT: &str = "kept";

/// The flags of `train` that suit many shallow games.
const RECIPE: [(&str, &str); 3] = [("foresight", "0.75"), ("decay", "0.1"), ("batch", "16384")];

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

pub fn run(arguments: &Arguments) -> Result<()> {
    let (folder, starts) = (&arguments.folder, arguments.book.read()?);
    let lock = fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join("lock")))
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    lock.try_lock().with_context(|| format!("another run is using {}", folder.display()))?;

    let mut parent = arguments.first_network()?;
    for number in 1..=arguments.generations.unwrap_or(u32::MAX) {
        let network = arguments.generation(number).join("network.nnue");
        let result_path = network.with_file_name("result.txt");
        if !result_path.exists() {
            arguments.play(number, &parent)?;
            arguments.train(number, &parent, &network)?;
            let result = arguments.hold_match(number, &starts, &parent, &network)?;
            write_atomically(&result_path, result.as_bytes())?;
        }
        let result = read(&result_path)?;
        if result.starts_with(KEPT.as_bytes()) {
            parent = network;
        }
        // While earlier generations are gone through again, the best may be a later one.
        if !arguments.generation(number + 1).exists() {
            copy_network(&parent, &folder.join("best.nnue"))?;
        }
        write!(io::stdout(), "generation {number}: {}", String::from_utf8_lossy(&result))?;
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The checkpoint goes first, so that no kill leaves the copy without it.
fn copy_network(network: &Path, copy: &Path) -> Result<()> {
    if let Some(checkpoint) = own_checkpoint(network) {
        write_atomically(&checkpoint_of(copy), &read(&checkpoint)?)?;
    }
    write_atomically(copy, &read(network)?)
}

fn flag(name: &str, value: impl AsRef<OsStr>) -> OsString {
    let mut flag = OsString::from(format!("--{name}="));
    flag.push(value);
    flag
}

impl Arguments {
    fn generation(&self, number: u32) -> PathBuf {
        self.folder.join(format!("{number:04}"))
    }

    /// The run's own copy of the network that it started from.
    fn first_network(&self) -> Result<PathBuf> {
        let path = self.folder.join("start.nnue");
        let file = self.from.as_deref().filter(|from| from.as_os_str() != SHIPPED);
        let network = match file {
            Some(file) => load_network(file).and_then(|_| read(file))?,
            None => EMBEDDED_FILE.to_vec(),
        };
        if path.exists() {
            let is_same = self.from.is_none() || network == read(&path)?;
            ensure!(is_same, "this run started from another network than --from");
        } else if let Some(file) = file {
            copy_network(file, &path)?;
        } else {
            write_atomically(&path, &network)?;
        }
        Ok(path)
    }

    /// Runs another subcommand, whose own defaults then hold for the rest.
    fn delegate(&self, subcommand: &str, words: Vec<OsString>) -> Result<()> {
        let threads = flag("threads", self.threads.count().to_string());
        let start = ["lucena-trainer".into(), subcommand.into(), threads];
        crate::run(Command::try_parse_from(start.into_iter().chain(words))?)
    }

    fn play(&self, number: u32, parent: &Path) -> Result<()> {
        let (folder, mut played) = (self.generation(number), 0);
        let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        for shard in files.filter(|path| is_named_as_data(path)) {
            read_games(&shard, &mut |record| {
                played += record.moves.len() as u64;
                Ok(())
            })?;
        }
        if played >= self.positions {
            return Ok(());
        }
        let mut words = vec![
            flag("output", folder),
            flag("network", parent),
            flag("positions", (self.positions - played).to_string()),
            flag("nodes", self.nodes.to_string()),
        ];
        words.extend(self.syzygy.iter().map(|folder| flag("syzygy", folder)));
        words.extend(self.book.book.iter().map(|file| flag("book", file)));
        self.delegate("datagen", words)
    }

    fn train(&self, number: u32, parent: &Path, network: &Path) -> Result<()> {
        let start = match finished_epochs(network)? {
            Some(epochs) if epochs >= self.epochs => return Ok(()),
            Some(_) => "--resume".into(),
            None => flag("from", own_checkpoint(parent).as_deref().unwrap_or(parent)),
        };
        let mut words = vec![
            start,
            flag("output", network),
            flag("epochs", self.epochs.to_string()),
            flag("rate", self.rate.to_string()),
        ];
        words.extend(RECIPE.map(|(name, value)| flag(name, value)));
        words.push("--".into());
        let oldest = number.saturating_sub(self.window) + 1;
        words.extend((oldest..=number).map(|number| self.generation(number).into()));
        self.delegate("train", words)
    }

    /// The line that says how a network did against its parent.
    fn hold_match(
        &self,
        number: u32,
        starts: &Starts,
        parent: &Path,
        network: &Path,
    ) -> Result<String> {
        let [child, parent] = [load_network(network)?, load_network(parent)?];
        let (next_pair, tally) = (AtomicU64::new(0), Mutex::new([0_u64; 3]));
        on_each_thread(&self.threads, || {
            let mut own = Player::new(child.clone(), None, self.match_nodes)?;
            let mut rival = Player::new(parent.clone(), None, self.match_nodes)?;
            while let pair = next_pair.fetch_add(1, Ordering::Relaxed)
                && pair < self.pairs
            {
                for points in own.play_pair(&mut rival, starts, number.into(), pair)? {
                    tally.lock().expect("no player panics")[(2.0 * points) as usize] += 1;
                }
            }
            Ok(())
        })?;
        let [losses, draws, wins] = tally.into_inner()?;
        let fate = if wins > losses { KEPT } else { "dropped" };
        let percent = 25.0 * (2 * wins + draws) as f64 / self.pairs as f64;
        Ok(format!("{fate}, with {wins} wins, {losses} losses and {draws} draws: {percent:.1}%\n"))
    }
}
