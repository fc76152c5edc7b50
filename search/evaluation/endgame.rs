//! Mating the bare king, and having too little to do it: what even the weak levels know.

use crate::movegen::{Bitboard, Color, PieceKind, Position, Square};

/// Evaluations from here up are wins that only need technique.
pub const KNOWN_WIN: i32 = 4000;

/// An advantage that cannot be turned into mate is divided by this.
const DRAWISH_DIVISOR: i32 = 16;

/// By kind of piece, in raw units.
pub(super) const MATERIAL: [i32; 6] = [200, 600, 600, 1000, 1900, 0];
const EDGE_WEIGHT: i32 = 24;
const BISHOP_CORNER_WEIGHT: i32 = 110;
const KING_APPROACH_WEIGHT: i32 = 18;

#[inline(always)]
pub fn refine(position: &Position, estimate: i32) -> i32 {
    let both_have_pawns =
        Color::ALL.iter().all(|&color| position.pieces(color, PieceKind::Pawn).any());
    if both_have_pawns { estimate } else { refine_without_pawns(position, estimate) }
}

fn refine_without_pawns(position: &Position, estimate: i32) -> i32 {
    let us = position.side_to_move();
    for (strong, sign) in [(us, 1), (!us, -1)] {
        if !position.by_color(!strong).has_several() && can_force_mate(position, strong) {
            return sign * drive_to_mate(position, strong);
        }
    }
    let leader = if estimate > 0 { us } else { !us };
    let is_drawish =
        position.pieces(leader, PieceKind::Pawn).is_empty() && !can_force_mate(position, leader);
    if is_drawish { estimate / DRAWISH_DIVISOR } else { estimate }
}

/// Whether a side's pieces can mate a bare king against any defence.
pub(super) fn can_force_mate(position: &Position, side: Color) -> bool {
    let bishops = position.pieces(side, PieceKind::Bishop);
    let knights = position.pieces(side, PieceKind::Knight).count();
    (position.straight_sliders() & position.by_color(side)).any()
        || ((bishops & Bitboard::DARK_SQUARES).any() && (bishops & !Bitboard::DARK_SQUARES).any())
        || (bishops.any() && knights > 0)
        || knights > 2
}

/// Rewards pushing the bare king to where it can be mated, and following it with our own.
fn drive_to_mate(position: &Position, strong: Color) -> i32 {
    let worth =
        |kind: PieceKind| MATERIAL[kind.index()] * position.pieces(strong, kind).count() as i32;
    let material: i32 = PieceKind::ALL.into_iter().map(worth).sum();
    let (file, rank) = coordinates(position.king(!strong));
    let (own_file, own_rank) = coordinates(position.king(strong));

    let from_centre = ((2 * file - 7).abs() + (2 * rank - 7).abs()) / 2;
    let approach = 14 - (file - own_file).abs() - (rank - own_rank).abs();
    let mut value =
        KNOWN_WIN + material + EDGE_WEIGHT * from_centre + KING_APPROACH_WEIGHT * approach;

    // Bishop and knight mate only in a corner of the bishop's colour.
    let bishops = position.by_kind(PieceKind::Bishop);
    if position.straight_sliders().is_empty() && bishops.count() == 1 {
        let is_dark = (bishops & Bitboard::DARK_SQUARES).any();
        let towards_corner = if is_dark { file + rank - 7 } else { file - rank };
        value += BISHOP_CORNER_WEIGHT * towards_corner.abs();
    }
    value
}

fn coordinates(square: Square) -> (i32, i32) {
    (square.file().index() as i32, square.rank().index() as i32)
}
