//! From printed scores to winning chances, by a model fitted to Lucena's own games.

use super::scale::material_share;
use crate::movegen::Position;

/// The model with no material on the board, and with all of it. `lucena-trainer win-rate`
/// fits them.
const BARE_BOARD: WinRateModel = WinRateModel { midpoint: 102.4, spread: 15.9 };
const FULL_BOARD: WinRateModel = WinRateModel { midpoint: 104.6, spread: 41.9 };

/// The chances of a win, a draw and a loss, in thousandths that add up to 1,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Wdl {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

/// A logistic curve that gives the chance of a win at each score, in centipawns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRateModel {
    /// The score at which half of the games are won.
    pub midpoint: f64,
    /// The change of score that multiplies the odds by e.
    pub spread: f64,
}

impl WinRateModel {
    /// The shipped model for a position.
    pub fn shipped(position: &Position) -> Self {
        Self::between(BARE_BOARD, FULL_BOARD, material_share(position))
    }

    /// The model that lies `share` of the way from `bare` to `full`.
    pub fn between(bare: Self, full: Self, share: f64) -> Self {
        Self {
            midpoint: bare.midpoint + (full.midpoint - bare.midpoint) * share,
            spread: bare.spread + (full.spread - bare.spread) * share,
        }
    }

    /// The chance that a side with this score wins.
    pub fn win_chance(self, score: i32) -> f64 {
        1.0 / (1.0 + ((self.midpoint - f64::from(score)) / self.spread).exp())
    }

    /// The chances of each result for a side with this score.
    pub fn wdl(self, score: i32) -> Wdl {
        let thousandths = |score| (1000.0 * self.win_chance(score)).round() as u32;
        let win = thousandths(score);
        let loss = thousandths(-score).min(1000 - win);
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}
