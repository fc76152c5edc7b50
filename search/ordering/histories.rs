//! Histories: how often a move has caused a cutoff elsewhere in the tree.

use crate::movegen::{Bitboard, Color, Move, Piece, Position, Square};

/// No history goes beyond this, in either direction.
const HISTORY_LIMIT: i32 = 16_384;

/// Pawn structures share this many rows of history.
const PAWN_STRUCTURES: usize = 512;

/// A piece and the square that it moved to, as one index. The default stands for no move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    pub const COUNT: usize = 12 * 64 + 1;

    #[inline(always)]
    pub fn new(piece: Piece, to: Square) -> Self {
        Self(((piece.color().index() * 6 + piece.kind().index()) * 64 + to.index()) as u16)
    }

    #[inline(always)]
    pub fn of(position: &Position, chess_move: Move) -> Self {
        Self::new(position.mover(chess_move), chess_move.to())
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// An index of up to half of [`Self::COUNT`], for where the side is known.
    #[inline(always)]
    pub fn index_within_side(self) -> usize {
        const HALF: usize = PieceTo::COUNT / 2;
        if self.index() < HALF { self.index() } else { self.index() - HALF }
    }
}

impl Default for PieceTo {
    fn default() -> Self {
        Self(Self::COUNT as u16 - 1)
    }
}

/// The circumstances that the history of a quiet move depends on.
#[derive(Clone, Copy, Default)]
pub struct QuietContext {
    /// The moves one, two and four plies ago.
    pub earlier: [PieceTo; 3],
    /// The squares that the opponent attacks.
    pub attacked: Bitboard,
    pub pawn_key: u64,
}

impl QuietContext {
    /// Whether no orthodox piece can take the mover after a quiet move: an unattacked origin hides none.
    #[inline(always)]
    pub fn is_out_of_reach(&self, chess_move: Move) -> bool {
        !self.attacked.contains(chess_move.from()) && !self.attacked.contains(chess_move.to())
    }
}

/// A table of zeros, built on the heap because it may not fit on the stack.
fn zeroed<T: bytemuck::Zeroable>() -> Box<T> {
    bytemuck::zeroed_box()
}

/// Adds a bonus, shrunk as the value nears `limit`, so that recent results outweigh old ones.
#[inline(always)]
pub fn nudge(value: &mut i16, bonus: i32, limit: i32) {
    let (old, bonus) = (i32::from(*value), bonus.clamp(-limit, limit));
    *value = (old + bonus - old * bonus.abs() / limit) as i16;
}

pub struct Histories {
    /// By side, origin and destination, and whether each of the two squares is attacked.
    quiet: Box<[[[i16; 4]; 64 * 64]; 2]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; PieceTo::COUNT]; PieceTo::COUNT]>,
    /// By the pawn structure and the move.
    pawn: Box<[[i16; PieceTo::COUNT]; PAWN_STRUCTURES]>,
    /// By the move and its victim.
    tactical: Box<[[i16; 6]; PieceTo::COUNT]>,
}

impl Default for Histories {
    fn default() -> Self {
        Self { quiet: zeroed(), continuation: zeroed(), pawn: zeroed(), tactical: zeroed() }
    }
}

impl Histories {
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.quiet);
        bytemuck::write_zeroes(&mut *self.continuation);
        bytemuck::write_zeroes(&mut *self.pawn);
        bytemuck::write_zeroes(&mut *self.tactical);
    }

    #[inline(always)]
    pub fn quiet(&self, position: &Position, context: &QuietContext, chess_move: Move) -> i32 {
        let (squares, danger) = quiet_index(chess_move, context.attacked);
        let moved = PieceTo::of(position, chess_move).index();
        let [last, own_last, older] = context.earlier;
        i32::from(self.quiet[position.side_to_move().index()][squares][danger])
            + self.after(last, moved)
            + self.after(own_last, moved)
            + self.after(older, moved) / 2
    }

    /// How a quiet move has fared with the same pawns on the board. It serves for ordering alone.
    #[inline(always)]
    pub fn among_pawns(
        &self,
        position: &Position,
        context: &QuietContext,
        chess_move: Move,
    ) -> i32 {
        let moved = PieceTo::of(position, chess_move).index();
        self.pawn[context.pawn_key as usize % PAWN_STRUCTURES][moved].into()
    }

    #[inline(always)]
    fn after(&self, earlier: PieceTo, moved: usize) -> i32 {
        self.continuation[earlier.index()][moved].into()
    }

    #[inline(always)]
    pub fn tactical(&self, position: &Position, chess_move: Move) -> i32 {
        let (moved, victim) = tactical_index(position, chess_move);
        self.tactical[moved][victim].into()
    }

    /// Rewards or punishes a quiet move, in every table.
    #[inline(always)]
    pub fn update_quiet(
        &mut self,
        (moved, chess_move): (Piece, Move),
        context: &QuietContext,
        bonus: i32,
    ) {
        self.update_squares(moved.color(), chess_move, context.attacked, bonus);
        let moved = PieceTo::new(moved, chess_move.to()).index();
        nudge(
            &mut self.pawn[context.pawn_key as usize % PAWN_STRUCTURES][moved],
            bonus,
            HISTORY_LIMIT,
        );
        for earlier in context.earlier {
            if earlier != PieceTo::default() {
                nudge(&mut self.continuation[earlier.index()][moved], bonus, HISTORY_LIMIT);
            }
        }
    }

    /// The same in the table of origins and destinations alone.
    #[inline(always)]
    pub fn update_squares(
        &mut self,
        side: Color,
        chess_move: Move,
        attacked: Bitboard,
        bonus: i32,
    ) {
        let (squares, danger) = quiet_index(chess_move, attacked);
        nudge(&mut self.quiet[side.index()][squares][danger], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn update_tactical(&mut self, position: &Position, chess_move: Move, bonus: i32) {
        let (moved, victim) = tactical_index(position, chess_move);
        nudge(&mut self.tactical[moved][victim], bonus, HISTORY_LIMIT);
    }
}

#[inline(always)]
fn quiet_index(chess_move: Move, attacked: Bitboard) -> (usize, usize) {
    let (from, to) = (chess_move.from(), chess_move.to());
    let danger = usize::from(attacked.contains(from)) * 2 + usize::from(attacked.contains(to));
    (to.index() * 64 + from.index(), danger)
}

#[inline(always)]
fn tactical_index(position: &Position, chess_move: Move) -> (usize, usize) {
    let victim = position.piece_at(chess_move.to()).map_or(0, |victim| victim.kind().index());
    (PieceTo::of(position, chess_move).index(), victim)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::ordering::Threats;

    #[test]
    fn no_reply_lands_on_a_move_that_is_out_of_reach() {
        let start: Position =
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w - -".parse().unwrap();
        let mut checked = 0;
        for position in start.legal_moves().into_iter().map(|first| start.after(first)) {
            let attacked = Threats::by(&position, !position.side_to_move()).all;
            let context = QuietContext { attacked, ..QuietContext::default() };
            for quiet in position.legal_moves() {
                if !quiet.is_tactical() && context.is_out_of_reach(quiet) {
                    let replies = position.after(quiet).legal_moves();
                    let takes = |reply: &Move| reply.to() == quiet.to();
                    assert!(!replies.iter().any(takes), "{position}: {}", position.uci(quiet));
                    checked += 1;
                }
            }
        }
        assert!(checked > 100, "{checked}");
    }
}
