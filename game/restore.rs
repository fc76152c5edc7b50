//! Rebuilding a game from what was stored of it.

use std::time::Duration;

use super::{Draw, Game, Outcome, Ply, TimeControl, Win};
use crate::movegen::{MoveError, Position};

/// A stored move that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move stored for ply {ply} cannot be played: {reason}")]
#[non_exhaustive]
pub struct RestoreError {
    /// How many plies came before it.
    pub ply: usize,
    /// What is wrong with it.
    pub reason: MoveError,
}

impl Game {
    /// Rebuilds a game from each move's text and [`clock`](Ply::clock), and from its outcome.
    ///
    /// The clock stands as it did after the last move until [`start_clock`](Self::start_clock), so
    /// the time in between is charged to nobody.
    pub fn restore(
        start: Position,
        time_control: Option<TimeControl>,
        moves: impl IntoIterator<Item = (impl AsRef<str>, Option<Duration>)>,
        outcome: Option<Outcome>,
    ) -> Result<Self, RestoreError> {
        let mut game = Self::new(start, time_control);
        for (ply, (text, clock)) in moves.into_iter().enumerate() {
            let chess_move = game.position().parse_move(text.as_ref());
            let chess_move = chess_move.map_err(|reason| RestoreError { ply, reason })?;
            game.plies.push(Ply::play(&mut game.history, Some(chess_move), clock));
        }
        game.settle(outcome);
        Ok(game)
    }

    /// Stops the clock, with White's and Black's times on it as they were stored in mid-turn.
    pub fn set_remaining(&mut self, remaining: [Duration; 2]) {
        if let Some(clock) = &mut self.clock {
            clock.set(remaining);
        }
    }

    /// Sets the clock and the outcome, once the stored moves are on the board.
    pub(super) fn settle(&mut self, outcome: Option<Outcome>) {
        self.rewind_clock();
        self.outcome = outcome.or_else(|| Outcome::on_board(&self.history));
        let flag_fell =
            matches!(self.outcome, Some(Outcome::Win(_, Win::Time) | Outcome::Draw(Draw::Time)));
        let mover = self.position().side_to_move();
        if let Some(clock) = self.clock.as_mut().filter(|_| flag_fell) {
            clock.run_out(self.outcome.and_then(Outcome::winner).map_or(mover, |winner| !winner));
        }
    }
}
