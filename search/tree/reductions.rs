//! Reductions: searching less deeply what is less likely to matter.

use super::Worker;
use super::node::{Assessment, Candidate, Kind, Node};
use crate::search::evaluation::Evaluator;
use crate::search::parameters;
use crate::search::score::is_decisive;

/// Reductions are added up in these parts of a ply.
const PLY: i32 = 1024;

/// More cutoffs than this among a node's children suggest that its other moves fail too.
const MANY_CUTOFFS: i32 = 2;

/// The natural logarithms of 0 to 63, in 64ths.
pub struct ReductionTable([i32; 64]);

impl Default for ReductionTable {
    fn default() -> Self {
        Self(std::array::from_fn(|index| (64.0 * (index.max(1) as f64).ln()) as i32))
    }
}

impl ReductionTable {
    /// The reduction grows with the logarithms of the depth and of the move's place in the order.
    #[inline(always)]
    fn base(&self, depth: i32, candidate: &Candidate) -> i32 {
        let logarithm = |value: i32| self.0[value.clamp(0, 63) as usize];
        let (base, scale) = if candidate.is_quiet() {
            (parameters::quiet_reduction_base(), parameters::quiet_reduction_scale())
        } else {
            (parameters::tactical_reduction_base(), parameters::tactical_reduction_scale())
        };
        base + scale * logarithm(depth) * logarithm(candidate.number) / (64 * 64)
            - candidate.history / parameters::history_reduction_divisor()
    }
}

/// With no table move, ordering is poor. A shallower search is cheap, and leaves one for next time.
#[inline(always)]
pub fn internal_iterative_reduction(node: &Node, assessment: &Assessment) -> i32 {
    let applies = node.kind != Kind::All && node.depth >= parameters::internal_reduction_depth();
    i32::from(applies && assessment.table_move().is_none())
}

/// Once one move has raised alpha, the others are less likely to, and get a ply less.
#[inline(always)]
pub fn raised_alpha_reduction(node: &Node) -> i32 {
    let depths = 3..=parameters::raised_alpha_reduction_depth();
    i32::from(depths.contains(&node.depth) && !is_decisive(node.alpha))
}

impl<E: Evaluator> Worker<'_, E> {
    /// Late move reduction: the plies to take from `depth` for a move that has just been made.
    #[inline(always)]
    pub(super) fn late_move_reduction(
        &self,
        node: &Node,
        assessment: &Assessment,
        candidate: &Candidate,
        depth: i32,
    ) -> i32 {
        if depth < 2 {
            return 0;
        }
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let table_move_is_tactical =
            assessment.table_move().is_some_and(|chess_move| chess_move.is_tactical());
        let reduction = self.data.reductions.base(node.depth, candidate)
            + when(node.kind == Kind::Cut, parameters::cut_node_reduction())
            + when(!assessment.improving, parameters::not_improving_reduction())
            + when(
                table_move_is_tactical && candidate.is_quiet(),
                parameters::tactical_table_move_reduction(),
            )
            + when(
                self.frame(node.ply + 1, 0).cutoffs > MANY_CUTOFFS,
                parameters::many_cutoffs_reduction(),
            )
            - (assessment.correction_size * parameters::correction_relief()).min(2 * PLY)
            - when(node.ply == 0 && candidate.number <= 3, parameters::early_root_relief())
            - when(self.is_wary, parameters::wary_relief())
            - when(assessment.was_pv, parameters::former_pv_relief())
            - when(node.is_pv(), parameters::pv_relief())
            - when(self.position().is_check(), parameters::check_relief());
        (reduction / PLY).clamp(0, depth - 1)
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
