//! Reading games from files and folders.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lucena::game::pgn;

use super::{ScoredGame, scored_pgn, shards, viriformat};
use crate::progress::note;

type Visit<'state> = dyn FnMut(ScoredGame) -> Result<()> + 'state;

/// Visits every game in a file, or in a folder's files. A game that cannot be read is noted.
pub fn read_games(source: &Path, visit: &mut Visit) -> Result<()> {
    for path in files_in(source)? {
        let read = if has_extension(&path, "pgn") { read_pgn } else { read_shard };
        read(&path, visit).with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(())
}

/// The file itself, or a folder's files of games.
pub fn files_in(source: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = || format!("cannot read {}", source.display());
    if !fs::metadata(source).with_context(unreadable)?.is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let entries = fs::read_dir(source).with_context(unreadable)?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()
        .with_context(unreadable)?;
    paths.retain(|path| is_named_as_data(path));
    if paths.is_empty() {
        bail!("{} holds no .{} or .pgn file", source.display(), shards::EXTENSION);
    }
    paths.sort();
    Ok(paths)
}

pub fn is_named_as_data(path: &Path) -> bool {
    has_extension(path, shards::EXTENSION) || has_extension(path, "pgn")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn read_shard(path: &Path, visit: &mut Visit) -> Result<()> {
    let bytes = fs::read(path)?;
    refuse_other_formats(&bytes)?;
    let mut problems = Problems::new(path);
    let mut offset = 0;
    while let Some(length) = viriformat::game_length(&bytes[offset..]) {
        match viriformat::decode(&bytes[offset..][..length]) {
            Ok(game) => visit(game)?,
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

/// Viriformat has no header, so PGN or an archive would pass for a shard that is damaged throughout.
fn refuse_other_formats(bytes: &[u8]) -> Result<()> {
    const SAMPLE: usize = 1 << 16;
    let first_game = viriformat::game_length(bytes).map(|length| &bytes[..length]);
    if first_game.is_some_and(|game| viriformat::decode(game).is_ok()) {
        return Ok(());
    }
    for game in pgn::Reader::new(&bytes[..bytes.len().min(SAMPLE)]) {
        match game {
            Ok(game) if game.main_line().moves.len() > 1 || game.tags.get("Event").is_some() => {
                bail!("it holds PGN, which is read only from a file whose name ends in .pgn");
            }
            Err(pgn::Error { problem: pgn::Problem::Io(error), .. }) => return Err(error.into()),
            _ => {}
        }
    }
    Ok(())
}

fn read_pgn(path: &Path, visit: &mut Visit) -> Result<()> {
    let file = File::open(path)?;
    let mut problems = Problems::new(path);
    for (number, game) in (1..).zip(pgn::Reader::new(file)) {
        match game.map(|game| scored_pgn::convert(&game)) {
            Ok(Ok(game)) => visit(game)?,
            Ok(Err(reason)) => problems.add(format_args!("game {number} is left out: {reason}")),
            Err(pgn::Error { problem: pgn::Problem::Io(error), .. }) => return Err(error.into()),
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
