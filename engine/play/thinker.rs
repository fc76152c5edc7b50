//! The engine's thinking, on a thread of its own, so that the front end never waits.

use std::io;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use lucena::game::Game;
use lucena::movegen::{Color, History, Move};
use lucena::search::{Clock, Control, Limits, Opponent, Outcome, Searcher};

/// Enough for sound advice, and quick enough to be had without a thread.
const ADVICE_NODES: u64 = 100_000;

const STACK_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Thinker {
    /// `None` while a thought has it, and until it is first needed.
    searcher: Option<Searcher>,
    thought: Option<Thought>,
}

struct Thought {
    started: Instant,
    control: Control,
    thread: JoinHandle<(Searcher, Option<Decision>)>,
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
    pub fn think(&mut self, game: &Game, opponent: &Opponent) -> io::Result<()> {
        let started = Instant::now();
        let remaining = game.remaining(game.position().side_to_move(), started);
        let clock = remaining
            .zip(game.time_control())
            .map(|(remaining, control)| Clock::new(remaining, control.increment()));
        let (history, limits) = (game.history().clone(), opponent.limits(game.history(), clock));
        let (searcher, control) = (self.searcher.take(), Control::new());
        let thread_control = control.clone();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let mut searcher = searcher.unwrap_or_default();
            let outcome = searcher.search(&history, &limits, &thread_control, |_| {});
            let is_hopeful = outcome.score.centipawns(history.position()) > 0;
            (searcher, outcome.best_move.map(|chess_move| Decision { chess_move, is_hopeful }))
        })?;
        self.thought = Some(Thought { started, control, thread });
        Ok(())
    }

    /// The move, once it has been found and at least `pace` has passed.
    pub fn decision(&mut self, pace: Duration) -> Option<Decision> {
        let is_ready = |thought: &mut Thought| {
            thought.thread.is_finished() && thought.started.elapsed() >= pace
        };
        let thought = self.thought.take_if(is_ready)?;
        let (searcher, decision) =
            thought.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.searcher = Some(searcher);
        decision
    }

    /// Ends any thought, and forgets all that was learnt: with a seed, what is played next must not
    /// depend on how far the thought had come.
    pub fn forget(&mut self) {
        self.searcher = None;
        if let Some(thought) = self.thought.take() {
            thought.control.stop();
        }
    }
}

/// A short search at full strength, whatever the level.
pub fn advice(history: &History) -> Outcome {
    Searcher::new().search(history, &Limits::nodes(ADVICE_NODES), &Control::new(), |_| {})
}

/// Whether the engine, playing `color`, agrees to a draw: when it is losing, or when a long game is level.
pub fn accepts_draw(history: &History, color: Color) -> bool {
    const LOSING: i32 = -150;
    const LEVEL: i32 = 25;
    const LONG_GAME: u32 = 25;
    const ENDGAME_PIECES: u32 = 12;

    let position = history.position();
    let score = advice(history).score.centipawns(position);
    let score = if position.side_to_move() == color { score } else { -score };
    let is_played_out =
        position.fullmove_number() >= LONG_GAME || position.occupied().count() <= ENDGAME_PIECES;
    score <= if is_played_out { LEVEL } else { LOSING }
}
