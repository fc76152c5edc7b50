//! Short mates, proved by trying every move, so that no pruning and no limit can hide one.
//!
//! A win by a variant's rule counts as a mate, and a draw that can be claimed as a defence.

use crate::movegen::{History, Move};
use crate::search::Control;

/// The longest mate, in moves, that is never overlooked.
pub const SHORT_MATE: u32 = 3;

/// Once its control is stopped it finds nothing, and its answers must be thrown away.
pub struct Prover<'control>(pub &'control Control);

impl Prover<'_> {
    /// The quickest mate within so many moves for the side to move, against the longest defence.
    pub fn mate(&self, history: &mut History, within: u32) -> Option<Vec<Move>> {
        let (moves, first) =
            (1..=within).find_map(|moves| Some((moves, self.mating_move(history, moves)?)))?;
        let rest = after(history, first, |history| self.longest_defence(history, moves - 1));
        Some([vec![first], rest].concat())
    }

    /// The line that puts off longest a mate that comes within so many moves.
    pub fn longest_defence(&self, history: &mut History, within: u32) -> Vec<Move> {
        let lines = history.position().legal_moves().into_iter().filter_map(|reply| {
            let rest = after(history, reply, |history| self.mate(history, within))?;
            Some([vec![reply], rest].concat())
        });
        lines.max_by_key(Vec::len).unwrap_or_default()
    }

    /// Whether the opponent has a short mate after this move.
    pub fn allows_mate(&self, history: &mut History, chess_move: Move) -> bool {
        after(history, chess_move, |history| {
            !history.is_draw()
                && (1..=SHORT_MATE).any(|moves| self.mating_move(history, moves).is_some())
        })
    }

    /// Whether this move mates, or begins a mate within so many moves.
    pub fn mates(&self, history: &mut History, chess_move: Move, within: u32) -> bool {
        after(history, chess_move, |history| self.is_mated(history, within - 1))
    }

    fn mating_move(&self, history: &mut History, within: u32) -> Option<Move> {
        if self.0.is_stopped() {
            return None;
        }
        let mut moves = history.position().legal_moves().into_iter();
        moves.find(|&chess_move| self.mates(history, chess_move, within))
    }

    /// Whether the side to move has lost, or loses within so many of the opponent's moves.
    fn is_mated(&self, history: &mut History, within: u32) -> bool {
        let position = history.position();
        if let Some(winner) = position.variant_winner() {
            return winner != position.side_to_move();
        }
        if within == 0 || history.is_draw() {
            return position.is_checkmate();
        }
        let replies = position.legal_moves();
        if replies.is_empty() {
            return position.is_checkmate();
        }
        replies.into_iter().all(|reply| {
            after(history, reply, |history| {
                !history.is_draw() && self.mating_move(history, within).is_some()
            })
        })
    }
}

fn after<T>(history: &mut History, chess_move: Move, look: impl FnOnce(&mut History) -> T) -> T {
    history.push(chess_move);
    let seen = look(history);
    history.pop();
    seen
}
