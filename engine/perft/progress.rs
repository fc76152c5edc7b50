//! A progress bar on standard error, for work that turns out to be long.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const FIRST_DRAW: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(200);
const STEPS: u64 = 10_000;

/// Does `work` while a bar shows `progress`, a share from 0 to 1. Only a terminal gets the bar.
pub fn with_bar<T>(progress: impl Fn() -> f64 + Send, work: impl FnOnce(&Bar) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}, {eta} to go");
    let bar = &Bar(ProgressBar::new(STEPS).with_style(style.expect("the template is valid")));
    if bar.0.is_hidden() {
        return work(bar);
    }
    thread::scope(|scope| {
        let (working, finished) = mpsc::channel::<()>();
        let draw = move || {
            let mut wait = FIRST_DRAW;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                bar.0.set_position((progress() * STEPS as f64) as u64);
                wait = REDRAW;
            }
            bar.0.finish_and_clear();
        };
        // Without a thread to draw it there is no bar, and nothing else is lost.
        let _ = thread::Builder::new().spawn_scoped(scope, draw);
        let result = work(bar);
        drop(working);
        result
    })
}

pub struct Bar(ProgressBar);

impl Bar {
    /// Takes the bar off the screen while `print` writes there.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}
