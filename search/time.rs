//! How long to think.
//!
//! The soft limit is looked at between iterations, and stretches when the choice is unclear. The
//! hard limit interrupts an iteration, and never exceeds what is on the clock.

use std::time::{Duration, Instant};

use super::{Clock, Control, Limits, parameters};

/// Longer times are cut to this, so that no arithmetic on them overflows.
const LONGEST: Duration = Duration::from_secs(1 << 32);

/// The largest share of the clock that one move may take.
const HARD_SHARE_OF_CLOCK: f64 = 0.8;

/// The clock is kept this many overheads above zero, so that one stall of the machine is survived.
const SPARE_OVERHEADS: u32 = 8;

/// Of a longer period, only so many moves are planned for, since many games end sooner.
const MOST_MOVES_TO_GO: u32 = 40;

/// Even a forced move gets a moment, for a score and a move to ponder on.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(2);

/// How settled the choice of move is, after an iteration.
pub struct Confidence {
    /// The share of all nodes that went into the best move.
    pub effort: f64,
    /// For how many iterations the best move has stayed the same.
    pub stable_iterations: u32,
    /// How far the score is below its recent average.
    pub score_drop: i32,
    /// Whether more thought cannot change anything.
    pub is_forced: bool,
}

impl Confidence {
    fn time_factor(&self) -> f64 {
        let effort = percent(parameters::effort_base_percent())
            - percent(parameters::effort_scale_percent()) * self.effort;
        let stability = percent(parameters::unstable_move_percent())
            - percent(parameters::stability_step_percent())
                * f64::from(self.stable_iterations.min(8));
        let trend =
            1.0 + f64::from(self.score_drop) / f64::from(parameters::falling_score_divisor());
        effort.max(0.3) * stability.max(0.5) * trend.clamp(0.85, 1.5)
    }
}

fn percent(value: i32) -> f64 {
    f64::from(value) / 100.0
}

pub struct TimeKeeper {
    started: Instant,
    /// When our clock began to run, which is not until a ponder hit.
    clock_started: Option<Instant>,
    soft: Option<Duration>,
    hard: Option<Duration>,
    /// The soft limit passed while pondering, so a ponder hit is answered at once.
    thought_enough: bool,
}

impl TimeKeeper {
    pub fn start(limits: &Limits, control: &Control, move_number: u32) -> Self {
        let started = Instant::now();
        let (soft, hard) =
            limits.clock.map(|clock| budget(clock, limits.move_overhead, move_number)).unzip();
        let fixed = limits.move_time.map(|time| time - limits.move_overhead.min(time / 2));
        Self {
            started,
            clock_started: (!control.is_pondering()).then_some(started),
            soft,
            hard: [hard, fixed].into_iter().flatten().min(),
            thought_enough: false,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search must end now, even inside an iteration.
    pub fn must_stop(&mut self, control: &Control) -> bool {
        if control.is_pondering() {
            return false;
        }
        let clock_started = self.clock_started.get_or_insert_with(Instant::now);
        self.thought_enough || self.hard.is_some_and(|hard| clock_started.elapsed() >= hard)
    }

    /// Whether another iteration is not worth starting. Time spent pondering counts as thought.
    pub fn should_stop(&mut self, control: &Control, confidence: &Confidence) -> bool {
        self.thought_enough = self.soft.is_some_and(|soft| {
            let wanted = soft.mul_f64(confidence.time_factor());
            self.elapsed()
                >= if confidence.is_forced { wanted.min(FORCED_MOVE_TIME) } else { wanted }
        });
        self.must_stop(control)
    }
}

/// The moves that the clock is shared among. In the opening, more of the game is still to come.
fn moves_to_plan_for(move_number: u32) -> u32 {
    let at_start = parameters::most_moves_to_plan_for() as u32;
    at_start.saturating_sub(move_number / 3).max(parameters::fewest_moves_to_plan_for() as u32)
}

/// The soft and the hard limit for one move.
fn budget(clock: Clock, overhead: Duration, move_number: u32) -> (Duration, Duration) {
    let (increment, overhead) = (clock.increment.min(LONGEST), overhead.min(LONGEST));
    let available = clock.remaining.min(LONGEST).saturating_sub(overhead);
    let horizon = moves_to_plan_for(move_number);
    let moves_to_go = clock.moves_to_go.filter(|&moves| moves > 0);
    let moves = moves_to_go.map_or(horizon, |moves| moves.min(MOST_MOVES_TO_GO) + 1);

    // Later moves lose the overhead too, as far as the increment does not repay it.
    let later_overhead = overhead.saturating_sub(increment) * moves;
    let reserve = (later_overhead + overhead * SPARE_OVERHEADS).min(available * 3 / 4);
    let soft =
        (available - reserve) / moves + increment.mul_f64(percent(parameters::increment_percent()));
    // The increment arrives only after the move, so it cannot raise the cap.
    let cap = (available - reserve).mul_f64(HARD_SHARE_OF_CLOCK);
    (soft.min(cap), soft.mul_f64(percent(parameters::hard_limit_percent())).min(cap))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_budget_exceeds_the_clock_less_the_overhead() {
        let times = [0, 1, 10, 250, 5_000, 3_600_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in
            times.iter().flat_map(|&time| times.map(|other| (time, other)))
        {
            for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                for overhead in times {
                    let (soft, hard) =
                        budget(Clock { remaining, increment, moves_to_go }, overhead, 1);
                    assert!(soft <= hard && hard <= remaining.saturating_sub(overhead));
                }
            }
        }
    }

    #[test]
    fn the_overhead_takes_at_most_half_of_a_fixed_time() {
        for (time, overhead, left) in [(1000, 10, 990), (10, 10, 5), (100, 100, 50), (0, 10, 0)] {
            let [time, move_overhead, left] = [time, overhead, left].map(Duration::from_millis);
            let limits = Limits { move_overhead, ..Limits::move_time(time) };
            assert_eq!(TimeKeeper::start(&limits, &Control::new(), 1).hard, Some(left));
        }
    }

    #[test]
    fn a_clock_that_lives_on_its_increment_keeps_a_cushion() {
        let ten = Duration::from_millis(10);
        let mut clock = Clock::new(Duration::from_secs(1), ten);
        for _ in 0..200 {
            clock.remaining -= budget(clock, ten, 60).1;
            assert!(clock.remaining >= 4 * ten);
            clock.remaining += clock.increment;
        }
    }

    #[test]
    fn fewer_moves_to_go_get_more_time_each() {
        let soft = |moves_to_go| {
            let clock =
                Clock { moves_to_go, ..Clock::new(Duration::from_secs(60), Duration::ZERO) };
            budget(clock, Duration::ZERO, 1).0
        };
        assert!(soft(Some(1)) > soft(Some(10)) && soft(Some(10)) > soft(Some(40)));
        assert_eq!(soft(Some(0)), soft(None));
    }
}
