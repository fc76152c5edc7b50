//! A small file of text, read whole.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Encoding, Lines, PlainFile};

const MOST_MEGABYTES: u64 = 1;

/// The text of a file of settings, such as a `variants.ini`, with LF after each line.
pub fn read_settings(path: &Path) -> io::Result<String> {
    let limit = MOST_MEGABYTES << 20;
    let mut bytes = Vec::new();
    PlainFile::new(File::open(path)?).take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("it may be at most {MOST_MEGABYTES} MB")));
    }
    Lines::new(&bytes[..], Encoding::default())?.map(|line| Ok(line?.text + "\n")).collect()
}
