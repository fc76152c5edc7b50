//! The static exchange of a move, as a number. The search has a quicker test against a threshold.

use super::{Bitboard, Color, Move, PieceKind, PieceType, Position, Square};

/// In centipawns. The king is never taken.
pub static VALUES: [i32; 6] = [100, 330, 330, 520, 1000, 0];

impl Position {
    /// The material that a legal move wins, in centipawns, if both sides go on capturing on its
    /// square, each with its cheapest piece and each free to stop.
    ///
    /// A pawn is 100, a knight or a bishop 330, a rook 520 and a queen 1000: see
    /// [`PieceType::value`]. Pieces behind others join in. Pins are not considered, and only the
    /// move itself may promote.
    ///
    /// ```
    /// use lucena::movegen::Position;
    ///
    /// let position: Position = "4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1".parse()?;
    /// assert_eq!(position.static_exchange(position.parse_move("Rxd5")?), 100 - 520);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn static_exchange(&self, chess_move: Move) -> i32 {
        if chess_move.is_castling() {
            return 0;
        }
        let (from, to, taken) = (chess_move.from(), chess_move.to(), chess_move.captured_square());
        let arriving =
            self.promotion_type(chess_move).map_or(self.value_at(from), PieceType::value);
        let occupied = (self.occupied() - from - taken) | to;
        self.value_at(taken) + arriving
            - self.value_at(from)
            - self.recapture(!self.side_to_move, to, arriving, occupied)
    }

    /// What `color` wins by taking a piece worth `prize` on `square`, or nothing if it declines.
    fn recapture(&self, color: Color, square: Square, prize: i32, occupied: Bitboard) -> i32 {
        let capturers =
            |color, occupied| self.attackers(square, occupied) & self.by_color(color) & occupied;
        let ours = capturers(color, occupied);
        let others = (ours - self.by_kind(PieceKind::King)).into_iter();
        match others.min_by_key(|&from| self.value_at(from)) {
            Some(from) => (prize
                - self.recapture(!color, square, self.value_at(from), occupied - from))
            .max(0),
            None if ours.any() && capturers(!color, occupied - ours).is_empty() => prize,
            None => 0,
        }
    }

    fn value_at(&self, square: Square) -> i32 {
        self.piece_type_at(square).map_or(0, PieceType::value)
    }
}
