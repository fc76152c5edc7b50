//! The bytes of a PGN stream, looked ahead in and counted.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytes;

use crate::text::{Encoding, PlainFile, transcode};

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
            line: 1,
        }
    }

    /// The byte so far ahead, or `None` past the end of the input.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<u8> {
        self.buffer.get(self.cursor + ahead).copied().or_else(|| self.fill(ahead))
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
        self.buffer.drain(..self.cursor);
        self.cursor = 0;
        let mut chunk = [0; CHUNK];
        while self.buffer.len() <= ahead && !self.has_ended {
            match self.input.read(&mut chunk) {
                Ok(0) => self.has_ended = true,
                Ok(length) => self.buffer.extend_from_slice(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.fail(error),
            }
        }
        self.buffer.get(ahead).copied()
    }

    fn fail(&mut self, error: io::Error) {
        self.failure = Some(error);
        self.has_ended = true;
    }
}
