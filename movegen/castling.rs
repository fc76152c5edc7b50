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
        let destinations = castling.castling_destinations();
        let paths = path(king, destinations.king) | path(rook, destinations.rook);
        (paths & (self.occupied() ^ king ^ rook)).is_empty()
    }

    /// Whether the king starts from, crosses and lands on no attacked square.
    #[inline]
    pub(crate) fn castling_path_is_safe(&self, castling: Move) -> bool {
        // The rook is lifted too: on b1 it may be shielding c1 from a queen on a1.
        let occupied = self.occupied() ^ castling.from() ^ castling.to();
        let mut crossed = path(castling.from(), castling.castling_destinations().king).into_iter();
        !self.is_check()
            && crossed.all(|square| !self.is_attacked_by(!self.side_to_move, square, occupied))
    }
}

#[inline(always)]
fn path(from: Square, to: Square) -> Bitboard {
    attacks::between(from, to) | to
}
