//! From a piece and its squares straight to the move, which lets SAN do without generating them all.

use super::fairy::Slot;
use super::moves::Flags;
use super::{Bitboard, Move, Piece, PieceKind, Position, Rank, Square, attacks};

impl Position {
    /// Encodes the move of our `kind` on `from` without generating any other, if it is legal.
    pub(super) fn legal_move(
        &self,
        kind: PieceKind,
        from: Square,
        to: Square,
        promotion: Option<Slot>,
    ) -> Option<Move> {
        let is_pawn = kind == PieceKind::Pawn;
        let plain = if self.piece_at(to).is_some() { Flags::CAPTURE } else { Flags::QUIET };
        let flags = match promotion {
            Some(slot) if !slot.is_promotion() => return None,
            Some(Slot::FIFTH_PROMOTION) => plain.promoting_to_fifth(),
            Some(slot) => plain.promoting_to(slot.kind),
            None if is_pawn && self.en_passant() == Some(to) => Flags::EN_PASSANT,
            None if is_pawn && from.distance(to) == 2 => Flags::DOUBLE_PUSH,
            None => plain,
        };
        (from != to).then(|| Move::new(from, to, flags)).filter(|&found| self.is_legal(found))
    }

    /// Our pieces of one type whose way of moving leads to `to`, whatever stands in between.
    pub(super) fn origins(&self, slot: Slot, to: Square) -> Bitboard {
        let (us, kind) = (self.side_to_move, slot.kind);
        if self.is_fairy() && kind != PieceKind::Pawn {
            let captures = self.by_color(!us).contains(to);
            let may_go = |&from: &Square| {
                self.reach_at(from, captures).is_some_and(|reach| reach.may_join(from, to))
            };
            return self.in_slot(us, slot).into_iter().filter(may_go).collect();
        }
        let mut origins = if kind == PieceKind::Pawn {
            let behind = Bitboard::from(to).forward(!us);
            let home = Bitboard::rank(Rank::Second.relative_to(us));
            let steps_twice =
                self.variant.fairy_definition().is_none_or(|definition| definition.has_double_step);
            if steps_twice { behind | (behind.forward(!us) & home) } else { behind }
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
