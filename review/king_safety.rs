//! Attacks on the king, and the right to castle.

use std::cmp::Reverse;

use super::ReasonKind;
use super::contrast::{Cause, Contrast, Shown};
use super::pieces::{PlacedPiece, list};
use crate::movegen::{Bitboard, Color, File, Move, PieceKind, Position, attacks};

/// How much more danger than in the other line makes an attack, and how much if the move itself
/// takes a pawn from in front of the king.
const ATTACK: u32 = 5;
const EXPOSURE: u32 = 3;
/// The danger that a file opened at a castled king adds.
const BROKEN_SHELTER: u32 = 2;
/// The percentage points that each unit of danger explains.
const DANGER_WEIGHT: u32 = 7;
const CASTLING_WEIGHT: u32 = 22;

/// The squares beside a king, and the row in front of those.
fn zone(position: &Position, color: Color) -> Bitboard {
    let near = attacks::king(position.king(color)) | position.king(color);
    near | near.forward(color)
}

/// The pieces that bear on a king's zone, the strongest first.
fn attackers(position: &Position, color: Color) -> Vec<PlacedPiece> {
    let zone = zone(position, color);
    let mut pieces: Vec<_> = PlacedPiece::all(position, position.by_color(!color))
        .filter(|piece| piece.value() > 1 && !piece.is_king())
        .filter(|piece| (piece.reach(position, position.occupied()) & zone).any())
        .collect();
    pieces.sort_by_key(|piece| (Reverse(piece.value()), piece.name()));
    pieces
}

/// The files at a king on which no pawn of its own stands in its zone.
fn open_files(position: &Position, color: Color) -> u32 {
    let (zone, pawns) = (zone(position, color), position.pieces(color, PieceKind::Pawn));
    let files = File::ALL.into_iter().map(|file| Bitboard::file(file) & zone);
    files.filter(|&file| file.any() && (file & pawns).is_empty()).count() as u32
}

fn checks(shown: Shown, color: Color) -> u32 {
    shown.turns(!color).filter(|ply| shown.line.positions[ply + 1].is_check()).count() as u32
}

/// The checks that are not just the first half of a trade or of a fork.
fn telling_checks(shown: Shown, color: Color) -> u32 {
    let line = shown.line;
    let value = |ply| line.captured(ply).map(PlacedPiece::value);
    let is_trade = |ply: usize| value(ply).is_some() && value(ply) == value(ply + 1);
    let is_fork = |ply: usize| {
        value(ply + 2) > Some(1)
            && line.moves[ply + 2].from() == line.moves[ply].to()
            && !line.positions[ply + 3].is_check()
    };
    let checks = shown.turns(!color).filter(|&ply| line.positions[ply + 1].is_check());
    checks.filter(|&ply| !is_trade(ply) && !is_fork(ply)).count() as u32
}

fn is_central(position: &Position, color: Color) -> bool {
    matches!(position.king(color).file(), File::D | File::E | File::F)
}

fn has_queen(position: &Position, color: Color) -> bool {
    position.pieces(color, PieceKind::Queen).any()
}

/// Two for each attacker, open file and check, averaged over the line's end and a little later.
/// With no queen against it, a king is in half the danger.
fn danger(shown: Shown, color: Color) -> u32 {
    let at = |position| {
        let signs = attackers(position, color).len() as u32 + open_files(position, color);
        (signs + telling_checks(shown, color).min(3))
            / if has_queen(position, !color) { 1 } else { 2 }
    };
    at(shown.end()) + at(shown.later())
}

/// Whether at least two pieces and a check, or three pieces, are turned on a side's king.
pub fn is_under_attack(shown: Shown, color: Color) -> bool {
    let pieces = attackers(shown.end(), color).len() as u32;
    pieces >= 2 && pieces + checks(shown, color) >= 3
}

