//! Playing moves, taking them back, and playing them again.

use std::time::Instant;

use super::{Event, Game, Outcome, Ply, Refusal};
use crate::movegen::{Color, Move, MoveError, Position};

/// A move that someone wants to play: a [`Move`], or text as [`Position::parse_move`] reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt<'text> {
    input: Input<'text>,
    by: Option<Color>,
    seen: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Input<'text> {
    Move(Move),
    Text(&'text str),
}

impl From<Move> for Attempt<'_> {
    fn from(chess_move: Move) -> Self {
        Self { input: Input::Move(chess_move), by: None, seen: None }
    }
}

impl<'text> From<&'text str> for Attempt<'text> {
    fn from(text: &'text str) -> Self {
        Self { input: Input::Text(text), by: None, seen: None }
    }
}

impl Attempt<'_> {
    /// Has the move refused unless it is this side's turn.
    #[must_use]
    pub fn by(self, color: Color) -> Self {
        Self { by: Some(color), ..self }
    }

    /// Has the move refused unless exactly so many plies have been played.
    #[must_use]
    pub fn at_ply(self, ply: usize) -> Self {
        Self { seen: Some(ply), ..self }
    }

    fn resolve(self, position: &Position, current: usize) -> Result<Move, Refusal> {
        if let Some(seen) = self.seen.filter(|&seen| seen != current) {
            return Err(Refusal::Stale { seen, current });
        }
        if self.by == Some(!position.side_to_move()) {
            return Err(Refusal::NotYourTurn);
        }
        let found: Result<Move, MoveError> = match self.input {
            Input::Text(text) => position.parse_move(text),
            Input::Move(given) if position.is_legal(given) => Ok(given),
            Input::Move(given) => position.check_move(given.from(), given.to(), given.promotion()),
        };
        Ok(found?)
    }
}

impl Game {
    /// Plays a move, adds the increment and starts the opponent's clock. Nothing is left to redo.
    pub fn play<'text>(
        &mut self,
        attempt: impl Into<Attempt<'text>>,
        now: Instant,
    ) -> Result<Vec<Event>, Refusal> {
        self.act(now, |game| {
            let chess_move = attempt.into().resolve(game.position(), game.plies.len())?;
            let mover = game.position().side_to_move();
            let clock = game.clock.map(|clock| clock.after_move(mover, now));
            let ply = Ply::play(&mut game.history, Some(chess_move), clock);
            game.undone.clear();
            game.undone_ending = None;
            Ok(game.advance(ply, now))
        })
    }

    /// Takes back one ply, even after the end, and puts the clocks back to where that turn began.
    pub fn undo(&mut self, now: Instant) -> Result<Vec<Event>, Refusal> {
        let ply = self.plies.pop().ok_or(Refusal::NothingToUndo)?;
        self.history.pop();
        if self.undone.is_empty() {
            self.undone_ending = self.outcome.map(|outcome| (outcome, self.clock));
        }
        self.undone.push(ply.clone());
        self.outcome = None;
        self.rewind_clock();
        self.start_clock(now);
        Ok([Event::Undone(ply)].into_iter().chain(self.offers.lapse(None)).collect())
    }

    /// Plays again the ply last taken back, with its clocks, and with the ending that followed it.
    pub fn redo(&mut self, now: Instant) -> Result<Vec<Event>, Refusal> {
        let ply = self.undone.pop().ok_or(Refusal::NothingToRedo)?;
        Ply::play(&mut self.history, ply.chess_move, None);
        Ok(self.advance(ply, now))
    }

    /// How many plies [`redo`](Self::redo) can play again.
    pub fn redoable(&self) -> usize {
        self.undone.len()
    }

    /// Does all that follows from a ply that is already on the board.
    fn advance(&mut self, ply: Ply, now: Instant) -> Vec<Event> {
        let mut events = vec![Event::Moved(ply.clone())];
        events.extend(self.offers.lapse(Some(ply.color)));
        self.plies.push(ply);
        self.rewind_clock();
        // A file may play on past an automatic draw, and redo must be able to follow it.
        if self.undone.is_empty() {
            let ending = self.undone_ending.take();
            let on_board = || Some((Outcome::on_board(&self.history)?, self.clock));
            if let Some((outcome, clock)) = ending.or_else(on_board) {
                self.clock = clock;
                events.push(self.end(outcome, now));
            }
        }
        self.start_clock(now);
        events
    }
}
