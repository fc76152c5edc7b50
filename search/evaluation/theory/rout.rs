//! Leads far beyond what it takes to win.
//!
//! A network is fitted to chances, which are the same a queen up as three queens up, and one with
//! several layers learns to level off there. The winner would have no reason to take or keep material.

use super::MATERIAL;
use crate::movegen::{PieceKind, Position};

/// Material counts from a lead of a rook.
const AMPLE_LEAD: i32 = MATERIAL[PieceKind::Rook.index()];
/// It is blended in over this range of estimates, so a sacrifice that the network trusts still stands.
const FIRST_SIGN: i32 = 1000;
const BEYOND_DOUBT: i32 = 1600;

/// What the winner's surplus material adds to an estimate for the side to move.
#[inline(always)]
pub fn surplus(position: &Position, estimate: i32) -> i32 {
    if estimate.abs() <= FIRST_SIGN {
        return 0;
    }
    let us = position.side_to_move();
    let winner = if estimate > 0 { us } else { !us };
    let count = |side, kind| position.pieces(side, kind).count() as i32;
    let lead_in =
        |kind: PieceKind| MATERIAL[kind.index()] * (count(winner, kind) - count(!winner, kind));
    let surplus = (PieceKind::ALL.into_iter().map(lead_in).sum::<i32>() - AMPLE_LEAD).max(0);
    let certainty = estimate.abs().min(BEYOND_DOUBT) - FIRST_SIGN;
    estimate.signum() * surplus * certainty / (BEYOND_DOUBT - FIRST_SIGN)
}
