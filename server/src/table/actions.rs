//! Everything that changes a game. The rules are asked of a copy, which is kept once it is stored.

use std::time::{Duration, Instant};

use lucena::game::{self, Attempt, Event, Game, Outcome};
use lucena::movegen::{Color, Move};
use tokio::task::JoinSet;

use super::deadlines::impose;
use super::task::{Table, set_clock_going};
use crate::engine::Problem;
use crate::model::{Progress, Sides};
use crate::protocol::{Frame, GameMessage, GameRequest, Offer};
use crate::refusal::{Code, Refusal};

/// How often a paused game tries the store again.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

pub type Ruling = Result<Vec<Event>, game::Refusal>;

impl Table {
    pub async fn answer(
        &mut self,
        color: Color,
        request: GameRequest,
        now: Instant,
    ) -> Result<(), Refusal> {
        match request {
            GameRequest::Move { ply, text } => {
                self.play(Attempt::from(text.as_str()).by(color).at_ply(ply), now).await
            }
            GameRequest::Offer { offer } => self.offer(color, offer, now).await,
            GameRequest::Accept { offer } => self.accept(color, offer, now).await,
            GameRequest::Decline { offer } => self.decline(color, offer, now).await,
            GameRequest::Withdraw { offer } => self.withdraw(color, offer),
            GameRequest::ClaimDraw => self.act(now, |game| game.claim_draw(now)).await,
            GameRequest::Resign => self.act(now, |game| game.resign(color, now)).await,
            GameRequest::Abort => self.act(now, |game| game.abort(now)).await,
            GameRequest::Chat { nonce, text } => self.say(color, nonce, &text, now).await,
            GameRequest::Mute { muted } => self.mute(color, muted).await,
        }
    }

    async fn play(&mut self, attempt: Attempt<'_>, now: Instant) -> Result<(), Refusal> {
        let (before, mover) = (self.game.plies().len(), self.game.position().side_to_move());
        let unanswered = [Offer::Draw, Offer::Takeback]
            .map(|offer| (self.game.offered_by(offer.in_play()?) == Some(!mover)).then_some(offer));
        self.act(now, |game| game.play(attempt, now)).await?;
        let flag_fell_first = self.game.plies().len() == before;
        if flag_fell_first {
            return Err(game::Refusal::GameOver.into());
        }
        // After a premove, its maker has never seen the offer.
        if self.game.outcome().is_none() {
            for offer in unanswered.into_iter().flatten() {
                self.announce(GameMessage::Declined { by: mover.into(), offer, moved: true });
            }
        }
        Ok(())
    }

    /// Starts a search if it is the engine's turn.
    pub fn prompt_engine(&mut self) {
        let strength = self.summary.players[self.game.position().side_to_move()].strength();
        let can_move = self.game.outcome().is_none() && self.retry_at.is_none();
        if let Some(strength) = strength.filter(|_| can_move && self.thinking.is_empty()) {
            let problem = Problem::new(&self.game, strength, self.engine_seed, Instant::now());
            let tables = self.tables.clone();
            self.thinking.spawn(async move { tables.engine.choose(problem).await });
        }
    }

    pub async fn play_engine_move(&mut self, choice: Option<Move>) {
        let (color, now) = (self.game.position().side_to_move(), Instant::now());
        // A refusal here is a fallen flag or a failed write, and both have been dealt with.
        let _ = if let Some(chess_move) = choice {
            self.play(chess_move.into(), now).await
        } else {
            tracing::error!("the engine found no move in game {}, and resigns", self.summary.id.0);
            self.act(now, |game| game.resign(color, now)).await
        };
    }

    /// The one way in which a game changes: by the rules, then in the store, then for everyone.
    pub async fn act(
        &mut self,
        now: Instant,
        action: impl FnOnce(&mut Game) -> Ruling,
    ) -> Result<(), Refusal> {
        let mut next = self.game.clone();
        if action(&mut next)?.is_empty() {
            return Ok(());
        }
        if let Some(ruling) =
            next.outcome().and_then(|outcome| self.attendance.overrule(outcome, now))
        {
            impose(&mut next, ruling, now);
        }
        let played = next.plies().get(self.game.plies().len());
        let frame =
            played.map(|ply| Frame::play(&mut self.game.position().clone(), ply.chess_move));
        if let Some(progress) = self.progress_to(&next, now) {
            match self.tables.store.advance(self.summary.id, progress).await {
                Ok(ending) => self.summary.ending = ending,
                Err(error) => {
                    self.pause(now);
                    return Err(error.into());
                }
            }
            self.retry_at = None;
            self.thinking = JoinSet::new();
            // The time that the write took is on nobody's clock.
            next.stop_clock(now);
            set_clock_going(&mut next, Instant::now());
        }
        self.game = next;
        if self.game.outcome().is_some() {
            self.report_to_players();
        }
        if let Some(frame) = frame {
            self.announce(GameMessage::Moved { frame, state: self.state() });
        } else {
            self.announce_state();
        }
        Ok(())
    }

    /// What must be stored to get from the game as it stands to `next`, if anything.
    fn progress_to(&self, next: &Game, now: Instant) -> Option<Progress> {
        let (had, has, outcome) = (self.game.plies().len(), next.plies().len(), next.outcome());
        if had == has && outcome.is_none() {
            return None;
        }
        let added = next.plies().get(had);
        let added =
            added.and_then(|ply| Some((self.game.position().uci(ply.chess_move?), ply.clock)));
        let clocks = Sides::from_fn(|color| next.remaining(color, now)).both();
        let never_began = outcome == Some(Outcome::Aborted) && self.game.can_abort();
        let away =
            Color::ALL.into_iter().filter(|&color| never_began && self.attendance.is_away(color));
        let missed_by = away.filter_map(|color| self.summary.players[color].id()).collect();
        Some(Progress { kept: had.min(has), added, outcome, clocks, missed_by })
    }

    /// Stops the clock, since it is not a player's fault that their move cannot be stored.
    fn pause(&mut self, now: Instant) {
        self.game.stop_clock(now);
        self.retry_at = Some(Instant::now() + RETRY_INTERVAL);
        self.announce_state();
    }

    pub async fn retry_store(&mut self) {
        let works = self.tables.store.count_pause(self.summary.id).await.is_ok();
        let now = Instant::now();
        self.retry_at = (!works).then_some(now + RETRY_INTERVAL);
        if works {
            set_clock_going(&mut self.game, now);
            self.announce_state();
        }
    }
}

impl From<game::Refusal> for Refusal {
    fn from(refusal: game::Refusal) -> Self {
        match refusal {
            game::Refusal::Stale { .. } => {
                Self::new(Code::Stale, "the position changed before that move arrived")
            }
            game::Refusal::Move(_) | game::Refusal::NotYourTurn => {
                Self::new(Code::Illegal, refusal)
            }
            _ => Self::conflict(refusal),
        }
    }
}
