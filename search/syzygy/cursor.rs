//! Reading the fields of a file in order, without ever passing its end.

use std::ops::Range;

/// Why a file cannot be used as a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Damage {
    #[error("the file is cut off")]
    CutOff,
    #[error("the file is not a Syzygy table of the kind that its name says")]
    WrongKind,
    #[error("the file does not hold the pieces that its name says")]
    WrongPieces,
    #[error("the file's header is damaged")]
    Header,
}

pub(super) struct Cursor<'file> {
    file: &'file [u8],
    offset: usize,
}

impl<'file> Cursor<'file> {
    pub fn new(file: &'file [u8]) -> Self {
        Self { file, offset: 0 }
    }

    /// Passes over `length` bytes, and says where they are.
    pub fn skip(&mut self, length: u64) -> Result<Range<usize>, Damage> {
        if length > (self.file.len() - self.offset) as u64 {
            return Err(Damage::CutOff);
        }
        let start = self.offset;
        self.offset += length as usize;
        Ok(start..self.offset)
    }

    /// Passes over padding, up to a multiple of `alignment`.
    pub fn align(&mut self, alignment: usize) -> Result<(), Damage> {
        self.skip((self.offset.next_multiple_of(alignment) - self.offset) as u64).map(drop)
    }

    pub fn bytes(&mut self, length: usize) -> Result<&'file [u8], Damage> {
        Ok(&self.file[self.skip(length as u64)?])
    }

    pub fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], Damage> {
        self.bytes(LENGTH)?.first_chunk().copied().ok_or(Damage::CutOff)
    }

    pub fn u8(&mut self) -> Result<u8, Damage> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.array().map(u32::from_le_bytes)
    }
}

/// One of the records, all `SIZE` bytes long, that fill a section of a file.
pub(super) fn record<const SIZE: usize>(
    file: &[u8],
    section: &Range<usize>,
    number: usize,
) -> Option<[u8; SIZE]> {
    file.get(section.clone())?.as_chunks().0.get(number).copied()
}
