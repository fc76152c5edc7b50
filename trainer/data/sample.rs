//! One position to learn from, packed small enough to keep a hundred million in memory.

use lucena::internals::KNOWN_WIN;
use lucena::internals::network::SCORE_SCALE;
use lucena::movegen::{Bitboard, Color, Piece, Placed, Position, Square};

use super::{Record, for_white};
use crate::fitting::sigmoid;

/// A position turned so that White is to move, with its score and result for that side.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for each occupied square, in order.
    pieces: [u64; 2],
    pub kings: [Square; 2],
    pub score: i16,
    /// The points that the side to move went on to get, doubled.
    half_points: u8,
}

impl Sample {
    /// The position has at most 32 pieces, as every position of a record has.
    pub fn new(position: &Position, score: i16, half_points: u8) -> Self {
        let us = position.side_to_move();
        let turned = |squares: Bitboard| {
            if us == Color::White { squares } else { Bitboard(squares.0.swap_bytes()) }
        };
        let occupied = turned(position.occupied());
        let codes =
            occupied.into_iter().filter_map(|square| position.piece_at(square.relative_to(us)));
        let pieces = codes.enumerate().fold(0_u128, |pieces, (place, piece)| {
            pieces | ((piece.index() ^ us.index()) as u128) << (4 * place)
        });
        let kings = [us, !us].map(|side| position.king(side).relative_to(us));
        Self { occupied, pieces: [pieces as u64, (pieces >> 64) as u64], kings, score, half_points }
    }

    #[inline(always)]
    pub fn placement(&self) -> impl Iterator<Item = Placed> {
        let mut pieces = u128::from(self.pieces[0]) | u128::from(self.pieces[1]) << 64;
        self.occupied.into_iter().map(move |square| {
            let piece = Piece::ALL[pieces as usize & 15];
            pieces >>= 4;
            (piece, square)
        })
    }

    #[inline(always)]
    pub fn piece_count(&self) -> u32 {
        self.occupied.count()
    }

    /// 0 for a loss, a half for a draw and 1 for a win.
    #[inline(always)]
    pub fn result(&self) -> f32 {
        f32::from(self.half_points) / 2.0
    }

    /// What to learn: a blend of the game's result, which is true but noisy, and the search's score.
    #[inline(always)]
    pub fn target(&self, result_weight: f32) -> f32 {
        let expected = sigmoid(f32::from(self.score) / f32::from(SCORE_SCALE));
        result_weight * self.result() + (1.0 - result_weight) * expected
    }
}

impl Record {
    /// Visits each quiet position, with its score and half points for the side to move.
    ///
    /// A static evaluation is never asked about checks, pending captures or decided games.
    pub fn for_each_quiet(&self, mut visit: impl FnMut(&Position, i16, u8)) {
        let mut position = self.start.clone();
        for &(chess_move, score) in &self.moves {
            let is_tactical = chess_move.is_capture() || chess_move.promotion().is_some();
            if !is_tactical && !position.is_check() && i32::from(score).abs() < KNOWN_WIN {
                let side = position.side_to_move();
                let half_points =
                    if side == Color::White { self.result as u8 } else { 2 - self.result as u8 };
                visit(&position, for_white(score, side), half_points);
            }
            position.make(chess_move);
        }
    }
}
