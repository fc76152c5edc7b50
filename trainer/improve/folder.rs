//! The folder of a run.
//!
//! `best.nnue` is the parent of every generation, and `start.nnue` is what the run began with. Each
//! generation has a numbered folder, and is finished once that holds `result.txt`. The user may
//! delete any of these but the best network.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lucena::internals::files::are_the_same;
use lucena::internals::network::EMBEDDED_FILE;

use crate::data::reading::files_in;
use crate::datagen::load_network;
use crate::files::{checkpoint_of, write_atomically};
use crate::progress::note;
use crate::train::{SHIPPED, own_checkpoint};

/// The first word of the result of a generation that beat its parent.
const KEPT: &str = "kept";

/// How a network did against its parent.
pub struct MatchResult {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

pub struct Generation {
    pub number: u32,
    pub path: PathBuf,
}

impl Generation {
    pub fn network(&self) -> PathBuf {
        self.path.join("network.nnue")
    }

    pub fn has_games(&self) -> bool {
        files_in(&self.path).is_ok()
    }

    /// The line that tells of its match.
    pub fn result(&self) -> Result<Option<String>> {
        let bytes = self.is_finished().then(|| read(&self.result_path())).transpose()?;
        Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn result_path(&self) -> PathBuf {
        self.path.join("result.txt")
    }

    fn is_finished(&self) -> bool {
        self.result_path().exists()
    }
}

pub struct RunFolder {
    path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// Begins a run, or takes one up where it stopped. Either way it then has a best network.
    pub fn open(path: &Path, from: Option<&Path>) -> Result<Self> {
        let lock = fs::create_dir_all(path)
            .and_then(|()| File::create(path.join("lock")))
            .with_context(|| format!("cannot write to {}", path.display()))?;
        lock.try_lock().with_context(|| format!("another run is using {}", path.display()))?;
        let folder = Self { path: path.to_owned(), _lock: lock };
        folder.begin(from)?;
        folder.catch_up()?;
        folder.tidy()?;
        if !from.is_some_and(|from| are_the_same(from, &folder.start())) {
            remove(&checkpoint_of(&folder.start()));
        }
        Ok(folder)
    }

    pub fn best(&self) -> PathBuf {
        self.path.join("best.nnue")
    }

    fn start(&self) -> PathBuf {
        self.path.join("start.nnue")
    }

    pub fn generation(&self, number: u32) -> Generation {
        Generation { number, path: self.path.join(format!("{number:04}")) }
    }

    /// Those that are begun and still there, the oldest first.
    pub fn generations(&self) -> Result<Vec<Generation>> {
        let numbered = |path: PathBuf| {
            let generation = self.generation(path.file_name()?.to_str()?.parse().ok()?);
            let is_begun = generation.is_finished() || generation.has_games();
            (generation.path == path && is_begun).then_some(generation)
        };
        let mut generations: Vec<_> =
            entries(&self.path)?.into_iter().filter_map(numbered).collect();
        generations.sort_by_key(|generation| generation.number);
        Ok(generations)
    }

    /// The number of the generation that is under way, or else of the one to begin.
    pub fn next_number(&self) -> Result<u32> {
        let after = |last: &Generation| last.number.saturating_add(last.is_finished().into());
        Ok(self.generations()?.last().map_or(1, after))
    }

    /// Records a generation's match, and makes the winner the best.
    pub fn finish(&self, generation: &Generation, result: &MatchResult) -> Result<()> {
        let &MatchResult { wins, losses, draws } = result;
        let fate = if wins > losses { KEPT } else { "dropped" };
        let percent = 50.0 * (2 * wins + draws) as f64 / (wins + losses + draws) as f64;
        let line =
            format!("{fate}, with {wins} wins, {losses} losses and {draws} draws: {percent:.1}%\n");
        write_atomically(&generation.result_path(), line.as_bytes())?;
        if fate == KEPT {
            self.promote(&generation.network())?;
        }
        self.tidy()
    }

