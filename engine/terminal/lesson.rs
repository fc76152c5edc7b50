//! How an error, a try and an answer are put, in a review and in the drill.

use std::time::Instant;

use lucena::game::Game;
use lucena::movegen::{Move, Position};
use lucena::review::{Judgement, Retry};

/// Some words, and the line that they are about.
pub struct Lesson {
    pub words: String,
    pub line: Vec<Move>,
}

impl Lesson {
    /// `3... Nf6?? Allows mate in 1. Then comes 4. Qxf7#.`
    pub fn error(
        before: &Position,
        played: Move,
        judgement: Judgement,
        reason: &str,
        punishment: &[Move],
    ) -> Self {
        Self::about(before, played, &format!("{} {reason}", judgement.symbol()), punishment)
    }

    /// `3... g6: That is best. Black holds the balance. Then comes 4. Qf3 Nf6.`
    pub fn verdict(before: &Position, retry: &Retry) -> Self {
        Self::about(before, retry.chess_move, &format!(": {retry}"), &retry.line)
    }

    /// `Better was 3... g6 4. Qf3 Nf6.`
    pub fn answer(before: &Position, better: &[Move]) -> Self {
        Self { words: format!("Better was {}.", before.san_line(better)), line: better.to_vec() }
    }

    /// A move, what is said of it, and what follows it.
    pub fn about(before: &Position, first: Move, comment: &str, sequel: &[Move]) -> Self {
        let mut words = before.san_line(&[first]) + comment;
        if !sequel.is_empty() {
            words += &format!(" Then comes {}.", before.after(first).san_line(sequel));
        }
        Self { words, line: [&[first], sequel].concat() }
    }
}

/// So many plies of a game, and then a line.
pub fn lay_out(game: &Game, plies: usize, line: &[Move]) -> Game {
    let (now, mut board) = (Instant::now(), game.clone());
    while board.plies().len() > plies && board.undo(now).is_ok() {}
    // A line may run on past the point where the rules end a game.
    let _ = line.iter().try_for_each(|&each| board.play(each, now).map(drop));
    board.stop_clock(now);
    board
}
