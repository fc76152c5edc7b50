//! Coordinate notation, as UCI uses it: `e2e4`, `e7e8q`.

use super::fairy::Slot;
use super::{Bitboard, Color, Move, PieceKind, Position, Rank, Square};

/// Why text is not a legal move in coordinate notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UciMoveError {
    /// The text is not two squares and an optional promotion letter.
    #[error("not a move in coordinates, such as e2e4 or e7e8q")]
    Malformed,
    /// The text is a move, but not a legal one.
    #[error("not a legal move in this position")]
    Illegal,
}

impl Move {
    pub(super) fn to_coordinates(self, king_takes_rook: bool, promotion: Option<char>) -> String {
        let to = if king_takes_rook { self.to() } else { self.destination() };
        let mut text = format!("{}{to}", self.from());
        text.extend(promotion.map(|letter| letter.to_ascii_lowercase()));
        text
    }
}

impl Position {
    /// Writes a move in coordinates. Castling is `e1g1`, or `e1h1` in Chess960.
    ///
    /// Only the variant matters, so any position of a game writes all of its moves.
    pub fn uci(&self, chess_move: Move) -> String {
        let color =
            if chess_move.to().rank() == Rank::Eighth { Color::White } else { Color::Black };
        let promotion = chess_move.promotion_slot().map(|slot| self.variant.letter_of(color, slot));
        chess_move.to_coordinates(
            chess_move.is_castling() && self.castles_onto_rook(chess_move),
            promotion,
        )
    }

    /// Reads a legal move in coordinates, in either case. `e1h1` castles in every variant.
    pub fn parse_uci(&self, text: &str) -> Result<Move, UciMoveError> {
        let (from, to, promotion) = self.split(text).ok_or(UciMoveError::Malformed)?;
        self.find_move_promoting_to(from, to, promotion).ok_or(UciMoveError::Illegal)
    }

    /// Whether only the rook's square tells this castling from an ordinary move of the king.
    pub(super) fn castles_onto_rook(&self, castling: Move) -> bool {
        self.variant.is_chess960() || self.king_could_walk(castling.from(), castling.destination())
    }

    /// Whether a fairy king, on its back rank, has an ordinary move between these squares.
    pub(super) fn king_could_walk(&self, from: Square, to: Square) -> bool {
        let color = if from.rank() == Rank::First { Color::White } else { Color::Black };
        let king =
            self.is_fairy().then(|| self.variant.piece_in(color, PieceKind::King.into())).flatten();
        king.is_some_and(|king| king.moves(color, from, Bitboard::EMPTY).contains(to))
    }

    fn split(&self, text: &str) -> Option<(Square, Square, Option<Slot>)> {
        let promotion = match text.get(4..)?.as_bytes() {
            [] => None,
            &[letter] => Some(self.variant.slot_of(self.side_to_move, letter.into())?),
            _ => return None,
        };
        let text = text.to_ascii_lowercase();
        Some((Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?, promotion))
    }
}
