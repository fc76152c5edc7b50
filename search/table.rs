//! The transposition table: what earlier searching found out about a position.
//!
//! Threads share it without locks. An entry is one atomic word, so none is ever read half-written.
//! Two keys can still collide, so every move read from here is tested for legality.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use super::Bound;
use super::score::is_decisive;
use crate::memory::allocate_table;
use crate::movegen::simd::prefetch;
use crate::movegen::{AllocationError, Move};

const SLOTS: usize = 4;
const GENERATIONS: u8 = 32;

/// In choosing what to evict, each search that an entry is old costs it this much depth.
const DEPTH_PER_AGE: i32 = 4;
/// A shallower result replaces a deeper one of the same position, unless it is this much shallower.
const REPLACEMENT_SLACK: i32 = 4;

/// The slots that one key may use. They fill half a cache line, so a probe misses at most once.
#[derive(Default)]
#[repr(align(32))]
struct Cluster([AtomicU64; SLOTS]);

const _: () = assert!(size_of::<Cluster>() == 32);

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best_move: Option<Move>,
    pub score: i32,
    pub bound: Bound,
    /// Zero for quiescence.
    pub depth: i32,
    /// Whether the position has ever been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the score tells on which side of `threshold` the true value lies.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound.settles(self.score, threshold)
    }
}

/// An entry in 64 bits. From the lowest: move 16, score 16, key check 16, depth 8, bound 2,
/// principal variation 1, generation 5. The depth is stored plus one, so only an empty slot is zero.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(key: u64, entry: Entry, generation: u8) -> Self {
        Self(
            u64::from(entry.best_move.map_or(0, Move::to_bits))
                | u64::from(entry.score as u16) << 16
                | u64::from(key as u16) << 32
                | (entry.depth.clamp(0, 254) as u64 + 1) << 48
                | (entry.bound as u64) << 56
                | u64::from(entry.was_pv) << 58
                | u64::from(generation) << 59,
        )
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        Entry {
            best_move: Move::from_bits(self.0 as u16),
            score: i32::from((self.0 >> 16) as i16),
            depth: i32::from((self.0 >> 48) as u8) - 1,
            bound: match self.0 >> 56 & 3 {
                0 => Bound::Exact,
                1 => Bound::Lower,
                _ => Bound::Upper,
            },
            was_pv: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn is_for(self, key: u64) -> bool {
        (self.0 >> 32) as u16 == key as u16 && !self.is_empty()
    }

    #[inline(always)]
    fn age(self, generation: u8) -> i32 {
        i32::from(generation.wrapping_sub((self.0 >> 59) as u8) % GENERATIONS)
    }
}

pub struct Table {
    clusters: Vec<Cluster>,
    generation: u8,
    /// Clearing gigabytes takes long, so it is skipped when no search has written since.
    is_clean: bool,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Self, AllocationError> {
        Ok(Self { clusters: allocate_table(megabytes.max(1))?, generation: 0, is_clean: true })
    }

    /// Becomes an empty table of another size, even if the two would not fit in memory together.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), AllocationError> {
        if let growth @ 1.. = megabytes.saturating_sub(self.megabytes()) {
            let Err(error) = Self::new(megabytes).map(|larger| *self = larger) else {
                return Ok(());
            };
            Self::new(growth).map_err(|_| error)?;
        }
        // One cluster is still a table, should another program take the memory in the meantime.
        self.clusters = vec![Cluster::default()];
        *self = Self::new(megabytes)?;
        Ok(())
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(self.clusters.as_slice()) >> 20
    }

    pub fn clear(&mut self) {
        if !self.is_clean {
            self.clusters.fill_with(Cluster::default);
        }
        self.generation = 0;
        self.is_clean = true;
    }

    pub fn begin_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
        self.is_clean = false;
    }

    /// The high bits of the key choose the cluster, for a table of any size. The low bits check it.
    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    /// Starts loading a key's cluster into the cache.
    #[inline(always)]
    pub fn prefetch(&self, simd: impl Simd, key: u64) {
        prefetch(simd.level(), self.cluster(key));
    }

    /// Looks up a position that is `ply` plies from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut slots = self.cluster(key).0.iter().map(|slot| Packed(slot.load(Relaxed)));
        let entry = slots.find(|packed| packed.is_for(key))?.entry();
        Some(Entry { score: shift(entry.score, -(ply as i32)), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        // Take the position's own slot if it has one, and otherwise the one that is worth least.
        let slots = &self.cluster(key).0;
        let mut least = i32::MAX;
        for (index, slot) in (0..).zip(slots) {
            let packed = Packed(slot.load(Relaxed));
            let worth = packed.entry().depth - DEPTH_PER_AGE * packed.age(self.generation);
            let worth = if packed.is_for(key) { i16::MIN.into() } else { worth };
            least = least.min(worth * SLOTS as i32 + index);
        }
        let slot = &slots[least as usize % SLOTS];

        entry.score = shift(entry.score, ply as i32);
        let packed = Packed(slot.load(Relaxed));
        if packed.is_for(key) {
            let old = packed.entry();
            entry.best_move = entry.best_move.or(old.best_move);
            let slack = REPLACEMENT_SLACK + 2 * i32::from(entry.was_pv);
            let is_current = packed.age(self.generation) == 0;
            if is_current && old.depth >= entry.depth + slack && entry.bound != Bound::Exact {
                entry = Entry { best_move: entry.best_move, ..old };
            }
        }
        slot.store(Packed::new(key, entry, self.generation).0, Relaxed);
    }

    /// The thousandths of the table that the current search has written, judged from a sample.
    pub fn fullness(&self, nodes: u64) -> u32 {
        // Reading the sample would take a good part of a short search, whose nodes say about as much.
        const SHORT_SEARCH: u64 = 4096;
        if nodes < SHORT_SEARCH {
            return (nodes * 1000 / (self.clusters.len() * SLOTS) as u64).min(1000) as u32;
        }
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.0).take(1000);
        let packed = sample.map(|data| Packed(data.load(Relaxed)));
        packed.filter(|packed| !packed.is_empty() && packed.age(self.generation) == 0).count()
            as u32
    }
}

/// A proven score counts plies from the root, but is stored counting from its own position, which
/// another search may reach at another ply.
#[inline(always)]
fn shift(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::mate_in;

    const ENTRY: Entry =
        Entry { best_move: None, score: -17, bound: Bound::Upper, depth: 9, was_pv: true };

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = Table::new(1).unwrap();
        table.begin_search();
        for (key, bound) in (1..).zip([Bound::Exact, Bound::Lower, Bound::Upper]) {
            let entry = Entry { bound, best_move: Move::from_bits(0xf123), ..ENTRY };
            table.store(key << 50 | 7, 3, entry);
            assert_eq!(table.probe(key << 50 | 7, 5), Some(entry));
            assert_eq!(table.probe(key << 50 | 8, 5), None);
        }
        table.clear();
        assert_eq!(table.probe(1 << 50 | 7, 0), None);
        assert_eq!(table.probe(0, 0), None);
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_stored_position() {
        let table = Table::new(1).unwrap();
        for sign in [1, -1] {
            table.store(42, 4, Entry { score: sign * mate_in(9), ..ENTRY });
            assert_eq!(table.probe(42, 2).unwrap().score, sign * mate_in(7));
        }
    }
}
