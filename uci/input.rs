//! Lines from the client, whatever their length and encoding.

use std::io::{self, BufRead, BufReader, Read};
use std::time::Instant;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Line {
    pub text: String,
    /// The same for all lines that arrived together.
    pub received: Instant,
}

pub struct Input<R> {
    reader: BufReader<R>,
    last_arrival: Instant,
}

impl<R: Read> Input<R> {
    pub fn new(source: R) -> Self {
        Self { reader: BufReader::new(source), last_arrival: Instant::now() }
    }

    /// Waits for a line. `None` is the end of the input.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        let has_arrived = self.reader.buffer().contains(&b'\n');
        let mut bytes = Vec::new();
        if self.reader.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if !has_arrived {
            self.last_arrival = Instant::now();
        }
        Ok(Some(Line { text: decode(bytes), received: self.last_arrival }))
    }
}

/// What is not UTF-8 is read as Latin-1, in which older Windows programs send a path's accents.
fn decode(mut bytes: Vec<u8>) -> String {
    if bytes.starts_with(BYTE_ORDER_MARK) {
        bytes.drain(..BYTE_ORDER_MARK.len());
    }
    String::from_utf8(bytes)
        .unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect())
}
