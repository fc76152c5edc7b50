//! What an action on a game answers: what happened, or why nothing did.

use std::fmt;

use super::{Offer, Outcome, Ply};
use crate::movegen::{Color, MoveError};

/// Something that happened in a game. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A move was played, or redone.
    Moved(Ply),
    /// A move was taken back. If the game was over, it is open again.
    Undone(Ply),
    /// This side made an offer.
    Offered(Color, Offer),
    /// This side declined the other's offer.
    Declined(Color, Offer),
    /// An offer no longer stands, because the game has moved on.
    Lapsed(Offer),
    /// The game ended. It is always the last event of its action.
    Ended(Outcome),
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moved(ply) => ply.fmt(formatter),
            Self::Undone(ply) => write!(formatter, "{}'s {} is taken back.", ply.color, ply.san),
            Self::Offered(color, Offer::Draw) => write!(formatter, "{color} offers a draw."),
            Self::Offered(color, offer) => write!(formatter, "{color} asks for a {offer}."),
            Self::Declined(color, offer) => write!(formatter, "{color} declines the {offer}."),
            Self::Lapsed(offer) => write!(formatter, "The {offer} offer has lapsed."),
            Self::Ended(outcome) => write!(formatter, "{outcome}."),
        }
    }
}

/// Why an action was refused. The game is exactly as it was. It displays as a phrase for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// It is the other side's move.
    #[error("it is not your turn")]
    NotYourTurn,
    /// The move was meant for another position.
    #[error("that move was meant for ply {seen}, but the game is at ply {current}")]
    Stale {
        /// The plies that the sender had seen.
        seen: usize,
        /// The plies that have been played.
        current: usize,
    },
    /// The move is unreadable or illegal.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The position has not occurred three times, and fifty moves have not passed.
    #[error("there is no draw to claim: no threefold repetition, and not yet fifty quiet moves")]
    NothingToClaim,
    /// The other side has made no such offer.
    #[error("no {0} has been offered to you")]
    NotOffered(Offer),
    /// This side's offer already stands, or was declined and no move has been played since.
    #[error("you have already offered a {0} in this position")]
    AlreadyOffered(Offer),
    /// No move can be taken back.
    #[error("there is no move to take back")]
    NothingToUndo,
    /// No move has been taken back.
    #[error("there is no move to redo")]
    NothingToRedo,
    /// Both sides have moved.
    #[error("both sides have moved, so the game cannot be aborted")]
    TooLateToAbort,
}
