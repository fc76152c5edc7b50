//! UTF-8, UTF-16 and Windows-1252 with the standard library alone, for builds without the
//! `encodings` feature and its crates. It is tested against `encoding.rs`, whose place it takes.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read};

/// The bytes 0x80 to 0x9f of Windows-1252. Its other bytes are their own code points.
const WINDOWS_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

const CHUNK: usize = 8 << 10;

/// How a file's bytes stand for characters: as UTF-8, or Windows-1252 where the text is not that,
/// or as a byte order mark says. With the `encodings` feature, any other is parsed from its label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(());

/// A stream that [`transcode`] has made.
pub struct Transcoded<R> {
    input: R,
    form: Form,
    /// What was read, but is not yet a whole mark or character.
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

#[derive(Clone, Copy)]
enum Form {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// Drops a byte order mark, and turns UTF-16 into UTF-8. Any other stream passes through.
pub fn transcode<R: Read>(input: R, _: Encoding) -> Transcoded<R> {
    Transcoded { input, form: Form::Unknown, undecoded: Vec::new(), decoded: VecDeque::new() }
}

impl<R> Transcoded<R> {
    fn read_mark(&mut self, has_ended: bool) {
        let (form, length) = match self.undecoded[..] {
            [0xff, 0xfe, ..] => (Form::Utf16(u16::from_le_bytes), 2),
            [0xfe, 0xff, ..] => (Form::Utf16(u16::from_be_bytes), 2),
            [0xef, 0xbb, 0xbf, ..] => (Form::Bytes, 3),
            [] | [_] | [_, _] if !has_ended => return,
            _ => (Form::Bytes, 0),
        };
        self.form = form;
        self.undecoded.drain(..length);
    }

    fn decode_units(&mut self, unit: fn([u8; 2]) -> u16, has_ended: bool) {
        let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().copied().map(unit).collect();
        let awaits_its_pair = |last: &mut u16| (0xd800..0xdc00).contains(last);
        units.pop_if(awaits_its_pair);
        self.undecoded.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        if has_ended && !std::mem::take(&mut self.undecoded).is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.decoded.extend(text.as_bytes());
    }
}

impl<R: Read> Read for Transcoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut has_ended = false;
        while self.decoded.is_empty() && !has_ended {
            if matches!(self.form, Form::Bytes) {
                return self.input.read(buffer);
            }
            let mut chunk = [0; CHUNK];
            let length = self.input.read(&mut chunk)?;
            has_ended = length == 0;
            self.undecoded.extend(&chunk[..length]);
            if matches!(self.form, Form::Unknown) {
                self.read_mark(has_ended);
            }
            match self.form {
                Form::Unknown => {}
                Form::Bytes => self.decoded.extend(self.undecoded.drain(..)),
                Form::Utf16(unit) => self.decode_units(unit, has_ended),
            }
        }
        self.decoded.read(buffer)
    }
}

/// Text as UTF-8 if it is that, or else as Windows-1252.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let character = |&byte: &u8| {
        let extra =
            byte.checked_sub(0x80).and_then(|index| WINDOWS_EXTRAS.chars().nth(index.into()));
        extra.unwrap_or(byte.into())
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(character).collect(), Cow::from)
}

#[cfg(all(test, feature = "encodings"))]
mod tests {
    use super::*;
    use crate::text::encoding;

    fn all(input: impl Read) -> Vec<u8> {
        io::BufReader::new(input).bytes().map(Result::unwrap).collect()
    }

    #[test]
    fn every_byte_means_what_it_does_in_encoding_rs() {
        let bytes: Vec<u8> = (0..=u8::MAX).collect();
        for text in [&bytes[..], "Réti – Таль".as_bytes()] {
            assert_eq!(decode(text), encoding::decode(text));
        }
    }

    #[test]
    fn a_stream_agrees_with_encoding_rs_wherever_it_is_split_or_cut() {
        let text = "\u{feff}Réti ♘ 🨀\n";
        // Halves of pairs that stand alone are damage.
        let units = || text.encode_utf16().chain([0xd800, 0x61, 0xdc00, 0xd800]);
        let utf16 = |bytes: fn(u16) -> [u8; 2]| units().flat_map(bytes).collect::<Vec<_>>();
        let unmarked = b"R\xe9ti".to_vec();
        for file in [text.into(), unmarked, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            for cut in (3..=file.len()).map(|length| &file[..length]) {
                let expected = all(encoding::transcode(cut, encoding::Encoding::default()));
                for (head, tail) in (0..cut.len()).map(|middle| cut.split_at(middle)) {
                    assert_eq!(all(transcode(head.chain(tail), Encoding::default())), expected);
                }
            }
        }
    }
}
