//! Everything that changes a game. The rules are asked of a copy, which is kept once it is stored.

use std::time::{Duration, Instant};

use lucena::game::{self, Attempt, Event, Game, Outcome};
use lucena::movegen::{Color, Move};
use tokio::task::JoinSet;

use super::attendance::Absence;
use super::task::{Table, set_clock_going};
use crate::engine::Problem;
use crate::limits::OFFERS_PER_PLAYER;
use crate::model::{NewGame, Progress, Sides};
use crate::protocol::{Frame, GameMessage, GameRequest, Offer};
use crate::refusal::{Code, Refusal};

/// How often a paused game tries the store again.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

type Ruling = Result<Vec<Event>, game::Refusal>;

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
            GameRequest::ClaimDraw => self.act(now, |game| game.claim_draw(now)).await,
            GameRequest::Resign => self.act(now, |game| game.resign(color, now)).await,
            GameRequest::Abort => self.act(now, |game| game.abort(now)).await,
            GameRequest::Chat { nonce, text } => self.say(color, nonce, &text, now).await,
            GameRequest::Mute { muted } => self.mute(color, muted).await,
        }
    }

    async fn play(&mut self, attempt: Attempt<'_>, now: Instant) -> Result<(), Refusal> {
        let before = self.game.plies().len();
        self.act(now, |game| game.play(attempt, now)).await?;
        let flag_fell_first = self.game.plies().len() == before;
        if flag_fell_first { Err(game::Refusal::GameOver.into()) } else { Ok(()) }
    }

    async fn offer(&mut self, color: Color, offer: Offer, now: Instant) -> Result<(), Refusal> {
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
            self.announce(&GameMessage::Declined { by: (!color).into(), offer });
        }
        Ok(())
    }

    async fn accept(&mut self, color: Color, offer: Offer, now: Instant) -> Result<(), Refusal> {
        match offer.in_play() {
            Some(offer) => self.act(now, |game| game.accept(color, offer, now)).await,
            None => {
                self.check_rematch_is_offered_to(color)?;
                self.start_rematch().await
            }
        }
    }

    async fn decline(&mut self, color: Color, offer: Offer, now: Instant) -> Result<(), Refusal> {
        if let Some(offer) = offer.in_play() {
            self.act(now, |game| game.decline(color, offer, now)).await?;
        } else {
            self.check_rematch_is_offered_to(color)?;
            self.rematch_offer = None;
            self.announce_state();
        }
        self.announce(&GameMessage::Declined { by: color.into(), offer });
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
            return self.start_rematch().await;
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
    async fn start_rematch(&mut self) -> Result<(), Refusal> {
        let game = NewGame {
            terms: self.summary.terms,
            start: self.game.start().clone(),
            players: self.summary.players.clone().swapped(),
        };
        let id = self.tables.store.add_rematch(self.summary.id, game).await?;
        self.tables.open(id);
        (self.rematch, self.rematch_offer) = (Some(id), None);
        self.announce_state();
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

    /// Ends the game if a flag has fallen or a player has quit.
    pub async fn end_if_overdue(&mut self, now: Instant) {
        let absence = self.attendance.absence(now);
        // A failed write pauses the game, and this is tried again when it goes on.
        let _ = match absence {
            Some(Absence::Of(color)) => self.act(now, |game| game.abandon(color, now)).await,
            Some(Absence::OfBoth) => self.act(now, |game| call_off(game, now)).await,
            None => self.act(now, |game| Ok(game.tick(now))).await,
        };
    }

    /// The one way in which a game changes: by the rules, then in the store, then for everyone.
    async fn act(
        &mut self,
        now: Instant,
        action: impl FnOnce(&mut Game) -> Ruling,
    ) -> Result<(), Refusal> {
        let mut next = self.game.clone();
        if action(&mut next)?.is_empty() {
            return Ok(());
        }
        let has_moved = next.plies().len() > self.game.plies().len();
        if let Some(progress) = progress(&self.game, &next, now) {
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
        if has_moved {
            let frame = Frame::new(&self.game, self.game.plies().len(), self.game.position());
            self.announce(&GameMessage::Moved { frame, state: self.state() });
        } else {
            self.announce_state();
        }
        Ok(())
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

/// What must be stored to get from one state of a game to the next, if anything.
fn progress(before: &Game, after: &Game, now: Instant) -> Option<Progress> {
    let (had, has) = (before.plies().len(), after.plies().len());
    let added = after
        .plies()
        .get(had)
        .and_then(|ply| Some((before.position().uci(ply.chess_move?), ply.clock)));
    let clocks = Sides::from_fn(|color| after.remaining(color, now)).both();
    let outcome = after.outcome();
    (had != has || outcome.is_some()).then(|| Progress {
        kept: had.min(has),
        added,
        outcome,
        clocks,
    })
}

/// Ends a game with no result. `Game::abort` is for players, and refuses once both have moved.
fn call_off(game: &mut Game, now: Instant) -> Ruling {
    let flag_fall = game.tick(now);
    if game.outcome().is_some() {
        return Ok(flag_fall);
    }
    let moves = game.plies().iter().map(|ply| (&ply.san, ply.clock));
    *game = Game::restore(game.start().clone(), game.time_control(), moves, Some(Outcome::Aborted))
        .map_err(|error| error.reason)?;
    Ok(vec![Event::Ended(Outcome::Aborted)])
}

impl Offer {
    /// A rematch is the site's affair, and the others are the game's.
    fn in_play(self) -> Option<game::Offer> {
        match self {
            Self::Draw => Some(game::Offer::Draw),
            Self::Takeback => Some(game::Offer::Takeback),
            Self::Rematch => None,
        }
    }
}

impl From<game::Refusal> for Refusal {
    fn from(refusal: game::Refusal) -> Self {
        let code = match refusal {
            game::Refusal::Stale { .. } => Code::Stale,
            game::Refusal::Move(_) | game::Refusal::NotYourTurn => Code::Illegal,
            _ => Code::Conflict,
        };
        Self::new(code, refusal)
    }
}
