//! Walking the tree with the search's generator, as far as the lanes or down to the leaves.

use fearless_simd::{Simd, dispatch};

use super::lanes::LaneCounter;
use super::table::Key;
use super::{PerftError, Shared, add};
use crate::movegen::{MoveList, Position, SimdLevel};

/// One thread's counter.
pub struct Walker<'a> {
    pub lanes: Option<LaneCounter>,
    pub shared: Shared<'a>,
}

impl Walker<'_> {
    pub fn count(&mut self, position: &mut Position, depth: u32) -> Result<u64, PerftError> {
        match (&mut self.lanes, depth) {
            (_, 0) => Ok(1),
            (Some(lanes), ..=LaneCounter::MAX_DEPTH) => lanes.count(position, depth, self.shared),
            (None, 1) => Ok(position.legal_moves().len() as u64),
            _ => self.recall_or_count(position, depth),
        }
    }

    fn recall_or_count(&mut self, position: &mut Position, depth: u32) -> Result<u64, PerftError> {
        let Some(table) = self.shared.table else { return self.count_children(position, depth) };
        let key = Key::of_position(position, depth);
        if let Some(count) = table.get(key) {
            return Ok(count);
        }
        let count = self.count_children(position, depth)?;
        table.insert(key, count);
        Ok(count)
    }

    fn count_children(&mut self, position: &mut Position, depth: u32) -> Result<u64, PerftError> {
        self.shared.handle.check()?;
        if depth == 2 {
            return Ok(
                dispatch!(SimdLevel::chosen().level(), simd => count_two_plies(simd, position)),
            );
        }
        let mut sum = 0;
        for &chess_move in &position.legal_moves() {
            let undo = position.make(chess_move);
            let count = self.count(position, depth - 1);
            position.unmake(&undo);
            sum = add(sum, count?)?;
        }
        Ok(sum)
    }
}

/// Plays each move, and counts the replies as the generator finds them, a set at a time.
#[inline(always)]
fn count_two_plies<S: Simd>(simd: S, position: &mut Position) -> u64 {
    let (mut moves, mut count) = (MoveList::default(), 0);
    position.list_legal(simd, &mut moves);
    for &chess_move in &moves {
        let undo = position.make(chess_move);
        count += u64::from(position.count_legal());
        position.unmake(&undo);
    }
    count
}
