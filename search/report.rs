//! What a search tells its caller, while it runs and when it ends.

use std::time::Duration;

use super::mate::Proof;
use super::score::MAX_EVALUATION;
use super::{Bound, Score};
use crate::movegen::{History, Move};

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Report<'search> {
    /// The best lines so far, best first. The last such report holds the search's result.
    ///
    /// When the game is over there is one line, with a score and no moves.
    #[non_exhaustive]
    Lines {
        /// As many lines as were asked for, if there are that many moves.
        lines: &'search [Line],
        /// The work done so far.
        statistics: Statistics,
    },
    /// A sign of life, sent about once a second during a long iteration.
    #[non_exhaustive]
    Progress {
        /// The depth of the iteration.
        depth: u32,
        /// The move being searched.
        current_move: Move,
        /// Its place among the moves, from 1.
        move_number: usize,
        /// The work done so far.
        statistics: Statistics,
    },
    /// The system would not start all the threads, so the search goes on with fewer.
    #[non_exhaustive]
    ThreadsLacking {
        /// The threads that were asked for.
        wanted: usize,
        /// Those that search, the caller's included.
        running: usize,
    },
}

/// A move with its score and the play that the search expects after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The iteration that found it.
    pub depth: u32,
    /// The most plies that the iteration went down any branch.
    pub selective_depth: u32,
    /// The score for the side to move.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// Legal moves, which stop where the game would. After a mate score they end in that mate.
    pub moves: Vec<Move>,
}

impl Line {
    pub(super) fn unsearched(score: Score, chess_move: Option<Move>) -> Self {
        let moves = chess_move.into_iter().collect();
        Self { depth: 0, selective_depth: 0, score, bound: Bound::Exact, moves }
    }

    pub(super) fn proven(proof: &Proof, depth: u32) -> Self {
        let (score, moves) = (proof.score(), proof.moves().collect());
        Self { depth, selective_depth: proof.plies() as u32, score, bound: Bound::Exact, moves }
    }

    /// Cuts the line where the game would end, and withdraws a mate that the line does not show.
    pub(super) fn checked_against(mut self, root: &mut History) -> Self {
        let mut played = 0;
        for &chess_move in &self.moves {
            if played > 0 && root.is_draw() {
                break;
            }
            root.push(chess_move);
            played += 1;
        }
        self.moves.truncate(played);
        if let Some(plies) = self.score.mate_plies() {
            let end = root.position();
            if plies != played || !(end.variant_winner().is_some() || end.is_checkmate()) {
                self.score = Score::new(self.score.raw.signum() * MAX_EVALUATION);
            }
        }
        for _ in 0..played {
            root.pop();
        }
        self
    }
}

/// The work that a search has done, on all its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Positions visited.
    pub nodes: u64,
    /// Time since the search began.
    pub time: Duration,
    /// How much of the hash table this search has filled, in thousandths.
    pub hash_full: u32,
    /// Positions found in tablebases.
    pub tablebase_hits: u64,
}

impl Statistics {
    /// Nodes a second.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The move to play, or `None` if there is no legal move.
    pub best_move: Option<Move>,
    /// The reply that the search expects.
    pub ponder_move: Option<Move>,
    /// The score of the move to play.
    pub score: Score,
    /// The lines of the last report. There is at least one, and the first begins with `best_move`.
    pub lines: Vec<Line>,
    /// The work done.
    pub statistics: Statistics,
}

impl Outcome {
    pub(super) fn new(lines: Vec<Line>, statistics: Statistics) -> Self {
        let best = &lines[0];
        let (best_move, ponder_move) = (best.moves.first().copied(), best.moves.get(1).copied());
        Self { best_move, ponder_move, score: best.score, lines, statistics }
    }
}
