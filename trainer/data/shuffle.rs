//! Any number of samples, handed out in random order from a bounded amount of memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytemuck::Zeroable;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::sample::Sample;

/// Memory holds this many blocks, which are what is read from the file at once.
const BLOCKS_HELD: usize = 1024;

/// When memory is full, its samples are shuffled and moved to a nameless file. A pass then fills
/// memory with blocks from all over that file, and shuffles again.
pub struct ShuffleBuffer {
    block_length: usize,
    held: Vec<Sample>,
    folder: PathBuf,
    file: Option<File>,
    filed: usize,
}

impl ShuffleBuffer {
    /// The file goes beside `neighbour`, since the system's place for such files is often memory.
    pub fn new(memory_bytes: usize, neighbour: &Path) -> Self {
        let block_length = (memory_bytes / size_of::<Sample>() / BLOCKS_HELD).max(1);
        let folder = Path::new(".").join(neighbour).with_file_name("");
        Self { block_length, held: Vec::new(), folder, file: None, filed: 0 }
    }

    pub fn len(&self) -> usize {
        self.filed + self.held.len()
    }

    pub fn extend(&mut self, samples: &[Sample]) -> Result<()> {
        if self.held.len() + samples.len() > BLOCKS_HELD * self.block_length {
            self.file_away()?;
        }
        self.held.extend(samples);
        Ok(())
    }

    fn file_away(&mut self) -> Result<()> {
        self.held.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.filed as u64));
        let failed = || format!("cannot keep the data in {}", self.folder.display());
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(&self.folder).with_context(failed)?),
        };
        file.write_all(bytemuck::cast_slice(&self.held)).with_context(failed)?;
        self.filed += self.held.len();
        self.held.clear();
        Ok(())
    }

    /// Visits every sample once, in batches of at most `size`.
    pub fn for_each_batch(
        &mut self,
        size: usize,
        random: &mut impl Rng,
        mut visit: impl FnMut(&[Sample]),
    ) -> Result<()> {
        if self.file.is_some() {
            self.file_away()?;
        }
        let mut starts: Vec<_> = (0..self.filed).step_by(self.block_length).collect();
        starts.shuffle(random);
        let mut pass_over = |held: &mut [Sample]| {
            held.shuffle(random);
            held.chunks(size).for_each(&mut visit);
        };
        let Some(file) = &mut self.file else {
            pass_over(&mut self.held);
            return Ok(());
        };
        for starts in starts.chunks(BLOCKS_HELD) {
            for &start in starts {
                let end = self.held.len();
                self.held.resize(end + self.block_length.min(self.filed - start), Sample::zeroed());
                file.seek(SeekFrom::Start((start * size_of::<Sample>()) as u64))?;
                file.read_exact(bytemuck::cast_slice_mut(&mut self.held[end..]))?;
            }
            pass_over(&mut self.held);
            self.held.clear();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use lucena::movegen::Position;

    use super::*;

    #[test]
    fn each_pass_gives_every_sample_once_and_mixes_early_with_late() {
        const COUNT: usize = 20_000;
        let folder = tempfile::tempdir().unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let samples: Vec<_> =
            (0..COUNT).map(|number| Sample::new(&Position::default(), number as f32)).collect();
        for room in [3 * BLOCKS_HELD, 2 * COUNT] {
            let mut buffer =
                ShuffleBuffer::new(room * size_of::<Sample>(), &folder.path().join("net"));
            samples.chunks(70).for_each(|game| buffer.extend(game).unwrap());
            assert!(buffer.held.len() <= room && buffer.len() == COUNT);
            for _ in 0..2 {
                let mut seen = Vec::new();
                let note =
                    |batch: &[Sample]| seen.extend(batch.iter().map(|at| at.target as usize));
                buffer.for_each_batch(500, &mut random, note).unwrap();
                let late = seen[..500].iter().filter(|&&number| number >= COUNT / 2).count();
                assert!((180..320).contains(&late), "{late}");
                seen.sort();
                assert!(seen.into_iter().eq(0..COUNT));
            }
        }
    }
}
