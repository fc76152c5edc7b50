//! The inputs of a network with threats. Each tells of one square, as one side sees it.
//!
//! | Inputs | On when |
//! |---|---|
//! | 4 × 12 × 64 | The side's king is in this zone, and this piece stands on this square |
//! | 12 × 10 × 64 | A piece of this kind and colour attacks or defends this one, not a king, here |
//! | 10 × 64 | A piece of this kind and colour, not a king, attacks this square by the other king |
//! | 4 × 16 × 64 | A pawn of this colour stands here, and one of that colour so far off, at most a file away |
//!
//! None says where an attacker stands. So a few bitboards hold them all, and comparing those of two
//! positions gives the inputs that changed, whatever moves lie between.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use crate::movegen::{AttackMaps, Bitboard, Color, Piece, PieceKind, Square, vectorized};
use crate::search::evaluation::network::architecture::{THREAT_INPUTS, View};

const PIECES: usize = Piece::ALL.len();
/// The pieces before the kings.
const MORTALS: usize = PIECES - 2;
const ZONES: usize = 4;

/// The first input that is not a piece's own.
pub const FIRST_THREAT: usize = ZONES * PIECES * 64;
const FIRST_RING: usize = FIRST_THREAT + PIECES * MORTALS * 64;
pub(super) const FIRST_PAIR: usize = FIRST_RING + MORTALS * 64;
const _: () = assert!(FIRST_PAIR + 4 * 16 * 64 == THREAT_INPUTS);

/// The planes are each attacker's victims, the occupied squares, and each attacker's part of a ring.
/// The last is empty.
const PIECE_PLANE: usize = PIECES;
const FIRST_RING_PLANE: usize = PIECE_PLANE + 1;
const EMPTY_PLANE: usize = FIRST_RING_PLANE + MORTALS;
const PLANES: usize = EMPTY_PLANE + 1;

/// All ones for the planes whose features name the piece on their square.
const NAMES_PIECE: [u64; PLANES] = {
    let mut planes = [u64::MAX; PLANES];
    let mut plane = FIRST_RING_PLANE;
    while plane < PLANES {
        planes[plane] = 0;
        plane += 1;
    }
    planes
};

/// A feature's group is a plane and a piece. From here on it is two pawns' colours and their distance.
const FIRST_PAIR_GROUP: usize = 512;
const GROUPS: usize = 1024;
/// On a board that is full of pawns.
const MOST_PAIRS: usize = 8 * 15 + 7 * 36;

/// Few pawns have more partners.
const PAIR_BATCH: usize = 4;

/// Features, which are inputs before a side's view is taken: a group and a square in one number.
pub type Features = ArrayVec<u16, { 64 + PIECES * 62 + MORTALS * 8 + MOST_PAIRS + PAIR_BATCH }>;

/// All the inputs that are on in a position.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct Inputs {
    planes: [u64; PLANES],
    /// The index of the piece on each square, or 0.
    pieces: [u8; 64],
    pawns: [Bitboard; 2],
}

impl Inputs {
    /// With every input off.
    pub const NONE: Self =
        Self { planes: [0; PLANES], pawns: [Bitboard::EMPTY; 2], pieces: [0; 64] };

    /// Becomes those that are on in a position with these maps and this board.
    #[inline(always)]
    pub fn update(&mut self, maps: &AttackMaps, board: &[Option<Piece>; 64]) {
        let ([pawn, king], sides) =
            ([PieceKind::Pawn.index(), PieceKind::King.index()], &maps.sides);
        let victims = maps.occupied() - sides[0].pieces[king] - sides[1].pieces[king];
        self.pawns = [sides[0].pieces[pawn], sides[1].pieces[pawn]];
        self.planes[PIECE_PLANE] = maps.occupied().0;
        for attacker in 0..PIECES {
            let (side, kind) = (attacker % 2, attacker / 2);
            let attacked = sides[side].by_kind[kind];
            self.planes[attacker] = (attacked & victims).0;
            if attacker < MORTALS {
                let ring = sides[1 - side].by_kind[king];
                self.planes[FIRST_RING_PLANE + attacker] = (attacked & ring).0;
            }
        }
        for (index, piece) in self.pieces.iter_mut().zip(board) {
            *index = piece.map_or(0, |piece| piece as u8);
        }
    }

    /// The squares that one of two positions occupies and the other does not: a cheap guess at how
    /// many inputs differ.
    #[inline(always)]
    pub(super) fn distance(&self, occupied: Bitboard) -> u32 {
        (self.planes[PIECE_PLANE] ^ occupied.0).count_ones()
    }

