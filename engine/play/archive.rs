//! The folder in which every game is kept, each in a file of its own.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use lucena::movegen::Color;

use super::saves;
use crate::files::{self, Existing};
use crate::pgn::printable;

/// Beside the folder: a copy of the game last written, at a path that scripts can rely on.
const LATEST: &str = "autosave.pgn";

/// Release 0.1.0 kept its games in [`LATEST`] and in this, and nowhere else.
const PREVIOUS: &str = "previous.pgn";

pub struct Archive {
    /// `None` if the user has no home folder.
    folder: Option<PathBuf>,
}

impl Archive {
    pub fn in_data_folder() -> Self {
        let data = choose_native_strategy().ok().map(|folders| folders.data_dir().join("lucena"));
        data.map_or(Self { folder: None }, |data| Self::within(&data))
    }

    pub fn within(data_folder: &Path) -> Self {
        Self { folder: Some(data_folder.join("games")) }
    }

    pub fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().context("there is no home folder to keep games in")
    }

    /// The files of all games, the one last played first.
    pub fn games(&self) -> Result<Vec<PathBuf>> {
        let folder = self.folder()?;
        let read = || self.take_in_loose_games().and_then(|()| self.files());
        let mut files = read().with_context(|| format!("cannot use {}", folder.display()))?;
        // A file's time is too coarse to tell apart two moves in quick succession.
        let latest = fs::read(self.beside(LATEST)?).ok().and_then(|contents| self.find(&contents));
        files.sort_by_cached_key(|path| {
            Reverse((last_played(path).ok(), Some(path) == latest.as_ref(), path.clone()))
        });
        Ok(files)
    }

    /// The file that has exactly these contents.
    pub fn find(&self, contents: &[u8]) -> Option<PathBuf> {
        self.files().ok()?.into_iter().find(|path| {
            fs::metadata(path).is_ok_and(|file| file.len() == contents.len() as u64)
                && fs::read(path).is_ok_and(|held| held == contents)
        })
    }

    /// Writes a new file, named after the present moment.
    pub fn add(&self, contents: &[u8]) -> io::Result<PathBuf> {
        let folder = self.folder().map_err(io::Error::other)?;
        fs::create_dir_all(folder)?;
        let moment = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S").to_string();
        let mut path = folder.join(format!("{moment}.pgn"));
        let mut count = 1;
        loop {
            match files::write_atomically(&path, contents, Existing::Keep) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => count += 1,
                written => return written.map(|()| path),
            }
            path = folder.join(format!("{moment}_{count:02}.pgn"));
        }
    }

    pub fn copy_latest(&self, contents: &[u8]) -> io::Result<()> {
        files::write_atomically(&self.beside(LATEST)?, contents, Existing::Replace)
    }

    /// Copies in the games that lie beside the folder and not in it, with their dates.
    pub fn take_in_loose_games(&self) -> io::Result<()> {
        for name in [PREVIOUS, LATEST] {
            let loose = self.beside(name)?;
            if !loose.is_file() {
                continue;
            }
            let (contents, played) = (fs::read(&loose)?, last_played(&loose)?);
            if self.find(&contents).is_none() {
                File::options().write(true).open(self.add(&contents)?)?.set_modified(played)?;
            }
            // Nothing else would replace it, so it would come back whenever its game was played on.
            if name == PREVIOUS {
                fs::remove_file(loose)?;
            }
        }
        Ok(())
    }

    fn beside(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.folder().map_err(io::Error::other)?.with_file_name(name))
    }

    fn files(&self) -> io::Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(self.folder().map_err(io::Error::other)?) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut paths =
            entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
        paths.retain(|path| path.is_file() && path.extension().is_some_and(|end| end == "pgn"));
        Ok(paths)
    }

    /// A numbered line for each of `games`, between a heading and the way to open one.
    pub fn listing(&self, games: &[PathBuf], command: &str) -> Result<String> {
        if games.is_empty() {
            return Ok("No game has been kept yet.".to_owned());
        }
        let width = games.len().to_string().len();
        let lines = (1..).zip(games).map(|(number, path): (usize, _)| {
            format!("{number:>width$}  {}\n", printable(&summary(path)))
        });
        let (lines, folder) = (lines.collect::<String>(), self.folder()?.display());
        Ok(format!("The games in {folder}, latest first:\n{lines}To open one: {command} N"))
    }
}

/// The game that has this number in a listing of `games`.
pub fn numbered(games: &[PathBuf], number: usize) -> Result<&Path> {
    match (number.checked_sub(1).and_then(|index| games.get(index)), games.len()) {
        (Some(path), _) => Ok(path),
        (None, 0) => bail!("there is no game to resume"),
        (None, count) => bail!("there is no game {number}: the list goes from 1 to {count}"),
    }
}

fn last_played(path: &Path) -> io::Result<SystemTime> {
    fs::metadata(path)?.modified()
}

/// `2026-05-01-193000.pgn  Ada - Lucena (level 3), 31 moves, 1-0`
fn summary(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().display();
    let Ok(game) = saves::load_own(path) else {
        return format!("{name}  cannot be read");
    };
    let [white, black] = Color::ALL.map(|color| {
        let side = color.to_string();
        game.tags().get(&side).filter(|&player| player != "?").map_or(side.clone(), str::to_owned)
    });
    let moves = game.plies().len().div_ceil(2);
    let plural = if moves == 1 { "" } else { "s" };
    let result = game.outcome().map_or("unfinished", |outcome| outcome.result());
    format!("{name}  {white} - {black}, {moves} move{plural}, {result}")
}
