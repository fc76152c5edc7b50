//! Whether a move gives check, without making it.

use super::{Bitboard, Move, Position, attacks};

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
}
