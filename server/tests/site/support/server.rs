use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use blake2::{Blake2s256, Digest};
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use super::{Client, PATIENCE, Pair, Result};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_lucena-server");

/// A server with a port and a database of its own.
pub struct Server {
    pub process: Child,
    pub address: SocketAddr,
    pub database: PathBuf,
    arguments: Vec<String>,
    _folder: TempDir,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(arguments: &[&str]) -> Self {
        Self::new(arguments, None)
    }

    pub fn on_copy_of(database: &Path) -> Self {
        Self::new(&[], Some(database))
    }

    fn new(arguments: &[&str], original: Option<&Path>) -> Self {
        allow_many_sockets();
        // Not the system's temporary folder, which may be in memory and flatter the benchmark.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let database = folder.path().join("test.db");
        if let Some(original) = original {
            std::fs::write(&database, std::fs::read(original).unwrap()).unwrap();
        }
        let fixed = ["--listen", "127.0.0.1:0", "--database", database.to_str().unwrap()];
        let arguments: Vec<_> = fixed.iter().chain(arguments).map(|&it| it.to_owned()).collect();
        let (process, address) = launch(&arguments);
        Self { process, address, database, arguments, _folder: folder }
    }

    /// On Unix this is `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Starts it again on a new port, since another test may have taken the old one.
    pub fn revive(&mut self) {
        (self.process, self.address) = launch(&self.arguments);
    }

    pub fn connection(&self) -> Connection {
        let connection = Connection::open(&self.database).unwrap();
        connection.busy_timeout(PATIENCE).unwrap();
        connection
    }

    pub fn stranger(&self) -> Client {
        Client::new(self.address)
    }

    /// Writes members straight into the database, which saves hashing a password for each.
    pub fn members<'name>(&self, all: impl IntoIterator<Item = (&'name str, i32)>) -> Vec<Client> {
        let mut connection = self.connection();
        let transaction = connection.transaction().unwrap();
        let add = |(name, score): (&str, i32)| {
            let player = "INSERT INTO players (name, name_key, score) VALUES (?1, ?1, ?2)";
            transaction.execute(player, (name, score)).unwrap();
            let session =
                "INSERT INTO sessions VALUES (?1, last_insert_rowid(), unixepoch() + 9999)";
            transaction.execute(session, [Blake2s256::digest(name).as_slice()]).unwrap();
            self.stranger().with("cookie", &format!("lucena_session={name}"))
        };
        let clients = all.into_iter().map(add).collect();
        transaction.commit().unwrap();
        clients
    }

    pub fn member(&self, name: &str) -> Client {
        self.members([(name, 1000)]).remove(0)
    }

    /// Two new members, connected to a game on these terms.
    pub async fn pair(&self, terms: Value) -> Result<Pair> {
        let members: i64 =
            self.connection().query_row("SELECT count(*) FROM players", [], |row| row.get(0))?;
        let [first, second] = [1, 2].map(|number| self.member(&format!("p{}", members + number)));
        Pair::start(first, second, terms).await
    }
}

/// The usual limit on open files is too low for hundreds of clients.
fn allow_many_sockets() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit { current: limit.maximum.or(Some(10_000)), ..limit },
        );
    }
}

fn launch(arguments: &[String]) -> (Child, SocketAddr) {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = command.spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
    let (_, address) = greeting.trim().split_once("http://").expect("the server starts");
    (process, address.parse().unwrap())
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
