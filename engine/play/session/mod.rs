//! One sitting at the board: the game, the engine and the saves, with no notion of a terminal.
//!
//! A front end passes on what is typed, calls [`Session::advance`] as time goes by, and shows the
//! [`Notice`]s that result.

mod commands;
mod games;
mod question;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use lucena::game::{Event, Game, Outcome, Refusal};
use lucena::movegen::{Color, Move, Position};
use lucena::search::Repertoire;
use rand::rngs::Xoshiro256PlusPlus;

pub use self::games::Start;
pub use self::question::Question;
use super::saves::Autosave;
use super::settings::{Players, Settings, Wishes};
use super::text::{self, LOW_TIME};
use super::thinker::{Decision, Thinker};

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Event(Event),
    Remark(String),
    Problem(String),
    /// Text that may be long, with a title for it.
    Page(&'static str, String),
    Help,
    /// The board was asked for, or has been turned.
    Board,
    /// Another game has taken the place of the last.
    NewGame,
}

pub struct Session {
    game: Game,
    wishes: Wishes,
    settings: Settings,
    /// What `new` starts from, if not the variant's own start.
    given_start: Option<Position>,
    generator: Xoshiro256PlusPlus,
    /// The source of the engine's choices in this game.
    game_seed: u64,
    repertoire: Repertoire,
    thinker: Thinker,
    autosave: Autosave,
    autosave_has_failed: bool,
    /// Where this game was last saved, and as what. That file is replaced without a question.
    last_save: Option<(PathBuf, String)>,
    bottom: Color,
    hint: Option<Move>,
    question: Option<Question>,
    notices: Vec<Notice>,
    has_quit: bool,
}

impl Session {
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn players(&self) -> Players {
        self.settings.players
    }

    /// The side at the bottom of the board.
    pub fn bottom(&self) -> Color {
        self.bottom
    }

    /// The move last suggested, until the position changes.
    pub fn hint(&self) -> Option<Move> {
        self.hint
    }

    /// What the next line is expected to answer.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Whether the game is open and a person is to move.
    pub fn awaits_person(&self) -> bool {
        self.game.outcome().is_none() && !self.awaits_engine()
    }

    pub fn awaits_engine(&self) -> bool {
        self.game.outcome().is_none()
            && self.players().is_engine(self.game.position().side_to_move())
    }

    pub fn thinking_since(&self) -> Option<Instant> {
        self.thinker.thinking_since()
    }

    /// What to call the player of a side.
    pub fn name(&self, color: Color) -> String {
        if self.players().is_engine(color) {
            return self.settings.engine_name();
        }
        match self.game.tags().get(&color.to_string()).filter(|&name| name != "?") {
            Some(name) => name.to_owned(),
            None if self.players() == Players::TwoPeople => color.to_string(),
            None => "You".to_owned(),
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// How long a front end may wait for input before it calls [`advance`](Self::advance).
    pub fn patience(&self) -> Duration {
        let [shortest, longest] = [1, 25].map(Duration::from_millis);
        match self.thinking_since() {
            // A quick reply is noticed quickly, and a long thought costs few wakings.
            Some(since) => (since.elapsed() / 4).clamp(shortest, longest),
            None if self.awaits_engine() => Duration::ZERO,
            None => Duration::from_millis(100),
        }
    }

    /// Lets a flag fall and the engine play. If it `is_watched`, it moves no faster than the eye
    /// can follow.
    pub fn advance(&mut self, is_watched: bool) -> io::Result<()> {
        let flag_fall = self.game.tick(Instant::now());
        if !flag_fall.is_empty() {
            self.record(Ok(flag_fall));
        }
        let pace = if is_watched { self.pace() } else { Duration::ZERO };
        if let Some(decision) = self.thinker.decision(pace) {
            self.carry_out(decision);
        }
        if self.awaits_engine() && self.thinking_since().is_none() {
            let mut opponent = self.settings.difficulty.opponent(self.game_seed);
            opponent.repertoire = self.repertoire.clone();
            self.thinker.think(&self.game, &opponent)?;
        }
        Ok(())
    }

    /// Saves the clocks as they stand, and returns any last words.
    pub fn finish(mut self) -> String {
        self.thinker.forget();
        let is_worth_keeping = self.autosave.is_current || self.given_start.is_some();
        if !is_worth_keeping {
            return String::new();
        }
        match self.autosave.write(&self.game, self.wishes.book.as_deref()) {
            Err(error) => text::sentence(&format!("{error:#}")),
            Ok(()) if self.game.outcome().is_some() => String::new(),
            Ok(()) => "To go on with this game: lucena play --resume".to_owned(),
        }
    }

    fn pace(&self) -> Duration {
        let pace =
            Duration::from_millis(if self.players() == Players::TwoEngines { 700 } else { 300 });
        // The wait is on the engine's own clock, so it shrinks with the time that is left.
        match self.game.remaining(self.game.position().side_to_move(), Instant::now()) {
            Some(remaining) if remaining < LOW_TIME => Duration::ZERO,
            Some(remaining) => pace.min(remaining / 200),
            None => pace,
        }
    }

    fn carry_out(&mut self, Decision { chess_move, is_hopeful }: Decision) {
        // Two hopeful engines might never stop.
        let wants_draw = !is_hopeful || self.players() == Players::TwoEngines;
        let claim_if_possible = |session: &mut Self| {
            if wants_draw && let Ok(events) = session.game.claim_draw(Instant::now()) {
                session.record(Ok(events));
            }
        };
        claim_if_possible(self);
        if let Ok(events) = self.game.play(chess_move, Instant::now()) {
            self.record(Ok(events));
            claim_if_possible(self);
        }
    }

    /// Records an action that makes the engine's thought, if it has one, useless.
    fn interrupt(&mut self, result: Result<Vec<Event>, Refusal>) {
        if result.is_ok() {
            self.thinker.forget();
        }
        self.record(result);
    }

    /// Passes on what the game answered, and saves whatever changed.
    fn record(&mut self, result: Result<Vec<Event>, Refusal>) {
        let events = match result {
            Ok(events) => events,
            Err(refusal) => return self.complain(&refusal.to_string()),
        };
        if self.game.outcome().is_some() {
            self.thinker.forget();
        }
        self.hint = None;
        self.question.take_if(|question| question.concerns_the_position());
        let has_moved = matches!(events.first(), Some(Event::Moved(_)));
        self.notices.extend(events.into_iter().map(Notice::Event));
        if has_moved
            && self.awaits_person()
            && let Some(draw) = self.game.claimable_draw()
        {
            self.remark(format!("{} can be claimed: type draw.", Outcome::Draw(draw)));
        }
        self.save_automatically();
    }

    fn save_automatically(&mut self) {
        let result = self.autosave.write(&self.game, self.wishes.book.as_deref());
        // Said once, and not again after every move.
        let is_news = !std::mem::replace(&mut self.autosave_has_failed, result.is_err());
        if let (Err(error), true) = (result, is_news) {
            self.complain(&format!("{error:#}"));
        }
    }

    fn remark(&mut self, text: impl Into<String>) {
        self.notices.push(Notice::Remark(text.into()));
    }

    fn complain(&mut self, phrase: &str) {
        self.notices.push(Notice::Problem(text::sentence(phrase)));
    }
}
