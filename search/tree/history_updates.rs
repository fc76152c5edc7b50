//! History updates: what a node teaches the histories and the corrections.

use arrayvec::ArrayVec;

use super::Worker;
use super::node::{Assessment, Kind, Node};
use crate::movegen::{Move, Piece};
use crate::search::evaluation::{Basis, Evaluator};
use crate::search::ordering::TacticalSlot;
use crate::search::transposition::Entry;
use crate::search::{Bound, parameters};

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

/// How much a result teaches, and in which direction. A deeper search teaches more, up to a point.
#[derive(Clone, Copy)]
struct Lesson {
    /// In hundredths of a ply. A penalty is negative.
    weight: i32,
}

impl Lesson {
    #[inline(always)]
    fn reward(depth: i32) -> Self {
        let weight = 100 * depth - parameters::history_depth_offset();
        Self { weight: weight.min(parameters::history_reward_limit()) }
    }

    #[inline(always)]
    fn penalty(depth: i32) -> Self {
        let weight = 100 * depth - parameters::history_depth_offset();
        Self { weight: -weight.min(parameters::history_penalty_limit()) }
    }

    #[inline(always)]
    fn percent(self, percent: i32) -> Self {
        Self { weight: self.weight * percent / 100 }
    }

    /// The change to a table that gains `bonus` and loses `penalty` for each ply.
    #[inline(always)]
    fn change(self, bonus: i32, penalty: i32) -> i32 {
        self.weight * if self.weight > 0 { bonus } else { penalty } / 100
    }

    #[inline(always)]
    fn for_quiet(self) -> i32 {
        self.change(parameters::quiet_bonus(), parameters::quiet_penalty())
    }

    #[inline(always)]
    fn for_continuations(self) -> i32 {
        self.change(parameters::continuation_bonus(), parameters::continuation_penalty())
    }

    #[inline(always)]
    fn for_tactical(self) -> i32 {
        self.change(parameters::tactical_bonus(), parameters::tactical_penalty())
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// Rewards the best move, and punishes those that were tried before it. The further down the
    /// list one was, the less was expected of it, and the less there is to unlearn.
    #[inline(always)]
    pub(super) fn learn_from_best_move(&mut self, node: &Node, best: Move, failures: &Failures) {
        let mut penalty = Lesson::penalty(node.depth);
        for &failure in &failures.0 {
            if failure.is_tactical() || !best.is_tactical() {
                self.teach(node, failure, penalty);
                penalty = penalty.percent(100 - parameters::penalty_fading_percent());
            }
        }
        self.teach(node, best, Lesson::reward(node.depth));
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
            let reward = Lesson::reward(node.depth).percent(parameters::table_cutoff_percent());
            self.teach(node, best, reward);
        }
    }

    /// Judges a reduced quiet move by whether a second, deeper search confirmed the first.
    #[inline(always)]
    pub(super) fn learn_from_retry(&mut self, node: &Node, depth: i32, is_confirmed: bool) {
        if let Some(played) = self.frame(node.ply, 0).quiet_move() {
            let lesson = if is_confirmed { Lesson::reward(depth) } else { Lesson::penalty(depth) };
            self.teach_quiet(node.ply, played, lesson.percent(parameters::retry_percent()));
        }
    }

    /// The opponent tried its last move first, and we have refuted it.
    #[inline(always)]
    pub(super) fn learn_from_refutation(&mut self, node: &Node) {
        let parent = *self.frame(node.ply, 1);
        if let Some(last) = parent.quiet_move().filter(|_| parent.number == 1) {
            let penalty = Lesson::penalty(node.depth).percent(parameters::refutation_percent());
            let change = penalty.for_continuations();
            self.data.histories.update_continuations(last, &parent.context, change);
        }
    }

    /// Rewards the opponent's last move, to which we have no answer. It counts for more the later
    /// it was tried, and the more it has gained over the evaluation before it.
    #[inline(always)]
    fn learn_from_failing_low(&mut self, node: &Node, score: i32) {
        let parent = *self.frame(node.ply, 1);
        let Some(played @ (_, last)) = parent.played else { return };
        let reward = Lesson::reward(node.depth);
        if last.is_tactical() {
            let slot = TacticalSlot::new(played, parent.victim, self.maps(node.ply - 1).threatened);
            let change = reward.percent(parameters::fail_low_tactical_percent()).for_tactical();
            return self.data.histories.update_tactical(slot, change);
        }
        let (surprising, late) = (parameters::surprising_gain(), parameters::late_number());
        let gain = parent.evaluation.map_or(0, |before| -score - before).clamp(0, surprising);
        let percent = parameters::fail_low_percent()
            + parameters::fail_low_lateness_percent() * parent.number.min(late) / late
            + parameters::fail_low_surprise_percent() * gain / surprising;
        self.teach_quiet(node.ply - 1, played, reward.percent(percent));
    }

    /// Judges the opponent's last quiet move by what it did to the evaluation.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, node: &Node, assessment: &Assessment) {
        let parent = self.frame(node.ply, 1);
        if let (Some((mover, last)), Some(before)) = (parent.quiet_move(), parent.evaluation)
            && !assessment.in_check
            && assessment.entry.is_none()
        {
            let most = parameters::evaluation_history_limit();
            let their_gain = (-assessment.evaluation - before).clamp(-most, most);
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
        if bound == Bound::Upper && node.kind != Kind::All {
            self.learn_from_failing_low(node, score);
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

    /// Applies a lesson to a move of the current position.
    #[inline(always)]
    fn teach(&mut self, node: &Node, chess_move: Move, lesson: Lesson) {
        if chess_move.is_tactical() {
            let slot = self.tactical_slot(node, chess_move);
            self.data.histories.update_tactical(slot, lesson.for_tactical());
        } else {
            self.teach_quiet(node.ply, (self.position().mover(chess_move), chess_move), lesson);
        }
    }

    #[inline(always)]
    fn teach_quiet(&mut self, ply: usize, played: (Piece, Move), lesson: Lesson) {
        let context = self.frame(ply, 0).context;
        self.data.histories.update_quiet(played, &context, lesson.for_quiet());
        self.data.histories.update_continuations(played, &context, lesson.for_continuations());
    }

    #[inline(always)]
    pub(super) fn tactical_slot(&self, node: &Node, chess_move: Move) -> TacticalSlot {
        TacticalSlot::of(self.position(), chess_move, self.maps(node.ply).threatened)
    }
}
