//! Offers of a draw, a takeback or a rematch, and their answers.

use std::time::Instant;

use lucena::game::{self, Game};
use lucena::movegen::Color;

use super::task::Table;
use crate::limits::OFFERS_PER_PLAYER;
use crate::model::NewGame;
use crate::protocol::{GameMessage, Offer};
use crate::refusal::Refusal;

impl Table {
    pub async fn offer(&mut self, color: Color, offer: Offer, now: Instant) -> Result<(), Refusal> {
        let is_to_engine = self.summary.players[!color].strength().is_some();
        if !is_to_engine {
            self.offer_buckets[color].take(OFFERS_PER_PLAYER, "offers", now)?;
        }
        let Some(in_play) = offer.in_play() else {
            return self.offer_rematch(color, is_to_engine).await;
        };
        // The engine grants every takeback, and plays every game out.
        let ruling = |game: &mut Game| {
            let mut events = game.offer(color, in_play, now)?;
            if is_to_engine && game.outcome().is_none() {
                let answer = if offer == Offer::Takeback { Game::accept } else { Game::decline };
                events.extend(answer(game, !color, in_play, now)?);
            }
            Ok(events)
        };
        self.act(now, ruling).await?;
        if is_to_engine && offer == Offer::Draw {
            self.announce(GameMessage::Declined { by: (!color).into(), offer, moved: false });
        }
        Ok(())
    }

    pub async fn accept(
        &mut self,
        color: Color,
        offer: Offer,
        now: Instant,
    ) -> Result<(), Refusal> {
        match offer.in_play() {
            Some(offer) => self.act(now, |game| game.accept(color, offer, now)).await,
            None => {
                self.check_rematch_is_offered_to(color)?;
                self.start_rematch(color).await
            }
        }
    }

    pub async fn decline(
        &mut self,
        color: Color,
        offer: Offer,
        now: Instant,
    ) -> Result<(), Refusal> {
        if let Some(offer) = offer.in_play() {
            self.act(now, |game| game.decline(color, offer, now)).await?;
        } else {
            self.check_rematch_is_offered_to(color)?;
            self.rematch_offer = None;
            self.announce_state();
        }
        self.announce(GameMessage::Declined { by: color.into(), offer, moved: false });
        Ok(())
    }

    pub fn withdraw(&mut self, color: Color, offer: Offer) -> Result<(), Refusal> {
        if offer != Offer::Rematch {
            return Err(Refusal::conflict("an offer made in play stands until it is answered"));
        }
        let withdrawn = self.rematch_offer.take_if(|by| *by == color);
        withdrawn.ok_or_else(|| Refusal::conflict("you have no offer of a rematch standing"))?;
        self.announce_state();
        Ok(())
    }

    async fn offer_rematch(&mut self, color: Color, is_to_engine: bool) -> Result<(), Refusal> {
        if self.game.outcome().is_none() {
            return Err(Refusal::conflict("a rematch must wait until the game is over"));
        }
        if self.rematch.is_some() {
            return Err(Refusal::conflict("the rematch has already begun"));
        }
        if is_to_engine || self.rematch_offer == Some(!color) {
            return self.start_rematch(color).await;
        }
        self.rematch_offer = Some(color);
        self.announce_state();
        Ok(())
    }

    fn check_rematch_is_offered_to(&self, color: Color) -> Result<(), Refusal> {
        let is_offered = self.rematch_offer == Some(!color);
        if is_offered { Ok(()) } else { Err(Refusal::conflict("no rematch is offered to you")) }
    }

    /// The same terms and the same starting position, with the colours swapped.
    async fn start_rematch(&mut self, asker: Color) -> Result<(), Refusal> {
        let game = NewGame {
            terms: self.summary.terms,
            start: self.game.start().clone(),
            players: self.summary.players.clone().swapped(),
        };
        let added = self.tables.store.add_rematch(self.summary.id, game).await;
        let id = added.map_err(|error| error.told_to(self.summary.players[asker].id()))?;
        self.tables.open(id);
        (self.rematch, self.rematch_offer) = (Some(id), None);
        self.announce_state();
        Ok(())
    }
}

impl Offer {
    /// A rematch is the site's affair, and the others are the game's.
    pub(super) fn in_play(self) -> Option<game::Offer> {
        match self {
            Self::Draw => Some(game::Offer::Draw),
            Self::Takeback => Some(game::Offer::Takeback),
            Self::Rematch => None,
        }
    }
}
