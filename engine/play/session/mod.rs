//! One sitting at the board: the game, the engine and the saves, with no notion of a terminal.
//!
//! A front end passes on what is typed, calls [`Session::advance`] as time goes by, and shows the
//! [`Notice`]s that result.

mod advice;
mod commands;
mod games;
mod question;
mod reviewing;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use lucena::game::{Event, Game, Opening, Outcome, Refusal};
use lucena::movegen::{Color, History, Move, Position};
use lucena::review::Adviser;
use lucena::search::Repertoire;
use rand::rngs::Xoshiro256PlusPlus;

pub use self::games::Start;
pub use self::question::Question;
use self::reviewing::Inquiry;
use super::autosave::Autosave;
use super::saves::Known;
use super::settings::{Players, Settings, Wishes};
use super::study::Study;
use super::text;
use super::thinker::{self, Decision, Thinker};

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Event(Event),
    Remark(String),
    Problem(String),
    /// Text that may be long, with a title for it.
    Page(&'static str, String),
    Help,
    /// The game has come to an opening with another name.
    Opening(Opening),
    ReviewOffer,
    /// The board was asked for, or has been turned.
    Board,
    /// A review has changed the board. It is to be seen after so many plies, or else at its focus.
    Position(Option<usize>),
    /// What was said before no longer matters.
    Topic,
    /// What the screen says in its status line.
    Heading(String),
    /// Another game has taken the place of the last.
    NewGame,
}

pub const REVIEW_OFFER: &str = "Type review to see what went wrong, and to try again.";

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
    is_paused: bool,
    adviser: Adviser,
    study: Option<Study>,
    inquiry: Option<Inquiry>,
    /// The games as they were last listed, so that their numbers hold while others are saved.
    listed: Option<Vec<PathBuf>>,
    autosave: Autosave,
    autosave_has_failed: bool,
    /// Where this game was last saved. That file is replaced without a question.
    last_save: Option<Known>,
    bottom: Color,
    hint: Option<Move>,
    question: Option<Question>,
    notices: Vec<Notice>,
    has_quit: bool,
}

impl Session {
    /// The game to show. In a review, it leaves the real one at the error.
    pub fn game(&self) -> &Game {
        self.study.as_ref().map_or(&self.game, Study::board)
    }

    /// The plies of that game which lead to the position that a move would be played in.
    pub fn focus(&self) -> usize {
        self.study.as_ref().and_then(Study::ply).unwrap_or(self.game.plies().len())
    }

    pub fn focus_position(&self) -> Position {
        self.game.position_at(self.focus()).unwrap_or_else(|| self.game.position().clone())
    }

    fn focus_history(&self) -> History {
        let mut history = self.game.history().clone();
        while history.plies().len() > self.focus() && history.pop().is_some() {}
        history
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn players(&self) -> Players {
        self.settings.players
    }

    /// The side at the bottom of the board.
    pub fn bottom(&self) -> Color {
        self.bottom
    }

    /// The move last pointed out, until the position changes.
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

    /// Whether a person may move: in an open game, or at an error of a review.
    pub fn awaits_person(&self) -> bool {
        if self.is_reviewing() {
            return self.inquiry.is_none() && self.study.as_ref().and_then(Study::ply).is_some();
        }
        self.game.outcome().is_none() && !self.is_engines_turn()
    }

    /// Whether the engine owes a move, or a review's answer.
    pub fn awaits_engine(&self) -> bool {
        self.is_inquiring() || (self.is_engines_turn() && !self.is_paused)
    }

    pub fn is_inquiring(&self) -> bool {
        self.inquiry.is_some()
    }

    fn is_engines_turn(&self) -> bool {
        self.game.outcome().is_none()
            && self.players().is_engine(self.game.position().side_to_move())
    }

    pub fn thinking_since(&self) -> Option<Instant> {
        self.thinker.thinking_since()
    }

    /// What to call the player of a side.
    pub fn name(&self, color: Color) -> String {
        let is_engine = self.players().is_engine(color);
        if is_engine && self.game.outcome().is_none() {
            return self.settings.engine_name();
        }
        match self.game.tags().get(&color.to_string()).filter(|&name| name != "?") {
            Some(name) => name.to_owned(),
            None if is_engine || self.players() == Players::TwoPeople => color.to_string(),
            None => "You".to_owned(),
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// How long a front end may wait for input before it calls [`advance`](Self::advance).
    pub fn patience(&self) -> Duration {
        let [shortest, longest] = [1, 25].map(Duration::from_millis);
        let inquiring_since = self.inquiry.as_ref().map(|inquiry| inquiry.task.started);
        match inquiring_since.or(self.thinking_since()) {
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
        self.follow_inquiry();
        let pace = if is_watched { self.pace() } else { Duration::ZERO };
        if let Some(decision) = self.thinker.decision(pace) {
            self.carry_out(decision);
        }
        if self.is_engines_turn() && !self.is_paused && self.thinking_since().is_none() {
            let mut opponent = self.settings.difficulty.opponent(self.game_seed);
            opponent.repertoire = self.repertoire.clone();
            self.thinker.think(&self.game, &opponent, self.adviser.tablebases.clone())?;
        }
        Ok(())
    }

    /// Saves the clocks as they stand, and returns any last words.
    pub fn finish(mut self) -> String {
        self.thinker.forget();
        let is_worth_keeping = self.autosave.file.is_some() || self.given_start.is_some();
        if !is_worth_keeping {
            return String::new();
        }
        match self.autosave.write(&self.game, self.wishes.book.as_deref()) {
            Err(error) => text::sentence(&format!("{error:#}")),
            Ok(()) if self.game.outcome().is_some() => String::new(),
            Ok(()) => "To go on with this game: lucena play --resume".to_owned(),
        }
    }

    /// The least time for the engine's move. With clocks, it is spent on the engine's own.
    fn pace(&self) -> Duration {
        let for_the_eye = if self.players() == Players::TwoEngines { 700 } else { 300 };
        (self.thinking_since())
            .and_then(|since| thinker::deliberation(&self.game, self.game_seed, since))
            .unwrap_or(Duration::from_millis(for_the_eye))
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
        let has_ended = matches!(events.last(), Some(Event::Ended(_)));
        if has_ended || matches!(events.first(), Some(Event::Moved(_) | Event::Undone(_))) {
            self.is_paused = false;
        }
        self.question.take_if(|question| question.concerns_the_position());
        let has_moved = matches!(events.first(), Some(Event::Moved(_)));
        self.notices.extend(events.into_iter().map(Notice::Event));
        if has_moved && let Some(opening) = self.game.opening() {
            let before = self.game.opening_at(self.game.plies().len() - 1);
            if before.map(Opening::name) != Some(opening.name()) {
                self.notices.push(Notice::Opening(opening));
            }
        }
        if has_moved
            && self.awaits_person()
            && let Some(draw) = self.game.claimable_draw()
        {
            self.remark(format!("{} can be claimed: type draw.", Outcome::Draw(draw)));
        }
        if has_ended {
            self.offer_review();
        }
        self.save_automatically();
    }

    fn offer_review(&mut self) {
        if !self.game.plies().is_empty() && self.players() != Players::TwoEngines {
            self.notices.push(Notice::ReviewOffer);
        }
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
