//! Principal variation search: alpha-beta that expects its first move to be the best, and only
//! tests that the others are worse.
//!
//! Scores are fail-soft: one outside the window is a bound, and may lie beyond the window's edge.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use super::Worker;
use super::extensions::Singularity;
use super::history_updates::Failures;
use super::node::{Assessment, Candidate, Kind, Node};
use super::pruning::{MovePruning, mate_distance_cutoff};
use super::reductions::internal_iterative_reduction;
use crate::movegen::{Move, vectorized};
use crate::search::evaluation::Evaluator;
use crate::search::ordering::Picker;
use crate::search::score::{DRAW, INFINITE, TABLEBASE_WIN, is_loss, mate_in};
use crate::search::transposition::{Entry, Probe};
use crate::search::{Bound, MAX_DEPTH, Verdict, parameters};

impl<E: Evaluator> Worker<'_, E> {
    /// The score of the current position, searched to the node's depth.
    #[inline(always)]
    pub(super) fn search<S: Simd>(&mut self, simd: S, node: Node) -> i32 {
        if node.depth > 0 || (node.is_pv() && self.is_on_way_to_mate(&node)) {
            self.alpha_beta(simd, Node { depth: node.depth.max(1), ..node })
        } else {
            self.quiescence(simd, Node { depth: 0, ..node })
        }
    }

    fn alpha_beta<S: Simd>(&mut self, simd: S, node: Node) -> i32 {
        vectorized!(simd, self.alpha_beta_node(simd, node))
    }

    /// Inlined into its one caller, so that it is compiled with the level's instructions.
    #[inline(always)]
    fn alpha_beta_node<S: Simd>(&mut self, simd: S, mut node: Node) -> i32 {
        if let Some(score) = self.enter(&node).or_else(|| mate_distance_cutoff(&node)) {
            return score;
        }
        if self.has_draw_in_hand(&node) {
            return DRAW;
        }
        let probe = self.probe_on_arrival(simd, &node);
        if let Some(score) = table_cutoff(&node, probe.entry) {
            self.learn_from_table_cutoff(&node, probe.entry);
            return score;
        }

        let assessment = self.assess(simd, &node, probe);
        self.store_estimate(&node, probe, &assessment);
        if let Some(score) = self.tablebase_cutoff(&node, &assessment) {
            return score;
        }
        self.learn_from_evaluation(&node, &assessment);
        self.frame_mut(node.ply + 2).cutoffs = 0;
        node.depth += self.hindsight_adjustment(&node, &assessment);
        if let Some(score) = self.prune_node(simd, &node, &assessment) {
            return score;
        }
        node.depth -= internal_iterative_reduction(&node, &assessment);

        match self.singularity(simd, &node, &assessment) {
            Singularity::Cutoff(score) => score,
            Singularity::Extension(plies) => self.search_moves(simd, node, &assessment, plies),
        }
    }

    /// Searches the moves in turn, until one reaches beta. `extension` is the table move's.
    #[inline(always)]
    fn search_moves<S: Simd>(
        &mut self,
        simd: S,
        mut node: Node,
        assessment: &Assessment,
        extension: i32,
    ) -> i32 {
        let original_alpha = node.alpha;
        self.prepare_quiet_moves(node.ply);
        let mut picker = Picker::all(assessment.table_move());
        let mut failures = Failures::default();
        let (mut best_score, mut best_move) = (-INFINITE, None);
        let mut number = 0;

        while let Some(chess_move) = self.next_move(simd, &mut picker, node.ply) {
            if Some(chess_move) == node.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(&node, chess_move, number);
            // Until one move avoids being mated, none may be skipped, or the mate could be false.
            if !is_loss(best_score) {
                match self.prune_move(simd, &node, assessment, &candidate, &picker) {
                    MovePruning::Search => {}
                    MovePruning::Skip => continue,
                    MovePruning::SkipQuietMoves { ceiling } => {
                        best_score = best_score.max(ceiling);
                        picker.skip_quiet_moves_but_checks();
                        continue;
                    }
                }
            }

            let extension = if Some(chess_move) == assessment.table_move() { extension } else { 0 };
            let score =
                self.search_move(simd, &node, assessment, &candidate, extension, best_score);
            if self.stopped {
                return DRAW;
            }

            best_score = best_score.max(score);
            if score <= node.alpha {
                if !is_loss(best_score)
                    && let Some(ceiling) = self.hopeless_quiet_moves(&node, assessment, number)
                {
                    best_score = best_score.max(ceiling);
                    picker.skip_quiet_moves_but_checks();
                }
                failures.record(chess_move);
                continue;
            }
            best_move = Some(chess_move);
            if node.is_pv() {
                self.extend_variation(node.ply, chess_move);
            }
            if score >= node.beta {
                self.frame_mut(node.ply).cutoffs += 1;
                self.learn_from_best_move(&node, chess_move, &failures);
                self.learn_from_refutation(&node);
                break;
            }
            node.alpha = score;
            node.alpha_raises += 1;
        }

        if number == 0 {
            return score_without_moves(&node, assessment);
        }
        if let Some(best_move) = best_move.filter(|_| best_score < node.beta) {
            self.learn_from_best_move(&node, best_move, &failures);
        }
        let best_score = node.blended_toward_beta(best_score);
        let bound = Bound::of(best_score, original_alpha, node.beta);
        if node.excluded.is_none() {
            self.learn_from_result(&node, assessment, best_move, best_score, bound);
            self.store(&node, assessment, best_move, best_score, bound);
        }
        best_score
    }

    /// Makes a move, and searches it as cheaply as will show whether it beats alpha.
    #[inline(always)]
    pub(super) fn search_move<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        assessment: &Assessment,
        candidate: &Candidate,
        extension: i32,
        best_score: i32,
    ) -> i32 {
        self.make(simd, node.ply, candidate.chess_move, candidate.number);
        let mut depth = node.depth - 1 + extension + self.sole_reply_extension(node, extension);
        let mut score;

        if candidate.number == 1 {
            depth -= self.first_move_reduction(node, assessment, candidate);
            score = -self.search(simd, node.child(depth));
        } else {
            let test = node.null_window(node.alpha + 1);
            let reduction = self.late_move_reduction(node, assessment, candidate, depth);
            let reduced = depth - reduction;
            self.frame_mut(node.ply).reduction = reduction;
            score = -self.search(simd, Node { kind: Kind::Cut, ..test.child(reduced) });
            self.frame_mut(node.ply).reduction = 0;
            if score > node.alpha && reduction > 0 {
                depth += retry_adjustment(score, best_score, depth);
                if depth > reduced {
                    score = -self.search(simd, test.child(depth));
                    self.learn_from_retry(node, depth, score > node.alpha);
                }
            }
            if node.is_pv() && score > node.alpha {
                score = -self.search(simd, node.child(depth));
            }
        }
        self.unmake();
        score
    }

    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, chess_move: Move, number: i32) -> Candidate {
        let histories = &self.data.histories;
        let history = if chess_move.is_tactical() {
            histories.tactical(self.tactical_slot(node, chess_move))
        } else {
            let rows = histories.quiet_rows(self.position(), &self.frame(node.ply, 0).context);
            rows.history(self.position().mover(chess_move), chess_move)
        };
        Candidate { chess_move, number, history }
    }

    /// The position's value in the tablebases. They assume a fresh move counter, so they are asked
    /// only straight after a capture or a pawn move.
    #[inline(always)]
    fn tablebase_cutoff(&self, node: &Node, assessment: &Assessment) -> Option<i32> {
        let (tablebases, position) = (self.task.tablebases?, self.position());
        if position.halfmove_clock() > 0
            || node.excluded.is_some()
            || !tablebases.may_hold(position)
        {
            return None;
        }
        let win = TABLEBASE_WIN - node.ply as i32;
        let score = match tablebases.probe_wdl(position)? {
            Verdict::Win => win,
            Verdict::Loss if position.is_checkmate() => -mate_in(node.ply),
            Verdict::Loss => -win,
            _ => DRAW,
        };
        self.task.tablebase_hits.fetch_add(1, Relaxed);
        let settled = Node { depth: MAX_DEPTH as i32, ..*node };
        self.store(&settled, assessment, None, score, Bound::Exact);
        Some(score)
    }

    #[inline(always)]
    pub(super) fn store(
        &self,
        node: &Node,
        assessment: &Assessment,
        best_move: Option<Move>,
        score: i32,
        bound: Bound,
    ) {
        let entry = Entry { best_move, score, bound, depth: node.depth, was_pv: assessment.was_pv };
        let probe = Probe { estimate: assessment.estimate, entry: Some(entry) };
        self.task.table.store(self.table_key(), node.ply, probe);
    }

    /// Saves a new estimate at once, since many nodes end without a result to store.
    #[inline(always)]
    pub(super) fn store_estimate(&self, node: &Node, found: Probe, assessment: &Assessment) {
        if found.estimate.is_none() && assessment.estimate.is_some() {
            let probe = Probe { estimate: assessment.estimate, entry: None };
            self.task.table.store(self.table_key(), node.ply, probe);
        }
    }
}

/// The stored score, if it answers the node's question. On the principal variation it is never
/// used, so that the line is always whole.
#[inline(always)]
pub(super) fn table_cutoff(node: &Node, entry: Option<Entry>) -> Option<i32> {
    entry
        .filter(|entry| !node.is_pv() && node.excluded.is_none() && entry.depth >= node.depth)
        .filter(|entry| entry.settles(node.beta))
        .map(|entry| entry.score)
}

#[inline(always)]
fn score_without_moves(node: &Node, assessment: &Assessment) -> i32 {
    if node.excluded.is_some() {
        node.alpha
    } else if assessment.in_check {
        -mate_in(node.ply)
    } else {
        DRAW
    }
}

/// A reduced move has beaten alpha. If by far, it is retried deeper, and if barely, shallower.
#[inline(always)]
fn retry_adjustment(score: i32, best_score: i32, depth: i32) -> i32 {
    let far =
        parameters::deeper_search_margin() + parameters::deeper_search_margin_per_ply() * depth;
    i32::from(score > best_score + far)
        - i32::from(score < best_score + parameters::shallower_search_margin())
}
