//! What the text of a move says, before any position is consulted.

use arrayvec::ArrayVec;

use crate::movegen::castling::Wing;
use crate::movegen::fairy::Slot;
use crate::movegen::{File, Rank, Square};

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
    pub piece: Option<Slot>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<Slot>,
}

/// `piece` says which piece has a letter.
pub fn read(text: &str, piece: impl Fn(u8) -> Option<Slot>) -> Option<Reading> {
    let letters = letters(without_move_number(text.trim()), || piece(b'X').is_some())?;
    let letters = match letters.as_slice() {
        b"OO" => return Some(Reading::Castling(Wing::King)),
        b"OOO" => return Some(Reading::Castling(Wing::Queen)),
        [rest @ .., b'e' | b'E', b'p' | b'P'] => rest,
        whole => whole,
    };
    let (letters, promotion) = match letters {
        [rest @ .., last] if last.is_ascii_alphabetic() => (rest, Some(piece(*last)?)),
        whole => (whole, None),
    };
    let &[ref origin @ .., to_file, to_rank] = letters else { return None };
    let to = Square::new(file(to_file)?, rank(to_rank)?);
    let pattern = |piece, origin: &[u8]| {
        let (file, rank) = match *origin {
            [] => (None, None),
            [digit] if digit.is_ascii_digit() => (None, Some(rank(digit)?)),
            [letter] => (Some(file(letter)?), None),
            [letter, digit] => (Some(file(letter)?), Some(rank(digit)?)),
            _ => return None,
        };
        Some(Pattern { piece, file, rank, to, promotion })
    };
    let with_piece =
        origin.split_first().and_then(|(&first, rest)| pattern(Some(piece(first)?), rest));
    let without_piece =
        pattern(None, origin).filter(|bare| bare.file.is_some() || bare.rank.is_none());

    // A B can be both a piece and a file, and so can the letter of a fairy piece.
    let (Some(as_piece), Some(as_file)) = (with_piece, without_piece) else {
        return with_piece.or(without_piece).map(Reading::Move);
    };
    let says_piece = origin[0].is_ascii_uppercase() && to_file.is_ascii_lowercase();
    let (first, second) = if says_piece { (as_piece, as_file) } else { (as_file, as_piece) };
    Some(if as_file.rank.is_some() && !says_piece {
        // `b2b4` with nothing on b2 must not move a bishop from d2.
        Reading::Move(as_file)
    } else if as_file.file == Some(to.file()) && as_file.rank.is_none() {
        Reading::Move(as_piece)
    } else {
        Reading::Either(first, second)
    })
}

fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest } else { text }
}

/// Keeps what identifies a move. Capture, check and quality marks are often wrong, so they go.
fn letters(text: &str, x_is_a_piece: impl Fn() -> bool) -> Option<Letters> {
    let mut letters = Letters::new();
    for (index, character) in text.char_indices() {
        // The mark of a capture stands between two other signs.
        let is_at_an_end =
            || letters.is_empty() || !text[index + 1..].contains(char::is_alphanumeric);
        let letter = match character {
            'x' | 'X' if x_is_a_piece() && is_at_an_end() => b'X',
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

fn file(letter: u8) -> Option<File> {
    File::from_char(letter.to_ascii_lowercase().into())
}

fn rank(digit: u8) -> Option<Rank> {
    Rank::from_char(digit.into())
}
