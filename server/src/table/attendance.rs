//! Which players are away from a game, and for how long.

use std::time::{Duration, Instant};

use lucena::movegen::Color;

use crate::model::Sides;

#[derive(Debug, PartialEq, Eq)]
pub enum Absence {
    Of(Color),
    /// Neither came at all, at the start or after the server was down. Neither is to blame.
    OfBoth,
}

pub struct Attendance {
    grace: Duration,
    away_since: Sides<Option<Instant>>,
}

impl Attendance {
    /// Each side that is `expected` counts as away until it arrives.
    pub fn new(expected: Sides<bool>, grace: Duration, now: Instant) -> Self {
        Self { grace, away_since: Sides::from_fn(|color| expected[color].then_some(now)) }
    }

    pub fn arrive(&mut self, color: Color) {
        self.away_since[color] = None;
    }

    pub fn leave(&mut self, color: Color, now: Instant) {
        self.away_since[color] = Some(now);
    }

    /// When this side will have quit, if it stays away.
    pub fn deadline(&self, color: Color) -> Option<Instant> {
        self.away_since[color].map(|since| since + self.grace)
    }

    /// Who has stayed away too long. If both have, it is the one who left first.
    pub fn absence(&self, now: Instant) -> Option<Absence> {
        let passed = |color| Some((self.deadline(color).filter(|&end| end <= now)?, color));
        let (_, first) = Color::ALL.into_iter().filter_map(passed).min_by_key(|&(end, _)| end)?;
        let is_shared = self.away_since.white == self.away_since.black;
        Some(if is_shared { Absence::OfBoth } else { Absence::Of(first) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whoever_left_first_has_quit_and_coming_back_starts_afresh() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let both = Sides { white: true, black: true };
        let mut attendance = Attendance::new(both, Duration::from_secs(60), start);
        assert_eq!(attendance.absence(at(59)), None);
        assert_eq!(attendance.absence(at(60)), Some(Absence::OfBoth));

        attendance.arrive(Color::White);
        assert_eq!(attendance.absence(at(60)), Some(Absence::Of(Color::Black)));
        attendance.arrive(Color::Black);
        assert_eq!(attendance.absence(at(999)), None);

        attendance.leave(Color::Black, at(100));
        attendance.leave(Color::White, at(110));
        assert_eq!(attendance.absence(at(159)), None);
        assert_eq!(attendance.absence(at(999)), Some(Absence::Of(Color::Black)));
    }
}
