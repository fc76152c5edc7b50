//! A reviewed game as the player goes through it: one error at a time, to be tried again.

use std::sync::Arc;
use std::time::Instant;

use lucena::game::Game;
use lucena::movegen::{Color, Move};
use lucena::review::{Fault, Judgement, Retry, Review, ReviewedMove};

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
            let counts: String = counts.map(|(kind, count)| counted(kind, count)).collect();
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

    /// Puts the error and its punishment on the board, and says what was wrong.
    pub fn explain(&mut self, game: &Game) -> Option<String> {
        let (reviewed, fault) = self.error()?;
        let played = reviewed.played?;
        let named = reviewed.before.san_line(&[played]);
        let mut words = format!("{named}{} {}", fault.judgement.symbol(), fault.reason);
        if !fault.punishment.is_empty() {
            words += &format!(" Then comes {}.", reviewed.after().san_line(&fault.punishment));
        }
        let line = [&[played], &fault.punishment[..]].concat();
        self.lay_out(game, &line);
        Some(words)
    }

    /// Takes the error off the board, and asks for something better.
    pub fn pose(&mut self, game: &Game) -> Option<String> {
        let mover = self.error()?.0.mover();
        self.lay_out(game, &[]);
        Some(format!("Find a better move for {mover}."))
    }

    /// Puts the better line on the board, and gives its first move with the words.
    pub fn reveal(&mut self, game: &Game) -> Option<(Move, String)> {
        let (reviewed, fault) = self.error()?;
        let better = fault.better.clone();
        let words = format!("Better was {}.", reviewed.before.san_line(&better));
        self.lay_out(game, &better);
        Some((*better.first()?, words))
    }

    /// Puts the player's new move and what follows it on the board, and says how good it is.
    pub fn judge(&mut self, game: &Game, retry: &Retry) -> Option<String> {
        let before = &self.error()?.0.before;
        let mut words = format!("{}: {retry}", before.san_line(&[retry.chess_move]));
        if !retry.line.is_empty() {
            let line = before.after(retry.chess_move).san_line(&retry.line);
            words += &format!(" Then comes {line}.");
        }
        self.lay_out(game, &[&[retry.chess_move], &retry.line[..]].concat());
        Some(words)
    }

    fn lay_out(&mut self, game: &Game, line: &[Move]) {
        let (now, ply) = (Instant::now(), self.ply().unwrap_or(usize::MAX));
        self.board = game.clone();
        while self.board.plies().len() > ply && self.board.undo(now).is_ok() {}
        // A line may run on past the point where the rules end a game.
        let _ = line.iter().try_for_each(|&each| self.board.play(each, now).map(drop));
        self.board.stop_clock(now);
    }
}

fn counted(judgement: Judgement, count: usize) -> String {
    let name = judgement.name().to_lowercase();
    match (count, name.strip_suffix('y')) {
        (1, _) => format!(", 1 {name}"),
        (_, Some(stem)) => format!(", {count} {stem}ies"),
        (_, None) => format!(", {count} {name}s"),
    }
}
