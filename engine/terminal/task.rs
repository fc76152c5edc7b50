//! Searching on a thread of its own, so that the front end never waits.

use std::io;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use lucena::search::Control;

/// Work that is under way. Dropping it stops its searches.
pub struct Task<Found> {
    pub started: Instant,
    control: StopOnDrop,
    thread: JoinHandle<Found>,
}

impl<Found: Send + 'static> Task<Found> {
    pub fn spawn(work: impl FnOnce(&Control) -> Found + Send + 'static) -> io::Result<Self> {
        let (started, control) = (Instant::now(), Control::new());
        let own_control = StopOnDrop(control.clone());
        let thread = thread::Builder::new().spawn(move || work(&control))?;
        Ok(Self { started, control: own_control, thread })
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn join(self) -> Found {
        let found = self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        drop(self.control);
        found
    }
}

struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// How long to wait for input while a task has been running since then, or while none is.
pub fn patience(since: Option<Instant>) -> Duration {
    let [shortest, longest, idle] = [1, 25, 100].map(Duration::from_millis);
    // A quick reply is noticed quickly, and a long thought costs few wakings.
    since.map_or(idle, |since| (since.elapsed() / 4).clamp(shortest, longest))
}
