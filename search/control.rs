//! The handle by which another thread steers a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops one search from another thread. Clones control the same search.
///
/// Make a new one for each search. A signal sent before the search begins is not lost.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Control {
    /// A handle for an ordinary search.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle for a search on the opponent's time, which ignores the clock until
    /// [`ponder_hit`](Self::ponder_hit).
    pub fn pondering() -> Self {
        Self(Arc::new(Signals { pondering: true.into(), ..Signals::default() }))
    }

    /// Ends the search as soon as it can, with the best move so far.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Says that the opponent played the expected move, so the clock is now running.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    /// Whether the search is still waiting for [`ponder_hit`](Self::ponder_hit).
    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Ordering::Relaxed)
    }
}
