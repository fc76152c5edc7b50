//! The files that a run writes, which never cost the data or an earlier run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lucena::internals::files::{self, Draft, Existing};

use crate::data::reading::{files_in, is_named_as_data};
use crate::progress::note;

/// Replaces a file in one step, so that a kill leaves the old content or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    files::write_atomically(path, bytes, Existing::Replace)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now if the file could not be written after hours of work, or holds games.
pub fn check_output(path: &Path, sources: &[PathBuf]) -> Result<()> {
    let check = || {
        // A source that cannot be read is reported when it is loaded.
        let mut inputs = sources.iter().flat_map(|source| files_in(source).unwrap_or_default());
        ensure!(!inputs.any(|input| files::are_the_same(&input, path)), "it is part of the data");
        // As in `--output data/*.vf`, where the output's name was forgotten.
        ensure!(!is_named_as_data(path), "that ending is for files of games");
        Draft::create(path)?;
        Ok(())
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

/// Where the checkpoint of a network is.
pub fn checkpoint_of(network: &Path) -> PathBuf {
    network.with_added_extension("checkpoint")
}

/// Copies an earlier run's `new.nnue` and its checkpoint to the first free pair of names from
/// `new.old-1.nnue` on, under which that run can be resumed.
pub fn keep_earlier_run(network: &Path) -> Result<()> {
    let pair = |network: &Path| [network.to_owned(), checkpoint_of(network)];
    let numbered = |number: u64| {
        let name = network.with_extension(format!("old-{number}"));
        pair(&name.with_added_extension(network.extension().unwrap_or_default()))
    };
    let is_free = |names: &[PathBuf; 2]| names.iter().all(|name| name.symlink_metadata().is_err());
    let copies = (1..).map(numbered).find(is_free).expect("the numbers never end");
    for (old, copy) in pair(network).iter().zip(copies).filter(|(old, _)| old.exists()) {
        fs::read(old)
            .and_then(|bytes| files::write_atomically(&copy, &bytes, Existing::Keep))
            .with_context(|| format!("cannot keep {} as {}", old.display(), copy.display()))?;
        note(&format!("the earlier {} is kept as {}", old.display(), copy.display()));
    }
    Ok(())
}
