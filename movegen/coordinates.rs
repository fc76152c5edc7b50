//! Coordinate notation, as UCI uses it: `e2e4`, `e7e8q`.

use thiserror::Error;

use super::{Move, PieceKind, Position, Square};

/// Why text is not a legal move in coordinate notation.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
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
    pub(super) fn to_coordinates(self, king_takes_rook: bool) -> String {
        let to = if king_takes_rook { self.to() } else { self.destination() };
        let mut text = format!("{}{to}", self.from());
        text.extend(self.promotion().map(|kind| kind.to_char().to_ascii_lowercase()));
        text
    }
}

impl Position {
    /// Writes a move in coordinates. Castling is `e1g1`, or `e1h1` in Chess960.
    ///
    /// Only the variant matters, so any position of a game writes all of its moves.
    pub fn uci(&self, chess_move: Move) -> String {
        chess_move.to_coordinates(self.variant.is_chess960())
    }

    /// Reads a legal move in coordinates, in either case. `e1h1` castles in every variant.
    pub fn parse_uci(&self, text: &str) -> Result<Move, UciMoveError> {
        let (from, to, promotion) = split(text).ok_or(UciMoveError::Malformed)?;
        self.find_move(from, to, promotion).ok_or(UciMoveError::Illegal)
    }
}

fn split(text: &str) -> Option<(Square, Square, Option<PieceKind>)> {
    let promotion = match text.get(4..)?.as_bytes() {
        [] => None,
        &[letter] => Some(PieceKind::from_char(letter.into())?),
        _ => return None,
    };
    let text = text.to_ascii_lowercase();
    Some((Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?, promotion))
}
