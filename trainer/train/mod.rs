//! `train`: fits a network to self-play data, on the CPU.

mod batch;
mod checkpoint;
mod model;
mod plain;
#[cfg(test)]
mod test_positions;
#[cfg(test)]
mod tests;
mod threats;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lucena::internals::network::{EMBEDDED_FILE, NetworkFile, Shape};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::data::dataset::TrainingData;
use crate::files::{check_output, checkpoint_of, keep_earlier_run, write_atomically};
use crate::fitting::{BatchLoss, annealed};
use crate::options::{Seed, Threads, fraction, tolerance};
use crate::progress::{Progress, note};
use checkpoint::Checkpoint;
use model::Model;
use plain::PlainModel;
use threats::ThreatModel;

/// What `--from` calls the built-in network.
pub const SHIPPED: &str = "shipped";

/// The rate rises over this share of the steps, while the optimiser learns the gradient's size.
const WARM_UP_SHARE: f32 = 0.02;

/// Train a network, and write it in the form that the engine's EvalFile option reads
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena-trainer train data --output new.nnue --threats")]
pub struct Arguments {
    #[command(flatten)]
    data: TrainingData,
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
    #[command(flatten)]
    hyperparameters: Hyperparameters,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    seed: Seed,
}

#[derive(clap::Args)]
pub struct Hyperparameters {
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub epochs: u32,
    /// Positions for each step of the optimiser
    #[arg(long, value_name = "N", default_value_t = 8192, value_parser = clap::value_parser!(u32).range(1..))]
    pub batch: u32,
    /// The first learning rate, which falls to a hundredth by the end
    #[arg(long, value_name = "RATE", default_value_t = 0.002, value_parser = fraction)]
    pub rate: f32,
    /// How strongly weights are drawn towards zero
    #[arg(long, value_name = "SHARE", default_value_t = 0.02, value_parser = fraction)]
    pub decay: f32,
    /// A position whose target is missed by this much counts half, and one missed by more counts
    /// less still [default: all count in full]
    #[arg(long, value_name = "SHARE", value_parser = tolerance)]
    pub tolerance: Option<f32>,
}

/// The weights that training starts from.
pub enum Start<'path> {
    RandomPlain(Shape),
    RandomWithThreats(Shape),
    Shipped,
    /// Of a network or a checkpoint.
    File(&'path Path),
    /// The output's checkpoint, with its optimiser and its count of epochs.
    Resume,
}

/// One run of training.
pub struct Training<'run> {
    pub data: &'run TrainingData,
    pub start: Start<'run>,
    pub hyperparameters: &'run Hyperparameters,
    pub output: &'run Path,
    pub seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { data, output, hyperparameters, hidden, buckets, .. } = arguments;
    let start = match &arguments.from {
        Some(path) if path.as_os_str() == SHIPPED => Start::Shipped,
        Some(path) => Start::File(path),
        None if arguments.resume => Start::Resume,
        None if arguments.threats => {
            Start::RandomWithThreats(Shape::with_threats(*hidden, *buckets)?)
        }
        None => Start::RandomPlain(Shape::new(*hidden, *buckets)?),
    };
    let seed = arguments.seed.or_random()?;
    Training { data, start, hyperparameters, output, seed }.run(&arguments.threads)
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

impl Training<'_> {
    pub fn run(&self, threads: &Threads) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.count()).build()?;
        pool.install(|| self.fit())
    }

    fn starting_point(&self, random: &mut Xoshiro256PlusPlus) -> Result<Checkpoint> {
        Ok(Checkpoint::starting_from(match self.start {
            Start::RandomPlain(shape) => Model::Plain(PlainModel::random(shape, random)),
            Start::RandomWithThreats(shape) => Model::Threats(ThreatModel::random(shape, random)),
            Start::Shipped => Model::dequantise(&NetworkFile::parse(EMBEDDED_FILE)?),
            Start::File(path) => {
                read_model(path).with_context(|| format!("cannot load {}", path.display()))?
            }
            Start::Resume => {
                let checkpoint = Checkpoint::read(&checkpoint_of(self.output))?;
                let finished = checkpoint.finished_epochs;
                ensure!(
                    finished < self.hyperparameters.epochs,
                    "{finished} epochs are done already; ask for more with --epochs"
                );
                return Ok(checkpoint);
            }
        }))
    }

    fn fit(&self) -> Result<()> {
        let &Hyperparameters { epochs, batch: batch_size, rate, decay, tolerance } =
            self.hyperparameters;
        let checkpoint_path = checkpoint_of(self.output);
        for path in [self.output, &checkpoint_path] {
            check_output(path, &self.data.sources)?;
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut state = self.starting_point(&mut random)?;
        let mut dataset = self.data.load(self.output)?;

        let epochs_left = epochs - state.finished_epochs;
        let samples = dataset.training.len();
        let steps = samples.div_ceil(batch_size as usize) as f32 * epochs as f32;
        let mut progress = Progress::new(samples as u64 * u64::from(epochs_left));
        for epoch in state.finished_epochs..epochs {
            let (mut training_loss, mut seen) = (0.0, 0);
            dataset.training.for_each_batch(batch_size as usize, &mut random, |batch| {
                let done = (epoch as f32 + seen as f32 / samples as f32) / epochs as f32;
                seen += batch.len();
                let warm_up = (state.optimiser.steps + 1) as f32 / (WARM_UP_SHARE * steps);
                let rate = annealed(rate, done) * warm_up.min(1.0);
                let step = state.optimiser.next_step(rate, decay);
                let batch_loss = BatchLoss::new(batch.len(), tolerance);
                training_loss += state.model.learn(batch, batch_loss, step, &mut state.optimiser);
                progress.advance(batch.len() as u64);
            })?;

            state.finished_epochs = epoch + 1;
            if epoch == 0 {
                keep_earlier_run(self.output)?;
            }
            write_atomically(self.output, &state.model.quantise().to_bytes())?;
            // Last, so that no kill leaves a finished checkpoint beside an unfinished network.
            write_atomically(&checkpoint_path, &state.to_bytes())?;
            let loss_of = |samples: &_| state.model.loss(samples);
            progress.report_losses(epoch + 1, dataset.mean_losses(training_loss, loss_of))?;
        }
        progress.finish();
        Ok(())
    }
}

fn read_model(path: &Path) -> Result<Model> {
    let bytes = fs::read(path)?;
    if bytes.starts_with(checkpoint::MAGIC) {
        return Ok(Checkpoint::parse(&bytes)?.model);
    }
    Ok(Model::dequantise(&NetworkFile::parse(&bytes)?))
}
