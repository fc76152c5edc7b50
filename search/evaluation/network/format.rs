//! The network's file. `build.rs` includes this module too, to check the file that it embeds.
//!
//! All numbers are little-endian. A file is `LUCENANN`; then as `u32` its version, inputs, hidden
//! units and output buckets; then its weights; and last the CRC-32 of all that comes before.
//!
//! | Version 1, a plain network | |
//! |---|---|
//! | Hidden layer | `i16`: a row of hidden units for each input, then a row of biases |
//! | Output weights | `i16`: for each bucket, a row for the side to move and a row for the other |
//! | Output biases | `i32`: one for each bucket |
//!
//! | Version 2, a network with threats | |
//! |---|---|
//! | Hidden layer | `i8`: a row of hidden units for each input |
//! | For each bucket | `i8`: 16 weights for each product and then for each measure, the side to move's first; `f32`: a [`Tail`] |

use std::borrow::Cow;
use std::{array, io};

const MAGIC: &[u8; 8] = b"LUCENANN";
const PLAIN_VERSION: u32 = 1;
const THREAT_VERSION: u32 = 2;
/// More than the largest shape of either version takes.
pub const MOST_FILE_BYTES: u64 = 64 << 20;

/// A plain network has one input for each kind of piece, of each side, on each square.
pub const INPUTS: usize = 768;
/// The number of hidden units is a multiple of this.
pub const HIDDEN_STEP: usize = 64;
const MOST_HIDDEN: usize = 4096;
/// The most sets of output weights, among which the number of pieces chooses.
pub const MOST_BUCKETS: usize = 32;

/// The inputs of a network with threats, which `threats/features.rs` lists.
pub const THREAT_INPUTS: usize = 15_488;
/// Its number of hidden units is a multiple of this.
pub const THREAT_HIDDEN_STEP: usize = 128;
/// The counts for each side that `threats/measures.rs` lists.
pub const MEASURES: usize = 32;
/// The units of the first layer after its accumulators.
pub const FIRST_UNITS: usize = 16;
/// The units of the second.
pub const SECOND_UNITS: usize = 32;

/// Why a network cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// It does not begin as a network does.
    #[error("this is not a Lucena network")]
    NotANetwork,
    /// It has a version that this release does not know.
    #[error("the network has format version {0}, and this release reads versions 1 and 2")]
    UnknownVersion(u32),
    /// Its shape is not one that the engine runs.
    #[error(
        "a network must have {INPUTS} inputs and a multiple of {HIDDEN_STEP} hidden units, \
         or with threats {THREAT_INPUTS} and a multiple of {THREAT_HIDDEN_STEP}; at most \
         {MOST_HIDDEN} hidden units; and 1 to {MOST_BUCKETS} output buckets"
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
    /// Fails unless the engine can run this shape.
    pub fn new(hidden: usize, buckets: usize) -> Result<Self, NetworkError> {
        let is_supported = hidden.is_multiple_of(HIDDEN_STEP)
            && (1..=MOST_HIDDEN).contains(&hidden)
            && (1..=MOST_BUCKETS).contains(&buckets);
        is_supported.then_some(Self { hidden, buckets }).ok_or(NetworkError::UnsupportedShape)
    }

    /// Fails unless the engine can run a network with threats of this shape.
    pub fn with_threats(hidden: usize, buckets: usize) -> Result<Self, NetworkError> {
        if !hidden.is_multiple_of(THREAT_HIDDEN_STEP) {
            return Err(NetworkError::UnsupportedShape);
        }
        Self::new(hidden, buckets)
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

    /// What the first layer of a network with threats reads: both sides' products and measures.
    pub fn first_inputs(self) -> usize {
        self.hidden + 2 * MEASURES
    }

    /// A plain network's rows: one for each input, the biases, and two for each bucket.
    pub fn rows(self) -> usize {
        INPUTS + 1 + 2 * self.buckets
    }
}

/// The numbers in a network's file.
#[derive(Clone, Debug, PartialEq)]
pub enum NetworkFile<'bytes> {
    /// Version 1.
    Plain(PlainFile),
    /// Version 2.
    Threats(ThreatFile<'bytes>),
}

/// The numbers of a plain network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainFile {
    /// The sizes of the layers.
    pub shape: Shape,
    /// All rows, in the file's order.
    pub weights: Vec<i16>,
    /// One for each bucket.
    pub output_biases: Vec<i32>,
}

/// The numbers of a network with threats.
#[derive(Clone, Debug, PartialEq)]
pub struct ThreatFile<'bytes> {
    /// The sizes of the layers.
    pub shape: Shape,
    /// The hidden layer. Each byte is an `i8`.
    pub rows: Cow<'bytes, [u8]>,
    /// One for each bucket.
    pub heads: Vec<Head>,
}

/// The layers of one bucket.
#[derive(Clone, Debug, PartialEq)]
pub struct Head {
    /// For each product and measure, its weight in each unit of the first layer.
    pub first: Vec<[i8; FIRST_UNITS]>,
    /// The rest.
    pub tail: Tail,
}

