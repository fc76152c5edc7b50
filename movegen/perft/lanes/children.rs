//! Every ply but the last: playing the legal moves of each lane, one move a lane at a time.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::boards::{Boards, Code};
use super::forecast::{Calm, Forecast};
use super::legal::Legal;
use super::sets::{
    Direction, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, Sets, Squares,
    rank,
};

/// Pushes the children of `parents` on `batch`.
///
/// If only the number of the children's moves is wanted (`forecast`), those that follow a calm move
/// are left out, and the sum of their moves is returned for each lane.
#[inline(always)]
pub fn push_children<S: Simd>(parents: Boards<S>, forecast: bool, batch: &mut Batch) -> Sets<S> {
    let simd = parents.ours.token();
    let passed = parents.passed();
    let forecast = if forecast { Forecast::new(passed) } else { Forecast::none(simd) };
    let legal = Legal::new(parents);
    let mut children = Children { passed, forecast, foreseen: Sets::<S>::splat(simd, 0), batch };
    children.pawns(&legal);
    children.knights(&legal);
    children.bishops(&legal);
    children.rooks(&legal);
    children.queens(&legal);
    children.king(&legal);
    children.foreseen
}

/// Moves are found on the parents' boards and played on `passed`, so their squares are flipped.
struct Children<'a, S: Simd> {
    passed: Boards<S>,
    forecast: Forecast<S>,
    /// The replies to the calm moves so far.
    foreseen: Sets<S>,
    batch: &'a mut Batch,
}

impl<S: Simd> Children<'_, S> {
    #[inline(always)]
    fn knights(&mut self, legal: &Legal<S>) {
        let mut knights = legal.us.knights & !legal.pinned;
        while let Some(from) = knights.pop() {
            let targets = from.knight_attacks() & legal.targets;
            self.piece(self.passed, Code::KNIGHT, self.forecast.knight, from, targets);
        }
    }

    #[inline(always)]
    fn bishops(&mut self, legal: &Legal<S>) {
        let mut bishops = legal.us.diagonal & !legal.us.straight;
        while let Some(from) = bishops.pop() {
            let targets = slides(legal, from, NORTH_EAST) | slides(legal, from, NORTH_WEST);
            self.piece(self.passed, Code::BISHOP, self.forecast.bishop, from, targets);
        }
    }

    #[inline(always)]
    fn rooks(&mut self, legal: &Legal<S>) {
        let mut rooks = legal.us.straight & !legal.us.diagonal;
        while let Some(from) = rooks.pop() {
            let targets = slides(legal, from, NORTH) | slides(legal, from, EAST);
            self.piece(self.passed, Code::ROOK, self.forecast.rook, from, targets);
        }
    }

    #[inline(always)]
    fn queens(&mut self, legal: &Legal<S>) {
        let mut queens = legal.us.straight & legal.us.diagonal;
        while let Some(from) = queens.pop() {
            let targets = slides(legal, from, NORTH)
                | slides(legal, from, EAST)
                | slides(legal, from, NORTH_EAST)
                | slides(legal, from, NORTH_WEST);
            self.piece(self.passed, Code::QUEEN, self.forecast.queen, from, targets);
        }
    }

    #[inline(always)]
    fn king(&mut self, legal: &Legal<S>) {
        let king = legal.us.king;
        let boards = self.passed.without_castling(legal.us.castlers.flip());
        self.piece(boards, Code::KING, self.forecast.king, king, legal.king_moves());
        if legal.may_castle() {
            for castling in legal.castlings() {
                let castled = boards
                    .without((king | castling.rook).flip())
                    .with(Code::KING, castling.king_to.flip())
                    .with(Code::ROOK, castling.rook_to.flip());
                self.batch.push(castled, castling.rook.is_occupied());
            }
        }
    }

    /// Moves the piece on `from` to each of its `targets`.
    #[inline(always)]
    fn piece(
        &mut self,
        boards: Boards<S>,
        piece: Code,
        calm: Calm<S>,
        from: Sets<S>,
        targets: Sets<S>,
    ) {
        let (from, targets) = (from.flip(), targets.flip());
        let calm = (targets & calm.to).only_in((from & calm.from).is_occupied());
        self.foreseen += self.forecast.replies_to_piece(from, calm);
        let mut others = targets ^ calm;
        let lifted = boards.without(from);
        while let Some(to) = others.pop() {
            self.batch.push(lifted.with(piece, to), to.is_occupied());
        }
    }

    /// Counts the replies to the calm pawn pushes of `steps` squares, and returns the others.
    #[inline(always)]
    fn foresee_pushes(&mut self, targets: Sets<S>, steps: i32) -> Sets<S> {
        let Calm { from, to } = self.forecast.pawn;
        let calm = targets & to & from.shift(SOUTH, steps);
        self.foreseen += self.forecast.replies_to_pawns(calm.shift(NORTH, steps), calm);
        targets ^ calm
    }

    #[inline(always)]
    fn pawns(&mut self, legal: &Legal<S>) {
        let moves = legal.pawn_moves();
        let single = self.foresee_pushes(moves.single.flip(), 1);
        self.pawn_steps(single, SOUTH);
        self.pawn_steps(moves.north_east.flip(), SOUTH_EAST);
        self.pawn_steps(moves.north_west.flip(), SOUTH_WEST);

        let exposed = (moves.double & legal.them.pawns.beside()).flip();
        let mut double = self.foresee_pushes(moves.double.flip() ^ exposed, 2) | exposed;
        while let Some(to) = double.pop() {
            let pushed = self.passed.without(to.shift(NORTH, 2)).with(Code::PAWN, to);
            self.batch.push(pushed.with_en_passant(to & exposed), to.is_occupied());
        }

        if legal.en_passant().any() {
            let to = legal.en_passant().flip();
            let captured = self.passed.without(to.step(NORTH)).with(Code::PAWN, to);
            let mut capturers = legal.en_passant_capturers().flip();
            while let Some(from) = capturers.pop() {
                self.batch.push(captured.without(from), from.is_occupied());
            }
        }
    }

    /// Moves a pawn to each of `targets`, by a step in `direction` on the flipped board.
    #[inline(always)]
    fn pawn_steps(&mut self, targets: Sets<S>, direction: Direction) {
        let mut promotions = targets & rank(1);
        let mut others = targets & !rank(1);
        while let Some(to) = others.pop() {
            let lifted = self.passed.without(to.shift(direction, -1));
            self.batch.push(lifted.with(Code::PAWN, to), to.is_occupied());
        }
        while let Some(to) = promotions.pop() {
            let lifted = self.passed.without(to.shift(direction, -1));
            for piece in [Code::KNIGHT, Code::BISHOP, Code::ROOK, Code::QUEEN] {
                self.batch.push(lifted.with(piece, to), to.is_occupied());
            }
        }
    }
}

/// The legal moves of the slider on `from` in `direction` and its opposite.
#[inline(always)]
fn slides<S: Simd>(legal: &Legal<S>, from: Sets<S>, direction: Direction) -> Sets<S> {
    legal.free(from, direction).line(direction, legal.empty) & legal.targets
}
