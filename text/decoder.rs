//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::WINDOWS_1252;

/// How much is read at once, and how much of a line is held back for the sake of its end.
pub(super) const PIECE: usize = 64 << 10;

/// The detector is slow, and has made up its mind after so many bytes of words that are not ASCII.
const SAMPLE: usize = 4 << 10;

/// Text from a [`transcode`](super::transcode)d stream, with LF for each LF, CRLF or CR.
///
/// Joined files mix their encodings, so each line that is UTF-8 is taken as that. `chardetng`
/// chooses the encoding of the others.
pub struct Decoder<R> {
    input: BufReader<R>,
    /// The start of a line whose end has not arrived.
    pending: Vec<u8>,
    follows_carriage_return: bool,
    detector: Option<Box<EncodingDetector>>,
    sampled: usize,
    /// The encoding of the last `guess`.
    named: Option<&'static encoding_rs::Encoding>,
    /// The name of a newly chosen encoding, unless the text is plainly Windows-1252, and the number
    /// of the line in the last piece, from 0, that it was first used for.
    pub guess: Option<(&'static str, usize)>,
}

impl<R: Read> Decoder<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(PIECE, input),
            pending: Vec::new(),
            follows_carriage_return: false,
            detector: None,
            sampled: 0,
            named: None,
            guess: None,
        }
    }

    /// Appends the whole lines that have arrived, or a piece of a very long one. Returns `false` at
    /// the end of the input.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        let end = self.receive()?;
        let mut bytes = std::mem::take(&mut self.pending);
        let piece = self.decode(&bytes[..end]);
        for (index, part) in piece.split('\r').enumerate() {
            text.extend((index > 0).then_some('\n'));
            let is_after_return = index > 0 || self.follows_carriage_return;
            text.push_str(part.strip_prefix('\n').filter(|_| is_after_return).unwrap_or(part));
        }
        self.follows_carriage_return = piece.ends_with('\r');
        bytes.drain(..end);
        self.pending = bytes;
        Ok(end > 0)
    }

    /// Waits for bytes, and returns how many of them can be decoded without what follows.
    fn receive(&mut self) -> io::Result<usize> {
        loop {
            let held = self.pending.len();
            self.pending.extend_from_slice(wait_for_bytes(&mut self.input)?);
            self.input.consume(self.pending.len() - held);
            let bytes = &self.pending;
            if let Some(last) = bytes[held..].iter().rposition(is_line_end) {
                return Ok(held + last + 1);
            }
            if bytes.len() == held {
                return Ok(held);
            }
            if bytes.len() >= PIECE {
                // No encoding has a byte below the digits inside a character.
                let after_space = bytes.iter().rposition(|&byte| byte < b'0').map(|last| last + 1);
                let in_utf8 = || bytes.iter().rposition(|byte| byte.leading_ones() != 1);
                return Ok(after_space
                    .or_else(in_utf8)
                    .filter(|&end| end > 0)
                    .unwrap_or(bytes.len()));
            }
        }
    }

    fn decode<'bytes>(&mut self, bytes: &'bytes [u8]) -> Cow<'bytes, str> {
        if let Ok(text) = str::from_utf8(bytes) {
            return text.into();
        }
        let runs = runs(bytes);
        let detector = (self.detector)
            .get_or_insert_with(|| Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)));
        let words = runs.iter().flat_map(|(_, line)| line.split_inclusive(u8::is_ascii_whitespace));
        // A word with a digit is a move, and its signs would pass for halves of Chinese characters.
        for word in words.filter(|word| !word.is_ascii() && !word.iter().any(u8::is_ascii_digit)) {
            let sample = &word[..word.len().min(SAMPLE - self.sampled)];
            detector.feed(sample, false);
            self.sampled += sample.len();
        }
        let legacy = detector.guess(None, Utf8Detection::Deny);
        let (mut text, mut is_western) = (String::new(), legacy == WINDOWS_1252);
        for (utf8, line) in &runs {
            let line = legacy.decode_without_bom_handling(line).0;
            is_western =
                is_western && !line.split(|mark: char| !mark.is_alphabetic()).any(is_alien);
            text.extend([*utf8, &*line]);
        }
        if self.named != Some(legacy) && (self.named.is_some() || !is_western) {
            self.named = Some(legacy);
            self.guess = Some((legacy.name(), runs[0].0.matches('\n').count()));
        }
        text.into()
    }
}

/// Whether a word is all accents, as a name in another alphabet is when it is too short to detect.
fn is_alien(word: &str) -> bool {
    word.chars().count() > 1 && !word.contains(|letter: char| letter.is_ascii())
}

/// Lines that are UTF-8, and then one that is not, in turn.
fn runs(mut bytes: &[u8]) -> Vec<(&str, &[u8])> {
    let mut runs = Vec::new();
    while !bytes.is_empty() {
        let flaw = encoding_rs::Encoding::utf8_valid_up_to(bytes);
        let start = match flaw == bytes.len() {
            true => flaw,
            false => bytes[..flaw].iter().rposition(is_line_end).map_or(0, |last| last + 1),
        };
        let end =
            bytes[flaw..].iter().position(is_line_end).map_or(bytes.len(), |at| flaw + at + 1);
        runs.push((str::from_utf8(&bytes[..start]).expect("it was checked"), &bytes[start..end]));
        bytes = &bytes[end..];
    }
    runs
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Gives none at the end of the input.
pub(super) fn wait_for_bytes<R: Read>(reader: &mut BufReader<R>) -> io::Result<&[u8]> {
    loop {
        match reader.fill_buf() {
            Ok(_) => return Ok(reader.buffer()),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
