//! The tokens that nothing encloses: move numbers, results, glyphs and moves.

use std::io::Read;

use arrayvec::ArrayString;

use super::{Kind, Lexer};
use crate::game::pgn::symbols;

/// Longer than any move. A longer word is cut, and its first part is refused.
const LONGEST_WORD: usize = 32;

/// The glyphs that are written in the characters of a move, longest first.
const VERDICTS: [&str; 8] = ["+/-", "-/+", "+/=", "=/+", "+-", "-+", "+=", "=+"];

pub type Word = ArrayString<LONGEST_WORD>;

/// A move number.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: u32,
    /// Three of them give the move to Black.
    pub dots: usize,
}

impl<R: Read> Lexer<R> {
    /// What begins with a digit: a number, a result, or a word such as `0-0`.
    pub(super) fn digits(&mut self) -> Kind {
        let digits = self.source.span(1, LONGEST_WORD, |byte| byte.is_ascii_digit());
        let append =
            |value: u32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
        let value = self.source.ahead(0..digits).iter().fold(0, append);
        if (value == 0 || self.source.peek(digits) != Some(b'.'))
            && let Some(result) = self.result()
        {
            return result;
        }
        let (mut end, mut dots) = (digits, 0);
        while end < LONGEST_WORD {
            end = self.source.spaces(end, LONGEST_WORD);
            match self.source.character(end) {
                Some(('.', length)) => (end, dots) = (end + length, dots + 1),
                Some(('…', length)) => (end, dots) = (end + length, dots + 3),
                _ => break,
            }
        }
        // `00` is castling, and four digits may be a move as correspondence players write it.
        let is_word = if value == 0 { digits > 1 || dots == 0 } else { digits > 3 && dots == 0 };
        if is_word {
            return self.word();
        }
        self.source.take(end);
        Kind::Number(Number { value, dots })
    }

    /// The longest result that comes next. It may have spaces in it, or brackets around it.
    pub(super) fn result(&mut self) -> Option<Kind> {
        let is_bracketed = self.source.peek(0) == Some(b'(');
        let (mut text, mut ahead, mut found) = (Word::new(), usize::from(is_bracketed), None);
        while let Some((character, length)) = self.source.character(ahead)
            && symbols::is_in_result(character)
            && text.try_push(character).is_ok()
        {
            ahead += length;
            let next = self.source.character(ahead).map_or(' ', |(next, _)| next);
            let is_whole = match is_bracketed {
                // `(0.5)` is an evaluation or a time.
                true => next == ')' && !matches!(text.trim(), "0.5" | "0,5"),
                false => !next.is_alphanumeric() && !symbols::is_dash(next) && next != '/',
            };
            if is_whole && character.is_alphanumeric() {
                found = symbols::result(&text).map(|result| (result, ahead)).or(found);
            }
        }
        let (result, length) = found?;
        self.source.take(length + usize::from(is_bracketed));
        Some(Kind::Result(result))
    }

    pub(super) fn word(&mut self) -> Kind {
        // Nearly every word is a move of letters and digits, with a space after it.
        let plain = self.source.span(0, LONGEST_WORD, |byte| byte.is_ascii_alphanumeric());
        if plain > 0 && self.source.peek(plain).is_none_or(|byte| byte <= b' ') {
            let mut word = Word::new();
            self.source.take(plain).iter().for_each(|&byte| word.push(byte.into()));
            return Kind::Word(word);
        }

        let (mut word, mut length) = (Word::new(), 0);
        while let Some((character, size)) = self.source.character(length)
            && goes_on(&word, character)
            && word.try_push(character).is_ok()
        {
            length += size;
        }
        let is_move = word.starts_with(symbols::begins_move);
        if is_move && let Some(verdict) = VERDICTS.iter().find(|&end| word.ends_with(end)) {
            word.truncate(word.len() - verdict.len());
            length -= verdict.len();
        }
        self.source.take(length);
        if is_move {
            Kind::Word(word)
        } else {
            symbols::nag(&word).map_or(Kind::Word(word), Kind::Nag)
        }
    }
}

/// Whether a character is part of the word so far.
fn goes_on(word: &str, next: char) -> bool {
    let Some(first) = word.chars().next() else { return true };
    match first {
        '!' | '?' => matches!(next, '!' | '?'),
        '$' => next.is_ascii_digit(),
        _ if next <= ' ' || "(){}[];,\\$!?*…".contains(next) || symbols::is_space(next) => false,
        _ if symbols::is_annotators_sign(first) => !symbols::begins_move(next),
        // A sign may be written onto a move, and a result or the next number onto its check.
        _ if symbols::begins_move(first) => {
            !(symbols::is_foreign_to_moves(next) || next.is_numeric() && word.ends_with(['+', '#']))
        }
        _ => true,
    }
}
