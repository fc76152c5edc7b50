//! Pruning: the bets that a node, or one of its moves, is not worth searching.

use fearless_simd::Simd;

use super::Worker;
use super::danger::has_piece_in_danger;
use super::node::{Assessment, Candidate, Kind, Node};
use crate::movegen::{PieceKind, Rules};
use crate::search::evaluation::{Evaluator, nears_variant_win};
use crate::search::ordering::{Picker, PieceTo, weighted, wins_at_least};
use crate::search::score::{INFINITE, is_decisive, mate_in};
use crate::search::transposition::Entry;
use crate::search::{Bound, parameters};

/// With so few pieces zugzwang is the very way to win, so nobody may pass.
const ZUGZWANG_PIECES: u32 = 4;

/// What to do with a move.
pub enum MovePruning {
    Search,
    Skip,
    /// Skip it, and every quiet move after it that gives no check.
    SkipQuietMoves {
        /// The most that any of them is taken to be worth.
        ceiling: i32,
    },
}

/// Once a mate is in hand, a node too far from the root to hold a shorter one is pointless.
#[inline(always)]
pub fn mate_distance_cutoff(node: &Node) -> Option<i32> {
    let (worst, best) = (-mate_in(node.ply), mate_in(node.ply + 1));
    if worst >= node.beta { Some(worst) } else { (best <= node.alpha).then_some(best) }
}

/// Late move pruning: with good ordering, a quiet move this far down the list is rarely the best.
#[inline(always)]
fn is_too_late(node: &Node, assessment: &Assessment, number: i32, history: i32) -> bool {
    let patience = parameters::late_move_base()
        + parameters::late_move_growth() * node.depth * node.depth
        + weighted(history, parameters::late_move_history());
    let percent = if assessment.is_improving() { 100 } else { parameters::late_move_percent() };
    number * 100 > patience * percent / 100
}

/// Futility: the most that a quiet move may be worth, if that is still short of alpha.
#[inline(always)]
fn futile_ceiling(node: &Node, assessment: &Assessment, depth: i32, history: i32) -> Option<i32> {
    let ceiling = assessment.evaluation
        + parameters::futility_base()
        + parameters::futility_margin() * depth
        + weighted(history, parameters::futility_history())
        + assessment.correction_size * parameters::futility_correction_percent() / 100;
    (!assessment.in_check && depth <= parameters::futility_depth() && ceiling <= node.alpha)
        .then_some(ceiling)
}

/// The ceiling of a quiet move that is futile or too late, which holds for those after it too.
#[inline(always)]
fn hopeless_quiet_move(
    node: &Node,
    assessment: &Assessment,
    depth: i32,
    number: i32,
    history: i32,
) -> Option<i32> {
    if is_too_late(node, assessment, number, history) {
        Some(-INFINITE)
    } else {
        futile_ceiling(node, assessment, depth, history)
    }
}

/// A capture that loses material will hardly close a wide gap, whatever it takes.
#[inline(always)]
fn is_futile_capture(node: &Node, assessment: &Assessment, history: i32) -> bool {
    let ceiling = assessment.evaluation
        + parameters::capture_futility_margin() * node.depth
        + weighted(history, parameters::futility_history());
    !assessment.in_check && node.depth <= parameters::futility_depth() && ceiling <= node.alpha
}

/// History pruning: near the horizon, skip a move that keeps failing elsewhere.
#[inline(always)]
fn has_poor_history(node: &Node, candidate: &Candidate, depth: i32) -> bool {
    depth <= parameters::history_pruning_depth()
        && candidate.history < -parameters::history_pruning_margin() * node.depth
}

