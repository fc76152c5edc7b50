//! Reading games from files and folders, and turning them into samples.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanCount;
use lucena::internals::network::SCORE_SCALE;

use super::sample::Sample;
use super::{Record, shards, viriformat};
use crate::fitting::{loss_and_slope, minimise};
use crate::progress::note;

/// One game in this many is held out. Positions of one game are too alike to be split up.
const HELD_OUT_ONE_IN: usize = 50;

/// Scores are calibrated on about this many samples, and left as they are if there are fewer.
const CALIBRATION_SAMPLES: usize = 200_000;

/// Samples to learn from, and others to measure the learning by.
#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
}

impl Dataset {
    /// Loads the quiet positions of every game in `sources`.
    pub fn load(sources: &[PathBuf]) -> Result<Self> {
        let mut dataset = Self::default();
        let mut games = 0;
        for source in sources {
            let (first_training, first_held_out) = (dataset.training.len(), dataset.held_out.len());
            let mut positions = 0;
            read_games(source, &mut |record| {
                games += 1;
                positions += record.moves.len() as u64;
                let is_held_out = games % HELD_OUT_ONE_IN == 2;
                let samples =
                    if is_held_out { &mut dataset.held_out } else { &mut dataset.training };
                record.for_each_quiet(|position, score, points| {
                    samples.push(Sample::new(position, score, points))
                });
            })?;

            let (training, held_out) =
                (&mut dataset.training[first_training..], &mut dataset.held_out[first_held_out..]);
            let factor = calibration(training);
            for sample in training.iter_mut().chain(held_out.iter_mut()) {
                sample.score = (f32::from(sample.score) * factor).round() as i16;
            }
            let (positions, kept) =
                (HumanCount(positions), HumanCount((training.len() + held_out.len()) as u64));
            note(&format!(
                "{}: {positions} positions, {kept} quiet; scores times {factor:.2}",
                source.display()
            ));
        }
        ensure!(
            !dataset.training.is_empty() && !dataset.held_out.is_empty(),
            "too little data: {games} games do not give both training and held-out positions"
        );
        Ok(dataset)
    }
}

/// The factor by which scores best predict results. With it, data from any evaluation can be mixed.
fn calibration(samples: &[Sample]) -> f32 {
    if samples.len() < CALIBRATION_SAMPLES {
        return 1.0;
    }
    let [factor] = minimise([1.0], |[factor]| {
        let error = |sample: &Sample| {
            let output = f32::from(sample.score) * factor as f32 / f32::from(SCORE_SCALE);
            f64::from(loss_and_slope(output, sample.result()).0)
        };
        samples.iter().step_by(samples.len() / CALIBRATION_SAMPLES).map(error).sum()
    });
    factor as f32
}

/// Visits every game in a file, or in a folder's files. A game that cannot be read is noted.
pub fn read_games(source: &Path, visit: &mut dyn FnMut(Record)) -> Result<()> {
    let unreadable = || format!("cannot read {}", source.display());
    if !fs::metadata(source).with_context(unreadable)?.is_dir() {
        return read_shard(source, visit);
    }
    let entries = fs::read_dir(source).with_context(unreadable)?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()
        .with_context(unreadable)?;
    paths.retain(|path| has_extension(path, shards::EXTENSION));
    if paths.is_empty() {
        bail!("{} holds no .{} file", source.display(), shards::EXTENSION);
    }
    paths.sort();
    paths.iter().try_for_each(|path| read_games(path, visit))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn read_shard(path: &Path, visit: &mut dyn FnMut(Record)) -> Result<()> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut problems = Problems::new(path);
    let mut offset = 0;
    while let Some(length) = viriformat::game_length(&bytes[offset..]) {
        match viriformat::decode(&bytes[offset..][..length]) {
            Ok(record) => visit(record),
            Err(error) => {
                problems.add(format_args!("the game at byte {offset} is left out: {error:#}"))
            }
        }
        offset += length;
    }
    if offset < bytes.len() {
        problems.add(format_args!("the game at byte {offset} is cut off, and left out"));
    }
    Ok(())
}

/// Notes the first few problems of a file, and then how many more there were.
pub struct Problems<'path> {
    path: &'path Path,
    count: usize,
}

impl<'path> Problems<'path> {
    const SHOWN: usize = 5;

    pub fn new(path: &'path Path) -> Self {
        Self { path, count: 0 }
    }

    pub fn add(&mut self, problem: std::fmt::Arguments) {
        self.count += 1;
        if self.count <= Self::SHOWN {
            note(&format!("{}: {problem}", self.path.display()));
        }
    }
}

impl Drop for Problems<'_> {
    fn drop(&mut self) {
        if self.count > Self::SHOWN {
            note(&format!(
                "{}: {} more games are left out",
                self.path.display(),
                self.count - Self::SHOWN
            ));
        }
    }
}
