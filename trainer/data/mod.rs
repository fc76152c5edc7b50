//! Training data: games with a score for each move, and the files that hold them.

pub mod dataset;
pub mod reading;
pub mod sample;
mod scored_pgn;
pub mod shards;
mod shuffle;
pub mod viriformat;

use anyhow::{Result, ensure};
use lucena::internals::KNOWN_WIN;
use lucena::movegen::{Color, Move, Position, Rules};

/// No game has more pieces than viriformat holds.
const MOST_PIECES: u32 = 32;

/// Stands for a move that has no score.
const NO_SCORE: i16 = i16::MAX;

/// Stands for the score of a move that was played at random. What follows it says nothing of the
/// positions before.
pub const RANDOM_MOVE: i16 = i16::MAX - 1;

/// How a game ended. The values are viriformat's: White's points, doubled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    BlackWins = 0,
    Draw = 1,
    WhiteWins = 2,
}

impl GameResult {
    pub fn white_points(self) -> f32 {
        f32::from(self as u8) / 2.0
    }

    pub fn win_for(color: Color) -> Self {
        match color {
            Color::White => Self::WhiteWins,
            Color::Black => Self::BlackWins,
        }
    }
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub start: Position,
    /// Each move, with the raw score for White of the search that chose it.
    pub moves: Vec<(Move, i16)>,
    pub result: GameResult,
}

impl ScoredGame {
    /// The plies up to the last random move, which the result says nothing of.
    pub fn plies_without_result(&self) -> usize {
        self.moves.iter().rposition(|&(_, score)| score == RANDOM_MOVE).map_or(0, |ply| ply + 1)
    }

    /// Visits each quiet position, with its ply.
    ///
    /// A static evaluation is never asked about checks, pending captures or decided games.
    pub fn for_each_quiet(&self, mut visit: impl FnMut(usize, &Position)) {
        let mut position = self.start.clone();
        for (ply, &(chess_move, score)) in self.moves.iter().enumerate() {
            let is_tactical = chess_move.is_capture() || chess_move.promotion().is_some();
            if !is_tactical && !position.is_check() && i32::from(score).abs() < KNOWN_WIN {
                visit(ply, &position);
            }
            position.make(chess_move);
        }
    }
}

/// Fails for a position that the data cannot hold.
pub fn check_start(start: &Position) -> Result<()> {
    ensure!(start.variant().rules() == Rules::Standard, "it is a game of {}", start.variant());
    ensure!(start.occupied().count() <= MOST_PIECES, "it has more than {MOST_PIECES} pieces");
    Ok(())
}

/// Turns a score for `side` into one for White, and back.
pub fn for_white(score: i16, side: Color) -> i16 {
    if side == Color::White { score } else { score.saturating_neg() }
}
