//! The scoring rule. To replace it, implement [`Scoring`] and name the new rule in `main.rs`.

use lucena::game::{Outcome, Win};
use lucena::movegen::Color;

/// How a scored game ended for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Won,
    Drew,
    Lost,
    /// Lost by staying away past the grace time, or until the flag fell.
    Abandoned,
}

impl Finish {
    /// Returns `None` for an aborted game, which is never scored.
    pub fn of(outcome: Outcome, color: Color) -> Option<Self> {
        match outcome {
            Outcome::Win(winner, _) if winner == color => Some(Self::Won),
            Outcome::Win(_, Win::Abandonment) => Some(Self::Abandoned),
            Outcome::Win(..) => Some(Self::Lost),
            Outcome::Draw(_) => Some(Self::Drew),
            Outcome::Aborted => None,
        }
    }
}

/// The store asks this inside the transaction that ends a game.
pub trait Scoring: Send + Sync {
    /// A new player's score.
    fn initial(&self) -> i32;

    /// What a game adds to a player's score, given both players' scores before it ended.
    fn change(&self, finish: Finish, own: i32, opponent: i32) -> i32;
}

/// The same points whoever the opponent is.
pub struct FixedPoints;

impl FixedPoints {
    const WIN: i32 = 30;
    const LOSS: i32 = -20;
    const ABANDONMENT_PENALTY: i32 = -50;
}

impl Scoring for FixedPoints {
    fn initial(&self) -> i32 {
        1000
    }

    fn change(&self, finish: Finish, _own: i32, _opponent: i32) -> i32 {
        match finish {
            Finish::Won => Self::WIN,
            Finish::Drew => 0,
            Finish::Lost => Self::LOSS,
            Finish::Abandoned => Self::LOSS + Self::ABANDONMENT_PENALTY,
        }
    }
}
