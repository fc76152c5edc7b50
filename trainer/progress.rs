//! Showing how far a long job has come, on standard error.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use lucena::internals::text::printable;

const BAR_INTERVAL: Duration = Duration::from_millis(250);
const LOG_INTERVAL: Duration = Duration::from_secs(60);

/// A bar on a terminal. Elsewhere, a line a minute.
pub struct Progress {
    bar: ProgressBar,
    total: u64,
    done: u64,
    started: Instant,
    last_shown: Instant,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let style =
            ProgressStyle::with_template("{bar:16} {wide_msg}").expect("the template is valid");
        let started = Instant::now();
        Self {
            bar: ProgressBar::new(total).with_style(style),
            total,
            done: 0,
            started,
            last_shown: started,
        }
    }

    pub fn advance(&mut self, positions: u64) {
        self.done += positions;
        let interval = if self.bar.is_hidden() { LOG_INTERVAL } else { BAR_INTERVAL };
        if self.last_shown.elapsed() < interval {
            return;
        }
        self.last_shown = Instant::now();
        let seconds_left = self.total.saturating_sub(self.done) as f64 / self.rate().max(1.0);
        let message = format!(
            "{}, {} left",
            self.summary(),
            HumanDuration(Duration::from_secs(seconds_left as u64))
        );
        if self.bar.is_hidden() {
            note(&message);
        } else {
            self.bar.set_position(self.done);
            self.bar.set_message(message);
        }
    }

    pub fn is_complete(&self) -> bool {
        self.done >= self.total
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f32 {
        self.done as f32 / self.total as f32
    }

    /// Writes an epoch's mean losses to standard output, with the bar out of the way.
    pub fn report_losses(
        &self,
        epoch: u32,
        [training, held_out, results]: [f64; 3],
    ) -> io::Result<()> {
        self.bar.suspend(|| {
            writeln!(
                io::stdout(),
                "epoch {epoch}: loss {training:.6} in training, {held_out:.6} held out, \
                 {results:.6} against held-out results"
            )
        })
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
        note(&self.summary());
    }

    fn rate(&self) -> f64 {
        self.done as f64 / self.started.elapsed().as_secs_f64()
    }

    fn summary(&self) -> String {
        format!("{} positions, {} a second", HumanCount(self.done), HumanCount(self.rate() as u64))
    }
}

/// Writes a line to standard error. If that is closed, the job goes on without it.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}
