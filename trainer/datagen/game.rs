//! One game at a few nodes a move: of self-play, or between two networks.

use std::sync::Arc;

use anyhow::Result;
use lucena::internals::KNOWN_WIN;
use lucena::movegen::{Color, History, Move, Position};
use lucena::search::{Control, Evaluation, Limits, Searcher, Tablebases, Verdict};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};

use super::openings::Openings;
use crate::data::{GameResult, RANDOM_MOVE, ScoredGame, for_white};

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
const RANDOM_MOVE_GAME_ONE_IN: u32 = 3;
const RANDOM_MOVE_PLY_ONE_IN: u32 = 12;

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
    pub fn play_itself(
        &mut self,
        openings: &Openings,
        seed: u64,
        number: u64,
    ) -> Result<ScoredGame> {
        let (start, mut random) = self.opening(openings, seed, number)?;
        let win_score =
            if random.random_ratio(1, PLAYED_OUT_ONE_IN) { KNOWN_WIN } else { WIN_SCORE };
        let has_random_moves = random.random_ratio(1, RANDOM_MOVE_GAME_ONE_IN);
        Ok(play(start, win_score, |history, is_in_doubt| {
            let is_random = has_random_moves && random.random_ratio(1, RANDOM_MOVE_PLY_ONE_IN);
            let random_move =
                is_random.then(|| safe_move(history.position(), &mut random)).flatten();
            self.turn(history, is_in_doubt, random_move)
        }))
    }

    /// Plays both colours of one opening, and returns this player's points in each game.
    pub fn play_pair(
        &mut self,
        rival: &mut Self,
        openings: &Openings,
        seed: u64,
        number: u64,
    ) -> Result<[f32; 2]> {
        let (start, _) = self.opening(openings, seed, number)?;
        Ok(Color::ALL.map(|own_side| {
            self.searcher.clear();
            rival.searcher.clear();
            let game = play(start.clone(), WIN_SCORE, |history, is_in_doubt| {
                let is_own = history.position().side_to_move() == own_side;
                if is_own { &mut *self } else { &mut *rival }.turn(history, is_in_doubt, None)
            });
            let points = game.result.white_points();
            if own_side == Color::White { points } else { 1.0 - points }
        }))
    }

    fn opening(
        &mut self,
        openings: &Openings,
        seed: u64,
        number: u64,
    ) -> Result<(Position, Xoshiro256PlusPlus)> {
        let run: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(run.wrapping_add(number));
        self.searcher.clear();
        Ok((openings.draw(&mut self.searcher, &mut random)?, random))
    }

    fn turn(&mut self, history: &History, is_in_doubt: bool, random_move: Option<Move>) -> Turn {
        let position = history.position();
        let side = position.side_to_move();
        match self.tablebases.as_ref().and_then(|tablebases| tablebases.probe_wdl(position)) {
            Some(Verdict::Win) => return Turn::Over(GameResult::win_for(side)),
            Some(Verdict::Loss) => return Turn::Over(GameResult::win_for(!side)),
            Some(_) => return Turn::Over(GameResult::Draw),
            None => {}
        }
        if let Some(random_move) = random_move {
            return Turn::Plays(random_move, RANDOM_MOVE);
        }
        let nodes = self.nodes.saturating_mul(if is_in_doubt && is_ending(position) {
            ENDING_NODE_FACTOR
        } else {
            1
        });
        let limits = Limits::nodes(nodes.saturating_mul(HARD_LIMIT_FACTOR)).with_soft_nodes(nodes);
        let outcome = self.searcher.search(history, &limits, &Control::new(), |_| {});
        match outcome.best_move {
            Some(best_move) => Turn::Plays(best_move, for_white(outcome.score.raw() as i16, side)),
            None if position.is_check() => Turn::Over(GameResult::win_for(!side)),
            None => Turn::Over(GameResult::Draw),
        }
    }
}

enum Turn {
    /// With the score for White.
    Plays(Move, i16),
    Over(GameResult),
}

fn play(
    start: Position,
    win_score: i32,
    mut turn: impl FnMut(&History, bool) -> Turn,
) -> ScoredGame {
    let mut history = History::new(start.clone());
    let mut moves = Vec::new();
    let result = loop {
        if history.is_draw() {
            break GameResult::Draw;
        }
        let is_in_doubt = adjudicate(&moves, WIN_SCORE).is_none();
        match turn(&history, is_in_doubt) {
            Turn::Over(result) => break result,
            Turn::Plays(chess_move, score) => {
                moves.push((chess_move, score));
                history.push(chess_move);
            }
        }
        let win_score = if is_ending(history.position()) { KNOWN_WIN } else { win_score };
        if let Some(result) = adjudicate(&moves, win_score) {
            break result;
        }
    };
    ScoredGame { start, moves, result }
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
