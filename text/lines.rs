//! Lines from a file, a pipe or a person, whatever their length, line ends and encoding.

use std::io::{self, BufReader, Read};
use std::time::Instant;

use super::decoder::wait_for_bytes;
use super::{Decoder, Encoding, transcode};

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
    decoder: Decoder<Box<dyn Read + 'input>>,
    /// The text that arrived last, and how much of it has been given out.
    arrived: (String, usize),
    last_arrival: Instant,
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
            decoder: Decoder::new(input),
            arrived: (String::new(), 0),
            last_arrival: Instant::now(),
            longest: usize::MAX,
        })
    }

    /// Drops the characters of each line that begin after so many bytes.
    pub fn cut_at(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let (mut text, mut length) = (String::new(), 0);
        let (arrived, given) = &mut self.arrived;
        loop {
            let (part, rest) = match arrived[*given..].split_once('\n') {
                Some((part, rest)) => (part, Some(rest.len())),
                None => (&arrived[*given..], None),
            };
            text += &part[..part.ceil_char_boundary(self.longest.saturating_sub(text.len()))];
            length += part.len();
            if let Some(rest) = rest {
                *given = arrived.len() - rest;
                break;
            }
            arrived.clear();
            *given = 0;
            match self.decoder.read_into(arrived)? {
                true => self.last_arrival = Instant::now(),
                false if length == 0 => return Ok(None),
                false => break,
            }
        }
        let (text, is_cut) = (text.trim_matches(PADDING).to_owned(), length > self.longest);
        Ok(Some(Line { text, is_cut, received: self.last_arrival }))
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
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
