//! Judging fairy pieces.
//!
//! The usual evaluation takes each for the orthodox piece that stands in for it, and so knows about
//! pawns, space and shelter. This adds how the true piece differs: in material, in mobility, and in
//! its pressure on the enemy king.

use super::theory::mating;
use crate::movegen::exchange::VALUES;
use crate::movegen::{
    Bitboard, Color, Piece, PieceKind, PieceType, Position, Square, Variant, attacks,
};

/// Raw units in a centipawn of material.
const MATERIAL: i32 = 2;
/// For each square that a piece reaches out of the way of enemy pawns.
const MOBILITY: i32 = 6;
/// For each square that it attacks to which the enemy king could move.
const KING_PRESSURE: i32 = 20;
/// Against a bare king: for each step that it is from the centre, and that our king is near it.
const CORNERING: i32 = 30;
const APPROACH: i32 = 15;

/// A piece of so many centipawns is taken to mate by itself, as the archbishop can.
const MATING_VALUE: i32 = 750;

/// Whether every piece at the start is worth about as much as its stand-in.
pub fn resembles_chess(variant: Variant) -> bool {
    let start = Position::start(variant);
    start.placement().all(|(square, stand_in)| {
        let usual = VALUES[stand_in.kind().index()];
        let alike = usual * 2 / 3..=usual * 5 / 3;
        start.piece_type_at(square).is_some_and(|piece| alike.contains(&piece.value()))
    })
}

/// Whether the game has become one of standard chess: only its pieces are left, and any pawn can
/// still become a piece that mates.
pub fn has_become_chess(position: &Position) -> bool {
    let is_major =
        |piece: &PieceType| matches!(piece.orthodox(), Some(PieceKind::Rook | PieceKind::Queen));
    let has_usual_pawns = |side: Color| {
        position.pieces(side, PieceKind::Pawn).is_empty()
            || position.variant().promotion_types(side).iter().any(is_major)
    };
    position.orthodox_pieces() == position.occupied() && Color::ALL.into_iter().all(has_usual_pawns)
}

/// Whether a side can mate a bare king. Were only orthodox pieces known to, it would give the
/// others away.
pub fn can_force_mate(position: &Position, side: Color) -> bool {
    let (orthodox, own) = (position.orthodox_pieces(), position.by_color(side));
    let is_mighty =
        |square| position.piece_type_at(square).is_some_and(|piece| piece.value() >= MATING_VALUE);
    (position.by_kind(PieceKind::King) - orthodox).is_empty()
        && (mating::can_force_mate(position, own & orthodox) || own.into_iter().any(is_mighty))
}

/// What one side's pieces are worth beyond their stand-ins.
#[inline(never)]
pub fn beyond_stand_ins(position: &Position, side: Color) -> i32 {
    let (occupied, enemy_king) = (position.occupied(), position.king(!side));
    let guarded = attacks::pawns(!side, position.pieces(!side, PieceKind::Pawn));
    let safe = !(position.by_color(side) | guarded);
    let flights =
        position.piece_type_at(enemy_king).map(|king| king.moves(!side, enemy_king, occupied));
    let activity = |moves: Bitboard, captures: Bitboard| {
        let reached = (moves - occupied) | (captures & occupied);
        let pressure = captures & flights.unwrap_or_default();
        MOBILITY * (reached & safe).count() as i32 + KING_PRESSURE * pressure.count() as i32
    };

    let mut value = 0;
    for kind in PieceKind::ALL {
        for from in position.pieces(side, kind) {
            let Some(piece) = position.piece_type_at(from) else { continue };
            value += MATERIAL * (piece.value() - VALUES[kind.index()]);
            if kind != PieceKind::Pawn && piece.orthodox() != Some(kind) {
                let usual = attacks::of(Piece::new(side, kind), from, occupied);
                value += activity(
                    piece.moves(side, from, occupied),
                    piece.attacks(side, from, occupied),
                ) - activity(usual, usual);
            }
        }
    }
    if position.by_color(side).has_several() && !position.by_color(!side).has_several() {
        let from_centre = enemy_king.distance(Square::D4) + enemy_king.distance(Square::E5);
        let nearness = 7 - enemy_king.distance(position.king(side));
        value += CORNERING * from_centre as i32 + APPROACH * nearness as i32;
    }
    value
}
