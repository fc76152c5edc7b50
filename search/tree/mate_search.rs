//! Asking the solver for mates that alpha-beta may overlook.
//!
//! Settling mates of three and four takes thousands of nodes and more, so that is only done for a
//! caller who names a depth or a mate. A try with checks alone is cheap enough for any search.

use super::Worker;
use super::root_moves::RootMoves;
use crate::movegen::Move;
use crate::search::evaluation::Evaluator;
use crate::search::mate::{Proof, Solver};

const MATE_IN_THREE_PLIES: usize = 5;

/// The nodes that checks alone may take after an iteration. Most positions run out of checks long
/// before, and a search that has gone further can afford more.
fn checking_nodes(depth: u32) -> Option<u64> {
    match depth {
        6 => Some(1000),
        10 => Some(12_000),
        _ => None,
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// Follows each iteration of the main thread.
    pub(super) fn settle_mates(&mut self, moves: &mut RootMoves) {
        let (limits, depth) = (self.task.limits, self.root_depth as u32);
        if self.supervisor.is_none() || !self.task.has_solver {
            return;
        }
        if limits.depth.is_some() && depth as usize == MATE_IN_THREE_PLIES {
            self.solve(moves, MATE_IN_THREE_PLIES);
        }
        if let Some(nodes) = checking_nodes(depth).filter(|_| !limits.is_hasty()) {
            self.adopt_from_solver(moves, nodes, |solver, candidates| {
                solver.win_by_checks(candidates).map(|proof| vec![proof])
            });
        }
        // Alpha-beta has the first try, since it is mostly far quicker.
        if let Some(wanted) = limits.mate_to_settle().filter(|_| depth == limits.last_depth()) {
            (1..=2 * wanted as usize).for_each(|plies| self.solve(moves, plies));
        }
    }

    /// Looks for a mate of `plies`, unless one as short is known. An even number means being mated.
    fn solve(&mut self, moves: &mut RootMoves, plies: usize) {
        if moves[0].line.score.mate_plies().is_some_and(|known| known <= plies) {
            return;
        }
        self.adopt_from_solver(moves, u64::MAX, |mut solver, candidates| {
            let mut candidates = candidates.iter();
            if plies.is_multiple_of(2) {
                candidates.map(|&each| solver.loss_by(each, plies)).collect()
            } else {
                candidates.find_map(|&each| solver.win_by(each, plies)).map(|proof| vec![proof])
            }
        });
    }

    /// Keeps what `prove` finds within `most_nodes`, among the moves that compete for first place.
    fn adopt_from_solver(
        &mut self,
        moves: &mut RootMoves,
        most_nodes: u64,
        prove: impl FnOnce(Solver, &[Move]) -> Option<Vec<Proof>>,
    ) {
        let candidates: Vec<Move> =
            moves.rivals(0).iter().map(|rival| rival.choice.chess_move).collect();
        let (root, depth) = (self.task.root, self.root_depth as u32);
        let last_node = self.nodes.saturating_add(most_nodes);
        let mut visit = || {
            if self.nodes >= self.next_poll {
                self.poll();
            }
            let goes_on = !self.stopped && self.nodes < last_node;
            self.nodes += u64::from(goes_on);
            goes_on
        };
        let proofs = prove(Solver::new(root, &mut visit), &candidates);
        moves.adopt(&proofs.unwrap_or_default(), depth);
    }
}
