//! Lines from the client, whatever their length, line ends and encoding.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::time::Instant;

/// Those of UTF-8 and UTF-16.
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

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

    /// Waits for a line, which ends at CR or LF. `None` is the end of the input.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        while self.wait_for_bytes()? {
            let arrived = self.reader.buffer();
            let end = arrived.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.map_or(arrived.len(), |end| end + 1);
            // Without its NULs, the UTF-16 that PowerShell saves is plain text.
            bytes.extend(arrived[..length].iter().filter(|&&byte| byte != 0));
            self.reader.consume(length);
            if end.is_some() {
                break;
            }
        }
        Ok((!bytes.is_empty()).then(|| Line { text: decode(&bytes), received: self.last_arrival }))
    }

    /// Returns false at the end of the input.
    fn wait_for_bytes(&mut self) -> io::Result<bool> {
        while self.reader.buffer().is_empty() {
            match self.reader.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(_) => self.last_arrival = Instant::now(),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }
}

/// What is not UTF-8 is read as Latin-1, in which older Windows programs send a path's accents.
fn decode(bytes: &[u8]) -> String {
    let bytes = BYTE_ORDER_MARKS.iter().find_map(|&mark| bytes.strip_prefix(mark)).unwrap_or(bytes);
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), String::from)
}
