//! What an evaluation's raw units are worth.
//!
//! Each network comes out of training on a scale of its own. So an evaluation is asked what a pawn
//! is, and all that people see is reckoned in those pawns.

use crate::movegen::{PieceKind, Position};

/// Level positions after some trades, where a pawn is no more and no less than a pawn.
const LEVEL_POSITIONS: [&str; 6] = [
    "2r2rk1/pp2bppp/4pn2/8/8/4PN2/PP2BPPP/2R2RK1 w - -",
    "3r2k1/pp2qppp/2p2n2/8/8/2P2N2/PPQ2PPP/4R1K1 w - -",
    "r4rk1/ppp2ppp/2nb4/3p4/3P4/2NB4/PPP2PPP/R4RK1 w - -",
    "2r3k1/pp3pp1/3qp2p/8/8/3PQ2P/PP3PP1/4R1K1 w - -",
    "3r2k1/pp3ppp/2n1p3/8/8/2P2N2/PP3PPP/4R1K1 w - -",
    "r5k1/pp3ppp/2p1b3/8/8/1P1BP3/P4PPP/2R3K1 w - -",
];

/// An evaluation that makes less of a pawn than this, or more, has not learnt what one is.
const SMALLEST_PAWN: i32 = 50;
const LARGEST_PAWN: i32 = 2000;

/// The pawns that are printed as +1.00, with no material on the board and with all of it: trades make
/// a lead harder to use. They never change, so stored scores mean the same in every version.
const PRINTED_ON_BARE_BOARD: f64 = 1.227;
const PRINTED_ON_FULL_BOARD: f64 = 0.551;

/// The material on the board, from 0 to 1 at the start of a game.
pub fn material_share(position: &Position) -> f64 {
    const PAWNS_WORTH: [u32; 6] = [1, 3, 3, 5, 9, 0];
    const AT_THE_START: u32 = 78;
    let worth = |kind: PieceKind| PAWNS_WORTH[kind.index()] * position.by_kind(kind).count();
    let material: u32 = PieceKind::ALL.into_iter().map(worth).sum();
    f64::from(material.min(AT_THE_START)) / f64::from(AT_THE_START)
}

/// The scale of an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scale {
    /// In raw units.
    pawn: i32,
}

impl Scale {
    /// For scores that no evaluation gave.
    pub const NOMINAL: Self = Self { pawn: 200 };

    /// Takes each pawn in turn from level positions, and finds the median cost. The mean would
    /// count the shelter that a few pawns give their king.
    pub(super) fn measured(mut estimate: impl FnMut(&Position) -> i32) -> Self {
        let mut costs = Vec::new();
        for fen in LEVEL_POSITIONS {
            let level: Position = fen.parse().expect("a level position is valid");
            let before = estimate(&level);
            for square in level.by_kind(PieceKind::Pawn) {
                let without = level.to_builder().remove(square).build();
                let change = estimate(&without.expect("no pawn shields a king")) - before;
                let is_ours = level.by_color(level.side_to_move()).contains(square);
                costs.push(if is_ours { -change } else { change });
            }
        }
        costs.sort_unstable();
        Self { pawn: costs[costs.len() / 2].clamp(SMALLEST_PAWN, LARGEST_PAWN) }
    }

    /// A raw score in pawns.
    pub fn pawns(self, raw: i32) -> f64 {
        f64::from(raw) / f64::from(self.pawn)
    }

    /// So many hundredths of a pawn, in raw units.
    pub(super) fn of_hundredths(self, hundredths: i32) -> i32 {
        hundredths * self.pawn / 100
    }

    /// The raw score that is printed as +1.00 in a position.
    pub fn printed_unit(self, position: &Position) -> f64 {
        let range = PRINTED_ON_FULL_BOARD - PRINTED_ON_BARE_BOARD;
        (PRINTED_ON_BARE_BOARD + range * material_share(position)) * f64::from(self.pawn)
    }

    /// A raw score as it is printed.
    pub fn centipawns(self, raw: i32, position: &Position) -> i32 {
        (100.0 * f64::from(raw) / self.printed_unit(position)).round() as i32
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::NOMINAL
    }
}
