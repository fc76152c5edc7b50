//! Exact values, from tables that leave some out.
//!
//! Where a capture is best, a table stores whatever compressed well, and no table knows of en
//! passant. So a probe plays the captures, and looks into the smaller tables that they lead to.

use super::table::{Metric, StoredDistance};
use super::{Tablebases, Verdict};
use crate::movegen::{Move, MoveList, PieceKind, Position, Stage};

/// The plies after which the fifty-move rule draws.
pub(super) const FIFTY_MOVES: i32 = 100;

/// Whether a DTZ probe may look one ply ahead, when its table stores the other side to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lookahead {
    Allowed,
    Spent,
}

impl Tablebases {
    /// The result of a position if its half-move clock were at zero. It is `None` if a table that
    /// is needed is absent or damaged, or unless [`may_hold`](Self::may_hold) is true.
    pub fn probe_wdl(&self, position: &Position) -> Option<Verdict> {
        if !self.may_hold(position) {
            return None;
        }
        let ordinary = self.wdl_without_en_passant(position, Verdict::Loss, Verdict::Win)?;
        self.allow_for_en_passant(position, ordinary)
    }

    /// The plies until a capture, a pawn move or mate, when the winner hurries and the loser stalls.
    ///
    /// It is positive for the winner, negative for the loser (-1 when mated) and 0 in a draw. Beyond
    /// 100 either way, the fifty-move rule saves the loser. Many tables store whole moves, so the
    /// true distance may be one ply longer.
    pub fn probe_dtz(&self, position: &Position) -> Option<i32> {
        self.may_hold(position).then(|| self.dtz(position, Lookahead::Allowed))?
    }

    /// An alpha-beta search of the captures, in which the stored value stands for all other moves.
    fn wdl_without_en_passant(
        &self,
        position: &Position,
        mut alpha: Verdict,
        beta: Verdict,
    ) -> Option<Verdict> {
        if position.occupied() == position.by_kind(PieceKind::King) {
            return Some(Verdict::Draw);
        }
        let table = self.table(Metric::Wdl, position)?;
        let mut captures = MoveList::default();
        position.generate(Stage::Tactical, |candidate| {
            if candidate.is_capture() && !candidate.is_en_passant() {
                captures.push(candidate);
            }
        });
        for &capture in &captures {
            alpha =
                alpha.max(-self.wdl_without_en_passant(&position.after(capture), -beta, -alpha)?);
            if alpha >= beta {
                return Some(alpha);
            }
        }
        Some(alpha.max(table.wdl(position)?))
    }

    fn allow_for_en_passant(&self, position: &Position, ordinary: Verdict) -> Option<Verdict> {
        if position.en_passant().is_none() {
            return Some(ordinary);
        }
        let moves = position.legal_moves();
        // What the table takes for stalemate is none, if the capture has to be played.
        let is_forced = moves.iter().all(|candidate| candidate.is_en_passant());
        let mut best = if is_forced { Verdict::Loss } else { ordinary };
        for &capture in moves.iter().filter(|candidate| candidate.is_en_passant()) {
            best = best.max(self.wdl_through(position, capture)?);
        }
        Some(best)
    }

    /// The result for the side that plays a move.
    pub(super) fn wdl_through(&self, position: &Position, chess_move: Move) -> Option<Verdict> {
        Some(-self.probe_wdl(&position.after(chess_move))?)
    }

    fn dtz(&self, position: &Position, lookahead: Lookahead) -> Option<i32> {
        let ordinary = self.wdl_without_en_passant(position, Verdict::Loss, Verdict::Win)?;
        let wdl = self.allow_for_en_passant(position, ordinary)?;
        let least = least_dtz(wdl);
        if wdl == Verdict::Draw || wdl != ordinary || self.wins_by_zeroing(position, wdl)? {
            return Some(least);
        }
        match self.table(Metric::Dtz, position)?.distance(position, wdl)? {
            StoredDistance::ExtraPlies(plies) => Some(least + least.signum() * plies),
            StoredDistance::OtherSide if lookahead == Lookahead::Spent => None,
            StoredDistance::OtherSide => self.dtz_from_replies(position, wdl),
        }
    }

    /// Whether a capture or a pawn move keeps a win. The DTZ table has no true value if so.
    fn wins_by_zeroing(&self, position: &Position, wdl: Verdict) -> Option<bool> {
        if wdl > Verdict::Draw {
            for &candidate in &position.legal_moves() {
                if is_zeroing(position, candidate) && self.wdl_through(position, candidate)? == wdl
                {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    fn dtz_from_replies(&self, position: &Position, wdl: Verdict) -> Option<i32> {
        let is_winning = wdl > Verdict::Draw;
        // A zeroing move is no use to the winner here, and is the least that the loser can do.
        let mut best = (!is_winning).then_some(least_dtz(wdl));
        for &candidate in position.legal_moves().iter().filter(|&&each| !is_zeroing(position, each))
        {
            let dtz = self.dtz_through(position, candidate, Lookahead::Spent)?;
            // The shortest win and the longest loss are both the lowest number.
            if (dtz > 0) == is_winning && best.is_none_or(|best| dtz < best) {
                best = Some(dtz);
            }
        }
        best
    }

    /// The DTZ of a position if this were its only move.
    pub(super) fn dtz_through(
        &self,
        position: &Position,
        chess_move: Move,
        lookahead: Lookahead,
    ) -> Option<i32> {
        if is_zeroing(position, chess_move) {
            return self.wdl_through(position, chess_move).map(least_dtz);
        }
        let next = position.after(chess_move);
        if next.is_checkmate() {
            return Some(1);
        }
        let dtz = -self.dtz(&next, lookahead)?;
        Some(dtz + dtz.signum())
    }
}

/// Whether a move resets the half-move clock.
pub(super) fn is_zeroing(position: &Position, chess_move: Move) -> bool {
    chess_move.is_capture() || position.mover(chess_move).kind() == PieceKind::Pawn
}

/// The DTZ of a position with this result whose best move zeroes at once.
fn least_dtz(wdl: Verdict) -> i32 {
    match wdl {
        Verdict::Loss => -1,
        Verdict::BlessedLoss => -FIFTY_MOVES - 1,
        Verdict::Draw => 0,
        Verdict::CursedWin => FIFTY_MOVES + 1,
        Verdict::Win => 1,
    }
}
