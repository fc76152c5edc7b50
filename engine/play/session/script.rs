//! When a piped line takes its turn.

use std::collections::VecDeque;
use std::time::Duration;

use lucena::internals::text::Line;

use super::Session;
use crate::play::command::Command;
use crate::terminal::Sitting;

/// A line that comes this soon after the engine began to think was sent without seeing that.
const REACTION_TIME: Duration = Duration::from_millis(50);

/// How long a script's command waits for the engine's reply before it interrupts.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(2);

impl Session {
    /// The next line, unless it should wait for the engine's reply.
    ///
    /// A script sends all of its lines at once, and means each to follow the reply to the one
    /// before. Whoever sends a command in the middle of a thought means it now.
    pub(super) fn due_line(&self, waiting: &VecDeque<Line>, is_interactive: bool) -> Option<usize> {
        // What follows in a review refers to what it is about to show.
        if self.inquiry.is_some() {
            return None;
        }
        let is_scripted = !is_interactive && !self.is_exhibition();
        let Some(since) = self.thinker.thinking_since().filter(|_| is_scripted) else {
            return Some(0);
        };
        let is_live = |line: &Line| line.received > since + REACTION_TIME;
        let (first, is_stuck) = (waiting.front()?, since.elapsed() > SCRIPT_PATIENCE);
        let is_move =
            self.question.is_none() && matches!(Command::parse(&first.text), Ok(Command::Move(_)));
        if !is_move && (is_live(first) || is_stuck) {
            return Some(0);
        }
        // Only in a long thought: a slow script's last line must not overtake its moves.
        let is_quit = |line: &Line| Command::parse(&line.text) == Ok(Command::Quit);
        waiting.iter().position(|line| is_stuck && is_live(line) && is_quit(line))
    }
}
