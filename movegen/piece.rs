//! Colours and pieces.

use std::fmt;
use std::ops::Not;

/// One of the two sides. `!color` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White and 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// What a pawn's step adds to a square's index.
    #[inline(always)]
    pub(crate) const fn pawn_step(self) -> i32 {
        8 - 16 * self as i32
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["White", "Black"][self.index()])
    }
}

/// What a piece is, whichever side it belongs to. It displays as a word: `knight`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum PieceKind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl PieceKind {
    /// From pawn to king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// From 0 for a pawn to 5 for a king.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Reads an English piece letter in either case.
    pub fn from_char(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.to_char() == letter.to_ascii_uppercase())
    }

    /// The English piece letter, in upper case.
    pub const fn to_char(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self.index()]
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

/// A piece of one side. It displays as its FEN letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Piece {
    WhitePawn,
    BlackPawn,
    WhiteKnight,
    BlackKnight,
    WhiteBishop,
    BlackBishop,
    WhiteRook,
    BlackRook,
    WhiteQueen,
    BlackQueen,
    WhiteKing,
    BlackKing,
}

impl Piece {
    /// All twelve, in index order.
    pub const ALL: [Self; 12] = [
        Self::WhitePawn,
        Self::BlackPawn,
        Self::WhiteKnight,
        Self::BlackKnight,
        Self::WhiteBishop,
        Self::BlackBishop,
        Self::WhiteRook,
        Self::BlackRook,
        Self::WhiteQueen,
        Self::BlackQueen,
        Self::WhiteKing,
        Self::BlackKing,
    ];

    /// The piece of this side and kind.
    #[inline(always)]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self::ALL[kind.index() * 2 + color.index()]
    }

    /// From 0 to 11: twice the kind's index, plus the colour's.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The side that it belongs to.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.index() & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What it is.
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        // A `match` can compile to an indirect jump, which in a loop over moves is mispredicted.
        PieceKind::ALL[self.index() / 2]
    }

    /// Reads a FEN letter: upper case for White, lower case for Black.
    pub fn from_char(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some(Self::new(color, PieceKind::from_char(letter)?))
    }

    /// The FEN letter.
    pub const fn to_char(self) -> char {
        match self.color() {
            Color::White => self.kind().to_char(),
            Color::Black => self.kind().to_char().to_ascii_lowercase(),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(formatter)
    }
}
