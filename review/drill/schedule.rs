//! Spaced repetition: what is missed comes back soon, and what is solved at growing intervals.

use serde::{Deserialize, Serialize};

/// A length of time, or a moment as the time since 1970.
pub type Seconds = u64;

const HOUR: Seconds = 3600;
const AFTER_A_MISS: Seconds = 600;
/// The days to wait after each solution in a row. The last is kept from there on.
const DAYS: [Seconds; 9] = [1, 3, 7, 14, 30, 60, 120, 240, 365];
/// Whoever drills every evening does not sit down at the same minute.
const LEEWAY: Seconds = 4 * HOUR;
/// The solutions in a row from which a position counts as learnt.
const LEARNT: u32 = 3;

/// How a position has gone so far, and when it is next asked. A new one is due at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    /// When it is next asked.
    pub due: Seconds,
    /// The solutions since the last miss.
    pub streak: u32,
    /// How often it has been solved at the first try.
    pub solved: u32,
    /// How often it has not.
    pub missed: u32,
}

impl Progress {
    /// Whether it has never been answered.
    pub fn is_new(self) -> bool {
        self.solved == 0 && self.missed == 0
    }

    /// Whether it has been solved several times in a row.
    pub fn is_learnt(self) -> bool {
        self.streak >= LEARNT
    }

    /// Notes a solution. One that is solved again early, as in a second window, earns no longer wait.
    pub fn solve(&mut self, now: Seconds) {
        self.solved = self.solved.saturating_add(1);
        if self.streak == 0 || self.due <= now {
            let days = DAYS[(self.streak as usize).min(DAYS.len() - 1)];
            self.due = now + days * 24 * HOUR - LEEWAY;
            self.streak = self.streak.saturating_add(1);
        }
    }

    /// Notes a miss, which starts the intervals again.
    pub fn miss(&mut self, now: Seconds) {
        self.missed = self.missed.saturating_add(1);
        (self.streak, self.due) = (0, now + AFTER_A_MISS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_grow_with_each_solution_and_start_again_after_a_miss() {
        let (mut progress, mut now) = (Progress::default(), 1_800_000_000);
        let mut answer = |is_right| {
            if is_right {
                progress.solve(now)
            } else {
                progress.miss(now)
            }
            let wait = progress.due - now;
            now = progress.due;
            wait / 60
        };
        let minutes = [true, true, true, false, true].map(&mut answer);
        assert_eq!(minutes, [20 * 60, 68 * 60, 164 * 60, 10, 20 * 60]);
        let later = [true; 12].map(answer);
        assert!(later.is_sorted() && later[11] / (24 * 60) == 364, "{later:?}");
    }

    #[test]
    fn solving_twice_at_once_earns_one_interval() {
        let mut progress = Progress::default();
        progress.solve(100);
        let once = progress;
        progress.solve(160);
        assert_eq!((progress.due, progress.streak), (once.due, 1));
    }
}
