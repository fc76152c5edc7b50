//! Cuts a PGN stream into tokens, holding no more of it than the token at hand.

use std::io::Read;

use arrayvec::ArrayVec;

use super::source::Source;
use super::{MAX_BYTES, Problem, symbols};
use crate::text::{Encoding, decode};

/// Longer than any move. A longer word is cut, and its first part is refused.
const LONGEST_WORD: usize = 32;
const LONGEST_TAG_NAME: usize = 256;

/// What counts as a space beyond ASCII: no-break spaces, and the BOM of a file joined to another.
const WIDE_SPACES: [&[u8]; 3] = [b"\xc2\xa0", b"\xa0", b"\xef\xbb\xbf"];
const ELLIPSES: [&[u8]; 2] = ["…".as_bytes(), b"\x85"];

pub enum Kind {
    Tag(String, String),
    Comment(String),
    /// A move number. `first` is set for `1.`, with which a game without tags begins.
    Number {
        first: bool,
    },
    Result(&'static str),
    Nag(u16),
    /// A move, or something that should have been one.
    Word(ArrayVec<u8, LONGEST_WORD>),
    Open,
    Close,
    Invalid(Problem),
    End,
}

pub struct Token {
    pub kind: Kind,
    pub line: usize,
    pub follows_blank_line: bool,
}

pub struct Lexer<R> {
    pub source: Source<R>,
    /// Line breaks since the last token.
    breaks: usize,
    is_at_line_start: bool,
    returned: Option<Token>,
}

impl<R: Read> Lexer<R> {
    pub fn new(input: R, encoding: Encoding) -> Self {
        Self {
            source: Source::new(input, encoding),
            breaks: 0,
            is_at_line_start: true,
            returned: None,
        }
    }

    /// Makes `token` the next one again.
    pub fn put_back(&mut self, token: Token) {
        self.returned = Some(token);
    }

    pub fn next(&mut self) -> Token {
        if let Some(token) = self.returned.take() {
            return token;
        }
        self.skip_space(usize::MAX);
        let (line, follows_blank_line) = (self.source.line, self.breaks > 1);
        (self.breaks, self.is_at_line_start) = (0, false);
        let kind = match self.source.peek(0) {
            None => Kind::End,
            Some(b'[') => self.tag(),
            Some(b'{') => self.brace_comment(),
            Some(b';') => self.line_comment(),
            Some(b'(') => self.single(Kind::Open),
            Some(b')') => self.single(Kind::Close),
            Some(b'*') => self.single(Kind::Result("*")),
            Some(stray @ (b'}' | b']')) => {
                self.single(Kind::Invalid(Problem::Unopened(stray.into())))
            }
            Some(first) => self.number().unwrap_or_else(|| self.word(first)),
        };
        Token { kind, line, follows_blank_line }
    }

    /// The next token, unless a blank line comes first. It does not wait for input beyond that line.
    pub fn next_in_paragraph(&mut self) -> Option<Token> {
        self.skip_space(2);
        (self.breaks < 2).then(|| self.next())
    }

    /// Skips white space, stray punctuation, and `%` lines, or stops after so many line breaks.
    fn skip_space(&mut self, most_breaks: usize) {
        while self.breaks < most_breaks {
            let length = match self.source.peek(0) {
                Some(b'\n' | b'\r') => {
                    let line = self.source.line;
                    self.source.take_lines(1);
                    self.breaks += self.source.line - line;
                    self.is_at_line_start = true;
                    continue;
                }
                Some(b'%') if self.is_at_line_start => self.source.span(1, MAX_BYTES, is_in_line),
                // 0x1a ends a file from DOS.
                Some(b' ' | b'\t' | b'.' | b',' | b'\\' | 0x0b | 0x0c | 0x1a) => 1,
                Some(0x80..) => {
                    match self.length_of(&WIDE_SPACES).or_else(|| self.length_of(&ELLIPSES)) {
                        Some(length) => length,
                        None => return,
                    }
                }
                _ => return,
            };
            self.source.take(length);
        }
    }

    /// The length of that one of `sequences` which comes next.
    fn length_of(&mut self, sequences: &[&[u8]]) -> Option<usize> {
        sequences.iter().find(|bytes| self.source.is_at(bytes)).map(|bytes| bytes.len())
    }

    fn single(&mut self, kind: Kind) -> Kind {
        self.source.take(1);
        kind
    }

