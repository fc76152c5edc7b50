//! The words and characters of PGN that are not moves.

/// The standard form of a result.
pub fn result(text: &str) -> Option<&'static str> {
    if let Some(standard) = ["1-0", "0-1", "1/2-1/2", "*"].into_iter().find(|&one| one == text) {
        return Some(standard);
    }
    let text = text.replace(is_space, "");
    let scores = text.split(|mark| is_dash(mark) || mark == ':').filter(|score| !score.is_empty());
    let half_points = scores.take(3).map(|score| match score {
        "0" | "O" | "o" => Some(0),
        "1/2" | "1⁄2" | "½" | "0.5" | "0,5" => Some(1),
        "1" => Some(2),
        _ => None,
    });
    match half_points.collect::<Option<Vec<_>>>()?[..] {
        [2, 0] => Some("1-0"),
        [0, 2] => Some("0-1"),
        [1, 1] | [1] => Some("1/2-1/2"),
        _ => None,
    }
}

/// Whether a character can be part of what [`result`] reads.
pub fn is_in_result(character: char) -> bool {
    "0125Oo/⁄½.,:".contains(character) || is_dash(character) || is_space(character)
}

/// Whether a `Result` tag that is no [`result`] tells of a forfeit, as `0-0` and `+/-` do, or is blank.
pub fn is_forfeit_or_blank(tag: &str) -> bool {
    tag.chars().all(|mark| "0+/:?".contains(mark) || is_dash(mark) || is_space(mark))
}

/// The number of a glyph that is written as `$14` or as a symbol.
pub fn nag(word: &str) -> Option<u16> {
    Some(match word {
        "!" => 1,
        "?" => 2,
        "!!" | "!!!" | "‼" => 3,
        "??" | "???" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" | "+−" | "+–" => 18,
        "-+" | "−+" | "–+" => 19,
        _ => word.strip_prefix('$')?.parse().ok()?,
    })
}

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// Whether the word only repeats what the moves say.
pub fn is_redundant(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep" | "e.p.+" | "e.p.#" | "+" | "++" | "#" | "†" | "††" | "‡")
}

/// Whether a word has nothing in it that a move could be made of.
pub fn is_sign(word: &str) -> bool {
    !word.contains(|character: char| begins_move(character) || character.is_control())
}

/// Whether a word is surely an annotator's sign or punctuation, such as `→` or `<=>`.
pub fn is_known_sign(word: &str) -> bool {
    word.chars()
        .all(|mark| mark.is_ascii_punctuation() || is_dash(mark) || is_annotators_sign(mark))
}

/// Whether a sign belongs before a move: "better is", "with the idea", or what follows a number.
pub fn may_lead_move(sign: &str) -> bool {
    sign.starts_with('$')
        || sign.chars().all(|mark| is_dash(mark) || ":<>=/⌓≤≥∆Δ△∇→".contains(mark))
}

/// Whether a word is like `○-○`, whatever stands for the O.
pub fn is_shaped_like_castling(word: &str) -> bool {
    let mut parts = word.split(is_dash);
    let first = parts.next().filter(|first| !first.is_ascii());
    first.is_some() && parts.next() == first
}

/// The signs of the Chess Informant and its like, beyond ASCII.
pub fn is_annotators_sign(character: char) -> bool {
    "±∓⩲⩱∞□‼⁇⁉⁈→↑⇄⇆↔⇔↗⇗⟳↻∆Δ△∇⌓≤≥⊙⨀⊕⨁⊞⊥⟪⟫≪≫×○".contains(character)
}

/// Whether a character is a letter, a digit or a figurine.
pub fn begins_move(character: char) -> bool {
    (character.is_alphanumeric() && character != 'Δ') || is_figurine(character)
}

/// Whether a character beyond ASCII is one that no move is written with.
pub fn is_foreign_to_moves(character: char) -> bool {
    let is_mark = is_dash(character) || "×†‡".contains(character);
    !character.is_ascii() && !begins_move(character) && !is_mark
}

pub fn is_figurine(character: char) -> bool {
    matches!(character, '♔'..='♟')
}

pub fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// Whether a character is a space within a line, or one of the invisible marks that come along
/// when text is copied from a page, or when files are joined.
#[inline]
pub fn is_space(character: char) -> bool {
    match character {
        '!'..='~' | '\r' | '\n' => false,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => {
            true
        }
        _ => character.is_whitespace() || matches!(character, '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'),
    }
}

/// Castling is often typed with a Cyrillic or Greek O. Other letters that look Latin stand for
/// other pieces, as К does for the knight.
pub fn latin_o(character: char) -> char {
    if matches!(character, '\u{41e}' | '\u{43e}' | '\u{39f}' | '\u{3bf}') { 'O' } else { character }
}

/// The name of the rules that a `Variant` tag means, where chess servers have their own words.
pub fn rules_name(tag: &str, has_fen: bool) -> String {
    let name = tag.replace(is_space, " ");
    match name.trim().to_ascii_lowercase().as_str() {
        "blitz" | "bullet" | "lightning" | "rapid" | "untimed" => "chess".to_owned(),
        // Only the start differs in these. In wild/0 and wild/1, castling does too.
        "wild/2" | "wild/3" | "wild/4" | "wild/5" | "wild/8" | "wild/8a" if has_fen => {
            "chess".to_owned()
        }
        "wild/fr" => "chess960".to_owned(),
        _ => name,
    }
}
