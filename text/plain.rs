//! Refusing archives and documents, which would read as thousands of bad lines.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use super::decoder::PIECE;

/// A file whose first read fails if it is no plain text.
pub struct PlainFile<R> {
    input: BufReader<R>,
    is_checked: bool,
}

impl<R: Read> PlainFile<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(PIECE, input), is_checked: false }
    }
}

impl<R: Read> Read for PlainFile<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.is_checked {
            if let Some(refusal) = refusal(self.input.fill_buf()?) {
                return Err(io::Error::new(ErrorKind::InvalidData, refusal));
            }
            self.is_checked = true;
        }
        self.input.read(buffer)
    }
}

#[cfg(feature = "files")]
fn refusal(start: &[u8]) -> Option<&'static str> {
    match infer::get(start)?.extension() {
        "7z" | "bz2" | "gz" | "lz4" | "rar" | "tar" | "xz" | "zip" | "zst" => {
            Some("the file is compressed; unpack it first")
        }
        "doc" | "docx" | "odt" | "pdf" | "rtf" => {
            Some("the file is a formatted document; save it as plain text")
        }
        _ => None,
    }
}

/// The readers still refuse such a file, for the first thing in it that they cannot read.
#[cfg(not(feature = "files"))]
fn refusal(_: &[u8]) -> Option<&'static str> {
    None
}
