//! Telling whether a move checks, without making it.

use super::fairy;
use crate::movegen::{Bitboard, Move, Position, attacks};

/// The ways in which the side to move could check.
#[derive(Clone, Copy, Default)]
pub struct Checks {
    /// For each kind of piece, the squares from which it would attack the enemy king.
    pub squares: [Bitboard; 6],
}

impl Checks {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        if position.is_fairy() {
            return Self { squares: fairy::checking_squares(position) };
        }
        let them = !position.side_to_move();
        let king = position.king(them);
        let diagonal = attacks::bishop(king, position.occupied());
        let straight = attacks::rook(king, position.occupied());
        let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));
        Self { squares: [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY] }
    }

    /// Whether the piece that moves gives check itself, as the kind that it was before the move.
    #[inline(always)]
    pub fn are_direct_by(&self, position: &Position, chess_move: Move) -> bool {
        self.squares[position.mover(chess_move).kind().index()].contains(chess_move.to())
    }

    /// True for every check, and for some promotions, castlings and captures en passant besides.
    #[inline(always)]
    pub fn may_be_given_by(&self, position: &Position, chess_move: Move) -> bool {
        if position.is_fairy() {
            return position.gives_check(chess_move);
        }
        self.are_direct_by(position, chess_move)
            || chess_move.promotion().is_some()
            || chess_move.is_castling()
            || chess_move.is_en_passant()
            || self.are_uncovered_by(position, chess_move)
    }

    #[inline(always)]
    fn are_uncovered_by(&self, position: &Position, chess_move: Move) -> bool {
        let [.., in_sight_of_king, _] = self.squares;
        in_sight_of_king.contains(chess_move.from()) && {
            let us = position.side_to_move();
            let occupied = (position.occupied() ^ chess_move.from()) | chess_move.to();
            position.is_attacked_by(us, position.king(!us), occupied)
        }
    }
}
