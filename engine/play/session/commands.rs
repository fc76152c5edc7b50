//! Carrying out what is typed. Every command works while the engine thinks, and after the end.

use std::time::Instant;

use lucena::game::{Attempt, Offer, Refusal};
use lucena::movegen::{Color, MoveError};

use super::{Notice, Question, Session};
use crate::play::command::Command;
use crate::play::settings::{Difficulty, Players};
use crate::play::{text, thinker};

impl Session {
    /// Takes one line from the player: a move, a command or an answer.
    pub fn submit(&mut self, line: &str) {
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
        match command {
            Command::Move(text) => self.play(text),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Hint => self.suggest(),
            Command::Moves => self.list_legal_moves(),
            Command::History if self.game.plies().is_empty() => {
                self.remark("No move has been played.")
            }
            Command::History => self.page("Moves played", text::score_sheet(self.game.plies())),
            Command::Board => self.notices.push(Notice::Board),
            Command::Pieces => self.page("Pieces", text::piece_list(self.game.position())),
            Command::Fen => self.page("FEN", self.game.position().to_string()),
            Command::Flip => {
                self.bottom = !self.bottom;
                self.notices.push(Notice::Board);
            }
            Command::Draw => self.draw(),
            Command::Resign => self.resign(),
            Command::New(color) => {
                self.wishes.color = color.or(self.wishes.color);
                self.begin(self.game.position().variant(), self.game.time_control());
            }
            Command::Level(difficulty) => self.set_difficulty(difficulty),
            Command::Save(path) => self.save(path),
            Command::Load(path) => {
                if let Err(error) = self.load(&path) {
                    self.complain(&format!("{error:#}"));
                }
            }
            Command::Help => self.notices.push(Notice::Help),
            Command::Quit => self.has_quit = true,
        }
    }

    fn page(&mut self, title: &'static str, text: String) {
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
            return self
                .notices
                .push(Notice::Problem(format!("{error}. Type help for the commands.")));
        }
        let color = self.person().unwrap_or(!self.game.position().side_to_move());
        match self.game.play(Attempt::from(text).by(color), Instant::now()) {
            Err(Refusal::Move(MoveError::PromotionNeeded)) => {
                self.question = Some(Question::Promotion(text.to_owned()));
            }
            Err(Refusal::Move(error)) => self.complain(&format!("illegal move: {error}")),
            result => self.record(result),
        }
    }

    fn undo(&mut self) {
        let undone = match self.players() {
            Players::PersonAs(color) => self.game.take_back(color, Instant::now()),
            Players::TwoPeople | Players::TwoEngines => self.game.undo(Instant::now()),
        };
        self.interrupt(undone);
    }

    fn redo(&mut self) {
        let mut redone = self.game.redo(Instant::now());
        if let (Ok(events), Players::PersonAs(_), true) =
            (&mut redone, self.players(), self.awaits_engine())
        {
            // If the engine had not replied yet, there is nothing more to redo, and it thinks afresh.
            events.extend(self.game.redo(Instant::now()).unwrap_or_default());
        }
        self.interrupt(redone);
    }

    fn suggest(&mut self) {
        let is_open = self.game.outcome().is_none();
        self.hint = is_open.then(|| thinker::advice(self.game.history()).best_move).flatten();
        let position = self.game.position();
        match self.hint {
            Some(hint) => self.remark(format!(
                "Hint for {}: {}.",
                position.side_to_move(),
                position.san(hint)
            )),
            None => self.record(Err(Refusal::GameOver)),
        }
    }

    fn list_legal_moves(&mut self) {
        if self.game.outcome().is_some() {
            return self.record(Err(Refusal::GameOver));
        }
        let position = self.game.position();
        let mut moves: Vec<String> =
            position.legal_moves().into_iter().map(|each| position.san(each)).collect();
        moves.sort();
        self.page("Legal moves", moves.join(" "));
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
        } else if thinker::accepts_draw(self.game.history(), !color) {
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
        self.settings.write_tags(self.game.tags_mut(), &self.wishes.names);
        self.thinker.forget();
        self.remark(format!("The engine now plays at {difficulty}."));
        if self.autosave.is_current {
            self.save_automatically();
        }
    }
}
