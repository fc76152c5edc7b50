//! Finding the reason for an error by comparing two lines: the one played, and the better one.
//!
//! A reason is read off the lines that are shown with it, so whoever replays them sees it happen.
//! Of those that hold, the largest is given, and none that is too small to explain the loss.

use std::cmp::Reverse;

use super::contrast::{Cause, Contrast, Shown};
use super::line::ReplayedLine;
use super::material::Claim;
use super::{Assessment, Fault, Judgement, Phase, Reason, ReasonKind, draws};
use crate::movegen::{Color, History, Move, Position, Rules};

/// A longer mate is named only if nothing else is, since a person sees the material go first.
const VISIBLE_MATE: u32 = 5;
/// The percentage points of winning chances that a pawn explains, and what one does in an ending.
const PAWN_WEIGHT: u32 = 30;
const ENDING_PAWN_WEIGHT: u32 = 50;
/// An attack on the king of this weight may end in mate, so it explains any loss.
const DECISIVE_ATTACK: u32 = 35;
/// The most centipawns that each such point explains.
const CENTIPAWNS_IN_A_POINT: f64 = 15.0;
/// Material explains an inaccuracy only if it is won within so many plies, and a pawn at once.
const PROMPT_PLIES: usize = 5;
const PROMPT_PAWN_PLIES: usize = 3;
/// The chances, in percent, from which an ending counts as won, and up to which it no longer does.
const WON_ENDING: f64 = 82.0;
const UNWON_ENDING: f64 = 60.0;

/// Two lines from one position, and what that position is worth after the first move of each.
#[derive(Clone)]
pub struct Comparison {
    /// The game up to that position.
    pub past: History,
    pub played: ReplayedLine,
    pub better: ReplayedLine,
    pub after_played: Assessment,
    pub after_better: Assessment,
}

/// One of the two lines of a comparison.
#[derive(Clone, Copy)]
pub enum Branch {
    Played,
    Better,
}

/// A reason, and how many plies of the played and of the better line it takes to show it.
#[derive(Clone)]
struct Explanation {
    reason: Reason,
    lengths: [usize; 2],
}

impl Explanation {
    /// The line that it speaks of.
    fn branch(&self) -> Branch {
        if self.reason.is_missed() { Branch::Better } else { Branch::Played }
    }

    fn plies(&self) -> usize {
        self.lengths[self.branch() as usize]
    }
}

impl Contrast<'_> {
    /// A reason that the first `plies` of this line show.
    fn explanation(self, reason: Reason, plies: usize) -> Explanation {
        let mut lengths = [self.other.plies; 2];
        lengths[usize::from(self.is_missed())] = plies;
        Explanation { reason, lengths }
    }
}

impl Comparison {
    pub fn fault(&self, judgement: Judgement) -> Fault {
        let Explanation { reason, lengths: [played, better] } =
            self.explain().unwrap_or_else(|| {
                self.with_whole_lines(Reason::new(ReasonKind::Worsens, "The position gets worse"))
            });
        let punishment = self.played.moves[1..played].to_vec();
        Fault { judgement, reason, punishment, better: self.better.moves[..better].to_vec() }
    }

    fn with_whole_lines(&self, reason: Reason) -> Explanation {
        let [allowed, _] = self.contrasts();
        allowed.explanation(reason, allowed.this.plies)
    }

    /// What the error allows, and what it misses.
    fn contrasts(&self) -> [Contrast<'_>; 2] {
        let mover = self.mover();
        let plies = match self.after_played.mate_for(!mover) {
            Some(_) => self.played.moves.len(),
            None => self.played.plain_length(),
        };
        let played = Shown { line: &self.played, plies, assessment: self.after_played };
        let plies = length_to_show(&self.better, self.after_better);
        let better = Shown { line: &self.better, plies, assessment: self.after_better };
        [
            Contrast { this: played, other: better, winner: !mover },
            Contrast { this: better, other: played, winner: mover },
        ]
    }

    fn mover(&self) -> Color {
        self.played.mover(0)
    }

