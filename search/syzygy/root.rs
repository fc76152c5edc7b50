//! Which moves the search may choose among, when the game itself has reached the tables.
//!
//! Keeping a win is not winning: a search that sees no mate can shuffle until the fifty-move rule
//! or a repetition draws. Always taking the lowest DTZ wins, but absurdly, since giving the queen
//! away is a quick way to a capture. So the search has a free hand among the winning moves while
//! there is ample time and nothing has repeated. After that, only the lowest DTZ will do. It falls
//! with every move, so the win comes in time and no position is reached a third time.

use std::cmp::Reverse;

use super::probe::{FIFTY_MOVES, Lookahead, is_zeroing};
use super::{Tablebases, Verdict};
use crate::movegen::{History, Move};

/// Moves that zero the half-move clock before it passes this count as equally good. Anything up to
/// 99 would win, but a search too shallow to find its way would then use all of it, for every pawn
/// move.
const AMPLE_TIME: i32 = 30;

/// What the tables say of the moves at the root of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootProbe {
    /// The best of the candidates, in the order given. There is at least one.
    pub moves: Vec<Move>,
    /// The result that they lead to.
    pub verdict: Verdict,
    /// Whether DTZ tables were at hand. If so, `verdict` allows for the half-move clock, and any choice
    /// among `moves`, made at every turn, converts a win. If not, progress is up to the search.
    pub used_dtz: bool,
}

/// How good a move is. The order is worst to best, and the numbers are plies to zeroing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    /// Too soon for the fifty-move rule to give any hope.
    QuickLoss,
    SlowLoss(i32),
    BlessedLoss(i32),
    Draw,
    CursedWin(Reverse<i32>),
    SlowWin(Reverse<i32>),
    /// With ample time to spare, and no risk of a repetition.
    QuickWin,
    Mate,
}

impl Merit {
    /// `clock` is the half-move clock that the distance adds to.
    fn new(dtz: i32, clock: i32, must_hurry: bool) -> Self {
        let plies = dtz.abs();
        let clock_at_zeroing = clock + plies;
        match (dtz.signum(), clock_at_zeroing > FIFTY_MOVES) {
            (0, _) => Self::Draw,
            (1, true) => Self::CursedWin(Reverse(plies)),
            (1, false) if must_hurry || clock_at_zeroing > AMPLE_TIME => {
                Self::SlowWin(Reverse(plies))
            }
            (1, false) => Self::QuickWin,
            (_, true) => Self::BlessedLoss(plies),
            (_, false) if clock_at_zeroing > AMPLE_TIME => Self::SlowLoss(plies),
            (_, false) => Self::QuickLoss,
        }
    }

    fn verdict(self) -> Verdict {
        match self {
            Self::QuickLoss | Self::SlowLoss(_) => Verdict::Loss,
            Self::BlessedLoss(_) => Verdict::BlessedLoss,
            Self::Draw => Verdict::Draw,
            Self::CursedWin(_) => Verdict::CursedWin,
            Self::SlowWin(_) | Self::QuickWin | Self::Mate => Verdict::Win,
        }
    }
}

impl Tablebases {
    /// The best of some legal moves, given the half-move clock and the positions that have occurred.
    ///
    /// It is `None` if there is no candidate, or if the tables do not hold the position. For the
    /// next best moves, ask again without these.
    pub fn probe_root(&self, history: &History, candidates: &[Move]) -> Option<RootProbe> {
        if !self.may_hold(history.position()) {
            return None;
        }
        let has_repeated = has_repeated(history);
        let line = &mut history.clone();
        if let Some((moves, merit)) = best(candidates, |each| self.merit(line, each, has_repeated))
        {
            return Some(RootProbe { moves, verdict: merit.verdict(), used_dtz: true });
        }
        let (moves, wdl) = best(candidates, |each| {
            let wdl = self.wdl_through(history.position(), each)?;
            Some(if is_drawn_by_repetition(line, each, wdl > Verdict::Draw) {
                Verdict::Draw
            } else {
                wdl
            })
        })?;
        Some(RootProbe { moves, verdict: wdl, used_dtz: false })
    }

    fn merit(&self, line: &mut History, candidate: Move, has_repeated: bool) -> Option<Merit> {
        let position = line.position();
        if position.after(candidate).is_checkmate() {
            return Some(Merit::Mate);
        }
        let dtz = self.dtz_through(position, candidate, Lookahead::Allowed)?;
        let clock = if is_zeroing(position, candidate) { 0 } else { position.halfmove_clock() };
        if is_drawn_by_repetition(line, candidate, dtz > 0) {
            return Some(Merit::Draw);
        }
        Some(Merit::new(dtz, clock.min(FIFTY_MOVES as u32) as i32, has_repeated))
    }
}

/// The candidates with the highest value, and that value. `None` if any has no value.
fn best<Value: Copy + Ord>(
    candidates: &[Move],
    value: impl FnMut(Move) -> Option<Value>,
) -> Option<(Vec<Move>, Value)> {
    let values: Vec<Value> = candidates.iter().copied().map(value).collect::<Option<_>>()?;
    let highest = *values.iter().max()?;
    let moves = candidates.iter().zip(values).filter(|&(_, value)| value == highest);
    Some((moves.map(|(&candidate, _)| candidate).collect(), highest))
}

/// Whether any position has occurred twice since the half-move clock was last at zero.
fn has_repeated(history: &History) -> bool {
    let mut earlier = history.clone();
    // Beyond fifty moves nothing is won anyway, so the look back can stop there.
    for _ in 0..history.position().halfmove_clock().min(FIFTY_MOVES as u32) {
        if earlier.occurrences() > 1 {
            return true;
        }
        earlier.pop();
    }
    false
}

/// Whether a move brings a position about for the third time, or lets a losing opponent do so.
fn is_drawn_by_repetition(line: &mut History, candidate: Move, is_winning: bool) -> bool {
    line.push(candidate);
    let is_drawn = line.occurrences() >= 3
        || is_winning
            && (line.position().legal_moves().into_iter())
                .any(|reply| is_drawn_by_repetition(line, reply, false));
    line.pop();
    is_drawn
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No ending of four pieces is long enough to reach these values.
    #[test]
    fn the_fifty_move_rule_divides_wins_from_cursed_wins() {
        let wdl = |dtz, clock| Merit::new(dtz, clock, false).verdict();
        assert_eq!(
            [wdl(100, 0), wdl(101, 0), wdl(1033, 0)],
            [Verdict::Win, Verdict::CursedWin, Verdict::CursedWin]
        );
        assert_eq!([wdl(-100, 0), wdl(-101, 0)], [Verdict::Loss, Verdict::BlessedLoss]);
        assert_eq!(
            [wdl(60, 40), wdl(61, 40), wdl(0, 40)],
            [Verdict::Win, Verdict::CursedWin, Verdict::Draw]
        );
    }

    #[test]
    fn the_winner_hurries_and_the_loser_stalls() {
        let rising = [-5, -60, -100, -101, -300, 0, 300, 101, 100, 60, 5];
        assert!(
            rising
                .map(|dtz| Merit::new(dtz, 0, false))
                .is_sorted_by(|worse, better| worse < better)
        );
        assert_eq!(Merit::new(9, 0, false), Merit::new(5, 0, false));
        assert!(Merit::new(9, 0, true) < Merit::new(5, 0, true));
    }
}
