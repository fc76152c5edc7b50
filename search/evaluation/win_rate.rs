//! From raw scores to winning chances, by a model fitted to Lucena's own games.

use crate::movegen::{PieceKind, Position};

/// The model in pawns, with no material on the board and with all of it. `lucena-trainer win-rate`
/// fits them.
const BARE_BOARD: WinRateModel = WinRateModel { midpoint: 1.227, spread: 0.265 };
const FULL_BOARD: WinRateModel = WinRateModel { midpoint: 0.551, spread: 0.584 };

/// The chances of a win, a draw and a loss, in thousandths that add up to 1,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Wdl {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

/// A logistic curve that gives the chance of a win at each score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRateModel {
    /// The score at which half of the games are won.
    pub midpoint: f64,
    /// The change of score that multiplies the odds by e.
    pub spread: f64,
}

impl WinRateModel {
    /// The shipped model for a position, for scores in pawns.
    pub(super) fn in_pawns(position: &Position) -> Self {
        Self::between(BARE_BOARD, FULL_BOARD, Self::material_share(position))
    }

    /// The same model for scores that are `factor` times as large.
    pub fn scaled(self, factor: f64) -> Self {
        Self { midpoint: self.midpoint * factor, spread: self.spread * factor }
    }

    /// The material on the board, from 0 to 1 at the start of a game.
    pub fn material_share(position: &Position) -> f64 {
        const PAWNS_WORTH: [u32; 6] = [1, 3, 3, 5, 9, 0];
        const AT_THE_START: u32 = 78;
        let worth = |kind: PieceKind| PAWNS_WORTH[kind.index()] * position.by_kind(kind).count();
        let material: u32 = PieceKind::ALL.into_iter().map(worth).sum();
        f64::from(material.min(AT_THE_START)) / f64::from(AT_THE_START)
    }

    /// The model that lies `share` of the way from `bare` to `full`.
    pub fn between(bare: Self, full: Self, share: f64) -> Self {
        Self {
            midpoint: bare.midpoint + (full.midpoint - bare.midpoint) * share,
            spread: bare.spread + (full.spread - bare.spread) * share,
        }
    }

    /// The chance that a side with this raw score wins.
    pub fn win_chance(self, score: i32) -> f64 {
        1.0 / (1.0 + ((self.midpoint - f64::from(score)) / self.spread).exp())
    }

    /// A raw score, scaled to put the midpoint at 100.
    pub fn centipawns(self, score: i32) -> i32 {
        (100.0 * f64::from(score) / self.midpoint).round() as i32
    }

    pub(in crate::search) fn wdl(self, score: i32) -> Wdl {
        let thousandths = |score| (1000.0 * self.win_chance(score)).round() as u32;
        let win = thousandths(score);
        let loss = thousandths(-score).min(1000 - win);
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}
