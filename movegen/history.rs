//! A position with the moves that led to it, which is what the repetition rule needs.

use super::{Move, Position, Undo};

/// A position and the moves that led to it, of which there may be any number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    position: Position,
    undos: Vec<Undo>,
}

impl History {
    /// A history that starts at `position`.
    pub fn new(position: Position) -> Self {
        Self { position, undos: Vec::new() }
    }

    /// The current position.
    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// A record of each ply played, oldest first.
    #[inline(always)]
    pub fn plies(&self) -> &[Undo] {
        &self.undos
    }

    /// Plays a move, which must be legal, as for [`Position::make`].
    #[inline(always)]
    pub fn push(&mut self, chess_move: Move) -> Undo {
        let undo = self.position.make(chess_move);
        self.undos.push(undo);
        undo
    }

    /// Passes the turn. Returns `None`, and changes nothing, when in check.
    #[inline]
    pub fn push_null(&mut self) -> Option<Undo> {
        let undo = self.position.make_null()?;
        self.undos.push(undo);
        Some(undo)
    }

    /// Takes back the last ply, if there is one.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Undo> {
        self.position.unmake(self.undos.last()?);
        self.undos.pop()
    }

    /// How often the current position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        1 + self.repetition_distances().count()
    }

    /// Whether the current position is drawn, or can be claimed as a draw: by a third occurrence,
    /// the fifty-move rule or insufficient material. Stalemate is not included.
    pub fn is_draw(&self) -> bool {
        self.is_draw_in_search(0)
    }

    /// The same, `ply` plies below the root of a search. A position that recurs inside the search
    /// counts at once, since whoever could repeat it once can repeat it again.
    #[inline(always)]
    pub(crate) fn is_draw_in_search(&self, ply: usize) -> bool {
        let mut distances = self.repetition_distances();
        distances.next().is_some_and(|distance| distance < ply || distances.next().is_some())
            || self.position.is_fifty_moves()
            || self.position.is_insufficient_material()
    }

    /// How many plies ago the current position stood on the board, nearest first.
    #[inline(always)]
    fn repetition_distances(&self) -> impl Iterator<Item = usize> {
        // Nothing recurs across a capture or a pawn move, and a null move is no way back.
        let reversible = self.undos.len().min(self.position.halfmove_clock() as usize);
        let rounds = self.undos[self.undos.len() - reversible..].rchunks_exact(2);
        rounds
            .take_while(|round| round[0].played.is_some() && round[1].played.is_some())
            .enumerate()
            .filter(|(_, round)| round[0].before.key == self.position.key())
            .map(|(index, _)| 2 * (index + 1))
    }
}

impl From<Position> for History {
    fn from(position: Position) -> Self {
        Self::new(position)
    }
}
