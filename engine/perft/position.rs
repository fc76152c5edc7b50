//! The position that the user means.

use anyhow::{Context, Result};
use lucena::movegen::{Move, Position, Variant};

use super::quote;

/// A position, and moves played from it.
pub struct Line {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Line {
    /// Reads `--fen` and `--moves`.
    pub fn read(fen: Option<&str>, moves: &[String], variant: Option<Variant>) -> Result<Self> {
        let start = match fen.filter(|fen| fen.trim() != "startpos") {
            Some(fen) => Position::from_fen(fen, Variant::for_fen(fen, variant))
                .with_context(|| format!("cannot read the position {}", quote(fen)))?,
            None => Position::start(variant.unwrap_or_default()),
        };
        let mut position = start.clone();
        let mut played = Vec::new();
        let words = moves.iter().flat_map(|argument| argument.split_whitespace());
        for text in words.filter(|word| !is_move_number(word)) {
            let chess_move = position.parse_uci(text).or_else(|_| position.parse_move(text));
            let chess_move = chess_move.with_context(|| {
                format!("cannot play move {}, {}, in {position}", played.len() + 1, quote(text))
            })?;
            position.make(chess_move);
            played.push(chess_move);
        }
        Ok(Self { start, moves: played })
    }

    pub fn end(&self) -> Position {
        self.moves.iter().fold(self.start.clone(), |position, &played| position.after(played))
    }
}

/// `1.` or `12...`, as in a line pasted from a game.
fn is_move_number(word: &str) -> bool {
    let dots = word.trim_start_matches(|digit: char| digit.is_ascii_digit());
    !dots.is_empty() && dots.chars().all(|dot| matches!(dot, '.' | '…'))
}
