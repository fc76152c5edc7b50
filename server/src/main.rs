//! `lucena-server`: a chess site in one binary. `docs/server.md` is its manual.
//!
//! [`http`] takes requests and sockets, [`lobby`] pairs players, each game is a task in [`table`],
//! and [`store`] has every change on the disk before anyone hears of it.

mod accounts;
mod engine;
mod http;
mod limits;
mod lobby;
mod model;
mod pairing;
mod pgn;
mod protocol;
mod refusal;
mod reset;
mod reviews;
mod room;
mod scoring;
mod store;
mod system;
mod table;
mod throttle;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;
use clap::{Parser, Subcommand, value_parser};
use tokio::sync::mpsc;

use crate::engine::Engine;
use crate::http::{Front, Origin, Site};
use crate::lobby::Lobby;
use crate::pairing::ClosestScore;
use crate::reviews::Reviews;
use crate::scoring::FixedPoints;
use crate::store::Store;
use crate::table::{Tables, Waits};

const EXAMPLES: &str = "\
Examples:
  lucena-server
  lucena-server --listen 0.0.0.0:8080 --database club.db
  lucena-server --origin https://chess.example.org --trust-proxy
  lucena-server reset-password ada --database club.db";

/// A chess site for a club, a classroom or a few friends.
#[derive(Parser)]
#[command(name = "lucena-server", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// The address and port to listen on. 0.0.0.0:8080 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,

    /// The SQLite file, which the site creates if it is missing
    #[arg(long, value_name = "FILE", default_value = "lucena.db", global = true)]
    database: PathBuf,

    /// The address that browsers use, when a proxy stands in front
    #[arg(long, value_name = "URL")]
    origin: Option<Origin>,

    /// Take each visitor's address from the proxy's X-Forwarded-For header
    #[arg(long)]
    trust_proxy: bool,

    /// How long a player may stay away from a game before they have quit
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    grace: u32,

    /// Keep spectators so far behind a game in progress, so that nobody can relay help
    #[arg(long, value_name = "SECONDS", default_value_t = 0, value_parser = value_parser!(u32).range(..=3600))]
    spectator_delay: u32,

    /// How many connections may be open at once
    #[arg(long, value_name = "COUNT", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    max_connections: u32,

    /// How many engine moves may be searched at once
    #[arg(long, value_name = "COUNT", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    engine_threads: u16,
}

#[derive(Subcommand)]
enum Command {
    /// Give a member a new password and print it. The server may be running
    ResetPassword {
        /// The member's name
        #[arg(allow_hyphen_values = true)]
        name: String,
    },
}

#[tokio::main]
async fn run(arguments: Arguments) -> anyhow::Result<()> {
    match &arguments.command {
        Some(Command::ResetPassword { name }) => {
            reset::reset_password(&arguments.database, name).await
        }
        None => serve(arguments).await,
    }
}

async fn serve(arguments: Arguments) -> anyhow::Result<()> {
    lucena::internals::SimdLevel::check_environment()?;
    let stop = system::stop_signal()?;
    let max_connections = system::make_room_for_connections(arguments.max_connections as usize);
    let listener = http::bind(arguments.listen)
        .with_context(|| format!("cannot listen on {}", arguments.listen))?;

    let store = Arc::new(Store::open(&arguments.database, FixedPoints).await?);
    let engine = Arc::new(Engine::start(arguments.engine_threads)?);
    let waits = Waits {
        grace: Duration::from_secs(arguments.grace.into()),
        spectator_delay: Duration::from_secs(arguments.spectator_delay.into()),
    };
    let reviews = Reviews::new(Arc::clone(&store), Arc::clone(&engine));
    let (reporter, news) = mpsc::unbounded_channel();
    let tables = Tables::new(Arc::clone(&store), engine, waits, reporter);
    let unfinished = store.games_to_resume().await?;
    if !unfinished.is_empty() {
        tracing::info!("resuming the games in progress: {}", unfinished.len());
    }
    unfinished.into_iter().for_each(|game| drop(tables.open(game)));

    let lobby = Lobby::start(Arc::clone(&store), Arc::clone(&tables), ClosestScore, news);
    let front = Front { origin: arguments.origin, trust_proxy: arguments.trust_proxy };
    let site = Site::start(store, tables, lobby, reviews, front);
    // The site is worth serving even if nobody reads this.
    let _ = writeln!(io::stdout(), "Lucena is listening on http://{}", listener.local_addr()?);
    tokio::select! {
        () = http::serve(listener, site, max_connections) => {}
        () = stop => tracing::info!("stopping; games in progress will resume at the next start"),
    }
    Ok(())
}

/// Nothing that is kept under a lock here can be left half changed by a panic.
fn lock<Value>(mutex: &Mutex<Value>) -> MutexGuard<'_, Value> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // A log that cannot be written, on a full disk say, must not stop the server.
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false)
        .init();
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
