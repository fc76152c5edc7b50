//! Short mates, proved by the search's solver, so that no pruning and no limit can hide one.

use crate::movegen::{History, Move};
use crate::search::Control;
use crate::search::mate::{Proof, Solver};

/// The longest mate, in moves, that is never overlooked.
pub const SHORT_MATE: u32 = 3;
const SHORT_MATE_PLIES: usize = 2 * SHORT_MATE as usize;

/// Once its control is stopped it finds nothing, and its answers must be thrown away.
pub struct Prover<'control>(pub &'control Control);

impl Prover<'_> {
    /// The quickest short mate for the side to move, against the longest defence.
    pub fn mate(&self, history: &History) -> Option<Vec<Move>> {
        let moves = history.position().legal_moves();
        self.solve(history, |solver| {
            let mut lengths = (1..SHORT_MATE_PLIES).step_by(2);
            lengths.find_map(|plies| moves.iter().find_map(|&first| solver.win_by(first, plies)))
        })
    }

    /// The line that puts off a short mate longest, of those that end in one.
    pub fn longest_defence(&self, history: &History) -> Vec<Move> {
        let moves = history.position().legal_moves();
        let longest = self.solve(history, |solver| {
            let proofs = moves.iter().filter_map(|&first| solver.loss_by(first, SHORT_MATE_PLIES));
            proofs.max_by_key(Proof::plies)
        });
        longest.unwrap_or_default()
    }

    /// Whether the opponent has a short mate after this move.
    pub fn allows_mate(&self, history: &History, chess_move: Move) -> bool {
        self.solve(history, |solver| solver.loss_by(chess_move, SHORT_MATE_PLIES)).is_some()
    }

    /// Whether this move mates, or begins a mate within so many moves.
    pub fn mates(&self, history: &History, chess_move: Move, within: u32) -> bool {
        self.solve(history, |solver| solver.win_by(chess_move, 2 * within as usize - 1)).is_some()
    }

    fn solve(
        &self,
        history: &History,
        prove: impl FnOnce(&mut Solver) -> Option<Proof>,
    ) -> Option<Vec<Move>> {
        let proof = prove(&mut Solver::new(history, &mut || !self.0.is_stopped()))?;
        Some(proof.moves().collect())
    }
}
