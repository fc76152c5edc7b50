//! Whether a move gives check, without making it.

use super::{Bitboard, Color, Move, MoveList, Position, Square, attacks};

/// For each kind of piece of `us`, the squares from which it would attack a king that has these
/// diagonals and lines open.
#[inline(always)]
pub(super) fn checking_squares(
    us: Color,
    king: Square,
    diagonals: Bitboard,
    lines: Bitboard,
) -> [Bitboard; 6] {
    let (pawn, knight) = (attacks::pawn(!us, king), attacks::knight(king));
    [pawn, knight, diagonals, lines, diagonals | lines, Bitboard::EMPTY]
}

impl Position {
    /// Whether a legal move gives check, directly or by discovery.
    ///
    /// ```
    /// use lucena::movegen::Position;
    ///
    /// let position: Position = "4k3/8/8/8/8/8/4N3/K3R3 w - - 0 1".parse()?;
    /// assert!(position.gives_check(position.parse_move("Nc3")?));
    /// assert!(!position.gives_check(position.parse_move("Kb1")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn gives_check(&self, chess_move: Move) -> bool {
        if self.is_fairy() {
            return self.gives_fairy_check(chess_move);
        }
        let us = self.side_to_move;
        let king = self.king(!us);
        let changes = self.changes(chess_move);
        // A king gives no check, so in castling it is the rook that might.
        let (piece, square) = changes.also_landed.unwrap_or(changes.landed);
        let lifted = Bitboard::from(chess_move.from()) | chess_move.captured_square();
        let occupied = (self.occupied() - lifted) | changes.landed.1 | square;
        let sliders = (attacks::bishop(king, occupied) & self.diagonal_sliders())
            | (attacks::rook(king, occupied) & self.straight_sliders());
        (sliders & (self.by_color(us) - lifted)).any()
            || attacks::of(piece, square, occupied).contains(king)
    }

    /// Keeps the moves that check, and those that are `also_wanted`.
    #[inline(always)]
    pub(crate) fn retain_checks(&self, moves: &mut MoveList, also_wanted: impl Fn(Move) -> bool) {
        let (us, occupied) = (self.side_to_move, self.occupied());
        let king = self.king(!us);
        let (diagonals, lines) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let squares = checking_squares(us, king, diagonals, lines);
        // Two masks rule out most moves, much sooner than the full test.
        let may_check = |each: Move| {
            squares[self.mover(each).kind().index()].contains(each.to())
                || (diagonals | lines).contains(each.from())
                || each.promotion().is_some()
                || each.is_castling()
                || each.is_en_passant()
                || self.is_fairy()
        };
        moves.retain(|each| (may_check(each) && self.gives_check(each)) || also_wanted(each));
    }
}