/// Whether a move takes a pawn from a king's zone. The centre pawns have to move in any game.
fn leaves_shelter(position: &Position, chess_move: Move) -> bool {
    let (color, from) = (position.side_to_move(), chess_move.from());
    (position.pieces(color, PieceKind::Pawn) & zone(position, color)).contains(from)
        && !matches!(from.file(), File::D | File::E)
}

/// Whether the move at `ply` opens a file at a side's king, with a queen left to make use of it.
/// In the centre files open in any game, and a pawn that merely advances later does so by choice.
pub fn breaks_shelter(shown: Shown, ply: usize, color: Color) -> bool {
    let line = shown.line;
    let open = |ply: usize| open_files(&line.positions[ply], color);
    (ply == 0 || line.moves[ply].is_capture())
        && open(ply + 1).min(open(shown.plies)) > open(ply)
        && !is_central(shown.end(), color)
        && has_queen(shown.later(), !color)
}

pub fn attack(contrast: Contrast) -> Option<Cause> {
    let (Contrast { this, other, winner }, loser) = (contrast, contrast.loser());
    let extra = danger(this, loser).checked_sub(danger(other, loser))?;
    let (pieces, checks_given) = (attackers(this.end(), loser), telling_checks(this, loser));
    let is_breached = open_files(this.end(), loser) > open_files(other.end(), loser)
        && (0..this.plies).any(|ply| breaks_shelter(this, ply, loser));
    let signs = |shown: Shown| {
        let end = shown.end();
        attackers(end, loser).len() as u32 + open_files(end, loser) + checks(shown, loser)
    };
    // It takes the queen and a helper, or three pieces, and a check or an opened file. A king in
    // the centre gets one check in any game.
    let is_routine = is_central(this.start(), loser) && pieces.len() < 3;
    let is_pressed = pieces.len() > if pieces.first()?.is(PieceKind::Queen) { 1 } else { 2 }
        && (checks_given > u32::from(is_routine) || is_breached);
    if !has_queen(this.later(), winner) || !is_pressed || signs(this) <= signs(other) {
        return None;
    }
    let named = list(&pieces[..pieces.len().min(2)])?;
    // A shelter that is broken stays so, which makes it more than doubled pawns.
    let extra = extra + if is_breached { BROKEN_SHELTER } else { 0 };
    let (played, weight) = (this.line.moves[0], extra * DANGER_WEIGHT);
    if !contrast.is_missed() && leaves_shelter(this.start(), played) && extra >= EXPOSURE {
        let claim = format!("Exposes the king to {named}");
        let cause = Cause::new(ReasonKind::ExposesKing, claim, weight + DANGER_WEIGHT);
        return Some(cause.with_detail(format!("the pawn leaves {}", played.from())));
    }
    let claim = format!("{} an attack on the king by {named}", contrast.verb());
    (extra >= ATTACK).then(|| Cause::new(ReasonKind::KingAttack, claim, weight))
}

pub fn castling(contrast: Contrast) -> Option<Cause> {
    let (Contrast { this, other, winner }, loser) = (contrast, contrast.loser());
    let may_castle =
        |position: &Position| (position.castling_rooks() & position.by_color(loser)).any();
    let keeps_right = |shown: Shown| {
        may_castle(shown.end()) || shown.turns(loser).any(|ply| shown.line.moves[ply].is_castling())
    };
    let is_central = is_central(this.end(), loser);
    if keeps_right(this) || !keeps_right(other) || !is_central || !has_queen(this.end(), winner) {
        return None;
    }
    // A king that walks later, and by choice, is not the doing of the first move.
    let ply = this.turns(loser).find(|ply| !may_castle(&this.line.positions[ply + 1]))?;
    let claim = match (ply, contrast.is_missed()) {
        (0, _) => "Gives up the right to castle".to_owned(),
        _ if !this.line.positions[ply].is_check() && !this.line.moves[ply].is_capture() => {
            return None;
        }
        (_, false) => "Loses the right to castle".to_owned(),
        (_, true) => format!("Misses stopping {loser} from castling"),
    };
    Some(Cause::new(ReasonKind::Castling, claim, CASTLING_WEIGHT))
}
