//! Unpacking one value from a compressed sequence of them.
//!
//! The compressor replaced frequent pairs of symbols by new symbols, again and again, so a symbol
//! is a binary tree with up to 256 values as its leaves. It then wrote the symbols in a canonical
//! Huffman code, in blocks of a fixed number of bytes. Landmarks lead to the right block.

use std::ops::Range;

use once_cell::sync::OnceCell;

use super::cursor::{Cursor, Damage, record};

/// A read of eight bytes, from anywhere in the first, has this many bits of use.
const LONGEST_CODE: u8 = 56;

/// Block sizes and the distance between landmarks are powers of two, far below this one.
const LARGEST_EXPONENT: u8 = 31;

/// The values of one part of a table, by the number of their position.
pub(super) enum Values {
    Constant(u16),
    Compressed(Box<Compressed>),
}

impl Values {
    /// `None` means that the file is damaged.
    pub fn get(&self, file: &[u8], index: u64) -> Option<u16> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Compressed(compressed) => compressed.get(file, index),
        }
    }
}

/// The three sections of a compressed sequence. Each lies beside those of the table's other parts.
#[derive(Clone, Copy)]
pub(super) enum Section {
    /// For the middle of each stretch of values: its block, and its place in the block.
    Landmarks,
    /// For each block: how many values it holds, less one.
    BlockLengths,
    Blocks,
}

pub(super) struct Compressed {
    /// Two to this power is the number of bytes in a block.
    block_exponent: u8,
    /// Two to this power is the number of values in a landmark's stretch.
    stretch_exponent: u8,
    code: HuffmanCode,
    symbols: Symbols,
    section_sizes: [u64; 3],
    sections: [Range<usize>; 3],
}

impl Compressed {
    /// Reads the header of a sequence of `value_count` values.
    pub fn read(cursor: &mut Cursor<'_>, value_count: u64) -> Result<Self, Damage> {
        let [block_exponent, stretch_exponent, padding_blocks] = cursor.array()?;
        if block_exponent > LARGEST_EXPONENT || stretch_exponent > LARGEST_EXPONENT {
            return Err(Damage::Header);
        }
        let block_count = u64::from(cursor.u32()?);
        Ok(Self {
            block_exponent,
            stretch_exponent,
            code: HuffmanCode::read(cursor)?,
            symbols: Symbols::read(cursor)?,
            section_sizes: [
                6 * value_count.div_ceil(1 << stretch_exponent),
                // The last landmark may lie beyond the last value, in a block that is not stored.
                2 * (block_count + u64::from(padding_blocks)),
                block_count << block_exponent,
            ],
            sections: Default::default(),
        })
    }

    /// Notes that a section starts at the cursor, and passes over it.
    pub fn locate(&mut self, section: Section, cursor: &mut Cursor<'_>) -> Result<(), Damage> {
        self.sections[section as usize] = cursor.skip(self.section_sizes[section as usize])?;
        Ok(())
    }

    fn section(&self, section: Section) -> &Range<usize> {
        &self.sections[section as usize]
    }

    fn get(&self, file: &[u8], index: u64) -> Option<u16> {
        let (block, mut place) = self.find_block(file, index)?;
        let blocks = self.section(Section::Blocks);
        let start = block.checked_mul(1 << self.block_exponent).filter(|&at| at < blocks.len())?;
        // Not cut at the block's end: the last code is read with the bytes that follow it.
        let bytes = file.get(blocks.start + start..)?;
        let extents = self.symbols.extents(file)?;
        let mut bit = 0;
        // This ends, because each symbol holds a value and `place` is below 65,536.
        loop {
            let window = u64::from_be_bytes(*bytes.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let (symbol, code_length) = self.code.decode(window)?;
            match place.checked_sub(usize::from(*extents.get(symbol)?) + 1) {
                Some(rest) => place = rest,
                None => return self.symbols.value(file, extents, symbol, place),
            }
            bit += code_length;
        }
    }

    /// The block that holds a value, and the value's place in it.
    fn find_block(&self, file: &[u8], index: u64) -> Option<(usize, usize)> {
        let stretch = 1_u64 << self.stretch_exponent;
        let landmark = usize::try_from(index >> self.stretch_exponent).ok()?;
        let [block @ .., low, high] =
            record::<6>(file, self.section(Section::Landmarks), landmark)?;
        let mut block = u32::from_le_bytes(block) as usize;
        let from_middle = (index & (stretch - 1)) as i64 - (stretch / 2) as i64;
        let mut place = i64::from(u16::from_le_bytes([low, high])) + from_middle;

        let length = |block: usize| {
            let stored = record(file, self.section(Section::BlockLengths), block)?;
            Some(i64::from(u16::from_le_bytes(stored)) + 1)
        };
        while place < 0 {
            block = block.checked_sub(1)?;
            place += length(block)?;
        }
        while place >= length(block)? {
            place -= length(block)?;
            block += 1;
        }
        Some((block, place as usize))
    }
}

/// A canonical Huffman code in which longer codes are smaller numbers, and belong to lower symbols.
struct HuffmanCode {
    /// One for each length of code, shortest first.
    runs: Vec<CodeRun>,
}

/// The consecutive codes of one length, which stand for consecutive symbols.
struct CodeRun {
    length: u8,
    /// The lowest code, in the high bits.
    first_code: u64,
    first_symbol: u16,
}

impl HuffmanCode {
    fn read(cursor: &mut Cursor<'_>) -> Result<Self, Damage> {
        let [longest, shortest] = cursor.array()?;
        if shortest == 0 || shortest > longest || longest > LONGEST_CODE {
            return Err(Damage::Header);
        }
        let mut runs = (shortest..=longest)
            .map(|length| Ok(CodeRun { length, first_code: 0, first_symbol: cursor.u16()? }))
            .collect::<Result<Vec<_>, Damage>>()?;
        // The longest codes start at zero. Each other run starts where the next longer one ends.
        let mut first_code = 0;
        for shorter in (0..runs.len() - 1).rev() {
            let longer_count =
                runs[shorter].first_symbol.checked_sub(runs[shorter + 1].first_symbol);
            first_code = (first_code + u64::from(longer_count.ok_or(Damage::Header)?)) / 2;
            runs[shorter].first_code = first_code << (64 - runs[shorter].length);
        }
        Ok(Self { runs })
    }

