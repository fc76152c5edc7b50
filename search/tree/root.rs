//! The root: iterative deepening, and a line for each of the best moves.

use fearless_simd::Simd;

use super::aspiration::{Forecast, Window};
use super::danger::calls_for_wariness;
use super::node::{Assessment, Kind, Node};
use super::root_moves::{RootMove, RootMoves};
use super::{Supervisor, Task, Worker};
use crate::movegen::History;
use crate::search::choices::Choice;
use crate::search::evaluation::Evaluator;
use crate::search::ordering::Picker;
use crate::search::score::{INFINITE, TABLEBASE_WIN, is_decisive};
use crate::search::{Bound, Line, Score, parameters};

/// What a thread is left with when it has finished.
pub struct Finish<'search> {
    pub(super) moves: RootMoves,
    pub(super) game: History,
    pub(super) supervisor: Option<Supervisor<'search>>,
}

impl<'search, E: Evaluator> Worker<'search, E> {
    /// Searches one ply deeper each time, until a limit is reached.
    pub fn deepen<S: Simd>(mut self, simd: S) -> Finish<'search> {
        self.enter_root(simd);
        let mut moves = self.root_moves(simd);
        let mut forecasts = vec![Forecast::default(); moves.wanted];
        for depth in 1..=self.task.limits.last_depth() {
            self.root_depth = depth as i32;
            self.is_wary = calls_for_wariness(moves[0].line.score.raw, self.root_depth);
            for (place, forecast) in forecasts.iter_mut().enumerate() {
                if !self.stopped {
                    self.deepest_ply = 0;
                    self.aspire(simd, moves.rivals(place), place, forecast.window(self.root_depth));
                }
                moves.uphold_mates(place, &mut self.game, !self.stopped);
                forecast.update(moves[place].line.score.raw);
            }
            moves.sort_lines();
            let was_interrupted = self.stopped;
            if !was_interrupted {
                self.settle_mates(&mut moves);
            }
            self.poll();
            let is_enough = !was_interrupted
                && self.supervisor.as_mut().is_some_and(|supervisor| {
                    supervisor.finish_iteration(self.task, &mut self.game, &moves)
                });
            if self.stopped || is_enough {
                break;
            }
        }
        self.publish_nodes();
        Finish { moves, game: self.game, supervisor: self.supervisor }
    }

    /// The moves to choose among, most promising first, scored by the evaluation until searched.
    fn root_moves<S: Simd>(&mut self, simd: S) -> RootMoves {
        let assessment = self.assess_root(simd);
        self.prepare_quiet_moves(0);
        let mut picker = Picker::all(assessment.table_move());
        let Task { choices, limits, .. } = *self.task;
        let mut moves = Vec::with_capacity(choices.len());
        while let Some(chess_move) = self.next_move(simd, &mut picker, 0) {
            let choice = choices.iter().find(|choice| choice.chess_move == chess_move);
            moves.extend(
                choice.map(|choice| RootMove::new(choice, Score::new(assessment.best_guess))),
            );
        }
        RootMoves::new(moves, limits.lines)
    }

    fn assess_root<S: Simd>(&mut self, simd: S) -> Assessment {
        let root = root_node(1, -INFINITE, INFINITE);
        self.assess(simd, &root, self.probe(&root))
    }

    /// Brings the best of the moves that compete for a `place` to the front of them, with its score.
    fn aspire<S: Simd>(
        &mut self,
        simd: S,
        moves: &mut [RootMove],
        place: usize,
        mut window: Window,
    ) {
        loop {
            let depth = (self.root_depth - window.reduction).max(1);
            let root = root_node(depth, window.alpha, window.beta);
            let score = self.search_root(simd, root, moves, place);
            let bound = Bound::of(score, root.alpha, root.beta);
            if self.stopped || bound == Bound::Exact {
                return;
            }
            self.publish_nodes();
            if let Some(supervisor) = &mut self.supervisor {
                let (depth, score) = (self.root_depth as u32, presentable(score, &root));
                let line = Line { depth, score, bound, ..moves[0].line.clone() };
                supervisor.report_bound(self.task, &mut self.game, line, &moves[0].choice);
            }
            window.widen(score, bound);
        }
    }

    /// Alpha-beta over the moves that compete for a `place`, with no pruning.
    fn search_root<S: Simd>(
        &mut self,
        simd: S,
        mut node: Node,
        moves: &mut [RootMove],
        place: usize,
    ) -> i32 {
        let original_alpha = node.alpha;
        let assessment = self.assess_root(simd);
        self.frame_mut(2).cutoffs = 0;
        let has_sure_way = moves.iter().any(|root_move| !root_move.choice.only_if_mate);
        let mut best_score = -INFINITE;
        self.order_root_moves(&mut moves[1..]);

        for index in 0..moves.len() {
            let Choice { chess_move, only_if_mate, bonus, .. } = moves[index].choice;
            if let Some(supervisor) = &mut self.supervisor {
                supervisor.begin_move(self.root_depth as u32, chess_move, place + index + 1);
            }
            let must_mate = only_if_mate && has_sure_way;
            let (alpha, beta) = if must_mate {
                (node.alpha.max(TABLEBASE_WIN), INFINITE)
            } else {
                (shifted(node.alpha, -bonus), shifted(node.beta, -bonus))
            };
            let candidate = self.candidate(&node, chess_move, index as i32 + 1);
            let (asked, nodes_before) = (Node { alpha, beta, ..node }, self.nodes);
            let score = self.search_move(simd, &asked, &assessment, &candidate, 0, best_score);
            moves[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                return best_score;
            }
            if must_mate && score <= alpha {
                continue;
            }

            let score = shifted(score, bonus);
            best_score = best_score.max(score);
            if score > node.alpha {
                self.extend_variation(0, chess_move);
                let line = &mut moves[index].line;
                (line.depth, line.selective_depth) =
                    (self.root_depth as u32, self.deepest_ply as u32);
                (line.score, line.bound) =
                    (presentable(score, &node), Bound::of(score, node.alpha, node.beta));
                line.moves.clear();
                line.moves.extend(self.root_variation());
                moves[..=index].rotate_right(1);
                if score >= node.beta {
                    break;
                }
                node.alpha = score;
            }
        }
        // With moves left out, the best of the rest is not the score of the position.
        if place == 0 && self.task.limits.search_moves.is_empty() {
            let bound = Bound::of(best_score, original_alpha, node.beta);
            self.store(&node, &assessment, Some(moves[0].choice.chess_move), best_score, bound);
        }
        best_score
    }

    /// Late moves are reduced most, so the order should reflect what has been learnt since the start.
    /// The moves that have taken the most refuting come first.
    fn order_root_moves(&self, moves: &mut [RootMove]) {
        if self.root_depth >= parameters::root_ordering_depth() && self.task.limits.lines <= 1 {
            moves.sort_by_key(|root_move| std::cmp::Reverse(root_move.nodes));
        }
    }
}

/// A mate outside the window comes with no line to show it, so the window's edge stands in for it.
fn presentable(score: i32, node: &Node) -> Score {
    Score::new(if is_decisive(score) { score.clamp(node.alpha, node.beta) } else { score })
}

fn shifted(score: i32, change: i32) -> i32 {
    if is_decisive(score) { score } else { score + change }
}

fn root_node(depth: i32, alpha: i32, beta: i32) -> Node {
    Node { kind: Kind::Pv, ply: 0, depth, alpha, beta, alpha_raises: 0, excluded: None }
}
