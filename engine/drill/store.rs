//! The file that holds the drill.
//!
//! Each change reads it, alters it and replaces it under a lock. So a kill leaves the old drill or
//! the new, two programs lose nothing of each other's, and what cannot be read is never written.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lucena::internals::drill::Deck;
use lucena::internals::text::{Encoding, transcode};
use serde::{Deserialize, Serialize};
use serde_json::ser::{PrettyFormatter, Serializer};

use crate::files;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents<Drill> {
    version: u32,
    drill: Drill,
}

/// What every version has.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

pub struct Store {
    path: PathBuf,
    deck: Deck,
    /// The bytes that hold just that deck. While the file still has them, it is not parsed again.
    bytes: Option<Vec<u8>>,
}

impl Store {
    /// Reads nothing yet.
    pub fn within(data_folder: &Path) -> Self {
        Self { path: data_folder.join("drill.json"), deck: Deck::default(), bytes: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The drill as it was last read or changed.
    pub fn cached(&self) -> &Deck {
        &self.deck
    }

    /// The drill as it now stands. It is empty until something is added.
    pub fn read(&mut self) -> Result<&Deck> {
        let path = self.path.display();
        // A pipe would keep us waiting.
        if fs::metadata(&self.path).is_ok_and(|about| !about.is_file()) {
            bail!("cannot read the drill in {path}: it is not a regular file");
        }
        match fs::read(&self.path) {
            Ok(bytes) if self.bytes.as_ref() == Some(&bytes) => {}
            Ok(bytes) => {
                self.deck = parse(&bytes).with_context(|| {
                    format!("the drill in {path} cannot be used, and is left as it is")
                })?;
                self.bytes = Some(bytes);
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                (self.deck, self.bytes) = (Deck::default(), None);
            }
            Err(error) => bail!("cannot read the drill in {path}: {error}"),
        }
        Ok(&self.deck)
    }

    /// Stores what `alter` makes of the drill, unless it fails.
    pub fn change<T>(&mut self, alter: impl FnOnce(&mut Deck) -> Result<T>) -> Result<T> {
        let cannot_write = format!("cannot write the drill in {}", self.path.display());
        let _lock = self.lock().context(cannot_write.clone())?;
        self.read()?;
        let old = self.bytes.take();
        let result = alter(&mut self.deck)?;

        // A field on each line, so that a report of damage can say where it is.
        let mut bytes = Vec::new();
        let mut writer = Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(b""));
        Contents { version: VERSION, drill: &self.deck }.serialize(&mut writer)?;
        if old.as_ref() != Some(&bytes) {
            files::replace_locked(&self.path, &bytes).context(cannot_write)?;
        }
        self.bytes = Some(bytes);
        Ok(result)
    }

    /// It is on a file of its own, since the drill's is replaced. The system lifts it after a kill.
    fn lock(&self) -> Result<File> {
        fs::create_dir_all(self.path.parent().expect("the file is within a folder"))?;
        let path = self.path.with_extension("lock");
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        Ok(file)
    }
}

fn parse(saved: &[u8]) -> Result<Deck> {
    // The editor in which it was mended may have added a byte order mark.
    let mut bytes = Vec::new();
    transcode(saved, Encoding::default()).read_to_end(&mut bytes)?;
    let damage = match serde_json::from_slice(&bytes) {
        Ok(Contents { version: VERSION, drill }) => return Ok(drill),
        Ok(_) => "its version is unknown".to_owned(),
        Err(error) => error.to_string(),
    };
    match serde_json::from_slice(&bytes) {
        Ok(Header { version }) if version > VERSION => {
            bail!("it has version {version}, which needs a newer Lucena")
        }
        _ => bail!("it is damaged ({damage}). Mend it, or move it away to start afresh"),
    }
}