    /// The symbol whose code is in the high bits of `window`, and the length of that code.
    fn decode(&self, window: u64) -> Option<(usize, usize)> {
        let run = self.runs.iter().find(|run| window >= run.first_code)?;
        let symbol = u64::from(run.first_symbol) + ((window - run.first_code) >> (64 - run.length));
        Some((usize::try_from(symbol).ok()?, run.length.into()))
    }
}

/// What each symbol stands for.
struct Symbols {
    definitions: Range<usize>,
    /// For each symbol, how many values it holds, less one. Most tables of a large set are never
    /// probed, so this waits for the first probe. It is `None` if the definitions are damaged.
    extents: OnceCell<Option<Box<[u8]>>>,
}

enum Symbol {
    Value(u16),
    Pair(usize, usize),
}

impl Symbols {
    const DEFINITION_SIZE: usize = 3;

    fn read(cursor: &mut Cursor<'_>) -> Result<Self, Damage> {
        let count = u64::from(cursor.u16()?);
        let definitions = cursor.skip(count * Self::DEFINITION_SIZE as u64)?;
        cursor.skip(count % 2)?;
        Ok(Self { definitions, extents: OnceCell::new() })
    }

    /// A definition is two numbers of twelve bits. All ones in the second make the first a value.
    fn get(&self, file: &[u8], symbol: usize) -> Option<Symbol> {
        let [low, middle, high] = record(file, &self.definitions, symbol)?.map(u16::from);
        let (left, right) = (low | (middle & 0xf) << 8, middle >> 4 | high << 4);
        Some(if right == 0xfff {
            Symbol::Value(left)
        } else {
            Symbol::Pair(left.into(), right.into())
        })
    }

    fn extents(&self, file: &[u8]) -> Option<&[u8]> {
        let measure_all = || {
            let count = self.definitions.len() / Self::DEFINITION_SIZE;
            let mut known = vec![None; count];
            (0..count).map(|symbol| self.measure(file, symbol, &mut known, u8::MAX)).collect()
        };
        self.extents.get_or_init(measure_all).as_deref()
    }

    /// No sound tree is deeper than it has leaves, so `depth_left` runs out only on a cycle.
    fn measure(
        &self,
        file: &[u8],
        symbol: usize,
        known: &mut [Option<u8>],
        depth_left: u8,
    ) -> Option<u8> {
        if let Some(extent) = *known.get(symbol)? {
            return Some(extent);
        }
        known[symbol] = match self.get(file, symbol)? {
            Symbol::Value(_) => Some(0),
            Symbol::Pair(left, right) => {
                let depth_left = depth_left.checked_sub(1)?;
                let left = self.measure(file, left, known, depth_left)?;
                let right = self.measure(file, right, known, depth_left)?;
                left.checked_add(right)?.checked_add(1)
            }
        };
        known[symbol]
    }

    /// The value at `place` among those of a symbol.
    fn value(
        &self,
        file: &[u8],
        extents: &[u8],
        mut symbol: usize,
        mut place: usize,
    ) -> Option<u16> {
        for _depth in 0..=u8::MAX {
            match self.get(file, symbol)? {
                Symbol::Value(value) => return Some(value),
                Symbol::Pair(left, right) => {
                    (symbol, place) = match place.checked_sub(usize::from(*extents.get(left)?) + 1)
                    {
                        Some(rest) => (right, rest),
                        None => (left, place),
                    };
                }
            }
        }
        None
    }
}
