//! History updates: what a node teaches the histories and the corrections.

use arrayvec::ArrayVec;

use super::Worker;
use super::node::{Assessment, Kind, Node};
use crate::movegen::{Move, Piece};
use crate::search::evaluation::{Basis, Evaluator};
use crate::search::transposition::Entry;
use crate::search::{Bound, parameters};

/// A change of evaluation counts for ordering only up to this size.
const EVALUATION_SWING_LIMIT: i32 = 150;

/// The first moves of a node that did not beat alpha.
#[derive(Default)]
pub struct Failures(ArrayVec<Move, 32>);

impl Failures {
    #[inline(always)]
    pub fn record(&mut self, chess_move: Move) {
        if !self.0.is_full() {
            self.0.push(chess_move);
        }
    }
}

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (parameters::history_bonus_scale() * depth - parameters::history_bonus_offset())
        .min(parameters::history_bonus_limit())
}

#[inline(always)]
fn penalty(depth: i32) -> i32 {
    -(parameters::history_penalty_scale() * depth - parameters::history_bonus_offset())
        .min(parameters::history_penalty_limit())
}

impl<E: Evaluator> Worker<'_, E> {
    /// Rewards the best move, and punishes those that were tried before it.
    #[inline(always)]
    pub(super) fn learn_from_best_move(&mut self, node: &Node, best: Move, failures: &Failures) {
        let context = self.frame(node.ply, 0).context;
        let (position, histories) = (self.game.position(), &mut self.data.histories);
        let punished = failures.0.iter().map(|&failure| (failure, penalty(node.depth)));
        for (chess_move, change) in punished.chain([(best, bonus(node.depth))]) {
            if chess_move.is_tactical() {
                histories.update_tactical(position, chess_move, change);
            } else if !best.is_tactical() {
                histories.update_quiet((position.mover(chess_move), chess_move), &context, change);
            }
        }
    }

    /// A quiet move that cuts off by way of the hash table has earned its reward all the same.
    #[inline(never)]
    pub(super) fn learn_from_table_cutoff(&mut self, node: &Node, entry: Option<Entry>) {
        if let Some(Entry { best_move: Some(best), score, .. }) = entry
            && score >= node.beta
            && !best.is_tactical()
            && self.position().is_legal(best)
        {
            self.prepare_quiet_moves(node.ply);
            let (context, mover) = (self.frame(node.ply, 0).context, self.position().mover(best));
            self.data.histories.update_quiet((mover, best), &context, bonus(node.depth) / 2);
        }
    }

    /// Judges a reduced quiet move by whether a second, deeper search confirmed the first.
    #[inline(always)]
    pub(super) fn learn_from_retry(&mut self, node: &Node, depth: i32, is_confirmed: bool) {
        let frame = *self.frame(node.ply, 0);
        if let Some(played) = frame.played.filter(|(_, played)| !played.is_tactical()) {
            let change = if is_confirmed { bonus(depth) } else { penalty(depth) };
            self.data.histories.update_quiet(played, &frame.context, change / 2);
        }
    }

    /// Judges the opponent's last quiet move by what it did to the evaluation.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, node: &Node, assessment: &Assessment) {
        let parent = self.frame(node.ply, 1);
        if let (Some((mover, last)), Some(before)) = (self.last_quiet_move(node), parent.evaluation)
            && !assessment.in_check
            && assessment.entry.is_none()
        {
            let their_gain = (-assessment.evaluation - before)
                .clamp(-EVALUATION_SWING_LIMIT, EVALUATION_SWING_LIMIT);
            let bonus = their_gain * parameters::evaluation_history_scale();
            let attacked = parent.context.attacked;
            self.data.histories.update_squares(mover.color(), last, attacked, bonus);
        }
    }

    /// Rewards a move that left us no answer, and notes how wrong the evaluation was.
    #[inline(always)]
    pub(super) fn learn_from_result(
        &mut self,
        node: &Node,
        assessment: &Assessment,
        best_move: Option<Move>,
        score: i32,
        bound: Bound,
    ) {
        if bound == Bound::Upper
            && node.kind != Kind::All
            && let Some(last) = self.last_quiet_move(node)
        {
            let context = self.frame(node.ply, 1).context;
            self.data.histories.update_quiet(last, &context, bonus(node.depth) / 2);
        }

        // A capture explains a difference by itself, and a bound shows an error in one direction only.
        if !assessment.in_check
            && !best_move.is_some_and(Move::is_tactical)
            && bound.settles(score, assessment.evaluation)
            && assessment.basis == Basis::Estimate
        {
            let error = score - assessment.evaluation;
            let last_moves = self.last_moves(node.ply);
            self.task.corrections.learn(self.game.position(), last_moves, error, node.depth);
        }
    }

    #[inline(always)]
    fn last_quiet_move(&self, node: &Node) -> Option<(Piece, Move)> {
        self.frame(node.ply, 1).played.filter(|(_, last)| !last.is_tactical())
    }
}
