//! Where a position keeps each type of piece.
//!
//! `PieceKind` has six cases for ever, so a variant says what each stands for, for each colour. One
//! more bitboard marks pieces, which gives the four kinds of officer a second meaning each.

use super::PieceType;
use crate::movegen::exchange::VALUES;
use crate::movegen::{Bitboard, Color, Move, PieceKind, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub kind: PieceKind,
    pub is_marked: bool,
}

impl Slot {
    pub const COUNT: usize = 12;

    /// A move has room for one promotion beside the usual four.
    pub const FIFTH_PROMOTION: Self = Self { kind: PieceKind::Knight, is_marked: true };

    #[inline]
    pub fn index(self) -> usize {
        2 * self.kind.index() + usize::from(self.is_marked)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        PieceKind::ALL
            .into_iter()
            .flat_map(|kind| [false, true].map(|is_marked| Self { kind, is_marked }))
    }

    /// Whether a pawn can be promoted to it.
    pub fn is_promotion(self) -> bool {
        self.is_officer() && (!self.is_marked || self == Self::FIFTH_PROMOTION)
    }

    pub fn is_officer(self) -> bool {
        !matches!(self.kind, PieceKind::Pawn | PieceKind::King)
    }
}

impl From<PieceKind> for Slot {
    #[inline]
    fn from(kind: PieceKind) -> Self {
        Self { kind, is_marked: false }
    }
}

/// What each slot holds, for one colour.
pub type Slots = [Option<PieceType>; Slot::COUNT];

/// Gives those of `pieces` that have no slot yet the `allowed` ones that suit them best: of the same
/// letter, or else of about the same value. That kind then stands in for the piece in the search.
pub fn assign(slots: &mut Slots, pieces: &[PieceType], allowed: fn(Slot) -> bool) -> Option<()> {
    loop {
        let waiting: Vec<_> =
            pieces.iter().filter(|&&piece| !slots.contains(&Some(piece))).collect();
        if waiting.is_empty() {
            return Some(());
        }
        let free = Slot::all().filter(|&slot| allowed(slot) && slots[slot.index()].is_none());
        let pairs = free.flat_map(|slot| waiting.iter().map(move |&&piece| (slot, piece)));
        let (slot, piece) = pairs.min_by_key(|&(slot, piece)| {
            let difference = piece.value().abs_diff(VALUES[slot.kind.index()]);
            (piece.letter() != slot.kind.to_char(), slot.is_marked, difference)
        })?;
        slots[slot.index()] = Some(piece);
    }
}

impl Position {
    #[inline]
    pub(in crate::movegen) fn slot_at(&self, square: Square) -> Option<Slot> {
        let is_marked = self.state.marked.contains(square);
        self.piece_at(square).map(|piece| Slot { kind: piece.kind(), is_marked })
    }

    #[inline]
    pub(in crate::movegen) fn in_slot(&self, color: Color, slot: impl Into<Slot>) -> Bitboard {
        let (Slot { kind, is_marked }, marked) = (slot.into(), self.state.marked);
        self.pieces(color, kind) & if is_marked { marked } else { !marked }
    }

    /// A side's pieces of the type that castles.
    pub(in crate::movegen) fn castling_pieces(&self, color: Color) -> Bitboard {
        self.variant.castling_slot(color).map_or(Bitboard::EMPTY, |slot| self.in_slot(color, slot))
    }

    /// The type of the piece on a square. In a fairy variant, this is what to name and draw it by.
    #[inline]
    pub fn piece_type_at(&self, square: Square) -> Option<PieceType> {
        self.variant.piece_in(self.piece_at(square)?.color(), self.slot_at(square)?)
    }

    /// The FEN letter of the piece on a square, in any variant.
    pub fn letter_at(&self, square: Square) -> Option<char> {
        let color = self.piece_at(square)?.color();
        let letter = self.variant.letter_of(color, self.slot_at(square)?);
        Some(if color == Color::White { letter } else { letter.to_ascii_lowercase() })
    }

    /// The type of piece that a legal move promotes to.
    pub fn promotion_type(&self, chess_move: Move) -> Option<PieceType> {
        self.variant.piece_in(self.side_to_move, chess_move.promotion_slot()?)
    }

    /// The type of piece that a legal move captures.
    pub fn captured_type(&self, chess_move: Move) -> Option<PieceType> {
        self.piece_type_at(chess_move.captured_square()).filter(|_| chess_move.is_capture())
    }
}
