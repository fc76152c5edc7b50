//! The squares that a piece attacks, read from the tables that `build.rs` writes.

use super::layout::{ATTACK_SETS, BISHOP_INDEX_BITS, ROOK_INDEX_BITS, magic_index, magic_words};
use super::{Bitboard, Color, Piece, PieceKind, Square};

/// Embeds a table that `build.rs` wrote. A size that does not fit the type fails the build.
macro_rules! generated {
    ($name:literal) => {
        bytemuck::must_cast(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bin")))
    };
}
pub(super) use generated;

static PAWN: [[u64; 64]; 2] = generated!("pawn");
static KNIGHT: [u64; 64] = generated!("knight");
static KING: [u64; 64] = generated!("king");
static DIAGONALS: [u64; 64] = generated!("bishop_rays");
static STRAIGHTS: [u64; 64] = generated!("rook_rays");
static BETWEEN: [[u64; 64]; 64] = generated!("between");
static LINE: [[u64; 64]; 64] = generated!("line");
static BISHOP: [[u64; magic_words(BISHOP_INDEX_BITS)]; 64] = generated!("bishop");
static ROOK: [[u64; magic_words(ROOK_INDEX_BITS)]; 64] = generated!("rook");

#[inline(always)]
fn by_magic(words: &[u64], bits: u32, occupied: Bitboard) -> Bitboard {
    let (mask, multiplier) = (words[0], words[1]);
    let (attack_sets, slots) = words[2..].split_at(ATTACK_SETS);
    let slot = magic_index(occupied.0 & mask, multiplier, bits);
    Bitboard(attack_sets[usize::from(bytemuck::must_cast_slice::<u64, u8>(slots)[slot])])
}

/// The two squares on which a pawn captures.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(PAWN[color.index()][from.index()])
}

/// The squares on which any of a set of pawns captures.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns.west() | pawns.east()).forward(color)
}

/// A knight's squares.
#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

/// A king's squares.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

/// A bishop's squares, up to and including the first occupied one in each direction.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    by_magic(&BISHOP[from.index()], BISHOP_INDEX_BITS, occupied)
}

/// A rook's squares, up to and including the first occupied one in each direction.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    by_magic(&ROOK[from.index()], ROOK_INDEX_BITS, occupied)
}

/// A bishop's squares on an empty board.
#[inline(always)]
pub(crate) fn diagonals(from: Square) -> Bitboard {
    Bitboard(DIAGONALS[from.index()])
}

/// A rook's squares on an empty board.
#[inline(always)]
pub(crate) fn straights(from: Square) -> Bitboard {
    Bitboard(STRAIGHTS[from.index()])
}

/// A queen's squares, up to and including the first occupied one in each direction.
///
/// ```
/// use lucena::movegen::{Bitboard, Square, attacks};
///
/// assert_eq!(attacks::queen(Square::D4, Bitboard::EMPTY).count(), 27);
/// ```
#[inline(always)]
pub fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    bishop(from, occupied) | rook(from, occupied)
}

/// The squares that any piece attacks.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn(piece.color(), from),
        PieceKind::Knight => knight(from),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Queen => queen(from, occupied),
        PieceKind::King => king(from),
    }
}

/// The squares strictly between two squares, or none if they share no rank, file or diagonal.
#[inline(always)]
pub fn between(first: Square, second: Square) -> Bitboard {
    Bitboard(BETWEEN[first.index()][second.index()])
}

/// The whole rank, file or diagonal through two different squares, or nothing if there is none.
#[inline(always)]
pub fn line(first: Square, second: Square) -> Bitboard {
    Bitboard(LINE[first.index()][second.index()])
}