    fn explain(&self) -> Option<Explanation> {
        let [allowed, missed] = self.contrasts();
        let largest = self.largest_cause();
        // In a drawn ending one line is as good as another, so only a plain tactic outranks it.
        let is_plain = |it: &Explanation| match it.reason.kind() {
            ReasonKind::LosesMaterial => false,
            ReasonKind::MissesMaterial => it.lengths[1] <= 4,
            _ => true,
        };
        let draw = |contrast: Contrast| {
            let Shown { line, assessment, .. } = contrast.this;
            let (reason, plies) = draws::reason(&self.past, line, assessment, contrast.winner)?;
            Some(contrast.explanation(reason, plies))
        };
        // A repetition further off is one way of many to hold, so a plain tactic outranks it too.
        let is_at_once =
            |it: &Explanation| it.lengths[0] <= 2 || it.reason.kind() == ReasonKind::Stalemate;
        (draw(allowed).filter(is_at_once).map(|draw| self.with_missed_mate(draw)))
            .or_else(|| self.mate(VISIBLE_MATE))
            .or_else(|| largest.clone().filter(|it| is_plain(it) && it.reason.kind().is_tactical()))
            .or_else(|| draw(allowed))
            .or_else(|| draw(missed))
            .or_else(|| largest.clone().filter(is_plain))
            .or_else(|| self.thrown_ending())
            .or(largest)
            .or_else(|| self.mate(u32::MAX))
    }

    /// Of equals, material comes before the rest, what is won sooner before what is won later, and
    /// what is allowed before what is missed.
    fn largest_cause(&self) -> Option<Explanation> {
        let causes = self.contrasts().into_iter().filter_map(|contrast| self.cause_in(contrast));
        let (_, largest) = causes.rev().max_by_key(|(weight, it)| {
            let kind = it.reason.kind();
            let plies = if kind == ReasonKind::HangsPiece { 0 } else { it.plies() };
            (*weight, kind.is_tactical().then_some(Reverse(plies / 2)))
        })?;
        Some(largest)
    }

    /// The weightiest cause that one line shows, if it is enough to explain the loss.
    fn cause_in(&self, contrast: Contrast) -> Option<(u32, Explanation)> {
        let mover = self.mover();
        let loss = self.after_better.chances(mover) - self.after_played.chances(mover);
        // A decided game has few chances left to lose, and a large error still needs a large cause.
        let drop = self.after_better.advantage(mover) - self.after_played.advantage(mover);
        let least = loss.max(f64::from(drop) / CENTIPAWNS_IN_A_POINT).max(1.0);
        let is_enough = |(weight, it): &(u32, Explanation)| {
            let is_attack =
                matches!(it.reason.kind(), ReasonKind::ExposesKing | ReasonKind::KingAttack);
            f64::from(*weight) >= least || (is_attack && *weight >= DECISIVE_ATTACK)
        };
        let is_ending = Phase::of(self.past.position()) == Phase::Ending;
        let pawn = if is_ending { ENDING_PAWN_WEIGHT } else { PAWN_WEIGHT };
        // An inaccuracy is too slight to be laid to anything but what is plain to see at once.
        let is_grave = Judgement::of(loss) >= Some(Judgement::Mistake);
        let settled = contrast.settled();
        let claims = settled.material().filter(|claim| {
            is_grave || claim.plies <= if claim.is_large { PROMPT_PLIES } else { PROMPT_PAWN_PLIES }
        });
        let mut material = claims.map(|Claim { reason, plies, pawns, is_large }| {
            // A piece or two pawns are the first thing to know, whatever else there is.
            // One that simply hangs is the plainer lesson, and counts a pawn more.
            let pawns = pawns as u32 + u32::from(reason.kind() == ReasonKind::HangsPiece);
            let weight = if is_large { 100 + pawn * pawns } else { pawn };
            (weight, settled.explanation(reason, plies))
        });
        let cause = |contrast: Contrast| {
            let Cause { reason, weight } = contrast.cause(is_grave)?;
            Some((weight, contrast.explanation(reason, contrast.this.plies)))
        };
        // What takes longer to come about is less surely the move's doing.
        let distant = is_grave.then(|| cause(contrast.lengthened())).flatten();
        let distant = distant.map(|(weight, explanation)| (weight * 2 / 3, explanation));
        let all = [distant, cause(contrast), material.find(is_enough)];
        all.into_iter().flatten().filter(is_enough).max_by_key(|&(weight, _)| weight)
    }

