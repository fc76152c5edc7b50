//! Where the generator's sets of moves go.

use super::moves::Flags;
use super::{Bitboard, Move, PieceKind, Position, Square};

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

/// Counts the moves, a set at a time.
pub(super) struct Counter<'caller>(pub &'caller mut u32);

impl Sink for Counter<'_> {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        *self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Square, destinations: Bitboard, _: Bitboard) {
        *self.0 += destinations.count();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i32, destinations: Bitboard, _: Flags) {
        *self.0 += destinations.count();
    }
}

/// Passes on only the moves that end on one of the squares of their piece's kind.
pub(super) struct Onto<'caller, Inner> {
    pub position: &'caller Position,
    pub squares: &'caller [Bitboard; 6],
    pub sink: Inner,
}

impl<Inner> Onto<'_, Inner> {
    #[inline(always)]
    fn squares_from(&self, from: Square) -> Bitboard {
        let piece = self.position.piece_at(from);
        piece.map_or(Bitboard::EMPTY, |piece| self.squares[piece.kind().index()])
    }
}

impl<Inner: Sink> Sink for Onto<'_, Inner> {
    #[inline(always)]
    fn one(&mut self, chess_move: Move) {
        if self.squares_from(chess_move.from()).contains(chess_move.to()) {
            self.sink.one(chess_move);
        }
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, destinations: Bitboard, victims: Bitboard) {
        self.sink.piece(from, destinations & self.squares_from(from), victims);
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, destinations: Bitboard, flags: Flags) {
        self.sink.pawns(step, destinations & self.squares[PieceKind::Pawn.index()], flags);
    }
}
