//! The engine's thought about its move, and the moment that it takes before playing it.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lucena::game::Game;
use lucena::movegen::Move;
use lucena::search::{Clock, Opponent, Searcher, Tablebases};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::terminal::task::Task;
use crate::terminal::text::LOW_TIME;

/// Nobody likes to wait longer for a move that was found at once.
const LONGEST_PAUSE: Duration = Duration::from_secs(6);

#[derive(Default)]
pub struct Thinker {
    /// `None` while a thought has it, and until it is first needed.
    searcher: Option<Searcher>,
    thought: Option<Task<(Searcher, Option<Decision>)>>,
}

/// The engine's move.
#[derive(Clone, Copy)]
pub struct Decision {
    pub chess_move: Move,
    /// Whether it stands well enough to pass up a draw.
    pub is_hopeful: bool,
}

impl Thinker {
    /// When the present thought began, if there is one.
    pub fn thinking_since(&self) -> Option<Instant> {
        self.thought.as_ref().map(|thought| thought.started)
    }

    /// Starts to think of a move in an open game.
    pub fn think(
        &mut self,
        game: &Game,
        opponent: &Opponent,
        tablebases: Option<Arc<Tablebases>>,
    ) -> io::Result<()> {
        let history = game.history().clone();
        let limits = opponent.limits(&history, clock(game, Instant::now()));
        let searcher = self.searcher.take();
        self.thought = Some(Task::spawn(move |control| {
            let mut searcher = searcher.unwrap_or_default();
            searcher.set_tablebases(tablebases);
            let outcome = searcher.search(&history, &limits, control, |_| {});
            let is_hopeful = outcome.score.centipawns(history.position()) > 0;
            (searcher, outcome.best_move.map(|chess_move| Decision { chess_move, is_hopeful }))
        })?);
        Ok(())
    }

    /// The move, once it has been found and at least `pace` has passed.
    pub fn decision(&mut self, pace: Duration) -> Option<Decision> {
        let thought = (self.thought)
            .take_if(|thought| thought.is_finished() && thought.started.elapsed() >= pace)?;
        let (searcher, decision) = thought.join();
        self.searcher = Some(searcher);
        decision
    }

    /// Ends any thought, and forgets all that was learnt: with a seed, what is played next must not
    /// depend on how far the thought had come.
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}

fn clock(game: &Game, now: Instant) -> Option<Clock> {
    let remaining = game.remaining(game.position().side_to_move(), now)?;
    Some(Clock::new(remaining, game.time_control()?.increment()))
}

/// How long a person would take over the move that is due, if the game has clocks.
pub fn deliberation(game: &Game, seed: u64, now: Instant) -> Option<Duration> {
    const OPENING_MOVES: u32 = 5;

    let Clock { remaining, increment, .. } = clock(game, now)?;
    if remaining < LOW_TIME {
        return Some(Duration::ZERO);
    }
    let position = game.position();
    let is_routine = position.fullmove_number() <= OPENING_MOVES
        || position.is_check()
        || game.plies().last().is_some_and(|last| last.captured.is_some());
    let share = Xoshiro256PlusPlus::seed_from_u64(seed ^ position.key())
        .random_range(if is_routine { 0.1..0.3 } else { 0.25..1.0 });
    // The increment arrives only after the move, so it cannot raise the cap.
    let budget = (remaining / 60 + increment / 2).min(remaining / 20).min(LONGEST_PAUSE);
    Some(budget.mul_f64(share))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pauses(time_control: &str, move_number: u32) -> impl Iterator<Item = f64> {
        let position = format!("4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 {move_number}");
        let game = Game::new(position.parse().unwrap(), time_control.parse().ok());
        (0..50).map(move |seed| deliberation(&game, seed, Instant::now()).unwrap().as_secs_f64())
    }

    #[test]
    fn a_move_takes_a_moment_that_varies_and_never_risks_the_flag() {
        assert!(pauses("5+3", 20).all(|seconds| (1.0..=6.0).contains(&seconds)));
        assert!(pauses("5+3", 20).any(|seconds| seconds < 2.5));
        assert!(pauses("5+3", 20).any(|seconds| seconds > 4.0));
        assert!(pauses("5+3", 1).all(|seconds| (0.3..2.0).contains(&seconds)));
        assert!(pauses("0.2+60", 20).all(|seconds| seconds < 1.0));
        assert!(pauses("0.1+0", 20).all(|seconds| seconds == 0.0));
        assert_eq!(deliberation(&Game::default(), 0, Instant::now()), None);
    }
}
