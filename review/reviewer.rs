//! The searches of a review, and the verdict on one move.

use super::effort::Effort;
use super::explain::Comparison;
use super::line::{ReplayedLine, queening};
use super::mate::{Prover, SHORT_MATE};
use super::pace::time_control;
use super::refine::Care;
use super::report::Finding;
use super::{Assessment, Fault, Judgement, Pace, Review, ReviewedMove};
use crate::game::Outcome;
use crate::game::pgn::Record;
use crate::movegen::{Color, History, Move, Position};
use crate::search::evaluation::races_the_clock;
use crate::search::{Control, Limits, Searcher};

/// One position in so many may be searched again more deeply, besides the first few.
const DEEPENED_SHARE: usize = 12;
const ALWAYS_DEEPENED: usize = 2;

/// Enough for a fork. A later capture may come only because a lost side's line is careless.
const PLIES_IN_SIGHT: usize = 3;

/// Reviews games, and judges second tries at their moves.
///
/// Its work is bounded by the limits of one search. A review makes one search for each position,
/// and some smaller ones for each error and each move that may deserve praise. For at most two
/// errors and one ply in twelve, it makes two of three times the size. Besides that, every position
/// is tried exhaustively for mates of up to three moves. Once the control is stopped, every call
/// soon returns `None`.
pub struct Reviewer<'searcher> {
    searcher: &'searcher mut Searcher,
    limits: Limits,
    control: Control,
}

impl<'searcher> Reviewer<'searcher> {
    /// A reviewer that searches with the depth, nodes and move time of `limits`, at full strength.
    pub fn new(searcher: &'searcher mut Searcher, limits: &Limits, control: &Control) -> Self {
        let Limits { depth, nodes, soft_nodes, move_time, .. } = *limits;
        let limits = Limits { depth, nodes, soft_nodes, move_time, ..Limits::default() };
        Self { searcher, limits, control: control.clone() }
    }

    /// Reviews a record's main line, telling `progress` how many of how many positions are done.
    ///
    /// It works from the last position to the first, so that the hash table carries what the game
    /// went on to show back to the move that allowed it.
    pub fn review(
        &mut self,
        record: &Record,
        mut progress: impl FnMut(usize, usize),
    ) -> Option<Review> {
        let mut history = History::new(record.start().clone());
        let control = time_control(record);
        let moves = record.main_line().moves.iter().enumerate().map(|(ply, node)| {
            let pace = control.and_then(|control| Pace::of(record, ply, control));
            let unjudged =
                ReviewedMove::unjudged(history.position().clone(), node.chess_move, pace);
            node.play(&mut history);
            unjudged
        });
        let (moves, annotator) = (moves.collect::<Vec<_>>(), self.name());
        let mut review = Review { start: Assessment::DRAW, moves, annotator };
        let positions = review.moves.len() + 1;

        self.searcher.clear();
        let mut after = self.examine_last(&history, Effort::Full)?;
        let mut deepenings = ALWAYS_DEEPENED + positions / DEEPENED_SHARE;
        progress(1, positions);
        for ply in (0..review.moves.len()).rev() {
            let history = &review.history_before(ply);
            let reviewed = &mut review.moves[ply];
            reviewed.best = self.examine(history, Effort::Full)?;
            if let Some(played) = reviewed.played {
                let best = &mut reviewed.best;
                let (mut loss, mut fault) = self.judge(history, best, played, &mut after)?;
                if deepenings > 0 && fault.as_ref().is_some_and(is_obscure) {
                    deepenings -= 1;
                    self.deepen(history, best, played, &mut after)?;
                    (loss, fault) = self.judge(history, best, played, &mut after)?;
                }
                (reviewed.loss, reviewed.fault) = (loss, fault);
            }
            reviewed.assessment = after.assessment;
            after = reviewed.best.clone();
            progress(positions - ply, positions);
        }
        review.start = after.assessment;
        self.praise(&mut review)?;
        Some(review)
    }

