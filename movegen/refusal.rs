//! Why a move is not legal. `legality` decides; this file only finds the words afterwards.

use super::castling::Wing;
use super::fairy::Slot;
use super::{Bitboard, File, Move, PieceKind, PieceType, Position, Rank, Square, Variant, attacks};
use crate::text::listed;

/// Why a move cannot be played. It displays as a phrase for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text, of which this is the start, is not a move in any notation.
    #[error("{0:?} is not a move; moves look like e4, Nf3, O-O or g1f3")]
    Unreadable(String),
    /// The square is empty.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The piece on the square is the opponent's.
    #[error("the piece on {0} is not yours")]
    NotYourPiece(Square),
    /// The player has no piece of this type, or none where the move says.
    #[error("you have no {0} that could make that move")]
    NoSuchPiece(PieceType),
    /// The piece does not move, or does not capture, like that.
    #[error("{} that way", does_not_go(*.piece, *.is_capture))]
    WrongWay {
        /// The piece that was to move.
        piece: PieceType,
        /// Whether an enemy stands where it was to go.
        is_capture: bool,
    },
    /// The piece on this square is in the way.
    #[error("the path is blocked by the piece on {0}")]
    Blocked(Square),
    /// The move would leave the king in check, or put it there.
    #[error("your king would be in check")]
    KingInCheck,
    /// The king would castle out of, through or into check.
    #[error("you cannot castle out of, through or into check")]
    CastlingThroughCheck,
    /// The king or the rook has moved.
    #[error("you have no right to castle on that side")]
    NoCastlingRight,
    /// The move is legal once it names which of these pieces the pawn becomes.
    #[error("a promotion piece is needed: add {}", letters(.0))]
    PromotionNeeded(&'static [PieceType]),
    /// The move names a promotion that it cannot have. These are the pieces that a pawn may become.
    #[error("only a pawn that reaches the last rank is promoted, and only to {}", letters(.0))]
    WrongPromotion(&'static [PieceType]),
    /// Several pieces fit. These are their moves, in SAN.
    #[error("more than one piece fits: {}", .0.join(" or "))]
    Ambiguous(Vec<String>),
    /// The position has no legal move at all.
    #[error("the game is over")]
    GameOver,
    /// A pawn would reach the last rank, in a variant that has nothing for it to become.
    #[error("pawns are not promoted in this variant, and cannot enter the last rank")]
    NoPromotion,
    /// The move names a piece of standard chess that the variant lacks. These are its pieces.
    #[error("the only pieces of this variant are {}", letters_and_names(.0))]
    NoSuchLetter(&'static [PieceType]),
}

fn letters(choices: &[PieceType]) -> String {
    listed(choices.iter().map(|piece| piece.letter()), "or")
}

fn letters_and_names(pieces: &[PieceType]) -> String {
    listed(pieces.iter().map(|piece| format!("{} ({piece})", piece.letter())), "and")
}

/// Everyone knows how "a king" moves. "The king" of a variant has its own ways, and may capture in others.
fn does_not_go(piece: PieceType, is_capture: bool) -> String {
    match piece.orthodox() {
        Some(_) => format!("a {piece} does not move"),
        None if is_capture => format!("the {piece} does not capture"),
        None => format!("the {piece} does not move"),
    }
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
        self.castling_pieces(self.side_to_move).contains(square)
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
        let piece = self.our_piece_in(slot);
        let is_fairy = slot.kind != PieceKind::Pawn && piece.orthodox() != Some(slot.kind);
        Err(if has_other_ending || (promotes && self.variant.promotion_types(us).is_empty()) {
            self.promotion_fault(promotion.is_some())
        } else if is_fairy {
            self.fairy_fault(piece, from, to)
        } else if !self.origins(slot, to).contains(from) {
            MoveError::WrongWay { piece, is_capture: self.by_color(!us).contains(to) }
        } else {
            self.blocker(slot.kind, from, to).map_or(MoveError::KingInCheck, MoveError::Blocked)
        })
    }

    /// A move can name a slot that the variant leaves empty, as a pawn's where there are none.
    pub(super) fn our_piece_in(&self, slot: Slot) -> PieceType {
        let us = self.side_to_move;
        let orthodox = || Variant::STANDARD.piece_in(us, slot.kind.into());
        self.variant.piece_in(us, slot).or_else(orthodox).expect("chess has every kind of piece")
    }

    fn promotion_fault(&self, names_one: bool) -> MoveError {
        match self.variant.promotion_types(self.side_to_move) {
            [] => MoveError::NoPromotion,
            choices if names_one => MoveError::WrongPromotion(choices),
            choices => MoveError::PromotionNeeded(choices),
        }
    }

    fn fairy_fault(&self, piece: PieceType, from: Square, to: Square) -> MoveError {
        let us = self.side_to_move;
        let is_capture = self.by_color(!us).contains(to);
        let goes = |occupied| piece.reach(us, is_capture).joins(from, to, occupied);
        if goes(self.occupied()) {
            let is_ours = self.by_color(us).contains(to);
            return if is_ours { MoveError::Blocked(to) } else { MoveError::KingInCheck };
        }
        let blocks = |&square: &Square| goes(Bitboard::EMPTY) && !goes(square.into());
        nearest(from, self.occupied().into_iter().filter(blocks).collect())
            .map_or(MoveError::WrongWay { piece, is_capture }, MoveError::Blocked)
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