impl<E: Evaluator> Worker<'_, E> {
    /// A score for the node, if one of the bets on the whole node comes off.
    #[inline(always)]
    pub(super) fn prune_node<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        assessment: &Assessment,
    ) -> Option<i32> {
        // Margins say nothing about a mate score, and the evaluation nothing about a check.
        if node.is_pv() || assessment.in_check || node.excluded.is_some() || is_decisive(node.beta)
        {
            return None;
        }
        if assessment.forbids_pruning()
            || self.must_see_everything(node)
            || (assessment.best_guess >= node.beta && self.is_king_cornered(node))
        {
            return None;
        }
        if let Some(score) = self.reverse_futility(node, assessment) {
            return Some(score);
        }
        if let Some(score) = self.razoring(simd, node, assessment) {
            return Some(score);
        }
        if let Some(score) = self.null_move(simd, node, assessment) {
            return Some(score);
        }
        self.probcut(simd, node, assessment)
    }

    /// Reverse futility: the evaluation is so far above beta that a shallow search will not undo it.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node, assessment: &Assessment) -> Option<i32> {
        // A quiet table move suggests that the lead had to be defended.
        let needs_defence =
            node.depth > 1 && assessment.table_move().is_some_and(|best| !best.is_tactical());
        if node.depth > parameters::reverse_futility_depth() || needs_defence {
            return None;
        }
        let growth = parameters::reverse_futility_growth_tenths() * node.depth / 10;
        let margin = (parameters::reverse_futility_margin() + growth) * node.depth
            - parameters::reverse_futility_improving() * i32::from(assessment.is_improving())
            + assessment.correction_size * parameters::reverse_futility_correction_percent() / 100;
        let leads_by = |margin: i32| assessment.best_guess - margin.max(0) >= node.beta;
        let holds = leads_by(margin + parameters::reverse_futility_danger())
            || (leads_by(margin - parameters::reverse_futility_safety())
                && !has_piece_in_danger(self.maps(node.ply), self.position().side_to_move()));
        holds.then(|| assessment.best_guess.midpoint(node.beta))
    }

    /// Razoring: far below alpha, only captures could help, so ask quiescence.
    #[inline(always)]
    fn razoring<S: Simd>(&mut self, simd: S, node: &Node, assessment: &Assessment) -> Option<i32> {
        if node.depth > parameters::razoring_depth()
            || assessment.best_guess + parameters::razoring_margin() * node.depth > node.alpha
            || node.alpha > parameters::razoring_alpha_limit()
        {
            return None;
        }
        Some(self.quiescence(simd, *node)).filter(|&score| score <= node.alpha)
    }

    /// Null move: if passing the turn still reaches beta, some real move almost surely does.
    #[inline(always)]
    fn null_move<S: Simd>(&mut self, simd: S, node: &Node, assessment: &Assessment) -> Option<i32> {
        if node.depth < parameters::null_move_depth()
            || node.kind != Kind::Cut
            || assessment.best_guess < node.beta
            || assessment.evaluation
                < node.beta + parameters::null_move_margin()
                    - parameters::null_move_margin_per_ply() * node.depth
            || node.ply < self.first_null_move_ply
            || self.frame(node.ply, 1).played.is_none()
            || self.officers() == 0
            || self.position().occupied().count() <= ZUGZWANG_PIECES
        {
            return None;
        }
        let surplus = (assessment.best_guess - node.beta) / parameters::null_move_surplus_divisor();
        let depth = node.depth
            - parameters::null_move_reduction()
            - node.depth / parameters::null_move_depth_divisor()
            - surplus.min(parameters::null_move_surplus_limit());

        let frame = self.frame_mut(node.ply);
        (frame.played, frame.piece_to) = (None, PieceTo::default());
        self.game.push_null()?;
        self.task.table.prefetch(simd, self.table_key());
        self.nodes += 1;
        let score = -self.search(simd, node.child(depth));
        self.game.pop();
        if score < node.beta {
            return None;
        }

        // Where a mistake is costly or zugzwang likely, check by a search without null moves.
        let is_risky = node.depth >= parameters::null_move_verification_depth()
            || (self.officers() == 1 && depth > 0);
        if is_risky && self.first_null_move_ply == 0 {
            let plies = depth.max(0) * parameters::null_move_verification_percent() / 100;
            self.first_null_move_ply = node.ply + 1 + plies as usize;
            let verified = self.search(simd, Node { depth, ..*node });
            self.first_null_move_ply = 0;
            if verified < node.beta {
                return None;
            }
        }
        // A mate that needs a pass is not proven.
        Some(if is_decisive(score) { node.beta } else { score })
    }

    /// Our pieces other than pawns and the king. With few, passing may be better than any move.
    #[inline(always)]
    fn officers(&self) -> u32 {
        let position = self.position();
        (position.by_color(position.side_to_move()) & !position.by_kind(PieceKind::Pawn)).count()
            - 1
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut<S: Simd>(&mut self, simd: S, node: &Node, assessment: &Assessment) -> Option<i32> {
        let threshold = node.beta + parameters::probcut_margin();
        let table_says_no = |entry: Entry| {
            entry.depth > node.depth - parameters::probcut_reduction() && entry.score < threshold
        };
        if node.depth < parameters::probcut_depth()
            || node.kind != Kind::Cut
            || is_decisive(threshold)
            || assessment.entry.is_some_and(table_says_no)
        {
            return None;
        }
        let child = node.null_window(threshold).child(node.depth - parameters::probcut_reduction());
        let gain = (threshold - assessment.evaluation) * parameters::probcut_gain_percent() / 100;
        let mut picker = Picker::winning(assessment.table_move(), gain);
        while let Some(capture) = self.next_move(simd, &mut picker, node.ply) {
            self.make(simd, node.ply, capture, 1);
            let mut score = -self.quiescence(simd, child);
            if score >= threshold {
                score = -self.search(simd, child);
            }
            self.unmake();
            if score >= threshold && !self.stopped {
                let searched = Node { depth: child.depth + 1, ..*node };
                self.store(&searched, assessment, Some(capture), score, Bound::Lower);
                return Some(score);
            }
        }
        None
    }

    /// The ceiling of the quiet moves after the first `number`, if all but checks would be pruned.
    /// That saves listing them.
    #[inline(always)]
    pub(super) fn hopeless_quiet_moves(
        &self,
        node: &Node,
        assessment: &Assessment,
        number: i32,
    ) -> Option<i32> {
        hopeless_quiet_move(
            node,
            assessment,
            node.depth - 1,
            number + 1,
            parameters::unranked_history(),
        )
        .filter(|_| {
            self.position().variant().rules() == Rules::Standard && !assessment.forbids_pruning()
        })
    }

    /// Whether the move that `picker` has just handed out is worth searching. This holds on the
    /// principal variation too, where sparing moves costs far more depth than it is worth.
    #[inline(always)]
    pub(super) fn prune_move<S: Simd>(
        &self,
        simd: S,
        node: &Node,
        assessment: &Assessment,
        candidate: &Candidate,
        picker: &Picker,
    ) -> MovePruning {
        let (position, maps) = (self.position(), self.maps(node.ply));
        // A good capture has passed its test of the exchange already.
        if picker.is_at_good_captures()
            || nears_variant_win(position, candidate.chess_move)
            || assessment.forbids_pruning()
        {
            return MovePruning::Search;
        }
        let Candidate { chess_move, number, history } = *candidate;
        // A check can change everything, so only the exchange on its square may rule it out.
        let tolerated_loss = if maps.is_direct_check(position, chess_move) {
            parameters::tactical_exchange_margin() * node.depth
        } else if candidate.is_quiet() {
            // Judge the move by the depth that it would really be searched to.
            let depth = self.likely_depth(node, candidate);
            if let Some(ceiling) = hopeless_quiet_move(node, assessment, depth, number, history) {
                return MovePruning::SkipQuietMoves { ceiling };
            }
            if has_poor_history(node, candidate, depth) {
                return MovePruning::Skip;
            }
            parameters::quiet_exchange_margin() * depth * depth
        } else {
            if picker.is_at_losing_captures() && is_futile_capture(node, assessment, history) {
                return MovePruning::Skip;
            }
            parameters::tactical_exchange_margin() * node.depth
                + weighted(history, parameters::tactical_exchange_history())
        };
        if wins_at_least(simd, position, maps, chess_move, -tolerated_loss.max(0)) {
            MovePruning::Search
        } else {
            MovePruning::Skip
        }
    }
}
