//! A game, what can be asked of it, and its clock.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::agreement::Offers;
use super::clock::Clock;
use super::pgn::{Original, Tags};
use super::{Draw, Event, Outcome, Ply, Refusal, TimeControl, Win};
use crate::movegen::{Color, History, Piece, Position};

/// A game of any variant, from any position, with or without clocks.
///
/// An action that arrives after a flag has fallen is not carried out: it returns the
/// [`Event::Ended`] that [`tick`](Self::tick) would have. So a race has exactly one outcome.
///
/// To act only if the events can be stored, act on a clone, and keep it once they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) start: Position,
    pub(super) history: History,
    pub(super) plies: Vec<Ply>,
    /// The moves that were taken back, the next to redo last.
    pub(super) undone: Vec<Ply>,
    /// How the game stood after the last of those, if it had ended.
    pub(super) undone_ending: Option<(Outcome, Option<Clock>)>,
    pub(super) clock: Option<Clock>,
    pub(super) offers: Offers,
    pub(super) outcome: Option<Outcome>,
    pub(super) tags: Tags,
    pub(super) original: Option<Arc<Original>>,
}

impl Default for Game {
    /// A standard game without clocks.
    fn default() -> Self {
        Self::new(Position::default(), None)
    }
}

impl Game {
    /// A game from `start`. Its clock stands until the first move or [`start_clock`](Self::start_clock).
    pub fn new(start: Position, time_control: Option<TimeControl>) -> Self {
        let history = History::new(start.clone());
        Self {
            start,
            outcome: Outcome::on_board(&history),
            history,
            plies: Vec::new(),
            undone: Vec::new(),
            undone_ending: None,
            clock: time_control.map(Clock::new),
            offers: Offers::default(),
            tags: Tags::roster(),
            original: None,
        }
    }

    /// The position that the game started from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// The current position with the moves behind it, as a search wants it.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The moves played, oldest first. Their number is the game's ply.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The position after so many plies, if that many have been played.
    pub fn position_at(&self, ply: usize) -> Option<Position> {
        let mut position = self.position().clone();
        self.history.plies().get(ply..)?.iter().rev().for_each(|undo| position.unmake(undo));
        Some(position)
    }

    /// The pieces that `color` has captured, from pawns to queens.
    pub fn captured_by(&self, color: Color) -> Vec<Piece> {
        let moves = self.plies.iter().filter(|ply| ply.color == color);
        let mut pieces: Vec<Piece> = moves.filter_map(|ply| ply.captured).collect();
        pieces.sort_by_key(|piece| piece.kind());
        pieces
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The time control, if the game has clocks.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.clock.map(|clock| clock.control)
    }

    /// The time that a side has left, if the game has clocks.
    pub fn remaining(&self, color: Color, now: Instant) -> Option<Duration> {
        self.clock.map(|clock| clock.remaining(color, now))
    }

    /// When the flag of the side to move will fall, if its clock is running.
    pub fn deadline(&self) -> Option<Instant> {
        self.clock?.deadline()
    }

    /// Runs the clock of the side to move, unless it is running or the game is over.
    pub fn start_clock(&mut self, now: Instant) {
        let color = self.position().side_to_move();
        if let (Some(clock), None) = (&mut self.clock, self.outcome)
            && clock.deadline().is_none()
        {
            clock.start(color, now);
        }
    }

    /// Stops the clock until the next move, undo, redo or [`start_clock`](Self::start_clock).
    pub fn stop_clock(&mut self, now: Instant) {
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
        }
    }

    /// Ends the game if a flag has fallen. Call it at the [`deadline`](Self::deadline), or often.
    pub fn tick(&mut self, now: Instant) -> Vec<Event> {
        let mover = self.position().side_to_move();
        if self.outcome.is_some() || self.remaining(mover, now) != Some(Duration::ZERO) {
            return Vec::new();
        }
        let outcome = if self.position().can_win(!mover) {
            Outcome::Win(!mover, Win::Time)
        } else {
            Outcome::Draw(Draw::Time)
        };
        vec![self.end(outcome, now)]
    }

    /// Carries out a player's action, unless the game is over or a flag has fallen first.
    pub(super) fn act(
        &mut self,
        now: Instant,
        action: impl FnOnce(&mut Self) -> Result<Vec<Event>, Refusal>,
    ) -> Result<Vec<Event>, Refusal> {
        if self.outcome.is_some() {
            return Err(Refusal::GameOver);
        }
        let flag_fall = self.tick(now);
        if flag_fall.is_empty() { action(self) } else { Ok(flag_fall) }
    }

    pub(super) fn end(&mut self, outcome: Outcome, now: Instant) -> Event {
        self.stop_clock(now);
        self.offers = Offers::default();
        self.undone.clear();
        self.undone_ending = None;
        self.outcome = Some(outcome);
        Event::Ended(outcome)
    }

    /// Stops the clock, showing what it showed just after the last move.
    pub(super) fn rewind_clock(&mut self) {
        if let Some(control) = self.time_control() {
            self.set_remaining(self.times_after_last_move(control));
        }
    }

    pub(super) fn times_after_last_move(&self, control: TimeControl) -> [Duration; 2] {
        Color::ALL.map(|color| {
            let latest_first = self.plies.iter().rev().filter(|ply| ply.color == color);
            latest_first.filter_map(|ply| ply.clock).next().unwrap_or(control.base())
        })
    }
}
