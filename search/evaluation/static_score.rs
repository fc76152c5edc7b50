//! From an evaluator's estimate to the static score of a position.

use super::theory::{self, KNOWN_WIN, mating, rout};
use super::{Scale, fairy, variant};
use crate::movegen::{Color, Position, Rules};
use crate::search::score::MAX_EVALUATION;

/// An estimate would fade to nothing after this many plies without a capture or a pawn move.
const FADING_PLIES: i32 = 220;

/// Up to this half-move clock, there is time for even the longest known win.
const EARLIEST_RACE: u32 = 20;

/// What a static score may draw on, beside the estimate.
#[derive(Clone, Copy)]
pub struct Knowledge {
    pub scale: Scale,
    /// For an estimate that levels off in a [`rout`].
    pub adds_surplus: bool,
    /// Without it, a player knows only how to mate a bare king.
    pub has_endgame_theory: bool,
}

impl Knowledge {
    pub fn full(scale: Scale) -> Self {
        Self { scale, adds_surplus: false, has_endgame_theory: true }
    }
}

/// The value of a position for the side to move, with no search.
#[derive(Clone, Copy)]
pub struct StaticScore {
    pub value: i32,
    pub basis: Basis,
}

/// What a static score rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The estimate, whose errors the search may learn.
    Estimate,
    /// A rule, which has no error to learn.
    Theory,
    /// A known mate that takes waiting moves, which look no better than any other.
    WaitingMoves,
}

/// The one function that scores a position. `correction` is what the search has found estimates
/// to be short by in positions like it.
#[inline(always)]
pub fn static_score(
    position: &Position,
    estimate: i32,
    correction: i32,
    knowledge: Knowledge,
) -> StaticScore {
    if let Some(value) = against_bare_king(position) {
        let is_slow = mating::takes_waiting_moves(position);
        return StaticScore {
            value,
            basis: if is_slow { Basis::WaitingMoves } else { Basis::Theory },
        };
    }

    let (is_chess, mut value) = (is_chess(position), estimate);
    if knowledge.adds_surplus {
        value += rout::surplus(position, value);
    }
    value = if is_chess {
        mating::scaled_if_too_little(position, value)
    } else {
        variant::with_progress(position, value)
    };
    value = value.clamp(-MAX_EVALUATION, MAX_EVALUATION);

    // The way to a known win is a gentle slope, which either change would drown.
    if value.abs() < KNOWN_WIN {
        let idle_plies = position.halfmove_clock().min(100) as i32;
        value = value * (FADING_PLIES - idle_plies) / FADING_PLIES + correction;
    }

    if is_chess
        && knowledge.has_endgame_theory
        && let Some(value) = theory::overruled(position, value, knowledge.scale)
    {
        return StaticScore { value, basis: Basis::Theory };
    }
    StaticScore {
        value,
        basis: if value.abs() < KNOWN_WIN { Basis::Estimate } else { Basis::Theory },
    }
}

/// Whether a side has a known win that the fifty-move rule may forestall. Its score then rests on a
/// guess at the win's length.
pub fn races_the_clock(position: &Position, side: Color) -> bool {
    let is_mating = position.by_color(side).has_several() && against_bare_king(position).is_some();
    position.halfmove_clock() >= EARLIEST_RACE
        && (is_mating || (is_chess(position) && theory::is_won(position, side)))
}

#[inline(always)]
fn is_chess(position: &Position) -> bool {
    let rules = position.variant().rules();
    rules == Rules::Standard || (rules == Rules::Fairy && fairy::has_become_chess(position))
}

#[inline(always)]
fn against_bare_king(position: &Position) -> Option<i32> {
    mating::against_bare_king(position, |side| match position.variant().rules() {
        Rules::Standard => mating::can_force_mate(position, position.by_color(side)),
        Rules::Fairy => fairy::can_force_mate(position, side),
        _ => false,
    })
}
