//! The usual perft table: what the last moves of the sequences do.

use super::{Handle, PerftError};
use crate::movegen::{Move, Position};

/// The sequences of one length, by their last move.
///
/// They are counted one at a time, so no field could fill its 64 bits in a thousand years.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// All of them.
    pub nodes: u64,
    /// Captures, en passant included.
    pub captures: u64,
    /// Captures en passant.
    pub en_passant: u64,
    /// Castling moves.
    pub castles: u64,
    /// Promotions.
    pub promotions: u64,
    /// Checks of every kind.
    pub checks: u64,
    /// Single checks by a piece that did not move.
    pub discovered_checks: u64,
    /// Checks by more than one piece.
    pub double_checks: u64,
    /// Checkmates.
    pub mates: u64,
}

impl Stats {
    pub(super) fn tally(
        position: &mut Position,
        depth: u32,
        handle: &Handle,
    ) -> Result<Self, PerftError> {
        if depth == 0 {
            return Ok(Self { nodes: 1, ..Self::default() });
        }
        handle.check()?;
        let mut sum = Self::default();
        for &chess_move in &position.legal_moves() {
            let undo = position.make(chess_move);
            let stats = match depth {
                1 => Ok(Self::of_last_move(chess_move, position)),
                _ => Self::tally(position, depth - 1, handle),
            };
            position.unmake(&undo);
            sum = sum.plus(stats?);
        }
        Ok(sum)
    }

    #[inline]
    fn of_last_move(last_move: Move, after: &Position) -> Self {
        let checkers = after.checkers();
        // Castling uncovers no check but that of its own rook, which has moved.
        let is_direct = last_move.is_castling() || checkers.contains(last_move.to());
        Self {
            nodes: 1,
            captures: last_move.is_capture().into(),
            en_passant: last_move.is_en_passant().into(),
            castles: last_move.is_castling().into(),
            promotions: last_move.promotion().is_some().into(),
            checks: checkers.any().into(),
            discovered_checks: (checkers.count() == 1 && !is_direct).into(),
            double_checks: checkers.has_several().into(),
            mates: after.is_checkmate().into(),
        }
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            captures: self.captures + other.captures,
            en_passant: self.en_passant + other.en_passant,
            castles: self.castles + other.castles,
            promotions: self.promotions + other.promotions,
            checks: self.checks + other.checks,
            discovered_checks: self.discovered_checks + other.discovered_checks,
            double_checks: self.double_checks + other.double_checks,
            mates: self.mates + other.mates,
        }
    }
}