    /// Gives a new run its first network, and refuses another one for an old run.
    fn begin(&self, from: Option<&Path>) -> Result<()> {
        let file = from.filter(|from| from.as_os_str() != SHIPPED);
        let network = match file {
            Some(file) => load_network(file).and_then(|_| read(file))?,
            None => EMBEDDED_FILE.to_vec(),
        };
        if self.start().exists() {
            let is_same = from.is_none() || network == read(&self.start())?;
            ensure!(is_same, "this run started from another network than --from");
        } else if self.best().exists() {
            note(&format!("the run goes on from {}", self.best().display()));
        } else {
            if let Some(file) = file {
                self.copy_checkpoint(file)?;
            }
            write_atomically(&self.start(), &network)?;
        }
        Ok(())
    }

    /// Promotes the last winner, which a kill may have prevented. A best network that is no copy of
    /// a winner's is newer than all that are left, so it stays.
    fn catch_up(&self) -> Result<()> {
        let mut winners = vec![self.start()];
        for generation in self.generations()? {
            if generation.result()?.is_some_and(|result| result.starts_with(KEPT)) {
                winners.push(generation.network());
            }
        }
        winners.retain(|winner| winner.exists());
        let best = self.best().exists().then(|| read(&self.best())).transpose()?;
        let is_copy = |best: &[u8]| {
            winners.iter().rev().any(|winner| fs::read(winner).is_ok_and(|own| own == best))
        };
        match winners.last() {
            Some(last) if best.as_deref().is_none_or(is_copy) => self.promote(last),
            _ => Ok(()),
        }
    }

    /// The checkpoint goes first, so that no kill leaves the best network without it.
    fn promote(&self, network: &Path) -> Result<()> {
        self.copy_checkpoint(network)?;
        write_atomically(&self.best(), &read(network)?)
    }

    fn copy_checkpoint(&self, network: &Path) -> Result<()> {
        let copy = |path: PathBuf| write_atomically(&checkpoint_of(&self.best()), &read(&path)?);
        own_checkpoint(network).map_or(Ok(()), copy)
    }

    /// Removes the drafts that kills have left, and what only served the training of a finished
    /// generation. It knows each by the exact form of its name, so the user's own files stay.
    fn tidy(&self) -> Result<()> {
        let named = |folder: &Path, is_spent: &dyn Fn(&str) -> bool| -> Result<Vec<PathBuf>> {
            let mut paths = entries(folder)?;
            paths.retain(|path| {
                path.file_name().and_then(|name| name.to_str()).is_some_and(is_spent)
            });
            Ok(paths)
        };
        let mut spent = named(&self.path, &is_draft)?;
        for generation in self.generations()? {
            let is_finished = generation.is_finished();
            spent.extend(named(&generation.path, &|name| {
                is_draft(name) || (is_finished && served_training(name))
            })?);
        }
        spent.iter().for_each(|path| remove(path));
        Ok(())
    }
}

/// A link or a folder is the user's. A file that will not go costs only room, so the run goes on.
fn remove(path: &Path) {
    if path.symlink_metadata().is_ok_and(|file| file.is_file())
        && let Err(error) = fs::remove_file(path)
    {
        note(&format!("cannot remove {}: {error}", path.display()));
    }
}

/// `lucena-a1B2c3.part`
fn is_draft(name: &str) -> bool {
    let random = name.strip_prefix("lucena-").and_then(|rest| rest.strip_suffix(".part"));
    random.is_some_and(|random| {
        random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

/// A generation's checkpoint, or what training kept of an attempt that was killed.
fn served_training(name: &str) -> bool {
    let network = name.strip_suffix(".checkpoint").unwrap_or(name);
    let number = network.strip_prefix("network.old-").and_then(|rest| rest.strip_suffix(".nnue"));
    name == "network.nnue.checkpoint" || number.is_some_and(|number| number.parse::<u64>().is_ok())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| format!("cannot read {}", folder.display()))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
