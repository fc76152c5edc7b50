//! Why a move is not legal. `legality` decides; this file only finds the words afterwards.

use std::fmt;

use super::castling::Wing;
use super::fairy::Slot;
use super::{Bitboard, File, Move, PieceKind, PieceType, Position, Rank, Square, attacks};
use crate::text::listed;

/// Why a move cannot be played. It displays as a phrase for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text, of which this is the start, is not a move in any notation.
    Unreadable(String),
    /// The square is empty.
    NoPiece(Square),
    /// The piece on the square is the opponent's.
    NotYourPiece(Square),
    /// The player has no piece of this kind, or none where the move says.
    NoSuchPiece(PieceKind),
    /// A piece of this kind does not move like that.
    WrongWay(PieceKind),
    /// The piece on this square is in the way.
    Blocked(Square),
    /// The move would leave the king in check, or put it there.
    KingInCheck,
    /// The king would castle out of, through or into check.
    CastlingThroughCheck,
    /// The king or the rook has moved.
    NoCastlingRight,
    /// The move is legal once it names the piece that the pawn becomes.
    PromotionNeeded,
    /// The move names a promotion that it cannot have.
    WrongPromotion,
    /// Several pieces fit. These are their moves, in SAN.
    Ambiguous(Vec<String>),
    /// The position has no legal move at all.
    GameOver,
    /// As `NoSuchPiece`, for a fairy piece.
    NoSuchFairyPiece(PieceType),
    /// As `WrongWay`, for a fairy piece's move to an empty square.
    WrongFairyMove(PieceType),
    /// The same for its capture.
    WrongFairyCapture(PieceType),
    /// As `PromotionNeeded`, where these are the choices.
    FairyPromotionNeeded(&'static [PieceType]),
    /// As `WrongPromotion`, where these are the choices.
    WrongFairyPromotion(&'static [PieceType]),
    /// A pawn would reach the last rank, in a variant that has nothing for it to become.
    NoPromotion,
    /// The move names a piece of standard chess that the variant lacks. These are its pieces.
    NoSuchLetter(&'static [PieceType]),
}

impl fmt::Display for MoveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(text) => {
                write!(formatter, "{text:?} is not a move; moves look like e4, Nf3, O-O or g1f3")
            }
            Self::NoPiece(square) => write!(formatter, "there is no piece on {square}"),
            Self::NotYourPiece(square) => write!(formatter, "the piece on {square} is not yours"),
            Self::NoSuchPiece(kind) => {
                write!(formatter, "you have no {kind} that could make that move")
            }
            Self::WrongWay(kind) => write!(formatter, "a {kind} does not move that way"),
            Self::Blocked(square) => {
                write!(formatter, "the path is blocked by the piece on {square}")
            }
            Self::KingInCheck => formatter.write_str("your king would be in check"),
            Self::CastlingThroughCheck => {
                formatter.write_str("you cannot castle out of, through or into check")
            }
            Self::NoCastlingRight => {
                formatter.write_str("you have no right to castle on that side")
            }
            Self::PromotionNeeded => {
                formatter.write_str("a promotion piece is needed: add Q, R, B or N")
            }
            Self::WrongPromotion => formatter.write_str(
                "only a pawn that reaches the last rank is promoted, and only to Q, R, B or N",
            ),
            Self::Ambiguous(moves) => {
                write!(formatter, "more than one piece fits: {}", moves.join(" or "))
            }
            Self::GameOver => formatter.write_str("the game is over"),
            Self::NoSuchFairyPiece(piece) => {
                write!(formatter, "you have no {piece} that could make that move")
            }
            Self::WrongFairyMove(piece) => write!(formatter, "the {piece} does not move that way"),
            Self::WrongFairyCapture(piece) => {
                write!(formatter, "the {piece} does not capture that way")
            }
            Self::FairyPromotionNeeded(choices) => {
                write!(formatter, "a promotion piece is needed: add {}", letters(choices))
            }
            Self::WrongFairyPromotion(choices) => write!(
                formatter,
                "only a pawn that reaches the last rank is promoted, and only to {}",
                letters(choices)
            ),
            Self::NoPromotion => formatter.write_str(
                "pawns are not promoted in this variant, and cannot enter the last rank",
            ),
            Self::NoSuchLetter(pieces) => {
                let pieces = pieces.iter().map(|piece| format!("{} ({piece})", piece.letter()));
                write!(formatter, "the only pieces of this variant are {}", listed(pieces, "and"))
            }
        }
    }
}

impl std::error::Error for MoveError {}

fn letters(choices: &[PieceType]) -> String {
    listed(choices.iter().map(|piece| piece.letter()), "or")
}

