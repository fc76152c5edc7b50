//! An efficiently updatable neural network.
//!
//! Each side has an accumulator: the sum of one row of weights for every piece, as that side sees
//! it. A move changes only two to four rows. The two accumulators are clamped, squared, and weighted
//! into one number.

pub mod architecture;
mod evaluator;
mod format;

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use architecture::{EMBEDDED_FILE, NetworkFile, Shape};
pub use evaluator::NetworkEvaluator;
pub use format::NetworkError;

/// A cache line of weights, which is also the widest vector.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
struct Block([i16; Block::LENGTH]);

impl Block {
    const LENGTH: usize = 32;
}

/// A trained network. Clones share their weights.
#[derive(Clone, PartialEq, Eq)]
pub struct Network(Arc<Weights>);

#[derive(PartialEq, Eq)]
struct Weights {
    shape: Shape,
    blocks: Vec<Block>,
    output_biases: Vec<i32>,
}

impl Network {
    /// The network that is built in.
    pub fn embedded() -> Self {
        static EMBEDDED: Lazy<Network> =
            Lazy::new(|| Network::from_bytes(EMBEDDED_FILE).expect("build.rs checks the network"));
        EMBEDDED.clone()
    }

    /// The network of the highest limited ratings. It is never replaced, so they stay as they are.
    pub(crate) fn frozen() -> &'static Self {
        static FROZEN: Lazy<Network> = Lazy::new(|| {
            Network::from_bytes(include_bytes!("frozen.nnue")).expect("the frozen network is whole")
        });
        &FROZEN
    }

    /// Reads a network that `lucena-trainer` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        // Opening a pipe could wait for ever.
        if !fs::metadata(&path)?.is_file() {
            return Err(NetworkError::NotANetwork);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(Shape::LARGEST.file_bytes() as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads a network from the bytes of its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let NetworkFile { shape, weights, output_biases } = NetworkFile::parse(bytes)?;
        let blocks = weights.as_chunks().0.iter().copied().map(Block).collect();
        Ok(Self(Arc::new(Weights { shape, blocks, output_biases })))
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Network").field(&self.0.shape).finish()
    }
}
