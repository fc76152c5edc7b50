//! Writing games to a folder, in shards that runs on other machines can be merged with.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{ScoredGame, viriformat};

pub const EXTENSION: &str = "vf";

/// A shard is closed at this size, which is about four million positions.
const SHARD_BYTES: usize = 16 << 20;

/// Writes each game as it is finished, so that a kill loses none but those in progress.
pub struct ShardWriter {
    folder: PathBuf,
    seed: u64,
    shards: usize,
    file: File,
    written: usize,
}

impl ShardWriter {
    /// The seed names the shards, so runs with different seeds never clash.
    pub fn create(folder: &Path, seed: u64) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let file = create_shard(folder, seed, 0)?;
        Ok(Self { folder: folder.to_owned(), seed, shards: 1, file, written: 0 })
    }

    pub fn write(&mut self, game: &ScoredGame) -> Result<()> {
        if self.written >= SHARD_BYTES {
            self.file = create_shard(&self.folder, self.seed, self.shards)?;
            self.shards += 1;
            self.written = 0;
        }
        let mut bytes = Vec::new();
        viriformat::encode(game, &mut bytes)?;
        self.written += bytes.len();
        self.file
            .write_all(&bytes)
            .with_context(|| format!("cannot write to {}", self.folder.display()))
    }
}

fn create_shard(folder: &Path, seed: u64, number: usize) -> Result<File> {
    let path = folder.join(format!("lucena-{seed}-{number:04}.{EXTENSION}"));
    let advice = if path.exists() { "; a seed repeats its games, so choose another" } else { "" };
    File::create_new(&path).with_context(|| format!("cannot create {}{advice}", path.display()))
}
