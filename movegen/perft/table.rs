//! A table of counts already made, which threads share without locks.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, slice};

use fearless_simd::Level;

use crate::movegen::simd::prefetch;
use crate::movegen::{AllocationError, Color, Position};
use crate::system::memory::allocate_table;

/// A position and a depth, hashed twice. The bucket says nothing of the check, so a probe takes
/// another position for its own about once in 2^62 times, however large the table.
#[derive(Clone, Copy, Default)]
pub struct Key {
    bucket: u64,
    check: u64,
    depth: u32,
}

/// Constants with no pattern: the first hexadecimal digits of pi after the point.
const SEEDS: [[u64; 4]; 2] = [
    [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0, 0x082e_fa98_ec4e_6c89],
    [0x4528_21e6_38d0_1377, 0xbe54_66cf_34e9_0c6c, 0xc0ac_29b7_c97c_50dd, 0x3f84_d5b5_b547_0917],
];

impl Key {
    /// The key of a position that `words` describe.
    #[inline(always)]
    pub fn new(words: [u64; 4], depth: u32) -> Self {
        Self { bucket: hash(words, depth, SEEDS[0]), check: hash(words, depth, SEEDS[1]), depth }
    }

    /// Goes through the Zobrist key, so that `--plain --hash` tests that too.
    pub fn of_position(position: &Position, depth: u32) -> Self {
        let [white, black] = Color::ALL.map(|color| position.by_color(color).0);
        Self::new([position.key(), white, black, position.variant().rules() as u64], depth)
    }
}

/// Multiplies the words in pairs to 128 bits, and folds the sum of the products in half.
#[inline(always)]
fn hash(words: [u64; 4], depth: u32, seeds: [u64; 4]) -> u64 {
    let depth = u64::from(depth).wrapping_mul(seeds[0]);
    let factor = |index: usize| u128::from(words[index].wrapping_add(seeds[index] ^ depth));
    let sum = (factor(0) * factor(1)).wrapping_add(factor(2) * factor(3));
    (sum >> 64) as u64 ^ sum as u64
}

/// The two words are written one after the other. The check is stored mixed with the count, so an
/// entry that two threads wrote at once matches neither key.
#[derive(Default)]
struct Entry {
    mixed_check: AtomicU64,
    count: AtomicU64,
}

/// The entries of one cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

/// The first quarter holds counts of depth 2, and the rest the deeper ones.
///
/// A count of depth 2 costs little more than a cache miss, and most probes are for one. They do
/// best in a small area, each with a single place where the newest wins.
pub struct PerftTable(Vec<Bucket>);

impl PerftTable {
    pub fn new(megabytes: usize) -> Result<Self, AllocationError> {
        allocate_table(megabytes).map(Self)
    }

    /// The entries where a key may be.
    #[inline(always)]
    fn places(&self, key: Key) -> &[Entry] {
        let (shallow, deep) = self.0.split_at(self.0.len() / 4);
        let index =
            |buckets: &[Bucket]| ((u128::from(key.bucket) * buckets.len() as u128) >> 64) as usize;
        if key.depth == 2 {
            slice::from_ref(&shallow[index(shallow)].0[key.bucket as usize % 4])
        } else {
            &deep[index(deep)].0
        }
    }

    /// Starts to bring the key's places into the cache, and does not wait for it.
    #[inline(always)]
    pub fn prefetch(&self, level: Level, key: Key) {
        prefetch(level, &self.places(key)[0]);
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u64> {
        let mut found = None;
        // No early exit: which entry matches is not a branch that can be predicted.
        for entry in self.places(key) {
            let count = entry.count.load(Relaxed);
            let matches = entry.mixed_check.load(Relaxed) ^ count == key.check;
            found = select_unpredictable(matches, Some(count), found);
        }
        found
    }

    /// Replaces the smallest count among the key's places, which is the cheapest to make again.
    #[inline(always)]
    pub fn insert(&self, key: Key, count: u64) {
        if let Some(entry) = self.places(key).iter().min_by_key(|entry| entry.count.load(Relaxed)) {
            entry.mixed_check.store(key.check ^ count, Relaxed);
            entry.count.store(count, Relaxed);
        }
    }
}

impl fmt::Debug for PerftTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "PerftTable({} buckets)", self.0.len())
    }
}
