//! Moves, packed in sixteen bits.

use std::fmt;
use std::num::NonZeroU16;

use super::fairy::Slot;
use super::{File, PieceKind, Square};

/// A move. Get one from a [`Position`](super::Position), which also writes it as text.
///
/// Castling is encoded as the king taking its own rook, so that Chess960 needs no special case.
// Bits 0 to 5 hold the origin, 6 to 11 the destination, and 12 to 15 the flags below. No move is
// zero, which keeps `Option<Move>` at two bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

/// What kind of move it is, beyond its two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flags(u16);

impl Flags {
    pub const QUIET: Self = Self(0);
    pub const DOUBLE_PUSH: Self = Self(1);
    pub const CASTLING: Self = Self(2);
    /// A bit of its own, which en passant and capturing promotions have too.
    pub const CAPTURE: Self = Self(4);
    pub const EN_PASSANT: Self = Self(5);
    const PROMOTION_BIT: u16 = 8;

    /// The flags as they stand in a move's bits.
    #[inline(always)]
    pub const fn in_place(self) -> u16 {
        self.0 << 12
    }

    /// These flags, which are `QUIET` or `CAPTURE`, with a promotion to a knight, bishop, rook or queen.
    #[inline(always)]
    pub const fn promoting_to(self, kind: PieceKind) -> Self {
        Self(self.0 | Self::PROMOTION_BIT | (kind as u16 - PieceKind::Knight as u16))
    }

    /// The same for a fairy variant's fifth promotion, which takes the two values that are left.
    pub const fn promoting_to_fifth(self) -> Self {
        Self(self.0 | 3)
    }
}

impl Move {
    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, flags: Flags) -> Self {
        Self::from_any_bits(from.index() as u16 | (to.index() as u16) << 6 | flags.in_place())
    }

    #[inline(always)]
    pub(super) const fn from_any_bits(bits: u16) -> Self {
        // Only a1 to a1 is zero. No caller keeps that, and raising it costs less than a panic.
        match NonZeroU16::new(if bits == 0 { 1 } else { bits }) {
            Some(bits) => Self(bits),
            None => unreachable!(),
        }
    }

    /// The move that [`to_bits`](Self::to_bits) packed, or `None` for 0.
    ///
    /// Any bits are safe here. [`Position::is_pseudo_legal`](super::Position::is_pseudo_legal)
    /// refuses those that mean nothing in a position.
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    /// The move in sixteen bits, for a hash table. They are never 0, which can stand for no move.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    pub(crate) const fn flags(self) -> Flags {
        Flags(self.to_bits() >> 12)
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_low_bits(self.to_bits() as u32)
    }

    /// The square that the piece goes to, or for castling the square of the rook.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.to_bits() as u32 >> 6)
    }

    /// The square on which the piece ends up. It differs from [`to`](Self::to) only for castling.
    #[inline(always)]
    pub fn destination(self) -> Square {
        if self.is_castling() { self.castling_destinations().king } else { self.to() }
    }

    /// What a pawn becomes, if the move promotes. For a fairy piece, see
    /// [`Position::promotion_type`](super::Position::promotion_type).
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        const FIFTH: [Option<PieceKind>; 4] = [None, None, None, Some(Slot::FIFTH_PROMOTION.kind)];
        const USUAL: [Option<PieceKind>; 4] = [
            Some(PieceKind::Knight),
            Some(PieceKind::Bishop),
            Some(PieceKind::Rook),
            Some(PieceKind::Queen),
        ];
        const BY_FLAGS: &[Option<PieceKind>] = [FIFTH, FIFTH, USUAL, USUAL].as_flattened();
        BY_FLAGS[self.flags().0 as usize]
    }

    #[inline]
    pub(super) fn promotion_slot(self) -> Option<Slot> {
        let is_marked = self.flags().0 & Flags::PROMOTION_BIT == 0;
        self.promotion().map(|kind| Slot { kind, is_marked })
    }

    /// Whether the move takes a piece, en passant included.
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.flags().0 & Flags::CAPTURE.0 != 0
    }

    /// Whether the move is a capture en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.flags().0 == Flags::EN_PASSANT.0
    }

    /// Whether the move is castling.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.flags().0 == Flags::CASTLING.0
    }

    /// Whether one piece goes to an empty square, and stays what it was.
    #[inline(always)]
    pub(super) const fn only_shifts(self) -> bool {
        self.flags().0 <= Flags::DOUBLE_PUSH.0
    }

    /// Whether the move captures or makes a queen: the moves that quiescence looks at.
    #[inline(always)]
    pub const fn is_tactical(self) -> bool {
        self.is_capture() || self.flags().0 == Flags::QUIET.promoting_to(PieceKind::Queen).0
    }

    /// Where the piece that a capture takes is standing.
    #[inline(always)]
    pub(crate) const fn captured_square(self) -> Square {
        if self.is_en_passant() {
            Square::new(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }
}

/// Writes coordinates as standard chess has them: `e2e4`, `e7e8q`, `e1g1`. Castling from other
/// squares is the king taking its rook. [`Position::uci`](super::Position::uci) knows the variant.
impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_at_home =
            self.from().file() == File::E && matches!(self.to().file(), File::A | File::H);
        formatter.pad(&self.to_coordinates(!is_at_home, self.promotion().map(PieceKind::to_char)))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.to_coordinates(true, self.promotion().map(PieceKind::to_char)))
    }
}
