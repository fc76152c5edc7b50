//! Cuts PGN into tokens. It knows how they may be spelt, and nothing of what came before them.

use std::io::Read;

use super::source::{Gap, HORIZON, Mark, Source};
use super::symbols;
use crate::text::printable_lines;

/// Longer than any move, number or result.
const LONGEST_WORD: usize = 32;

/// The glyphs that are written in the characters of a move, longest first.
const VERDICTS: [&str; 8] = ["+/-", "-/+", "+/=", "=/+", "+-", "-+", "+=", "=+"];

/// A token's text is what the source has consumed since its mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Tag,
    /// Other text that begins with a square bracket.
    Bracketed,
    Comment,
    Number(MoveNumber),
    Result(&'static str),
    Nag(u16),
    /// A move, a part of one, or something that should have been one.
    Word,
    Open,
    Close,
    /// A comment that has lost its closing brace.
    Unclosed,
    Unopened(char),
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveNumber {
    pub value: u32,
    /// Three of them give the move to Black.
    pub dots: usize,
}

pub fn next(source: &mut Source<impl Read>) -> (Token, Mark) {
    skip_space(source, None);
    let (mark, text) = (source.cursor, source.rest());
    let (token, length) = match text.as_bytes().first() {
        None => (Token::End, 0),
        Some(b'{') => return (brace_comment(source), mark),
        Some(b';') => (Token::Comment, source.find(0, |byte| byte == b'\n').0),
        Some(b'[') => tag(source),
        Some(b'(') => result(text).unwrap_or((Token::Open, 1)),
        Some(b')') => (Token::Close, 1),
        Some(b'*') => (Token::Result("*"), 1),
        Some(&stray @ (b'}' | b']')) => (Token::Unopened(stray.into()), 1),
        Some(b'0'..=b'9') => digits(text),
        Some(0x80..) => result(text).unwrap_or_else(|| word(text)),
        Some(_) => word(text),
    };
    source.take(length);
    (token, mark)
}

/// Skips white space, stray punctuation and `%` lines, or stops when the gap is so wide.
pub fn skip_space(source: &mut Source<impl Read>, widest: Option<Gap>) {
    while Some(source.cursor.gap) != widest {
        let (mut gap, text) = (source.cursor.gap, source.rest());
        let length = match text.as_bytes() {
            // 0x1a ends a file from DOS.
            [b' ' | b'\t' | b'.' | b',' | b'\\' | 0x0b | 0x0c | 0x1a, ..] => 1,
            [b'\n', ..] => {
                gap = if gap >= Gap::LineBreak { Gap::BlankLine } else { Gap::LineBreak };
                source.cursor.line += 1;
                1
            }
            [b'%', ..] if gap >= Gap::LineBreak => {
                let (length, end) = source.find(0, |byte| byte == b'\n');
                source.cursor.line += end.iter().len();
                length + end.iter().len()
            }
            // Chats and forums mark bold moves so.
            [b'*', b'*', ..] => leading(text, |byte| byte == b'*'),
            [0x80..=0xff, ..] => match text.chars().next() {
                Some(wide) if wide == '…' || symbols::is_space(wide) => wide.len_utf8(),
                _ => return,
            },
            _ => return,
        };
        source.take(length);
        source.cursor.gap = gap.max(Gap::Space);
    }
}

/// A comment may quote a tag. But one that runs into a tag, and then into another comment or the
/// end of the file, ends before the tag, which is the next game's.
fn brace_comment(source: &mut Source<impl Read>) -> Token {
    let mut start = 0;
    let (token, length) = loop {
        let (end, brace) = source.find(start + 1, |byte| matches!(byte, b'{' | b'}'));
        if brace == Some(b'}') {
            break (Token::Comment, end + 1);
        }
        let text = &source.rest()[start..end];
        let mut breaks = text.match_indices('\n').map(|(index, _)| index);
        match breaks.find(|index| tag_opening(&text[index + 1..]).is_some()) {
            Some(index) => break (Token::Unclosed, start + index),
            None if brace.is_none() => break (Token::Unclosed, end),
            None => start = end,
        }
    };
    source.take_lines(length);
    token
}

/// What a comment says.
pub fn comment(token: &str) -> String {
    let text = token.strip_prefix(';').unwrap_or_else(|| &token[1..token.len() - 1]);
    let is_plain = leading(text, |byte| matches!(byte, b' '..=b'~')) == text.len();
    if is_plain { text.trim().to_owned() } else { printable_lines(text).trim().to_owned() }
}

/// If the text begins with `[Name "`, the length of that.
pub fn tag_opening(text: &str) -> Option<usize> {
    let (name, value) = split_name(text.strip_prefix('[')?);
    (!name.is_empty()).then_some(text.len() - value.strip_prefix('"')?.len())
}

/// The name with which a text begins, and what follows that, without the spaces around the name.
fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(symbols::is_space);
    let (name, rest) = text.split_at(leading(text, |byte| is_in_tag_name(byte.into())));
    (name, rest.trim_start_matches(symbols::is_space))
}

