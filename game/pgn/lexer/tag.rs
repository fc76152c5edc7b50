//! Text in square brackets.

use std::io::Read;

use super::{Kind, Lexer};
use crate::game::pgn::source::is_in_line;
use crate::game::pgn::{MAX_BYTES, Problem, symbols};
use crate::text::decode;

const LONGEST_NAME: usize = 256;
/// On a longer line, a value that is never closed takes all the rest, so that it is searched once.
const LONG_LINE: usize = 512;

/// Straight, and as word processors make them.
const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];

impl<R: Read> Lexer<R> {
    /// If `[Name "` stands so far ahead, how far ahead its quote is.
    pub fn tag_opening(&mut self, bracket: usize) -> Option<usize> {
        let limit = bracket + LONGEST_NAME;
        self.source.peek(bracket).filter(|&byte| byte == b'[')?;
        let name = self.source.spaces(bracket + 1, limit);
        let name_end = self.source.span(name, limit, |byte| is_in_tag_name(byte.into()));
        let quote = self.source.spaces(name_end, limit);
        (name_end > name && self.source.peek(quote) == Some(b'"')).then_some(quote)
    }

    pub(super) fn tag(&mut self) -> Kind {
        let opening = self.tag_opening(0);
        if let Some(open) = opening
            && let Some((close, bracket)) = self.tag_closing(open)
        {
            let bytes = self.source.take(bracket + 1);
            let name = name(&decode(&bytes[1..open]));
            return Kind::Tag(name, unescape(&decode(&bytes[open + 1..close])));
        }
        self.loose_tag(opening)
    }

    /// How far ahead the value's closing quote and the bracket after it are. Many programs escape
    /// nothing, so a quote with no bracket is text, and `\"]` closes a tag that nothing else does.
    fn tag_closing(&mut self, open: usize) -> Option<(usize, usize)> {
        let (mut is_escaped, mut last_resort) = (false, None);
        for ahead in open + 1..MAX_BYTES {
            let Some(byte) = self.source.peek(ahead).filter(|&byte| is_in_line(byte)) else {
                break;
            };
            if byte == b'"' {
                let bracket = self.source.spaces(ahead + 1, MAX_BYTES);
                if self.source.peek(bracket) == Some(b']') {
                    last_resort = Some((ahead, bracket));
                    if !is_escaped {
                        break;
                    }
                }
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        last_resort
    }

    /// It ends at its bracket, or else at its closing quote, or else with its line.
    fn loose_tag(&mut self, opening: Option<usize>) -> Kind {
        let takes_line = opening.is_some() && self.source.line_end(0, LONG_LINE) == LONG_LINE;
        let end =
            self.source.span(1, MAX_BYTES, |byte| is_in_line(byte) && (takes_line || byte != b']'));
        let length = match opening {
            _ if end == MAX_BYTES => {
                self.source.take(end);
                return Kind::Invalid(Problem::TooLarge);
            }
            _ if self.source.peek(end) == Some(b']') => end + 1,
            Some(open) if !takes_line => {
                end.min(self.source.span(open + 1, end, |byte| byte != b'"') + 1)
            }
            _ => end,
        };
        let text = decode(&self.source.take(length)[1..]);
        let text = text.trim_end_matches(']').trim_matches(symbols::is_space);
        let value = text.trim_start_matches(is_in_tag_name);
        let name = name(&text[..text.len() - value.len()]);
        let value = value.trim_matches(symbols::is_space).trim_matches(QUOTES);
        Kind::LooseTag(name, unescape(value))
    }
}

/// `[White: "Ada"]` and `[White="Ada"]` name White.
fn name(text: &str) -> String {
    text.trim_matches(symbols::is_space).trim_end_matches([':', '=']).to_owned()
}

fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

pub fn is_in_tag_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_+#=:-".contains(character)
}
