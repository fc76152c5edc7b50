use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_security::skeleton;

use crate::limits::{MARKS_ON_A_LETTER, NAME_CHARACTERS};
use crate::model::{ENGINE_NAME, GUEST_NAME};
use crate::refusal::Refusal;

/// A name that a new account may have, with its letters and marks composed (NFC).
#[derive(Clone, Debug)]
pub struct Name(String);

impl Name {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let text: String = text.trim().nfc().collect();
        if !NAME_CHARACTERS.contains(&text.chars().count()) {
            let (shortest, longest) = NAME_CHARACTERS.into_inner();
            return Err(Refusal::invalid(format!("a name has {shortest} to {longest} characters")));
        }
        if let Some(other) = text.chars().find(|&character| !is_allowed(character)) {
            let message = format!("a name has only letters, digits, - and _, not {}", told(other));
            return Err(Refusal::invalid(message));
        }
        if !marks_are_in_place(&text) {
            let message = format!("marks follow a letter, and at most {MARKS_ON_A_LETTER} of them");
            return Err(Refusal::invalid(message));
        }
        let own = looks(&text);
        if [ENGINE_NAME, GUEST_NAME].into_iter().flat_map(looks).any(|look| own.contains(&look)) {
            return Err(Refusal::invalid(format!("the name {text} is reserved")));
        }
        Ok(Self(text))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for names that differ only in case.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }
}

/// What someone typed to mean an account. No rule applies, since older accounts had other rules.
#[derive(Clone, Debug)]
pub struct TypedName {
    /// The key of an account from before names were composed.
    pub literal_key: String,
    pub key: String,
}

impl TypedName {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        Self {
            literal_key: text.to_lowercase(),
            key: text.nfc().collect::<String>().to_lowercase(),
        }
    }
}

/// Two names could pass for each other if they share one of these: Unicode's skeletons (UTS 39).
///
/// There are two because capitals have other doubles than small letters: `В` is like `B`, but `в`
/// is not like `b`.
pub fn looks(name: &str) -> [String; 2] {
    let name: String = name.nfkc().collect();
    [name.to_lowercase(), name]
        .map(|form| skeleton(&skeleton(&form).collect::<String>().to_lowercase()).collect())
}

/// A name, or a part of one, without its case and its accents.
pub fn search_key(text: &str) -> String {
    /// Letters whose stroke or ligature Unicode does not decompose.
    const PLAIN: [(char, &str); 6] =
        [('Ø', "O"), ('Ł', "L"), ('Đ', "D"), ('Ħ', "H"), ('Æ', "AE"), ('Œ', "OE")];

    let letters = text.trim().nfkd().filter(|&character| canonical_combining_class(character) == 0);
    // In capitals there is one sigma and one I, and ß is SS.
    let capitals: String =
        letters.flat_map(char::to_lowercase).flat_map(char::to_uppercase).collect();
    PLAIN.iter().fold(capitals, |key, &(letter, plain)| key.replace(letter, plain))
}

fn is_allowed(character: char) -> bool {
    let is_of_a_word = character.is_alphanumeric() || is_combining_mark(character);
    (is_of_a_word && !is_invisible(character)) || ['-', '_'].contains(&character)
}

/// Some letters and marks draw nothing, such as Hangul's fillers. A skeleton leaves them out.
fn is_invisible(character: char) -> bool {
    character.is_control() || skeleton(&character.to_string()).next().is_none()
}

fn told(character: char) -> String {
    let name = match character {
        '\'' | '’' => "an apostrophe",
        '"' => "a quotation mark",
        '.' => "a full stop",
        ',' => "a comma",
        _ if character.is_whitespace() => "a space",
        _ if is_invisible(character) => "an invisible character",
        _ => return format!("'{character}'"),
    };
    name.to_owned()
}

/// A loose mark would land on the text before the name, and a tall stack on the line above.
fn marks_are_in_place(name: &str) -> bool {
    let mut room = 0;
    name.chars().all(|character| {
        if !is_combining_mark(character) {
            room = if character.is_alphabetic() { MARKS_ON_A_LETTER } else { 0 };
            return true;
        }
        room.checked_sub(1).map(|left| room = left).is_some()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_alike([first, second]: [&str; 2]) -> bool {
        looks(first).iter().any(|look| looks(second).contains(look))
    }

    #[test]
    fn names_are_alike_across_scripts_widths_and_cases() {
        let alike = [
            ["ada", "\u{430}da"],
            ["bob", "\u{412}\u{43e}b"],
            ["Tom", "\u{3a4}\u{39f}\u{39c}"],
            ["Ian", "lan"],
            ["Ian", "ian"],
            ["Olga", "01ga"],
            ["ada", "ａｄａ"],
            ["José", "Jose\u{301}"],
        ];
        assert_eq!(alike.map(are_alike), [true; 8]);
        let unlike = [["ada", "ida"], ["José", "Jose"], ["น้อง", "นอง"], ["ann1", "ann2"]];
        assert_eq!(unlike.map(are_alike), [false; 4]);
    }
}
