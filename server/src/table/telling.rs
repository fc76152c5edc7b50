//! What a game tells its players, and its spectators, who may be told later.

use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use lucena::game::Game;
use lucena::movegen::Color;

use super::gallery::{Gallery, Release};
use super::task::Table;
use crate::lock;
use crate::model::{Side, Sides};
use crate::protocol::{GameMessage, Offers, State, frames, milliseconds};
use crate::room::{News, encode};

impl Table {
    /// Keeps spectators behind, if the site does. No move has its time stored, so after a restart
    /// all of them wait out the delay again.
    pub fn open_gallery(&mut self, now: Instant) {
        let delay = self.tables.waits.spectator_delay;
        if !delay.is_zero() && self.game.outcome().is_none() {
            let start = Game::new(self.game.start().clone(), self.game.time_control());
            self.gallery = Some(Gallery::new(delay, State::of(&start, now), now));
            self.announce_state();
        }
    }

    pub fn announce(&mut self, message: GameMessage<'static>) {
        let text = encode(&message);
        // Players first, so that a crowd of spectators does not stand between them.
        self.audience.tell_each(&text, |role| role.is_some());
        match &mut self.gallery {
            None => self.audience.tell_each(&text, |role| role.is_none()),
            Some(gallery) if self.game.outcome().is_none() => {
                gallery.hold(message, &self.game, Instant::now());
            }
            // Nobody can be helped any more.
            Some(_) => {
                self.gallery = None;
                self.welcome_again(None);
            }
        }
    }

    pub fn announce_state(&mut self) {
        self.announce(GameMessage::State { state: self.state() });
    }

    /// Lets the players know, on whichever page they are, that the game has begun or ended.
    pub fn report_to_players(&self) {
        let Sides { white, black } = self.summary.people();
        white.into_iter().chain(black).for_each(|player| self.tables.report(News::Of(player)));
    }

    pub fn show_gallery(&mut self, now: Instant) {
        let spectators = self.spectators();
        while let Some(gallery) = &mut self.gallery
            && let Some(release) = gallery.release(spectators, now)
        {
            *lock(&self.card.moves_shown) = gallery.moves().to_vec();
            match release {
                Release::WholeGame => self.welcome_again(None),
                Release::Message(message) => {
                    self.audience.tell_each(&encode(&message), |role| role.is_none());
                }
            }
        }
    }

    /// The whole game, as someone in this role may see it.
    pub fn welcome(&self, role: Option<Color>) -> Utf8Bytes {
        let (frames, state, delay) = match self.gallery.as_ref().filter(|_| role.is_none()) {
            None => (frames(&self.game), self.state(), 0),
            Some(gallery) => {
                let moves = gallery.moves().iter().cloned();
                let shown = Game::restore(self.game.start().clone(), None, moves, None)
                    .expect("the moves have been played once");
                let state =
                    State { spectators: self.spectators(), ..gallery.state(Instant::now()) };
                (frames(&shown), state, self.tables.waits.spectator_delay.as_secs())
            }
        };
        let goal = self.summary.terms.variant.get().goal_squares();
        let goal = goal.into_iter().map(|square| square.to_string()).collect();
        let you = role.map(Side::from);
        encode(&GameMessage::Game { summary: &self.summary, you, frames, state, goal, delay })
    }

    pub fn welcome_again(&mut self, role: Option<Color>) {
        self.audience.tell_each(&self.welcome(role), |other| other == role);
    }

    pub fn state(&self) -> State {
        let now = Instant::now();
        let state = State::of(&self.game, now);
        State {
            paused: self.retry_at.is_some(),
            away: Sides::from_fn(|color| self.grace_ends(color).map(|end| milliseconds(end - now))),
            present: Sides::from_fn(|color| !self.attendance.is_away(color)),
            offers: Offers { rematch: self.rematch_offer.map(Side::from), ..state.offers },
            spectators: self.spectators(),
            ending: self.summary.ending,
            rematch: self.rematch,
            ..state
        }
    }

    fn spectators(&self) -> usize {
        self.audience.roles().filter(Option::is_none).count()
    }
}
