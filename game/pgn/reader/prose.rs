//! Telling the titles and remarks between games from moves.

use std::io::Read;

use super::Reader;
use crate::game::pgn::lexer::{Gap, Place};
use crate::game::pgn::{Flaw, Tags, symbols};
use crate::movegen::Position;
use crate::text::decode;

/// How many bytes after a title the game that it heads is looked for.
const HORIZON: usize = 2048;

/// A title may name this many moves: "The 1. e4 e5 repertoire".
const MOVES_IN_A_TITLE: usize = 2;

impl<R: Read> Reader<R> {
    /// Skips whatever comes next that is neither a tag, a comment nor a move.
    pub(super) fn pass_over_prose(&mut self, tags: &Tags) {
        let mut is_reported = false;
        while !self.is_too_large()
            && self.lexer.approach().is_some_and(|first| !b"[{;".contains(&first))
            && let Some(length) = self.prose_before_game(tags)
        {
            let start = self.lexer.source.consumed;
            self.lexer.source.take(length);
            if !std::mem::replace(&mut is_reported, true) {
                self.warn(self.lexer.source.line, Flaw::Prose(self.lexer.source.excerpt(start)));
            }
        }
    }

    /// The length of the prose that comes next on this line.
    fn prose_before_game(&mut self, tags: &Tags) -> Option<usize> {
        if !tags.0.is_empty() {
            // Here the moves are due, so whatever has a number is taken for them.
            let digits = self.lexer.source.span(0, HORIZON, |byte| byte.is_ascii_digit());
            if digits > 0 && self.lexer.source.peek(digits) == Some(b'.') {
                return None;
            }
            let (length, text) = self.lead_in(0)?;
            let is_forfeit = tags.get("Result") == Some(text.trim());
            return (count_moves(&text) == 0 && !is_forfeit).then_some(length);
        }
        let length = self.lexer.source.line_end(0, HORIZON);
        let line = decode(self.lexer.source.ahead(0..length)).into_owned();
        if may_be_title(&line) && self.first_byte_after(length) == Some(b'[') {
            return Some(length);
        }
        let (length, text) = self.lead_in(0)?;
        let is_prose =
            count_moves(&text) <= MOVES_IN_A_TITLE || self.first_byte_after(length) == Some(b'[');
        is_prose.then_some(length)
    }

    /// Whether the token just read begins a line that heads the next game, after a game without a
    /// result. If so, it is unread again.
    pub(super) fn step_back_to_title(&mut self, token: Place) -> bool {
        if token.gap < Gap::LineBreak || self.lexer.source.line != token.line {
            return false;
        }
        let length = self.lexer.source.step_back(token.offset);
        let is_title = self.is_at_title(token.gap == Gap::BlankLine);
        if !is_title {
            self.lexer.source.take(length);
        }
        is_title
    }

    /// Whether lines that name no move come next, and then a game, or perhaps the end.
    fn is_at_title(&mut self, may_be_last: bool) -> bool {
        let mut ahead = 0;
        while ahead < HORIZON {
            let end = self.lexer.source.line_end(ahead, ahead + HORIZON);
            match self.lexer.source.ahead(ahead..end) {
                [] => return may_be_last,
                [b'[' | b'{' | b';' | b'(', ..]
                | [b'0'..=b'9', b'.', ..]
                | [_, b'0'..=b'9', b'.', ..]
                    if ahead == 0 =>
                {
                    return false;
                }
                [b'[', ..] => return true,
                line if opens_game(line) => return ahead > 0,
                _ => {}
            }
            match self.lead_in(ahead) {
                Some((length, text)) if count_moves(&text) == 0 => {
                    ahead = self.after_white_space(ahead + length);
                }
                _ => return false,
            }
        }
        false
    }

    /// The line so far ahead, up to a tag or a first move, and the length of that. `None` if it
    /// begins with moves, or is no text.
    fn lead_in(&mut self, start: usize) -> Option<(usize, String)> {
        let end = self.lexer.source.line_end(start, start + HORIZON);
        let line = self.lexer.source.ahead(start..end).to_vec();
        let is_bulleted = line.strip_prefix(b"* ").is_some_and(opens_game);
        if line.contains(&0) || (begins_with_moves(&decode(&line)) && !is_bulleted) {
            return None;
        }
        let length = (1..line.len()).find(|&index| {
            let is_apart = !line[index - 1].is_ascii_alphanumeric() && line[index - 1] != b'.';
            (is_apart && opens_game(&line[index..]))
                || self.lexer.tag_opening(start + index).is_some()
        });
        let length = length.unwrap_or(line.len());
        Some((length, decode(&line[..length]).into_owned()))
    }

