//! Text that comes from users: bytes to characters on the way in, and no control codes on the way
//! out. Every reader of text uses this one decoder.

mod decoder;
mod encoding;
mod file;
mod lines;
mod plain;

pub use decoder::Decoder;
pub use encoding::{Encoding, UnknownEncoding, transcode};
pub use file::read_settings;
pub use lines::{Line, Lines};
pub use plain::PlainFile;

/// Text on one line, with a space for each character that a terminal would obey and not show.
pub fn printable(text: &str) -> String {
    text.replace(is_control, " ")
}

/// The same for text of several lines.
pub fn printable_lines(text: &str) -> String {
    text.replace(|character| is_control(character) && character != '\n', " ")
}

/// The control codes, Unicode's line breaks, and the marks that reverse the text after them.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// `a, b and c`, or with another conjunction.
pub fn listed(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_terminal_obeys_is_printable() {
        let text = "é\x1b[2J\u{9b}1m\x07\u{202e}\tК\nb";
        assert_eq!(printable(text), "é [2J 1m   К b");
        assert_eq!(printable_lines(text), "é [2J 1m   К\nb");
    }
}
