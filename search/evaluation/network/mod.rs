//! An efficiently updatable neural network.
//!
//! Each side has an accumulator: the sum of one row of weights for every input that is on, as that
//! side sees the board. A move switches few inputs, so few rows are added and taken away.

pub mod architecture;
mod format;
mod plain;
mod threats;

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use fearless_simd::i16x32;
use fearless_simd::prelude::*;
use once_cell::sync::Lazy;

use super::{Evaluator, Knowledge, Scale};
use crate::movegen::{AttackMaps, Changes, Position, SimdLevel};
use architecture::EMBEDDED_FILE;
pub use format::NetworkError;
use format::{MOST_FILE_BYTES, NetworkFile};
use plain::PlainEvaluator;
use threats::ThreatEvaluator;

/// A cache line of weights, which is also the widest vector.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
struct Block([i16; Block::LENGTH]);

impl Block {
    const LENGTH: usize = 32;
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> i16x32<S> {
    i16x32::load_array_ref(simd, &block.0)
}

/// A trained network. Clones share their weights.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    weights: Arc<Weights>,
    scale: Scale,
}

#[derive(PartialEq, Eq)]
enum Weights {
    Plain(plain::Weights),
    Threats(threats::Weights),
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
        File::open(path)?.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads a network from the bytes of its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let weights = Arc::new(match NetworkFile::parse(bytes)? {
            NetworkFile::Plain(file) => Weights::Plain(file.into()),
            NetworkFile::Threats(file) => Weights::Threats(file.into()),
        });
        let unmeasured = Self { weights, scale: Scale::NOMINAL };
        let scale = Scale::measured(|position| {
            NetworkEvaluator::new(&unmeasured, position)
                .estimate_alone(SimdLevel::chosen(), position)
        });
        Ok(Self { scale, ..unmeasured })
    }

    pub(crate) fn scale(&self) -> Scale {
        self.scale
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.weights {
            Weights::Plain(weights) => write!(formatter, "Network(plain, {:?})", weights.shape),
            Weights::Threats(weights) => write!(formatter, "Network(threats, {:?})", weights.shape),
        }
    }
}

/// Runs a network of either kind. A branch at each call spares a second copy of the whole search.
pub struct NetworkEvaluator<'network> {
    kind: Kind<'network>,
    scale: Scale,
}

enum Kind<'network> {
    Plain(PlainEvaluator<'network>),
    Threats(ThreatEvaluator<'network>),
}

impl<'network> NetworkEvaluator<'network> {
    pub fn new(network: &'network Network, position: &Position) -> Self {
        let kind = match &*network.weights {
            Weights::Plain(weights) => Kind::Plain(PlainEvaluator::new(weights, position)),
            Weights::Threats(weights) => Kind::Threats(ThreatEvaluator::new(weights)),
        };
        Self { kind, scale: network.scale }
    }
}

impl Evaluator for NetworkEvaluator<'_> {
    #[inline(always)]
    fn push(&mut self, changes: Changes) {
        match &mut self.kind {
            Kind::Plain(evaluator) => evaluator.push(changes),
            Kind::Threats(evaluator) => evaluator.push(),
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        match &mut self.kind {
            Kind::Plain(evaluator) => evaluator.pop(),
            Kind::Threats(evaluator) => evaluator.pop(),
        }
    }

    #[inline(always)]
    fn estimate<S: Simd>(&mut self, simd: S, position: &Position, maps: &AttackMaps) -> i32 {
        match &mut self.kind {
            Kind::Plain(evaluator) => evaluator.estimate(simd, position),
            Kind::Threats(evaluator) => evaluator.estimate(simd, position, maps),
        }
    }

    fn knowledge(&self) -> Knowledge {
        let adds_surplus = matches!(self.kind, Kind::Threats(_));
        Knowledge { adds_surplus, ..Knowledge::full(self.scale) }
    }
}
