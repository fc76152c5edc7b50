//! Scores. Inside the search they are plain integers, in bands: mates at the ends, tablebase wins
//! next to them, and evaluations in the middle.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Neg;

use super::Wdl;
use super::evaluation::Scale;
use super::evaluation::win_rate::WinRateModel;
use crate::movegen::Position;

/// The furthest that the search goes from its root.
pub(crate) const MAX_PLY: usize = 200;

pub(crate) const DRAW: i32 = 0;
pub(crate) const MATE: i32 = 32_000;
pub(crate) const INFINITE: i32 = MATE + 1;
const SLOWEST_MATE: i32 = MATE - MAX_PLY as i32;
pub(crate) const TABLEBASE_WIN: i32 = SLOWEST_MATE - 1;
const SLOWEST_WIN: i32 = TABLEBASE_WIN - MAX_PLY as i32;
/// No evaluation goes beyond this, so none is mistaken for a proof.
pub(crate) const MAX_EVALUATION: i32 = 20_000;

/// What a tablebase win is printed as, less its distance in plies.
const TABLEBASE_CENTIPAWNS: i32 = 20_000;
/// No evaluation is printed as more, so none looks like a proof.
const MOST_CENTIPAWNS: i32 = 18_000;

#[inline(always)]
pub(crate) fn mate_in(ply: usize) -> i32 {
    MATE - ply as i32
}

#[inline(always)]
pub(crate) fn is_loss(score: i32) -> bool {
    score <= -SLOWEST_WIN
}

/// Whether the score is a proven win or loss, on which arithmetic means nothing.
#[inline(always)]
pub(crate) fn is_decisive(score: i32) -> bool {
    score.abs() >= SLOWEST_WIN
}

/// How good a position is for the side to move. Higher is better, and `-score` is the other view.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Score {
    pub(super) raw: i32,
    scale: Scale,
}

impl Score {
    /// Inside the search no scale is needed. One is put on each score as it leaves.
    pub(super) const fn new(raw: i32) -> Self {
        Self { raw, scale: Scale::NOMINAL }
    }

    pub(super) fn on(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    /// The search's own units, whose scale depends on the evaluation and the release.
    pub fn raw(self) -> i32 {
        self.raw
    }

    /// The moves until mate or a variant's win: negative when losing, and 0 when already lost.
    pub fn mate(self) -> Option<i32> {
        self.mate_plies().map(|plies| self.raw.signum() * plies.div_ceil(2) as i32)
    }

    pub(crate) fn mate_plies(self) -> Option<usize> {
        (self.raw.abs() >= SLOWEST_MATE).then(|| (MATE - self.raw.abs()).max(0) as usize)
    }

    /// The score to show to people, for the position that was searched.
    ///
    /// A side at +100 wins about half of its games in self-play. A proven win is about 20,000.
    pub fn centipawns(self, position: &Position) -> i32 {
        if is_decisive(self.raw) {
            return self.raw.signum() * (TABLEBASE_CENTIPAWNS + self.raw.abs() - TABLEBASE_WIN);
        }
        self.scale.centipawns(self.raw, position).clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS)
    }

    /// The advantage in pawns, as the evaluation that gave the score values a pawn.
    ///
    /// Unlike [`centipawns`](Self::centipawns), it does not shrink as trades make a draw likelier.
    pub fn pawns(self) -> f64 {
        self.scale.pawns(self.raw)
    }

    /// The chances in self-play from the position that was searched.
    pub fn wdl(self, position: &Position) -> Wdl {
        WinRateModel::shipped(position).wdl(self.centipawns(position))
    }
}

// A draw or a mate is the same on every scale, so scales are not compared.
impl PartialEq for Score {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.raw.cmp(&other.raw)
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Score {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.raw.hash(hasher);
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self { raw: -self.raw, ..self }
    }
}

/// How a score relates to the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// It is the value.
    Exact,
    /// The value is at least this.
    Lower,
    /// The value is at most this.
    Upper,
}

impl Bound {
    #[inline(always)]
    pub(crate) fn of(score: i32, alpha: i32, beta: i32) -> Self {
        if score >= beta {
            Self::Lower
        } else if score > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }

    /// Whether a score with this bound tells on which side of `threshold` the true value lies.
    #[inline(always)]
    pub(crate) fn settles(self, score: i32, threshold: i32) -> bool {
        self != if score >= threshold { Self::Upper } else { Self::Lower }
    }
}
