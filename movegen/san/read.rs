//! Finding the legal move that a player's text means.

use super::pattern::{self, Pattern, Reading};
use crate::movegen::fairy::Slot;
use crate::movegen::{Bitboard, Move, MoveError, PieceKind, Position, Square};
use crate::text::excerpt;

impl Position {
    /// Reads a legal move as people type it: SAN, long algebraic or coordinates, in any case, with
    /// or without the marks for a capture, a check or a promotion.
    ///
    /// ```
    /// use lucena::movegen::Position;
    ///
    /// let position = Position::default();
    /// for text in ["Nf3", "nf3", "Ng1-f3", "g1f3", "Ngxf3+!?"] {
    ///     assert_eq!(position.san(position.parse_move(text)?), "Nf3");
    /// }
    /// let refusal = position.parse_move("Bc4").unwrap_err();
    /// assert_eq!(refusal.to_string(), "the path is blocked by the piece on e2");
    /// # Ok::<(), lucena::movegen::MoveError>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let piece = |letter: u8| self.variant.slot_of(self.side_to_move, letter.into());
        match pattern::read(text, piece).ok_or_else(|| self.why_unreadable(text))? {
            Reading::Castling(wing) => self.check_castling(wing),
            Reading::Move(pattern) => self.resolve(pattern),
            // The second reading never rescues a move that is merely pinned or blocked.
            Reading::Either(first, second) => match self.resolve(first) {
                Err(error) if self.candidates(first).is_empty() => {
                    if self.candidates(second).any() { self.resolve(second) } else { Err(error) }
                }
                result => result,
            },
        }
        .map_err(|error| self.unless_over(error))
    }

    #[cold]
    fn why_unreadable(&self, text: &str) -> MoveError {
        let orthodox = |letter: u8| PieceKind::from_char(letter.into()).map(Slot::from);
        if self.is_fairy() && pattern::read(text, orthodox).is_some() {
            MoveError::NoSuchLetter(self.variant.piece_types())
        } else {
            MoveError::Unreadable(excerpt(text.trim()))
        }
    }

    fn resolve(&self, pattern: Pattern) -> Result<Move, MoveError> {
        let Pattern { piece, to, promotion, .. } = pattern;
        if let Some(from) = pattern.origin() {
            let us = self.side_to_move;
            let is_another = |slot| (self.by_color(us) - self.in_slot(us, slot)).contains(from);
            return match piece.filter(|&slot| is_another(slot)) {
                Some(slot) => Err(MoveError::NoSuchPiece(self.our_piece_in(slot))),
                None => self.check_move_promoting_to(from, to, promotion),
            };
        }
        let legal = || {
            let candidates = self.candidates(pattern).into_iter();
            candidates.filter_map(|from| self.legal_move(pattern.mover().kind, from, to, promotion))
        };
        let mut found = legal();
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(only),
            (Some(_), Some(_)) => {
                Err(MoveError::Ambiguous(legal().map(|fitting| self.san(fitting)).collect()))
            }
            (None, _) => Err(self.why_none_fits(pattern)),
        }
    }

    /// Our pieces that the pattern describes and whose way of moving leads to its destination.
    fn candidates(&self, pattern: Pattern) -> Bitboard {
        let on_origin = pattern.origin().and_then(|from| self.slot_at(from));
        let slot = pattern.piece.or(on_origin).unwrap_or(PieceKind::Pawn.into());
        self.origins(slot, pattern.to) & pattern.squares()
    }

    /// The reason of the piece that came closest to making the move.
    #[cold]
    fn why_none_fits(&self, pattern: Pattern) -> MoveError {
        let described = self.in_slot(self.side_to_move, pattern.mover()) & pattern.squares();
        let reasons = described
            .into_iter()
            .filter_map(|from| self.check_ordinary_move(from, pattern.to, pattern.promotion).err());
        let closeness = |reason: &MoveError| match reason {
            MoveError::WrongWay { .. } => 0,
            MoveError::Blocked(_) => 1,
            MoveError::KingInCheck => 2,
            _ => 3,
        };
        let lack = || MoveError::NoSuchPiece(self.our_piece_in(pattern.mover()));
        reasons.max_by_key(closeness).unwrap_or_else(lack)
    }
}

impl Pattern {
    fn origin(self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    /// The piece that moves, when no origin square says so.
    fn mover(self) -> Slot {
        self.piece.unwrap_or(PieceKind::Pawn.into())
    }

    /// The squares that the piece may stand on. A bare `e5` is a push, never a capture.
    fn squares(self) -> Bitboard {
        let file = self.file.or(self.piece.is_none().then(|| self.to.file()));
        file.map_or(Bitboard::FULL, Bitboard::file)
            & self.rank.map_or(Bitboard::FULL, Bitboard::rank)
    }
}
