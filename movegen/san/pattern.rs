//! What the text of a move says, before any position is consulted.

use arrayvec::ArrayVec;

use crate::movegen::castling::Wing;
use crate::movegen::{File, PieceKind, Rank, Square};

/// The longest move has a piece, two squares and a promotion, or a trailing `ep`.
type Letters = ArrayVec<u8, 8>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Castling(Wing),
    Move(Pattern),
    /// `bxc3` or `Bxc3`: the reading that the letter's case says, and then the other.
    Either(Pattern, Pattern),
}

/// A move, with whatever its text says about the piece that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub kind: Option<PieceKind>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<PieceKind>,
}

pub fn read(text: &str) -> Option<Reading> {
    let letters = letters(without_move_number(text.trim()))?;
    let letters = match letters.as_slice() {
        b"OO" => return Some(Reading::Castling(Wing::King)),
        b"OOO" => return Some(Reading::Castling(Wing::Queen)),
        [rest @ .., b'e' | b'E', b'p' | b'P'] => rest,
        whole => whole,
    };
    let (letters, promotion) = match letters {
        [rest @ .., last] if last.is_ascii_alphabetic() => (rest, Some(kind(*last)?)),
        whole => (whole, None),
    };
    let &[ref origin @ .., to_file, to_rank] = letters else { return None };
    let to = Square::new(file(to_file)?, rank(to_rank)?);
    let pattern = |kind, origin: &[u8]| {
        let (file, rank) = match *origin {
            [] => (None, None),
            [digit] if digit.is_ascii_digit() => (None, Some(rank(digit)?)),
            [letter] => (Some(file(letter)?), None),
            [letter, digit] => (Some(file(letter)?), Some(rank(digit)?)),
            _ => return None,
        };
        Some(Pattern { kind, file, rank, to, promotion })
    };
    let with_piece =
        origin.split_first().and_then(|(&first, rest)| pattern(Some(kind(first)?), rest));
    let without_piece =
        pattern(None, origin).filter(|bare| bare.file.is_some() || bare.rank.is_none());

    // Only a B can be both a piece and a file.
    let (Some(bishop), Some(b_file)) = (with_piece, without_piece) else {
        return with_piece.or(without_piece).map(Reading::Move);
    };
    let says_bishop = origin[0] == b'B' && to_file.is_ascii_lowercase();
    let (first, second) = if says_bishop { (bishop, b_file) } else { (b_file, bishop) };
    Some(if b_file.rank.is_some() && !says_bishop {
        // `b2b4` with nothing on b2 must not move a bishop from d2.
        Reading::Move(b_file)
    } else if to.file() == File::B && b_file.rank.is_none() {
        Reading::Move(bishop)
    } else {
        Reading::Either(first, second)
    })
}

fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest } else { text }
}

/// Keeps what identifies a move. Capture, check and quality marks are often wrong, so they go.
fn letters(text: &str) -> Option<Letters> {
    let mut letters = Letters::new();
    for character in text.chars() {
        let letter = match character {
            'o' | 'O' | '0' => b'O',
            'x' | 'X' | ':' | '×' | '-' | '\u{2010}'..='\u{2015}' | '−' => continue,
            '=' | '/' | '(' | ')' | '.' | '…' | '+' | '#' | '†' | '‡' | '!' | '?' => continue,
            'a'..='z' | 'A'..='Z' | '1'..='8' => character as u8,
            '♔'..='♟' => b"KQRBNP"[(character as usize - '♔' as usize) % 6],
            _ if character.is_whitespace() => continue,
            _ => return None,
        };
        letters.try_push(letter).ok()?;
    }
    Some(letters)
}

fn kind(letter: u8) -> Option<PieceKind> {
    PieceKind::from_char(letter.into())
}

fn file(letter: u8) -> Option<File> {
    File::from_char(letter.to_ascii_lowercase().into())
}

fn rank(digit: u8) -> Option<Rank> {
    Rank::from_char(digit.into())
}
