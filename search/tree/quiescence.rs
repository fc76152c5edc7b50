//! Quiescence: at the horizon, play out the captures, so that no evaluation is taken in mid-exchange.

use fearless_simd::Simd;

use super::Worker;
use super::alpha_beta::table_cutoff;
use super::danger::Surroundings;
use super::node::{Assessment, Node};
use crate::movegen::{Move, vectorized};
use crate::search::evaluation::{Evaluator, nears_variant_win};
use crate::search::ordering::{Picker, wins_at_least};
use crate::search::score::{DRAW, INFINITE, is_loss, mate_in};
use crate::search::{Bound, parameters};

impl<E: Evaluator> Worker<'_, E> {
    pub(super) fn quiescence<S: Simd>(&mut self, simd: S, node: Node) -> i32 {
        vectorized!(simd, self.quiescence_node(simd, node))
    }

    /// Inlined into its one caller, so that it is compiled with the level's instructions.
    #[inline(always)]
    fn quiescence_node<S: Simd>(&mut self, simd: S, mut node: Node) -> i32 {
        let plies_past_horizon = (-node.depth).max(0);
        node.depth = 0;
        if let Some(score) = self.enter(&node) {
            return score;
        }
        if self.has_draw_in_hand(&node) {
            return DRAW;
        }
        let probe = self.probe_on_arrival(simd, &node);
        if let Some(score) = table_cutoff(&node, probe.entry) {
            return score;
        }

        // Out of check nobody has to capture, so the evaluation is a floor: "standing pat".
        let assessment = self.assess(simd, &node, probe);
        let mut best_score =
            if assessment.in_check { -mate_in(node.ply) } else { assessment.best_guess };
        if best_score >= node.beta {
            self.store_estimate(&node, probe, &assessment);
            return node.blended_toward_beta(best_score);
        }
        node.alpha = node.alpha.max(best_score);

        let mut picker = if assessment.in_check {
            self.prepare_quiet_moves(node.ply);
            Picker::all(assessment.table_move())
        } else {
            let threshold = -parameters::quiescence_exchange_margin();
            let with_checks = plies_past_horizon == 0 && self.are_checks_promising(&node);
            if with_checks {
                self.prepare_quiet_moves(node.ply);
            }
            Picker::winning(assessment.table_move(), threshold).and_quiet_checks(with_checks)
        };
        // Among many queens, captures with check never run out.
        let only_recaptures =
            !assessment.in_check && plies_past_horizon >= parameters::free_capture_plies();
        // The line that is reported must not rest on a poor answer to a check.
        let tries_every_evasion = assessment.in_check && node.is_pv();
        let mut best_move = None;
        let mut number = 0;
        while let Some(chess_move) = self.next_move(simd, &mut picker, node.ply) {
            number += 1;
            let is_quiet_check = !assessment.in_check && !chess_move.is_tactical();
            let is_too_deep = only_recaptures
                && !self.is_recapture(&node, chess_move)
                && !nears_variant_win(self.position(), chess_move);
            if is_too_deep
                || (is_quiet_check
                    && !wins_at_least(simd, self.position(), self.maps(node.ply), chess_move, 0))
            {
                continue;
            }
            if !tries_every_evasion
                && !is_loss(best_score)
                && let Some(ceiling) = self.hopeless_capture(&node, &assessment, chess_move, number)
            {
                // The score is stored as an upper bound, so it must allow for what was left out.
                best_score = best_score.max(ceiling);
                continue;
            }
            self.make(simd, node.ply, chess_move, number);
            let score = -self.quiescence(simd, node.child(-plies_past_horizon - 1));
            self.unmake();
            if self.stopped {
                return DRAW;
            }

            best_score = best_score.max(score);
            if !tries_every_evasion && assessment.in_check && self.is_way_out(&node, best_score) {
                picker.skip_quiet_moves();
            }
            if score > node.alpha {
                best_move = Some(chess_move);
                node.alpha = score;
                if node.is_pv() {
                    self.extend_variation(node.ply, chess_move);
                }
                if score >= node.beta {
                    break;
                }
            }
        }

        let bound = if best_score >= node.beta { Bound::Lower } else { Bound::Upper };
        self.store(&node, &assessment, best_move, best_score, bound);
        best_score
    }

    #[inline(always)]
    fn is_recapture(&self, node: &Node, chess_move: Move) -> bool {
        self.frame(node.ply, 1).played.is_some_and(|(_, last)| last.to() == chess_move.to())
    }

    /// Whether an evasion with this score is enough: it is no mate, and the check has cost little.
    #[inline(always)]
    fn is_way_out(&self, node: &Node, score: i32) -> bool {
        let is_costly = self.frame(node.ply, 2).evaluation.is_some_and(|before| {
            score < before.min(node.alpha) - parameters::costly_evasion_margin()
        });
        !is_loss(score) && !is_costly
    }

    /// Quiet checks are tried once, against a king with little room: they find the threat of a mate.
    #[inline(always)]
    fn are_checks_promising(&self, node: &Node) -> bool {
        Surroundings::of(self.maps(node.ply), !self.position().side_to_move()).flights
            <= parameters::quiescence_check_flights()
    }

    /// The most that a capture is taken to be worth, if it comes late or wins too little to reach
    /// alpha. A recapture or a check is always tried.
    #[inline(always)]
    fn hopeless_capture(
        &self,
        node: &Node,
        assessment: &Assessment,
        chess_move: Move,
        number: i32,
    ) -> Option<i32> {
        let position = self.position();
        let best_case = assessment.evaluation
            + position.material_gain(chess_move) * parameters::quiescence_gain_percent() / 100
            + parameters::quiescence_futility_margin();
        let ceiling = if !assessment.in_check && best_case <= node.alpha {
            best_case
        } else if number > parameters::quiescence_move_limit() {
            -INFINITE
        } else {
            return None;
        };
        let is_urgent = self.is_recapture(node, chess_move)
            || self.maps(node.ply).is_direct_check(position, chess_move)
            || nears_variant_win(position, chess_move);
        (!is_urgent).then_some(ceiling)
    }
}
