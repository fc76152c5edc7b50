//! Choosing a move in haste: by how the board would look, and by the replies that come to mind.
//!
//! This is how people hang pieces. They see a recapture, and what the last move threatens, but may
//! miss the bishop at the far end of a diagonal.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::habits::earlier_move;
use super::{Handicap, Misjudgement};
use crate::movegen::{History, Move, PieceKind, Position, SimdLevel, Square};
use crate::search::evaluation::piece_square::PieceSquareEvaluator;
use crate::search::evaluation::{Evaluator, KNOWN_WIN};
use crate::search::score::{DRAW, MATE};

/// Turns the centipawns of an exchange into the raw units of the piece-square values.
const RAW_UNITS_IN_A_CENTIPAWN: i32 = 2;

/// A piece that comes from this far away is twice as easy to miss.
const FAR: usize = 3;

pub struct Glance {
    history: History,
    handicap: Handicap,
    seed: u64,
    /// Where the opponent's last move landed, which is where the eye goes first.
    in_sight: Option<Square>,
}

impl Glance {
    pub fn new(history: &History, handicap: Handicap, seed: u64) -> Self {
        let in_sight = earlier_move(history, 1).map(Move::destination);
        Self { history: history.clone(), handicap, seed, in_sight }
    }

    /// The move that looks best, among moves that come with their appeal.
    pub fn choose(mut self, moves: &[(Move, i32)]) -> Option<Move> {
        let best = moves.iter().max_by_key(|&&(each, appeal)| self.impression(each, appeal));
        best.map(|&(chess_move, _)| chess_move)
    }

    fn impression(&mut self, chess_move: Move, appeal: i32) -> i32 {
        let is_plain = Some(chess_move.to()) == self.in_sight;
        if chess_move.is_capture() && self.misses(self.history.position(), chess_move, is_plain) {
            return -MATE;
        }
        self.history.push(chess_move);
        let value = self.value_after(chess_move, appeal);
        self.history.pop();
        value
    }

    fn value_after(&self, own: Move, appeal: i32) -> i32 {
        let position = self.history.position();
        if is_lost(position) {
            return MATE;
        }
        let replies = position.legal_moves();
        if replies.is_empty() || self.history.is_draw() {
            return DRAW;
        }
        let seen = replies.iter().filter(|&&reply| {
            let is_recapture = own.is_capture() && reply.to() == own.to();
            !self.misses(position, reply, is_recapture || Some(reply.from()) == self.in_sight)
        });
        let loss = seen.map(|&reply| gain(position, reply)).max().unwrap_or(0);

        let misjudgement = Misjudgement::weak(self.handicap.misjudgement, self.seed);
        let mut evaluator = misjudgement.wrap(PieceSquareEvaluator::new(position));
        let looks = -evaluator.evaluate(SimdLevel::chosen(), position);
        // The way to a known mate is a gentle slope, which habits would drown.
        looks - loss + if looks.abs() < KNOWN_WIN { appeal } else { 0 }
    }

    /// Whether a move fails to come to mind. If so, it does after whichever move is tried first.
    fn misses(&self, position: &Position, chess_move: Move, is_plain: bool) -> bool {
        let (from, to) = (chess_move.from(), chess_move.to());
        let mut chance = f64::from(self.handicap.oversight_percent) / 100.0;
        if is_plain {
            chance /= 8.0;
        }
        if position.pieces(!position.side_to_move(), PieceKind::Queen).contains(to) {
            chance /= 3.0;
        }
        if from.distance(to) >= FAR {
            chance *= 2.0;
        }
        let path = (from.index() * 64 + to.index()) as u64;
        Xoshiro256PlusPlus::seed_from_u64(self.seed ^ path).random::<f64>() < chance
    }
}

/// What a move wins outright, in raw units.
fn gain(position: &Position, chess_move: Move) -> i32 {
    if is_lost(&position.after(chess_move)) {
        MATE / 2
    } else if chess_move.is_tactical() {
        RAW_UNITS_IN_A_CENTIPAWN * position.static_exchange(chess_move).max(0)
    } else {
        0
    }
}

fn is_lost(position: &Position) -> bool {
    position.variant_winner().is_some() || position.is_checkmate()
}
