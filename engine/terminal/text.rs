//! Wording that both front ends use.

use std::time::Duration;

use lucena::game::Ply;
use lucena::movegen::{Color, MoveError, PieceType, Position, Square, Variant};

use crate::pgn::printable;

/// Below this, a clock shows tenths of a second.
pub const LOW_TIME: Duration = Duration::from_secs(10);

/// The characters that the terminal can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Charset {
    Unicode,
    Ascii,
}

impl Charset {
    /// A fairy piece has no symbol, so it is its letter, which is a capital for White.
    pub fn piece(self, color: Color, piece_type: PieceType) -> char {
        const SYMBOLS: [[char; 6]; 2] =
            [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];
        match (piece_type.orthodox().filter(|_| self == Self::Unicode), color) {
            (Some(kind), _) => SYMBOLS[color.index()][kind.index()],
            (None, Color::White) => piece_type.letter().to_ascii_uppercase(),
            (None, Color::Black) => piece_type.letter().to_ascii_lowercase(),
        }
    }

    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self == Self::Unicode { unicode } else { ascii }
    }

    /// One line of text, which may come from a file, as it is safe to show.
    pub fn clean(self, text: &str) -> String {
        let text = printable(text);
        let in_ascii = |character| match character {
            ascii @ ..='\x7f' => ascii,
            // The letters that the names of openings have.
            'á' | 'ä' => 'a',
            'é' => 'e',
            'ó' | 'ö' => 'o',
            'ü' => 'u',
            _ => '?',
        };
        if self == Self::Ascii { text.chars().map(in_ascii).collect() } else { text }
    }
}

/// `1:05:00`, `4:59` or `0:09.3`.
pub fn clock(time: Duration) -> String {
    // Rounded up, so that zero shows only when the flag has fallen.
    let [seconds, tenths] = [1000, 100].map(|unit| time.as_millis().div_ceil(unit));
    if time < LOW_TIME {
        format!("0:{:02}.{}", tenths / 10, tenths % 10)
    } else if seconds < 3600 {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    } else {
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

/// A phrase with a capital letter and a full stop.
pub fn sentence(phrase: &str) -> String {
    let mut characters = phrase.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).chain(['.']).collect()
}

/// Why typed text was not played.
pub fn refusal(error: &MoveError) -> String {
    match error {
        MoveError::Unreadable(_) => format!("{error}. Type help for the commands."),
        _ => sentence(&format!("illegal move: {error}")),
    }
}

/// `1 mistake` or `2 inaccuracies`.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix("cy")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}cies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// The legal moves, in the order of the alphabet.
pub fn move_list(position: &Position) -> String {
    let mut moves: Vec<String> =
        position.legal_moves().into_iter().map(|each| position.san(each)).collect();
    moves.sort();
    moves.join(" ")
}

/// `1. e4 e5 2. Nf3`
pub fn score_sheet(plies: &[Ply]) -> String {
    let numbered = plies.iter().enumerate().map(|(index, ply)| match ply.color {
        Color::White => format!("{}. {}", ply.number, ply.san),
        Color::Black if index == 0 => format!("{}... {}", ply.number, ply.san),
        Color::Black => ply.san.clone(),
    });
    numbered.collect::<Vec<_>>().join(" ")
}

/// How many pawns' worth of material a side is ahead, as players count it.
pub fn material_lead(position: &Position, color: Color) -> i32 {
    let points = |side| {
        let pieces = (position.by_color(side) ^ position.king(side)).into_iter();
        pieces
            .filter_map(|square| position.piece_type_at(square))
            .map(PieceType::points)
            .sum::<i32>()
    };
    points(color) - points(!color)
}

/// What stands on a square, in any variant.
pub fn piece_at(position: &Position, square: Square) -> Option<(Color, PieceType)> {
    Some((position.piece_at(square)?.color(), position.piece_type_at(square)?))
}

/// A line for each side: `White: king e1; rooks a1, h1.`
pub fn piece_list(position: &Position) -> String {
    let lines = Color::ALL.map(|color| {
        let types = position.variant().piece_types().iter().rev().filter_map(|&piece_type| {
            let own = position.by_color(color).into_iter();
            let squares: Vec<String> = own
                .filter(|&square| position.piece_type_at(square) == Some(piece_type))
                .map(|square| square.to_string())
                .collect();
            let (name, plural) = (piece_type.name(), if squares.len() > 1 { "s" } else { "" });
            (!squares.is_empty()).then(|| format!("{name}{plural} {}", squares.join(", ")))
        });
        format!("{color}: {}.", types.collect::<Vec<_>>().join("; "))
    });
    lines.join("\n")
}

pub fn fairy_pieces(variant: Variant) -> impl Iterator<Item = PieceType> {
    variant.piece_types().iter().copied().filter(|piece_type| piece_type.orthodox().is_none())
}

/// How a variant differs from chess, with a diagram for each new piece.
pub fn rules(variant: Variant) -> String {
    let pieces = fairy_pieces(variant)
        .map(|each| format!("\n\nThe {}:\n{}", each.name(), each.diagram().trim_end()));
    let summary = variant.summary().unwrap_or("The usual rules hold.");
    format!("{}. {summary}{}", variant.title(), pieces.collect::<String>())
}
