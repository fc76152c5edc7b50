//! From a piece and its squares straight to the move, which lets SAN do without generating them all.

use super::moves::Flags;
use super::{Bitboard, Move, Piece, PieceKind, Position, Rank, Square, attacks};

impl Position {
    /// Encodes the move of our `kind` on `from` without generating any other, if it is legal.
    pub(super) fn legal_move(
        &self,
        kind: PieceKind,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Option<Move> {
        let is_pawn = kind == PieceKind::Pawn;
        let plain = if self.piece_at(to).is_some() { Flags::CAPTURE } else { Flags::QUIET };
        let flags = match promotion {
            Some(PieceKind::Pawn | PieceKind::King) => return None,
            Some(promoted) => plain.promoting_to(promoted),
            None if is_pawn && self.en_passant() == Some(to) => Flags::EN_PASSANT,
            None if is_pawn && from.distance(to) == 2 => Flags::DOUBLE_PUSH,
            None => plain,
        };
        (from != to).then(|| Move::new(from, to, flags)).filter(|&found| self.is_legal(found))
    }

    /// Our pieces of one kind whose way of moving leads to `to`, whatever stands in between.
    pub(super) fn origins(&self, kind: PieceKind, to: Square) -> Bitboard {
        let us = self.side_to_move;
        let mut origins = if kind == PieceKind::Pawn {
            let behind = Bitboard::from(to).forward(!us);
            behind | (behind.forward(!us) & Bitboard::rank(Rank::Second.relative_to(us)))
        } else {
            attacks::of(Piece::new(us, kind), to, Bitboard::EMPTY)
        };
        let is_en_passant =
            self.skipped_square() == Some(to) && to.rank() == Rank::Sixth.relative_to(us);
        if kind == PieceKind::Pawn && (self.by_color(!us).contains(to) || is_en_passant) {
            origins |= attacks::pawn(!us, to);
        }
        origins & self.pieces(us, kind)
    }
}