impl Position {
    /// The legal move between two squares, or the reason that there is none.
    ///
    /// The king castles by moving to its rook, or two or more files to where it will stand.
    pub fn check_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<PieceKind>,
    ) -> Result<Move, MoveError> {
        self.check_move_promoting_to(from, to, promotion.map(Slot::from))
    }

    pub(super) fn check_move_promoting_to(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Slot>,
    ) -> Result<Move, MoveError> {
        match self.castling_meant(from, to).filter(|_| promotion.is_none()) {
            Some(wing) => self.check_castling(wing),
            None => self.check_ordinary_move(from, to, promotion),
        }
        .map_err(|error| self.unless_over(error))
    }

    /// Once the game is over, no other reason matters.
    pub(super) fn unless_over(&self, error: MoveError) -> MoveError {
        if self.has_legal_move() { error } else { MoveError::GameOver }
    }

    fn castling_meant(&self, from: Square, to: Square) -> Option<Wing> {
        let us = self.side_to_move;
        let back_rank = Rank::First.relative_to(us);
        let wing = Wing::towards(from, to);
        let destination = if wing == Wing::King { File::G } else { File::C };
        let may_be_at_home = self.variant.is_chess960() || from.file() == File::E;
        let is_castling = from == self.king(us)
            && may_be_at_home
            && [from.rank(), to.rank()] == [back_rank; 2]
            && (self.castling_rooks_of(us).contains(to)
                || (from.distance(to) > 1
                    && !self.king_could_walk(from, to)
                    && (to.file() == destination || self.is_rook_at_home(to))));
        is_castling.then_some(wing)
    }

    fn is_rook_at_home(&self, square: Square) -> bool {
        self.in_slot(self.side_to_move, PieceKind::Rook).contains(square)
            && (self.variant.is_chess960() || matches!(square.file(), File::A | File::H))
    }

    pub(super) fn check_castling(&self, wing: Wing) -> Result<Move, MoveError> {
        let king = self.king(self.side_to_move);
        let mut rooks = self.castling_rooks_of(self.side_to_move).into_iter();
        let rook = rooks.find(|&rook| Wing::towards(king, rook) == wing);
        let castling = self.castling_with(rook.ok_or(MoveError::NoCastlingRight)?);
        if self.is_legal(castling) {
            return Ok(castling);
        }
        let (rook, destinations) = (castling.to(), castling.castling_destinations());
        let crossed = [(king, destinations.king), (rook, destinations.rook)]
            .into_iter()
            .fold(Bitboard::EMPTY, |crossed, (from, to)| crossed | attacks::between(from, to) | to);
        let blocker = nearest(king, crossed & (self.occupied() ^ king ^ rook));
        Err(blocker.map_or(MoveError::CastlingThroughCheck, MoveError::Blocked))
    }

    /// The same as `check_move`, for anything but castling.
    pub(super) fn check_ordinary_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Slot>,
    ) -> Result<Move, MoveError> {
        let us = self.side_to_move;
        let slot = self.slot_at(from).ok_or(MoveError::NoPiece(from))?;
        if !self.by_color(us).contains(from) {
            return Err(MoveError::NotYourPiece(from));
        }
        let legal = |promotion| self.legal_move(slot.kind, from, to, promotion);
        if let Some(chess_move) = legal(promotion) {
            return Ok(chess_move);
        }
        let promotes = slot.kind == PieceKind::Pawn && to.rank() == Rank::Eighth.relative_to(us);
        let has_other_ending = legal(None).is_some()
            || (promotes && Slot::all().any(|other| legal(Some(other)).is_some()));
        Err(if has_other_ending || (promotes && self.variant.promotion_types(us).is_empty()) {
            self.promotion_fault(promotion.is_some())
        } else if let Some(piece) = self.fairy_piece_in(slot) {
            self.fairy_fault(piece, from, to)
        } else if !self.origins(slot, to).contains(from) {
            MoveError::WrongWay(slot.kind)
        } else {
            self.blocker(slot.kind, from, to).map_or(MoveError::KingInCheck, MoveError::Blocked)
        })
    }

    pub(super) fn lack_of(&self, slot: Slot) -> MoveError {
        self.fairy_piece_in(slot)
            .map_or(MoveError::NoSuchPiece(slot.kind), MoveError::NoSuchFairyPiece)
    }

    /// Our piece in a slot, unless the slot's kind describes it well enough.
    fn fairy_piece_in(&self, slot: Slot) -> Option<PieceType> {
        let piece = self.variant.piece_in(self.side_to_move, slot)?;
        (slot.kind != PieceKind::Pawn && piece.orthodox() != Some(slot.kind)).then_some(piece)
    }

    fn promotion_fault(&self, names_one: bool) -> MoveError {
        let choices = self.variant.promotion_types(self.side_to_move);
        let are_usual =
            choices.len() == 4 && choices.iter().all(|piece| "QRBN".contains(piece.letter()));
        match (are_usual, names_one) {
            _ if choices.is_empty() => MoveError::NoPromotion,
            (true, false) => MoveError::PromotionNeeded,
            (true, true) => MoveError::WrongPromotion,
            (false, false) => MoveError::FairyPromotionNeeded(choices),
            (false, true) => MoveError::WrongFairyPromotion(choices),
        }
    }

    fn fairy_fault(&self, piece: PieceType, from: Square, to: Square) -> MoveError {
        let us = self.side_to_move;
        let captures = self.by_color(!us).contains(to);
        let goes = |occupied| piece.reach(us, captures).joins(from, to, occupied);
        if goes(self.occupied()) {
            let is_ours = self.by_color(us).contains(to);
            return if is_ours { MoveError::Blocked(to) } else { MoveError::KingInCheck };
        }
        let blocks = |&square: &Square| goes(Bitboard::EMPTY) && !goes(square.into());
        match nearest(from, self.occupied().into_iter().filter(blocks).collect()) {
            Some(blocker) => MoveError::Blocked(blocker),
            None if captures => MoveError::WrongFairyCapture(piece),
            None => MoveError::WrongFairyMove(piece),
        }
    }

    fn blocker(&self, kind: PieceKind, from: Square, to: Square) -> Option<Square> {
        let is_push = kind == PieceKind::Pawn && from.file() == to.file();
        let cannot_take = if is_push { self.occupied() } else { self.by_color(self.side_to_move) };
        nearest(from, (attacks::between(from, to) & self.occupied()) | (cannot_take & to))
    }
}

fn nearest(from: Square, squares: Bitboard) -> Option<Square> {
    squares.into_iter().min_by_key(|&square| from.distance(square))
}
