//! Where a minor piece more, or a pawn or two more with minor pieces, is not enough.

use super::ending::{Ending, Force, distance, file, is_dark, only, path, rank};
use super::{DEAD, DRAWISH, HARD_TO_WIN, Ruling};
use crate::movegen::{Bitboard, File, PieceKind, Square};
use crate::search::evaluation::theory::MATERIAL;

/// Known since Greco: any number of rook pawns cannot drive a king from their corner, and neither
/// can a bishop that does not command it.
pub fn wrong_bishop(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, defender, .. } = ending;
    let is_wrong = attacker.pawns.any()
        && (attacker.pawns & !Bitboard::file(File::A)).is_empty()
        && attacker.pieces() == attacker.bishops & Bitboard::DARK_SQUARES;
    if !is_wrong {
        return None;
    }
    let is_home = distance(defender.king, Square::A8) <= 1;
    if defender.squares().has_several() {
        // Forced to give up a pawn on the next file, the defender would mend the attacker's own.
        (is_home && (defender.pawns & Bitboard::file(File::B)).is_empty() && attacker.bishops.any())
            .then_some(Ruling::AtMost(DRAWISH))
    } else {
        is_home.then_some(Ruling::Drawn)
    }
}

/// A knight pawn that is stopped on the sixth rank by a pawn at home cannot be freed: the king
/// shelters behind its own pawn, and is stalemated if pressed. It takes a second pawn, and a bishop
/// that can give itself up for the blocker.
pub fn blocked_knight_pawn(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, defender, .. } = ending;
    let file = Bitboard::file(File::B);
    let can_attack_blocker = (attacker.bishops - Bitboard::DARK_SQUARES).any();
    let can_break_through = can_attack_blocker && attacker.pawns.has_several();
    let lead = |square| distance(attacker.king, square) - distance(defender.king, square);
    let is_shut_out = [Square::A5, Square::A6, Square::B5].contains(&defender.king);
    // A bishop that cannot touch the pawn cannot bar the light squares on the way home either.
    let gets_home = (distance(defender.king, Square::B7) <= 2 && !is_shut_out)
        || (!can_attack_blocker && lead(Square::D7) > ending.tempo());
    (attacker.pawns.last() == Some(Square::B6)
        && defender.pawns.contains(Square::B7)
        && (attacker.pawns - file).is_empty()
        && matches!(attacker.force(), Force::Nothing | Force::Bishop)
        && !can_break_through
        && (defender.pawns & (file.east() | file.west())).is_empty()
        && lead(Square::B7) >= 0
        && gets_home)
        .then_some(Ruling::AtMost(DRAWISH))
}

/// Without pawns it takes more than a minor piece to win, as Fine's rule has it. The exceptions are
/// the queen against minor pieces, and two bishops against a knight. Two knights cannot even mate.
pub fn lead_too_small(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, defender, .. } = ending;
    let pawns = MATERIAL[PieceKind::Pawn.index()] * defender.pawns.count() as i32;
    let is_small = ending.lead() + pawns <= MATERIAL[PieceKind::Bishop.index()] + 100;
    let has_bishop_pair = (attacker.bishops & Bitboard::DARK_SQUARES).any()
        && (attacker.bishops & !Bitboard::DARK_SQUARES).any();
    let is_exception = (attacker.force() == Force::Queen
        && (defender.rooks | defender.queens).is_empty())
        || (has_bishop_pair && defender.force() == Force::Knight);
    match attacker.force() {
        Force::Nothing | Force::Knight | Force::Bishop => Some(Ruling::AtMost(DEAD)),
        _ if attacker.pieces().count() > 2 || is_exception => None,
        _ if is_small || attacker.pieces() == attacker.knights => Some(Ruling::AtMost(DRAWISH)),
        _ => None,
    }
}

/// Centurini's first rule: a king in front of the pawn, on a square that the bishop cannot attack,
/// is never driven off. A knight cannot do it either, since the defender has moves to spare.
pub fn blockade(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, defender, .. } = ending;
    let is_safe =
        attacker.bishops.into_iter().all(|bishop| is_dark(bishop) != is_dark(defender.king));
    (is_safe && path(only(attacker.pawns)).contains(defender.king))
        .then_some(Ruling::AtMost(DRAWISH))
}

/// With bishops of opposite colours the defender blockades on the squares that the attacker cannot
/// contest. One pawn is nothing. After Tarrasch and Salvioli, neither are two that stand close
/// together, until both reach the sixth rank. It takes two passed pawns far apart.
pub fn opposite_bishops(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, defender, .. } = ending;
    let (rear, front) = (attacker.pawns.first()?, attacker.pawns.last()?);
    let is_held = match attacker.pawns.count() {
        1 => true,
        2 if rear.file() == front.file() => true,
        2 => {
            (file(rear) - file(front)).abs() <= 2
                && rank(rear) <= 5
                && (ending.king_is_ahead_of(rear) || ending.king_is_ahead_of(front))
        }
        _ => false,
    };
    let is_close = attacker.pawns.count() <= defender.pawns.count() + 1
        && attacker.pawns.into_iter().filter(|&pawn| ending.is_passed(pawn)).count() <= 1;
    is_held.then_some(Ruling::AtMost(DRAWISH)).or(is_close.then_some(Ruling::AtMost(HARD_TO_WIN)))
}