    /// The line and the plies on which the reason rests, if another defence might overturn it.
    pub fn doubt(&self) -> Option<(Branch, usize)> {
        let explanation = self.explain().filter(|it| it.reason.kind().is_concession())?;
        let branch = explanation.branch();
        let Contrast { this, winner, .. } = self.contrasts()[branch as usize];
        this.assessment.mate_for(winner).is_none().then_some((branch, explanation.plies()))
    }

    /// Whether one of the lines explains less than it does in `other`, and wins no more material.
    pub fn concedes_less(&self, other: &Self, branch: Branch) -> bool {
        let [(weight, most), (other_weight, other_most)] = [self, other].map(|comparison| {
            let contrast = comparison.contrasts()[branch as usize];
            let weight = comparison.cause_in(contrast).map(|(weight, _)| weight);
            (weight, contrast.settled().material().map(|claim| claim.pawns).max())
        });
        weight < other_weight && most <= other_most
    }

    pub fn line(&self, branch: Branch) -> (&ReplayedLine, Assessment) {
        match branch {
            Branch::Played => (&self.played, self.after_played),
            Branch::Better => (&self.better, self.after_better),
        }
    }

    pub fn with_line(&self, branch: Branch, moves: Vec<Move>) -> Self {
        let line = ReplayedLine::new(self.past.position(), moves);
        match branch {
            Branch::Played => Self { played: line, ..self.clone() },
            Branch::Better => Self { better: line, ..self.clone() },
        }
    }

    fn with_missed_mate(&self, explanation: Explanation) -> Explanation {
        let Some(mate) = self.missed_mate(VISIBLE_MATE) else { return explanation };
        Explanation { reason: explanation.reason.and_misses(&mate), ..explanation }
    }

    fn mate(&self, longest: u32) -> Option<Explanation> {
        let Some(allowed) = self.mate_in(self.after_played.mate_for(!self.mover()), longest) else {
            let claim = format!("Misses {}", self.missed_mate(longest)?);
            return Some(self.with_whole_lines(Reason::new(ReasonKind::MissesMate, claim)));
        };
        let reason = Reason::new(ReasonKind::AllowsMate, format!("Allows {allowed}"));
        Some(self.with_missed_mate(self.with_whole_lines(reason)))
    }

    fn missed_mate(&self, longest: u32) -> Option<String> {
        self.mate_in(self.after_better.mate_for(self.mover()), longest)
    }

    fn mate_in(&self, moves: Option<u32>, longest: u32) -> Option<String> {
        let moves = moves.filter(|moves| (1..=longest).contains(moves))?;
        Some(format!("{} in {moves}", word_for_mate(self.past.position())))
    }

    fn thrown_ending(&self) -> Option<Explanation> {
        (Phase::of(self.past.position()) == Phase::Ending
            && self.after_better.chances(self.mover()) >= WON_ENDING
            && self.after_played.chances(self.mover()) <= UNWON_ENDING)
            .then(|| {
                self.with_whole_lines(Reason::new(
                    ReasonKind::ThrowsAwayWin,
                    "Throws away a won ending",
                ))
            })
    }
}

/// How much to show of a good line: up to its mate, or to the material that it wins.
pub fn length_to_show(line: &ReplayedLine, assessment: Assessment) -> usize {
    let mover = line.mover(0);
    if assessment.mate_for(mover).is_some() {
        return line.moves.len();
    }
    line.gain(mover, 0).map_or(0, |gain| gain.plies.end).max(line.plain_length())
}

/// Where a variant has another way to win, a forced win need not end in mate.
pub fn word_for_mate(position: &Position) -> &'static str {
    if matches!(position.variant().rules(), Rules::Standard | Rules::Fairy) {
        "mate"
    } else {
        "a forced win"
    }
}

#[cfg(test)]
pub mod tests;
