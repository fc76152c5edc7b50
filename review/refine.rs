//! Making a search's line fit to be read: long enough to trust, and with only forced concessions.

use super::effort::Effort;
use super::line::ReplayedLine;
use super::report::Finding;
use super::{Assessment, Reviewer};
use crate::movegen::{History, Move};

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
    pub effort: Effort,
}

impl Care {
    pub const FULL: Self = Self { searches: 3, effort: Effort::Quarter };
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
        let (position, mover) = (&line.positions[ply], line.mover(ply));
        let mut others = line.declined_recaptures(ply);
        if others.is_empty() {
            others.extend(position.legal_moves().into_iter().filter(|&it| it != line.moves[ply]));
        }
        if others.is_empty() {
            return None;
        }
        let mut history = history.clone();
        line.moves[..ply].iter().for_each(|&chess_move| _ = history.push(chess_move));
        let other = self.search(&history, others, Effort::Glance)?;
        let advantage = assessment.advantage(mover);
        let least = advantage - TOLERANCE - advantage.abs() / TOLERATED_SHARE;
        let firmer = ReplayedLine::new(position, other.line);
        (other.assessment.advantage(mover) >= least && firmer.outlay(0) < line.concession(ply))
            .then_some(firmer.moves)
    }

    /// Replaces the doubtful end of a line, past its first `trusted` plies and a few more, with
    /// what further searches make of it.
    fn prolong(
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
            line.extend(self.search(&history, Vec::new(), care.effort)?.line);
        }
        line[trusted..].iter().for_each(|&chess_move| _ = history.push(chess_move));
        // A search can count on a win that lies beyond both its sight and the fifty moves.
        if history.position().is_fifty_moves() {
            finding.assessment = Assessment::DRAW;
        }
        Some(())
    }
}
