//! A list of positions packed into full vectors, and the way back for their counts.

use fearless_simd::prelude::*;

use super::boards::{Boards, WORDS};
use super::sets::{Mask, Sets};

/// The most lanes of any vector level.
const MOST_LANES: usize = 8;

/// More moves than any position has: a square is reached along at most eight lines and by eight
/// knights, and the three pawns that reach a square of the last rank have three more moves each.
const MOST_MOVES: usize = 64 * 16 + 8 * 3 * 3;

/// A batch this long is counted. It keeps the vectors full and stays in the first-level cache.
const ENOUGH: usize = 256;

/// Room for one more vector of parents' children in a batch that is not yet long enough.
const CAPACITY: usize = ENOUGH + MOST_LANES * (MOST_MOVES + 2);

/// Positions at one depth, stored word by word so that any run of them loads as [`Boards`].
pub struct Batch {
    /// A row for each word of the positions, and a last row for their counts.
    rows: Box<[[u64; CAPACITY]; WORDS + 1]>,
    len: usize,
    /// For each push, the lanes that it took.
    pushes: Vec<u8>,
}

const COUNTS: usize = WORDS;

impl Batch {
    pub fn new() -> Self {
        Self { rows: bytemuck::zeroed_box(), len: 0, pushes: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.pushes.clear();
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_long_enough(&self) -> bool {
        self.len >= ENOUGH
    }

    /// How many times [`Self::push`] was called.
    pub fn pushes(&self) -> usize {
        self.pushes.len()
    }

    /// Appends the positions in `lanes`, leaving no gap for the other lanes.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, boards: Boards<S>, lanes: Mask<S>) {
        let room = self.len..self.len + Sets::<S>::LEN;
        let [ours, slides, diagonal, straight, _] = &mut *self.rows;
        boards.ours.compress(lanes).store_slice(&mut ours[room.clone()]);
        boards.slides.compress(lanes).store_slice(&mut slides[room.clone()]);
        boards.diagonal.compress(lanes).store_slice(&mut diagonal[room.clone()]);
        boards.straight.compress(lanes).store_slice(&mut straight[room.clone()]);
        let lanes = lanes.to_bitmask() as u8;
        self.len = room.start + lanes.count_ones() as usize;
        self.pushes.push(lanes);
    }

    /// Appends one position.
    #[inline(always)]
    pub fn push_one(&mut self, words: [u64; WORDS]) {
        for (row, word) in self.rows.iter_mut().zip(words) {
            row[self.len] = word;
        }
        self.len += 1;
    }

    /// Fills the last vector with empty boards.
    #[inline(always)]
    pub fn pad(&mut self) {
        for row in &mut self.rows[..WORDS] {
            row[self.len..self.len + MOST_LANES].fill(0);
        }
    }

    #[inline(always)]
    pub fn words(&self, index: usize) -> [u64; WORDS] {
        let [ours, slides, diagonal, straight, _] = &*self.rows;
        [ours[index], slides[index], diagonal[index], straight[index]]
    }

    /// The vector of positions from `start` on.
    #[inline(always)]
    pub fn boards<S: Simd>(&self, simd: S, start: usize) -> Boards<S> {
        let [ours, slides, diagonal, straight, _] = &*self.rows;
        Boards {
            ours: load(simd, ours, start),
            slides: load(simd, slides, start),
            diagonal: load(simd, diagonal, start),
            straight: load(simd, straight, start),
        }
    }

    /// The count of each position, once it has been set.
    #[inline(always)]
    pub fn counts(&mut self) -> &mut [u64; CAPACITY] {
        &mut self.rows[COUNTS]
    }

    #[inline(always)]
    pub fn set_counts<S: Simd>(&mut self, start: usize, counts: Sets<S>) {
        counts.store_slice(&mut self.counts()[start..start + Sets::<S>::LEN]);
    }

    /// Reads the counts back in the order of the pushes.
    #[inline(always)]
    pub fn unpack(&self) -> Unpacker<'_> {
        Unpacker { counts: &self.rows[COUNTS], pushes: &self.pushes, start: 0 }
    }
}

/// Returns counts to the lanes that their positions were pushed from.
pub struct Unpacker<'a> {
    counts: &'a [u64; CAPACITY],
    pushes: &'a [u8],
    start: usize,
}

impl Unpacker<'_> {
    /// The counts of the next `pushes` pushes, added up lane by lane.
    #[inline(always)]
    pub fn sum<S: Simd>(&mut self, simd: S, pushes: usize) -> Sets<S> {
        let (next, rest) = self.pushes.split_at(pushes);
        self.pushes = rest;
        let mut sum = Sets::<S>::splat(simd, 0);
        for &lanes in next {
            let packed = load(simd, self.counts, self.start);
            sum += packed.expand(Mask::<S>::from_bitmask(simd, lanes.into()));
            self.start += lanes.count_ones() as usize;
        }
        sum
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[u64; CAPACITY], start: usize) -> Sets<S> {
    Sets::<S>::from_slice(simd, &row[start..start + Sets::<S>::LEN])
}
