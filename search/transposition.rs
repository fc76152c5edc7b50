//! The transposition table: what earlier searching found out about a position.
//!
//! Threads share it without locks. An entry is one atomic word, so none is ever read half-written.
//! Two keys can still collide, or a race can pair one key with another's entry, so every move read
//! from here is tested for legality.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};

use fearless_simd::Simd;

use super::Bound;
use super::score::is_decisive;
use crate::movegen::simd::prefetch;
use crate::movegen::{AllocationError, Move, Position};
use crate::system::memory::allocate_table;

const SLOTS: usize = 3;
const GENERATIONS: u8 = 32;

/// In choosing what to evict, each search that an entry is old costs it this much depth.
const DEPTH_PER_AGE: i32 = 4;
/// A shallower result replaces a deeper one of the same position, unless it is this much shallower.
const REPLACEMENT_SLACK: i32 = 4;

/// What to mix into a key. As the fifty-move rule nears, the same position is worth ever less, so
/// keys hold the clock: in coarse steps at first, and at last exactly.
#[inline(always)]
pub fn clock_key(position: &Position) -> u64 {
    let step = match position.halfmove_clock() {
        0..32 => 0,
        clock @ 32..80 => clock / 8,
        clock => clock,
    };
    u64::from(step).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The slots that one key may use. They fill half a cache line, so a probe misses at most once.
#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    slots: [AtomicU64; SLOTS],
    /// The low bits of each slot's key.
    checks: [AtomicU16; SLOTS],
}

const _: () = assert!(size_of::<Cluster>() == 32);

/// What the table holds for one position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    /// The evaluator's estimate, which costs more to work out than to look up.
    pub estimate: Option<i32>,
    pub entry: Option<Entry>,
}

/// What a search of one position has found.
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

/// What a slot holds, in 64 bits. From the lowest: move 16, score 16, evaluation 16, depth 8, bound 2,
/// principal variation 1, generation 5. The depth is stored plus two: one stands for an evaluation
/// with no entry, and zero for an empty slot.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const NO_ESTIMATE: i16 = i16::MIN;

    #[inline(always)]
    fn new(Probe { estimate, entry }: Probe, generation: u8) -> Self {
        let searched = entry.map_or(1 << 48, |entry| {
            u64::from(entry.best_move.map_or(0, Move::to_bits))
                | u64::from(entry.score as u16) << 16
                | (entry.depth.clamp(0, 253) as u64 + 2) << 48
                | (entry.bound as u64) << 56
                | u64::from(entry.was_pv) << 58
        });
        let estimate = estimate.map_or(Self::NO_ESTIMATE, |value| value as i16);
        Self(searched | u64::from(estimate as u16) << 32 | u64::from(generation) << 59)
    }

    #[inline(always)]
    fn unpacked(self) -> Probe {
        let estimate = (self.0 >> 32) as i16;
        let entry = Entry {
            best_move: Move::from_bits(self.0 as u16),
            score: i32::from((self.0 >> 16) as i16),
            depth: self.depth(),
            bound: match self.0 >> 56 & 3 {
                0 => Bound::Exact,
                1 => Bound::Lower,
                _ => Bound::Upper,
            },
            was_pv: self.0 >> 58 & 1 != 0,
        };
        Probe {
            estimate: (estimate != Self::NO_ESTIMATE).then_some(estimate.into()),
            entry: (entry.depth >= 0).then_some(entry),
        }
    }

    #[inline(always)]
    fn depth(self) -> i32 {
        i32::from((self.0 >> 48) as u8) - 2
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn age(self, generation: u8) -> i32 {
        i32::from(generation.wrapping_sub((self.0 >> 59) as u8) % GENERATIONS)
    }
}

pub struct TranspositionTable {
    clusters: Vec<Cluster>,
    generation: u8,
    /// Clearing gigabytes takes long, so it is skipped when no search has written since.
    is_clean: bool,
}

