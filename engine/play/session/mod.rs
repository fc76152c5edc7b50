//! A [`Sitting`] of `play`: the game, the engine and the saves.

mod advice;
mod commands;
mod games;
mod question;
mod reviewing;
mod script;

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use lucena::game::{Event, Game, Opening, Outcome, Refusal};
use lucena::internals::text::Line;
use lucena::movegen::{Color, History, Move, Position};
use lucena::review::Adviser;
use lucena::search::Repertoire;
use rand::rngs::Xoshiro256PlusPlus;

pub use self::games::Start;
use self::question::Question;
use self::reviewing::Inquiry;
use super::autosave::Autosave;
use super::saves::Known;
use super::settings::{Players, Settings, Wishes};
use super::study::Study;
use super::thinker::{self, Decision, Thinker};
use crate::terminal::{Notice, Prompt, Sitting, task, text};

const REVIEW_OFFER: &str = "Type review to see what went wrong, and to try again.";

pub struct Session {
    game: Game,
    wishes: Wishes,
    settings: Settings,
    /// What `new` starts from, if not the variant's own start. Odds come off either.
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

impl Sitting for Session {
    fn submit(&mut self, line: &str) {
        self.obey(line);
    }

    /// Lets a flag fall and the engine play.
    fn advance(&mut self, is_watched: bool) -> io::Result<()> {
        let flag_fall = self.game.tick(Instant::now());
        if !flag_fall.is_empty() {
            self.record(Ok(flag_fall));
        }
        self.follow_inquiry();
        let pace = if is_watched { self.pace() } else { Duration::ZERO };
        if let Some(decision) = self.thinker.decision(pace) {
            self.carry_out(decision);
        }
        if self.is_engines_turn() && !self.is_paused && self.thinker.thinking_since().is_none() {
            let mut opponent = self.settings.difficulty.opponent(self.game_seed);
            opponent.repertoire = self.repertoire.clone();
            self.thinker.think(&self.game, &opponent, self.adviser.tablebases.clone())?;
        }
        Ok(())
    }

    fn patience(&self) -> Duration {
        let inquiring_since = self.inquiry.as_ref().map(|inquiry| inquiry.task.started);
        match inquiring_since.or(self.thinker.thinking_since()) {
            None if self.awaits_engine() => Duration::ZERO,
            since => task::patience(since),
        }
    }

    fn next_due(&self, waiting: &VecDeque<Line>, is_interactive: bool) -> Option<usize> {
        self.due_line(waiting, is_interactive)
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// In a review, it leaves the real one at the error.
    fn game(&self) -> &Game {
        self.study.as_ref().map_or(&self.game, Study::board)
    }

    fn focus(&self) -> usize {
        self.study.as_ref().and_then(Study::ply).unwrap_or(self.game.plies().len())
    }

    fn bottom(&self) -> Color {
        self.bottom
    }

    fn hint(&self) -> Option<Move> {
        self.hint
    }

    fn name(&self, color: Color) -> String {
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

    fn status(&self) -> String {
        let check = if self.game.position().is_check() { "Check! " } else { "" };
        if let Some(status) = self.review_status() {
            status
        } else if let Some(outcome) = self.game.outcome() {
            format!("{outcome}. {}", outcome.result())
        } else if self.is_paused {
            "Paused.".to_owned()
        } else if self.awaits_engine() {
            format!("{check}Lucena is thinking...")
        } else if self.players() == Players::TwoPeople {
            format!("{check}{} to move.", self.game.position().side_to_move())
        } else {
            format!("{check}Your move.")
        }
    }

    fn buttons(&self) -> &'static [&'static str] {
        if self.is_reviewing() {
            &["back", "next", "answer", "done"]
        } else if self.game.outcome().is_some() {
            &["review", "new", "undo", "help", "quit"]
        } else if self.is_paused {
            &["resume", "flip", "help", "quit"]
        } else {
            &["undo", "hint", "flip", "help", "quit"]
        }
    }

    fn prompt(&self) -> Option<Prompt> {
        self.question.as_ref().map(Question::prompt)
    }

    fn is_reviewing(&self) -> bool {
        self.study.is_some() || self.inquiry.is_some()
    }

    /// In an open game, or at an error of a review.
    fn awaits_person(&self) -> bool {
        if self.is_reviewing() {
            return self.inquiry.is_none() && self.study.as_ref().and_then(Study::ply).is_some();
        }
        self.game.outcome().is_none() && !self.is_engines_turn()
    }

    fn awaits_engine(&self) -> bool {
        self.inquiry.is_some() || (self.is_engines_turn() && !self.is_paused)
    }

    fn is_exhibition(&self) -> bool {
        self.players() == Players::TwoEngines
    }
}

impl Session {
    fn focus_history(&self) -> History {
        let mut history = self.game.history().clone();
        while history.plies().len() > self.focus() && history.pop().is_some() {}
        history
    }

    fn players(&self) -> Players {
        self.settings.players
    }

    fn is_engines_turn(&self) -> bool {
        self.game.outcome().is_none()
            && self.players().is_engine(self.game.position().side_to_move())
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
        (self.thinker.thinking_since())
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
            self.notices.push(Notice::Afterword(REVIEW_OFFER));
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
