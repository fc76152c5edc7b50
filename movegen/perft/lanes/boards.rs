//! A whole position in four words, and a vector of them.

use fearless_simd::prelude::*;

use super::sets::{Direction, NORTH, Sets, Squares};
use crate::movegen::{Bitboard, Color, PieceKind, Position};

/// How many words a position takes.
pub const WORDS: usize = 4;

/// A position in each lane, seen from the side to move, whose pawns always go north.
///
/// A square's bits in the three words `slides`, `diagonal` and `straight` name its piece:
///
/// | `diagonal` | `straight` | with `slides`           | without |
/// |------------|------------|-------------------------|---------|
/// | yes        | no         | bishop                  | pawn    |
/// | no         | yes        | rook                    | knight  |
/// | yes        | yes        | queen                   | king    |
/// | no         | no         | rook that may castle    | none    |
///
/// `ours` marks the pieces of the side to move and, on an empty square, where a pawn may be taken
/// en passant. A lane of zeros has no piece and no move, and pads a vector that is not full.
#[derive(Clone, Copy)]
pub struct Boards<S: Simd> {
    pub ours: Sets<S>,
    pub slides: Sets<S>,
    pub diagonal: Sets<S>,
    pub straight: Sets<S>,
}

/// A row of the table of [`Boards`].
#[derive(Clone, Copy)]
pub struct Code {
    pub slides: bool,
    pub diagonal: bool,
    pub straight: bool,
}

impl Code {
    pub const PAWN: Self = Self { slides: false, diagonal: true, straight: false };
    pub const KNIGHT: Self = Self { slides: false, diagonal: false, straight: true };
    pub const KING: Self = Self { slides: false, diagonal: true, straight: true };
    pub const BISHOP: Self = Self { slides: true, ..Self::PAWN };
    pub const ROOK: Self = Self { slides: true, ..Self::KNIGHT };
    pub const QUEEN: Self = Self { slides: true, ..Self::KING };
}

/// The words of a position, in the order of the fields of [`Boards`].
pub fn pack(position: &Position) -> [u64; WORDS] {
    let [pawns, knights, bishops, rooks, queens, kings] =
        PieceKind::ALL.map(|kind| position.by_kind(kind));
    let side = position.side_to_move();
    let en_passant = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::from);
    let words = [
        position.by_color(side) | en_passant,
        bishops | rooks | queens,
        pawns | bishops | queens | kings,
        (knights | rooks | queens | kings) ^ position.castling_rooks(),
    ];
    words.map(|word| if side == Color::White { word.0 } else { word.0.swap_bytes() })
}

impl<S: Simd> Boards<S> {
    #[inline(always)]
    pub fn occupied(self) -> Sets<S> {
        self.slides | self.diagonal | self.straight
    }

    #[inline(always)]
    pub fn en_passant(self) -> Sets<S> {
        self.ours & !self.occupied()
    }

    /// The pieces of the side to move.
    #[inline(always)]
    pub fn us(self) -> Side<S> {
        self.side(self.occupied() & self.ours)
    }

    /// The pieces of the side that waits.
    #[inline(always)]
    pub fn them(self) -> Side<S> {
        self.side(self.occupied() & !self.ours)
    }

    #[inline(always)]
    fn side(self, all: Sets<S>) -> Side<S> {
        let Self { slides, diagonal, straight, .. } = self;
        Side {
            all,
            pawns: all & !slides & !straight,
            knights: all & !slides & !diagonal,
            king: all & !slides & diagonal & straight,
            diagonal: all & slides & diagonal,
            straight: all & slides & (straight | !diagonal),
            castlers: all & !diagonal & !straight,
        }
    }

    /// The position if the side to move could pass: the board is turned to face the other player.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self {
            ours: self.them().all.flip(),
            slides: self.slides.flip(),
            diagonal: self.diagonal.flip(),
            straight: self.straight.flip(),
        }
    }

    /// Clears `squares`.
    #[inline(always)]
    pub fn without(self, squares: Sets<S>) -> Self {
        Self {
            ours: self.ours & !squares,
            slides: self.slides & !squares,
            diagonal: self.diagonal & !squares,
            straight: self.straight & !squares,
        }
    }

    /// Sets down a piece of the side that waits, capturing whatever stood there.
    #[inline(always)]
    pub fn with(self, piece: Code, square: Sets<S>) -> Self {
        let cleared = self.without(square);
        Self {
            ours: cleared.ours,
            slides: if piece.slides { self.slides | square } else { cleared.slides },
            diagonal: if piece.diagonal { self.diagonal | square } else { cleared.diagonal },
            straight: if piece.straight { self.straight | square } else { cleared.straight },
        }
    }

    /// Takes the right to castle from `rooks`.
    #[inline(always)]
    pub fn without_castling(self, rooks: Sets<S>) -> Self {
        Self { straight: self.straight | rooks, ..self }
    }

    /// Lets the side to move capture `pawn`, which has just advanced two squares, en passant.
    #[inline(always)]
    pub fn with_en_passant(self, pawn: Sets<S>) -> Self {
        Self { ours: self.ours | pawn.step(NORTH), ..self }
    }
}

/// The pieces of one side, by the way they move.
#[derive(Clone, Copy)]
pub struct Side<S: Simd> {
    pub all: Sets<S>,
    pub pawns: Sets<S>,
    pub knights: Sets<S>,
    pub king: Sets<S>,
    /// Bishops and queens.
    pub diagonal: Sets<S>,
    /// Rooks and queens.
    pub straight: Sets<S>,
    /// Rooks that may castle.
    pub castlers: Sets<S>,
}

impl<S: Simd> Side<S> {
    /// The pieces that slide in `direction`.
    #[inline(always)]
    pub fn sliders(&self, direction: Direction) -> Sets<S> {
        if direction.is_diagonal() { self.diagonal } else { self.straight }
    }
}