impl TranspositionTable {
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
    pub fn probe(&self, key: u64, ply: usize) -> Probe {
        let cluster = self.cluster(key);
        let own = cluster.checks.iter().position(|check| check.load(Relaxed) == key as u16);
        let packed = Packed(own.map_or(0, |index| cluster.slots[index].load(Relaxed)));
        if packed.is_empty() { Probe::default() } else { shifted(packed.unpacked(), -(ply as i32)) }
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, probe: Probe) {
        // Take the position's own slot if it has one, and otherwise the one that is worth least.
        let cluster = self.cluster(key);
        let mut least = i32::MAX;
        for index in 0..SLOTS {
            let packed = Packed(cluster.slots[index].load(Relaxed));
            let worth = packed.depth() - DEPTH_PER_AGE * packed.age(self.generation);
            let is_own = cluster.checks[index].load(Relaxed) == key as u16;
            // With the index below the worth in one number, a plain minimum finds both.
            least = least.min((if is_own { i16::MIN.into() } else { worth }) << 2 | index as i32);
        }
        let index = (least & 3) as usize;
        let (slot, check) = (&cluster.slots[index], &cluster.checks[index]);

        let mut probe = shifted(probe, ply as i32);
        let packed = Packed(slot.load(Relaxed));
        if let Some(old) = packed.unpacked().entry.filter(|_| check.load(Relaxed) == key as u16) {
            let is_current = packed.age(self.generation) == 0;
            probe.entry = Some(probe.entry.map_or(old, |new| merged(old, new, is_current)));
        }
        slot.store(Packed::new(probe, self.generation).0, Relaxed);
        check.store(key as u16, Relaxed);
    }

    /// The thousandths of the table that the current search has written, judged from a sample.
    pub fn fullness(&self, nodes: u64) -> u32 {
        // Reading the sample would take a good part of a short search, whose nodes say about as much.
        const SHORT_SEARCH: u64 = 4096;
        if nodes < SHORT_SEARCH {
            return (nodes * 1000 / (self.clusters.len() * SLOTS) as u64).min(1000) as u32;
        }
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.slots).take(1000);
        let packed = sample.map(|data| Packed(data.load(Relaxed)));
        packed.filter(|packed| !packed.is_empty() && packed.age(self.generation) == 0).count()
            as u32
    }
}

/// What to keep of two results for one position.
#[inline(always)]
fn merged(old: Entry, new: Entry, is_old_current: bool) -> Entry {
    let slack = REPLACEMENT_SLACK + 2 * i32::from(new.was_pv);
    let keeps_old = is_old_current && old.depth >= new.depth + slack && new.bound != Bound::Exact;
    Entry { best_move: new.best_move.or(old.best_move), ..if keeps_old { old } else { new } }
}

/// A proven score counts plies from the root, but is stored counting from its own position, which
/// another search may reach at another ply.
#[inline(always)]
fn shifted(mut probe: Probe, plies: i32) -> Probe {
    if let Some(Entry { score, .. }) = &mut probe.entry
        && is_decisive(*score)
    {
        *score += score.signum() * plies;
    }
    probe
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::mate_in;

    const ENTRY: Entry =
        Entry { best_move: None, score: -17, bound: Bound::Upper, depth: 9, was_pv: true };

    fn searched(entry: Entry) -> Probe {
        Probe { estimate: None, entry: Some(entry) }
    }

    #[test]
    fn what_is_stored_comes_back_whole_until_the_table_is_cleared() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search();
        for (key, bound) in (1..).zip([Bound::Exact, Bound::Lower, Bound::Upper]) {
            let entry = Entry { bound, best_move: Move::from_bits(0xf123), ..ENTRY };
            let probe = Probe { estimate: Some(-20_000), ..searched(entry) };
            table.store(key << 50 | 7, 3, probe);
            assert_eq!(table.probe(key << 50 | 7, 5), probe);
            assert_eq!(table.probe(key << 50 | 8, 5), Probe::default());
        }
        table.clear();
        assert_eq!(table.probe(1 << 50 | 7, 0), Probe::default());
        assert_eq!(table.probe(0, 0), Probe::default());
    }

    #[test]
    fn an_evaluation_is_kept_alone_and_displaces_no_result_of_its_position() {
        let table = TranspositionTable::new(1).unwrap();
        let evaluated = Probe { estimate: Some(0), entry: None };
        table.store(42, 0, evaluated);
        assert_eq!(table.probe(42, 0), evaluated);
        table.store(42, 0, searched(ENTRY));
        table.store(42, 0, evaluated);
        assert_eq!(table.probe(42, 0), Probe { entry: Some(ENTRY), ..evaluated });
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_stored_position() {
        let table = TranspositionTable::new(1).unwrap();
        for sign in [1, -1] {
            table.store(42, 4, searched(Entry { score: sign * mate_in(9), ..ENTRY }));
            assert_eq!(table.probe(42, 2).entry.unwrap().score, sign * mate_in(7));
        }
    }
}
