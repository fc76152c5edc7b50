//! The network's file. `build.rs` includes this module too, to check the file that it embeds.
//!
//! | Part | Content, all little-endian |
//! |---|---|
//! | Header | `LUCENANN`, then as `u32`: version, inputs, hidden units, output buckets |
//! | Hidden layer | `i16`: a row of hidden units for each input, then a row of biases |
//! | Output weights | `i16`: for each bucket, a row for the side to move and a row for the other |
//! | Output biases | `i32`: one for each bucket |
//! | Checksum | `u32`: the CRC-32 of all that comes before |

use std::io;

use thiserror::Error;

const MAGIC: &[u8; 8] = b"LUCENANN";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 24;

/// One input for each kind of piece, of each side, on each square.
pub const INPUTS: usize = 768;
/// The number of hidden units is a multiple of this.
pub const HIDDEN_STEP: usize = 64;
const MOST_HIDDEN: usize = 4096;
/// The most sets of output weights, among which the number of pieces chooses.
pub const MOST_BUCKETS: usize = 32;

/// Why a network cannot be used.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// It does not begin as a network does.
    #[error("this is not a Lucena network")]
    NotANetwork,
    /// It has a version that this release does not know.
    #[error("the network has format version {0}, and this release reads version {VERSION}")]
    UnknownVersion(u32),
    /// Its shape is not one that the engine runs.
    #[error(
        "a network must have {INPUTS} inputs, a multiple of {HIDDEN_STEP} hidden units up to \
         {MOST_HIDDEN}, and 1 to {MOST_BUCKETS} output buckets"
    )]
    UnsupportedShape,
    /// Its length or its checksum is wrong.
    #[error("the network is damaged: {0}")]
    Damaged(&'static str),
}

/// The sizes of a network's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    hidden: usize,
    buckets: usize,
}

impl Shape {
    /// The largest shape.
    pub const LARGEST: Self = Self { hidden: MOST_HIDDEN, buckets: MOST_BUCKETS };

    /// Fails unless the engine can run this shape.
    pub fn new(hidden: usize, buckets: usize) -> Result<Self, NetworkError> {
        let is_supported = hidden.is_multiple_of(HIDDEN_STEP)
            && (1..=MOST_HIDDEN).contains(&hidden)
            && (1..=MOST_BUCKETS).contains(&buckets);
        is_supported.then_some(Self { hidden, buckets }).ok_or(NetworkError::UnsupportedShape)
    }

    /// The hidden units of one side's view.
    #[inline(always)]
    pub fn hidden(self) -> usize {
        self.hidden
    }

    /// The sets of output weights.
    #[inline(always)]
    pub fn buckets(self) -> usize {
        self.buckets
    }

    /// The rows of weights: one for each input, the biases, and two for each bucket.
    pub fn rows(self) -> usize {
        INPUTS + 1 + 2 * self.buckets
    }

    /// The length of a file of this shape.
    pub fn file_bytes(self) -> usize {
        HEADER_BYTES + 2 * self.rows() * self.hidden + 4 * self.buckets + 4
    }
}

/// The numbers in a network's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkFile {
    /// The sizes of the layers.
    pub shape: Shape,
    /// All rows, in the file's order.
    pub weights: Vec<i16>,
    /// One for each bucket.
    pub output_biases: Vec<i32>,
}

impl NetworkFile {
    /// Reads and checks a file's bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self, NetworkError> {
        let after_magic = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let cut_off = NetworkError::Damaged("it is cut off in the header");
        let header: &[[u8; 4]; 4] = after_magic.as_chunks().0.first_chunk().ok_or(cut_off)?;
        let [version, inputs, hidden, buckets] = header.map(u32::from_le_bytes);
        if version != VERSION {
            return Err(NetworkError::UnknownVersion(version));
        }
        if inputs as usize != INPUTS {
            return Err(NetworkError::UnsupportedShape);
        }
        let shape = Shape::new(hidden as usize, buckets as usize)?;
        if bytes.len() != shape.file_bytes() {
            return Err(NetworkError::Damaged("its length is not what its header states"));
        }
        let (content, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum does not match"));
        }
        let (weights, biases) = content[HEADER_BYTES..].split_at(2 * shape.rows() * shape.hidden);
        Ok(Self {
            shape,
            weights: weights.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect(),
            output_biases: biases.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect(),
        })
    }

    /// The bytes of the file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [VERSION, INPUTS as u32, self.shape.hidden as u32, self.shape.buckets as u32];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(self.weights.iter().flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.output_biases.iter().flat_map(|bias| bias.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
