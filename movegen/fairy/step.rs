//! One direction in which a piece goes, and the manner of its going.

use crate::movegen::{Bitboard, Color, Square};

/// The longest ride on the board.
pub const UNLIMITED: u8 = 7;

/// The share of squares that are taken to be occupied, in judging what a piece is worth.
const CROWDING: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    /// Up to so many steps, as far as the first piece. A single step is a leap.
    Ride(u8),
    /// One step that can be blocked. It passes straight squares first, and then diagonal ones.
    Lame,
    /// A ride that begins behind the first piece in the way.
    Cannon,
    /// To the square just behind the first piece in the way.
    Grasshop,
}

/// A step as White takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub files: i32,
    pub ranks: i32,
    pub gait: Gait,
}

impl Step {
    /// Black sits across the board, so its left is White's right.
    pub fn seen_by(self, color: Color) -> Self {
        match color {
            Color::White => self,
            Color::Black => Self { files: -self.files, ranks: -self.ranks, ..self },
        }
    }

    /// Whether it goes to a neighbouring square, as a queen's steps do.
    pub fn is_adjacent(self) -> bool {
        self.files.abs().max(self.ranks.abs()) == 1
    }

    pub fn hops(self) -> bool {
        matches!(self.gait, Gait::Cannon | Gait::Grasshop)
    }

    /// The squares that it leads to, with the piece on each if there is one.
    pub fn reach(self, from: Square, occupied: Bitboard) -> Bitboard {
        let mut ray = self.ray(from);
        let range = match self.gait {
            Gait::Ride(range) => range,
            Gait::Lame => u8::from((self.passed(from) & occupied).is_empty()),
            Gait::Cannon | Gait::Grasshop => {
                ray.find(|&hurdle| occupied.contains(hurdle));
                if self.gait == Gait::Cannon { UNLIMITED } else { 1 }
            }
        };
        let mut reached = Bitboard::EMPTY;
        for square in ray.take(range.into()) {
            reached |= square;
            if occupied.contains(square) {
                break;
            }
        }
        reached
    }

    /// The squares that it leads to on some board or other.
    pub fn potential(self, from: Square) -> Bitboard {
        if self.hops() {
            self.ray(from).skip(1).collect()
        } else {
            self.reach(from, Bitboard::EMPTY)
        }
    }

    /// How many squares it reaches on average, from any square of a board in the middlegame.
    pub fn mobility(self) -> f64 {
        let all_empty = |squares: u32| (0..squares).map(|_| 1.0 - CROWDING).product::<f64>();
        let chance = |from: Square, passed: u32| match self.gait {
            Gait::Ride(range) if passed < range.into() => all_empty(passed),
            Gait::Lame if passed == 0 => all_empty(self.passed(from).count()),
            Gait::Cannon if passed > 0 => f64::from(passed) * CROWDING * all_empty(passed - 1),
            Gait::Grasshop if passed > 0 => CROWDING * all_empty(passed - 1),
            _ => 0.0,
        };
        let from_square =
            |from| (0..).zip(self.ray(from)).map(move |(passed, _)| chance(from, passed));
        Bitboard::FULL.into_iter().flat_map(from_square).sum::<f64>() / 64.0
    }

    fn ray(self, from: Square) -> impl Iterator<Item = Square> {
        let next = move |square: &Square| square.try_offset(self.files, self.ranks);
        std::iter::successors(next(&from), next)
    }

    /// The squares on which a lame leap can be blocked.
    fn passed(self, from: Square) -> Bitboard {
        let length = self.files.abs().max(self.ranks.abs());
        // The shorter leg waits, so that the diagonal part comes last.
        let along = |leg: i32, done: i32| leg.signum() * (done - (length - leg.abs())).max(0);
        (1..length)
            .filter_map(|done| from.try_offset(along(self.files, done), along(self.ranks, done)))
            .collect()
    }
}
