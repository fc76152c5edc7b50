//! Time controls, and the two-faced clock.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::movegen::Color;
use crate::text::excerpt;

/// The most that a time control gives at once, and that a clock shows. It keeps sums in range.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// The time that each side starts with, and gains with each move.
///
/// As text it is minutes and seconds: `5+3`, `0.5+0`, or `10` with no increment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    base: Duration,
    increment: Duration,
}

/// Text that is not a [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a time control; give minutes (above 0) and seconds of increment, as in 5+3")]
pub struct TimeControlError(String);

impl TimeControl {
    /// Returns `None` if `base` is zero, or if either time is over a year.
    pub fn new(base: Duration, increment: Duration) -> Option<Self> {
        (!base.is_zero() && base.max(increment) <= LONGEST).then_some(Self { base, increment })
    }

    /// The time that each side starts with.
    pub fn base(self) -> Duration {
        self.base
    }

    /// The time that each move adds.
    pub fn increment(self) -> Duration {
        self.increment
    }

    /// Reads `BASE+SECONDS`, where the base counts units of so many seconds.
    pub(crate) fn parse(text: &str, seconds_in_unit: f64) -> Option<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        Self::new(parse_time(base, seconds_in_unit)?, parse_time(increment, 1.0)?)
    }
}

/// Reads a decimal number of units, to the nearest millisecond.
pub(super) fn parse_time(number: &str, seconds_in_unit: f64) -> Option<Duration> {
    let seconds = number.trim().parse::<f64>().ok()? * seconds_in_unit;
    let is_in_range = (0.0..=LONGEST.as_secs_f64()).contains(&seconds);
    is_in_range.then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        Self::parse(text, 60.0).ok_or_else(|| TimeControlError(excerpt(text)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Six places are enough to read back the same millisecond.
        let minutes = (self.base.as_secs_f64() / 60.0 * 1e6).round() / 1e6;
        formatter.pad(&format!("{minutes}+{}", self.increment.as_millis() as f64 / 1000.0))
    }
}

/// Both sides' time, of which at most one runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub control: TimeControl,
    /// What each side had when the clock last started or stopped.
    banked: [Duration; 2],
    running: Option<(Color, Instant)>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, banked: [control.base; 2], running: None }
    }

    pub fn remaining(&self, color: Color, now: Instant) -> Duration {
        let since = self.running.filter(|&(running, _)| running == color);
        let spent = since.map_or(Duration::ZERO, |(_, since)| now.saturating_duration_since(since));
        self.banked[color.index()].saturating_sub(spent)
    }

    /// When the running side's flag will fall.
    pub fn deadline(&self) -> Option<Instant> {
        self.running.map(|(color, since)| since + self.banked[color.index()])
    }

    pub fn start(&mut self, color: Color, now: Instant) {
        self.stop(now);
        self.running = Some((color, now));
    }

    pub fn stop(&mut self, now: Instant) {
        self.banked = Color::ALL.map(|color| self.remaining(color, now));
        self.running = None;
    }

    /// Stops the clock, with these times on it.
    pub fn set(&mut self, remaining: [Duration; 2]) {
        self.banked = remaining.map(|time| time.min(LONGEST));
        self.running = None;
    }

    pub fn run_out(&mut self, color: Color) {
        self.banked[color.index()] = Duration::ZERO;
    }

    /// What `mover` has after a move made now.
    pub fn after_move(&self, mover: Color, now: Instant) -> Duration {
        (self.remaining(mover, now) + self.control.increment).min(LONGEST)
    }
}
