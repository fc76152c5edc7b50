//! Searches of other sizes, for the questions that a review asks on the side.

use std::time::Duration;

use crate::search::Limits;

/// The share of the limits that a search gets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Three times the limits, for a bad error that shows no tactic.
    Deep,
    Full,
    Quarter,
    Glance,
}

impl Effort {
    /// A search that is any smaller than these is no use, so a share is not cut below them.
    const LEAST_DEPTH: u32 = 5;
    const LEAST_NODES: u64 = 2000;
    const LEAST_TIME: Duration = Duration::from_millis(2);
    /// So many plies less take about a quarter of the time.
    const PLIES_IN_A_QUARTER: u32 = 3;
    const DEEP_FACTOR: u32 = 3;
    const DEEP_PLIES: u32 = 2;

    fn deepened(limits: &Limits) -> Limits {
        let nodes = |nodes: u64| nodes.saturating_mul(Self::DEEP_FACTOR.into());
        Limits {
            depth: limits.depth.map(|depth| depth.saturating_add(Self::DEEP_PLIES)),
            nodes: limits.nodes.map(nodes),
            soft_nodes: limits.soft_nodes.map(nodes),
            move_time: limits.move_time.map(|time| time.saturating_mul(Self::DEEP_FACTOR)),
            ..Limits::default()
        }
    }

    pub fn share_of(self, limits: &Limits) -> Limits {
        let quarterings = match self {
            Self::Deep => return Self::deepened(limits),
            Self::Full => 0,
            Self::Quarter => 1,
            Self::Glance => 2,
        };
        let (divisor, plies) = (4_u32.pow(quarterings), Self::PLIES_IN_A_QUARTER * quarterings);
        let nodes = |nodes: u64| (nodes / u64::from(divisor)).max(Self::LEAST_NODES).min(nodes);
        Limits {
            depth: limits
                .depth
                .map(|depth| depth.saturating_sub(plies).max(Self::LEAST_DEPTH).min(depth)),
            nodes: limits.nodes.map(nodes),
            soft_nodes: limits.soft_nodes.map(nodes),
            move_time: limits
                .move_time
                .map(|time| (time / divisor).max(Self::LEAST_TIME).min(time)),
            ..Limits::default()
        }
    }
}
