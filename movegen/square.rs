//! Squares, files and ranks.

use std::fmt;
use std::str::FromStr;

use super::Color;
use crate::text::excerpt;

/// Defines one axis of the board: eight values, written with consecutive characters.
macro_rules! axis {
    ($(#[$doc:meta])* $name:ident, $first:literal, $($value:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub enum $name { $($value),* }

        impl $name {
            /// All eight, in rising order.
            pub const ALL: [Self; 8] = [$(Self::$value),*];

            /// From 0 to 7.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// Reads the character that notation uses.
            pub fn from_char(character: char) -> Option<Self> {
                Self::ALL.get((character as usize).checked_sub($first as usize)?).copied()
            }

            /// The character that notation uses.
            pub const fn to_char(self) -> char {
                ($first + self as u8) as char
            }

            /// A match on the low three bits, which compiles to a mask where a table would load.
            #[inline(always)]
            const fn from_low_bits(bits: u8) -> Self {
                match bits & 7 {
                    $(index if index == Self::$value as u8 => Self::$value,)*
                    _ => unreachable!(),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_char().fmt(formatter)
            }
        }
    };
}

axis! {
    /// A column of the board.
    File, b'a', A B C D E F G H
}

axis! {
    /// A row of the board, counted from White's side.
    Rank, b'1', First Second Third Fourth Fifth Sixth Seventh Eighth
}

impl Rank {
    /// The same rank counted from `color`'s side: Black's first rank is the eighth.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::from_low_bits(self as u8 ^ (color as u8 * 7))
    }
}

/// One of the 64 squares. Their order is a1, b1, and so on to h8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! named_squares {
    ($($rank:ident: $($name:ident)*;)*) => {
        #[allow(missing_docs)]
        impl Square {
            $($(pub const $name: Self =
                Self::new(File::from_low_bits(stringify!($name).as_bytes()[0] - b'A'), Rank::$rank);
            )*)*
        }
    };
}

named_squares! {
    First: A1 B1 C1 D1 E1 F1 G1 H1;
    Second: A2 B2 C2 D2 E2 F2 G2 H2;
    Third: A3 B3 C3 D3 E3 F3 G3 H3;
    Fourth: A4 B4 C4 D4 E4 F4 G4 H4;
    Fifth: A5 B5 C5 D5 E5 F5 G5 H5;
    Sixth: A6 B6 C6 D6 E6 F6 G6 H6;
    Seventh: A7 B7 C7 D7 E7 F7 G7 H7;
    Eighth: A8 B8 C8 D8 E8 F8 G8 H8;
}

impl Square {
    /// The square where a file and a rank cross.
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self(rank as u8 * 8 + file as u8)
    }

    /// The square with this index, if it is below 64.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// Reads a name such as `e4`.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Some(Self::new(File::from_char(file.into())?, Rank::from_char(rank.into())?))
    }

    #[inline(always)]
    pub(crate) const fn from_low_bits(bits: u32) -> Self {
        Self((bits & 63) as u8)
    }

    /// From 0 for a1 to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but it removes the bounds check from every table lookup.
        (self.0 & 63) as usize
    }

    /// The square's column.
    #[inline(always)]
    pub const fn file(self) -> File {
        File::from_low_bits(self.0)
    }

    /// The square's row.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::from_low_bits(self.0 >> 3)
    }

    /// The same square seen from `color`'s side: for Black, e1 becomes e8.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (color as u8 * 56))
    }

    /// How many king steps lie between two squares.
    pub fn distance(self, other: Self) -> usize {
        let files = self.file().index().abs_diff(other.file().index());
        files.max(self.rank().index().abs_diff(other.rank().index()))
    }

    /// The square so many files towards the h-file and ranks towards the eighth, if there is one.
    ///
    /// ```
    /// use lucena::movegen::Square;
    ///
    /// let square: Square = "g1".parse()?;
    /// assert_eq!(square.try_offset(-1, 2), Some(Square::F3));
    /// assert_eq!(square.try_offset(2, 1), None);
    /// # Ok::<(), lucena::movegen::UnknownSquare>(())
    /// ```
    #[inline]
    pub const fn try_offset(self, files: i32, ranks: i32) -> Option<Self> {
        let file = files.saturating_add(self.file() as i32);
        let rank = ranks.saturating_add(self.rank() as i32);
        match (file, rank) {
            (0..8, 0..8) => Some(Self((rank * 8 + file) as u8)),
            _ => None,
        }
    }

    /// The square on the same file, as far from the other edge: a1 becomes a8.
    #[inline(always)]
    pub const fn flip_vertical(self) -> Self {
        Self(self.0 ^ 56)
    }

    /// The square on the same rank, as far from the other edge: a1 becomes h1.
    #[inline(always)]
    pub const fn flip_horizontal(self) -> Self {
        Self(self.0 ^ 7)
    }

    /// The square `steps` further in index order. The caller knows that it is on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, steps: i32) -> Self {
        Self::from_low_bits((self.0 as i32 + steps) as u32)
    }
}

/// Text that names no [`Square`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square from a1 to h8")]
pub struct UnknownSquare(String);

/// Reads a name such as `e4`, in either case.
impl FromStr for Square {
    type Err = UnknownSquare;

    fn from_str(name: &str) -> Result<Self, UnknownSquare> {
        Self::from_name(&name.to_ascii_lowercase()).ok_or_else(|| UnknownSquare(excerpt(name)))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
