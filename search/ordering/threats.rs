//! The squares that a side attacks.

use super::fairy;
use crate::movegen::{Bitboard, Color, PieceKind, Position, attacks};

/// What one side attacks.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    /// For each kind of piece, the squares where a cheaper piece attacks it.
    by_cheaper: [Bitboard; 6],
    /// The squares that anything attacks.
    pub all: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub fn by(position: &Position, them: Color) -> Self {
        if position.is_fairy() {
            let (by_cheaper, all) = fairy::threats(position, them);
            return Self { by_cheaper, all };
        }
        let occupied = position.occupied();
        let pieces = |kind| position.pieces(them, kind);

        let by_pawns = attacks::pawns(them, pieces(PieceKind::Pawn));
        let mut by_minors = by_pawns;
        for from in pieces(PieceKind::Knight) {
            by_minors |= attacks::knight(from);
        }
        for from in pieces(PieceKind::Bishop) {
            by_minors |= attacks::bishop(from, occupied);
        }
        let mut by_rooks = by_minors;
        for from in pieces(PieceKind::Rook) {
            by_rooks |= attacks::rook(from, occupied);
        }
        let mut all = by_rooks | attacks::king(position.king(them));
        for from in pieces(PieceKind::Queen) {
            all |= attacks::bishop(from, occupied) | attacks::rook(from, occupied);
        }
        let none = Bitboard::EMPTY;
        Self { by_cheaper: [none, by_pawns, by_pawns, by_minors, by_rooks, none], all }
    }

    #[inline(always)]
    pub fn by_cheaper_than(&self, kind: PieceKind) -> Bitboard {
        self.by_cheaper[kind.index()]
    }
}
