//! Sets of squares.

use std::fmt;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, ShlAssign, Shr,
    ShrAssign, Sub, SubAssign,
};

use arrayvec::ArrayVec;

use super::{Color, File, Rank, Square};

/// A set of squares, one bit for each: bit 0 is a1 and bit 63 is h8.
///
/// `&`, `|`, `^`, `-` and `!` are the set operations, `<<` and `>>` shift the bits, and iterating
/// yields the squares in rising order. It displays as a board, with White at the bottom.
///
/// ```
/// use lucena::movegen::{Bitboard, Square};
///
/// let pawns: Bitboard = [Square::D2, Square::E2].into_iter().collect();
/// assert_eq!((pawns - Square::D2) << 16, Square::E4.into());
/// assert!(pawns.flip_vertical().contains(Square::D7));
/// assert_eq!(pawns.to_string().lines().nth(6), Some(". . . X X . . ."));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(u64::MAX);
    /// The squares of a1's colour.
    pub const DARK_SQUARES: Self = Self(0xaa55_aa55_aa55_aa55);

    /// The eight squares of a file.
    #[inline(always)]
    pub const fn file(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file.index())
    }

    /// The eight squares of a rank.
    #[inline(always)]
    pub const fn rank(rank: Rank) -> Self {
        Self(0xff << (8 * rank.index()))
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has two squares or more.
    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether the set has this square.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_low_bits(self.0.trailing_zeros())) }
    }

    /// The square with the highest index.
    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_low_bits(self.0.ilog2())) }
    }

    /// Every square moved one rank in the direction of `color`'s pawns.
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square moved one file towards the h-file.
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self((self.0 & !Self::file(File::H).0) << 1)
    }

    /// Every square moved one file towards the a-file.
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self((self.0 & !Self::file(File::A).0) >> 1)
    }

    /// The set upside down: a1 becomes a8.
    #[inline(always)]
    pub const fn flip_vertical(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The set with left and right exchanged: a1 becomes h1.
    #[inline(always)]
    pub const fn flip_horizontal(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes())
    }

    /// Appends an item for each square to a list that has room for `BATCH` more than that.
    ///
    /// Where a loop over squares ends is hard to predict. So this writes a batch at a time, even of
    /// an empty set, and then drops the spare items.
    #[inline(always)]
    pub(crate) fn append_to<const BATCH: usize, Item: Copy, const CAPACITY: usize>(
        mut self,
        list: &mut ArrayVec<Item, CAPACITY>,
        item: impl Fn(Square) -> Item,
    ) {
        let length = list.len() + self.count() as usize;
        loop {
            let mut batch = [item(Square::A1); BATCH];
            for place in &mut batch {
                *place = item(Square::from_low_bits(self.0.trailing_zeros()));
                self.0 &= self.0.wrapping_sub(1);
            }
            list.try_extend_from_slice(&batch).expect("no position fills the list");
            if self.is_empty() {
                return list.truncate(length);
            }
        }
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self(1 << square.index())
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square)
    }
}

impl Extend<Square> for Bitboard {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        *self |= Self::from_iter(squares);
    }
}

/// Implements a set operation whose right side is a set or a single square.
macro_rules! set_operation {
    ($operation:ident $method:ident $assigning:ident $assigning_method:ident) => {
        impl<Right: Into<Bitboard>> $operation<Right> for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, right: Right) -> Self {
                Self(self.0.$method(right.into().0))
            }
        }

        impl<Right: Into<Bitboard>> $assigning<Right> for Bitboard {
            #[inline(always)]
            fn $assigning_method(&mut self, right: Right) {
                self.0.$assigning_method(right.into().0);
            }
        }
    };
}

set_operation!(BitAnd bitand BitAndAssign bitand_assign);
set_operation!(BitOr bitor BitOrAssign bitor_assign);
set_operation!(BitXor bitxor BitXorAssign bitxor_assign);

impl<Right: Into<Bitboard>> Sub<Right> for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn sub(self, right: Right) -> Self {
        Self(self.0 & !right.into().0)
    }
}

impl<Right: Into<Bitboard>> SubAssign<Right> for Bitboard {
    #[inline(always)]
    fn sub_assign(&mut self, right: Right) {
        *self = *self - right;
    }
}

/// Implements a shift. A square may wrap to another rank, and 64 places or more leave nothing.
macro_rules! shift {
    ($operation:ident $method:ident $assigning:ident $assigning_method:ident $shift:ident) => {
        impl $operation<u32> for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, places: u32) -> Self {
                Self(self.0.$shift(places))
            }
        }

        impl $assigning<u32> for Bitboard {
            #[inline(always)]
            fn $assigning_method(&mut self, places: u32) {
                *self = self.$method(places);
            }
        }
    };
}

shift!(Shl shl ShlAssign shl_assign unbounded_shl);
shift!(Shr shr ShrAssign shr_assign unbounded_shr);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The squares of a [`Bitboard`], in rising order.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(*self).finish()
    }
}

impl fmt::Display for Bitboard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Rank::ALL.map(|rank| {
            let mark = |file| if self.contains(Square::new(file, rank)) { "X" } else { "." };
            File::ALL.map(mark).join(" ")
        });
        rows.reverse();
        formatter.write_str(&rows.join("\n"))
    }
}