/// The weights of a bucket that are not rounded, in the file's order. All are finite.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
#[repr(C)]
pub struct Tail {
    pub first_biases: [f32; FIRST_UNITS],
    /// A row for each first unit, and then one for the square of each.
    pub second: [[f32; SECOND_UNITS]; 2 * FIRST_UNITS],
    pub second_biases: [f32; SECOND_UNITS],
    pub output: [f32; SECOND_UNITS],
    /// From the first units, unclamped, straight to the output.
    pub shortcuts: [f32; FIRST_UNITS],
    pub output_bias: f32,
}

impl Tail {
    /// The numbers in one.
    pub const LENGTH: usize = size_of::<Self>() / size_of::<f32>();

    /// From its numbers in order.
    pub fn from_fn(mut next: impl FnMut() -> f32) -> Self {
        Self {
            first_biases: array::from_fn(|_| next()),
            second: array::from_fn(|_| array::from_fn(|_| next())),
            second_biases: array::from_fn(|_| next()),
            output: array::from_fn(|_| next()),
            shortcuts: array::from_fn(|_| next()),
            output_bias: next(),
        }
    }

    /// Its numbers in order.
    pub fn values(&self) -> Vec<f32> {
        let Self { first_biases, second, second_biases, output, shortcuts, output_bias } = self;
        [first_biases, second.as_flattened(), second_biases, output, shortcuts, &[*output_bias]]
            .concat()
    }
}

impl<'bytes> NetworkFile<'bytes> {
    /// Reads and checks a file's bytes.
    pub fn parse(bytes: &'bytes [u8]) -> Result<Self, NetworkError> {
        let after_magic = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
        let cut_off = NetworkError::Damaged("it is cut off in the header");
        let header: &[[u8; 4]; 4] = after_magic.as_chunks().0.first_chunk().ok_or(cut_off)?;
        let [version, inputs, hidden, buckets] = header.map(u32::from_le_bytes);
        let [inputs, hidden, buckets] = [inputs, hidden, buckets].map(|size| size as usize);
        // The weights, which must be this long.
        let body = |length: usize| {
            let (body, checksum) = after_magic[size_of_val(header)..]
                .split_last_chunk()
                .filter(|(body, _)| body.len() == length)
                .ok_or(NetworkError::Damaged("its length is not what its header states"))?;
            if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
                return Err(NetworkError::Damaged("its checksum does not match"));
            }
            Ok(body)
        };
        match (version, inputs) {
            (PLAIN_VERSION, INPUTS) => {
                let shape = Shape::new(hidden, buckets)?;
                let row_bytes = 2 * shape.rows() * hidden;
                let (weights, biases) = body(row_bytes + 4 * buckets)?.split_at(row_bytes);
                let weights = numbers(weights, i16::from_le_bytes).collect();
                let output_biases = numbers(biases, i32::from_le_bytes).collect();
                Ok(Self::Plain(PlainFile { shape, weights, output_biases }))
            }
            (THREAT_VERSION, THREAT_INPUTS) => {
                let shape = Shape::with_threats(hidden, buckets)?;
                let (row_bytes, head_bytes) = (inputs * hidden, Head::bytes(shape));
                let (rows, heads) = body(row_bytes + buckets * head_bytes)?.split_at(row_bytes);
                let heads = heads.chunks(head_bytes).map(Head::parse).collect::<Result<_, _>>()?;
                Ok(Self::Threats(ThreatFile { shape, rows: rows.into(), heads }))
            }
            (PLAIN_VERSION | THREAT_VERSION, _) => Err(NetworkError::UnsupportedShape),
            _ => Err(NetworkError::UnknownVersion(version)),
        }
    }

    /// The bytes of the file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (version, inputs, shape) = match self {
            Self::Plain(file) => (PLAIN_VERSION, INPUTS, file.shape),
            Self::Threats(file) => (THREAT_VERSION, THREAT_INPUTS, file.shape),
        };
        let header = [version, inputs as u32, shape.hidden as u32, shape.buckets as u32];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        match self {
            Self::Plain(file) => {
                bytes.extend(file.weights.iter().flat_map(|weight| weight.to_le_bytes()));
                bytes.extend(file.output_biases.iter().flat_map(|bias| bias.to_le_bytes()));
            }
            Self::Threats(file) => {
                bytes.extend_from_slice(&file.rows);
                for Head { first, tail } in &file.heads {
                    bytes.extend(first.as_flattened().iter().map(|weight| weight.cast_unsigned()));
                    bytes.extend(tail.values().into_iter().flat_map(f32::to_le_bytes));
                }
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

impl Head {
    fn bytes(shape: Shape) -> usize {
        shape.first_inputs() * FIRST_UNITS + size_of::<Tail>()
    }

    fn parse(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (first, tail) = bytes.split_at(bytes.len() - size_of::<Tail>());
        let mut values = numbers(tail, f32::from_le_bytes);
        if !values.clone().all(f32::is_finite) {
            return Err(NetworkError::Damaged("one of its weights is not a number"));
        }
        Ok(Self {
            first: numbers(first, |weights| weights.map(u8::cast_signed)).collect(),
            tail: Tail::from_fn(|| values.next().unwrap_or_default()),
        })
    }
}

fn numbers<const BYTES: usize, Number>(
    bytes: &[u8],
    read: fn([u8; BYTES]) -> Number,
) -> impl Iterator<Item = Number> + Clone {
    bytes.as_chunks().0.iter().copied().map(read)
}
