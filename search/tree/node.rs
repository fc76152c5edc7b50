//! What the search knows about the node that it is in.

use crate::movegen::Move;
use crate::search::evaluation::Basis;
use crate::search::score::is_decisive;
use crate::search::transposition::Entry;

/// What is expected of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// On the principal variation: its exact score matters.
    Pv,
    /// One move will reach beta.
    Cut,
    /// No move will reach beta, so all must be tried.
    All,
}

/// The question put to a node: what is its score, if that lies between `alpha` and `beta`?
#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// How many of its moves have raised alpha so far.
    pub alpha_raises: i32,
    /// A move to leave out, in testing whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Node {
    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.kind == Kind::Pv
    }

    /// The node after a move, with the same window seen from the other side.
    #[inline(always)]
    pub fn child(&self, depth: i32) -> Self {
        let kind = match self.kind {
            Kind::Pv => Kind::Pv,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self {
            kind,
            ply: self.ply + 1,
            depth,
            alpha: -self.beta,
            beta: -self.alpha,
            alpha_raises: 0,
            excluded: None,
        }
    }

    /// A score beyond beta is a guess that tends to be too high, the more so the shallower the node.
    /// This draws it back towards beta.
    #[inline(always)]
    pub fn blended_toward_beta(&self, score: i32) -> i32 {
        if score < self.beta || is_decisive(score) || is_decisive(self.beta) {
            return score;
        }
        let trust = self.depth.max(1);
        (score * trust + self.beta) / (trust + 1)
    }

    /// This node, asked only whether its score reaches `threshold`, which is much cheaper.
    #[inline(always)]
    pub fn null_window(&self, threshold: i32) -> Self {
        let kind = if self.is_pv() { Kind::All } else { self.kind };
        Self { kind, alpha: threshold - 1, beta: threshold, ..*self }
    }
}

/// What is known about a node before any move is searched.
#[derive(Clone, Copy)]
pub struct Assessment {
    pub entry: Option<Entry>,
    /// The evaluator's estimate, for the hash table. In check there is none.
    pub estimate: Option<i32>,
    /// The static score. Meaningless in check.
    pub evaluation: i32,
    pub basis: Basis,
    /// The size of the correction: where the evaluation has been far off, it is trusted less.
    pub correction_size: i32,
    /// The evaluation, or the hash table's score where that says more.
    pub best_guess: i32,
    pub in_check: bool,
    /// How far the evaluation has risen since this side's last turn, or 0 if that is not known.
    pub improvement: i32,
    pub was_pv: bool,
}

impl Assessment {
    /// Whether the way on is by waiting moves, which every margin would prune.
    #[inline(always)]
    pub fn forbids_pruning(&self) -> bool {
        self.basis == Basis::WaitingMoves
    }

    #[inline(always)]
    pub fn is_improving(&self) -> bool {
        self.improvement > 0
    }

    #[inline(always)]
    pub fn table_move(&self) -> Option<Move> {
        self.entry.and_then(|entry| entry.best_move)
    }
}

/// A legal move that is about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub chess_move: Move,
    /// Its place among the node's legal moves, from 1.
    pub number: i32,
    pub history: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        !self.chess_move.is_tactical()
    }
}