    /// `Lucena 0.2.0, depth 12`
    fn name(&self) -> String {
        let Limits { depth, nodes, soft_nodes, move_time, .. } = self.limits;
        let parts = [
            Some(format!("Lucena {}", env!("CARGO_PKG_VERSION"))),
            depth.map(|depth| format!("depth {depth}")),
            nodes.or(soft_nodes).map(|nodes| format!("{nodes} nodes a move")),
            move_time.map(|time| format!("{} ms a move", time.as_millis())),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// What a move lost and, if that makes it an error, why. It may improve both findings.
    fn judge(
        &mut self,
        history: &History,
        best: &mut Finding,
        played: Move,
        after: &mut Finding,
    ) -> Option<(f64, Option<Fault>)> {
        let is_mated = short_mate(after, !history.position().side_to_move()).is_some();
        if is_mated || Judgement::of(self.loss(history, best, played, after)).is_some() {
            self.avoid_mate(history, best)?;
        }
        let loss = self.loss(history, best, played, after);
        let care = match Judgement::of(loss) {
            None => return Some((loss, None)),
            Some(Judgement::Inaccuracy) => Care { searches: 2, ..Care::FULL },
            Some(_) => Care::FULL,
        };
        self.refine(history, best, care)?;
        let comparison = self.compare(history, best, played, after, care)?;
        // A longer line may have run into the fifty-move rule.
        let loss = self.loss(history, best, played, after);
        let Some(judgement) = Judgement::of(loss) else { return Some((loss, None)) };
        Some((loss, Some(self.challenge(comparison, care)?.fault(judgement))))
    }

    /// Searches again on both sides of a move, with more effort.
    fn deepen(
        &mut self,
        history: &History,
        best: &mut Finding,
        played: Move,
        after: &mut Finding,
    ) -> Option<()> {
        if !after.line.is_empty() {
            *after = self.examine(&after_move(history, played), Effort::Deep)?;
        }
        *best = self.examine(history, Effort::Deep)?;
        Some(())
    }

    /// The best move loses nothing, whatever the next search finds. A short mate is never
    /// overlooked for free, however won or lost the game is.
    pub(super) fn loss(
        &self,
        history: &History,
        best: &Finding,
        played: Move,
        after: &Finding,
    ) -> f64 {
        let mover = history.position().side_to_move();
        if best.line.first().is_none_or(|&best| best == played) {
            return 0.0;
        }
        let outlook_is_kept = |color| {
            best.assessment.mate_for(color).is_some() && after.assessment.mate_for(color).is_some()
        };
        let least = |color| {
            if outlook_is_kept(color) { Judgement::Inaccuracy } else { Judgement::Mistake }
                .least_loss()
        };
        let least_loss = match short_mate(best, mover) {
            Some(moves) if Prover(&self.control).mates(history, played, moves) => return 0.0,
            Some(_) => least(mover),
            None if short_mate(best, !mover).is_some() => return 0.0,
            None => short_mate(after, !mover).map_or(0.0, |_| least(!mover)),
        };
        let lost = best.assessment.chances(mover) - after.assessment.chances(mover);
        // The mover may still be in time to win, or may have been lost in any case. But a capture
        // within sight, in either line, ends the race.
        let is_doubtful = || {
            !captures_soon(best)
                && !captures_soon(after)
                && (self.may_win_in_time(mover, &history.position().after(played), after)
                    || self.may_win_in_time(!mover, history.position(), best))
        };
        if lost <= least_loss || is_doubtful() { least_loss } else { lost }
    }

    /// Whether a line ends in a known win for `side`, so that its score is only a guess at whether
    /// that comes within the fifty moves. A mate or a draw that the search has seen is no guess.
    fn may_win_in_time(&self, side: Color, start: &Position, finding: &Finding) -> bool {
        let Finding { assessment, line } = finding;
        if assessment.advantage(side) <= 0
            || assessment.mate_for(side).is_some()
            || self.searcher.has_tables_for(start)
        {
            return false;
        }
        let end = line.iter().fold(start.clone(), |position, &next| position.after(next));
        races_the_clock(&end, side)
    }

    /// Makes sure that `best` walks into no short mate that another move avoids, and that it
    /// knows if none does.
    pub(super) fn avoid_mate(&mut self, history: &History, best: &mut Finding) -> Option<()> {
        let (prover, mover) = (Prover(&self.control), history.position().side_to_move());
        if !best.line.first().is_some_and(|&first| prover.allows_mate(history, first)) {
            return Some(());
        }
        let mut moves = history.position().legal_moves().to_vec();
        moves.retain(|&chess_move| !prover.allows_mate(history, chess_move));
        *best = if moves.is_empty() {
            let line = prover.longest_defence(history);
            Finding { assessment: Assessment::mate(!mover, line.len() as u32 / 2), line }
        } else {
            self.search(history, moves, Effort::Full)?
        };
        self.unless_stopped(())
    }

    pub(super) fn compare(
        &mut self,
        history: &History,
        best: &Finding,
        played: Move,
        after: &mut Finding,
        care: Care,
    ) -> Option<Comparison> {
        self.refine(&after_move(history, played), after, care)?;
        Some(Comparison {
            past: history.clone(),
            played: ReplayedLine::new(history.position(), [&[played], &after.line[..]].concat()),
            better: ReplayedLine::new(history.position(), best.line.clone()),
            after_played: after.assessment,
            after_better: best.assessment,
        })
    }

    /// The same as [`examine`](Self::examine) where the moves stop: a draw that can be claimed is.
    pub(super) fn examine_last(&mut self, history: &History, effort: Effort) -> Option<Finding> {
        if history.is_draw() && Outcome::on_board(history).and_then(Outcome::winner).is_none() {
            return Some(Finding::DRAW);
        }
        self.examine(history, effort)
    }

    fn examine(&mut self, history: &History, effort: Effort) -> Option<Finding> {
        let Some(line) = Prover(&self.control).mate(history) else {
            return self.search(history, Vec::new(), effort);
        };
        let moves = line.len().div_ceil(2) as u32;
        let assessment = Assessment::mate(history.position().side_to_move(), moves);
        self.unless_stopped(Finding { assessment, line })
    }

    /// Searches some of the moves, or with none given, all.
    pub(super) fn search(
        &mut self,
        history: &History,
        moves: Vec<Move>,
        effort: Effort,
    ) -> Option<Finding> {
        let limits = Limits { search_moves: moves, ..effort.share_of(&self.limits) };
        let mut best =
            self.searcher.search(history, &limits, &self.control, |_| {}).lines.swap_remove(0);
        let position = history.position();
        if let ([first, reply, ..], []) = (&mut best.moves[..], &limits.search_moves[..]) {
            *first = queening(position, *first, *reply).unwrap_or(*first);
        }
        self.unless_stopped(Finding {
            assessment: Assessment::new(best.score, position),
            line: best.moves,
        })
    }

    pub(super) fn unless_stopped<T>(&self, result: T) -> Option<T> {
        (!self.control.is_stopped()).then_some(result)
    }
}

/// Whether it is a bad error behind which a deeper search may yet find a tactic.
pub(super) fn is_obscure(fault: &Fault) -> bool {
    fault.judgement >= Judgement::Mistake && !fault.reason.kind().is_tactical()
}

pub(super) fn after_move(history: &History, chess_move: Move) -> History {
    let mut onward = history.clone();
    onward.push(chess_move);
    onward
}

fn captures_soon(finding: &Finding) -> bool {
    finding.line.iter().take(PLIES_IN_SIGHT).any(|chess_move| chess_move.is_capture())
}

fn short_mate(finding: &Finding, winner: Color) -> Option<u32> {
    finding.assessment.mate_for(winner).filter(|moves| (1..=SHORT_MATE).contains(moves))
}
