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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    GameOver,
    /// It is the other side's move.
    NotYourTurn,
    /// The move was meant for another position.
    Stale {
        /// The plies that the sender had seen.
        seen: usize,
        /// The plies that have been played.
        current: usize,
    },
    /// The move is unreadable or illegal.
    Move(MoveError),
    /// The position has not occurred three times, and fifty moves have not passed.
    NothingToClaim,
    /// The other side has made no such offer.
    NotOffered(Offer),
    /// This side's offer already stands, or was declined and no move has been played since.
    AlreadyOffered(Offer),
    /// No move can be taken back.
    NothingToUndo,
    /// No move has been taken back.
    NothingToRedo,
    /// Both sides have moved.
    TooLateToAbort,
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => formatter.write_str("the game is over"),
            Self::NotYourTurn => formatter.write_str("it is not your turn"),
            Self::Stale { seen, current } => write!(
                formatter,
                "that move was meant for ply {seen}, but the game is at ply {current}"
            ),
            Self::Move(error) => error.fmt(formatter),
            Self::NothingToClaim => formatter.write_str(
                "there is no draw to claim: no threefold repetition, and not yet fifty quiet moves",
            ),
            Self::NotOffered(offer) => write!(formatter, "no {offer} has been offered to you"),
            Self::AlreadyOffered(offer) => {
                write!(formatter, "you have already offered a {offer} in this position")
            }
            Self::NothingToUndo => formatter.write_str("there is no move to take back"),
            Self::NothingToRedo => formatter.write_str("there is no move to redo"),
            Self::TooLateToAbort => {
                formatter.write_str("both sides have moved, so the game cannot be aborted")
            }
        }
    }
}

impl std::error::Error for Refusal {}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        Self::Move(error)
    }
}
