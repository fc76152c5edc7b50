//! Extensions, above all singular ones: a move that is much better than all others deserves a deeper look.

use fearless_simd::Simd;

use super::Worker;
use super::node::{Assessment, Kind, Node};
use crate::movegen::{Move, Position};
use crate::search::evaluation::Evaluator;
use crate::search::score::{DRAW, is_decisive};
use crate::search::transposition::Entry;
use crate::search::{Bound, Score, parameters};

/// What searching a node without its table move has shown.
pub enum Singularity {
    /// Plies to add to the table move's depth. They may be none, or negative.
    Extension(i32),
    /// Another move reaches beta as well, so the node surely does ("multi-cut").
    Cutoff(i32),
}

#[inline(never)]
fn has_sole_reply(position: &Position) -> bool {
    position.count_legal() == 1
}

/// Too shallow for the test, a move that has cut off far above the evaluation is taken to be singular.
#[inline(always)]
fn is_surprising_cutoff(node: &Node, assessment: &Assessment) -> bool {
    node.kind == Kind::Cut
        && node.depth < parameters::singular_depth()
        && !assessment.in_check
        && assessment.evaluation <= node.alpha - parameters::surprise_extension_margin()
        && assessment.entry.is_some_and(|entry| entry.bound == Bound::Lower)
}

/// How far below the stored score all other moves must stay. An exact score is trusted more, and a
/// node that has left the principal variation is asked for more.
#[inline(always)]
fn singular_margin(node: &Node, assessment: &Assessment, bound: Bound) -> i32 {
    let sixteenths = match bound {
        Bound::Exact => parameters::exact_singular_margin(),
        _ => parameters::singular_margin(),
    };
    let was_demoted = assessment.was_pv && !node.is_pv();
    node.depth * (sixteenths + i32::from(was_demoted) * parameters::former_pv_singular_margin())
        / 16
}

/// The plies for a singular move that is so far ahead. Where the evaluation has been far off, a
/// smaller lead earns them.
#[inline(always)]
fn singular_extension(node: &Node, assessment: &Assessment, table_move: Move, lead: i32) -> i32 {
    let lead = lead + assessment.correction_size * parameters::extension_correction_percent() / 100
        - i32::from(node.is_pv()) * parameters::pv_extension_margin();
    let double = lead > parameters::double_extension_margin();
    let triple =
        double && !table_move.is_tactical() && lead > parameters::triple_extension_margin();
    1 + i32::from(double) + i32::from(triple)
}

impl<E: Evaluator> Worker<'_, E> {
    /// A check that has just been given, and leaves only one reply, costs next to nothing to follow.
    #[inline(always)]
    pub(super) fn sole_reply_extension(&self, node: &Node, other_extension: i32) -> i32 {
        let position = self.position();
        let applies = position.is_check() && other_extension <= 0 && self.has_room(node);
        i32::from(applies && has_sole_reply(position))
    }

    /// Without this limit, a chain of extensions might never end.
    #[inline(always)]
    fn has_room(&self, node: &Node) -> bool {
        (node.ply as i32) < 2 * self.root_depth
    }

    /// Whether a move may be extended for its promise. In a won game scores climb so steeply that
    /// nearly every move of the winner looks singular, and the depth would double at a stroke.
    #[inline(always)]
    pub(super) fn may_extend(&self, node: &Node) -> bool {
        self.has_room(node) && node.beta.abs() < parameters::extension_score_limit()
    }

    /// Whether the principal variation follows a known mate, which the horizon must not cut short.
    #[cold]
    pub(super) fn is_on_way_to_mate(&self, node: &Node) -> bool {
        let is_proof =
            |entry: Entry| Score::new(entry.score).mate().is_some() && entry.settles(DRAW);
        self.probe(node).entry.is_some_and(is_proof)
    }

    #[inline(always)]
    pub(super) fn singularity<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        assessment: &Assessment,
    ) -> Singularity {
        let Some((table_move, entry)) = self.singular_candidate(node, assessment) else {
            return Singularity::Extension(i32::from(
                self.may_extend(node) && is_surprising_cutoff(node, assessment),
            ));
        };
        let threshold = entry.score - singular_margin(node, assessment, entry.bound);
        let others = Node {
            depth: (node.depth - 1) / 2,
            excluded: Some(table_move),
            ..node.null_window(threshold)
        };
        let score = self.search(simd, others);

        if score < threshold {
            Singularity::Extension(singular_extension(
                node,
                assessment,
                table_move,
                threshold - score,
            ))
        } else if score >= node.beta && !node.is_pv() && !is_decisive(score) {
            Singularity::Cutoff(score.midpoint(node.beta))
        } else if entry.score >= node.beta || node.kind == Kind::Cut {
            // The table move has rivals, so less rests on it.
            Singularity::Extension(-parameters::rivalled_move_reduction())
        } else {
            Singularity::Extension(0)
        }
    }

    /// The table move and its entry, if a deep enough search has found it good.
    #[inline(always)]
    fn singular_candidate(&self, node: &Node, assessment: &Assessment) -> Option<(Move, Entry)> {
        let entry = assessment.entry?;
        let table_move = entry.best_move?;
        let qualifies = node.depth >= parameters::singular_depth() + i32::from(assessment.was_pv)
            && node.excluded.is_none()
            && self.may_extend(node)
            && entry.depth >= node.depth - parameters::singular_depth_slack()
            && entry.bound != Bound::Upper
            && !is_decisive(entry.score)
            && self.position().is_legal(table_move);
        qualifies.then_some((table_move, entry))
    }
}
