//! The position that the user means.

use anyhow::{Context, Result};
use lucena::movegen::{Move, Position, Rules, Variant};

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
            Some(fen) => Position::from_fen(fen, variant_of(fen, variant))
                .with_context(|| format!("cannot read the position {}", quote(fen)))?,
            None => Position::start(variant.unwrap_or_default()),
        };
        let mut position = start.clone();
        let mut played = Vec::new();
        for text in moves.iter().flat_map(|argument| argument.split_whitespace()) {
            let chess_move = position.parse_uci(text).with_context(|| {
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

/// The variant in which to read `fen`: the one `asked` for, and whatever the text itself shows.
///
/// Check counters mean Three-check, and castling rights named by file mean Chess960. Read as plain
/// chess, such rights would be dropped and the count would be another position's.
pub fn variant_of(fen: &str, asked: Option<Variant>) -> Variant {
    let position = fen.split(';').next().unwrap_or_default();
    let fields = || position.split_whitespace();
    let names_files = fields()
        .nth(2)
        .is_some_and(|rights| rights.chars().any(|letter| matches!(letter, 'a'..='h' | 'A'..='H')));
    let counts_checks = fields().take(7).any(|field| {
        field.contains('+') && field.chars().all(|mark| mark == '+' || mark.is_ascii_digit())
    });
    match asked {
        Some(Variant::STANDARD) => Variant::STANDARD,
        Some(asked) => Variant::new(asked.rules(), asked.is_chess960() || names_files),
        None if counts_checks => Variant::new(Rules::ThreeCheck, names_files),
        None => Variant::new(Rules::Standard, names_files),
    }
}
