//! One position to learn from, packed small enough to keep a hundred million in memory.

use bytemuck::{Pod, Zeroable};
use lucena::movegen::{Bitboard, Color, Piece, Placed, Position, Square};

/// A position turned so that White is to move.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    occupied: u64,
    /// Four bits for each occupied square, in order.
    pieces: [u64; 2],
    kings: [u16; 2],
    /// The expected result for the side to move, from 0 to 1.
    pub target: f32,
}

impl Sample {
    /// The position has at most 32 pieces, as every position of a game has.
    pub fn new(position: &Position, target: f32) -> Self {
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
        let kings = [us, !us].map(|side| position.king(side).relative_to(us).index() as u16);
        Self { occupied: occupied.0, pieces: [pieces as u64, (pieces >> 64) as u64], kings, target }
    }

    #[inline(always)]
    pub fn placement(&self) -> impl Iterator<Item = Placed> {
        let mut pieces = u128::from(self.pieces[0]) | u128::from(self.pieces[1]) << 64;
        Bitboard(self.occupied).into_iter().map(move |square| {
            let piece = Piece::ALL[pieces as usize & 15];
            pieces >>= 4;
            (piece, square)
        })
    }

    #[inline(always)]
    pub fn king(&self, side: Color) -> Square {
        Square::from_index(self.kings[side.index()].into()).expect("a king stands on a square")
    }

    #[inline(always)]
    pub fn piece_count(&self) -> u32 {
        self.occupied.count_ones()
    }
}
