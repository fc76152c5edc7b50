//! The lane counter: the last plies of a perft, with a position in each lane of a vector.
//!
//! It works breadth first. A [`Batch`] of positions is read a vector at a time, and the children of
//! each vector are packed into the next batch, so that vectors stay full whatever the number of
//! moves. At the last ply moves are counted and not played. Counts then flow back to the parents.
//!
//! | File       | Job                                                          |
//! |------------|--------------------------------------------------------------|
//! | `sets`     | steps and rays, with no tables                               |
//! | `boards`   | a position in four words                                     |
//! | `legal`    | checks, pins, castling and en passant                        |
//! | `count`    | the number of legal moves                                    |
//! | `children` | the positions after them                                     |
//! | `forecast` | the replies to a calm move, which is then not played         |
//! | `weights`  | what the forecast adds and subtracts                         |
//! | `batch`    | packing positions, and unpacking their counts                |
//!
//! This is a second move generator, on purpose, and the tests compare it with the first. Its small
//! functions are `#[inline(always)]` so that they are compiled with the instructions of the
//! `vectorized!` block that calls them.

mod batch;
mod boards;
mod children;
mod count;
mod forecast;
mod legal;
mod sets;
mod weights;

use arrayvec::ArrayVec;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use self::batch::Batch;
use self::children::push_children;
use self::count::count_moves;
use self::legal::Legal;
use self::sets::Sets;
use super::table::{Key, PerftTable};
use super::{PerftError, Shared};
use crate::movegen::{Position, SimdLevel, vectorized};

/// Counts positions of standard chess and Chess960, on one thread.
pub struct LaneCounter {
    level: SimdLevel,
    /// Two for each ply: the positions, and those of them that the hash table does not know.
    batches: Vec<Batch>,
}

impl LaneCounter {
    /// Deep enough to fill the vectors. It is also too shallow for a count to overflow, or for a
    /// batch to hold two transposed positions that the hash table could have merged.
    pub const MAX_DEPTH: u32 = 4;

    pub fn new(level: SimdLevel) -> Self {
        Self { level, batches: Vec::new() }
    }

    /// Counts to a `depth` from 1 to [`Self::MAX_DEPTH`].
    pub fn count(
        &mut self,
        position: &Position,
        depth: u32,
        shared: Shared,
    ) -> Result<u64, PerftError> {
        let needed = depth as usize * if shared.table.is_some() { 2 } else { 1 };
        self.batches.resize_with(needed.max(self.batches.len()), Batch::new);
        let (root, spare) = take_batch(&mut self.batches);
        root.push_one(boards::pack(position));
        dispatch!(self.level.level(), simd => count_each(simd, root, depth, spare, shared))?;
        Ok(root.counts()[0])
    }
}

/// An empty batch, and those that remain.
fn take_batch(spare: &mut [Batch]) -> (&mut Batch, &mut [Batch]) {
    let (batch, rest) = spare.split_first_mut().expect("there are batches for every ply");
    batch.clear();
    (batch, rest)
}

/// Sets the count of every position of `batch`.
fn count_each<S: Simd>(
    simd: S,
    batch: &mut Batch,
    depth: u32,
    spare: &mut [Batch],
    shared: Shared,
) -> Result<(), PerftError> {
    match shared.table {
        _ if depth == 1 => count_last_ply(simd, batch),
        Some(table) => count_through_table(simd, batch, depth, spare, shared, table)?,
        None => count_through_children(simd, batch, depth, spare, shared)?,
    }
    Ok(())
}

fn count_last_ply<S: Simd>(simd: S, batch: &mut Batch) {
    vectorized!(simd, {
        batch.pad();
        for start in (0..batch.len()).step_by(Sets::<S>::LEN) {
            let counts = count_moves(&Legal::new(batch.boards(simd, start)));
            batch.set_counts::<S>(start, counts);
        }
    })
}

/// A vector of parents whose children wait in a batch.
struct Family<S: Simd> {
    start: usize,
    pushes: usize,
    /// What the children that were never played add to the counts.
    foreseen: Sets<S>,
}

fn count_through_children<S: Simd>(
    simd: S,
    parents: &mut Batch,
    depth: u32,
    spare: &mut [Batch],
    shared: Shared,
) -> Result<(), PerftError> {
    vectorized!(simd, {
        parents.pad();
        let mut starts = (0..parents.len()).step_by(Sets::<S>::LEN);
        while starts.len() > 0 {
            shared.handle.check()?;
            let (children, spare) = take_batch(spare);
            let mut families = ArrayVec::<Family<S>, 32>::new();
            for start in starts.by_ref() {
                let earlier = children.pushes();
                let foreseen = push_children(parents.boards(simd, start), depth == 2, children);
                families.push(Family { start, pushes: children.pushes() - earlier, foreseen });
                if children.is_long_enough() || families.is_full() {
                    break;
                }
            }
            count_each(simd, children, depth - 1, spare, shared)?;
            let mut counts = children.unpack();
            for family in &families {
                let played = counts.sum(simd, family.pushes);
                parents.set_counts::<S>(family.start, played + family.foreseen);
            }
        }
        Ok(())
    })
}

/// Looks a whole batch up before counting any of it, so that the cache misses overlap and the
/// positions that remain still fill their vectors.
fn count_through_table<S: Simd>(
    simd: S,
    batch: &mut Batch,
    depth: u32,
    spare: &mut [Batch],
    shared: Shared,
    table: &PerftTable,
) -> Result<(), PerftError> {
    vectorized!(simd, {
        let mut keys = vec![Key::default(); batch.len()];
        for (index, key) in keys.iter_mut().enumerate() {
            *key = Key::new(batch.words(index), depth);
            table.prefetch(simd.level(), *key);
        }

        // About half of the positions are known, so a branch on that would often be mispredicted.
        let mut indexes = vec![0; keys.len()];
        let mut misses = 0;
        for (index, &key) in keys.iter().enumerate() {
            let known = table.get(key);
            batch.counts()[index] = known.unwrap_or(0);
            indexes[misses] = index;
            misses += usize::from(known.is_none());
        }
        indexes.truncate(misses);

        let (unknown, spare) = take_batch(spare);
        indexes.iter().for_each(|&index| unknown.push_one(batch.words(index)));
        count_through_children(simd, unknown, depth, spare, shared)?;
        for (index, &count) in indexes.into_iter().zip(unknown.counts().iter()) {
            batch.counts()[index] = count;
            table.insert(keys[index], count);
        }
        Ok(())
    })
}
