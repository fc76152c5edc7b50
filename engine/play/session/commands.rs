//! Carrying out what is typed. Every command works while the engine thinks, and after the end.

use std::time::Instant;

use lucena::game::{Attempt, Offer, Refusal};
use lucena::movegen::{Color, MoveError};

use super::{Notice, Question, Session};
use crate::play::command::{Command, HELP, ReviewCommand};
use crate::play::settings::{Difficulty, Players};
use crate::terminal::{Promotion, Sitting, text};

impl Session {
    pub(super) fn obey(&mut self, line: &str) {
        if line.trim().is_empty() {
            return;
        }
        if self.question.take().is_some_and(|question| self.answer(question, line)) {
            return;
        }
        match Command::parse(line) {
            Ok(command) => self.execute(command),
            Err(usage) => self.complain(&usage),
        }
    }

    fn execute(&mut self, command: Command<'_>) {
        if matches!(
            command,
            Command::Undo
                | Command::Redo
                | Command::Draw
                | Command::Resign
                | Command::Pause
                | Command::Resume(None)
        ) {
            self.leave_review();
        }
        match command {
            Command::Move(text) => self.play(text),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Hint if self.is_reviewing() => self.review(ReviewCommand::Answer),
            Command::Hint => self.suggest(),
            Command::Evaluate => self.evaluate(),
            Command::Threat => self.show_threat(),
            Command::Moves => self.list_legal_moves(),
            Command::History if self.game.plies().is_empty() => {
                self.remark("No move has been played.")
            }
            Command::History => self.page("Moves played", text::score_sheet(self.game.plies())),
            Command::Board => self.notices.push(Notice::Board),
            Command::Pieces => self.page("Pieces", text::piece_list(&self.focus_position())),
            Command::Rules => self.page("Rules", text::rules(self.game.position().variant())),
            Command::Fen => self.page("FEN", self.focus_position().to_string()),
            Command::Flip => {
                self.bottom = !self.bottom;
                self.notices.push(Notice::Board);
            }
            Command::Pause if !self.is_paused => self.pause(),
            Command::Pause | Command::Resume(None) => self.end_pause(),
            Command::Draw => self.draw(),
            Command::Resign => self.resign(),
            Command::New(color) => self.attempt(|session| session.begin_again(color)),
            Command::Difficulty(difficulty) => self.set_difficulty(difficulty),
            Command::Save(path) => self.save(path),
            Command::Load(path) => self.attempt(|session| session.load(&path)),
            Command::Games => self.attempt(Self::list_games),
            Command::Resume(Some(number)) => self.attempt(|session| session.resume(number)),
            Command::Review(command) => self.review(command),
            Command::Help => self.notices.push(Notice::Help(HELP)),
            Command::Quit => self.has_quit = true,
        }
    }

    pub(super) fn attempt(&mut self, action: impl FnOnce(&mut Self) -> anyhow::Result<()>) {
        if let Err(error) = action(self) {
            self.complain(&format!("{error:#}"));
        }
    }

    pub(super) fn page(&mut self, title: &'static str, text: String) {
        self.notices.push(Notice::Page(title, text));
    }

    /// The side that the person at the keyboard speaks for, if any.
    fn person(&self) -> Option<Color> {
        match self.players() {
            Players::PersonAs(color) => Some(color),
            Players::TwoPeople => Some(self.game.position().side_to_move()),
            Players::TwoEngines => None,
        }
    }

    pub(super) fn play(&mut self, text: &str) {
        // A mistyped command is told apart first, so that it is not answered with "not your turn".
        if let Err(error @ MoveError::Unreadable(_)) = self.game.start().parse_move(text) {
            return self.notices.push(Notice::Problem(text::refusal(&error)));
        }
        if self.is_reviewing() {
            return self.try_again(text);
        }
        let color = self.person().unwrap_or(!self.game.position().side_to_move());
        match self.game.play(Attempt::from(text).by(color), Instant::now()) {
            Err(Refusal::Move(MoveError::PromotionNeeded(types))) => {
                self.question = Some(Question::Promotion(Promotion::new(text, types)));
            }
            Err(Refusal::Move(error)) => self.notices.push(Notice::Problem(text::refusal(&error))),
            result => self.record(result),
        }
    }

    fn undo(&mut self) {
        let was_over = self.game.outcome().is_some();
        let undone = match self.players() {
            Players::PersonAs(color) => self.game.take_back(color, Instant::now()),
            Players::TwoPeople | Players::TwoEngines => self.game.undo(Instant::now()),
        };
        // The finished game keeps its file, and whatever is played instead gets another.
        if was_over && undone.is_ok() {
            self.autosave.file = None;
            self.write_tags();
        }
        self.interrupt(undone);
    }

    fn redo(&mut self) {
        let mut redone = self.game.redo(Instant::now());
        if let (Ok(events), Players::PersonAs(_), true) =
            (&mut redone, self.players(), self.is_engines_turn())
        {
            // If the engine had not replied yet, there is nothing more to redo, and it thinks afresh.
            events.extend(self.game.redo(Instant::now()).unwrap_or_default());
        }
        self.interrupt(redone);
    }

    fn list_legal_moves(&mut self) {
        if self.game.outcome().is_some() && self.focus() == self.game.plies().len() {
            return self.record(Err(Refusal::GameOver));
        }
        self.page("Legal moves", text::move_list(&self.focus_position()));
    }

    pub(super) fn pause(&mut self) {
        let now = Instant::now();
        let flag_fall = self.game.tick(now);
        if self.game.outcome().is_some() {
            return self.record(if flag_fall.is_empty() {
                Err(Refusal::GameOver)
            } else {
                Ok(flag_fall)
            });
        }
        self.game.stop_clock(now);
        self.thinker.forget();
        self.is_paused = true;
        self.remark("The game is paused. Type resume to go on.");
        self.update_autosave();
    }

    fn end_pause(&mut self) {
        if !std::mem::take(&mut self.is_paused) {
            return self.complain("the game is not paused; to open another, type games");
        }
        self.game.start_clock(Instant::now());
        self.remark("The game goes on.");
    }

    fn draw(&mut self) {
        if self.game.claimable_draw().is_some() {
            let claimed = self.game.claim_draw(Instant::now());
            return self.record(claimed);
        }
        let Some(color) = self.person() else {
            return self.complain("you are only watching this game");
        };
        let offered = self.game.offer(color, Offer::Draw, Instant::now());
        self.record(offered);
        if self.game.offered_by(Offer::Draw) != Some(color) {
            return;
        }
        if self.players() == Players::TwoPeople {
            self.question = Some(Question::Draw(!color));
        } else if self.adviser.accepts_draw(self.game.history(), !color) {
            let accepted = self.game.accept(!color, Offer::Draw, Instant::now());
            self.record(accepted);
        } else {
            let declined = self.game.decline(!color, Offer::Draw, Instant::now());
            self.record(declined);
        }
    }

    fn resign(&mut self) {
        let Some(color) = self.person() else {
            return self.complain("you are only watching this game");
        };
        let resigned = self.game.resign(color, Instant::now());
        self.record(resigned);
    }

    fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.wishes.difficulty = Some(difficulty);
        self.settings.difficulty = difficulty;
        self.write_tags();
        self.thinker.forget();
        self.remark(format!("The engine now plays at {difficulty}."));
        self.notices.extend(difficulty.worth().map(Notice::Remark));
        self.update_autosave();
    }

    /// A game that has not begun gets no file for this.
    pub(super) fn update_autosave(&mut self) {
        if self.autosave.file.is_some() {
            self.save_automatically();
        }
    }
}
