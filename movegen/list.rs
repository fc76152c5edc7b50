//! Lists of moves, and writing a whole set of moves to one at once.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, i16x32, mask8x64};

use super::moves::Flags;
use super::simd::is_avx512;
use super::sink::Sink;
use super::{Bitboard, Move, Position, SimdLevel, Square, Stage};

impl Position {
    /// Every legal move, in no fixed order. There is none once the game is won by a variant's rule.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        moves.fill(self);
        moves
    }

    /// Replaces what `moves` holds with the legal moves.
    #[inline(always)]
    pub(super) fn list_moves<S: Simd>(&self, simd: S, moves: &mut MoveList) {
        moves.0.clear();
        if is_avx512(simd.level()) {
            self.generate_into(Stage::All, Compressor { simd, moves });
        } else {
            self.generate(
                Stage::All,
                #[inline(always)]
                |chess_move| moves.push(chess_move),
            );
        }
    }
}

/// AVX-512 turns a bitboard into the numbers of its squares with one instruction.
struct Compressor<'list, S> {
    simd: S,
    moves: &'list mut MoveList,
}

impl<S: Simd> Compressor<'_, S> {
    /// The labels of the first 32 of `squares`.
    #[inline(always)]
    fn gather(&self, labels: i8x64<S>, squares: Bitboard) -> i16x32<S> {
        let mask = mask8x64::from_bitmask(self.simd, squares.0);
        self.simd.widen_i8x64(self.simd.compress_i8x64(labels, mask)).0
    }

    #[inline(always)]
    fn numbers(&self) -> i8x64<S> {
        i8x64::from_fn(self.simd, |square| square as i8)
    }

    /// Writing `LANES` moves and then dropping the spare ones takes no branch.
    #[inline(always)]
    fn append<const LANES: usize>(&mut self, bits: i16x32<S>, count: u32) {
        let (list, bits) = (&mut self.moves.0, bits.as_slice());
        let length = list.len() + count as usize;
        let lanes: [Move; LANES] =
            std::array::from_fn(|lane| Move::from_any_bits(bits[lane] as u16));
        list.try_extend_from_slice(&lanes).expect("no position fills the list");
        list.truncate(length);
    }
}

impl<S: Simd> Sink for Compressor<'_, S> {
    #[inline(always)]
    fn one(&mut self, chess_move: Move) {
        self.moves.push(chess_move);
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, destinations: Bitboard, victims: Bitboard) {
        if destinations.is_empty() {
            return;
        }
        // A victim's number is made negative, so that widening it sets the flags.
        const KEPT: i16 = Move::new(Square::A1, Square::H8, Flags::CAPTURE).to_bits() as i16;
        let is_victim = mask8x64::from_bitmask(self.simd, victims.0);
        let labels = is_victim.select(self.numbers() | i8::MIN, self.numbers());
        let bits = self.gather(labels, destinations) << 6 & KEPT | from.index() as i16;
        self.append::<16>(bits, destinations.count());
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, destinations: Bitboard, flags: Flags) {
        if destinations.is_empty() {
            return;
        }
        let to = self.gather(self.numbers(), destinations);
        let bits = (to << 6) + to + (flags.in_place() as i16).wrapping_sub(step as i16);
        // Each such move needs two squares to itself.
        self.append::<32>(bits, destinations.count());
    }
}

/// Enough for any arrangement of any pieces, reachable or not. Each of `n` pieces goes to at most the
/// other `64 - n` squares, which is most when `n` is 32. No piece comes near that, promotions included.
const MOVE_LIST_CAPACITY: usize = 1024;

/// The legal moves of a position. It is used as a slice, and allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, MOVE_LIST_CAPACITY>);

impl MoveList {
    fn fill(&mut self, position: &Position) {
        dispatch!(SimdLevel::chosen().level(), simd => position.list_moves(simd, self));
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, chess_move: Move) {
        self.0.push(chess_move);
    }

    /// Keeps only the moves that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|chess_move| keep(*chess_move));
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct Moves(arrayvec::IntoIter<Move, MOVE_LIST_CAPACITY>);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves(self.0.into_iter())
    }
}

impl<'list> IntoIterator for &'list MoveList {
    type Item = &'list Move;
    type IntoIter = std::slice::Iter<'list, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
