//! What a game's clocks say about how each move was made.

use std::fmt;
use std::time::Duration;

use super::ReviewedMove;
use crate::game::TimeControl;
use crate::game::pgn::Record;

/// Time trouble begins when the starting time has shrunk by this factor.
const TIME_TROUBLE: u32 = 10;
/// A moment is this long, or in a slow game the starting time divided by `MOMENTS_IN_A_GAME`.
const MOMENT: Duration = Duration::from_secs(2);
const MOMENTS_IN_A_GAME: u32 = 300;
/// With this much time it is correspondence chess, whose clocks do not show thought.
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// How a move was made, by the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pace {
    /// Less than a tenth of the starting time was left.
    TimeTrouble,
    /// There was time, and it took only a moment: two seconds, or a 300th of the starting time.
    Hasty,
    /// Neither of those.
    Considered,
}

impl Pace {
    /// `time-trouble`, `hasty` or `considered`.
    pub fn name(self) -> &'static str {
        ["time-trouble", "hasty", "considered"][self as usize]
    }

    /// The pace of a ply of the main line, if it has a `[%clk]`.
    pub(super) fn of(record: &Record, ply: usize, control: TimeControl) -> Option<Self> {
        let clock = |ply: usize| record.main_line().moves[ply].notes.clock();
        let left = clock(ply)?;
        // A clock that gains more than the increment has begun a new period.
        let earlier = ply.checked_sub(2).and_then(clock);
        let spent = earlier.and_then(|earlier| (earlier + control.increment()).checked_sub(left));
        let moment = MOMENT.max(control.base() / MOMENTS_IN_A_GAME);
        Some(if left < control.base() / TIME_TROUBLE {
            Self::TimeTrouble
        } else if spent.is_some_and(|spent| spent <= moment) {
            Self::Hasty
        } else {
            Self::Considered
        })
    }
}

/// The first period of the `TimeControl` tag, or without one, what the clocks themselves suggest.
pub(super) fn time_control(record: &Record) -> Option<TimeControl> {
    let period = record.tags.get("TimeControl").and_then(|tag| tag.split(':').next());
    let tagged = period.and_then(|period| TimeControl::parse(period.rsplit('/').next()?, 1.0));
    let control = tagged.or_else(|| {
        let moves = &record.main_line().moves;
        let clocks: Vec<_> = moves.iter().map(|node| node.notes.clock()).collect();
        let gains = clocks.windows(3).filter_map(|round| round[2]?.checked_sub(round[0]?));
        TimeControl::new(*clocks.iter().flatten().next()?, gains.max().unwrap_or_default())
    });
    control.filter(|control| control.base() < DAY)
}

/// A player's errors by their [`Pace`].
///
/// It displays as `2 of 5 errors in time trouble and 1 after a moment's thought`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimedErrors {
    /// All the errors that have a clock time.
    pub errors: usize,
    /// Those made in time trouble.
    pub in_time_trouble: usize,
    /// Those made after a moment's thought, with time to spare.
    pub hasty: usize,
}

impl TimedErrors {
    pub(super) fn add(&mut self, reviewed: &ReviewedMove) {
        let Some(pace) = reviewed.pace.filter(|_| reviewed.fault.is_some()) else { return };
        self.errors += 1;
        self.in_time_trouble += usize::from(pace == Pace::TimeTrouble);
        self.hasty += usize::from(pace == Pace::Hasty);
    }

    pub(super) fn if_any(self) -> Option<Self> {
        (self.errors > 0).then_some(self)
    }
}

impl fmt::Display for TimedErrors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { errors, in_time_trouble, hasty } = *self;
        let noun = if errors == 1 { "error" } else { "errors" };
        write!(
            formatter,
            "{in_time_trouble} of {errors} {noun} in time trouble and {hasty} after a moment's thought"
        )
    }
}
