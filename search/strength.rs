//! Playing less well, the way that people do.
//!
//! A weak level searches few nodes, so it misses deep tactics, and it misjudges every position by a
//! random amount, so it prefers plausible second-best moves. It always plays what it believes best.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::Limits;
use crate::movegen::{History, Move};

/// The ratings of levels 1 to 9.
const LEVEL_ELOS: [u32; 9] = [600, 880, 1100, 1300, 1500, 1700, 1880, 2060, 2400];

/// A rating, the nodes after which it starts no new iteration, and its largest misjudgement in raw
/// units. Ratings in between are interpolated. `docs/levels.md` tells how they were measured.
const ANCHORS: [(u32, u32, u32); 12] = [
    (600, 1, 1500),
    (800, 10, 1000),
    (1000, 35, 650),
    (1200, 110, 420),
    (1400, 330, 265),
    (1600, 900, 170),
    (1800, 2800, 100),
    (2000, 10_000, 50),
    (2200, 45_000, 20),
    (2400, 90_000, 14),
    (2600, 180_000, 10),
    (2800, 500_000, 8),
];

/// An iteration is cut short at this many times the node budget.
const HARD_LIMIT_FACTOR: u64 = 4;

/// How well to play. The default is full strength.
///
/// Below full strength a move depends only on the game, the limits and [`Limits::seed`]: not on the
/// machine, the network, the tablebases, the threads, the hash table or earlier searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Strength(Kind);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Kind {
    Random,
    Rated(u32),
    #[default]
    Full,
}

impl Strength {
    /// As well as Lucena can.
    pub const FULL: Self = Self(Kind::Full);
    /// The level of full strength.
    pub const MAX_LEVEL: u32 = 10;
    /// The ratings that [`elo`](Self::elo) tells apart.
    pub const ELO_RANGE: RangeInclusive<u32> = ANCHORS[0].0..=ANCHORS[ANCHORS.len() - 1].0;

    /// Level 0 moves at random, and [`MAX_LEVEL`](Self::MAX_LEVEL) or more is full strength.
    pub fn level(level: u32) -> Self {
        match level.checked_sub(1) {
            None => Self(Kind::Random),
            Some(index) => LEVEL_ELOS.get(index as usize).map_or(Self::FULL, |&elo| Self::elo(elo)),
        }
    }

    /// About this rating, clamped to [`ELO_RANGE`](Self::ELO_RANGE).
    pub fn elo(elo: u32) -> Self {
        Self(Kind::Rated(elo.clamp(*Self::ELO_RANGE.start(), *Self::ELO_RANGE.end())))
    }

    /// The rating aimed at, or `None` for random play and full strength.
    pub fn rating(self) -> Option<u32> {
        match self.0 {
            Kind::Rated(elo) => Some(elo),
            Kind::Random | Kind::Full => None,
        }
    }
}

/// The limits that bring about the wanted strength, or `None` at full strength.
pub(super) fn handicapped(limits: &Limits, history: &History, moves: &[Move]) -> Option<Limits> {
    let mut limits = (limits.strength != Strength::FULL).then(|| limits.clone())?;
    let moment = history.position().key().wrapping_add(history.plies().len() as u64);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(limits.seed ^ moment);
    if let Some(elo) = limits.strength.rating() {
        // With the same errors at every move, it would keep returning to a position that it overrates.
        limits.seed = random.next_u64();
        let (nodes, misjudgement) = handicap(elo);
        let at_most =
            |limit: Option<u64>, most: u64| Some(limit.map_or(most, |limit| limit.min(most)));
        limits.soft_nodes = at_most(limits.soft_nodes, nodes.into());
        limits.nodes = at_most(limits.nodes, HARD_LIMIT_FACTOR * u64::from(nodes));
        limits.variety = limits.variety.max(misjudgement);
    } else {
        limits.search_moves = moves.choose(&mut random).copied().into_iter().collect();
        limits.depth = Some(1);
    }
    Some(limits)
}

/// The node budget and the largest misjudgement at a rating.
fn handicap(elo: u32) -> (u32, u32) {
    let upper = ANCHORS.partition_point(|anchor| anchor.0 < elo).clamp(1, ANCHORS.len() - 1);
    let (low, high) = (ANCHORS[upper - 1], ANCHORS[upper]);
    let blend =
        |from: u32, to: u32| (from * (high.0 - elo) + to * (elo - low.0)) / (high.0 - low.0);
    (blend(low.1, high.1), blend(low.2, high.2))
}

/// The error, up to `largest` either way, that a seed makes in judging the position with this key.
#[inline(always)]
pub(super) fn misjudgement(key: u64, seed: u64, largest: u32) -> i32 {
    if largest == 0 {
        return 0;
    }
    const MOST: u32 = 2000;
    let largest = largest.min(MOST);
    // Multiplying by an odd constant mixes the seed into the high bits.
    let bits = (key ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    // The sum of two draws makes small errors common and large ones rare.
    let draw = |bits: u64| (((bits & 0xffff) * u64::from(largest + 1)) >> 16) as i32;
    draw(bits >> 48) - draw(bits >> 32)
}
