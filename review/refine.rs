//! Making a search's line fit to be read: long enough to trust, and with only forced concessions.

use super::effort::Effort;
use super::line::ReplayedLine;
use super::report::Finding;
use super::{Assessment, Reviewer};
use crate::movegen::{Color, History, Move};

/// The end of a search's line is a guess. So a line is pieced together from the first few plies
/// of several searches, each starting where the last is no longer trusted.
const TRUSTED_PLIES: usize = 6;
/// Material that is given up later than this is left as the search has it.
const QUESTIONED_PLIES: usize = 10;
/// A move is as good as another if it is within these centipawns, and this share of the advantage.
const TOLERANCE: i32 = 30;
const TOLERATED_SHARE: i32 = 8;

/// How much work a line gets: so many searches to prolong it, and as many to question it.
#[derive(Clone, Copy)]
pub struct Care {
    pub searches: usize,
    /// For the plies that may be shown. Those further on only tell whether a gain lasts.
    pub effort: Effort,
}

impl Care {
    pub const FULL: Self = Self { searches: 3, effort: Effort::Quarter };
    pub const LEAST: Self = Self { searches: 1, effort: Effort::Glance };
}

/// Whether a move that is worth `other` does as well for its mover as the `best`.
pub fn is_as_good(other: Assessment, best: Assessment, mover: Color) -> bool {
    let advantage = best.advantage(mover);
    other.mate_for(!mover).is_none()
        && other.advantage(mover) >= advantage - TOLERANCE - advantage.abs() / TOLERATED_SHARE
}

impl Reviewer<'_> {
    /// Reworks a line from the end of `history`. Its first move stays.
    pub(super) fn refine(
        &mut self,
        history: &History,
        finding: &mut Finding,
        care: Care,
    ) -> Option<()> {
        let mover = history.position().side_to_move();
        if finding.assessment.mate_for(mover).or(finding.assessment.mate_for(!mover)).is_some() {
            return Some(());
        }
        self.prolong(history, finding, 0, care)?;
        let mut from = 1;
        for _ in 0..care.searches {
            let line = ReplayedLine::new(history.position(), finding.line.clone());
            let Some(ply) = (from..QUESTIONED_PLIES).find(|&ply| line.concession(ply) > 0) else {
                break;
            };
            from = ply + 1;
            if let Some(firmer) = self.without_concession(history, &line, ply, finding.assessment) {
                finding.line.splice(ply.., firmer);
                self.prolong(
                    history,
                    finding,
                    ply,
                    Care { searches: care.searches.min(2), ..care },
                )?;
            }
        }
        self.unless_stopped(())
    }

    /// A line from `ply` on that is as good for its mover, and gives up less. A search is as happy
    /// to sacrifice as not, but a reader takes what a line loses for forced.
    fn without_concession(
        &mut self,
        history: &History,
        line: &ReplayedLine,
        ply: usize,
        assessment: Assessment,
    ) -> Option<Vec<Move>> {
        let mut others = line.declined_captures(ply);
        if others.is_empty() {
            others = line.alternatives(ply);
        }
        let other = self.search_along(history, &line.moves[..ply], others, Effort::Glance)?;
        let firmer = ReplayedLine::new(&line.positions[ply], other.line);
        (is_as_good(other.assessment, assessment, line.mover(ply))
            && firmer.outlay(0) < line.concession(ply))
        .then_some(firmer.moves)
    }

    /// The best of some moves, if there are any, in the position to which `lead` goes.
    pub(super) fn search_along(
        &mut self,
        history: &History,
        lead: &[Move],
        moves: Vec<Move>,
        effort: Effort,
    ) -> Option<Finding> {
        if moves.is_empty() {
            return None;
        }
        let mut history = history.clone();
        lead.iter().for_each(|&chess_move| _ = history.push(chess_move));
        self.search(&history, moves, effort)
    }

    /// Replaces the doubtful end of a line, past its first `trusted` plies and a few more, with
    /// what further searches make of it.
    pub(super) fn prolong(
        &mut self,
        history: &History,
        finding: &mut Finding,
        mut trusted: usize,
        care: Care,
    ) -> Option<()> {
        let (mut history, line) = (history.clone(), &mut finding.line);
        line[..trusted].iter().for_each(|&chess_move| _ = history.push(chess_move));
        for _ in 0..care.searches {
            line.truncate(trusted + TRUSTED_PLIES);
            line[trusted..].iter().for_each(|&chess_move| _ = history.push(chess_move));
            trusted = line.len();
            if history.is_draw() || !history.position().has_legal_move() {
                break;
            }
            let effort = if trusted < QUESTIONED_PLIES { care.effort } else { Effort::Glance };
            line.extend(self.search(&history, Vec::new(), effort)?.line);
        }
        line[trusted..].iter().for_each(|&chess_move| _ = history.push(chess_move));
        // A search can count on a win that lies beyond both its sight and the fifty moves.
        if history.position().is_fifty_moves() {
            finding.assessment = Assessment::DRAW;
        }
        Some(())
    }
}
