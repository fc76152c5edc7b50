//! What players do besides moving: offers, claims, resigning and leaving.

use std::fmt;
use std::time::Instant;

use super::{Draw, Event, Game, Outcome, Refusal, Win};
use crate::movegen::Color;

/// What one player may propose to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Offer {
    /// To end the game in a draw. It stands until the other side answers or moves.
    Draw,
    /// To take back the proposer's last move, and the reply to it. Any move cancels it.
    Takeback,
}

impl fmt::Display for Offer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Draw => "draw",
            Self::Takeback => "takeback",
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Offers {
    standing: Vec<(Color, Offer)>,
    /// Declined since the last move. Asking again must wait, so that nobody is pestered.
    declined: Vec<(Color, Offer)>,
}

impl Offers {
    /// Cancels what does not outlive a move by `mover`, or with `None` an undo.
    pub fn lapse(&mut self, mover: Option<Color>) -> Vec<Event> {
        self.declined.clear();
        let lapses =
            |&mut (by, offer): &mut (Color, Offer)| offer != Offer::Draw || mover != Some(by);
        self.standing.extract_if(.., lapses).map(|(_, offer)| Event::Lapsed(offer)).collect()
    }

    /// Removes the offer that `color` is answering.
    fn answer(&mut self, color: Color, offer: Offer) -> Result<(), Refusal> {
        let index = self.standing.iter().position(|&standing| standing == (!color, offer));
        self.standing.remove(index.ok_or(Refusal::NotOffered(offer))?);
        Ok(())
    }
}

impl Game {
    /// The side whose offer of this kind awaits an answer.
    pub fn offered_by(&self, offer: Offer) -> Option<Color> {
        self.offers.standing.iter().find(|(_, standing)| *standing == offer).map(|&(by, _)| by)
    }

    /// Makes an offer, once in a position. If the other side has made the same one, accepts it.
    pub fn offer(
        &mut self,
        color: Color,
        offer: Offer,
        now: Instant,
    ) -> Result<Vec<Event>, Refusal> {
        if self.offered_by(offer) == Some(!color) {
            return self.accept(color, offer, now);
        }
        self.act(now, |game| {
            if game.offered_by(offer).is_some() || game.offers.declined.contains(&(color, offer)) {
                return Err(Refusal::AlreadyOffered(offer));
            }
            if offer == Offer::Takeback && !game.has_moved(color) {
                return Err(Refusal::NothingToUndo);
            }
            game.offers.standing.push((color, offer));
            Ok(vec![Event::Offered(color, offer)])
        })
    }

    /// Accepts the other side's offer.
    pub fn accept(
        &mut self,
        color: Color,
        offer: Offer,
        now: Instant,
    ) -> Result<Vec<Event>, Refusal> {
        self.act(now, |game| {
            game.offers.answer(color, offer)?;
            match offer {
                Offer::Draw => Ok(vec![game.end(Outcome::Draw(Draw::Agreement), now)]),
                Offer::Takeback => game.take_back(!color, now),
            }
        })
    }

    /// Declines the other side's offer.
    pub fn decline(
        &mut self,
        color: Color,
        offer: Offer,
        now: Instant,
    ) -> Result<Vec<Event>, Refusal> {
        self.act(now, |game| {
            game.offers.answer(color, offer)?;
            game.offers.declined.push((!color, offer));
            Ok(vec![Event::Declined(color, offer)])
        })
    }

    /// Undoes `color`'s last move and any reply to it, without asking the other side.
    pub fn take_back(&mut self, color: Color, now: Instant) -> Result<Vec<Event>, Refusal> {
        if !self.has_moved(color) {
            return Err(Refusal::NothingToUndo);
        }
        let mut events = self.undo(now)?;
        if self.position().side_to_move() != color {
            events.extend(self.undo(now)?);
        }
        Ok(events)
    }

    /// The draw that either player may claim now.
    pub fn claimable_draw(&self) -> Option<Draw> {
        Draw::claimable(&self.history).filter(|_| self.outcome.is_none())
    }

    /// Ends the game by threefold repetition or the fifty-move rule.
    pub fn claim_draw(&mut self, now: Instant) -> Result<Vec<Event>, Refusal> {
        self.act(now, |game| {
            let draw = game.claimable_draw().ok_or(Refusal::NothingToClaim)?;
            Ok(vec![game.end(Outcome::Draw(draw), now)])
        })
    }

    /// Gives the game to the other side. If that has not the material to win, it is a draw.
    pub fn resign(&mut self, color: Color, now: Instant) -> Result<Vec<Event>, Refusal> {
        self.act(now, |game| {
            let outcome = if game.position().can_win(!color) {
                Outcome::Win(!color, Win::Resignation)
            } else {
                Outcome::Draw(Draw::Resignation)
            };
            Ok(vec![game.end(outcome, now)])
        })
    }

    /// Whether the game is open and one side has yet to move.
    pub fn can_abort(&self) -> bool {
        self.outcome.is_none() && !Color::ALL.into_iter().all(|color| self.has_moved(color))
    }

    /// Calls the game off without a result, if one side has yet to move.
    pub fn abort(&mut self, now: Instant) -> Result<Vec<Event>, Refusal> {
        self.act(now, |game| {
            if !game.can_abort() {
                return Err(Refusal::TooLateToAbort);
            }
            Ok(vec![game.end(Outcome::Aborted, now)])
        })
    }

    /// Records that a side has left. It loses, unless the game could still be aborted, as it then is.
    pub fn abandon(&mut self, color: Color, now: Instant) -> Result<Vec<Event>, Refusal> {
        self.act(now, |game| {
            let loss = Outcome::Win(!color, Win::Abandonment);
            Ok(vec![game.end(if game.can_abort() { Outcome::Aborted } else { loss }, now)])
        })
    }

    fn has_moved(&self, color: Color) -> bool {
        self.plies.iter().any(|ply| ply.color == color)
    }
}
