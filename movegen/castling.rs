//! Castling, by the rules of Chess960, of which the standard rules are one case.

use super::moves::Flags;
use super::{Bitboard, Color, File, Move, Position, Rank, Square, attacks};

/// The side of the board on which the king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wing {
    King,
    Queen,
}

impl Wing {
    pub fn towards(king: Square, target: Square) -> Self {
        if target > king { Self::King } else { Self::Queen }
    }
}

/// Where castling leaves the two pieces.
pub(crate) struct Destinations {
    pub king: Square,
    pub rook: Square,
}

impl Move {
    /// Where the king and the rook end up, wherever they started, if this move is castling.
    #[inline(always)]
    pub(crate) fn castling_destinations(self) -> Destinations {
        let (king, rook) =
            if self.to() > self.from() { (File::G, File::F) } else { (File::C, File::D) };
        let rank = self.from().rank();
        Destinations { king: Square::new(king, rank), rook: Square::new(rook, rank) }
    }

    /// The squares that the king crosses and lands on, if this move is castling.
    #[inline(always)]
    pub(super) fn king_path(self) -> Bitboard {
        path(self.from(), self.castling_destinations().king)
    }
}

impl Position {
    /// The rooks of one side that still have the right to castle.
    #[inline(always)]
    pub(crate) fn castling_rooks_of(&self, color: Color) -> Bitboard {
        self.castling_rooks() & Bitboard::rank(Rank::First.relative_to(color))
    }

    /// Castling with `rook` by the side to move, legal or not.
    #[inline(always)]
    pub(crate) fn castling_with(&self, rook: Square) -> Move {
        Move::new(self.king(self.side_to_move), rook, Flags::CASTLING)
    }

    /// Whether nothing else stands on the squares that the king and the rook cross or land on.
    #[inline(always)]
    pub(crate) fn castling_path_is_clear(&self, castling: Move) -> bool {
        let (king, rook) = (castling.from(), castling.to());
        let paths = castling.king_path() | path(rook, castling.castling_destinations().rook);
        (paths & (self.occupied() ^ king ^ rook)).is_empty()
    }

    /// The rooks of the side to move that may castle, unless an attack forbids it.
    #[inline(always)]
    pub(super) fn rooks_with_clear_paths(&self) -> Bitboard {
        let mut rooks = Bitboard::EMPTY;
        for rook in self.castling_rooks_of(self.side_to_move) {
            // Mostly a piece still stands between the two, which is quicker to see.
            let castling = self.castling_with(rook);
            if (attacks::between(castling.from(), rook) & self.occupied()).is_empty()
                && self.castling_path_is_clear(castling)
            {
                rooks |= rook;
            }
        }
        rooks
    }

    /// Whether the king starts from, crosses and lands on no attacked square, given the `safe` ones.
    #[inline(always)]
    pub(super) fn castling_is_safe(&self, castling: Move, safe: Bitboard) -> bool {
        // A pinned rook on b1 is shielding c1 from a queen on a1.
        !self.is_check()
            && !self.pinned().contains(castling.to())
            && (castling.king_path() - safe).is_empty()
    }
}

#[inline(always)]
fn path(from: Square, to: Square) -> Bitboard {
    attacks::between(from, to) | to
}
