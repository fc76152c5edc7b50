//! The inputs of a network with threats. Each is a fact about one square, as one side sees it.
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
use fearless_simd::u8x64;

use super::army::Armies;
use crate::movegen::{Bitboard, Color, Piece, PieceKind, Square};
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
const PIECE_PLANE: usize = PIECES;
const FIRST_RING_PLANE: usize = PIECE_PLANE + 1;
const PLANES: usize = FIRST_RING_PLANE + MORTALS;

/// A fact's group is a plane and a piece. From here on it is two pawns' colours and their distance.
const FIRST_PAIR_GROUP: usize = 512;
const GROUPS: usize = 1024;
/// On a board that is full of pawns.
const MOST_PAIRS: usize = 8 * 15 + 7 * 36;

/// Facts, which are inputs before a side's view is taken: a group and a square in one number.
pub type Facts = ArrayVec<u16, { 64 + PIECES * 62 + MORTALS * 8 + MOST_PAIRS }>;

/// All the inputs that are on in a position.
#[derive(Clone)]
pub struct Inputs {
    planes: [u64; PLANES],
    pawns: [Bitboard; 2],
    /// The index of the piece on each square, or 0.
    pieces: [u8; 64],
}

impl Inputs {
    /// With every input off.
    pub const NONE: Self =
        Self { planes: [0; PLANES], pawns: [Bitboard::EMPTY; 2], pieces: [0; 64] };

    /// Those that are on with these armies on the board.
    #[inline(always)]
    pub fn of(Armies { sides, occupied, pieces }: &Armies) -> Self {
        let [pawn, king] = [PieceKind::Pawn.index(), PieceKind::King.index()];
        let victims = *occupied & !sides[0].men[king] & !sides[1].men[king];
        let mut planes = [occupied.0; PLANES];
        for attacker in 0..PIECES {
            let (side, kind) = (attacker % 2, attacker / 2);
            let attacked = sides[side].attacks[kind];
            planes[attacker] = (attacked & victims).0;
            if attacker < MORTALS {
                planes[FIRST_RING_PLANE + attacker] = (attacked & sides[1 - side].attacks[king]).0;
            }
        }
        Self { planes, pawns: [sides[0].men[pawn], sides[1].men[pawn]], pieces: *pieces }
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

        let [white, black] = self.pawns;
        let mut partners = white | black;
        for pawn in white & !other.pawns[0] | black & !other.pawns[1] {
            partners ^= pawn;
            let file = Bitboard::file(pawn.file());
            for partner in partners & (file | file.east() | file.west()) {
                let colours =
                    2 * usize::from(black.contains(pawn)) + usize::from(black.contains(partner));
                let group = FIRST_PAIR_GROUP + 128 * colours + 64 + partner.index() - pawn.index();
                facts.push((group * 64 + pawn.index()) as u16);
            }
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
    index: u8,
}

/// For each outlook and group, the input of the first square.
static FIRST_INPUTS: [[u16; GROUPS]; Outlook::COUNT] = {
    let mut inputs = [[0; GROUPS]; Outlook::COUNT];
    let mut index = 0;
    while index < Outlook::COUNT * GROUPS {
        let (outlook, group) = (index / GROUPS, index % GROUPS);
        let (side, is_mirrored, zone) =
            (outlook / ZONES / 2, outlook / ZONES % 2 == 1, outlook % ZONES);
        let (plane, piece) = (group / 16, (group % 16) ^ side);
        inputs[outlook][group] = match plane {
            ..PIECE_PLANE => FIRST_THREAT + ((plane ^ side) * MORTALS + piece) * 64,
            PIECE_PLANE => (zone * PIECES + piece) * 64,
            FIRST_RING_PLANE..PLANES => FIRST_RING + ((plane - FIRST_RING_PLANE) ^ side) * 64,
            _ => first_pair_input(group % FIRST_PAIR_GROUP, side, is_mirrored),
        } as u16;
        index += 1;
    }
    inputs
};

/// An input belongs to the pawn that is seen on the lower square, though its fact may name the other.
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

impl Outlook {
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

    /// The input that a fact switches on.
    #[inline(always)]
    pub fn input(self, fact: u16) -> usize {
        let first = FIRST_INPUTS[self.index()][usize::from(fact) / 64];
        usize::from(first) + self.view.turned(usize::from(fact) % 64)
    }
}
