//! Storage. No SQL and no SQLite type is seen outside this module.
//!
//! Each method of [`Store`] is one transaction. One that writes returns when the change is on the
//! disk, and if it fails nothing has changed.

mod challenges;
mod chat;
mod games;
mod players;
mod reviews;
mod rows;
mod schema;
mod sessions;
mod sqlite;
mod standings;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use thiserror::Error;

use crate::limits::{CHALLENGES_PER_PLAYER, GAMES_PER_PLAYER};
use crate::model::PlayerId;
use crate::refusal::{Code, Refusal};
use crate::scoring::Scoring;

pub struct Store {
    database: sqlite::Database,
    scoring: Arc<dyn Scoring>,
}

impl Store {
    /// Creates the database if there is none, and brings its schema up to date.
    pub async fn open(path: &Path, scoring: impl Scoring + 'static) -> anyhow::Result<Self> {
        let database = sqlite::Database::open(path).with_context(|| cannot_use(path))?;
        let store = Self { database, scoring: Arc::new(scoring) };
        store.complete_looks().await.with_context(|| cannot_use(path))?;
        Ok(store)
    }

    /// Opens a database that exists, whether or not a server is using it.
    pub fn open_beside_server(
        path: &Path,
        scoring: impl Scoring + 'static,
    ) -> anyhow::Result<Self> {
        let database =
            sqlite::Database::open_beside_server(path).with_context(|| cannot_use(path))?;
        Ok(Self { database, scoring: Arc::new(scoring) })
    }
}

fn cannot_use(path: &Path) -> String {
    format!("cannot use the database {}", path.display())
}

type Result<Value, Error = StoreError> = std::result::Result<Value, Error>;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum StoreError {
    #[error("the server's database is locked")]
    Locked,
    #[error("the server's disk is full")]
    DiskFull,
    #[error("the server's disk is full or failing")]
    DiskFailed,
    #[error("the server's database failed: {0}")]
    Failed(String),
    #[error("that name is taken")]
    NameTaken,
    #[error("that name looks too much like {0}, which is taken")]
    NameLooksTaken(String),
    #[error("the password has just been changed")]
    PasswordChanged,
    #[error("{name} already has {GAMES_PER_PLAYER} games in progress, which is the limit")]
    TooManyGames { player: PlayerId, name: String },
    #[error("you already have {CHALLENGES_PER_PLAYER} open challenges, which is the limit")]
    TooManyChallenges,
    #[error("that challenge is no longer open")]
    ChallengeClosed,
}

impl StoreError {
    /// The refusal for a player who may be the one that it is about.
    pub fn told_to(self, reader: Option<PlayerId>) -> Refusal {
        match self {
            Self::TooManyGames { player, .. } if Some(player) == reader => Refusal::new(
                Code::TooMany,
                format!("you already have {GAMES_PER_PLAYER} games in progress; finish one first"),
            ),
            _ => self.into(),
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        use StoreError::*;
        match error {
            Locked | DiskFull | DiskFailed | Failed(_) => {
                Self::new(Code::Storage, format!("{error}, so nothing has changed; try again"))
            }
            NameTaken | NameLooksTaken(_) | PasswordChanged | ChallengeClosed => {
                Self::conflict(error)
            }
            TooManyGames { .. } | TooManyChallenges => Self::new(Code::TooMany, error),
        }
    }
}

/// The date so far ahead, in seconds since 1970.
fn date_in(ahead: Duration) -> i64 {
    (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + ahead).as_secs().cast_signed()
}

fn date_now() -> i64 {
    date_in(Duration::ZERO)
}
