//! Playing less well, the way that people do.
//!
//! A weak level searches few nodes, so it misses deep tactics, and it misjudges every position by a
//! random amount, so it prefers plausible second-best moves. It leans towards the moves that people
//! play by habit, and makes some moves at a glance, when it may overlook a capture. It always plays
//! what it believes best.

mod glance;
mod habits;
mod handicap;
mod misjudging;

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use self::glance::Glance;
use self::handicap::{Handicap, LEVELS, NETWORK_RATINGS, network_share};
pub(super) use self::misjudging::Misjudgement;
use super::evaluation::resembles_chess;
use super::{Evaluation, Limits, Network};
use crate::movegen::{History, Move};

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
    pub const ELO_RANGE: RangeInclusive<u32> =
        LEVELS[0].0..=NETWORK_RATINGS[NETWORK_RATINGS.len() - 1].0;

    /// Level 0 moves at random, and [`MAX_LEVEL`](Self::MAX_LEVEL) or more is full strength.
    pub fn level(level: u32) -> Self {
        match level {
            0 => Self(Kind::Random),
            Self::MAX_LEVEL.. => Self::FULL,
            _ => Self::elo(LEVELS[level as usize - 1].0),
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
            Kind::Rated(elo) => LEVELS.partition_point(|level| level.0 <= elo) as u32,
            Kind::Full => Self::MAX_LEVEL,
        }
    }
}

/// How one move is to be searched below full strength.
pub(super) struct Handicapped {
    pub limits: Limits,
    /// The frozen network, or the piece-square values.
    pub evaluation: Evaluation,
    /// How much each move appeals by habit, in raw units.
    pub leanings: Vec<(Move, i32)>,
}

/// The search that brings about the wanted strength, or `None` at full strength.
pub(super) fn handicapped(
    limits: &Limits,
    history: &History,
    moves: &[Move],
) -> Option<Handicapped> {
    let mut limits = (limits.strength != Strength::FULL).then(|| limits.clone())?;
    let moment = history.position().key().wrapping_add(history.plies().len() as u64);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(limits.seed ^ moment);
    let Some(elo) = limits.strength.rating() else {
        limits.search_moves = moves.choose(&mut random).copied().into_iter().collect();
        limits.depth = Some(1);
        return Some(Handicapped {
            limits,
            evaluation: Evaluation::PieceSquare,
            leanings: Vec::new(),
        });
    };
    // With the same errors at every move, it would keep returning to a position that it overrates.
    limits.seed = random.next_u64();
    let needs_network =
        random.random_bool(network_share(elo)) && resembles_chess(history.position().variant());
    let handicap = Handicap::at(elo, if needs_network { &NETWORK_RATINGS } else { &LEVELS });

    let at_most = |limit: Option<u64>, most: u64| Some(limit.map_or(most, |limit| limit.min(most)));
    limits.soft_nodes = at_most(limits.soft_nodes, handicap.nodes.into());
    limits.nodes = at_most(limits.nodes, HARD_LIMIT_FACTOR * u64::from(handicap.nodes));
    limits.variety = limits.variety.max(handicap.misjudgement);

    let leaning = |each| habits::appeal(history, each) * handicap.habit_percent as i32 / 100;
    let mut leanings: Vec<_> = moves.iter().map(|&each| (each, leaning(each))).collect();
    if random.random_ratio(handicap.haste_percent, 100) {
        // The search is left only to put a score on the move.
        let choice = Glance::new(history, handicap, limits.seed).choose(&leanings);
        limits.search_moves = choice.into_iter().collect();
        leanings.clear();
    }
    let evaluation = if needs_network {
        Evaluation::Network(Network::frozen().clone())
    } else {
        Evaluation::PieceSquare
    };
    Some(Handicapped { limits, evaluation, leanings })
}
