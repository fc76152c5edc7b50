//! What time does to a game: flags, absences, and the moments at which its task must wake.

use std::time::Instant;

use lucena::game::{Event, Game, Outcome};
use lucena::movegen::Color;

use super::attendance::Absence;
use super::task::Table;

impl Table {
    pub fn next_deadline(&self) -> Option<Instant> {
        let verdict = self.verdict_due().filter(|_| !self.is_calling_roll);
        let scene = self.gallery.as_ref().and_then(|gallery| gallery.next_due());
        [verdict, scene, self.retry_at, self.headcount_at].into_iter().flatten().min()
    }

    /// When a flag will fall, or a player will have quit.
    pub fn verdict_due(&self) -> Option<Instant> {
        let [white, black] = Color::ALL.map(|color| self.grace_ends(color));
        [self.game.deadline(), white, black].into_iter().flatten().min()
    }

    pub fn grace_ends(&self, color: Color) -> Option<Instant> {
        // The engine waits for as long as a clock lets it, and gives up only on one that never starts.
        let is_awaited =
            self.people().is_ok() || (self.summary.terms.clock.is_some() && self.game.can_abort());
        let counts = is_awaited && self.game.outcome().is_none() && self.retry_at.is_none();
        self.attendance.deadline(color).filter(|_| counts)
    }

    pub async fn meet_deadlines(&mut self, now: Instant) {
        if self.retry_at.is_some_and(|retry_at| retry_at <= now) {
            self.retry_store().await;
        }
        if !self.is_calling_roll && self.verdict_due().is_some_and(|due| due <= now) {
            self.call_roll(now).await;
        }
        if self.headcount_at.take_if(|headcount_at| *headcount_at <= now).is_some() {
            self.announce_state();
        }
        self.show_gallery(now);
    }

    /// A failed network leaves sockets that seem open, so no points change hands until a player
    /// has answered a ping, or every socket of theirs has closed for want of an answer.
    async fn call_roll(&mut self, now: Instant) {
        let is_scored = self.people().is_ok() && !self.game.can_abort();
        if is_scored && self.audience.roles().any(|role| role.is_some()) {
            self.audience.call_roll(|role| role.is_some());
            self.is_calling_roll = true;
        } else {
            self.end_if_overdue(now).await;
        }
    }

    /// Ends the game if a flag has fallen or a player has quit.
    pub async fn end_if_overdue(&mut self, now: Instant) {
        self.is_calling_roll = false;
        if self.verdict_due().is_none_or(|due| due > now) {
            return;
        }
        let has_flag_fallen = self.game.deadline().is_some_and(|deadline| deadline <= now);
        // A failed write pauses the game, and this is tried again when it goes on.
        let _ = match self.attendance.absence(now).filter(|_| !has_flag_fallen) {
            Some(Absence::Of(color)) => self.act(now, |game| game.abandon(color, now)).await,
            Some(Absence::OfBoth) => {
                self.act(now, |game| Ok(impose(game, Outcome::Aborted, now))).await
            }
            None => self.act(now, |game| Ok(game.tick(now))).await,
        };
    }
}

/// Gives a game an outcome that is the site's ruling, and that no player's action could bring.
pub fn impose(game: &mut Game, outcome: Outcome, now: Instant) -> Vec<Event> {
    let clocks = Color::ALL.map(|color| game.remaining(color, now).unwrap_or_default());
    let moves = game.plies().iter().map(|ply| (&ply.san, ply.clock));
    *game = Game::restore(game.start().clone(), game.time_control(), moves, Some(outcome))
        .expect("the moves have been played once");
    game.set_remaining(clocks);
    vec![Event::Ended(outcome)]
}
