//! How members stand.

use serde::Serialize;

use super::{Member, Summary};

/// A member's page.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Profile {
    pub member: Member,
    /// Members with the same score share a rank.
    pub rank: u32,
    /// These three count scored games.
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Newest first.
    pub games: Vec<Summary>,
    /// Whether there are older games than these.
    pub more: bool,
}

/// A page of the list of members, best first.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranking {
    pub members: Vec<Ranked>,
    pub more: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranked {
    /// Among all members, whatever was searched for.
    pub rank: u32,
    pub member: Member,
}
