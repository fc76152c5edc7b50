//! A lone pawn against a pawn or a piece.

use super::ending::{Ending, distance, only, path, rank};
use super::{DRAWISH, KnownWin, Ruling, WON};

const RANK_WEIGHT: i32 = 60;

/// The rule of the square, and a race won by so much that the new queen stops the other pawn.
/// Anything closer is a matter of counting, which the search does better.
pub fn pawn_against_pawn(ending: &Ending) -> Ruling {
    let Ending { attacker, defender, .. } = ending;
    let (pawn, rival) = (only(attacker.pawns), only(defender.pawns));
    let queening = path(pawn).last().expect("a pawn is not on the last rank");
    let (moves, rival_moves) = ((8 - rank(pawn)).min(5), (rank(rival) - 1).min(5));
    let runs_through = ending.is_passed(pawn)
        && !path(pawn).contains(attacker.king)
        && distance(defender.king, queening) + ending.tempo() > moves + 1;
    if runs_through && rival_moves + ending.tempo() >= moves + 3 {
        Ruling::Won(KnownWin { worth: WON, slope: RANK_WEIGHT * rank(pawn), plies: 0 })
    } else {
        Ruling::AtMost(DRAWISH)
    }
}

/// A piece gives itself for the pawn. Where it comes too late, the search sees the queen.
pub fn pawn_against_piece() -> Ruling {
    Ruling::AtMost(DRAWISH)
}
