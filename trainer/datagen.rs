//! `datagen`: training data from self-play.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::{Context, Result};
use lucena::internals::{KNOWN_WIN, random_opening};
use lucena::movegen::{History, Position};
use lucena::search::{Control, Evaluation, Limits, Network, Searcher};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::data::shards::ShardWriter;
use crate::data::{GameResult, Record, for_white};
use crate::options::{Seed, Threads};
use crate::progress::{Progress, note};

/// A table this small stays in the processor's cache, and a short search does not fill it.
const HASH_MEGABYTES: usize = 1;
/// No move takes more than this many times the soft limit.
const HARD_LIMIT_FACTOR: u64 = 8;

/// A game is won when the score stays beyond this for so many plies.
const WIN_SCORE: i32 = 1200;
const WIN_PLIES: usize = 4;
/// One game in this many is played on to a known win, so that the data has lopsided positions too.
const PLAYED_OUT_ONE_IN: u32 = 8;
/// A long game is drawn when the score stays within this for so many plies.
const DRAW_SCORE: i32 = 10;
const DRAW_PLIES: usize = 10;
const EARLIEST_DRAW: usize = 60;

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
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let evaluation = match &arguments.network {
        Some(path) => Evaluation::Network(
            Network::load(path).with_context(|| format!("cannot load {}", path.display()))?,
        ),
        None if arguments.piece_square => Evaluation::PieceSquare,
        None => Evaluation::default(),
    };
    let seed = arguments.seed.or_random()?;
    let output = Mutex::new((
        ShardWriter::create(&arguments.output, seed)?,
        Progress::new(arguments.positions),
    ));
    note(&format!("seed {seed}"));
    let limits = {
        let mut limits = Limits::nodes(arguments.nodes.saturating_mul(HARD_LIMIT_FACTOR));
        limits.soft_nodes = Some(arguments.nodes);
        limits
    };
    let next_game = AtomicU64::new(0);

    let play_games = || -> Result<()> {
        let mut searcher = Searcher::new();
        searcher.set_hash_megabytes(HASH_MEGABYTES)?;
        searcher.set_evaluation(evaluation.clone());
        loop {
            let record =
                play_game(&mut searcher, &limits, seed, next_game.fetch_add(1, Ordering::Relaxed))?;
            let (writer, progress) = &mut *output.lock().expect("no writer panics");
            writer.write(&record)?;
            progress.advance(record.moves.len() as u64);
            if progress.is_complete() {
                return Ok(());
            }
        }
    };
    thread::scope(|scope| {
        let players: Vec<_> =
            (0..arguments.threads.count()).map(|_| scope.spawn(play_games)).collect();
        players.into_iter().try_for_each(|player| player.join().expect("no player panics"))
    })?;
    output.lock().expect("no writer panics").1.finish();
    Ok(())
}

/// A game depends only on the seed and its number, not on the thread that plays it.
fn play_game(searcher: &mut Searcher, limits: &Limits, seed: u64, number: u64) -> Result<Record> {
    let run: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(run.wrapping_add(number));
    searcher.clear();
    let start = random_opening(&Position::default(), searcher, &mut random)
        .context("no even opening was found")?;
    let win_score = if random.random_ratio(1, PLAYED_OUT_ONE_IN) { KNOWN_WIN } else { WIN_SCORE };

    let mut history = History::new(start.clone());
    let mut moves = Vec::new();
    let control = Control::new();
    let result = loop {
        if history.is_draw() {
            break GameResult::Draw;
        }
        let side = history.position().side_to_move();
        let outcome = searcher.search(&history, limits, &control, |_| {});
        let Some(best_move) = outcome.best_move else {
            break if history.position().is_check() {
                GameResult::win_for(!side)
            } else {
                GameResult::Draw
            };
        };
        moves.push((best_move, for_white(outcome.score.raw() as i16, side)));
        history.push(best_move);
        if let Some(result) = adjudicate(&moves, win_score) {
            break result;
        }
    };
    Ok(Record { start, moves, result })
}

/// The result, if the last scores leave no doubt of it.
fn adjudicate<M>(moves: &[(M, i16)], win_score: i32) -> Option<GameResult> {
    let lately = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        moves.len() >= plies
            && moves.iter().rev().take(plies).all(|&(_, score)| holds(score.into()))
    };
    if lately(WIN_PLIES, &|score| score >= win_score) {
        Some(GameResult::WhiteWins)
    } else if lately(WIN_PLIES, &|score| score <= -win_score) {
        Some(GameResult::BlackWins)
    } else {
        let is_dead =
            moves.len() >= EARLIEST_DRAW && lately(DRAW_PLIES, &|score| score.abs() <= DRAW_SCORE);
        is_dead.then_some(GameResult::Draw)
    }
}
