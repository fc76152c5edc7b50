//! Quiescence: at the horizon, play out the captures, so that no evaluation is taken in mid-exchange.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Worker;
use super::node::{Assessment, Node};
use crate::movegen::Move;
use crate::search::evaluation::{Evaluator, nears_variant_win};
use crate::search::ordering::{Picker, Threats, material_gain};
use crate::search::score::{DRAW, is_loss, mate_in};
use crate::search::{Bound, parameters};

impl<E: Evaluator> Worker<'_, E> {
    #[simd]
    pub(super) fn quiescence<S: Simd>(&mut self, simd: S, mut node: Node) -> i32 {
        node.depth = 0;
        if let Some(score) = self.enter(&node) {
            return score;
        }
        // Out of check nobody has to capture, so the evaluation is a floor: "standing pat". Half of
        // all nodes end here, without waiting for the hash table.
        let evaluation = self.evaluate(simd, node.ply);
        if let Some(score) = evaluation.filter(|&score| score >= node.beta) {
            return node.tempered(score);
        }
        let entry = self.probe(&node);
        if let Some(score) = self.table_cutoff(&node, entry) {
            return score;
        }

        let assessment = self.assess(&node, evaluation, entry);
        let mut best_score =
            if assessment.in_check { -mate_in(node.ply) } else { assessment.estimate };
        if best_score >= node.beta {
            return best_score;
        }
        node.alpha = node.alpha.max(best_score);

        let (mut picker, threats) = if assessment.in_check {
            (Picker::all(assessment.table_move()), self.prepare_quiet_moves(node.ply))
        } else {
            let threshold = -parameters::quiescence_exchange_margin();
            (Picker::winning(assessment.table_move(), threshold), Threats::default())
        };
        let mut best_move = None;
        let mut number = 0;
        while let Some(chess_move) = self.next_move(simd, &mut picker, node.ply, &threats) {
            number += 1;
            if !is_loss(best_score)
                && self.is_hopeless_capture(&node, &assessment, chess_move, number)
            {
                continue;
            }
            self.make(node.ply, chess_move);
            let score = -self.quiescence(simd, node.child(0));
            self.unmake();
            if self.stopped {
                return DRAW;
            }

            best_score = best_score.max(score);
            if !is_loss(best_score) {
                // One way out of check is enough to show that this is no mate.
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

    /// Whether a capture comes late, or wins too little to reach alpha. A recapture is always tried.
    #[inline(always)]
    fn is_hopeless_capture(
        &self,
        node: &Node,
        assessment: &Assessment,
        chess_move: Move,
        number: i32,
    ) -> bool {
        let is_recapture =
            self.frame(node.ply, 1).played.is_some_and(|(_, last)| last.to() == chess_move.to());
        let best_case = assessment.evaluation
            + material_gain(self.position(), chess_move) * parameters::quiescence_gain_percent()
                / 100
            + parameters::quiescence_futility_margin();
        !is_recapture
            && !nears_variant_win(self.position(), chess_move)
            && (number > parameters::quiescence_move_limit()
                || (!assessment.in_check && best_case <= node.alpha))
    }
}
