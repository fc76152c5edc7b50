//! Exchanges, threats and checks among fairy pieces. The orthodox functions branch here.
//!
//! All are kept out of line, so that standard chess pays for the branch alone.

use crate::movegen::exchange::VALUES;
use crate::movegen::{Bitboard, Color, Move, PieceKind, PieceType, Position, attacks};

/// A piece counts as cheaper than another when it is worth this much less.
const CLEARLY_CHEAPER: i32 = 80;

#[cold]
#[inline(never)]
pub fn material_gain(position: &Position, chess_move: Move) -> i32 {
    let value = |piece: Option<PieceType>| piece.map_or(0, PieceType::value);
    let promotion = position.promotion_type(chess_move);
    value(position.captured_type(chess_move))
        + promotion
            .map_or(0, |piece| piece.value() - value(position.piece_type_at(chess_move.from())))
}

#[cold]
#[inline(never)]
pub fn wins_at_least(position: &Position, chess_move: Move, threshold: i32) -> bool {
    material_gain(position, chess_move) >= threshold
        && position.static_exchange(chess_move) >= threshold
}

/// For each kind of stand-in, the squares where a cheaper piece of `side` attacks it; and all that
/// the side attacks.
#[cold]
#[inline(never)]
pub fn threats(position: &Position, side: Color) -> ([Bitboard; 6], Bitboard) {
    let pawns = position.pieces(side, PieceKind::Pawn);
    let mut all = attacks::pawns(side, pawns);
    let mut by_cheaper = [Bitboard::EMPTY, all, all, all, all, Bitboard::EMPTY];
    for from in position.by_color(side) - pawns {
        let Some(piece) = position.piece_type_at(from) else { continue };
        let attacked = piece.attacks(side, from, position.occupied());
        all |= attacked;
        for (squares, victim) in by_cheaper.iter_mut().zip(VALUES) {
            if from != position.king(side) && piece.value() + CLEARLY_CHEAPER < victim {
                *squares |= attacked;
            }
        }
    }
    (by_cheaper, all)
}

/// For each kind of stand-in, the squares from which it would check: those that the enemy's own such
/// piece would attack from its king's square. That misjudges hoppers and lame leapers, which is
/// harmless in ordering moves.
#[cold]
#[inline(never)]
pub fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let us = position.side_to_move();
    PieceKind::ALL.map(|kind| {
        let example = position.pieces(us, kind).first().filter(|_| kind != PieceKind::King);
        let piece = example.and_then(|square| position.piece_type_at(square));
        piece.map_or(Bitboard::EMPTY, |piece| {
            piece.attacks(!us, position.king(!us), position.occupied())
        })
    })
}
