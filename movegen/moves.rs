//! Moves, packed in sixteen bits, and lists of them.

use std::fmt;
use std::num::NonZeroU16;
use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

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
        let bits = from.index() as u16 | (to.index() as u16) << 6 | flags.0 << 12;
        match NonZeroU16::new(bits) {
            Some(bits) => Self(bits),
            // Only a1 to a1 is zero. No caller builds that, and this arm costs less than a panic.
            None => Self(NonZeroU16::MAX),
        }
    }

    /// Any bits are safe here: `Position::is_pseudo_legal` rejects those that mean nothing.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u16 {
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

    /// Whether the move captures or makes a queen: the moves that quiescence looks at.
    #[inline(always)]
    pub(crate) const fn is_tactical(self) -> bool {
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

/// Enough for any arrangement of any pieces, reachable or not. Each of `n` pieces goes to at most the
/// other `64 - n` squares, which is most when `n` is 32. No piece comes near that, promotions included.
const MOVE_LIST_CAPACITY: usize = 1024;

/// The legal moves of a position. It is used as a slice, and allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, MOVE_LIST_CAPACITY>);

impl MoveList {
    #[inline(always)]
    pub(crate) fn push(&mut self, chess_move: Move) {
        self.0.push(chess_move);
    }

    /// Keeps only the moves that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|chess_move| keep(*chess_move));
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct Moves(arrayvec::IntoIter<Move, MOVE_LIST_CAPACITY>);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves(self.0.into_iter())
    }
}

impl<'list> IntoIterator for &'list MoveList {
    type Item = &'list Move;
    type IntoIter = std::slice::Iter<'list, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
