//! `train`: fits a network to self-play data, on the CPU.

mod checkpoint;
mod model;
mod plain;
#[cfg(test)]
mod tests;
mod threats;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lucena::internals::network::{EMBEDDED_FILE, NetworkFile, Shape};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::data::dataset::Data;
use crate::files::{check_output, checkpoint_of, keep_earlier_run, write_atomically};
use crate::fitting::{Pull, annealed};
use crate::options::{Seed, Threads, fraction, tolerance};
use crate::progress::{Progress, note};
use checkpoint::Checkpoint;
use model::Model;

/// What `--from` calls the built-in network.
pub const SHIPPED: &str = "shipped";

/// The rate rises over this share of the steps, while the optimiser learns the gradient's size.
const WARM_UP_SHARE: f32 = 0.02;

/// Train a network, and write it in the form that the engine's EvalFile option reads
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena-trainer train data --output new.nnue --threats")]
pub struct Arguments {
    #[command(flatten)]
    data: Data,
    /// The network's file. It and FILE.checkpoint are written after each epoch. Those of an
    /// earlier run are kept, with old-1 in their names
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Give the network threats and the kings' zones as inputs, and two more layers
    #[arg(long, conflicts_with_all = ["from", "resume"])]
    threats: bool,
    /// Hidden units for each side: a multiple of 64, or with --threats of 128
    #[arg(long, value_name = "N", default_value_t = 128, conflicts_with_all = ["from", "resume"])]
    hidden: usize,
    /// Sets of output weights, chosen among by the number of pieces
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["from", "resume"])]
    buckets: usize,
    /// Start from this network or checkpoint, or with "shipped" from the built-in one [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Go on from the output's checkpoint
    #[arg(long, conflicts_with = "from")]
    resume: bool,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    epochs: u32,
    /// Positions for each step of the optimiser
    #[arg(long, value_name = "N", default_value_t = 8192, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The first learning rate, which falls to a hundredth by the end
    #[arg(long, value_name = "RATE", default_value_t = 0.002, value_parser = fraction)]
    rate: f32,
    /// How strongly weights are drawn towards zero
    #[arg(long, value_name = "SHARE", default_value_t = 0.02, value_parser = fraction)]
    decay: f32,
    /// A position whose target is missed by this much counts half, and one missed by more counts
    /// less still [default: all count in full]
    #[arg(long, value_name = "SHARE", value_parser = tolerance)]
    tolerance: Option<f32>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    seed: Seed,
}

impl Arguments {
    fn starting_point(&self, random: &mut Xoshiro256PlusPlus) -> Result<Checkpoint> {
        if self.resume {
            let checkpoint = Checkpoint::read(&checkpoint_of(&self.output))?;
            let finished = checkpoint.finished_epochs;
            ensure!(
                finished < self.epochs,
                "{finished} epochs are done already; ask for more with --epochs"
            );
            return Ok(checkpoint);
        }
        let model = match &self.from {
            None if self.threats => {
                let shape = Shape::with_threats(self.hidden, self.buckets)?;
                Model::Threats(threats::Model::random(shape, random))
            }
            None => {
                Model::Plain(plain::Model::random(Shape::new(self.hidden, self.buckets)?, random))
            }
            Some(path) if path.as_os_str() == SHIPPED => {
                Model::dequantise(&NetworkFile::parse(EMBEDDED_FILE)?)
            }
            Some(path) => {
                let read = || -> Result<Model> {
                    let bytes = fs::read(path)?;
                    if bytes.starts_with(checkpoint::MAGIC) {
                        return Ok(Checkpoint::parse(&bytes)?.model);
                    }
                    Ok(Model::dequantise(&NetworkFile::parse(&bytes)?))
                };
                read().with_context(|| format!("cannot load {}", path.display()))?
            }
        };
        Ok(Checkpoint::starting_from(model))
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.count()).build()?;
    pool.install(|| fit(arguments))
}

/// How many epochs the checkpoint of a network has behind it, if there is one.
pub fn finished_epochs(network: &Path) -> Result<Option<u32>> {
    let path = checkpoint_of(network);
    Ok(path
        .exists()
        .then(|| Checkpoint::read(&path))
        .transpose()?
        .map(|state| state.finished_epochs))
}

/// The checkpoint beside a network, if it holds that very network's weights, unrounded.
pub fn own_checkpoint(network: &Path) -> Option<PathBuf> {
    let path = Some(checkpoint_of(network)).filter(|path| path.exists())?;
    let check = || -> Result<()> {
        let rounded = Checkpoint::read(&path)?.model.quantise().to_bytes();
        ensure!(rounded == fs::read(network)?, "{} is of another network", path.display());
        Ok(())
    };
    let warn = |error: &_| note(&format!("{error:#}; the rounded weights are used"));
    check().inspect_err(warn).ok().map(|()| path)
}

fn fit(arguments: &Arguments) -> Result<()> {
    let checkpoint_path = checkpoint_of(&arguments.output);
    for path in [&arguments.output, &checkpoint_path] {
        check_output(path, &arguments.data.sources)?;
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(arguments.seed.or_random()?);
    let mut state = arguments.starting_point(&mut random)?;
    let mut dataset = arguments.data.load(&arguments.output)?;

    let epochs_left = arguments.epochs - state.finished_epochs;
    let samples = dataset.training.len();
    let steps = samples.div_ceil(arguments.batch as usize) as f32 * arguments.epochs as f32;
    let mut progress = Progress::new(samples as u64 * u64::from(epochs_left));
    for epoch in state.finished_epochs..arguments.epochs {
        let (mut training_loss, mut seen) = (0.0, 0);
        dataset.training.for_each_batch(arguments.batch as usize, &mut random, |batch| {
            let done = (epoch as f32 + seen as f32 / samples as f32) / arguments.epochs as f32;
            seen += batch.len();
            let warmth = (state.optimiser.steps + 1) as f32 / (WARM_UP_SHARE * steps);
            let rate = annealed(arguments.rate, done) * warmth.min(1.0);
            let step = state.optimiser.next_step(rate, arguments.decay);
            let pull = Pull::new(batch.len(), arguments.tolerance);
            training_loss += state.model.learn(batch, pull, step, &mut state.optimiser);
            progress.advance(batch.len() as u64);
        })?;

        state.finished_epochs = epoch + 1;
        if epoch == 0 {
            keep_earlier_run(&arguments.output)?;
        }
        write_atomically(&arguments.output, &state.model.quantise().to_bytes())?;
        // Last, so that no kill leaves a finished checkpoint beside an unfinished network.
        write_atomically(&checkpoint_path, &state.to_bytes())?;
        let loss_of = |samples: &_| state.model.loss(samples);
        progress.report_losses(epoch + 1, dataset.mean_losses(training_loss, loss_of))?;
    }
    progress.finish();
    Ok(())
}
