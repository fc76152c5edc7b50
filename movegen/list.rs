//! Lists of moves, and writing a whole set of moves to one at once.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, mask8x64};

use super::generate::Legality;
use super::moves::Flags;
use super::simd::is_avx512;
use super::sink::{OneByOne, Onto, Sink};
use super::{Bitboard, Move, Position, SimdLevel, Square, Stage};

impl Position {
    /// Every legal move, in no fixed order. There is none once the game is won by a variant's rule.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        moves.fill_with_legal(self);
        moves
    }

    /// The moves that the pieces can make, if the king's safety is ignored. A search mostly needs
    /// only the first few, and tests each with [`keeps_king_safe`](Self::keeps_king_safe) as it
    /// comes to play it.
    ///
    /// Castling is listed when the right is there and the squares are empty, whatever attacks
    /// them. En passant is listed after any double push, though FEN names its square only if the
    /// capture is legal. There is no move once the game is won by a variant's rule.
    ///
    /// ```
    /// use lucena::movegen::Position;
    ///
    /// let position: Position = "4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1".parse()?;
    /// let mut moves = position.pseudo_legal_moves();
    /// assert_eq!(moves.len(), 10);
    /// moves.retain(|each| position.keeps_king_safe(each));
    /// assert_eq!(moves.len(), 4, "the knight is pinned");
    /// # Ok::<(), lucena::movegen::FenError>(())
    /// ```
    #[inline]
    pub fn pseudo_legal_moves(&self) -> MoveList {
        self.pseudo_legal(Stage::All)
    }

    /// The [pseudo-legal moves](Self::pseudo_legal_moves) that [are tactical](Move::is_tactical).
    #[inline]
    pub fn pseudo_legal_tactical_moves(&self) -> MoveList {
        self.pseudo_legal(Stage::Tactical)
    }

    /// All the other [pseudo-legal moves](Self::pseudo_legal_moves).
    #[inline]
    pub fn pseudo_legal_quiet_moves(&self) -> MoveList {
        self.pseudo_legal(Stage::Quiet)
    }

    #[inline]
    fn pseudo_legal(&self, stage: Stage) -> MoveList {
        let mut moves = MoveList::default();
        moves.fill_with_pseudo_legal(self, stage);
        moves
    }

    /// Replaces what `moves` holds with the legal moves.
    #[inline(always)]
    pub(super) fn list_legal<S: Simd>(&self, simd: S, moves: &mut MoveList) {
        self.generate_into(Stage::All, Legality::Full, Lister::new(simd, moves));
    }

    /// The same with the pseudo-legal moves of a stage, less most that do not answer a check.
    #[inline(always)]
    pub(crate) fn list_stage<S: Simd>(&self, simd: S, stage: Stage, moves: &mut MoveList) {
        self.generate_into(stage, Legality::Evasions, Lister::new(simd, moves));
    }

    /// The same with only the quiet moves that end on the `squares` of their piece's kind.
    #[inline(always)]
    pub(crate) fn list_quiet_onto(&self, squares: &[Bitboard; 6], moves: &mut MoveList) {
        moves.0.clear();
        let sink = OneByOne(
            #[inline(always)]
            |chess_move| moves.push(chess_move),
        );
        self.generate_into(
            Stage::Quiet,
            Legality::Evasions,
            Onto { position: self, squares, sink },
        );
    }
}

/// Writes whole sets of moves to a list, in the same order at every vector level.
struct Lister<'list, S> {
    simd: S,
    moves: &'list mut MoveList,
}

impl<'list, S: Simd> Lister<'list, S> {
    #[inline(always)]
    fn new(simd: S, moves: &'list mut MoveList) -> Self {
        moves.0.clear();
        Self { simd, moves }
    }

    /// Appends up to `LANES` moves, whose bits are `factor` times their destination plus `rest`.
    #[inline(always)]
    fn append<const LANES: usize>(&mut self, destinations: Bitboard, factor: i16, rest: i16) {
        let (simd, list) = (self.simd, &mut self.moves.0);
        if destinations.is_empty() {
            return;
        }
        if !is_avx512(simd.level()) {
            let bits = |to: Square| (factor * to.index() as i16).wrapping_add(rest);
            let moves = destinations.into_iter().map(|to| Move::from_any_bits(bits(to) as u16));
            return list.extend(moves);
        }
        // AVX-512 turns a bitboard into the numbers of its squares with one instruction.
        let numbers = i8x64::from_fn(simd, |square| square as i8);
        let mask = mask8x64::from_bitmask(simd, destinations.0);
        let bits = simd.widen_i8x64(simd.compress_i8x64(numbers, mask)).0 * factor + rest;
        // Writing every lane and then dropping the spare ones takes no branch.
        let length = list.len() + destinations.count() as usize;
        let lanes: [Move; LANES] =
            std::array::from_fn(|lane| Move::from_any_bits(bits.as_slice()[lane] as u16));
        list.try_extend_from_slice(&lanes).expect("no position fills the list");
        list.truncate(length);
    }
}

impl<S: Simd> Sink for Lister<'_, S> {
    #[inline(always)]
    fn one(&mut self, chess_move: Move) {
        self.moves.push(chess_move);
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, destinations: Bitboard, victims: Bitboard) {
        let rest = |flags: Flags| (flags.in_place() | from.index() as u16) as i16;
        self.append::<16>(destinations & victims, 64, rest(Flags::CAPTURE));
        self.append::<16>(destinations - victims, 64, rest(Flags::QUIET));
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, destinations: Bitboard, flags: Flags) {
        // The origin is the destination less the step. Each such move needs two squares to itself.
        let rest = (flags.in_place() as i16).wrapping_sub(step as i16);
        self.append::<32>(destinations, 64 + 1, rest);
    }
}

/// Enough for any arrangement of any pieces, reachable or not. Each of `n` pieces goes to at most the
/// other `64 - n` squares, which is most when `n` is 32. No piece comes near that, promotions included.
pub const MOVE_LIST_CAPACITY: usize = 1024;

/// Some moves of a position. It is used as a slice, and allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, MOVE_LIST_CAPACITY>);

impl MoveList {
    fn fill_with_legal(&mut self, position: &Position) {
        dispatch!(SimdLevel::chosen().level(), simd => position.list_legal(simd, self));
    }

    fn fill_with_pseudo_legal(&mut self, position: &Position, stage: Stage) {
        dispatch!(SimdLevel::chosen().level(), simd => {
            position.generate_into(stage, Legality::Pseudo, Lister::new(simd, self))
        });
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
