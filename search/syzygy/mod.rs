//! Syzygy endgame tablebases, for up to seven pieces.
//!
//! A probe passes through these files, from the outside in:
//!
//! - `root` turns values into a choice of moves, given the game so far.
//! - `probe` searches the few moves that the tables leave out, to make their values exact.
//! - `file` opens a table when it is first needed.
//! - `table` finds the part of a file that holds a position.
//! - `encoding` gives the position its number within that part.
//! - `compression` unpacks the value with that number.
//!
//! Nothing in a file is trusted. Damage gives no answer or a wrong one, never a panic or a hang.

mod compression;
mod cursor;
mod discovery;
mod encoding;
mod file;
mod material;
mod numbering;
mod probe;
mod root;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt;
use std::ops::Neg;
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

pub use self::discovery::TablebaseProblem;
use self::file::LazyTable;
use self::material::Material;
pub use self::root::RootProbe;
use self::table::{Metric, SyzygyTable};
use crate::movegen::{Position, Rules};

/// The most pieces, kings included, that the format has tables for.
const MAX_PIECES: usize = 7;

/// The result of a position with best play, for the side to move. The order is worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// Lost.
    Loss,
    /// Lost but for the fifty-move rule.
    BlessedLoss,
    /// Drawn.
    Draw,
    /// Won but for the fifty-move rule.
    CursedWin,
    /// Won.
    Win,
}

impl Verdict {
    /// In the order of the numbers that the files give them.
    const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];
}

impl Neg for Verdict {
    type Output = Self;

    /// The same result for the other side.
    fn neg(self) -> Self {
        Self::ALL[Self::Win as usize - self as usize]
    }
}

/// A set of Syzygy files. Any number of threads may probe it at once. The default is empty.
///
/// ```no_run
/// use lucena::search::{Tablebases, Verdict};
///
/// let (tablebases, problems) = Tablebases::open("/chess/syzygy");
/// assert!(problems.is_empty());
/// let position = "1K6/1P1k4/8/8/8/8/r7/2R5 w - - 0 1".parse()?;
/// assert_eq!(tablebases.probe_wdl(&position), Some(Verdict::Win));
/// # Ok::<(), lucena::movegen::FenError>(())
/// ```
#[derive(Default)]
pub struct Tablebases {
    /// For each metric, the tables by their [canonical](Material::canonical) material.
    tables: [HashMap<Material, LazyTable>; 2],
    max_pieces: u32,
    /// `max_pieces`, or the probe limit if that is lower.
    probed_pieces: AtomicU32,
    /// What was wrong with files that a probe opened.
    late_problems: Mutex<Vec<TablebaseProblem>>,
}

impl Tablebases {
    pub(crate) const MOST_PIECES: u32 = MAX_PIECES as u32;

    /// Leaves positions with more pieces than this unprobed, for all who share the tables.
    pub fn set_probe_limit(&self, pieces: u32) {
        self.probed_pieces.store(pieces.min(self.max_pieces), Relaxed);
    }

    /// The number of pieces, kings included, of the largest ending. It is 0 if there is none.
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// Whether a probe is worth trying: the tables know neither castling nor the variants' wins.
    #[inline]
    pub fn may_hold(&self, position: &Position) -> bool {
        position.occupied().count() <= self.probed_pieces.load(Relaxed)
            && position.castling_rooks().is_empty()
            && position.variant().rules() == Rules::Standard
    }

    fn tables(&self, metric: Metric) -> &HashMap<Material, LazyTable> {
        &self.tables[metric as usize]
    }

    fn table(&self, metric: Metric, position: &Position) -> Option<&SyzygyTable> {
        let material = Material::of(position).canonical();
        let table = self.tables(metric).get(&material)?;
        table.get(metric, material, |path, cause| self.note_problem(path, cause))
    }
}

/// Says what was found: `145 WDL and 145 DTZ tables, for up to 5 pieces`.
impl fmt::Display for Tablebases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Metric::ALL.map(|metric| self.tables(metric).len()) {
            [0, 0] => formatter.write_str("no tables"),
            [wdl, dtz] => {
                let pieces = self.max_pieces;
                write!(formatter, "{wdl} WDL and {dtz} DTZ tables, for up to {pieces} pieces")
            }
        }
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tablebases({self})")
    }
}
