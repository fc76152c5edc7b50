//! The bytes of a PGN stream, looked ahead in and counted.

use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytes;

use super::{MAX_BYTES, symbols};
use crate::text::excerpt;
use crate::text::{Encoding, PlainFile, decode, transcode};

const CHUNK: usize = 16 << 10;

pub struct Source<R> {
    input: DecodeReaderBytes<PlainFile<R>, Vec<u8>>,
    buffer: Vec<u8>,
    /// Where in the buffer the unread bytes begin.
    cursor: usize,
    has_ended: bool,
    /// Why the input ended, if it failed.
    pub failure: Option<io::Error>,
    /// The bytes consumed so far.
    pub consumed: u64,
    /// Where the game at hand began. Its bytes stay in the buffer, unless there are too many.
    pub game_start: u64,
    /// The line of the next byte.
    pub line: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, encoding: Encoding) -> Self {
        Self {
            input: transcode(PlainFile::new(input), encoding),
            buffer: Vec::new(),
            cursor: 0,
            has_ended: false,
            failure: None,
            consumed: 0,
            game_start: 0,
            line: 1,
        }
    }

    /// The byte so far ahead, or `None` past the end of the input.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<u8> {
        self.buffer.get(self.cursor + ahead).copied().or_else(|| self.fill(ahead))
    }

    /// The character so far ahead, and its length in bytes.
    #[inline]
    pub fn character(&mut self, ahead: usize) -> Option<(char, usize)> {
        let first = self.peek(ahead)?;
        if first.is_ascii() {
            return Some((first.into(), 1));
        }
        let limit = ahead + first.leading_ones() as usize;
        let end = self.span(ahead + 1, limit, |byte| byte.leading_ones() == 1);
        let length = str::from_utf8(self.ahead(ahead..end)).map_or(1, str::len);
        Some((decode(self.ahead(ahead..ahead + length)).chars().next()?, length))
    }

    /// Bytes that have been peeked at.
    #[inline]
    pub fn ahead(&self, range: Range<usize>) -> &[u8] {
        &self.buffer[self.cursor..][range]
    }

    /// Whether these bytes come next.
    pub fn is_at(&mut self, bytes: &[u8]) -> bool {
        bytes.iter().enumerate().all(|(ahead, &byte)| self.peek(ahead) == Some(byte))
    }

    /// How far ahead the bytes that `accept` takes run, starting `from` ahead. At most `limit`.
    #[inline]
    pub fn span(&mut self, from: usize, limit: usize, accept: impl Fn(u8) -> bool) -> usize {
        let mut end = from;
        while end < limit && self.peek(end).is_some_and(&accept) {
            end += 1;
        }
        end
    }

    /// The same for spaces within a line.
    #[inline]
    pub fn spaces(&mut self, from: usize, limit: usize) -> usize {
        let mut end = from;
        while end < limit
            && let Some((character, length)) = self.character(end)
            && (character == ' ' || symbols::is_space(character))
        {
            end += length;
        }
        end
    }

    /// The same for the rest of a line.
    pub fn line_end(&mut self, from: usize, limit: usize) -> usize {
        self.span(from, limit, is_in_line)
    }

    /// The bytes consumed since the game at hand began.
    pub fn game_length(&self) -> u64 {
        self.consumed - self.game_start
    }

    /// The bytes from an offset in the game at hand up to the next one.
    pub fn since(&self, offset: u64) -> &[u8] {
        &self.buffer[self.cursor - self.distance(offset)..self.cursor]
    }

    /// The start of those, for a message.
    pub fn excerpt(&self, offset: u64) -> String {
        excerpt(decode(self.since(offset)).trim())
    }

    /// Unreads them, and returns how many they are. They must hold no line break.
    pub fn step_back(&mut self, offset: u64) -> usize {
        let length = self.distance(offset);
        self.cursor -= length;
        self.consumed -= length as u64;
        length
    }

    fn distance(&self, offset: u64) -> usize {
        (self.consumed - offset).min(self.cursor as u64) as usize
    }

    /// Consumes bytes that have been peeked at, and that hold no line break.
    #[inline]
    pub fn take(&mut self, length: usize) -> &[u8] {
        self.cursor += length;
        self.consumed += length as u64;
        &self.buffer[self.cursor - length..self.cursor]
    }

    /// Consumes bytes that have been peeked at, counting their lines, which LF, CRLF or CR ends.
    pub fn take_lines(&mut self, length: usize) -> &[u8] {
        for ahead in 0..length {
            let byte = self.buffer[self.cursor + ahead];
            if byte == b'\n' || (byte == b'\r' && self.peek(ahead + 1) != Some(b'\n')) {
                self.line += 1;
            }
        }
        self.take(length)
    }

    #[cold]
    fn fill(&mut self, ahead: usize) -> Option<u8> {
        let kept =
            if self.game_length() > MAX_BYTES as u64 { 0 } else { self.distance(self.game_start) };
        self.buffer.drain(..self.cursor - kept);
        self.cursor = kept;
        let mut chunk = [0; CHUNK];
        while self.buffer.len() <= kept + ahead && !self.has_ended {
            match self.input.read(&mut chunk) {
                Ok(0) => self.has_ended = true,
                Ok(length) => self.buffer.extend_from_slice(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.fail(error),
            }
        }
        self.buffer.get(kept + ahead).copied()
    }

    fn fail(&mut self, error: io::Error) {
        self.failure = Some(error);
        self.has_ended = true;
    }
}

pub fn is_in_line(byte: u8) -> bool {
    byte != b'\n' && byte != b'\r'
}
