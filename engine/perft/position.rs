//! The position that the user means.

use anyhow::{Context, Result};
use lucena::movegen::{Move, Position, Variant};

use super::{built_in, quote};

/// A position, and moves played from it.
pub struct Line {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Line {
    /// Reads `--fen` and `--moves`.
    pub fn read(fen: Option<&str>, moves: &[String], variant: Option<Variant>) -> Result<Self> {
        let is_start =
            |fen: &str| ["start", "startpos"].iter().any(|name| name.eq_ignore_ascii_case(fen));
        let start = match fen.map(str::trim).filter(|fen| !is_start(fen)) {
            Some(text) => {
                let fen = built_in::well_known(text).unwrap_or(text);
                Position::from_fen(fen, Variant::for_fen(fen, variant)).with_context(|| {
                    let names = format!(", which is no FEN and none of {}", built_in::NAMES);
                    let names = if fen.contains('/') { "" } else { &names };
                    format!("cannot read the position {}{names}", quote(text))
                })?
            }
            None => Position::start(variant.unwrap_or_default()),
        };
        Self::play(start, moves.iter().flat_map(|argument| argument.split_whitespace()))
    }

    pub fn play<'text>(start: Position, words: impl Iterator<Item = &'text str>) -> Result<Self> {
        let mut position = start.clone();
        let mut played = Vec::new();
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
