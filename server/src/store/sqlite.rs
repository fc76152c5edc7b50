//! The connections: one thread that writes, in batches, and one that reads.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, ensure};
use rusqlite::{Connection, ErrorCode};
use tokio::sync::oneshot;

use super::schema::{MIGRATIONS, is_current, migrate};
use super::{Result, StoreError};

/// How long a write waits for another program to unlock the database.
const LOCK_WAIT: Duration = Duration::from_secs(1);

/// Runs in the batch's transaction, and returns what answers the caller once that has ended.
type Write = Box<dyn FnOnce(Result<&Connection>) -> Answer + Send>;
type Answer = Box<dyn FnOnce(Result<()>)>;
type Read = Box<dyn FnOnce(&Connection) + Send>;

pub struct Database {
    writes: mpsc::Sender<Write>,
    reads: mpsc::Sender<Read>,
    /// Last, because the threads end when the senders have been dropped.
    _writing: JoinOnDrop,
}

struct JoinOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Database {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        // To SQLite, some relative paths are not files: `:memory:`, for one.
        let path = &std::path::absolute(path)?;
        create_if_missing(path)?;
        let claim = claim(path)?.context("another lucena-server is using it")?;
        Self::start(path, Some(claim))
    }

    pub fn open_beside_server(path: &Path) -> anyhow::Result<Self> {
        let path = &path.canonicalize()?;
        Self::start(path, claim(path)?)
    }

    /// Only the holder of the claim migrates, since an older server may be the one that has it.
    fn start(path: &Path, claim: Option<File>) -> anyhow::Result<Self> {
        let mut writer = connect(path)?;
        if claim.is_some() {
            migrate(&mut writer, MIGRATIONS)?;
        } else {
            ensure!(is_current(&writer)?, "another version of lucena-server is using it");
        }
        writer.pragma_update(None, "journal_mode", "WAL")?;
        let reader = connect(path)?;
        reader.pragma_update(None, "query_only", true)?;

        let (reads, read_queue) = mpsc::channel::<Read>();
        let reading = thread::Builder::new()
            .name("store-reader".into())
            .spawn(move || read_queue.iter().for_each(|read| read(&reader)))?;
        let (writes, write_queue) = mpsc::channel::<Write>();
        let writing = thread::Builder::new().name("store-writer".into()).spawn(move || {
            while let Ok(first) = write_queue.recv() {
                write_batch(&writer, [first].into_iter().chain(write_queue.try_iter()).collect());
            }
            // The last connection to close folds the log back into the database's one file.
            let _ = reading.join();
            drop((writer, claim));
        })?;
        Ok(Self { writes, reads, _writing: JoinOnDrop(Some(writing)) })
    }

    /// Runs `work` atomically, and returns once it is on the disk.
    pub async fn write<Value: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<Value> + Send + 'static,
    ) -> Result<Value> {
        let (reply, answer) = oneshot::channel();
        let write: Write = Box::new(move |connection| {
            let value = connection.and_then(|connection| in_savepoint(connection, work));
            Box::new(move |committed| {
                let _ = reply.send(value.and_then(|value| committed.map(|()| value)));
            })
        });
        self.writes.send(write).map_err(|_| stopped())?;
        answer.await.map_err(|_| stopped())?
    }

    /// Runs `work` on one snapshot, which has every write that has returned.
    pub async fn read<Value: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<Value> + Send + 'static,
    ) -> Result<Value> {
        let (reply, answer) = oneshot::channel();
        let read: Read = Box::new(move |connection| {
            let snapshot = connection.unchecked_transaction().map_err(StoreError::from);
            let _ = reply.send(snapshot.and_then(|snapshot| work(&snapshot)));
        });
        self.reads.send(read).map_err(|_| stopped())?;
        answer.await.map_err(|_| stopped())?
    }
}

fn stopped() -> StoreError {
    StoreError::Failed("its thread has stopped".into())
}

/// For its owner's eyes only, since it will hold chat and the hashes of passwords.
fn create_if_missing(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(LOCK_WAIT)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain `fsync` leaves the data in the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "foreign_keys", true)?;
    Ok(connection)
}

