//! Settling mates of three and four with the solver, for a caller who names a depth or a mate.
//!
//! It takes thousands of nodes and more, so searches on the clock leave these mates to alpha-beta.

use super::Worker;
use super::root_moves::RootMoves;
use crate::movegen::Move;
use crate::search::Strength;
use crate::search::evaluation::Evaluator;
use crate::search::mate::Solver;

const MATE_IN_THREE_PLIES: usize = 5;

impl<E: Evaluator> Worker<'_, E> {
    /// Follows each iteration of the main thread.
    pub(super) fn settle_mates(&mut self, moves: &mut RootMoves) {
        let (limits, depth) = (self.task.limits, self.root_depth as u32);
        if self.supervisor.is_none() || limits.strength != Strength::FULL {
            return;
        }
        if limits.depth.is_some() && depth as usize == MATE_IN_THREE_PLIES {
            self.solve(moves, MATE_IN_THREE_PLIES);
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
        let candidates: Vec<Move> =
            moves.rivals(0).iter().map(|rival| rival.choice.chess_move).collect();
        let (root, depth) = (self.task.root, self.root_depth as u32);
        let mut visit = || {
            if self.nodes >= self.next_poll {
                self.poll();
            }
            self.nodes += u64::from(!self.stopped);
            !self.stopped
        };
        let mut solver = Solver::new(root, &mut visit);
        let proofs: Option<Vec<_>> = if plies.is_multiple_of(2) {
            candidates.iter().map(|&each| solver.loss_by(each, plies)).collect()
        } else {
            candidates.iter().find_map(|&each| solver.win_by(each, plies)).map(|proof| vec![proof])
        };
        moves.adopt(&proofs.unwrap_or_default(), depth);
    }
}
