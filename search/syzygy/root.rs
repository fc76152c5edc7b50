//! Which moves the search may choose among, when the game itself has reached the tables.
//!
//! Keeping a win is not winning: a search that sees no mate can shuffle until the fifty-move rule
//! or a repetition draws. The lowest DTZ always wins, since it falls with every move. But with a
//! piece to spare it wins absurdly, because giving that piece away is a quick way to a capture. So
//! there the search may wander among the winning moves, while there is ample time and nothing can
//! repeat. Once time is short or a position has repeated, only the lowest DTZ will do.

use std::cmp::Reverse;

use super::probe::{FIFTY_MOVES, Lookahead, is_zeroing};
use super::{Tablebases, Verdict};
use crate::movegen::{History, Move, PieceKind};
use crate::search::recurrence::can_recur;

/// Moves that zero the half-move clock before it passes this count as equally good. Anything up to
/// 99 would win, but a search too shallow to find its way would then use all of it, for every pawn
/// move.
const AMPLE_TIME: i32 = 30;

/// Up to this, a longer way is preferred to one that could repeat a position.
const ENOUGH_TIME: i32 = 80;

/// What the tables say of the moves at the root of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootProbe {
    /// The best of the candidates, in the order given. There is at least one.
    pub moves: Vec<Move>,
    /// Other candidates that win in time and let nothing repeat, but may make no progress. Play one
    /// only for a forced mate.
    pub other_wins: Vec<Move>,
    /// The result that `moves` lead to.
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
    /// With no time to lose, or no leave to wander.
    HurriedWin(Reverse<i32>),
    SlowWin(Reverse<i32>),
    /// With ample time to spare.
    QuickWin,
    Mate,
}

impl Merit {
    /// `clock` is the half-move clock that the distance adds to.
    fn new(dtz: i32, clock: i32, may_wander: bool) -> Self {
        let plies = dtz.abs();
        let clock_at_zeroing = clock + plies;
        match (dtz.signum(), clock_at_zeroing > FIFTY_MOVES) {
            (0, _) => Self::Draw,
            (1, true) => Self::CursedWin(Reverse(plies)),
            (1, false) if !may_wander || clock_at_zeroing > ENOUGH_TIME => {
                Self::HurriedWin(Reverse(plies))
            }
            (1, false) if clock_at_zeroing > AMPLE_TIME => Self::SlowWin(Reverse(plies)),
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
            Self::HurriedWin(_) | Self::SlowWin(_) | Self::QuickWin | Self::Mate => Verdict::Win,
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
        let may_wander = may_wander(history);
        let line = &mut history.clone();
        let mut other_wins = Vec::new();
        let by_dtz = best(candidates, |each| {
            let merit = self.merit(line, each, may_wander)?;
            if merit.verdict() == Verdict::Win && !can_recur(line, each, 2, true) {
                other_wins.push(each);
            }
            Some(merit)
        });
        if let Some((moves, merit)) = by_dtz {
            other_wins.retain(|each| merit != Merit::Mate && !moves.contains(each));
            return Some(RootProbe { moves, other_wins, verdict: merit.verdict(), used_dtz: true });
        }
        let (moves, wdl) = best(candidates, |each| {
            let wdl = self.wdl_through(history.position(), each)?;
            Some(if can_recur(line, each, 3, wdl > Verdict::Draw) { Verdict::Draw } else { wdl })
        })?;
        Some(RootProbe { moves, other_wins: Vec::new(), verdict: wdl, used_dtz: false })
    }

    fn merit(&self, line: &mut History, candidate: Move, may_wander: bool) -> Option<Merit> {
        let position = line.position();
        if position.after(candidate).is_checkmate() {
            return Some(Merit::Mate);
        }
        let dtz = self.dtz_through(position, candidate, Lookahead::Allowed)?;
        let clock = if is_zeroing(position, candidate) { 0 } else { position.halfmove_clock() };
        if can_recur(line, candidate, 3, dtz > 0) {
            return Some(Merit::Draw);
        }
        let may_wander = may_wander && !can_recur(line, candidate, 2, true);
        Some(Merit::new(dtz, clock.min(FIFTY_MOVES as u32) as i32, may_wander))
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

/// Whether the side to move, if it is winning, may play other moves than those of the lowest DTZ.
fn may_wander(history: &History) -> bool {
    let position = history.position();
    let kings_and_pawns = position.by_kind(PieceKind::King) | position.by_kind(PieceKind::Pawn);
    let has_spare_piece =
        (position.by_color(position.side_to_move()) & !kings_and_pawns).has_several();
    let clock = position.halfmove_clock() as usize;
    // One free move does no harm, since the DTZ can still fall with every move after it.
    let is_first_move = clock < 2;
    // A GUI that sends a bare FEN hides the positions that must not be repeated.
    let is_past_known = history.plies().len() >= clock;
    is_first_move || (has_spare_piece && is_past_known && !has_repeated(history))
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

#[cfg(test)]
mod tests {
    use super::*;

    /// No ending of four pieces is long enough to reach these values.
    #[test]
    fn the_fifty_move_rule_divides_wins_from_cursed_wins() {
        let wdl = |dtz, clock| Merit::new(dtz, clock, true).verdict();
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
            rising.map(|dtz| Merit::new(dtz, 0, true)).is_sorted_by(|worse, better| worse < better)
        );
        assert_eq!(Merit::new(9, 0, true), Merit::new(5, 0, true));
        assert!(Merit::new(9, 0, false) < Merit::new(5, 0, false));
    }
}
