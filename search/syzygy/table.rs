//! One file: its layout, and the value that it stores for a position.
//!
//! A table has a part for each file of the leading pawn (a to d) and each side to move. A DTZ table
//! stores one side to move only, and so does a table in which both sides have the same pieces.
//!
//! | Section | For each part |
//! |---|---|
//! | Magic number and flags | |
//! | Encodings | The order of its pieces, and of the digits of a position's number |
//! | Compression headers | Its flags, Huffman code and symbols |
//! | Dictionaries (DTZ only) | For each result, the distances that its values stand for |
//! | Landmarks, block lengths, blocks | See [`Section`] |
//! | Checksum | |

use std::ops::Range;

use super::Verdict;
use super::compression::{Compressed, Section, Values};
use super::cursor::{Cursor, Damage, record};
use super::encoding::{Encoding, Pieces, View, leader};
use super::material::Material;
use super::numbering::files_from_edge;
use crate::movegen::{Color, File, Piece, PieceKind, Position};

#[cfg(feature = "system")]
pub(super) type Bytes = memmap2::Mmap;
#[cfg(not(feature = "system"))]
pub(super) type Bytes = Vec<u8>;

const BLOCK_ALIGNMENT: usize = 64;
const CHECKSUM_SIZE: usize = 16;

/// What a table stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Metric {
    /// Win, draw or loss.
    Wdl,
    /// The distance to a move that zeroes the half-move clock, or to mate.
    Dtz,
}

impl Metric {
    pub const ALL: [Self; 2] = [Self::Wdl, Self::Dtz];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "rtbw",
            Self::Dtz => "rtbz",
        }
    }

    fn magic_number(self) -> u32 {
        match self {
            Self::Wdl => 0x5d23_e871,
            Self::Dtz => 0xa50c_66d7,
        }
    }
}

/// The flags of a part. All but the last concern DTZ tables only.
#[derive(Clone, Copy)]
enum Flag {
    BlackToMove = 1,
    HasDictionaries = 2,
    /// Otherwise wins are in whole moves, which loses a ply where that never changes a result.
    WinsInPlies = 4,
    LossesInPlies = 8,
    /// Entries take two bytes. Only some seven-piece endings are long enough to need that.
    WideDictionaries = 16,
    Constant = 128,
}

struct Part {
    encoding: Encoding,
    flags: u8,
    values: Values,
    /// For wins, losses, cursed wins and blessed losses.
    dictionaries: [Range<usize>; 4],
}

/// What a DTZ table says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StoredDistance {
    /// The plies to go beyond the least that the result allows.
    ExtraPlies(i32),
    /// The table holds the positions in which the other side is to move.
    OtherSide,
}

pub(super) struct SyzygyTable {
    file: Bytes,
    /// In the file's own colouring, which need not be that of its name.
    material: Material,
    leading_pawn: Option<Piece>,
    /// 1 or 2.
    sides: usize,
    /// By the leading pawn's file, and then by side.
    parts: Vec<Part>,
}

impl SyzygyTable {
    /// Checks the header, and that the file is as long as the header says.
    pub fn new(file: Bytes, metric: Metric, named: Material) -> Result<Self, Damage> {
        let cursor = &mut Cursor::new(&file);
        if cursor.u32()? != metric.magic_number() {
            return Err(Damage::WrongKind);
        }
        // The table's own flags say only what follows from its pieces.
        cursor.skip(1)?;
        let sides = if metric == Metric::Wdl && !named.is_symmetric() { 2 } else { 1 };
        let encodings = read_encodings(cursor, named, sides)?;
        let (material, leading_pawn) = (encodings[0].material(), encodings[0].leading_pawn());
        if encodings
            .iter()
            .any(|other| (other.material(), other.leading_pawn()) != (material, leading_pawn))
        {
            return Err(Damage::Header);
        }

        let parts = encodings.into_iter().map(|encoding| Part::read(cursor, metric, encoding));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        if metric == Metric::Dtz {
            parts.iter_mut().try_for_each(|part| part.read_dictionaries(cursor))?;
            cursor.align(2)?;
        }
        locate_sections(cursor, &mut parts)?;
        cursor.skip(CHECKSUM_SIZE as u64)?;
        Ok(Self { file, material, leading_pawn, sides, parts })
    }

    /// What a WDL table stores. Where a capture is best, that may be worse than the truth.
    pub fn wdl(&self, position: &Position) -> Option<Verdict> {
        let view = self.view(position);
        let value = self.part(view)?.value(&self.file, view)?;
        Verdict::ALL.get(usize::from(value & 0xff)).copied()
    }

    /// What a DTZ table stores for a position whose result is `wdl`, which is not a draw.
    pub fn distance(&self, position: &Position, wdl: Verdict) -> Option<StoredDistance> {
        let view = self.view(position);
        let part = self.part(view)?;
        let is_black_to_move = view.side_to_move() == Color::Black;
        if !self.material.is_symmetric() && part.has(Flag::BlackToMove) != is_black_to_move {
            return Some(StoredDistance::OtherSide);
        }
        let (dictionary, is_in_plies) = match wdl {
            Verdict::Win => (0, part.has(Flag::WinsInPlies)),
            Verdict::Loss => (1, part.has(Flag::LossesInPlies)),
            Verdict::CursedWin => (2, false),
            Verdict::BlessedLoss => (3, false),
            Verdict::Draw => return None,
        };
        let distance = part.translate(&self.file, dictionary, part.value(&self.file, view)?)?;
        Some(StoredDistance::ExtraPlies(i32::from(distance) * if is_in_plies { 1 } else { 2 }))
    }

