//! Training data: games with a score for each move, and the files that hold them.

pub mod loading;
pub mod sample;
pub mod shards;
pub mod viriformat;

use lucena::movegen::{Color, Move, Position};

/// How a game ended. The values are viriformat's: White's points, doubled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    BlackWins = 0,
    Draw = 1,
    WhiteWins = 2,
}

impl GameResult {
    pub fn win_for(color: Color) -> Self {
        match color {
            Color::White => Self::WhiteWins,
            Color::Black => Self::BlackWins,
        }
    }
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub start: Position,
    /// Each move, with the raw score for White of the search that chose it.
    pub moves: Vec<(Move, i16)>,
    pub result: GameResult,
}

/// Turns a score for `side` into one for White, and back.
pub fn for_white(score: i16, side: Color) -> i16 {
    if side == Color::White { score } else { score.saturating_neg() }
}
