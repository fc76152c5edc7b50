//! Watching and stopping a count from another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::PerftError;

/// Another thread's view of a [`Perft`](super::Perft).
#[derive(Clone, Debug)]
pub struct Handle(Arc<State>);

#[derive(Debug, Default)]
struct State {
    stopped: AtomicBool,
    tasks: AtomicUsize,
    finished_tasks: AtomicUsize,
}

impl Handle {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    /// Makes the count in progress return [`PerftError::Stopped`] at once, and every later count of
    /// the same counter too, so a stop that arrives early is not lost.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Roughly how much of the latest count is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let tasks = self.0.tasks.load(Relaxed).max(1);
        self.0.finished_tasks.load(Relaxed).min(tasks) as f64 / tasks as f64
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), PerftError> {
        if self.0.stopped.load(Relaxed) { Err(PerftError::Stopped) } else { Ok(()) }
    }

    pub(super) fn begin(&self, tasks: usize) {
        self.0.finished_tasks.store(0, Relaxed);
        self.0.tasks.store(tasks, Relaxed);
    }

    pub(super) fn finish_task(&self) {
        self.0.finished_tasks.fetch_add(1, Relaxed);
    }
}