/// Keeps a second server away, since each would run the games' clocks for itself.
///
/// Returns `None` if another process has the claim.
fn claim(database: &Path) -> anyhow::Result<Option<File>> {
    let path = database.canonicalize()?.with_added_extension("lock");
    let file = File::create(&path).with_context(|| format!("cannot create {}", path.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// All the writes that are waiting share one transaction, and so one flush to the disk.
fn write_batch(connection: &Connection, batch: Vec<Write>) {
    let mut status = run(connection, "BEGIN IMMEDIATE");
    let mut answers = Vec::with_capacity(batch.len());
    for write in batch {
        answers.push(write(status.clone().map(|()| connection)));
        // On a full disk SQLite may roll back by itself, after which a write would stand alone.
        if status.is_ok() && connection.is_autocommit() {
            status = Err(StoreError::Failed("the transaction was rolled back".into()));
        }
    }
    let status = status.and_then(|()| run(connection, "COMMIT"));
    if let Err(error) = &status {
        tracing::error!("{} writes were refused: {error}", answers.len());
        if !connection.is_autocommit() {
            let _ = run(connection, "ROLLBACK");
        }
    }
    answers.into_iter().for_each(|answer| answer(status.clone()));
}

/// Undoes a write that fails, and leaves the rest of its batch standing.
fn in_savepoint<Value>(
    connection: &Connection,
    work: impl FnOnce(&Connection) -> Result<Value>,
) -> Result<Value> {
    run(connection, "SAVEPOINT write")?;
    let value = work(connection);
    if !connection.is_autocommit() {
        let undone = if value.is_ok() { Ok(()) } else { run(connection, "ROLLBACK TO write") };
        if let Err(error) = undone.and_then(|()| run(connection, "RELEASE write")) {
            let _ = run(connection, "ROLLBACK");
            return Err(error);
        }
    }
    value
}

fn run(connection: &Connection, statement: &str) -> Result<()> {
    connection.prepare_cached(statement)?.execute([])?;
    Ok(())
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::SystemIoFailure) => Self::DiskFailed,
            _ => Self::Failed(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add_guest(connection: &Connection, score: i32) -> Result<()> {
        connection.execute("INSERT INTO players (score) VALUES (?1)", [score])?;
        Ok(())
    }

    async fn scores(database: &Database) -> Option<String> {
        let query = "SELECT group_concat(score) FROM players";
        database.read(|reader| Ok(reader.query_row(query, [], |row| row.get(0))?)).await.unwrap()
    }

    #[tokio::test]
    async fn a_commit_is_flushed_through_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(&folder.path().join("test.db")).unwrap();
        for (pragma, expected) in [("PRAGMA synchronous", 2), ("PRAGMA fullfsync", 1)] {
            let value =
                database.write(|writer| Ok(writer.query_row(pragma, [], |row| row.get(0))?));
            assert_eq!(value.await, Ok(expected), "{pragma}");
        }
    }

    #[tokio::test]
    async fn a_failed_write_is_undone_and_its_neighbours_stand() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(&folder.path().join("test.db")).unwrap();
        let results = tokio::join!(
            database.write(|writer| add_guest(writer, 1)),
            database.write(|writer| add_guest(writer, 2).and(Err::<(), _>(StoreError::NameTaken))),
            database.write(|writer| add_guest(writer, 3)),
        );
        assert_eq!(results, (Ok(()), Err(StoreError::NameTaken), Ok(())));
        assert_eq!(scores(&database).await.as_deref(), Some("1,3"));
    }

    #[tokio::test]
    async fn when_space_runs_out_only_the_writes_that_succeeded_are_there() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(&folder.path().join("test.db")).unwrap();
        database
            .write(|writer| Ok(writer.pragma_update(None, "max_page_count", 1)?))
            .await
            .unwrap();
        let large = "INSERT INTO players (score, name) VALUES (2, hex(zeroblob(100000)))";
        let (first, second, third) = tokio::join!(
            database.write(|writer| add_guest(writer, 1)),
            database.write(|writer| Ok(writer.execute(large, [])?)),
            database.write(|writer| add_guest(writer, 3)),
        );
        assert_eq!(second, Err(StoreError::DiskFull));
        let stored = scores(&database).await.unwrap_or_default();
        assert_eq!(
            ['1', '2', '3'].map(|score| stored.contains(score)),
            [first.is_ok(), false, third.is_ok()]
        );
    }
}
