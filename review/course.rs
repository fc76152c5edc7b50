//! A line of play, replayed to see what it wins and where it may be cut.

use std::ops::Range;

use super::Phase;
use super::pieces::{Man, Spoils, balance};
use crate::movegen::{Color, Move, Position, Square};

/// Material is won only if it stays won for so many plies more.
const LASTING: usize = 6;
/// Further on than these plies, what a line wins says little about its first move.
const PAWN_HORIZON: usize = 7;
const TWO_PAWNS_HORIZON: usize = 9;
const PIECE_HORIZON: usize = 11;
/// In an ending a pawn's run is plain to see from further off.
const PROMOTION_HORIZON: usize = 17;
/// The plies shown of a line that makes no claim, unless an exchange is under way there.
const PLAIN_LINE: usize = 6;

/// Moves, with the position before each and after the last.
pub struct Course {
    pub moves: Vec<Move>,
    pub positions: Vec<Position>,
}

/// Material that one side wins in a course, and keeps.
#[derive(Clone, Debug)]
pub struct Gain {
    pub winner: Color,
    /// The plies that it takes. The loser has had the last word in them.
    pub plies: Range<usize>,
    pub pawns: i32,
}

impl Course {
    pub fn new(start: &Position, moves: Vec<Move>) -> Self {
        let mut positions = vec![start.clone()];
        for (ply, &chess_move) in moves.iter().enumerate() {
            positions.push(positions[ply].after(chess_move));
        }
        Self { moves, positions }
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn mover(&self, ply: usize) -> Color {
        self.positions[ply].side_to_move()
    }

    pub fn captured(&self, ply: usize) -> Option<Man> {
        let chess_move = self.moves.get(ply).filter(|chess_move| chess_move.is_capture())?;
        Man::at(&self.positions[ply], chess_move.captured_square())
    }

    /// Whether a piece is captured, on its square, within so many plies.
    pub fn captures(&self, man: Man, plies: usize) -> bool {
        (0..plies).any(|ply| self.captured(ply) == Some(man))
    }

    /// What a side's material changes by over some plies, in pawns.
    pub fn change(&self, color: Color, plies: Range<usize>) -> i32 {
        balance(&self.positions[plies.end], color) - balance(&self.positions[plies.start], color)
    }

    /// The first material that `winner` gains from ply `from` on, unless far more follows.
    pub fn gain(&self, winner: Color, from: usize) -> Option<Gain> {
        let rests = (from + 1..=self.moves.len()).filter(|&ply| self.is_at_rest(ply, winner));
        let counts: Vec<_> = rests.map(|ply| (ply, self.change(winner, from..ply))).collect();
        let is_ending = Phase::of(&self.positions[0]) == Phase::Ending;
        let gains = counts.iter().filter_map(|&(end, pawns)| {
            let gain = Gain { winner, plies: from..end, pawns };
            let horizon = match pawns {
                ..=0 => return None,
                1 => PAWN_HORIZON,
                _ if is_ending && self.promotion(&gain).is_some() => PROMOTION_HORIZON,
                2 => TWO_PAWNS_HORIZON,
                _ => PIECE_HORIZON,
            };
            let mut later = counts.iter().filter(|(ply, _)| (end..=end + LASTING).contains(ply));
            let is_confirmed = end + 2 <= self.moves.len() || self.is_over();
            (end <= horizon && is_confirmed && later.all(|&(_, kept)| kept >= pawns))
                .then_some(gain)
        });
        gains.reduce(|first, later| {
            // A piece is reason enough: what the winner makes of it afterwards is another story.
            let is_one_story = first.pawns < 3 || later.plies.end <= first.plies.end + 2;
            if is_one_story && later.pawns > 2 * first.pawns { later } else { first }
        })
    }

    /// Whether `winner` can count its material after so many plies: it is on the move, so the
    /// loser has had the chance to take back, and it is neither in check nor about to recapture.
    fn is_at_rest(&self, ply: usize, winner: Color) -> bool {
        if ply == self.moves.len() && self.is_over() {
            return true;
        }
        let may_recapture = self.moves.get(ply).is_none_or(|next| next.is_capture());
        self.mover(ply) == winner
            && !self.positions[ply].is_check()
            && !(changes_material(self.moves[ply - 1]) && may_recapture)
    }

    fn is_over(&self) -> bool {
        !self.end().has_legal_move() || self.end().is_insufficient_material()
    }

    /// How much of it to show when it claims nothing: a few moves, and never half an exchange.
    pub fn plain_length(&self) -> usize {
        let is_calm =
            |&ply: &usize| !self.positions[ply].is_check() && !changes_material(self.moves[ply]);
        let calm = (PLAIN_LINE..self.moves.len()).find(is_calm);
        calm.unwrap_or(self.moves.len())
    }

    /// What changes hands, unless a promotion makes that more than a list of captures.
    pub fn spoils(&self, gain: &Gain) -> Option<Spoils> {
        let captured = gain.plies.clone().filter_map(|ply| self.captured(ply));
        let promotes = self.moves[gain.plies.clone()].iter().any(|each| each.promotion().is_some());
        (!promotes).then(|| Spoils::new(captured, gain.winner))
    }

    /// The ply at which the winner first promotes.
    pub fn promotion(&self, gain: &Gain) -> Option<usize> {
        let mut plies = gain.plies.clone();
        plies.find(|&ply| self.mover(ply) == gain.winner && self.moves[ply].promotion().is_some())
    }

    /// Where the piece that moves at `ply` stood at an `earlier` one.
    pub fn origin(&self, ply: usize, earlier: usize) -> Square {
        let own_moves = (earlier..ply).rev().filter(|&each| self.mover(each) == self.mover(ply));
        own_moves.map(|each| self.moves[each]).fold(self.moves[ply].from(), |square, step| {
            if step.destination() == square { step.from() } else { square }
        })
    }
}

fn changes_material(chess_move: Move) -> bool {
    chess_move.is_capture() || chess_move.promotion().is_some()
}
