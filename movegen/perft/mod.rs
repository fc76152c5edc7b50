//! Perft: counting every sequence of legal moves of a given length.
//!
//! The counts of many positions are well known, which makes this the usual test of a move
//! generator. Draws do not end a sequence; mate, stalemate and a variant's win do.
//!
//! ```
//! use lucena::movegen::Position;
//! use lucena::movegen::perft::Perft;
//!
//! let position = Position::default();
//! assert_eq!(Perft::new().count(&position, 4)?, 197_281);
//!
//! let (first_move, count) = Perft::new().with_threads(2)?.divide(&position, 3)?[0];
//! assert_eq!((position.uci(first_move).as_str(), count), ("a2a3", 380));
//! # Ok::<(), lucena::movegen::perft::PerftError>(())
//! ```

mod handle;
mod lanes;
mod stats;
mod table;
mod tasks;
mod walk;

pub use self::handle::Handle;
use self::lanes::LaneCounter;
pub use self::stats::Stats;
use self::table::PerftTable;
use self::walk::Walker;
use super::{AllocationError, Move, Position, Rules, SimdLevel, Variant};

/// The greatest depth that is accepted.
pub const MAX_DEPTH: u32 = 64;

/// The most threads that are accepted.
pub const MAX_THREADS: usize = 1024;

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is above [`MAX_DEPTH`].
    #[error("depth {0} is too great; the most is {MAX_DEPTH}")]
    Depth(u32),
    /// The number of threads is zero, or above [`MAX_THREADS`].
    #[error("cannot count on {0} threads; use 1 to {MAX_THREADS}")]
    Threads(usize),
    /// The system would not start another thread.
    #[error("the system cannot start {0} threads")]
    Spawn(usize),
    /// The hash table does not fit in memory.
    #[error(transparent)]
    Hash(#[from] AllocationError),
    /// The count does not fit in 64 bits.
    #[error("the count is greater than {}, the most that 64 bits hold", u64::MAX)]
    Overflow,
    /// [`Handle::stop`] was called.
    #[error("the count was stopped")]
    Stopped,
}

/// A counter. It starts with one thread, no hash table, and the fastest method for this CPU.
#[derive(Debug)]
pub struct Perft {
    threads: usize,
    table: Option<PerftTable>,
    /// `None` keeps to the plain generator.
    level: Option<SimdLevel>,
    handle: Handle,
}

impl Perft {
    /// A counter with the default settings.
    pub fn new() -> Self {
        perft_at_level(SimdLevel::chosen())
    }

    /// Shares the work among `threads` threads, of which the caller's is one.
    pub fn with_threads(self, threads: usize) -> Result<Self, PerftError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(PerftError::Threads(threads));
        }
        Ok(Self { threads, ..self })
    }

    /// Remembers the counts of positions in a table of this size, from one count to the next.
    /// Zero means no table.
    pub fn with_hash(self, megabytes: usize) -> Result<Self, PerftError> {
        let table = (megabytes > 0).then(|| PerftTable::new(megabytes)).transpose()?;
        Ok(Self { table, ..self })
    }

    /// Lists every move with the search's generator, and makes and unmakes all but the last ply.
    /// That is far slower.
    #[must_use]
    pub fn plain(self) -> Self {
        Self { level: None, ..self }
    }

    /// The name of the vector instructions that count this variant, or `None` if it is walked.
    pub fn vector_level(&self, variant: Variant) -> Option<&'static str> {
        self.level_for(variant).map(SimdLevel::name)
    }

    /// A way to watch and to stop this counter from another thread.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// The number of sequences of `depth` legal moves from `position`.
    pub fn count(&self, position: &Position, depth: u32) -> Result<u64, PerftError> {
        if depth == 0 {
            return Ok(1);
        }
        self.count_by_move(position, depth)?.iter().try_fold(0, |sum, &(_, count)| add(sum, count))
    }

    /// The count that begins with each legal move, in the alphabetical order of
    /// [`Position::uci`]. Their sum fits in a `u64`. At depth 0 no move is made, so there are none.
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u64)>, PerftError> {
        if depth == 0 {
            return Ok(Vec::new());
        }
        let mut counts = self.count_by_move(position, depth)?;
        counts.iter().try_fold(0, |sum, &(_, count)| add(sum, count))?;
        counts.sort_by_cached_key(|&(first_move, _)| position.uci(first_move));
        Ok(counts)
    }

    /// The sequences of `depth` moves, by what their last move does. Every move is made and
    /// unmade for this, and the hash table is not used.
    pub fn stats(&self, position: &Position, depth: u32) -> Result<Stats, PerftError> {
        check_depth(depth)?;
        let tasks = tasks::split(vec![position.clone()], depth);
        let tally = |(): &mut (), position: &mut Position, depth| {
            Stats::tally(position, depth, &self.handle)
        };
        let tallies = tasks.run(self.threads, &self.handle, || (), tally)?;
        Ok(tallies.into_iter().fold(Stats::default(), |sum, (_, stats)| sum.plus(stats)))
    }

    fn count_by_move(
        &self,
        position: &Position,
        depth: u32,
    ) -> Result<Vec<(Move, u64)>, PerftError> {
        check_depth(depth)?;
        let moves = position.legal_moves();
        let children = moves.iter().map(|&first_move| position.after(first_move)).collect();
        let new_walker = || Walker {
            lanes: self.level_for(position.variant()).map(LaneCounter::new),
            shared: Shared { table: self.table.as_ref(), handle: &self.handle },
        };
        let tasks = tasks::split(children, depth - 1);
        let mut counts: Vec<_> = moves.into_iter().map(|first_move| (first_move, 0)).collect();
        for (root, count) in tasks.run(self.threads, &self.handle, new_walker, Walker::count)? {
            counts[root].1 = add(counts[root].1, count)?;
        }
        Ok(counts)
    }

    /// The lanes know only the standard way to win, so that each variant's rule is written once.
    fn level_for(&self, variant: Variant) -> Option<SimdLevel> {
        self.level.filter(|_| variant.rules() == Rules::Standard)
    }
}

impl Default for Perft {
    fn default() -> Self {
        Self::new()
    }
}

/// A counter that uses the vector instructions of `level`.
pub(crate) fn perft_at_level(level: SimdLevel) -> Perft {
    Perft { threads: 1, table: None, level: Some(level), handle: Handle::new() }
}

/// What the threads of one count have in common.
#[derive(Clone, Copy)]
struct Shared<'a> {
    table: Option<&'a PerftTable>,
    handle: &'a Handle,
}

fn check_depth(depth: u32) -> Result<(), PerftError> {
    if depth > MAX_DEPTH { Err(PerftError::Depth(depth)) } else { Ok(()) }
}

#[inline]
fn add(sum: u64, count: u64) -> Result<u64, PerftError> {
    sum.checked_add(count).ok_or(PerftError::Overflow)
}