    fn number(&mut self) -> Option<Kind> {
        let first_digit = self.source.peek(0).filter(|digit| (b'1'..=b'9').contains(digit))?;
        let digits = self.source.span(1, LONGEST_WORD, |byte| byte.is_ascii_digit());
        let is_result = matches!(self.source.peek(digits), Some(b'-' | b'/' | b':' | 0x96 | 0x97))
            || self.source.is_at("1–".as_bytes())
            || self.source.is_at("1—".as_bytes());
        if is_result {
            return None;
        }
        let end = self.source.span(digits, LONGEST_WORD, |byte| byte == b'.' || byte == b' ');
        let dots = self.source.take(end).iter().filter(|&&byte| byte == b'.').count();
        Some(Kind::Number { first: (first_digit, digits, dots) == (b'1', 1, 1) })
    }

    fn word(&mut self, first: u8) -> Kind {
        let mut length = match first {
            b'!' | b'?' => self.source.span(1, LONGEST_WORD, |byte| byte == b'!' || byte == b'?'),
            b'$' => self.source.span(1, LONGEST_WORD, |byte| byte.is_ascii_digit()),
            _ => self.source.span(1, LONGEST_WORD, is_in_word),
        };
        if let Some(space) = (1..length).find(|&ahead| self.source.peek(ahead) == Some(0xa0)) {
            length =
                if self.source.peek(space - 1) == Some(0xc2) { space - 1 } else { space }.max(1);
        }
        let bytes = self.source.take(length);
        // Nearly every word is a move, which starts with a letter and has more to it.
        if !first.is_ascii_alphabetic() || length == 1 {
            let text = decode(bytes);
            let symbol = symbols::result(&text).map(Kind::Result);
            if let Some(symbol) = symbol.or_else(|| symbols::nag(&text).map(Kind::Nag)) {
                return symbol;
            }
        }
        Kind::Word(bytes.iter().copied().collect())
    }

    fn line_comment(&mut self) -> Kind {
        let length = self.source.span(1, MAX_BYTES + 1, is_in_line);
        Kind::Comment(decode(&self.source.take(length)[1..]).trim().to_owned())
    }

    /// A comment may quote a tag. But one that runs into a tag, and then into another comment or
    /// the end of the file, has lost its brace: the tag is the next game's.
    fn brace_comment(&mut self) -> Kind {
        let mut first_tag = None;
        let mut ahead = 0;
        loop {
            ahead = self.source.span(ahead + 1, MAX_BYTES, |byte| !b"{}\r\n".contains(&byte));
            match self.source.peek(ahead).filter(|_| ahead < MAX_BYTES) {
                Some(b'}') => break,
                Some(b'{') if first_tag.is_none() => {}
                Some(b'\r' | b'\n') => {
                    if first_tag.is_none() && self.tag_opening(ahead + 1).is_some() {
                        first_tag = Some(ahead);
                    }
                }
                _ => {
                    self.source.take_lines(first_tag.unwrap_or(ahead));
                    let is_too_long = first_tag.is_none() && ahead >= MAX_BYTES;
                    return Kind::Invalid(if is_too_long {
                        Problem::TooLarge
                    } else {
                        Problem::Unclosed('{')
                    });
                }
            }
        }
        let text = decode(&self.source.take_lines(ahead + 1)[1..ahead]);
        Kind::Comment(text.trim().replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// If `[Name "` stands so far ahead, how far ahead its quote is.
    fn tag_opening(&mut self, bracket: usize) -> Option<usize> {
        let limit = bracket + LONGEST_TAG_NAME;
        self.source.peek(bracket).filter(|&byte| byte == b'[')?;
        let name = self.source.span(bracket + 1, limit, is_blank);
        let name_end = self.source.span(name, limit, |byte| is_in_tag_name(byte.into()));
        let quote = self.source.span(name_end, limit, is_blank);
        (name_end > name && self.source.peek(quote) == Some(b'"')).then_some(quote)
    }

    fn tag(&mut self) -> Kind {
        if let Some(open) = self.tag_opening(0)
            && let Some((close, bracket)) = self.tag_closing(open)
        {
            let bytes = self.source.take(bracket + 1);
            let name = decode(bytes[1..open].trim_ascii()).into_owned();
            return Kind::Tag(name, unescape(&decode(&bytes[open + 1..close])));
        }
        let length = self.source.span(1, MAX_BYTES, is_in_line);
        self.source.take(length);
        Kind::Invalid(if length < MAX_BYTES { Problem::Tag } else { Problem::TooLarge })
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
                let bracket = self.source.span(ahead + 1, MAX_BYTES, is_blank);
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

fn is_in_line(byte: u8) -> bool {
    byte != b'\n' && byte != b'\r'
}

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

fn is_in_word(byte: u8) -> bool {
    let is_bracket = matches!(byte, b'(' | b')' | b'{' | b'}' | b'[' | b']');
    byte > b' ' && !is_bracket && !matches!(byte, b';' | b',' | b'\\' | b'$' | b'!' | b'?' | b'*')
}
