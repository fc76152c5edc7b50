//! Each side's men and what they attack, worked out once for both the inputs and the measures.

use crate::movegen::{Bitboard, Color, Piece, PieceKind, Placed, Position, Square, attacks};

/// What a number of free squares is worth. The first few matter most, so it grows as their root.
const FREEDOM: [i16; 32] = {
    let mut freedom = [0; 32];
    let mut squares = 0;
    while squares < freedom.len() {
        freedom[squares] = (1024 * squares).isqrt() as i16;
        squares += 1;
    }
    freedom
};

/// A piece with no more free squares than this is cramped.
const CRAMPING_SQUARES: u32 = 2;

/// One side. Its arrays go by the kind of piece.
pub struct Army {
    pub men: [Bitboard; 6],
    pub all: Bitboard,
    pub attacks: [Bitboard; 6],
    /// The squares that any man attacks, and those that several do.
    pub reach: Bitboard,
    pub twice: Bitboard,
    /// The summed worth of the squares that each piece has, beyond its own pawns and the other's guard.
    pub freedom: [i16; 6],
    pub cramped: i16,
}

/// Both sides, White first.
pub struct Armies {
    pub(super) sides: [Army; 2],
    pub(super) occupied: Bitboard,
    /// The index of the piece on each square, or 0.
    pub(super) pieces: [u8; 64],
}

impl Armies {
    pub(super) const NONE: Self =
        Self { sides: [Army::NONE; 2], occupied: Bitboard::EMPTY, pieces: [0; 64] };

    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let mut pieces = [0; 64];
        for (index, piece) in pieces.iter_mut().enumerate() {
            let square = Square::from_low_bits(index as u32);
            *piece = position.piece_at(square).map_or(0, |piece| piece as u8);
        }
        let mut men = [[Bitboard::EMPTY; 6]; 2];
        for piece in Piece::ALL {
            men[piece.color().index()][piece.kind().index()] =
                position.pieces(piece.color(), piece.kind());
        }
        Self::new(men, position.occupied(), pieces)
    }

    /// From a position's pieces, among which each side has one king.
    #[inline(always)]
    pub fn from_placement(placement: impl Iterator<Item = Placed>) -> Self {
        let (mut men, mut occupied) = ([[Bitboard::EMPTY; 6]; 2], Bitboard::EMPTY);
        let mut pieces = [0; 64];
        for (piece, square) in placement {
            men[piece.color().index()][piece.kind().index()] |= square;
            occupied |= square;
            pieces[square.index()] = piece as u8;
        }
        Self::new(men, occupied, pieces)
    }

    #[inline(always)]
    fn new([white, black]: [[Bitboard; 6]; 2], occupied: Bitboard, pieces: [u8; 64]) -> Self {
        let pawn = PieceKind::Pawn.index();
        let sides = [
            Army::new(Color::White, white, black[pawn], occupied),
            Army::new(Color::Black, black, white[pawn], occupied),
        ];
        Self { sides, occupied, pieces }
    }
}

impl Army {
    const NONE: Self = Self {
        men: [Bitboard::EMPTY; 6],
        all: Bitboard::EMPTY,
        attacks: [Bitboard::EMPTY; 6],
        reach: Bitboard::EMPTY,
        twice: Bitboard::EMPTY,
        freedom: [0; 6],
        cramped: 0,
    };

    #[inline(always)]
    fn new(color: Color, men: [Bitboard; 6], other_pawns: Bitboard, occupied: Bitboard) -> Self {
        let [pawns, knights, bishops, rooks, queens, king] = men;
        let all = pawns | knights | bishops | rooks | queens | king;
        let mut army = Self { men, all, ..Self::NONE };
        army.add(PieceKind::Pawn, pawns.forward(color).east());
        army.add(PieceKind::Pawn, pawns.forward(color).west());
        army.add(PieceKind::King, attacks::king(army.king()));
        let free = !(pawns | attacks::pawns(!color, other_pawns));
        for square in knights {
            army.add_piece(PieceKind::Knight, attacks::knight(square), free);
        }
        for square in bishops {
            army.add_piece(PieceKind::Bishop, attacks::bishop(square, occupied), free);
        }
        for square in rooks {
            army.add_piece(PieceKind::Rook, attacks::rook(square, occupied), free);
        }
        for square in queens {
            army.add_piece(PieceKind::Queen, attacks::queen(square, occupied), free);
        }
        army
    }

    #[inline(always)]
    fn add(&mut self, kind: PieceKind, attacked: Bitboard) {
        self.attacks[kind.index()] |= attacked;
        self.twice |= self.reach & attacked;
        self.reach |= attacked;
    }

    #[inline(always)]
    fn add_piece(&mut self, kind: PieceKind, attacked: Bitboard, free: Bitboard) {
        self.add(kind, attacked);
        let squares = (attacked & free).count();
        self.freedom[kind.index()] += FREEDOM[squares as usize % FREEDOM.len()];
        self.cramped += i16::from(squares <= CRAMPING_SQUARES);
    }

    #[inline(always)]
    pub fn king(&self) -> Square {
        Square::from_low_bits(self.men[PieceKind::King.index()].0.trailing_zeros())
    }
}
