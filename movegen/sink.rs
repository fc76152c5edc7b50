//! Where the generator's sets of moves go.

use super::moves::Flags;
use super::{Bitboard, Move, Square};

/// Takes moves a set at a time. Unless it knows a faster way, it takes them apart for `one`.
pub(super) trait Sink {
    fn one(&mut self, chess_move: Move);

    /// A piece's moves, of which those onto `victims` capture. There are at most sixteen.
    #[inline(always)]
    fn piece(&mut self, from: Square, destinations: Bitboard, victims: Bitboard) {
        for to in destinations & victims {
            self.one(Move::new(from, to, Flags::CAPTURE));
        }
        for to in destinations - victims {
            self.one(Move::new(from, to, Flags::QUIET));
        }
    }

    /// Moves of pawns that each reach their destination by `step`.
    #[inline(always)]
    fn pawns(&mut self, step: i32, destinations: Bitboard, flags: Flags) {
        for to in destinations {
            self.one(Move::new(to.offset(-step), to, flags));
        }
    }
}

/// Hands each move to a function.
pub(super) struct OneByOne<Emit>(pub Emit);

impl<Emit: FnMut(Move)> Sink for OneByOne<Emit> {
    #[inline(always)]
    fn one(&mut self, chess_move: Move) {
        self.0(chess_move);
    }
}
