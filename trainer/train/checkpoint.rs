//! All that is needed to go on training after a kill.
//!
//! The file is `LUCENACP`, then little-endian words of 32 bits: the version, hidden units, output
//! buckets, finished epochs and optimiser steps; the weights, momenta and variances as floats; and
//! the CRC-32 of all that comes before. Version 1 is a plain network's, and 2 that of one with
//! threats. Each model gives the order of its weights.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use lucena::internals::network::Shape;

use super::model::Model;
use super::plain::PlainModel;
use super::threats::ThreatModel;
use crate::fitting::Adam;

pub const MAGIC: &[u8; 8] = b"LUCENACP";
const PLAIN_VERSION: u32 = 1;
const THREAT_VERSION: u32 = 2;

#[derive(Debug, PartialEq)]
pub struct Checkpoint {
    pub model: Model,
    pub optimiser: Adam,
    pub finished_epochs: u32,
}

impl Checkpoint {
    pub fn starting_from(model: Model) -> Self {
        Self { optimiser: Adam::new(model.values().len()), model, finished_epochs: 0 }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { model, optimiser, finished_epochs } = self;
        let (version, shape) = match model {
            Model::Plain(model) => (PLAIN_VERSION, model.shape),
            Model::Threats(model) => (THREAT_VERSION, model.shape),
        };
        let [hidden, buckets] = [shape.hidden() as u32, shape.buckets() as u32];
        let header = [version, hidden, buckets, *finished_epochs, optimiser.steps];
        let floats = [model.values(), &optimiser.momentum, &optimiser.variance].concat();
        let mut bytes = MAGIC.to_vec();
        bytes.extend(
            header
                .into_iter()
                .chain(floats.into_iter().map(f32::to_bits))
                .flat_map(u32::to_le_bytes),
        );
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&fs::read(path)?);
        read().with_context(|| format!("cannot resume from {}", path.display()))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let body = bytes.strip_prefix(MAGIC).context("this is not a checkpoint")?;
        let words: Vec<u32> = body.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let &[version, hidden, buckets, finished_epochs, steps, ref floats @ .., checksum] =
            &words[..]
        else {
            bail!("the checkpoint is cut off");
        };
        let (hidden, buckets) = (hidden as usize, buckets as usize);
        ensure!(
            matches!(version, PLAIN_VERSION | THREAT_VERSION),
            "the checkpoint has version {version}, and this release reads 1 and 2"
        );
        ensure!(
            checksum == crc32fast::hash(&bytes[..bytes.len() - 4]),
            "the checkpoint is damaged"
        );

        let mut model = match version {
            PLAIN_VERSION => Model::Plain(PlainModel::zeroed(Shape::new(hidden, buckets)?)),
            _ => Model::Threats(ThreatModel::zeroed(Shape::with_threats(hidden, buckets)?)),
        };
        let floats: &[f32] = bytemuck::cast_slice(floats);
        let length = model.values().len();
        ensure!(
            floats.len() == 3 * length,
            "the checkpoint's length is not what its header states"
        );
        model.set_values(&floats[..length]);
        let (momentum, variance) = floats[length..].split_at(length);
        let optimiser = Adam { momentum: momentum.to_vec(), variance: variance.to_vec(), steps };
        Ok(Self { model, optimiser, finished_epochs })
    }
}
