//! The Polyglot format: entries of sixteen bytes, sorted by the key of their position.

use crate::movegen::{Move, PieceKind, Position, Square};

/// A move as the format packs it. Castling is the king taking its rook, as it is in a [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PackedMove(u16);

impl PackedMove {
    pub fn new(chess_move: Move) -> Self {
        let promotion = chess_move.promotion().map_or(0, PieceKind::index);
        Self((chess_move.to().index() | chess_move.from().index() << 6 | promotion << 12) as u16)
    }

    /// `None` unless the move is legal: keys can collide, and files can be damaged.
    pub fn unpack(self, position: &Position) -> Option<Move> {
        let bits = u32::from(self.0);
        let promotion = match bits >> 12 & 7 {
            0 => None,
            kind => Some(*PieceKind::ALL.get(kind as usize)?),
        };
        position.find_move(Square::from_low_bits(bits >> 6), Square::from_low_bits(bits), promotion)
    }
}

/// One move of one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub key: u64,
    pub packed_move: PackedMove,
    pub weight: u16,
}

impl Entry {
    pub const SIZE: usize = 16;

    /// The fields are big-endian. The lowest 32 bits are for learning, which nobody uses.
    pub fn from_bytes(bytes: &[u8; Self::SIZE]) -> Self {
        let bits = u128::from_be_bytes(*bytes);
        Self {
            key: (bits >> 64) as u64,
            packed_move: PackedMove((bits >> 48) as u16),
            weight: (bits >> 32) as u16,
        }
    }

    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let bits = u128::from(self.key) << 64
            | u128::from(self.packed_move.0) << 48
            | u128::from(self.weight) << 32;
        bits.to_be_bytes()
    }
}
