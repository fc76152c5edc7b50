//! The folder in which every game is kept, each in a file of its own.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use lucena::movegen::Color;

use super::saves::{self, Loaded};
use crate::files::{self, Existing};
use crate::pgn::printable;

/// Beside the folder: the name of the file last written, since a file's time may be too coarse to
/// tell apart two moves in quick succession.
const LATEST: &str = "latest.txt";

/// Where games were kept before there was a folder. The second went on as a copy of the latest.
const LOOSE_GAMES: [&str; 2] = ["previous.pgn", "autosave.pgn"];

pub struct Archive {
    /// `None` if the user has no home folder.
    folder: Option<PathBuf>,
}

impl Archive {
    pub fn in_data_folder() -> Self {
        crate::data_folder().map_or(Self { folder: None }, |data| Self::within(&data))
    }

    pub fn within(data_folder: &Path) -> Self {
        Self { folder: Some(data_folder.join("games")) }
    }

    pub fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().context("there is no home folder to keep games in")
    }

    /// What [`within`](Self::within) was given.
    pub fn data_folder(&self) -> Result<&Path> {
        Ok(self.folder()?.parent().expect("the folder is within another"))
    }

    /// The files of all games, the one last played first.
    pub fn games(&self) -> Result<Vec<PathBuf>> {
        let folder = self.folder()?;
        let read = || self.take_in_loose_games().and_then(|()| self.files());
        let mut files = read().with_context(|| format!("cannot use {}", folder.display()))?;
        let latest = fs::read_to_string(self.beside(LATEST)?).ok().map(|name| folder.join(name));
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

    /// Writes a new game.
    pub fn add(&self, contents: &[u8]) -> io::Result<PathBuf> {
        self.take_in_loose_games()?;
        self.create(contents).inspect(|path| self.note_latest(path))
    }

    /// Writes a game that has a file.
    pub fn replace(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        files::write_atomically(path, contents, Existing::Replace)
            .inspect(|()| self.note_latest(path))
    }

    /// It only breaks ties, so no game fails for it.
    fn note_latest(&self, path: &Path) {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let _ = self.beside(LATEST).and_then(|note| fs::write(note, name));
    }

    /// Writes a new file, named after the present moment.
    fn create(&self, contents: &[u8]) -> io::Result<PathBuf> {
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

    /// Moves in the games that lie beside the folder, with their dates.
    fn take_in_loose_games(&self) -> io::Result<()> {
        let folder = self.folder().map_err(io::Error::other)?;
        let loose = LOOSE_GAMES.map(|name| folder.with_file_name(name));
        let [previous, copy] = &loose;
        if let Ok(copied) = last_played(copy)
            && !previous.exists()
            && self.find(&fs::read(copy)?).is_none()
            && (self.files()?.iter().map(PathBuf::as_path).chain([folder]))
                .any(|path| last_played(path).is_ok_and(|changed| changed >= copied))
        {
            // Its game was deleted or edited after the copy was made. Times are no proof, though.
            fs::rename(copy, copy.with_added_extension("old"))?;
        }
        for path in loose.iter().filter(|path| path.is_file()) {
            let (contents, played) = (fs::read(path)?, last_played(path)?);
            if self.find(&contents).is_none() {
                File::options().write(true).open(self.create(&contents)?)?.set_modified(played)?;
            }
            // Another program may have been quicker, and a folder that is read-only can be listed.
            let _ = fs::remove_file(path);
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
    let Ok(Loaded { game, .. }) = saves::load_own(path) else {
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
