//! Carrying out what is typed in the drill, and saying what comes of it.

use anyhow::{Context, Result};
use lucena::internals::drill::{Attempt, Step};
use lucena::internals::short_of;
use lucena::movegen::MoveError;

use super::Practice;
use crate::terminal::lesson::Lesson;
use crate::terminal::task::Task;
use crate::terminal::{Notice, Promotion, Sitting, text};

const HELP: &str = "\
Type a move, such as e4, Nf3, O-O, e8=Q or g1f3, or one of these:

answer, hint give up, and see the better line
retry        show the position again after a wrong move
next         go on; so does Enter, once the answer is out
skip         leave this position for another time
game         show what you played, and what punishes it
drop         never ask this position again
moves        list the legal moves
board        show the board
pieces       say where the pieces are
rules        say how the variant and its pieces differ from chess
fen          show the position as FEN
flip         turn the board round
help, quit";

impl Practice<'_> {
    pub(super) fn obey(&mut self, line: &str) -> Result<()> {
        let promotion = self.promotion.take();
        if let Some(text) = promotion.as_ref().and_then(|promotion| promotion.completed(line)) {
            return self.try_move(&text);
        }
        let position = self.focus_position();
        match line.trim().to_lowercase().as_str() {
            "quit" | "exit" | "done" => self.ending = Some(Ok(())),
            "help" | "?" => self.notices.push(Notice::Help(HELP)),
            "board" => self.notices.push(Notice::Board),
            "flip" => {
                self.turn.bottom = !self.turn.bottom;
                self.notices.push(Notice::Board);
            }
            "moves" => self.page("Legal moves", text::move_list(&position)),
            "pieces" => self.page("Pieces", text::piece_list(&position)),
            "rules" => self.page("Rules", text::rules(position.variant())),
            "fen" => self.page("FEN", position.to_string()),
            _ if self.judging.is_some() => self.complain("wait a moment"),
            "no" if promotion.is_some() => {}
            "" if !self.turn.is_over => {}
            "" | "next" if self.turn.score.is_some() => self.go_on()?,
            "next" | "skip" => {
                self.skipped.push(self.turn.number);
                self.go_on()?;
            }
            "drop" => self.drop_card()?,
            "game" if self.turn.is_over => self.recall(),
            "game" => self.complain("the game comes after the answer"),
            "answer" | "hint" => self.reveal()?,
            _ if self.turn.is_over => self.complain("this one is over; type next, or help"),
            "retry" => self.ask(),
            _ => self.try_move(line.trim())?,
        }
        Ok(())
    }

    pub(super) fn introduce(&mut self) {
        self.notices.push(Notice::Heading(self.turn.status()));
        if let Some(rules) = self.turn.board.position().variant().summary() {
            self.remark(rules);
        }
        self.ask();
    }

    /// Shows the position with the opponent's last move, and nothing that gives the answer away.
    fn ask(&mut self) {
        self.turn.show(&[]);
        self.notices.push(Notice::Position(None));
        let last_move = self.turn.board.plies().last().map(|ply| format!("{ply} "));
        let task = match self.turn.attempt.made() {
            [] => format!("Find a good move for {}.", self.turn.asked().side_to_move()),
            _ => "Play on.".to_owned(),
        };
        self.remark(last_move.unwrap_or_default() + &task);
    }

    fn try_move(&mut self, text: &str) -> Result<()> {
        let position = self.turn.asked();
        match position.parse_move(text) {
            Ok(tried) => {
                let (adviser, mut attempt) = (self.adviser.clone(), self.turn.attempt.clone());
                let task = Task::spawn(move |control| {
                    let step = attempt.play(tried, &mut adviser.searcher(), control);
                    Some((attempt, step?))
                });
                self.judging = Some(task.context("cannot start a search")?);
                // The piece moves at once, as it would in a game.
                self.turn.show(&[tried]);
                self.look_past_move();
            }
            Err(MoveError::PromotionNeeded(types)) => {
                self.promotion = Some(Promotion::new(text, types));
            }
            Err(error) => self.notices.push(Notice::Problem(text::refusal(&error))),
        }
        Ok(())
    }

    pub(super) fn take_step(&mut self, attempt: Attempt, step: Step) -> Result<()> {
        let (before, asked) = (self.turn.asked(), attempt.exercise());
        let lesson = match &step {
            Step::Onward => {
                let tried = attempt.made()[self.turn.attempt.made().len()];
                self.remark(Lesson::about(&before, tried, ": That is right.", &[]).words);
                self.turn.attempt = attempt;
                self.ask();
                return Ok(());
            }
            Step::SameError => {
                let comment = format!(": That was your {} in the game.", asked.judgement.name());
                let better = self.turn.attempt.answer()[0];
                let punishment = short_of(better, before.after(asked.played), &asked.punishment);
                Lesson::about(&before, asked.played, &comment, punishment)
            }
            Step::Wrong(retry) | Step::Solved(retry) => Lesson::verdict(&before, retry),
        };
        let is_solved = matches!(step, Step::Solved(_));
        self.score(is_solved)?;
        self.turn.show(&lesson.line);
        self.look_past_move();
        self.remark(lesson.words);
        if is_solved {
            self.conclude();
        } else {
            self.remark("Try another move, or type answer.");
        }
        Ok(())
    }

    fn reveal(&mut self) -> Result<()> {
        self.score(false)?;
        let Lesson { words, line } = Lesson::answer(&self.turn.asked(), self.turn.attempt.answer());
        self.turn.show(&line);
        self.turn.hint = line.first().copied();
        self.notices.push(Notice::Position(None));
        self.remark(words);
        self.conclude();
        Ok(())
    }

    /// Gives the reason, and the game that the position came from.
    fn conclude(&mut self) {
        self.turn.is_over = true;
        self.remark(format!("In the game: {}", self.turn.error(false).words));
        self.remark(format!("From {}", self.turn.attempt.exercise().source()));
        self.notices.push(Notice::Heading(self.turn.status() + " Press Enter to go on."));
    }

    fn recall(&mut self) {
        let words = self.turn.show_error();
        self.notices.push(Notice::Position(None));
        self.remark(words);
        self.remark(format!("From {}", self.turn.attempt.exercise().source()));
    }

    fn drop_card(&mut self) -> Result<()> {
        self.change_card(|card| card.dropped = true)?;
        let number = self.turn.number;
        self.remark(format!("Dropped. To undo that: lucena drill restore {number}"));
        self.go_on()
    }

    fn look_past_move(&mut self) {
        self.notices.push(Notice::Position(Some(self.turn.focus + 1)));
    }

    fn page(&mut self, title: &'static str, text: String) {
        self.notices.push(Notice::Page(title, text));
    }

    fn remark(&mut self, text: impl Into<String>) {
        self.notices.push(Notice::Remark(text.into()));
    }

    fn complain(&mut self, phrase: &str) {
        self.notices.push(Notice::Problem(text::sentence(phrase)));
    }
}
