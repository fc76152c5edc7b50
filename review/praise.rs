//! The few moves that earn an exclamation mark.

use std::fmt;

use super::effort::Effort;
use super::line::ReplayedLine;
use super::pieces::{PlacedPiece, balance, best_capture};
use super::reviewer::after_move;
use super::standing::Standing;
use super::{Judgement, Review, Reviewer};
use crate::movegen::{History, Move, Position};

/// A sacrifice gives up at least so many pawns' worth, as a rook for a bishop does.
const LEAST_SACRIFICE: i32 = 2;
/// Material that is back within so many plies of its offer was only lent.
const LOAN_PLIES: usize = 5;

/// Why a move deserves praise. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Praise {
    /// Every other move is a blunder, and this one is not obvious.
    OnlyMove,
    /// It gives up material, and every other move is an error.
    Sacrifice,
}

impl Praise {
    /// Its numeric annotation glyph in PGN.
    pub fn nag(self) -> u16 {
        [1, 3][self as usize]
    }

    /// `!` or `!!`.
    pub fn symbol(self) -> &'static str {
        ["!", "!!"][self as usize]
    }

    /// `only-move` or `sacrifice`.
    pub fn name(self) -> &'static str {
        ["only-move", "sacrifice"][self as usize]
    }
}

impl fmt::Display for Praise {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["The only good move.", "A sound sacrifice."][*self as usize])
    }
}

impl Reviewer<'_> {
    /// Praises the moves of a finished review. One idea is praised once, at its first move.
    pub(super) fn praise(&mut self, review: &mut Review) -> Option<()> {
        let mut is_following_up = [false; 2];
        for ply in 0..review.moves.len() {
            let side = review.moves[ply].mover().index();
            let praise = self.praise_for(review, ply);
            review.moves[ply].praise =
                praise.filter(|&praise| !is_following_up[side] || praise == Praise::Sacrifice);
            is_following_up[side] = praise.is_some();
        }
        self.unless_stopped(())
    }

    fn praise_for(&mut self, review: &Review, ply: usize) -> Option<Praise> {
        let reviewed = &review.moves[ply];
        let (before, mover) = (&reviewed.before, reviewed.mover());
        let played = reviewed.played.filter(|played| reviewed.best.line.first() == Some(played))?;
        let previous = ply.checked_sub(1).and_then(|ply| review.moves[ply].played);
        let is_recapture = previous.is_some_and(|it| it.is_capture() && it.to() == played.to());
        let mut others = before.legal_moves().to_vec();
        others.retain(|&other| other != played);
        let acceptance = acceptance(before, played);
        if is_recapture
            || others.is_empty()
            || Standing::of(reviewed.assessment, mover) < Standing::SlightlyWorse
            || (acceptance.is_none() && is_obvious(before, played))
        {
            return None;
        }
        let history = review.history_before(ply);
        if after_move(&history, played).is_draw() {
            return None;
        }
        let chances =
            reviewed.assessment.chances(mover).min(reviewed.best.assessment.chances(mover));
        let least = if acceptance.is_some() { Judgement::Inaccuracy } else { Judgement::Blunder };
        let mut second_best = None;
        for effort in [Effort::Glance, Effort::Quarter] {
            let other = self.search(&history, others.clone(), effort)?.assessment;
            second_best = Judgement::of(chances - other.chances(mover));
            if second_best < Some(least) || Standing::of(other, mover) == Standing::Winning {
                return None;
            }
        }
        if acceptance.is_some_and(|reply| self.is_sacrifice(history, played, reply)) {
            return Some(Praise::Sacrifice);
        }
        (second_best == Some(Judgement::Blunder) && !is_obvious(before, played))
            .then_some(Praise::OnlyMove)
    }

    /// Whether the mover, once the offer is accepted, mates or plays on without the material.
    fn is_sacrifice(&mut self, mut history: History, offer: Move, acceptance: Move) -> bool {
        let (start, mover) = (history.position().clone(), history.position().side_to_move());
        history.push(offer);
        history.push(acceptance);
        let Some(sequel) = self.examine_last(&history, Effort::Quarter) else { return false };
        let line = ReplayedLine::new(&start, [vec![offer, acceptance], sequel.line].concat());
        let mut plies = (2..=LOAN_PLIES + 1).step_by(2).filter(|&ply| ply <= line.moves.len());
        sequel.assessment.mate_for(mover).is_some()
            || plies.all(|ply| line.change(mover, 0..ply) < 0)
    }
}

/// The capture by which the opponent wins material that this move newly offers.
fn acceptance(before: &Position, offer: Move) -> Option<Move> {
    let (after, mover) = (before.after(offer), before.side_to_move());
    let (capture, cost) = best_capture(&after)?;
    let taken = balance(&after, mover) - balance(before, mover);
    // A side in check has no time to save what was already attacked.
    let was_safe = !before.is_check() && threat(before).is_none();
    let is_new = capture.to() == offer.destination() || was_safe;
    (is_new && cost - taken >= LEAST_SACRIFICE).then_some(capture)
}

/// What anybody would play: it takes something for nothing, mates, promotes, or meets a check or
/// an attack on a piece.
fn is_obvious(before: &Position, played: Move) -> bool {
    let is_piece =
        |capture: Move| PlacedPiece::at(before, capture.to()).is_some_and(|it| it.value() > 1);
    before.is_check()
        || played.promotion().is_some()
        || (played.is_capture() && before.static_exchange(played) > 0)
        || !before.after(played).has_legal_move()
        || threat(before).is_some_and(|capture| is_piece(capture) && capture.to() == played.from())
}

/// The capture with which the waiting side would win material.
fn threat(position: &Position) -> Option<Move> {
    let mut passed = position.clone();
    passed.make_null()?;
    best_capture(&passed).map(|(capture, _)| capture)
}
