//! Reading games from files and folders.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail};
use lucena::game::pgn;

use super::{Record, scored_pgn, shards, viriformat};
use crate::progress::note;

/// Visits every game in a file, or in a folder's files. A game that cannot be read is noted.
pub fn read_games(source: &Path, visit: &mut dyn FnMut(Record)) -> Result<()> {
    let unreadable = || format!("cannot read {}", source.display());
    if !fs::metadata(source).with_context(unreadable)?.is_dir() {
        return if has_extension(source, "pgn") {
            read_pgn(source, visit)
        } else {
            read_shard(source, visit)
        };
    }
    let entries = fs::read_dir(source).with_context(unreadable)?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()
        .with_context(unreadable)?;
    paths.retain(|path| has_extension(path, shards::EXTENSION) || has_extension(path, "pgn"));
    if paths.is_empty() {
        bail!("{} holds no .{} or .pgn file", source.display(), shards::EXTENSION);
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

fn read_pgn(path: &Path, visit: &mut dyn FnMut(Record)) -> Result<()> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut problems = Problems::new(path);
    for (number, game) in (1..).zip(pgn::Reader::new(file)) {
        match game.map(|game| scored_pgn::convert(&game)) {
            Ok(Ok(record)) => visit(record),
            Ok(Err(reason)) => problems.add(format_args!("game {number} is left out: {reason}")),
            Err(error) => problems.add(format_args!("{error}")),
        }
    }
    Ok(())
}

/// Notes the first few problems of a file, and then how many more there were.
struct Problems<'path> {
    path: &'path Path,
    count: usize,
}

impl<'path> Problems<'path> {
    const SHOWN: usize = 5;

    fn new(path: &'path Path) -> Self {
        Self { path, count: 0 }
    }

    fn add(&mut self, problem: std::fmt::Arguments) {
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
