//! A window on the text of a PGN stream: the game at hand, and what has arrived beyond it.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::{Flaw, MAX_BYTES, Warning};
use crate::text::{Decoder, Encoding, PlainFile, excerpt, transcode};

/// How many bytes of a line are in view, at least, when a token is read.
pub const HORIZON: usize = 2048;

/// A game's further warnings are dropped.
const MOST_WARNINGS: usize = 100;

/// What parts a token from the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    LineBreak,
    BlankLine,
}

/// It holds until the next [`Source::begin_game`].
#[derive(Clone, Copy)]
pub struct Mark {
    offset: usize,
    pub line: usize,
    pub gap: Gap,
}

pub struct Source<R> {
    decoder: Decoder<DecodeReaderBytes<PlainFile<R>, Vec<u8>>>,
    text: String,
    /// Where the unread text begins. Setting it to an earlier mark unreads what followed that.
    pub cursor: Mark,
    /// The offset past which the game is too large. Soon after it, the text seems to end.
    pub limit: usize,
    has_ended: bool,
    /// Why the input ended, if it failed.
    pub failure: Option<io::Error>,
    pub warnings: Vec<Warning>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, encoding: Encoding) -> Self {
        Self {
            decoder: Decoder::new(transcode(PlainFile::new(input), encoding)),
            text: String::new(),
            cursor: Mark { offset: 0, line: 1, gap: Gap::LineBreak },
            limit: MAX_BYTES,
            has_ended: false,
            failure: None,
            warnings: Vec::new(),
        }
    }

    /// Forgets what has been read.
    pub fn begin_game(&mut self) {
        if 2 * self.cursor.offset > self.text.len() {
            self.text.drain(..std::mem::take(&mut self.cursor.offset));
        }
        self.limit = self.cursor.offset + MAX_BYTES;
    }

    pub fn warn(&mut self, line: usize, flaw: Flaw) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(Warning { line, flaw });
        }
    }

    pub fn is_past_limit(&self) -> bool {
        self.cursor.offset > self.limit
    }

    /// The unread text, with the rest of its line or [`HORIZON`] bytes of that.
    #[inline(always)]
    pub fn rest(&mut self) -> &str {
        while self.text.len() - self.cursor.offset < HORIZON
            && !self.text[self.cursor.offset..].ends_with('\n')
            && self.read_more()
        {}
        &self.text[self.cursor.offset..]
    }

    /// The text from a mark on, with at least so many bytes unless the input ends. It may wait.
    pub fn ahead(&mut self, from: Mark, length: usize) -> &str {
        while self.text.len() - from.offset < length && self.read_more() {}
        &self.text[from.offset..]
    }

    /// How far ahead the next byte that is wanted lies, starting `from` ahead, and which it is.
    #[inline]
    pub fn find(&mut self, mut from: usize, is_wanted: impl Fn(u8) -> bool) -> (usize, Option<u8>) {
        loop {
            let bytes = &self.text.as_bytes()[self.cursor.offset..];
            while from < bytes.len() {
                if is_wanted(bytes[from]) {
                    return (from, Some(bytes[from]));
                }
                from += 1;
            }
            if !self.read_more() {
                return (from, None);
            }
        }
    }

    /// Consumes text that holds no line break.
    #[inline]
    pub fn take(&mut self, length: usize) {
        (self.cursor.offset, self.cursor.gap) = (self.cursor.offset + length, Gap::None);
    }

    pub fn take_lines(&mut self, length: usize) {
        self.cursor.line += self.text[self.cursor.offset..][..length].matches('\n').count();
        self.take(length);
    }

    /// The text that has been consumed since a mark.
    #[inline]
    pub fn since(&self, mark: Mark) -> &str {
        &self.text[mark.offset..self.cursor.offset]
    }

    /// The start of that, for a message.
    pub fn excerpt(&self, mark: Mark) -> String {
        excerpt(self.since(mark).trim())
    }

    /// The game's text before a mark.
    pub fn before(&self, mark: Mark) -> &str {
        &self.text[..mark.offset]
    }

    #[cold]
    fn read_more(&mut self) -> bool {
        let held = self.text.len();
        if self.has_ended || held > self.limit + HORIZON {
            return false;
        }
        let read = self.decoder.read_into(&mut self.text);
        self.has_ended = !matches!(read, Ok(true));
        self.failure = read.err();
        if let Some((name, line)) = self.decoder.guess.take() {
            let unread = self.text[self.cursor.offset..held].matches('\n').count();
            self.warn(self.cursor.line + unread + line, Flaw::Encoding(name));
        }
        !self.has_ended
    }
}
