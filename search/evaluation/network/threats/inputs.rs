//! The inputs of a network with threats. Each is a fact about one square, as one side sees it.
//!
//! | Inputs | On when |
//! |---|---|
//! | 4 × 12 × 64 | The side's king is in this zone, and this piece stands on this square |
//! | 12 × 10 × 64 | A piece of this kind and colour attacks or defends this one, not a king, here |
//! | 10 × 64 | A piece of this kind and colour, not a king, attacks this square by the other king |
//!
//! None says where an attacker stands. So a few bitboards hold them all, and comparing those of two
//! positions gives the inputs that changed, whatever moves lie between.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::movegen::{Bitboard, Color, Piece, PieceKind, Placed, Position, Square, attacks};
use crate::search::evaluation::network::architecture::{THREAT_INPUTS, View};

const PIECES: usize = Piece::ALL.len();
/// The pieces before the kings.
const MORTALS: usize = PIECES - 2;
const ZONES: usize = 4;

/// The first input that is not a piece's own.
pub const FIRST_THREAT: usize = ZONES * PIECES * 64;
const FIRST_RING: usize = FIRST_THREAT + PIECES * MORTALS * 64;
const _: () = assert!(FIRST_RING + MORTALS * 64 == THREAT_INPUTS);

/// The planes are each attacker's victims, the occupied squares, and each attacker's part of a ring.
const PIECE_PLANE: usize = PIECES;
const FIRST_RING_PLANE: usize = PIECE_PLANE + 1;
const PLANES: usize = FIRST_RING_PLANE + MORTALS;

/// Facts, which are inputs before a side's view is taken: a plane, a piece and a square in one number.
pub type Facts = ArrayVec<u16, { 64 + PIECES * 62 + MORTALS * 8 }>;

/// All the inputs that are on in a position.
#[derive(Clone)]
pub struct Inputs {
    planes: [u64; PLANES],
    /// The index of the piece on each square, or 0.
    pieces: [u8; 64],
}

