//! Reductions: searching less deeply what is less likely to matter.

use super::Worker;
use super::node::{Assessment, Candidate, Kind, Node};
use crate::movegen::Move;
use crate::search::evaluation::Evaluator;
use crate::search::ordering::weighted;
use crate::search::parameters;

/// Reductions are added up in these parts of a ply.
const PLY: i32 = 1024;

/// The natural logarithms of 0 to 63, in 64ths.
pub struct ReductionTable([i32; 64]);

impl Default for ReductionTable {
    fn default() -> Self {
        Self(std::array::from_fn(|index| (64.0 * (index.max(1) as f64).ln()) as i32))
    }
}

impl ReductionTable {
    /// The reduction grows with the logarithms of the depth and of the move's place in the order,
    /// and shrinks with its history.
    #[inline(always)]
    fn base(&self, depth: i32, candidate: &Candidate) -> i32 {
        let logarithm = |value: i32| self.0[value.clamp(0, 63) as usize];
        let (base, history_relief) = if candidate.is_quiet() {
            (parameters::quiet_reduction(), parameters::quiet_history_relief())
        } else {
            (parameters::tactical_reduction(), parameters::tactical_history_relief())
        };
        let growth = parameters::depth_reduction()
            + parameters::lateness_reduction() * logarithm(candidate.number) / 64;
        base + growth * logarithm(depth) / 64 - weighted(candidate.history, history_relief)
    }
}

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

/// By what is expected of the node: the principal variation matters most.
#[inline(always)]
fn by_kind(node: &Node, assessment: &Assessment) -> i32 {
    let is_cut = node.kind == Kind::Cut;
    when(is_cut, parameters::cut_node_reduction())
        + when(is_cut && assessment.table_move().is_none(), parameters::unguided_cut_reduction())
        - when(assessment.was_pv, parameters::former_pv_relief())
        - when(node.is_pv(), parameters::pv_relief())
}

/// By the evaluation: a position that is getting better, or has been misjudged, deserves more care.
#[inline(always)]
fn by_evaluation(assessment: &Assessment) -> i32 {
    let most = parameters::improvement_limit();
    -assessment.improvement.clamp(-most, most) * parameters::improvement_relief() / most
        - (assessment.correction_size * parameters::correction_relief() / 16)
            .min(parameters::correction_relief_limit())
}

/// By an earlier search of the node.
#[inline(always)]
fn by_entry(node: &Node, assessment: &Assessment, candidate: &Candidate) -> i32 {
    let Some(entry) = assessment.entry else { return 0 };
    let outdone = candidate.is_quiet() && entry.best_move.is_some_and(Move::is_tactical);
    when(entry.score <= node.alpha, parameters::failed_entry_reduction())
        + when(outdone, parameters::tactical_table_move_reduction())
        - when(entry.depth >= node.depth, parameters::deep_entry_relief())
}

/// With no table move, ordering is poor. A shallower search is cheap, and leaves one for next time.
#[inline(always)]
pub fn internal_iterative_reduction(node: &Node, assessment: &Assessment) -> i32 {
    let applies = node.kind != Kind::All && node.depth >= parameters::internal_reduction_depth();
    i32::from(applies && assessment.table_move().is_none())
}

impl<E: Evaluator> Worker<'_, E> {
    /// How unpromising a move is that has just been made, in parts of a ply.
    #[inline(always)]
    fn reduction(&self, node: &Node, assessment: &Assessment, candidate: &Candidate) -> i32 {
        let has_many_cutoffs = self.frame(node.ply + 1, 0).cutoffs > parameters::many_cutoffs();
        let is_early_at_root = node.ply == 0 && candidate.number <= parameters::early_root_moves();
        self.data.reductions.base(node.depth, candidate)
            + by_kind(node, assessment)
            + by_evaluation(assessment)
            + by_entry(node, assessment, candidate)
            + when(has_many_cutoffs, parameters::many_cutoffs_reduction())
            + node.alpha_raises * parameters::raised_alpha_reduction()
            - when(is_early_at_root, parameters::early_root_relief())
            - when(self.is_wary, parameters::wary_relief())
            - when(self.position().is_check(), parameters::check_relief())
    }

    /// Late move reduction: the plies to take from `depth`. A very promising move gains one instead.
    #[inline(always)]
    pub(super) fn late_move_reduction(
        &self,
        node: &Node,
        assessment: &Assessment,
        candidate: &Candidate,
        depth: i32,
    ) -> i32 {
        if depth < 1 {
            return 0;
        }
        let plies = self.reduction(node, assessment, candidate) / PLY;
        plies.clamp(-i32::from(self.may_extend(node)), depth - 1)
    }

    /// Off the principal variation even a first move loses a ply, if nothing speaks for it.
    #[inline(always)]
    pub(super) fn first_move_reduction(
        &self,
        node: &Node,
        assessment: &Assessment,
        candidate: &Candidate,
    ) -> i32 {
        i32::from(
            !node.is_pv()
                && node.depth >= parameters::first_move_depth()
                && assessment.table_move() != Some(candidate.chess_move)
                && self.reduction(node, assessment, candidate)
                    >= parameters::first_move_threshold(),
        )
    }

    /// About how deep a move would be searched after its reduction, known before it is made.
    #[inline(always)]
    pub(super) fn likely_depth(&self, node: &Node, candidate: &Candidate) -> i32 {
        (node.depth - self.data.reductions.base(node.depth, candidate) / PLY).max(0)
    }

    /// Revises the parent's reduction by a ply, now that the evaluation after its move is known.
    #[inline(always)]
    pub(super) fn hindsight_adjustment(&self, node: &Node, assessment: &Assessment) -> i32 {
        let parent = self.frame(node.ply, 1);
        let Some(before) =
            parent.evaluation.filter(|_| !assessment.in_check && node.excluded.is_none())
        else {
            return 0;
        };
        let our_gain = assessment.evaluation + before;
        if parent.reduction >= parameters::hindsight_extension_reduction() && our_gain < 0 {
            1
        } else {
            -i32::from(
                parent.reduction > 0
                    && node.depth > 1
                    && our_gain > parameters::hindsight_reduction_margin(),
            )
        }
    }
}