/// How many bytes at the start of a text are of one kind.
#[inline(always)]
fn leading(text: &str, is_of_kind: impl Fn(u8) -> bool) -> usize {
    let (bytes, mut length) = (text.as_bytes(), 0);
    while length < bytes.len() && is_of_kind(bytes[length]) {
        length += 1;
    }
    length
}

/// Many programs escape nothing, so a quote with no bracket is text, and `\"]` closes a tag that
/// nothing else does.
fn tag(source: &mut Source<impl Read>) -> (Token, usize) {
    let Some(opening) = tag_opening(source.rest()) else {
        let (length, end) = source.find(0, |byte| matches!(byte, b']' | b'\n'));
        return (Token::Bracketed, length + usize::from(end == Some(b']')));
    };
    let (mut from, mut last_resort) = (opening, None);
    let line_end = loop {
        let (bracket, end) = source.find(from, |byte| matches!(byte, b']' | b'\n'));
        if end != Some(b']') {
            break bracket;
        }
        let before = source.rest()[opening..bracket].trim_end_matches(symbols::is_space);
        from = bracket + 1;
        if let Some(value) = before.strip_suffix('"') {
            if value.bytes().rev().take_while(|&byte| byte == b'\\').count().is_multiple_of(2) {
                return (Token::Tag, from);
            }
            last_resort = Some((Token::Tag, from));
        }
    };
    last_resort.unwrap_or_else(|| {
        // A long line is taken whole, so that it is searched only once.
        let value = Some(&source.rest()[opening..line_end]).filter(|_| line_end < HORIZON / 4);
        let end = value.and_then(|value| value.find(']').or(value.find('"')));
        (Token::Bracketed, end.map_or(line_end, |end| opening + end + 1))
    })
}

/// A tag's name and value. `[White: "Ada"]` and `[White="Ada"]` name White.
pub fn tag_pair(token: &str) -> (&str, &str) {
    let (name, value) = split_name(token[1..].strip_suffix(']').unwrap_or(&token[1..]));
    (name.trim_end_matches([':', '=']), value.trim_end_matches(symbols::is_space))
}

pub fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

pub fn is_in_tag_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '+' | '#' | '=' | ':' | '-')
}

/// What begins with a digit: a number, a result, or a word such as `0-0`.
fn digits(text: &str) -> (Token, usize) {
    let digits = leading(text, |byte| byte.is_ascii_digit());
    let value = text[..digits].parse().unwrap_or(u32::MAX);
    if (value == 0 || text.as_bytes().get(digits) != Some(&b'.'))
        && let Some(result) = result(text)
    {
        return result;
    }
    let (mut length, mut dots) = (digits, 0);
    for character in text[digits..].chars().take(LONGEST_WORD) {
        match character {
            '.' => dots += 1,
            '…' => dots += 3,
            _ if symbols::is_space(character) => {}
            _ => break,
        }
        length += character.len_utf8();
    }
    // `00` is castling, and four digits may be a move as correspondence players write it.
    let is_word = if value == 0 { digits > 1 || dots == 0 } else { digits > 3 && dots == 0 };
    if is_word { word(text) } else { (Token::Number(MoveNumber { value, dots }), length) }
}

/// The longest result with which the text begins. It may have spaces in it, or brackets around it.
fn result(text: &str) -> Option<(Token, usize)> {
    let bracket = usize::from(text.starts_with('('));
    let (text, mut found) = (&text[bracket..], None);
    let characters = text.char_indices().take(LONGEST_WORD);
    for (index, character) in characters.take_while(|&(_, each)| symbols::is_in_result(each)) {
        let (score, after) = text.split_at(index + character.len_utf8());
        let next = after.chars().next().unwrap_or(' ');
        let is_whole = match bracket {
            // `(0.5)` is an evaluation or a time.
            1 => next == ')' && !matches!(score.trim(), "0.5" | "0,5"),
            _ => !next.is_alphanumeric() && !symbols::is_dash(next) && next != '/',
        };
        if is_whole
            && character.is_alphanumeric()
            && let Some(result) = symbols::result(score)
        {
            found = Some((Token::Result(result), score.len() + 2 * bracket));
        }
    }
    found
}

fn word(text: &str) -> (Token, usize) {
    // Nearly every word is a move of letters and digits, with a space after it.
    let plain = leading(text, |byte| byte.is_ascii_alphanumeric());
    if plain > 0 && text.as_bytes().get(plain).is_none_or(|&byte| byte <= b' ') {
        return (Token::Word, plain);
    }
    let ends = |&(index, next): &(usize, char)| {
        plain + index >= LONGEST_WORD || !goes_on(&text[..plain + index], next)
    };
    let word =
        text[plain..].char_indices().find(ends).map_or(text, |(end, _)| &text[..plain + end]);
    if word.starts_with(symbols::begins_move) {
        let bare = VERDICTS.iter().find_map(|verdict| word.strip_suffix(verdict));
        return (Token::Word, bare.unwrap_or(word).len());
    }
    (symbols::nag(word).map_or(Token::Word, Token::Nag), word.len())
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
