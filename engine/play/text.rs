//! Wording that both front ends use.

use std::time::Duration;

use lucena::game::Ply;
use lucena::movegen::{Color, Piece, PieceKind, Position};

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
    pub fn piece(self, piece: Piece) -> char {
        const SYMBOLS: [[char; 6]; 2] =
            [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']];
        self.pick(SYMBOLS[piece.color().index()][piece.kind().index()], piece.to_char())
    }

    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self == Self::Unicode { unicode } else { ascii }
    }

    /// One line of text, which may come from a file, as it is safe to show.
    pub fn clean(self, text: &str) -> String {
        printable(text).replace(|character: char| self == Self::Ascii && !character.is_ascii(), "?")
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
    const VALUES: [i32; 6] = [1, 3, 3, 5, 9, 0];
    let worth = |(_, piece): (_, Piece)| {
        VALUES[piece.kind().index()] * if piece.color() == color { 1 } else { -1 }
    };
    position.placement().map(worth).sum()
}

/// A line for each side: `White: king e1; rooks a1, h1.`
pub fn piece_list(position: &Position) -> String {
    let lines = Color::ALL.map(|color| {
        let kinds = PieceKind::ALL.into_iter().rev().filter_map(|kind| {
            let pieces = position.pieces(color, kind);
            let squares: Vec<String> =
                pieces.into_iter().map(|square| square.to_string()).collect();
            let plural = if pieces.has_several() { "s" } else { "" };
            pieces.any().then(|| format!("{kind}{plural} {}", squares.join(", ")))
        });
        format!("{color}: {}.", kinds.collect::<Vec<_>>().join("; "))
    });
    lines.join("\n")
}
