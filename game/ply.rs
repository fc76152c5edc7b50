//! One side's move, with all that a front end shows about it.

use std::fmt;
use std::time::Duration;

use crate::movegen::{Color, History, Move, Piece, PieceKind};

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
        let captured = match chess_move {
            Some(chess_move) => history.push(chess_move).captured(),
            None => history.push_null().and(None),
        };
        let is_check = history.position().is_check();
        let is_checkmate = is_check && history.position().is_checkmate();
        Self { color, number, chess_move, san, captured, is_check, is_checkmate, clock }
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
        match self.captured.map(Piece::kind) {
            Some(PieceKind::Pawn) if chess_move.is_en_passant() => {
                formatter.write_str(", capturing a pawn en passant")?;
            }
            Some(kind) => write!(formatter, ", capturing a {kind}")?,
            None => {}
        }
        if let Some(kind) = chess_move.promotion() {
            write!(formatter, ", promoting to a {kind}")?;
        }
        formatter.write_str(match (self.is_checkmate, self.is_check) {
            (true, _) => ". Checkmate.",
            (_, true) => ". Check.",
            _ => ".",
        })
    }
}
