//! Which players are away from a game, for how long, and who is to blame.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use lucena::game::{Draw, Outcome, Win};
use lucena::movegen::Color;

use crate::limits::DROPPED_TOGETHER;
use crate::model::Sides;

#[derive(Debug, PartialEq, Eq)]
pub enum Absence {
    Of(Color),
    /// They dropped together, or neither came at all. Neither is to blame.
    OfBoth,
}

struct Departure {
    /// When the connection broke. Of one that fell silent, that is known only roughly.
    broke: RangeInclusive<Instant>,
    grace_ends: Instant,
    /// Until then it may still be the network that keeps this player away.
    excused_until: Option<Instant>,
}

pub struct Attendance {
    grace: Duration,
    departures: Sides<Option<Departure>>,
}

impl Attendance {
    /// Each side that is `expected` counts as away until it arrives.
    pub fn new(expected: Sides<bool>, grace: Duration, now: Instant) -> Self {
        let departure =
            || Departure { broke: now..=now, grace_ends: now + grace, excused_until: None };
        Self { grace, departures: Sides::from_fn(|color| expected[color].then(departure)) }
    }

    /// When a failed network returns, two pages do not find it at the same moment. So the first
    /// who is back wins the other some time, unless it was too short an absence to be a failure.
    pub fn arrive(&mut self, color: Color, now: Instant) {
        let was_shared = self.dropped_together();
        let was_long = self.departures[color]
            .take()
            .is_some_and(|own| now - *own.broke.end() > DROPPED_TOGETHER);
        if let Some(other) = self.departures[!color].as_mut().filter(|_| was_shared && was_long) {
            let end = now + self.grace / 2;
            (other.grace_ends, other.excused_until) = (other.grace_ends.max(end), Some(end));
        }
    }

    pub fn leave(&mut self, color: Color, broke: RangeInclusive<Instant>, now: Instant) {
        self.departures[color] =
            Some(Departure { broke, grace_ends: now + self.grace, excused_until: None });
    }

    pub fn is_away(&self, color: Color) -> bool {
        self.departures[color].is_some()
    }

    /// When this side will have quit, if it stays away.
    pub fn deadline(&self, color: Color) -> Option<Instant> {
        self.departures[color].as_ref().map(|departure| departure.grace_ends)
    }

    /// Who has stayed away too long. Of two who left apart, it is the one who left first.
    pub fn absence(&self, now: Instant) -> Option<Absence> {
        let passed = |color| Some((self.deadline(color).filter(|&end| end <= now)?, color));
        let (_, first) = Color::ALL.into_iter().filter_map(passed).min_by_key(|&(end, _)| end)?;
        Some(if self.dropped_together() { Absence::OfBoth } else { Absence::Of(first) })
    }

    /// What a fallen flag means instead, given who was away when it fell.
    pub fn overrule(&self, outcome: Outcome, now: Instant) -> Option<Outcome> {
        let is_excused = |color: Color| {
            self.departures[color].as_ref().is_some_and(|it| Some(now) < it.excused_until)
        };
        match outcome {
            Outcome::Win(_, Win::Time) | Outcome::Draw(Draw::Time) if self.dropped_together() => {
                Some(Outcome::Aborted)
            }
            Outcome::Win(winner, Win::Time) if is_excused(!winner) => Some(Outcome::Aborted),
            Outcome::Win(winner, Win::Time) if self.is_away(!winner) => {
                Some(Outcome::Win(winner, Win::Abandonment))
            }
            _ => None,
        }
    }

    fn dropped_together(&self) -> bool {
        let Sides { white: Some(white), black: Some(black) } = &self.departures else {
            return false;
        };
        let gap = *white.broke.start().max(black.broke.start())
            - *white.broke.end().min(black.broke.end());
        gap <= DROPPED_TOGETHER.min(self.grace / 2)
    }
}

#[cfg(test)]
mod tests {
    use once_cell::sync::Lazy;

    use super::*;

    const BLACKS_FLAG: Outcome = Outcome::Win(Color::White, Win::Time);

    fn at(seconds: u64) -> Instant {
        static START: Lazy<Instant> = Lazy::new(Instant::now);
        *START + Duration::from_secs(seconds)
    }

    fn expecting(both: bool) -> Attendance {
        Attendance::new(Sides { white: both, black: both }, Duration::from_secs(60), at(0))
    }

    fn close(attendance: &mut Attendance, color: Color, second: u64) {
        attendance.leave(color, at(second)..=at(second), at(second));
    }

    #[test]
    fn whoever_left_first_has_quit_and_coming_back_starts_afresh() {
        let mut attendance = expecting(true);
        assert_eq!(attendance.absence(at(59)), None);
        assert_eq!(attendance.absence(at(60)), Some(Absence::OfBoth));

        attendance.arrive(Color::White, at(1));
        assert_eq!(attendance.absence(at(60)), Some(Absence::Of(Color::Black)));
        attendance.arrive(Color::Black, at(2));
        assert_eq!(attendance.absence(at(999)), None);

        close(&mut attendance, Color::Black, 100);
        close(&mut attendance, Color::White, 106);
        assert_eq!(attendance.absence(at(159)), None);
        assert_eq!(attendance.absence(at(999)), Some(Absence::Of(Color::Black)));
    }

    #[test]
    fn one_failure_is_noticed_at_different_times_and_blames_neither() {
        let mut attendance = expecting(false);
        close(&mut attendance, Color::Black, 100);
        close(&mut attendance, Color::White, 105);
        assert_eq!(attendance.absence(at(160)), Some(Absence::OfBoth));

        attendance.leave(Color::White, at(91)..=at(101), at(121));
        assert_eq!(attendance.absence(at(160)), Some(Absence::OfBoth));
        attendance.leave(Color::Black, at(99)..=at(109), at(129));
        assert_eq!(attendance.absence(at(180)), None);
        assert_eq!(attendance.absence(at(181)), Some(Absence::OfBoth));
        assert_eq!(attendance.overrule(BLACKS_FLAG, at(181)), Some(Outcome::Aborted));
    }

    #[test]
    fn after_one_failure_the_second_player_has_half_the_grace_time_to_follow_the_first() {
        let back_at = |second| {
            let mut attendance = expecting(false);
            Color::ALL.into_iter().for_each(|color| close(&mut attendance, color, 100));
            attendance.arrive(Color::White, at(second));
            attendance
        };
        let abandonment = Some(Outcome::Win(Color::White, Win::Abandonment));
        assert_eq!(back_at(159).absence(at(188)), None);
        assert_eq!(back_at(159).absence(at(189)), Some(Absence::Of(Color::Black)));
        assert_eq!(back_at(110).overrule(BLACKS_FLAG, at(139)), Some(Outcome::Aborted));
        assert_eq!(back_at(110).overrule(BLACKS_FLAG, at(140)), abandonment);
        // White only reloaded the page as Black left.
        assert_eq!(back_at(101).overrule(BLACKS_FLAG, at(102)), abandonment);
    }

    #[test]
    fn a_flag_is_an_abandonment_only_if_its_owner_is_away_and_loses() {
        let mut attendance = expecting(false);
        close(&mut attendance, Color::White, 10);
        assert_eq!(attendance.overrule(BLACKS_FLAG, at(40)), None);
        close(&mut attendance, Color::Black, 30);
        let abandonment = Outcome::Win(Color::White, Win::Abandonment);
        assert_eq!(attendance.overrule(BLACKS_FLAG, at(40)), Some(abandonment));
        assert_eq!(attendance.overrule(Outcome::Draw(Draw::Time), at(40)), None);
    }
}
