//! Singular extensions: a move that is much better than all others deserves a deeper look.

use fearless_simd::Simd;

use super::Worker;
use super::node::{Assessment, Kind, Node};
use crate::movegen::Move;
use crate::search::evaluation::Evaluator;
use crate::search::score::is_decisive;
use crate::search::{Bound, parameters};

/// The stored search may be this much shallower than the node, and still be trusted for the test.
const DEPTH_SLACK: i32 = 3;

/// What searching a node without its table move has shown.
pub enum Singularity {
    /// Plies to add to the table move's depth. They may be none, or negative.
    Extension(i32),
    /// Another move reaches beta as well, so the node surely does ("multi-cut").
    Cutoff(i32),
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn singularity<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        assessment: &Assessment,
    ) -> Singularity {
        let Some((table_move, table_score)) = self.singular_candidate(node, assessment) else {
            return Singularity::Extension(0);
        };
        let threshold = table_score - node.depth * parameters::singular_margin_sixteenths() / 16;
        let others = Node {
            depth: (node.depth - 1) / 2,
            excluded: Some(table_move),
            ..node.testing(threshold)
        };
        let score = self.search(simd, others);

        if score < threshold {
            let lead = threshold - score;
            let double = !node.is_pv() && lead > parameters::double_extension_margin();
            let triple =
                double && !table_move.is_tactical() && lead > parameters::triple_extension_margin();
            Singularity::Extension(1 + i32::from(double) + i32::from(triple))
        } else if score >= node.beta && !node.is_pv() && !is_decisive(score) {
            Singularity::Cutoff(score)
        } else if table_score >= node.beta || node.kind == Kind::Cut {
            // The table move has rivals, so less rests on it.
            Singularity::Extension(-2)
        } else {
            Singularity::Extension(0)
        }
    }

    /// The table move and its score, if a deep enough search has found it good.
    #[inline(always)]
    fn singular_candidate(&self, node: &Node, assessment: &Assessment) -> Option<(Move, i32)> {
        let entry = assessment.entry?;
        let table_move = entry.best_move?;
        let qualifies = node.depth >= parameters::singular_depth()
            && node.excluded.is_none()
            // Without this limit, a chain of extensions might never end.
            && (node.ply as i32) < 2 * self.root_depth
            && entry.depth >= node.depth - DEPTH_SLACK
            && entry.bound != Bound::Upper
            && !is_decisive(entry.score)
            && self.position().is_legal(table_move);
        qualifies.then_some((table_move, entry.score))
    }
}