impl Inputs {
    /// With every input off.
    pub const NONE: Self = Self { planes: [0; PLANES], pieces: [0; 64] };

    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let mut pieces = [0; 64];
        for (index, piece) in pieces.iter_mut().enumerate() {
            let square = Square::from_low_bits(index as u32);
            *piece = position.piece_at(square).map_or(0, |piece| piece as u8);
        }
        Self::new(|piece| position.pieces(piece.color(), piece.kind()), pieces)
    }

    /// From a position's pieces, among which each side has one king.
    #[inline(always)]
    pub fn from_placement(placement: impl Iterator<Item = Placed>) -> Self {
        let (mut sets, mut pieces) = ([Bitboard::EMPTY; PIECES], [0; 64]);
        for (piece, square) in placement {
            sets[piece.index()] |= square;
            pieces[square.index()] = piece as u8;
        }
        Self::new(|piece| sets[piece.index()], pieces)
    }

    #[inline(always)]
    fn new(squares_of: impl Fn(Piece) -> Bitboard, pieces: [u8; 64]) -> Self {
        let sets = Piece::ALL.map(squares_of);
        let victims = sets[..MORTALS].iter().fold(Bitboard::EMPTY, |all, &set| all | set);
        let occupied = victims | sets[MORTALS] | sets[MORTALS + 1];
        let mut attacked = [Bitboard::EMPTY; PIECES];
        for color in Color::ALL {
            let piece = |kind| Piece::new(color, kind);
            let pawn = piece(PieceKind::Pawn).index();
            attacked[pawn] = attacks::pawns(color, sets[pawn]);
            let mut gather = |kind, attacks_from: fn(Square, Bitboard) -> Bitboard| {
                for square in sets[piece(kind).index()] {
                    attacked[piece(kind).index()] |= attacks_from(square, occupied);
                }
            };
            gather(PieceKind::Knight, |square, _| attacks::knight(square));
            gather(PieceKind::Bishop, attacks::bishop);
            gather(PieceKind::Rook, attacks::rook);
            gather(PieceKind::Queen, attacks::queen);
            gather(PieceKind::King, |square, _| attacks::king(square));
        }
        let mut planes = [occupied.0; PLANES];
        for attacker in 0..PIECES {
            planes[attacker] = (attacked[attacker] & victims).0;
        }
        for attacker in 0..MORTALS {
            let ring = attacked[MORTALS + 1 - attacker % 2];
            planes[FIRST_RING_PLANE + attacker] = (attacked[attacker] & ring).0;
        }
        Self { planes, pieces }
    }

    /// The squares that one of two positions occupies and the other does not: a cheap guess at how
    /// many inputs differ.
    #[inline(always)]
    pub(super) fn distance(&self, other: &Self) -> u32 {
        (self.planes[PIECE_PLANE] ^ other.planes[PIECE_PLANE]).count_ones()
    }

    /// The squares whose pieces may differ.
    #[inline(always)]
    pub(super) fn replaced<S: Simd>(&self, simd: S, other: &Self) -> u64 {
        let [own, others] = [self, other].map(|inputs| u8x64::load_array_ref(simd, &inputs.pieces));
        !own.simd_eq(others).to_bitmask()
    }

    /// Lists what holds here and not in `other`.
    #[inline(always)]
    pub(super) fn list_beyond(&self, other: &Self, replaced: u64, facts: &mut Facts) {
        let (mut planes, mut unfinished) = ([0; PLANES], 0_u32);
        for (index, plane) in planes.iter_mut().enumerate() {
            let replaced = if index < FIRST_RING_PLANE { replaced } else { 0 };
            *plane = self.planes[index] & (!other.planes[index] | replaced);
            unfinished |= u32::from(*plane != 0) << index;
        }
        // One loop for all planes, since the end of each loop is a mispredicted branch.
        while unfinished != 0 {
            let index = unfinished.trailing_zeros() as usize;
            let square = planes[index].trailing_zeros() as usize % 64;
            planes[index] &= planes[index] - 1;
            unfinished ^= u32::from(planes[index] == 0) << index;
            facts.push(((index * 16 + usize::from(self.pieces[square])) * 64 + square) as u16);
        }
    }

    /// Everything that holds.
    #[inline(always)]
    pub fn facts(&self) -> Facts {
        let mut facts = Facts::new();
        self.list_beyond(&Self::NONE, 0, &mut facts);
        facts
    }
}

/// A side's view, and the zone in which its king stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outlook {
    view: View,
    side: Color,
    zone: u8,
}

/// For each side and zone, and then each plane and piece, the input of the first square.
static FIRST_INPUTS: [[[u16; 512]; ZONES]; 2] = {
    let mut inputs = [[[0; 512]; ZONES]; 2];
    let mut index = 0;
    while index < 2 * ZONES * 512 {
        let (side, zone, fact) = (index / 512 / ZONES, index / 512 % ZONES, index % 512);
        let (plane, piece) = (fact / 16, (fact % 16) ^ side);
        inputs[side][zone][fact] = match plane {
            ..PIECE_PLANE => FIRST_THREAT + ((plane ^ side) * MORTALS + piece) * 64,
            PIECE_PLANE => (zone * PIECES + piece) * 64,
            _ => FIRST_RING + ((plane - FIRST_RING_PLANE) ^ side) * 64,
        } as u16;
        index += 1;
    }
    inputs
};

impl Outlook {
    /// How many there are, of both sides.
    pub(super) const COUNT: usize = 2 * 2 * ZONES;

    /// The zones are a1 and b1, c1 and d1, the second rank, and the rest of the board.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        let view = View::new(side, king);
        let zone = match view.turned(king.index()) {
            square @ ..8 => square as u8 / 2,
            8..16 => 2,
            _ => 3,
        };
        Self { view, side, zone }
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (self.side.index() * 2 + self.view.turned(0) % 2) * ZONES + usize::from(self.zone)
    }

    /// The input that a fact switches on.
    #[inline(always)]
    pub fn input(self, fact: u16) -> usize {
        let first = &FIRST_INPUTS[self.side.index()][usize::from(self.zone) % ZONES];
        usize::from(first[usize::from(fact) / 64 % 512]) + self.view.turned(usize::from(fact) % 64)
    }
}
