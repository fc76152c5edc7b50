//! The key that the Polyglot format of opening books gives a position.

mod constants;

use self::constants::RANDOM;
use super::{Color, PieceKind, Position, attacks};

/// Where each group of numbers starts, after the 64 for each of the twelve pieces.
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

impl Position {
    /// The key under which a Polyglot book files this position. Unlike [`key`](Self::key) it is the
    /// same in every program and release, so it may be stored. It knows nothing of variants.
    ///
    /// ```
    /// assert_eq!(lucena::movegen::Position::default().polyglot_key(), 0x463b_9618_1691_fc9c);
    /// ```
    pub fn polyglot_key(&self) -> u64 {
        let us = self.side_to_move();
        let pieces = self.placement().map(|(square, piece)| {
            let is_white = piece.color() == Color::White;
            64 * (2 * piece.kind().index() + usize::from(is_white)) + square.index()
        });
        let rights = Color::ALL.into_iter().flat_map(|color| {
            let rooks = self.castling_rooks_of(color).into_iter();
            rooks.map(move |rook| {
                CASTLING + 2 * color.index() + usize::from(rook < self.king(color))
            })
        });
        // Unlike the repetition rule, the format counts a pawn that is pinned and cannot capture.
        let en_passant = self
            .skipped_square()
            .filter(|&square| (attacks::pawn(!us, square) & self.pieces(us, PieceKind::Pawn)).any())
            .map(|square| EN_PASSANT + square.file().index());
        let turn = (us == Color::White).then_some(WHITE_TO_MOVE);
        pieces.chain(rights).chain(en_passant).chain(turn).fold(0, |key, index| key ^ RANDOM[index])
    }
}
