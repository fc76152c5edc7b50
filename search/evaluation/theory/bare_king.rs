//! Pawns, with or without a minor piece, against a bare king.

use super::ending::{Ending, Force, distance, file, is_dark, only, path, rank};
use super::{DRAWISH, KnownWin, Ruling, WON, king_and_pawn};
use crate::movegen::{Bitboard, Color, File, Square, attacks};

const RANK_WEIGHT: i32 = 60;
const ESCORT_WEIGHT: i32 = 10;

pub fn pawns_against_bare_king(ending: &Ending) -> Option<Ruling> {
    let Ending { attacker, .. } = ending;
    let pieces = attacker.squares().count() - 1;
    let is_won = attacker.pawns.into_iter().any(|pawn| wins_alone(ending, pawn))
        || (pieces > 1 && attacker.pawns.into_iter().any(|pawn| wins_with_help(ending, pawn)));
    match pieces {
        1 if !is_won => Some(Ruling::Drawn),
        _ if is_won && !is_stalemate_fortress(ending) => Some(Ruling::Won(progress(ending))),
        2 => Some(Ruling::AtMost(DRAWISH)),
        _ => None,
    }
}

fn wins_alone(ending: &Ending, pawn: Square) -> bool {
    king_and_pawn::wins(ending.attacker.king, pawn, ending.defender.king, ending.attacker_to_move)
}

/// A spare move wins the opposition, so a pawn that cannot be lost is enough, unless it is a rook
/// pawn and nothing can drive the king from the corner.
fn wins_with_help(ending: &Ending, pawn: Square) -> bool {
    let attacker = &ending.attacker;
    let queening = path(pawn).last().expect("a pawn is not on the last rank");
    let other_files = attacker.pawns & !Bitboard::file(pawn.file());
    let is_rook_pawn = matches!(pawn.file(), File::A | File::H);
    if attacker.force() == Force::Nothing {
        let is_second = |other| is_safe(ending, other) && !(is_rook_pawn && other_files.is_empty());
        return is_safe(ending, pawn) && (attacker.pawns ^ pawn).into_iter().any(is_second);
    }
    let covers_corner = attacker.knights.any()
        || attacker.bishops.into_iter().any(|bishop| is_dark(bishop) == is_dark(queening));
    is_safe(ending, pawn) && (covers_corner || !is_rook_pawn)
}

/// Whether a pawn is guarded for good, or its king gets there first.
fn is_safe(ending: &Ending, pawn: Square) -> bool {
    let Ending { attacker, defender, .. } = ending;
    let by_pawn = (attacks::pawn(Color::Black, pawn) & attacker.pawns).any();
    let guards_a_pawn = (attacks::pawn(Color::White, pawn) & attacker.pawns).any();
    let by_bishop = (attacks::bishop(pawn, ending.occupied()) & attacker.bishops).any();
    // A knight that guards from behind cannot be taken, for then the pawn runs.
    let by_knight = (attacks::knight(pawn) & attacker.knights).first();
    by_pawn
        || guards_a_pawn
        || by_bishop
        || by_knight.is_some_and(|knight| rank(knight) < rank(pawn))
        || distance(attacker.king, pawn) - ending.tempo() <= distance(defender.king, pawn)
}

/// Where a pawn has gone too far, every try at driving the king from the corner stalemates it: a
/// knight with a rook pawn on the seventh, and Ponziani's bishop shut in by its knight pawn.
fn is_stalemate_fortress(ending: &Ending) -> bool {
    let Ending { attacker, defender, .. } = ending;
    if attacker.pawns.has_several() {
        return false;
    }
    let (pawn, steps) = (only(attacker.pawns), distance(defender.king, Square::A8));
    match attacker.force() {
        Force::Knight => pawn == Square::A7 && steps <= 1,
        Force::Bishop => pawn == Square::B6 && attacker.bishops.contains(Square::A7) && steps <= 3,
        _ => false,
    }
}

/// Rewards pushing the leading pawn, with the king at its side.
fn progress(ending: &Ending) -> KnownWin {
    let Ending { attacker, .. } = ending;
    let pawn = attacker.pawns.last().expect("there is a pawn");
    let escort = 7
        - (file(attacker.king) - file(pawn))
            .abs()
            .max((rank(attacker.king) - rank(pawn) - 1).abs());
    let slope = RANK_WEIGHT * rank(pawn) + ESCORT_WEIGHT * escort;
    KnownWin { worth: WON + ending.lead(), slope, plies: 0 }
}
