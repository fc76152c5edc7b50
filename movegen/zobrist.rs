//! Zobrist keys: a random word for each feature of a position, combined by exclusive or.

use super::attacks::generated;
use super::layout::ZOBRIST_KEY_COUNT;
use super::{Bitboard, Color, Piece, Square};

static KEYS: [u64; ZOBRIST_KEY_COUNT] = generated!("zobrist");

const CASTLING: usize = 12 * 64;
const EN_PASSANT: usize = CASTLING + 64;
const CHECKS: usize = EN_PASSANT + 8;
const BLACK_TO_MOVE: usize = CHECKS + 2 * 4;

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index() * 64 + square.index()]
}

/// A random word turned halfway round is as good as a new one.
pub fn marks(squares: Bitboard) -> u64 {
    squares.into_iter().fold(0, |key, square| key ^ KEYS[square.index()].rotate_left(32))
}

#[inline(always)]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ KEYS[CASTLING + rook.index()])
}

#[inline(always)]
pub fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| KEYS[EN_PASSANT + square.file().index()])
}

#[inline(always)]
pub fn checks_remaining(color: Color, checks: u8) -> u64 {
    KEYS[CHECKS + color.index() * 4 + usize::from(checks % 4)]
}

#[inline(always)]
pub fn black_to_move() -> u64 {
    KEYS[BLACK_TO_MOVE]
}
