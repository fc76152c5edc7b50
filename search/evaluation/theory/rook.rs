//! The rook against a pawn or a minor piece, and the two classic defences against rook and pawn.

use super::ending::{Ending, distance, file, from_centre, is_dark, only, path, rank};
use super::{DRAWISH, KnownWin, Ruling, WON};
use crate::movegen::{File, Rank, Square};

const APPROACH_WEIGHT: i32 = 30;

/// The moves that the rook's side must have in hand, since its king can be shouldered away.
const SAFE_MARGIN: i32 = 4;

/// A race, counted as Euwe taught: the rook's king must reach the pawn's path before the pawn gets
/// home with its own king beside it.
pub fn rook_against_pawn(ending: &Ending) -> Ruling {
    let Ending { attacker, defender, .. } = ending;
    let pawn = only(defender.pawns);
    let queening = Square::new(pawn.file(), Rank::First);
    let pawn_moves = (rank(pawn) - 1).min(5);
    let defender_moves = pawn_moves + (distance(defender.king, queening) - 1).max(0);
    let attacker_moves = distance(attacker.king, queening) - 1 - ending.tempo();
    let margin = defender_moves - attacker_moves;
    if margin >= SAFE_MARGIN && pawn_moves + ending.tempo() > 1 {
        let steps = distance(attacker.king, pawn);
        let slope = APPROACH_WEIGHT * (7 - steps);
        Ruling::Won(KnownWin { worth: WON + ending.lead(), slope, plies: 2 * steps })
    } else {
        Ruling::Unclear((10 * DRAWISH + 35 * (margin - SAFE_MARGIN)).clamp(30, 10 * DRAWISH))
    }
}

/// Drawn while the knight stays by its king, away from the corner, as the Arab masters knew. A
/// knight that strays can be hunted down.
pub fn rook_against_knight(ending: &Ending) -> Ruling {
    let Ending { attacker, defender, .. } = ending;
    let knight = only(defender.knights);
    let nearness = 7 - distance(attacker.king, defender.king).min(distance(attacker.king, knight));
    Ruling::Unclear(
        41 * distance(defender.king, knight)
            + 14 * (from_centre(defender.king) + from_centre(knight))
            + 9 * nearness,
    )
}

/// Drawn unless the king is caught on the edge, near a corner of its bishop's colour.
pub fn rook_against_bishop(ending: &Ending) -> Ruling {
    let Ending { attacker, defender, .. } = ending;
    let (king, is_dark) = (defender.king, is_dark(only(defender.bishops)));
    let towards_corner =
        if is_dark { file(king) + rank(king) - 9 } else { file(king) - rank(king) };
    Ruling::Unclear(
        23 * from_centre(king)
            + 12 * towards_corner.abs()
            + 12 * (7 - distance(attacker.king, king)),
    )
}

/// Philidor (1777): with the king in front of the pawn, the rook holds the sixth rank until the pawn
/// steps on it, and then checks from behind. Against a rook or knight pawn, waiting is enough.
pub fn philidor_defence(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, defender, .. } = ending;
    let (pawn, rook) = (only(attacker.pawns), only(defender.rooks));
    let is_kept_out = rank(attacker.king) <= 5 && rank(pawn) <= 6;
    let checks_from_behind = rank(pawn) - rank(rook) >= 3;
    let can_wait = match pawn.file() {
        File::A => true,
        File::B => rank(rook) == 8 && rank(defender.king) == 8,
        _ => false,
    };
    let is_blocked = path(pawn).contains(defender.king);
    (ending.king_is_ahead_of(pawn)
        && (is_kept_out || can_wait || (is_blocked && checks_from_behind)))
        .then_some(Ruling::AtMost(DRAWISH))
}

/// Vančura (1924): against a rook in front of its rook pawn, the king stays on g7 or h7, safe from
/// a skewer. The rook attacks the pawn from the side, checks the king away when it comes to help,
/// and goes behind the pawn once that is on the seventh.
pub fn vancura(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, defender, .. } = ending;
    let (pawn, rook, king) = (only(attacker.pawns), only(defender.rooks), defender.king);
    let own_rook = only(attacker.rooks);
    if pawn.file() != File::A || !path(pawn).contains(own_rook) {
        return None;
    }
    let is_sheltered = file(king) >= 7 && (rank(king) == 7 || (rank(pawn) < 7 && rank(king) >= 6));
    let is_posted = match rank(pawn) {
        7 => rook.file() == File::A,
        _ => rook.rank() == pawn.rank() && file(rook) >= 5,
    };
    // With the move, or the other king far off, the rook gets to its post or goes on checking.
    let has_time = !ending.attacker_to_move || distance(attacker.king, pawn) >= 3;
    let is_in_time = has_time && (rank(pawn) == 7 || file(rook) >= 5);
    (is_sheltered && (is_posted || is_in_time)).then_some(Ruling::AtMost(DRAWISH))
}