    /// Lists what holds here and not in `other`.
    #[inline(always)]
    fn list_beyond<S: Simd>(&self, simd: S, other: &Self, features: &mut Features) {
        let own_pieces = u8x64::load_array_ref(simd, &self.pieces);
        let replaced = !own_pieces.simd_eq(u8x64::load_array_ref(simd, &other.pieces)).to_bitmask();
        let (mut planes, mut changed) = ([0; PLANES], 0);
        for first in (0..PLANES).step_by(8) {
            let lanes = first..first + 8;
            let outdated = u64x8::from_slice(simd, &NAMES_PIECE[lanes.clone()]) & replaced;
            let new = u64x8::from_slice(simd, &self.planes[lanes.clone()])
                & (!u64x8::from_slice(simd, &other.planes[lanes.clone()]) | outdated);
            new.store_slice(&mut planes[lanes]);
            changed |= new.simd_ne(0).to_bitmask() << first;
        }
        features.clear();
        while changed != 0 {
            let plane = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            Bitboard(planes[plane]).append_to::<2, _, _>(
                features,
                #[inline(always)]
                |square| {
                    let group = plane * 16 + usize::from(self.pieces[square.index()]);
                    (group * 64 + square.index()) as u16
                },
            );
        }

        let [white, black] = self.pawns;
        let mut partners = white | black;
        for pawn in white & !other.pawns[0] | black & !other.pawns[1] {
            partners ^= pawn;
            let file = Bitboard::file(pawn.file());
            let near = partners & (file | file.east() | file.west());
            near.append_to::<PAIR_BATCH, _, _>(
                features,
                #[inline(always)]
                |partner| {
                    let colours = 2 * usize::from(black.contains(pawn))
                        + usize::from(black.contains(partner));
                    let group =
                        FIRST_PAIR_GROUP + 128 * colours + 64 + partner.index() - pawn.index();
                    (group * 64 + pawn.index()) as u16
                },
            );
        }
    }

    /// Everything that holds.
    #[inline(always)]
    pub fn features<S: Simd>(&self, simd: S) -> Features {
        let mut features = Features::new();
        self.list_beyond(simd, &Self::NONE, &mut features);
        features
    }
}

/// What came on and what went off between two positions.
#[derive(Default)]
pub(super) struct Difference {
    pub added: Features,
    pub removed: Features,
}

impl Difference {
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, before: &Inputs, after: &Inputs) {
        vectorized!(simd, {
            after.list_beyond(simd, before, &mut self.added);
            before.list_beyond(simd, after, &mut self.removed);
        })
    }
}

/// A side's view, and the zone in which its king stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Perspective {
    view: View,
    index: u8,
}

/// For each perspective and group, the input of its first square less the feature of that square.
static INPUT_OFFSETS: [[u16; GROUPS]; Perspective::COUNT] = {
    let mut inputs = [[0; GROUPS]; Perspective::COUNT];
    let mut index = 0;
    while index < Perspective::COUNT * GROUPS {
        let (perspective, group) = (index / GROUPS, index % GROUPS);
        let (side, is_mirrored, zone) =
            (perspective / ZONES / 2, perspective / ZONES % 2 == 1, perspective % ZONES);
        let (plane, piece) = (group / 16, (group % 16) ^ side);
        let first = match plane {
            ..PIECE_PLANE => FIRST_THREAT + ((plane ^ side) * MORTALS + piece) * 64,
            PIECE_PLANE => (zone * PIECES + piece) * 64,
            FIRST_RING_PLANE..EMPTY_PLANE => FIRST_RING + ((plane - FIRST_RING_PLANE) ^ side) * 64,
            _ => first_pair_input(group % FIRST_PAIR_GROUP, side, is_mirrored),
        };
        inputs[perspective][group] = first.wrapping_sub(64 * group) as u16;
        index += 1;
    }
    inputs
};

/// An input belongs to the pawn that is seen on the lower square, though its feature may name the other.
const fn first_pair_input(group: usize, side: usize, is_mirrored: bool) -> usize {
    let (pawn, partner) = ((group / 256) ^ side, (group / 128 % 2) ^ side);
    let (ranks, files) = ((group as isize % 128 + 1) / 8 - 8, (group as isize + 1) % 8 - 1);
    let ranks = if side == 0 { ranks } else { -ranks };
    let files = if is_mirrored { -files } else { files };
    let (offset, order) = (8 * ranks + files, 3 * ranks + files);
    let (colours, shift) =
        if offset > 0 { (2 * pawn + partner, 0) } else { (2 * partner + pawn, offset) };
    (FIRST_PAIR + (16 * colours + order.unsigned_abs() % 16) * 64).wrapping_add_signed(shift)
}

impl Perspective {
    /// How many there are, of both sides.
    pub(super) const COUNT: usize = 2 * 2 * ZONES;

    /// The zones are a1 and b1, c1 and d1, the second rank, and the rest of the board.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        let view = View::new(side, king);
        let zone = match view.turned(king.index()) {
            square @ ..8 => square / 2,
            8..16 => 2,
            _ => 3,
        };
        Self { view, index: ((side.index() * 2 + view.turned(0) % 2) * ZONES + zone) as u8 }
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.index) % Self::COUNT
    }

    /// The input that a feature switches on.
    #[inline(always)]
    pub fn input(self, feature: u16) -> usize {
        let offset = INPUT_OFFSETS[self.index()][usize::from(feature) / 64];
        offset.wrapping_add(self.view.turned(feature.into()) as u16).into()
    }
}
