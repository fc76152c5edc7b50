//! The words of PGN that are not moves.

/// The standard form of a result.
pub fn result(word: &str) -> Option<&'static str> {
    match word {
        "*" => Some("*"),
        "1-0" | "1–0" | "1—0" | "1:0" => Some("1-0"),
        "0-1" | "0–1" | "0—1" | "0:1" => Some("0-1"),
        "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½—½" | "½:½" | "½" | "0.5-0.5" => {
            Some("1/2-1/2")
        }
        _ => None,
    }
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
        "N" => 146,
        _ => word.strip_prefix('$')?.parse().ok()?,
    })
}

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// Whether the word only repeats what the moves say.
pub fn is_redundant(word: &str) -> bool {
    matches!(word, "e.p." | "e.p" | "ep" | "e.p.+" | "e.p.#" | "+" | "++" | "#")
}

/// Whether the word is one of the many signs of annotators, such as `→`, and no attempt at a move.
pub fn is_sign(word: &str) -> bool {
    !word.contains(|character: char| character.is_ascii_alphanumeric() || character.is_control())
}
