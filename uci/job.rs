//! What the two threads share about one lengthy command.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::command::Lengthy;
use crate::search::Control;

/// A lengthy command, from the moment it is read. Signals that come before it starts are kept.
pub struct Job {
    pub command: Lengthy,
    pub received: Instant,
    /// Signalled only while `state` is locked, so that whoever waits for it misses nothing.
    pub control: Control,
    state: Mutex<State>,
    released: Condvar,
}

#[derive(Default)]
struct State {
    phase: Phase,
    /// How many `isready` wait for it to start.
    pings: usize,
    on_stop: Option<Box<dyn FnOnce() + Send>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Queued,
    Running,
    /// Only its last line is still to be sent, if that.
    Finished,
}

impl Job {
    pub fn new(command: Lengthy, received: Instant) -> Self {
        let pondering = matches!(&command, Lengthy::Search(go) if go.ponder);
        Self {
            command,
            received,
            control: if pondering { Control::pondering() } else { Control::new() },
            state: Mutex::default(),
            released: Condvar::new(),
        }
    }

    pub fn is_search(&self) -> bool {
        matches!(self.command, Lengthy::Search(_))
    }

    /// Whether only the client can end it.
    pub fn is_endless(&self) -> bool {
        self.control.is_pondering()
            || matches!(&self.command, Lengthy::Search(go) if !go.is_bounded())
    }

    pub fn is_finished(&self) -> bool {
        self.state().phase == Phase::Finished
    }

    pub fn stop(&self) {
        let mut state = self.state();
        self.control.stop();
        if let Some(on_stop) = state.on_stop.take() {
            on_stop();
        }
        self.released.notify_all();
    }

    /// Passes a stop on to work that does not watch [`Self::control`], also one that has been.
    pub fn on_stop(&self, action: impl FnOnce() + Send + 'static) {
        let mut state = self.state();
        if self.control.is_stopped() {
            action();
        } else {
            state.on_stop = Some(Box::new(action));
        }
    }

    pub fn ponder_hit(&self) {
        let _state = self.state();
        self.control.ponder_hit();
        self.released.notify_all();
    }

    /// Notes an `isready`. While the job is queued, the answer falls to whoever starts it.
    pub fn ping(&self) -> Phase {
        let mut state = self.state();
        state.pings += usize::from(state.phase == Phase::Queued);
        state.phase
    }

    /// Marks it as running, and returns how many `readyok` are owed.
    pub fn start(&self) -> usize {
        let mut state = self.state();
        state.phase = Phase::Running;
        state.pings
    }

    /// Marks it as finished. For `go infinite` and `go ponder`, first waits for the client's word.
    ///
    /// Call it before the last line is sent, or the client's next `isready` could overtake the
    /// commands before it, in the belief that a search holds them up.
    pub fn finish(&self) {
        let infinite = matches!(&self.command, Lengthy::Search(go) if go.infinite);
        let is_withheld =
            |_: &mut State| !self.control.is_stopped() && (infinite || self.control.is_pondering());
        let state = self.released.wait_while(self.state(), is_withheld);
        state.unwrap_or_else(PoisonError::into_inner).phase = Phase::Finished;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