    #[cfg(test)]
    pub fn index(&self, position: &Position) -> Option<u64> {
        let view = self.view(position);
        self.part(view)?.encoding.index(view)
    }

    fn view<'position>(&self, position: &'position Position) -> View<'position> {
        let white = if self.material.is_symmetric() {
            position.side_to_move()
        } else if self.material == Material::of(position) {
            Color::White
        } else {
            Color::Black
        };
        View { position, white }
    }

    fn part(&self, view: View<'_>) -> Option<&Part> {
        let file = match self.leading_pawn {
            Some(pawn) => files_from_edge(leader(view.squares(pawn))?),
            None => 0,
        };
        self.parts.get(file * self.sides + view.side_to_move().index() % self.sides)
    }
}

/// Every table ends in whole blocks and a checksum.
pub(super) fn check_length(bytes: u64) -> Result<(), Damage> {
    let is_whole = bytes % BLOCK_ALIGNMENT as u64 == CHECKSUM_SIZE as u64;
    is_whole.then_some(()).ok_or(Damage::CutOff)
}

/// The two sides' encodings share their bytes: White's has the low halves, and Black's the high.
fn read_encodings(
    cursor: &mut Cursor<'_>,
    named: Material,
    sides: usize,
) -> Result<Vec<Encoding>, Damage> {
    let files = if named.sides_with_pawns() > 0 { 4 } else { 1 };
    let mut encodings = Vec::new();
    for &file in &File::ALL[..files] {
        let digits = cursor.bytes(named.sides_with_pawns().max(1))?;
        let codes = cursor.bytes(named.piece_count())?;
        for side in 0..sides {
            let half = |byte: &u8| byte >> (4 * side) & 0xf;
            let pieces: Option<Pieces> = codes.iter().map(half).map(piece_from_code).collect();
            let pieces = pieces
                .filter(|pieces| Material::from_iter(pieces.clone()).canonical() == named)
                .ok_or(Damage::WrongPieces)?;
            let digits: Vec<u8> = digits.iter().map(half).collect();
            encodings.push(Encoding::new(pieces, &digits, file)?);
        }
    }
    cursor.align(2)?;
    Ok(encodings)
}

/// 1 to 6 are White's pawn to king, and 9 to 14 are Black's.
fn piece_from_code(code: u8) -> Option<Piece> {
    let color = if code < 8 { Color::White } else { Color::Black };
    Some(Piece::new(color, *PieceKind::ALL.get(usize::from(code % 8).checked_sub(1)?)?))
}

fn locate_sections(cursor: &mut Cursor<'_>, parts: &mut [Part]) -> Result<(), Damage> {
    for (section, alignment) in
        [(Section::Landmarks, 1), (Section::BlockLengths, 1), (Section::Blocks, BLOCK_ALIGNMENT)]
    {
        for part in &mut *parts {
            cursor.align(alignment)?;
            if let Values::Compressed(compressed) = &mut part.values {
                compressed.locate(section, cursor)?;
            }
        }
    }
    Ok(())
}

impl Part {
    fn read(cursor: &mut Cursor<'_>, metric: Metric, encoding: Encoding) -> Result<Self, Damage> {
        let flags = cursor.u8()?;
        let values = if flags & Flag::Constant as u8 == 0 {
            Values::Compressed(Box::new(Compressed::read(cursor, encoding.position_count())?))
        } else {
            // In a DTZ table the constant is always zero, whatever stands in its place.
            let stored = cursor.u8()?;
            Values::Constant(if metric == Metric::Wdl { stored.into() } else { 0 })
        };
        Ok(Self { encoding, flags, values, dictionaries: Default::default() })
    }

    fn read_dictionaries(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Damage> {
        if !self.has(Flag::HasDictionaries) {
            return Ok(());
        }
        let is_wide = self.has(Flag::WideDictionaries);
        for dictionary in &mut self.dictionaries {
            let size = if is_wide {
                cursor.align(2)?;
                2 * u64::from(cursor.u16()?)
            } else {
                cursor.u8()?.into()
            };
            *dictionary = cursor.skip(size)?;
        }
        Ok(())
    }

    fn has(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }

    fn value(&self, file: &[u8], view: View<'_>) -> Option<u16> {
        self.values.get(file, self.encoding.index(view)?)
    }

    /// The distance that a value stands for.
    fn translate(&self, file: &[u8], dictionary: usize, value: u16) -> Option<u16> {
        let dictionary = &self.dictionaries[dictionary];
        if !self.has(Flag::HasDictionaries) {
            Some(value)
        } else if self.has(Flag::WideDictionaries) {
            record(file, dictionary, value.into()).map(u16::from_le_bytes)
        } else {
            record(file, dictionary, value.into()).map(|[distance]| distance.into())
        }
    }
}
