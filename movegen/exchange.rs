//! Static exchange evaluation: what a move wins if both sides keep capturing on its square, each
//! with its cheapest piece, and each free to stop.

use super::{Bitboard, Move, PieceKind, PieceType, Position, Square, attacks};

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
        self.exchange_within(chess_move, -i32::MAX, i32::MAX)
    }

    /// Whether the exchange wins at least `threshold`, which is mostly plain long before its end.
    #[inline(always)]
    pub(crate) fn exchange_reaches(&self, chess_move: Move, threshold: i32) -> bool {
        self.exchange_within(chess_move, threshold - 1, threshold) >= threshold
    }

    /// The material that a move wins before any reply.
    #[inline(always)]
    pub(crate) fn material_gain(&self, chess_move: Move) -> i32 {
        if self.is_fairy() {
            Fairy::gain(self, chess_move)
        } else {
            Orthodox::gain(self, chess_move)
        }
    }

    #[inline(always)]
    fn exchange_within(&self, chess_move: Move, alpha: i32, beta: i32) -> i32 {
        if chess_move.is_castling() {
            0
        } else if self.is_fairy() {
            Fairy::exchange_out_of_line(self, chess_move, alpha, beta)
        } else {
            Orthodox::exchange(self, chess_move, alpha, beta)
        }
    }
}

/// What an exchange must know of the pieces.
trait Pieces {
    fn value_at(position: &Position, square: Square) -> i32;

    fn promotion_value(position: &Position, chess_move: Move) -> Option<i32>;

    fn attackers(position: &Position, square: Square, occupied: Bitboard) -> Bitboard;

    /// The attackers again, once one of them has left `occupied`.
    fn uncovered(
        position: &Position,
        square: Square,
        occupied: Bitboard,
        before: Bitboard,
    ) -> Bitboard;

    /// The cheapest of some pieces, with the king last.
    fn cheapest(position: &Position, among: Bitboard) -> Option<Square>;

    #[inline(always)]
    fn gain(position: &Position, chess_move: Move) -> i32 {
        let mut gain = 0;
        if chess_move.is_capture() {
            gain += Self::value_at(position, chess_move.captured_square());
        }
        if let Some(value) = Self::promotion_value(position, chess_move) {
            gain += value - Self::value_at(position, chess_move.from());
        }
        gain
    }

    /// Alpha-beta along the one line of captures. The window and the balance are always those of
    /// the side that captured last, and a result outside the window is given as its edge.
    #[inline(always)]
    fn exchange(position: &Position, chess_move: Move, mut alpha: i32, mut beta: i32) -> i32 {
        let (us, square) = (position.side_to_move(), chess_move.to());
        let mut balance = Self::gain(position, chess_move);
        let mut at_stake = Self::promotion_value(position, chess_move)
            .unwrap_or(Self::value_at(position, chess_move.from()));
        let mut occupied =
            (position.occupied() - chess_move.from() - chess_move.captured_square()) | square;
        let (mut side, mut attackers) = (us, None);
        let result = loop {
            // The other side may stop here, and can win no more than what stands on the square.
            beta = beta.min(balance);
            if beta <= alpha || balance - at_stake >= beta {
                break beta.max(alpha);
            }
            let all = occupied
                & match attackers {
                    None => Self::attackers(position, square, occupied),
                    Some(before) => Self::uncovered(position, square, occupied, before),
                };
            let Some(from) = Self::cheapest(position, (all & position.by_color(!side)) - square)
            else {
                break beta;
            };
            (occupied, attackers) = (occupied - from, Some(all));
            if position.by_kind(PieceKind::King).contains(from) {
                let guards = Self::uncovered(position, square, occupied, all) & occupied;
                if (guards & position.by_color(side)).any() {
                    break beta;
                }
            }
            (side, alpha, beta, balance) = (!side, -beta, -alpha, at_stake - balance);
            at_stake = Self::value_at(position, from);
        };
        if side == us { result } else { -result }
    }
}

struct Orthodox;

impl Pieces for Orthodox {
    #[inline(always)]
    fn value_at(position: &Position, square: Square) -> i32 {
        position.piece_at(square).map_or(0, |piece| VALUES[piece.kind().index()])
    }

    #[inline(always)]
    fn promotion_value(_: &Position, chess_move: Move) -> Option<i32> {
        chess_move.promotion().map(|kind| VALUES[kind.index()])
    }

    #[inline(always)]
    fn attackers(position: &Position, square: Square, occupied: Bitboard) -> Bitboard {
        position.orthodox_attackers(square, occupied)
    }

    #[inline(always)]
    fn uncovered(
        position: &Position,
        square: Square,
        occupied: Bitboard,
        before: Bitboard,
    ) -> Bitboard {
        before
            | (attacks::bishop(square, occupied) & position.diagonal_sliders())
            | (attacks::rook(square, occupied) & position.straight_sliders())
    }

    #[inline(always)]
    fn cheapest(position: &Position, among: Bitboard) -> Option<Square> {
        // From the dearest down, with no branch.
        let mut cheapest = among;
        for pieces in position.kinds.into_iter().rev() {
            cheapest = if (among & pieces).any() { among & pieces } else { cheapest };
        }
        cheapest.first()
    }
}

struct Fairy;

impl Fairy {
    /// So that standard chess pays for a branch alone.
    #[cold]
    #[inline(never)]
    fn exchange_out_of_line(position: &Position, chess_move: Move, alpha: i32, beta: i32) -> i32 {
        Self::exchange(position, chess_move, alpha, beta)
    }
}

impl Pieces for Fairy {
    #[cold]
    fn value_at(position: &Position, square: Square) -> i32 {
        position.piece_type_at(square).map_or(0, PieceType::value)
    }

    #[cold]
    fn promotion_value(position: &Position, chess_move: Move) -> Option<i32> {
        position.promotion_type(chess_move).map(PieceType::value)
    }

    fn attackers(position: &Position, square: Square, occupied: Bitboard) -> Bitboard {
        position.attackers(square, occupied)
    }

    fn uncovered(position: &Position, square: Square, occupied: Bitboard, _: Bitboard) -> Bitboard {
        position.attackers(square, occupied)
    }

    fn cheapest(position: &Position, among: Bitboard) -> Option<Square> {
        let kings = position.by_kind(PieceKind::King);
        among.into_iter().min_by_key(|&from| (kings.contains(from), Self::value_at(position, from)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_is_reached_up_to_the_exchange_and_no_further() {
        let start: Position =
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -".parse().unwrap();
        for position in start.legal_moves().into_iter().map(|first| start.after(first)) {
            for each in position.legal_moves() {
                let gain = position.static_exchange(each);
                assert!(position.exchange_reaches(each, gain), "{position}: {each}");
                assert!(!position.exchange_reaches(each, gain + 1), "{position}: {each}");
            }
        }
    }
}
