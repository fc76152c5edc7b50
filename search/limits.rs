//! What a search is asked to do, and when it must end.

use std::time::Duration;

use super::{Strength, mate};
use crate::movegen::Move;

/// The deepest iteration that a search runs.
pub const MAX_DEPTH: u32 = 160;

/// Screening the root for short mates costs about as much as 50 nodes. Below this budget, where
/// self-play and the weak levels are, it is left out.
const FEWEST_SCREENED_NODES: u64 = 2000;

/// The limits of one search. They combine, and the first one reached ends it.
///
/// With none set, it runs until it is stopped or reaches [`MAX_DEPTH`].
///
/// ```
/// use std::time::Duration;
///
/// let limits = lucena::search::Limits::depth(20).with_move_time(Duration::from_secs(1)).with_lines(3);
/// assert_eq!((limits.depth, limits.lines), (Some(20), 3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// Stop at this many nodes. The first iteration may take about a thousand all the same.
    pub nodes: Option<u64>,
    /// Start no new iteration after this many nodes. Below 2,000, even short mates may be overlooked.
    pub soft_nodes: Option<u64>,
    /// Stop on finding a mate in this many moves. Up to four, it is found whenever there is one;
    /// the search for a longer one gives up at a depth well beyond it.
    pub mate: Option<u32>,
    /// Think for this long, less the overhead, which takes at most half.
    pub move_time: Option<Duration>,
    /// The clock of the side to move, from which the search budgets its own time.
    pub clock: Option<Clock>,
    /// Time that each move loses on its way to whoever keeps the clock.
    pub move_overhead: Duration,
    /// Consider only these moves. Illegal ones are ignored, and if none is left, all are searched.
    pub search_moves: Vec<Move>,
    /// How many of the best moves get a line and a score of their own: UCI's MultiPV.
    pub lines: usize,
    /// How well to play. A weak level ends the search by itself, within the other limits.
    pub strength: Strength,
    /// Misjudge each position by up to this many raw units, so that games differ.
    pub variety: u32,
    /// Decides what is random in `strength` and `variety`. Keep one seed for a whole game.
    pub seed: u64,
}

impl Limits {
    /// A [`variety`](Self::variety) that chooses differently only among moves that are about as good.
    pub const SLIGHT_VARIETY: u32 = 30;

    /// Search to a depth in plies.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Search a number of nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Search for a fixed time.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Search for as long as suits a clock.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    /// Also stops at a depth in plies.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Also stops at a number of nodes.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Also starts no new iteration after a number of nodes.
    #[must_use]
    pub fn with_soft_nodes(self, nodes: u64) -> Self {
        Self { soft_nodes: Some(nodes), ..self }
    }

    /// Also stops on finding a mate in so many moves.
    #[must_use]
    pub fn with_mate(self, moves: u32) -> Self {
        Self { mate: Some(moves), ..self }
    }

    /// Also stops after a fixed time.
    #[must_use]
    pub fn with_move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Also takes no longer than suits a clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Allows for time that each move loses on its way.
    #[must_use]
    pub fn with_move_overhead(self, move_overhead: Duration) -> Self {
        Self { move_overhead, ..self }
    }

    /// Considers only these moves.
    #[must_use]
    pub fn with_search_moves(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { search_moves: moves.into_iter().collect(), ..self }
    }

    /// Gives so many of the best moves a line of their own.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Plays at this strength.
    #[must_use]
    pub fn with_strength(self, strength: Strength) -> Self {
        Self { strength, ..self }
    }

    /// Misjudges positions by up to this much, so that games differ.
    #[must_use]
    pub fn with_variety(self, variety: u32) -> Self {
        Self { variety, ..self }
    }

    /// Decides what is random.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The mate that is asked for, if it is short enough to be proved or disproved.
    pub(super) fn mate_to_settle(&self) -> Option<u32> {
        self.mate.filter(|moves| (1..=mate::MOST_PLIES as u32 / 2).contains(moves))
    }

    /// Whether the budget is too small to spend any of it on the solver.
    pub(super) fn is_hasty(&self) -> bool {
        self.soft_nodes.is_some_and(|nodes| nodes < FEWEST_SCREENED_NODES)
    }

    /// Mates of up to this many plies, for either side, are known before the search begins.
    pub(super) fn screened_plies(&self) -> usize {
        if self.is_hasty() { 0 } else { self.last_depth().min(3) as usize }
    }

    pub(super) fn last_depth(&self) -> u32 {
        // Reductions hide a mate until the depth is a good deal more than its length.
        let for_mate = self.mate.map(|moves| match self.mate_to_settle() {
            Some(_) => 2 * moves + 6,
            None => moves.saturating_mul(4).saturating_add(16),
        });
        [self.depth, for_mate].into_iter().flatten().fold(MAX_DEPTH, u32::min).max(1)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            soft_nodes: None,
            mate: None,
            move_time: None,
            clock: None,
            move_overhead: Duration::ZERO,
            search_moves: Vec::new(),
            lines: 1,
            strength: Strength::FULL,
            variety: 0,
            seed: 0,
        }
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// What is added after each move.
    pub increment: Duration,
    /// The moves until more time is added. Zero counts as `None`.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock that must last for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}
