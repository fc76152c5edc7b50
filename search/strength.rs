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

/// A rating, the nodes after which it starts no new iteration, and its largest misjudgement in raw
/// units. The first nine are levels 1 to 9, and ratings in between are interpolated.
const ANCHORS: [(u32, u32, u32); 14] = [
    (600, 1, 1500),
    (850, 20, 860),
    (1080, 72, 535),
    (1290, 220, 342),
    (1470, 615, 217),
    (1650, 1850, 135),
    (1820, 5680, 80),
    (1960, 20_500, 41),
    (HIGHEST_TABLE_RATING, 90_000, 14),
    // The frozen network takes over, and needs far fewer nodes.
    (HIGHEST_TABLE_RATING + 1, 16_000, 23),
    (2200, 23_000, 19),
    (2400, 45_000, 13),
    (2600, 95_000, 8),
    (2800, 400_000, 3),
];

/// Beyond level 9, piece-square values would need more nodes than a fast game has time for.
const HIGHEST_TABLE_RATING: u32 = 2100;

/// An iteration is cut short at this many times the node budget.
const HARD_LIMIT_FACTOR: u64 = 4;

/// How well to play. The default is full strength.
///
/// Below full strength a move depends only on the game, the limits and [`Limits::seed`]: not on the
/// machine, the evaluation, the tablebases, the threads, the hash table or earlier searches.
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
        match level {
            0 => Self(Kind::Random),
            Self::MAX_LEVEL.. => Self::FULL,
            _ => Self::elo(ANCHORS[level as usize - 1].0),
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

    /// The highest level that is no stronger.
    pub(super) fn level_reached(self) -> u32 {
        match self.0 {
            Kind::Random => 0,
            Kind::Rated(elo) => {
                (ANCHORS.partition_point(|anchor| anchor.0 <= elo) as u32).min(Self::MAX_LEVEL - 1)
            }
            Kind::Full => Self::MAX_LEVEL,
        }
    }

    /// Whether the frozen network plays, rather than the frozen piece-square values.
    pub(super) fn needs_network(self) -> bool {
        self.rating().is_some_and(|elo| elo > HIGHEST_TABLE_RATING)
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
