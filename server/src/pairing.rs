//! The pairing rule. To replace it, implement [`Pairing`] and name the new rule in `main.rs`.

use std::time::Duration;

/// A player who is waiting for a match.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub score: i32,
    /// `Duration::MAX` for one who has picked their opponent from the list.
    pub waited: Duration,
}

/// The lobby asks this whenever someone joins the queue, and once a second.
pub trait Pairing: Send + Sync {
    /// The indices of the next two to play each other.
    ///
    /// The candidates are different players who want the same clock and variant, in the order in
    /// which they asked.
    fn pair(&self, candidates: &[Candidate]) -> Option<(usize, usize)>;
}

/// Pairs the closest scores, if each is within the other's range.
pub struct ClosestScore;

impl ClosestScore {
    const FIRST_RANGE: u64 = 100;
    const WIDENING: u64 = 50;
    const SECONDS_A_WIDENING: u64 = 5;

    fn range(candidate: Candidate) -> u64 {
        let widenings = candidate.waited.as_secs() / Self::SECONDS_A_WIDENING;
        Self::WIDENING.saturating_mul(widenings).saturating_add(Self::FIRST_RANGE)
    }
}

impl Pairing for ClosestScore {
    fn pair(&self, candidates: &[Candidate]) -> Option<(usize, usize)> {
        let gap = |&(first, second): &(usize, usize)| {
            u64::from(candidates[first].score.abs_diff(candidates[second].score))
        };
        // Few can wait at once, since any two with near scores are paired, so all pairs are tried.
        (0..candidates.len())
            .flat_map(|first| (first + 1..candidates.len()).map(move |second| (first, second)))
            .filter(|pair| {
                gap(pair) <= Self::range(candidates[pair.0]).min(Self::range(candidates[pair.1]))
            })
            .min_by_key(gap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(waiting: &[(i32, u64)]) -> Option<(usize, usize)> {
        let candidates: Vec<_> = waiting
            .iter()
            .map(|&(score, seconds)| Candidate { score, waited: Duration::from_secs(seconds) })
            .collect();
        ClosestScore.pair(&candidates)
    }

    #[test]
    fn the_range_starts_at_a_hundred() {
        assert_eq!(pair(&[(1000, 0)]), None);
        assert_eq!(pair(&[(1000, 0), (1100, 0)]), Some((0, 1)));
        assert_eq!(pair(&[(1000, 4), (1101, 4)]), None);
    }

    #[test]
    fn the_closest_is_chosen_and_then_the_one_who_came_first() {
        assert_eq!(pair(&[(910, 3), (1050, 2), (1000, 0)]), Some((1, 2)));
        assert_eq!(pair(&[(940, 3), (1060, 2), (1000, 0)]), Some((0, 2)));
    }

    #[test]
    fn the_range_widens_and_must_suit_both() {
        assert_eq!(pair(&[(1000, 5), (1150, 5)]), Some((0, 1)));
        assert_eq!(pair(&[(1000, 600), (1300, 19)]), None);
        assert_eq!(pair(&[(1000, 600), (1300, 20)]), Some((0, 1)));
    }
}
