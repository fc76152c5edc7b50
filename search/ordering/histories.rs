//! Histories: how often a move has caused a cutoff elsewhere in the tree.

use fearless_simd::Simd;

use crate::movegen::simd::prefetch;
use crate::movegen::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};
use crate::system::memory::LargeArray;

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
        Self((piece.index() * 64 + to.index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// An index of up to half of [`Self::COUNT`], for where the side is known.
    #[inline(always)]
    pub fn index_within_side(self) -> usize {
        self.index() / 128 * 64 + self.index() % 64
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
    /// The moves one, two, four and six plies ago.
    pub earlier: [PieceTo; 4],
    /// The squares that the opponent attacks.
    pub attacked: Bitboard,
    pub pawn_key: u64,
}

impl QuietContext {
    #[inline(always)]
    fn pawn_row(&self) -> usize {
        PieceTo::COUNT + self.pawn_key as usize % PAWN_STRUCTURES
    }
}

/// What the history of a capture or a promotion is kept under: the piece, its destination, its
/// victim, and whether it can be taken there.
#[derive(Clone, Copy)]
pub struct TacticalSlot(usize);

impl TacticalSlot {
    const COUNT: usize = PieceTo::COUNT * 6 * 2;

    #[inline(always)]
    pub fn new(
        (mover, chess_move): (Piece, Move),
        victim: Option<Piece>,
        attacked: Bitboard,
    ) -> Self {
        let moved = PieceTo::new(mover, chess_move.to()).index();
        let victim = victim.map_or(0, |victim| victim.kind().index());
        Self((moved * 6 + victim) * 2 + usize::from(attacked.contains(chess_move.to())))
    }

    #[inline(always)]
    pub fn of(position: &Position, chess_move: Move, attacked: Bitboard) -> Self {
        let victim = position.piece_at(chess_move.to());
        Self::new((position.mover(chess_move), chess_move), victim, attacked)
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

/// What a history is worth, if 1024 points of it are worth `weight`.
#[inline(always)]
pub fn weighted(history: i32, weight: i32) -> i32 {
    history * weight / 1024
}

/// A history for each piece and destination.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([[i16; 64]; 12]);

impl Default for Row {
    fn default() -> Self {
        Self([[0; 64]; 12])
    }
}

impl Row {
    #[inline(always)]
    fn get(&self, mover: Piece, chess_move: Move) -> i32 {
        self.0[mover.index()][chess_move.to().index()].into()
    }

    #[inline(always)]
    fn update(&mut self, mover: Piece, chess_move: Move, bonus: i32) {
        nudge(&mut self.0[mover.index()][chess_move.to().index()], bonus, HISTORY_LIMIT);
    }
}

/// The parts of the histories that bear on one node's quiet moves.
pub struct QuietRows<'histories> {
    squares: &'histories [[i16; 64 * 64]; 4],
    attacked: Bitboard,
    continuations: [&'histories Row; 4],
    pawn: &'histories Row,
}

impl QuietRows<'_> {
    #[inline(always)]
    pub fn history(&self, mover: Piece, chess_move: Move) -> i32 {
        let (squares, danger) = quiet_index(chess_move, self.attacked);
        let [last, own_last, older, _] = self.continuations;
        i32::from(self.squares[danger][squares])
            + last.get(mover, chess_move)
            + own_last.get(mover, chess_move)
            + (older.get(mover, chess_move) >> 1)
    }

    /// How a move has fared with the same pawns on the board, and three turns after the same move.
    /// These say too little to prune by, and serve for ordering alone.
    #[inline(always)]
    pub fn hints(&self, mover: Piece, chess_move: Move) -> i32 {
        let [.., oldest] = self.continuations;
        self.pawn.get(mover, chess_move) + (oldest.get(mover, chess_move) >> 1)
    }

    /// Starts loading the rows, which seldom stay in the cache, for a side's own half of the board.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, side: Color) {
        let [last, own_last, older, oldest] = self.continuations;
        for row in [last, own_last, older, oldest, self.pawn] {
            for kind in PieceKind::ALL {
                prefetch(simd.level(), &row.0[Piece::new(side, kind).index()][32 * side.index()]);
            }
        }
    }
}

pub struct Histories {
    /// By side, by whether each of the two squares is attacked, and by origin and destination.
    quiet: Box<[[[i16; 64 * 64]; 4]; 2]>,
    /// Continuation history has a row for each earlier move, and pawn history for each structure.
    rows: LargeArray<Row, { PieceTo::COUNT + PAWN_STRUCTURES }>,
    tactical: Box<[i16; TacticalSlot::COUNT]>,
}

impl Default for Histories {
    fn default() -> Self {
        Self { quiet: zeroed(), rows: LargeArray::new(std::iter::empty()), tactical: zeroed() }
    }
}

impl Histories {
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.quiet);
        self.rows.fill(Row::default());
        bytemuck::write_zeroes(&mut *self.tactical);
    }

    #[inline(always)]
    pub fn quiet_rows(&self, position: &Position, context: &QuietContext) -> QuietRows<'_> {
        let [last, own_last, older, oldest] = context.earlier;
        let after = |earlier: PieceTo| &self.rows[earlier.index()];
        QuietRows {
            squares: &self.quiet[position.side_to_move().index()],
            attacked: context.attacked,
            continuations: [after(last), after(own_last), after(older), after(oldest)],
            pawn: &self.rows[context.pawn_row()],
        }
    }

    #[inline(always)]
    pub fn tactical(&self, slot: TacticalSlot) -> i32 {
        self.tactical[slot.0].into()
    }

    /// Rewards or punishes a quiet move, whatever came before it.
    #[inline(always)]
    pub fn update_quiet(
        &mut self,
        (moved, chess_move): (Piece, Move),
        context: &QuietContext,
        bonus: i32,
    ) {
        self.update_squares(moved.color(), chess_move, context.attacked, bonus);
        self.rows[context.pawn_row()].update(moved, chess_move, bonus);
    }

    /// The same as a sequel to each of the earlier moves.
    #[inline(always)]
    pub fn update_continuations(
        &mut self,
        (moved, chess_move): (Piece, Move),
        context: &QuietContext,
        bonus: i32,
    ) {
        for earlier in context.earlier {
            if earlier != PieceTo::default() {
                self.rows[earlier.index()].update(moved, chess_move, bonus);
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
        nudge(&mut self.quiet[side.index()][danger][squares], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn update_tactical(&mut self, slot: TacticalSlot, bonus: i32) {
        nudge(&mut self.tactical[slot.0], bonus, HISTORY_LIMIT);
    }
}

#[inline(always)]
fn quiet_index(chess_move: Move, attacked: Bitboard) -> (usize, usize) {
    let (from, to) = (chess_move.from(), chess_move.to());
    let danger = usize::from(attacked.contains(from)) * 2 + usize::from(attacked.contains(to));
    (from.index() * 64 + to.index(), danger)
}
