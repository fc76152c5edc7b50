//! Where a piece can go from each square, worked out beforehand as far as that is possible.

use super::step::{Gait, Step};
use crate::movegen::{Bitboard, Color, Square, attacks};

#[derive(Clone, Copy, Default)]
struct Origin {
    /// Reached whatever else is on the board.
    leaps: Bitboard,
    /// Reached if a queen would reach them.
    slides: Bitboard,
    /// Reached on some board or other.
    potential: Bitboard,
}

/// The moves, or the captures, of one side's piece.
pub struct Reach {
    origins: [Origin; 64],
    /// Nightriders, hoppers and lame leapers are rare enough to be followed square by square.
    walked: Vec<Step>,
}

impl Reach {
    pub fn new(steps: &[Step], color: Color) -> Self {
        let mut reach = Self { origins: [Origin::default(); 64], walked: Vec::new() };
        for step in steps.iter().map(|step| step.seen_by(color)) {
            let is_leap = step.gait == Gait::Ride(1);
            let is_slide = !is_leap && matches!(step.gait, Gait::Ride(_)) && step.is_adjacent();
            for (from, origin) in Bitboard::FULL.into_iter().zip(&mut reach.origins) {
                let squares = step.potential(from);
                origin.potential |= squares;
                if is_leap {
                    origin.leaps |= squares;
                } else if is_slide {
                    origin.slides |= squares;
                }
            }
            if !is_leap && !is_slide {
                reach.walked.push(step);
            }
        }
        reach
    }

    /// The squares that it leads to, whoever stands on them.
    #[inline]
    pub fn from(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let Origin { leaps, slides, .. } = self.origins[from.index()];
        let slid = if slides.any() { slides & attacks::queen(from, occupied) } else { slides };
        self.walked.iter().fold(leaps | slid, |reached, step| reached | step.reach(from, occupied))
    }

    /// Whether it leads from one square to the other on some board.
    #[inline]
    pub fn may_join(&self, from: Square, to: Square) -> bool {
        self.origins[from.index()].potential.contains(to)
    }

    #[inline]
    pub fn joins(&self, from: Square, to: Square, occupied: Bitboard) -> bool {
        self.may_join(from, to) && self.from(from, occupied).contains(to)
    }
}
