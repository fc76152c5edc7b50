//! The root: iterative deepening, aspiration windows, and a line for each of the best moves.

use fearless_simd::Simd;

use super::Worker;
use super::node::{Kind, Node};
use crate::search::choices::Choice;
use crate::search::evaluation::Evaluator;
use crate::search::ordering::Picker;
use crate::search::score::{INFINITE, is_decisive};
use crate::search::{Bound, Line, Outcome, Score, parameters};

/// A window wider than this is no help, so it is opened fully.
const WIDEST_WINDOW: i32 = 1000;

/// A move of the root, with what is known about it. Its line may be from an earlier iteration.
pub struct RootMove {
    pub choice: Choice,
    pub line: Line,
    /// The nodes searched below it, in all iterations.
    pub nodes: u64,
}

impl<E: Evaluator> Worker<'_, E> {
    /// Searches one ply deeper each time, until a limit is reached. Only the main thread has a result.
    pub fn deepen<S: Simd>(mut self, simd: S) -> Option<Outcome> {
        let mut moves = self.root_moves(simd);
        let wanted = self.task.limits.lines.clamp(1, moves.len());
        for depth in 1..=self.task.limits.last_depth() {
            self.root_depth = depth as i32;
            for settled in 0..wanted {
                self.deepest_ply = 0;
                self.aspire(simd, &mut moves, settled);
                if self.stopped {
                    break;
                }
            }
            moves[..wanted]
                .sort_by_key(|root_move| (root_move.choice.class, -root_move.line.score));
            let was_interrupted = self.stopped;
            self.poll();
            let is_enough = !was_interrupted
                && self.supervisor.as_mut().is_some_and(|supervisor| {
                    supervisor.finish_iteration(self.task, &mut self.game, &moves, self.nodes)
                });
            if self.stopped || is_enough {
                break;
            }
        }
        self.publish_nodes();
        Some(self.supervisor?.conclude(self.task, &mut self.game, &moves))
    }

    /// The moves to choose among, most promising first, scored by the evaluation until searched.
    fn root_moves<S: Simd>(&mut self, simd: S) -> Vec<RootMove> {
        let root = root_node(1, -INFINITE, INFINITE);
        let evaluation = self.evaluate(simd, 0);
        let assessment = self.assess(&root, evaluation, self.probe(&root));
        let threats = self.prepare_quiet_moves(0);
        let mut picker = Picker::all(assessment.table_move());
        let (choices, score) = (self.task.choices, Score(assessment.estimate));
        let mut moves: Vec<_> =
            std::iter::from_fn(|| self.next_move(simd, &mut picker, 0, &threats))
                .filter_map(|chess_move| {
                    choices.iter().find(|choice| choice.chess_move == chess_move)
                })
                .map(|&choice| RootMove {
                    choice,
                    line: Line::unsearched(score, Some(choice.chess_move)),
                    nodes: 0,
                })
                .collect();
        moves.sort_by_key(|root_move| root_move.choice.class);
        moves
    }

    /// Brings the best of the moves after the first `settled` to the front of them, with its score.
    ///
    /// It bets on a narrow window around the last score, and widens it each time the bet fails.
    fn aspire<S: Simd>(&mut self, simd: S, moves: &mut [RootMove], settled: usize) {
        let expected = moves[settled].line.score.0;
        let mut width = parameters::aspiration_window() + expected * expected / 16_384;
        let is_narrow = self.root_depth >= parameters::aspiration_depth() && width <= WIDEST_WINDOW;
        let (mut alpha, mut beta) =
            if is_narrow { (expected - width, expected + width) } else { (-INFINITE, INFINITE) };
        let mut depth = self.root_depth;
        loop {
            let score = self.search_root(simd, root_node(depth, alpha, beta), moves, settled);
            let bound = Bound::of(score, alpha, beta);
            if self.stopped || bound == Bound::Exact {
                return;
            }
            self.publish_nodes();
            if let Some(supervisor) = &mut self.supervisor {
                let line = Line {
                    depth: self.root_depth as u32,
                    score: Score(score),
                    bound,
                    ..moves[settled].line.clone()
                };
                supervisor.report_bound(self.task, &mut self.game, line, moves[settled].choice);
            }

            width += width * parameters::aspiration_growth_percent() / 100;
            if width > WIDEST_WINDOW || is_decisive(score) {
                (alpha, beta, depth) = (-INFINITE, INFINITE, self.root_depth);
            } else if bound == Bound::Upper {
                (alpha, beta, depth) = (score - width, alpha.midpoint(beta), self.root_depth);
            } else {
                // A move that looks better than expected is confirmed sooner by a shallower search.
                (beta, depth) = (score + width, (depth - 1).max(self.root_depth - 3).max(1));
            }
        }
    }

    /// Alpha-beta over the moves after the first `settled`, of their best class, with no pruning.
    fn search_root<S: Simd>(
        &mut self,
        simd: S,
        mut node: Node,
        moves: &mut [RootMove],
        settled: usize,
    ) -> i32 {
        let class = moves[settled].choice.class;
        let end = moves.partition_point(|root_move| root_move.choice.class <= class);
        let moves = &mut moves[settled..end];
        let original_alpha = node.alpha;
        let evaluation = self.evaluate(simd, 0);
        let assessment = self.assess(&node, evaluation, self.probe(&node));
        self.frame_mut(2).cutoffs = 0;
        let mut best_score = -INFINITE;

        for index in 0..moves.len() {
            let chess_move = moves[index].choice.chess_move;
            if let Some(supervisor) = &mut self.supervisor {
                supervisor.begin_move(self.root_depth as u32, chess_move, settled + index + 1);
            }
            let candidate = self.candidate(&node, chess_move, index as i32 + 1);
            let nodes_before = self.nodes;
            let leaning = self.task.limits.leaning(chess_move);
            let asked = Node {
                alpha: shifted(node.alpha, -leaning),
                beta: shifted(node.beta, -leaning),
                ..node
            };
            let score = self.search_move(simd, &asked, &assessment, &candidate, 0, best_score);
            let score = shifted(score, leaning);
            moves[index].nodes += self.nodes - nodes_before;
            if self.stopped {
                return best_score;
            }

            best_score = best_score.max(score);
            if score > node.alpha {
                self.extend_variation(0, chess_move);
                let line = &mut moves[index].line;
                (line.depth, line.selective_depth) =
                    (self.root_depth as u32, self.deepest_ply as u32);
                (line.score, line.bound) = (Score(score), Bound::of(score, node.alpha, node.beta));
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
        if settled == 0 && self.task.limits.search_moves.is_empty() {
            let bound = Bound::of(best_score, original_alpha, node.beta);
            self.store(&node, &assessment, Some(moves[0].choice.chess_move), best_score, bound);
        }
        best_score
    }
}

fn shifted(score: i32, change: i32) -> i32 {
    if is_decisive(score) { score } else { score + change }
}

fn root_node(depth: i32, alpha: i32, beta: i32) -> Node {
    Node { kind: Kind::Pv, ply: 0, depth, alpha, beta, excluded: None }
}