    fn after_white_space(&mut self, from: usize) -> usize {
        self.lexer.source.span(from, from + HORIZON, |byte| byte.is_ascii_whitespace())
    }

    fn first_byte_after(&mut self, from: usize) -> Option<u8> {
        let next = self.after_white_space(from);
        self.lexer.source.peek(next)
    }
}

/// Whether a line above a game's tags is a title, rather than a short game of its own.
fn may_be_title(line: &str) -> bool {
    let is_number = |word: &str| word.parse::<u16>().is_ok();
    let is_wordy = words(line).any(|word| word.len() > 3 && word.chars().all(char::is_alphabetic));
    // `12`, `R1` or `--`: it has the shape of a number or a move, but no game begins so.
    let is_label = || match words(line).next() {
        _ if line.contains(['{', ';', '$']) => false,
        Some(first) if is_number(first) => words(line).all(is_number),
        _ => words(line).all(|word| Position::default().parse_move(word).is_err()),
    };
    let is_short = count_moves(line) <= MOVES_IN_A_TITLE || symbols::is_sign(line);
    is_short && !line.contains('[') && (is_wordy || is_label())
}

fn opens_game(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"1.") else { return false };
    let first = rest.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    words(&decode(first)).next().is_some_and(could_be_move)
}

fn begins_with_moves(line: &str) -> bool {
    let is_number = |word: &&str| {
        let digits = word.trim_end_matches(['-', ':']);
        matches!(digits.len(), 1..=3) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let opens_with_glyph = matches!(line.as_bytes(), [b'$', b'0'..=b'9', ..]);
    let mut words = words(line).peekable();
    let number = words.next_if(|word| is_number(word) && !could_be_move(word));
    let is_bare = words.peek().is_none();
    let mut words = words.filter(|word| !is_number(word)).map(could_be_move);
    match (number, words.next(), words.next()) {
        _ if symbols::result(line).is_some() || opens_with_glyph => true,
        // Pasted from a page, each number and move may have a line to itself.
        (Some(number), None, _) => is_bare && (number == "1" || line.contains('.')),
        (Some(_), first, second) => first == Some(true) || second == Some(true),
        (None, first, second) => {
            (first == Some(true) && second != Some(false)) || line.starts_with("0 - 0")
        }
    }
}

fn count_moves(line: &str) -> usize {
    words(line).filter(|word| could_be_move(word)).count()
}

/// The words before any comment, without glyphs and signs.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character| "().,…".contains(character) || symbols::is_space(character);
    let words = line.split(['{', ';']).next().unwrap_or_default().split(is_separator);
    words.filter(|word| !word.starts_with('$') && (!symbols::is_sign(word) || could_be_move(word)))
}

/// Whether a word has the shape of a move or a result, in whatever language or font.
fn could_be_move(word: &str) -> bool {
    let marks = word
        .chars()
        .map(symbols::latin_o)
        .filter(|&mark| symbols::begins_move(mark) && mark != 'x');
    let marks: Vec<char> = marks.take(8).collect();
    let is_rank = |mark: &char| ('1'..='8').contains(mark);
    let has_shape = match marks[..] {
        [piece] => "KQRBNO".contains(piece) || symbols::is_figurine(piece),
        [_, _] | [_, _, _] if marks.iter().all(|&mark| "Oo0".contains(mark)) => true,
        [_, _, _, _] if marks.iter().all(is_rank) => true,
        _ => {
            let square =
                marks.windows(2).position(|pair| !pair[0].is_numeric() && is_rank(&pair[1]));
            let is_code = marks.windows(2).any(|pair| pair.iter().all(|mark| mark.is_numeric()));
            square.is_some_and(|file| file <= 2) && marks.len() <= 6 && !is_code
        }
    };
    has_shape || symbols::is_null_move(word) || symbols::result(word).is_some()
}
