//! One game at a few nodes a move: of self-play, or between two networks.

use std::sync::Arc;

use anyhow::Result;
use lucena::internals::KNOWN_WIN;
use lucena::movegen::{Color, History, Move, Position};
use lucena::search::{Control, Evaluation, Limits, Searcher, Tablebases, Verdict};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};

use super::starts::Starts;
use super::take_backs::{Game, Scored};
use crate::data::{GameResult, RANDOM_MOVE, Record, for_white};

/// A table this small stays in the processor's cache, and a short search does not fill it.
const HASH_MEGABYTES: usize = 1;
/// No move takes more than this many times the soft limit.
const HARD_LIMIT_FACTOR: u64 = 8;

/// With fewer pieces than this, shallow play loses drawn endings and draws won ones. So it gets
/// more nodes while it is in doubt, and only a known win is adjudicated.
const ENDING_PIECES: u32 = 10;
const ENDING_NODE_FACTOR: u64 = 3;

/// A game is won when the score stays beyond this for so many plies.
const WIN_SCORE: i32 = 1200;
const WIN_PLIES: usize = 4;
/// One game in this many is played on to a known win, so that attacks are carried through.
const PLAYED_OUT_ONE_IN: u32 = 8;
/// A long game is drawn when the score stays within this for so many plies.
const DRAW_SCORE: i32 = 10;
const DRAW_PLIES: usize = 10;
const EARLIEST_DRAW: usize = 60;

/// A search mostly evaluates what follows bad moves, so some games have random ones.
const CARELESS_GAME_ONE_IN: u32 = 3;
const CARELESS_PLY_ONE_IN: u32 = 12;

pub struct Player {
    searcher: Searcher,
    tablebases: Option<Arc<Tablebases>>,
    nodes: u64,
}

impl Player {
    pub fn new(
        evaluation: Evaluation,
        tablebases: Option<Arc<Tablebases>>,
        nodes: u64,
    ) -> Result<Self> {
        let mut searcher = Searcher::new();
        searcher.set_hash_megabytes(HASH_MEGABYTES)?;
        searcher.set_evaluation(evaluation);
        searcher.set_tablebases(tablebases.clone());
        Ok(Self { searcher, tablebases, nodes })
    }

    /// A game depends only on the seed and its number, not on the thread that plays it.
    pub fn play_itself(&mut self, starts: &Starts, seed: u64, number: u64) -> Result<Record> {
        let (start, mut random) = self.opening(starts, seed, number)?;
        let win_score =
            if random.random_ratio(1, PLAYED_OUT_ONE_IN) { KNOWN_WIN } else { WIN_SCORE };
        let is_careless = random.random_ratio(1, CARELESS_GAME_ONE_IN);
        Ok(play(start, win_score, |game| {
            let strays = is_careless && random.random_ratio(1, CARELESS_PLY_ONE_IN);
            let stray = strays.then(|| safe_move(game.history().position(), &mut random)).flatten();
            let result = self.turn(game, stray);
            if result.is_none() {
                game.take_back_blunders(|history, moves| {
                    let limits = limits(self.nodes).with_search_moves(moves);
                    self.search(history, &limits).expect("there are moves to search")
                });
            }
            result
        }))
    }

    /// Plays both colours of one opening, and returns this player's points in each game.
    pub fn play_pair(
        &mut self,
        rival: &mut Self,
        starts: &Starts,
        seed: u64,
        number: u64,
    ) -> Result<[f32; 2]> {
        let (start, _) = self.opening(starts, seed, number)?;
        Ok(Color::ALL.map(|own_side| {
            self.searcher.clear();
            rival.searcher.clear();
            let record = play(start.clone(), WIN_SCORE, |game| {
                let is_own = game.history().position().side_to_move() == own_side;
                if is_own { &mut *self } else { &mut *rival }.turn(game, None)
            });
            let points = record.result.white_points();
            if own_side == Color::White { points } else { 1.0 - points }
        }))
    }

    fn opening(
        &mut self,
        starts: &Starts,
        seed: u64,
        number: u64,
    ) -> Result<(Position, Xoshiro256PlusPlus)> {
        let run: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(run.wrapping_add(number));
        self.searcher.clear();
        Ok((starts.draw(&mut self.searcher, &mut random)?, random))
    }

    /// Makes a move, or gives the result if there is none to make.
    fn turn(&mut self, game: &mut Game, stray: Option<Move>) -> Option<GameResult> {
        let position = game.history().position();
        let side = position.side_to_move();
        match self.tablebases.as_ref().and_then(|tablebases| tablebases.probe_wdl(position)) {
            Some(Verdict::Win) => return Some(GameResult::win_for(side)),
            Some(Verdict::Loss) => return Some(GameResult::win_for(!side)),
            Some(_) => return Some(GameResult::Draw),
            None => {}
        }
        let needs_care = is_ending(position) && adjudicate(game.moves(), WIN_SCORE).is_none();
        let nodes = self.nodes.saturating_mul(if needs_care { ENDING_NODE_FACTOR } else { 1 });
        let stray = stray.map(|stray| (stray, RANDOM_MOVE));
        match stray.or_else(|| self.search(game.history(), &limits(nodes))) {
            Some(scored) => game.push(scored),
            None if position.is_check() => return Some(GameResult::win_for(!side)),
            None => return Some(GameResult::Draw),
        }
        None
    }

    fn search(&mut self, history: &History, limits: &Limits) -> Option<Scored> {
        let outcome = self.searcher.search(history, limits, &Control::new(), |_| {});
        let score = for_white(outcome.score.raw() as i16, history.position().side_to_move());
        Some((outcome.best_move?, score))
    }
}

fn limits(nodes: u64) -> Limits {
    Limits::nodes(nodes.saturating_mul(HARD_LIMIT_FACTOR)).with_soft_nodes(nodes)
}

fn play(
    start: Position,
    win_score: i32,
    mut turn: impl FnMut(&mut Game) -> Option<GameResult>,
) -> Record {
    let mut game = Game::new(History::new(start.clone()));
    let result = loop {
        if game.history().is_draw() {
            break GameResult::Draw;
        }
        if let Some(result) = turn(&mut game) {
            break result;
        }
        let win_score = if is_ending(game.history().position()) { KNOWN_WIN } else { win_score };
        if let Some(result) = adjudicate(game.moves(), win_score) {
            break result;
        }
    };
    Record { start, moves: game.moves().to_vec(), result }
}

fn is_ending(position: &Position) -> bool {
    position.occupied().count() < ENDING_PIECES
}

/// A random move that does not lose material on its own square.
fn safe_move(position: &Position, random: &mut impl Rng) -> Option<Move> {
    let moves = position.legal_moves();
    moves.iter().copied().filter(|&step| position.static_exchange(step) >= 0).choose(random)
}

/// The result, if the last scores leave no doubt of it.
fn adjudicate<M>(moves: &[(M, i16)], win_score: i32) -> Option<GameResult> {
    let lately = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        let mut last = moves.iter().rev().take(plies);
        moves.len() >= plies && last.all(|&(_, score)| score != RANDOM_MOVE && holds(score.into()))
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
