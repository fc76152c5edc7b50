//! Telling the titles and remarks between games from moves.

use std::io::Read;

use crate::game::pgn::source::{Gap, HORIZON, Mark, Source};
use crate::game::pgn::{Flaw, Tags, lexer, symbols};
use crate::movegen::Position;

/// A title may name this many moves: "The 1. e4 e5 repertoire".
const MOVES_IN_A_TITLE: usize = 2;

/// Skips whatever comes next that is neither a tag, a comment nor a move.
pub fn pass_over(source: &mut Source<impl Read>, tags: &Tags) {
    let mut is_reported = false;
    loop {
        lexer::skip_space(source, None);
        let mark = source.cursor;
        if source.is_past_limit()
            || matches!(source.rest().as_bytes(), [] | [b'[' | b'{' | b';', ..])
        {
            return;
        }
        let Some(length) = prose_before_game(source, tags) else { return };
        source.take(length);
        if !std::mem::replace(&mut is_reported, true) {
            source.warn(mark.line, Flaw::Prose(source.excerpt(mark)));
        }
    }
}

/// The length of the prose that comes next on this line.
fn prose_before_game(source: &mut Source<impl Read>, tags: &Tags) -> Option<usize> {
    let (is_in_mid_line, rest) = (source.cursor.gap < Gap::LineBreak, source.rest());
    if !tags.0.is_empty() {
        // Here the moves are due, so whatever has a number is taken for them.
        let is_numbered =
            rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with('.');
        let text = (!is_numbered).then(|| lead_in(first_line(rest)))??;
        let is_forfeit = tags.get("Result") == Some(text.trim());
        return (count_moves(text) == 0 && !is_forfeit).then_some(text.len());
    }
    // In a list of openings, nearly every line is a game: it has no word that could make it a title.
    let is_word =
        |bytes: &[u8]| bytes.iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    if opens_game(rest) && (is_in_mid_line || !first_line(rest).as_bytes().windows(4).any(is_word))
    {
        return None;
    }
    let line = first_line(rest).to_owned();
    let mut heads_tags = |text: &str| {
        source.ahead(source.cursor, text.len() + HORIZON)[text.len()..]
            .trim_ascii_start()
            .starts_with('[')
    };
    if may_be_title(&line) && heads_tags(&line) {
        return Some(line.len());
    }
    let text = lead_in(&line)?;
    (count_moves(text) <= MOVES_IN_A_TITLE || heads_tags(text)).then_some(text.len())
}

/// Whether lines that name no move begin at a mark, and lead to a game. After a blank line, they
/// may also lead to the end.
pub fn is_title(source: &mut Source<impl Read>, mark: Mark) -> bool {
    if let [b'[' | b'{' | b';' | b'(', ..] | [b'0'..=b'9', b'.', ..] | [_, b'0'..=b'9', b'.', ..] =
        source.ahead(mark, 0).as_bytes()
    {
        return false;
    }
    let text = source.ahead(mark, 2 * HORIZON);
    let mut rest = text;
    while text.len() - rest.len() < HORIZON {
        match first_line(rest) {
            "" => return mark.gap == Gap::BlankLine,
            line if line.starts_with('[') || opens_game(line) => return true,
            line => match lead_in(line).filter(|prose| count_moves(prose) == 0) {
                Some(prose) => rest = rest[prose.len()..].trim_ascii_start(),
                None => return false,
            },
        }
    }
    false
}

/// As much of it as is looked at.
pub fn first_line(text: &str) -> &str {
    text[..text.floor_char_boundary(HORIZON)].split('\n').next().unwrap_or_default()
}

/// A line up to a tag or a first move. `None` if it begins with moves, or is no text.
fn lead_in(line: &str) -> Option<&str> {
    let is_bulleted = line.strip_prefix("* ").is_some_and(opens_game);
    if line.contains('\0') || (begins_with_moves(line) && !is_bulleted) {
        return None;
    }
    let mut parts = line.char_indices().skip(1).map(|(index, _)| line.split_at(index));
    let found = parts.find(|&(before, after)| {
        let is_apart = !before.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '.');
        (is_apart && opens_game(after)) || lexer::tag_opening(after).is_some()
    });
    Some(found.map_or(line, |(before, _)| before))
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

fn opens_game(line: &str) -> bool {
    let first = line.strip_prefix("1.").and_then(|rest| rest.split_ascii_whitespace().next());
    first.and_then(|first| words(first).next()).is_some_and(could_be_move)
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

pub fn count_moves(line: &str) -> usize {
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
