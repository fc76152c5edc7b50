//! A position, and the questions that can be asked of it without moving.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Bitboard, Color, File, Piece, PieceKind, Rank, Square, Variant, attacks};

/// A position: the pieces, the side to move, its rights and its counters, under one [`Variant`].
///
/// Every value is valid: each side has one king, and the waiting side is not in check. The default
/// is the start of a standard game. It displays as FEN.
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    pub(super) kinds: [Bitboard; 6],
    pub(super) colors: [Bitboard; 2],
    pub(super) squares: [Option<Piece>; 64],
    pub(super) side_to_move: Color,
    pub(super) variant: Variant,
    pub(super) state: State,
}

/// What unmaking a move restores by copying, because that is cheaper than working it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    pub key: u64,
    pub pawn_key: u64,
    pub non_pawn_keys: [u64; 2],
    pub castling_rooks: Bitboard,
    pub checkers: Bitboard,
    /// Pieces of the side to move that stand alone between their king and an enemy slider.
    pub pinned: Bitboard,
    /// Fairy pieces that are the second meaning of their kind.
    pub marked: Bitboard,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
    /// Set only when a legal capture exists, as the repetition rule requires.
    pub en_passant: Option<Square>,
    /// Set after every double push.
    pub skipped_square: Option<Square>,
    pub checks_remaining: [u8; 2],
}

impl Position {
    /// The side whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The rules in force.
    #[inline(always)]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The piece on a square. For a fairy piece, see [`piece_type_at`](Self::piece_type_at).
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// What stands on each square.
    #[inline(always)]
    pub(crate) fn board(&self) -> &[Option<Piece>; 64] {
        &self.squares
    }

    /// Every piece with its square, from a1 to h8.
    #[inline]
    pub fn placement(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The squares that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// The squares of both sides' pieces of one kind.
    #[inline(always)]
    pub fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.kinds[kind.index()]
    }

    /// The squares of one side's pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.by_color(color) & self.by_kind(kind)
    }

    /// The square of a side's king.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_low_bits(self.pieces(color, PieceKind::King).0.trailing_zeros())
    }

    /// The rooks, of both sides, that still have the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.state.castling_rooks
    }

    /// The square on which a pawn can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.state.en_passant
    }

    /// The square that a pawn has just jumped over, whether or not it can be captured there.
    #[inline(always)]
    pub fn skipped_square(&self) -> Option<Square> {
        self.state.skipped_square
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock
    }

    /// The number of the move about to be played. It starts at 1 and rises after Black moves.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u32 {
        self.state.fullmove_number
    }

    /// The Zobrist key. Positions that count as a repetition of each other have the same key.
    ///
    /// Its value may change between releases, so do not store it.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.state.key
    }

    /// A key of the pawns alone.
    #[inline(always)]
    pub(crate) fn pawn_key(&self) -> u64 {
        self.state.pawn_key
    }

    /// A key of one side's king and pieces, without its pawns.
    #[inline(always)]
    pub(crate) fn non_pawn_key(&self, color: Color) -> u64 {
        self.state.non_pawn_keys[color.index()]
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.state.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.state.checkers.any()
    }

    /// The pieces of the side to move that are pinned to its king.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.state.pinned
    }

    /// Both sides' bishops and queens.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Bishop) | self.by_kind(PieceKind::Queen)
    }

    /// Both sides' rooks and queens.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Rook) | self.by_kind(PieceKind::Queen)
    }

    /// The pieces of both sides that would attack `square` if `occupied` were the blockers.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        if self.is_fairy() {
            return self.fairy_attackers(square, occupied, self.occupied());
        }
        self.orthodox_attackers(square, occupied)
    }

    #[inline(always)]
    pub(super) fn orthodox_attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        (attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceKind::Pawn))
            | (attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceKind::Pawn))
            | (attacks::knight(square) & self.by_kind(PieceKind::Knight))
            | (attacks::king(square) & self.by_kind(PieceKind::King))
            | (attacks::bishop(square, occupied) & self.diagonal_sliders())
            | (attacks::rook(square, occupied) & self.straight_sliders())
    }

    /// Among orthodox pieces only.
    #[inline(always)]
    pub(super) fn is_attacked_by(&self, color: Color, square: Square, occupied: Bitboard) -> bool {
        (self.orthodox_attackers(square, occupied) & self.by_color(color)).any()
    }

    /// Finds the checkers and the pinned pieces, in one pass over the sliders that face the king.
    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let us = self.side_to_move;
        let king = self.king(us);
        let theirs = self.by_color(!us);
        let mut pinned = Bitboard::EMPTY;
        let mut checkers = theirs
            & ((attacks::pawn(us, king) & self.by_kind(PieceKind::Pawn))
                | (attacks::knight(king) & self.by_kind(PieceKind::Knight)));
        // Few sliders share a line with the king, so looking along each beats two magic lookups.
        let facing = (attacks::diagonals(king) & self.diagonal_sliders())
            | (attacks::straights(king) & self.straight_sliders());
        for slider in facing & theirs {
            let shields = attacks::between(king, slider) & self.occupied();
            if shields.is_empty() {
                checkers |= slider;
            } else if !shields.has_several() {
                pinned |= shields;
            }
        }
        self.state.checkers = checkers;
        self.state.pinned = pinned & self.by_color(us);
    }

    /// Puts a piece on empty squares, and lifts it from its own, in the bitboards alone.
    #[inline(always)]
    pub(super) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.kinds[piece.kind().index()] ^= squares;
        self.colors[piece.color().index()] ^= squares;
    }

    /// The same in the keys, given the piece's key for those squares.
    #[inline(always)]
    pub(super) fn toggle_keys(&mut self, piece: Piece, key: u64) {
        self.state.key ^= key;
        let pawn_key = if piece.kind() == PieceKind::Pawn { key } else { 0 };
        self.state.pawn_key ^= pawn_key;
        self.state.non_pawn_keys[piece.color().index()] ^= key ^ pawn_key;
    }

    /// The board as eight lines of FEN letters with coordinates around them, White at the bottom.
    ///
    /// It is meant for people, and its look may change between releases.
    pub fn diagram(&self) -> String {
        let mut diagram = String::new();
        for rank in Rank::ALL.into_iter().rev() {
            diagram.extend([rank.to_char(), ' ']);
            for file in File::ALL {
                diagram.extend([' ', self.letter_at(Square::new(file, rank)).unwrap_or('.')]);
            }
            diagram.push('\n');
        }
        diagram + "   a b c d e f g h"
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start(Variant::STANDARD)
    }
}

/// Equal positions also have equal move counters. To find repetitions, use [`Position::key`].
impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.key(), self.halfmove_clock(), self.fullmove_number()).hash(hasher);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Position({self})")
    }
}
