//! Cuts a PGN stream into tokens.

mod tag;
mod word;

use std::io::Read;

pub use tag::is_in_tag_name;
pub use word::{Number, Word};

use super::source::Source;
use super::{MAX_BYTES, Problem, symbols};
use crate::text::{Encoding, decode, printable_lines};

pub enum Kind {
    Tag(String, String),
    /// Other text in square brackets, cut into a name and a value as well as it can be.
    LooseTag(String, String),
    Comment(String),
    Number(Number),
    Result(&'static str),
    Nag(u16),
    /// A move, a part of one, or something that should have been one.
    Word(Word),
    Open,
    Close,
    Invalid(Problem),
    End,
}

/// What parts a token from the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    LineBreak,
    BlankLine,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    /// The bytes before it.
    pub offset: u64,
    pub gap: Gap,
}

pub struct Token {
    pub kind: Kind,
    pub place: Place,
}

pub struct Lexer<R> {
    pub source: Source<R>,
    /// What has been skipped since the last token.
    gap: Gap,
    returned: Option<Token>,
}

impl<R: Read> Lexer<R> {
    pub fn new(input: R, encoding: Encoding) -> Self {
        Self { source: Source::new(input, encoding), gap: Gap::LineBreak, returned: None }
    }

    /// Makes `token` the next one again.
    pub fn put_back(&mut self, token: Token) {
        self.returned = Some(token);
    }

    pub fn next(&mut self) -> Token {
        if let Some(token) = self.returned.take() {
            return token;
        }
        self.skip_space(None);
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        let place = Place { line: self.source.line, offset: self.source.consumed, gap };
        let kind = match self.source.peek(0) {
            None => Kind::End,
            Some(b'[') => self.tag(),
            Some(b'{') => self.brace_comment(),
            Some(b';') => self.line_comment(),
            Some(b'(') => self.result().unwrap_or_else(|| self.single(Kind::Open)),
            Some(b')') => self.single(Kind::Close),
            Some(b'*') => self.single(Kind::Result("*")),
            Some(stray @ (b'}' | b']')) => {
                self.single(Kind::Invalid(Problem::Unopened(stray.into())))
            }
            Some(b'0'..=b'9') => self.digits(),
            Some(0x80..) => self.result().unwrap_or_else(|| self.word()),
            Some(_) => self.word(),
        };
        Token { kind, place }
    }

    /// Moves up to the next token, and gives its first byte, unless it has been read and put back.
    pub fn approach(&mut self) -> Option<u8> {
        if self.returned.is_some() {
            return None;
        }
        self.skip_space(None);
        self.source.peek(0)
    }

    /// Takes a comment or a repeat of the result, if one directly follows the result. It does not
    /// wait for input beyond a blank line.
    pub fn postscript(&mut self, result: &str) -> Option<Token> {
        self.skip_space(Some(Gap::BlankLine));
        if self.gap == Gap::BlankLine {
            return None;
        }
        let is_repeat = self.gap < Gap::LineBreak
            && [result, "*"].iter().any(|again| self.source.is_at(again.as_bytes()));
        (is_repeat || matches!(self.source.peek(0), Some(b'{' | b';'))).then(|| self.next())
    }

    /// Skips white space, stray punctuation, and `%` lines, or stops when the gap is so wide.
    fn skip_space(&mut self, widest: Option<Gap>) {
        while Some(self.gap) != widest {
            let length = match self.source.peek(0) {
                Some(b'\n' | b'\r') => {
                    let line = self.source.line;
                    self.source.take_lines(1);
                    if self.source.line > line {
                        let is_second = self.gap >= Gap::LineBreak;
                        self.gap = if is_second { Gap::BlankLine } else { Gap::LineBreak };
                    }
                    continue;
                }
                Some(b'%') if self.gap >= Gap::LineBreak => self.source.line_end(0, MAX_BYTES),
                // Chats and forums mark bold moves so.
                Some(b'*') if self.source.is_at(b"**") => {
                    self.source.span(0, MAX_BYTES, |byte| byte == b'*')
                }
                // 0x1a ends a file from DOS.
                Some(b' ' | b'\t' | b'.' | b',' | b'\\' | 0x0b | 0x0c | 0x1a) => 1,
                Some(0x80..) => match self.source.character(0) {
                    Some((wide, length)) if wide == '…' || symbols::is_space(wide) => length,
                    _ => return,
                },
                _ => return,
            };
            self.source.take(length);
            self.gap = self.gap.max(Gap::Space);
        }
    }

    fn single(&mut self, kind: Kind) -> Kind {
        self.source.take(1);
        kind
    }

    fn line_comment(&mut self) -> Kind {
        let length = self.source.line_end(0, MAX_BYTES + 1);
        comment(&self.source.take(length)[1..])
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
        comment(&self.source.take_lines(ahead + 1)[1..ahead])
    }
}

fn comment(bytes: &[u8]) -> Kind {
    let text = decode(bytes);
    if bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        return Kind::Comment(text.trim().to_owned());
    }
    let lines = text.replace("\r\n", "\n").replace('\r', "\n");
    Kind::Comment(printable_lines(&lines).trim().to_owned())
}
