//! Lines from a file, a pipe or a person, whatever their length, line ends and encoding.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::time::Instant;

use super::{Encoding, decode, transcode};

/// What programs leave around a line: the byte order mark of a file that was joined on, the end of
/// a C string, and the end of a DOS file.
const PADDING: [char; 3] = ['\u{feff}', '\0', '\x1a'];

/// One of the [`Lines`].
pub struct Line {
    /// Without its line end.
    pub text: String,
    /// Whether it was longer than [`Lines::cut_at`] allows.
    pub is_cut: bool,
    /// The same for all lines that arrived together.
    pub received: Instant,
}

/// The lines of a stream, which end at LF, CRLF or CR. Each is given as soon as it has arrived.
pub struct Lines<'input> {
    reader: BufReader<Box<dyn Read + 'input>>,
    last_arrival: Instant,
    follows_carriage_return: bool,
    longest: usize,
}

impl<'input> Lines<'input> {
    /// Waits for the first bytes.
    pub fn new(input: impl Read + 'input, encoding: Encoding) -> io::Result<Self> {
        let mut input = BufReader::new(input);
        // The decoder waits for three bytes in case they are a mark, and a person may type fewer.
        let is_unmarked = wait_for_bytes(&mut input)?.first().is_none_or(u8::is_ascii);
        let input: Box<dyn Read> = if is_unmarked && encoding == Encoding::default() {
            Box::new(input)
        } else {
            Box::new(transcode(input, encoding))
        };
        Ok(Self {
            reader: BufReader::new(input),
            last_arrival: Instant::now(),
            follows_carriage_return: false,
            longest: usize::MAX,
        })
    }

    /// Drops all but so many bytes of each line.
    pub fn cut_at(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let (mut bytes, mut is_cut) = (Vec::new(), false);
        loop {
            if self.reader.buffer().is_empty() {
                match (wait_for_bytes(&mut self.reader)?, &bytes[..]) {
                    ([], []) => return Ok(None),
                    ([], _) => break,
                    _ => self.last_arrival = Instant::now(),
                }
            }
            let arrived = self.reader.buffer();
            if std::mem::take(&mut self.follows_carriage_return) && arrived[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = arrived.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.unwrap_or(arrived.len());
            let room = self.longest - bytes.len();
            bytes.extend(&arrived[..length.min(room)]);
            is_cut |= length > room;
            self.follows_carriage_return = arrived.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        let text = decode(&bytes).trim_matches(PADDING).to_owned();
        Ok(Some(Line { text, is_cut, received: self.last_arrival }))
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

/// Gives none at the end of the input.
fn wait_for_bytes<R: Read>(reader: &mut BufReader<R>) -> io::Result<&[u8]> {
    loop {
        match reader.fill_buf() {
            Ok(_) => return Ok(reader.buffer()),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn texts(lines: Lines) -> Vec<String> {
        lines.map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let text = "\u{feff}Réti – 1\r\n\rb\n\u{feff}c";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let windows = b"R\xe9ti \x96 1\r\n\rb\0\nc\x1a".to_vec();
        for file in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows] {
            let lines = Lines::new(&file[..], Encoding::default()).unwrap();
            assert_eq!(texts(lines), ["Réti – 1", "", "b", "c"]);
        }
    }

    #[test]
    fn a_named_encoding_yields_only_to_a_byte_order_mark() {
        for file in [&b"a \xd2\xe0\xeb\xfc"[..], "\u{feff}a Таль".as_bytes()] {
            assert_eq!(texts(Lines::new(file, "cp1251".parse().unwrap()).unwrap()), ["a Таль"]);
        }
    }

    #[test]
    fn a_long_line_can_be_cut() {
        let file = "x".repeat(20_000) + "\ny";
        let lines = Lines::new(file.as_bytes(), Encoding::default()).unwrap();
        let lines = lines.cut_at(3).map(Result::unwrap).map(|line| (line.text, line.is_cut));
        assert!(lines.eq([("xxx".to_owned(), true), ("y".to_owned(), false)]));
    }

    #[test]
    fn a_first_line_shorter_than_a_byte_order_mark_is_not_held_back() {
        let (reader, mut writer) = io::pipe().unwrap();
        writer.write_all(b"d\r").unwrap();
        let mut lines = Lines::new(reader, Encoding::default()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap().text, "d");
    }
}
