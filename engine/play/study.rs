//! A reviewed game as the player goes through it: one error at a time, to be tried again.

use std::sync::Arc;

use lucena::game::Game;
use lucena::internals::short_of;
use lucena::movegen::{Color, Move};
use lucena::review::{Fault, Retry, Review, ReviewedMove};

use crate::terminal::lesson::{Lesson, lay_out};
use crate::terminal::text::counted;

pub struct Study {
    pub review: Arc<Review>,
    /// The sides whose play is studied.
    sides: Vec<Color>,
    /// The plies at which they erred.
    errors: Vec<usize>,
    /// Which of those is on the board.
    index: usize,
    /// The game up to that error, and then the line that is being talked about.
    board: Game,
}

impl Study {
    pub fn new(review: Review, sides: Vec<Color>, game: &Game) -> Self {
        let faults = sides.iter().flat_map(|&side| review.faults(side));
        let mut errors: Vec<usize> = faults.map(|(ply, _)| ply).collect();
        errors.sort_unstable();
        Self { review: Arc::new(review), sides, errors, index: 0, board: game.clone() }
    }

    pub fn board(&self) -> &Game {
        &self.board
    }

    /// The ply of the error on the board. A game without errors has none.
    pub fn ply(&self) -> Option<usize> {
        self.errors.get(self.index).copied()
    }

    /// The side that the page is seen from, if only one is studied.
    pub fn side(&self) -> Option<Color> {
        self.sides.first().copied().filter(|_| self.sides.len() == 1)
    }

    fn error(&self) -> Option<(&ReviewedMove, &Fault)> {
        let reviewed = &self.review.moves()[self.ply()?];
        Some((reviewed, reviewed.fault.as_ref()?))
    }

    /// Turns to another error, and returns whether there is one that way.
    pub fn step(&mut self, by: isize) -> bool {
        let index = self.index.checked_add_signed(by).filter(|&index| index < self.errors.len());
        self.index = index.unwrap_or(self.index);
        index.is_some()
    }

    /// `White: accuracy 71%, 1 mistake, 2 blunders.` for each side, and the review's remarks.
    pub fn summary(&self) -> impl Iterator<Item = String> {
        self.sides.iter().filter_map(|&side| {
            let accuracy = self.review.accuracy(side)?;
            let counts = self.review.counts(side).into_iter().filter(|&(_, count)| count > 0);
            let counts: String =
                counts.map(|(kind, count)| format!(", {}", counted(count, kind.name()))).collect();
            let counts = if counts.is_empty() { ", no errors" } else { &counts };
            let mut sentences = vec![format!("{side}: accuracy {accuracy:.0}%{counts}.")];
            sentences.extend(self.review.remarks(side, &side.to_string()));
            Some(sentences.join(" "))
        })
    }

    /// `Error 2 of 5`
    pub fn progress(&self) -> String {
        match self.ply() {
            Some(_) => format!("Error {} of {}", self.index + 1, self.errors.len()),
            None => "There is no error to go through".to_owned(),
        }
    }

    /// Puts the error and its punishment on the board, and says what was wrong, but not yet what
    /// was better.
    pub fn explain(&mut self, game: &Game) -> Option<String> {
        let (ReviewedMove { before, played, .. }, fault) = self.error()?;
        let reason = fault.reason.clone().without_spoiler().to_string();
        let punishment =
            short_of(*fault.better.first()?, before.after((*played)?), &fault.punishment);
        let lesson = Lesson::error(before, (*played)?, fault.judgement, &reason, punishment);
        self.teach(game, lesson)
    }

    /// Takes the error off the board, and asks for something better.
    pub fn pose(&mut self, game: &Game) -> Option<String> {
        let words = format!("Find a better move for {}.", self.error()?.0.mover());
        self.teach(game, Lesson { words, line: Vec::new() })
    }

    /// Puts the better line on the board, and gives its first move with the words.
    pub fn reveal(&mut self, game: &Game) -> Option<(Move, String)> {
        let (ReviewedMove { before, played, .. }, fault) = self.error()?;
        let mut lesson = Lesson::answer(before, &fault.better);
        if fault.reason != fault.reason.clone().without_spoiler() {
            let reason = fault.reason.to_string();
            let whole = Lesson::error(before, (*played)?, fault.judgement, &reason, &[]);
            lesson.words += &format!(" {}", whole.words);
        }
        Some((*lesson.line.first()?, self.teach(game, lesson)?))
    }

    /// Puts the player's new move and what follows it on the board, and says how good it is.
    pub fn judge(&mut self, game: &Game, retry: &Retry) -> Option<String> {
        let lesson = Lesson::verdict(&self.error()?.0.before, retry);
        self.teach(game, lesson)
    }

    fn teach(&mut self, game: &Game, lesson: Lesson) -> Option<String> {
        self.board = lay_out(game, self.ply()?, &lesson.line);
        Some(lesson.words)
    }
}
