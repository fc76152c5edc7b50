//! One side's move, with all that a front end shows about it.

use std::fmt;
use std::time::Duration;

use crate::movegen::{Color, History, Move, Piece, PieceType};

/// A move that has been played. It displays in words: `White plays Nxe5, capturing a pawn. Check.`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The side that moved.
    pub color: Color,
    /// The number that the move has on a score sheet.
    pub number: u32,
    /// The move, or `None` for a null move, which only a PGN file can bring.
    pub chess_move: Option<Move>,
    /// The move in strict SAN.
    pub san: String,
    /// The piece that it took.
    pub captured: Option<Piece>,
    /// The type of that piece, which also tells fairy pieces apart.
    pub captured_type: Option<PieceType>,
    /// What a pawn became.
    pub promotion_type: Option<PieceType>,
    /// Whether it gave check.
    pub is_check: bool,
    /// Whether that check was mate.
    pub is_checkmate: bool,
    /// The mover's time just after it, increment included.
    pub clock: Option<Duration>,
}

impl Ply {
    /// Plays a legal move or a null move on `history`, and describes it.
    pub(super) fn play(
        history: &mut History,
        chess_move: Option<Move>,
        clock: Option<Duration>,
    ) -> Self {
        let before = history.position();
        let (color, number) = (before.side_to_move(), before.fullmove_number());
        let san = chess_move.map_or_else(|| "--".to_owned(), |chess_move| before.san(chess_move));
        let captured_type = chess_move.and_then(|chess_move| before.captured_type(chess_move));
        let promotion_type = chess_move.and_then(|chess_move| before.promotion_type(chess_move));
        let captured = match chess_move {
            Some(chess_move) => history.push(chess_move).captured(),
            None => history.push_null().and(None),
        };
        let is_check = history.position().is_check();
        let is_checkmate = is_check && history.position().is_checkmate();
        Self {
            color,
            number,
            chess_move,
            san,
            captured,
            captured_type,
            promotion_type,
            is_check,
            is_checkmate,
            clock,
        }
    }
}

impl fmt::Display for Ply {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(chess_move) = self.chess_move else {
            return write!(formatter, "{} passes.", self.color);
        };
        write!(formatter, "{} plays {}", self.color, self.san)?;
        if chess_move.is_castling() {
            formatter.write_str(", castling")?;
        }
        if let Some(captured) = self.captured_type {
            let how = if chess_move.is_en_passant() { " en passant" } else { "" };
            write!(formatter, ", capturing {}{how}", with_article(captured))?;
        }
        if let Some(promoted) = self.promotion_type {
            write!(formatter, ", promoting to {}", with_article(promoted))?;
        }
        formatter.write_str(match (self.is_checkmate, self.is_check) {
            (true, _) => ". Checkmate.",
            (_, true) => ". Check.",
            _ => ".",
        })
    }
}

fn with_article(piece_type: PieceType) -> String {
    let name = piece_type.name();
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
