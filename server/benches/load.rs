//! Many games at once over loopback, against the real server and a real database.
//!
//! A move's delay runs from when it was due to be sent until the opponent has read it, so a
//! benchmark that falls behind makes the figures worse, never better.

#[allow(dead_code, unused_imports)]
#[path = "../tests/site/support/mod.rs"]
mod support;

use std::fs;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use lucena::game::Game;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use support::{Client, PATIENCE, Pair, Result, Server, Socket, timed, untimed};

#[derive(Parser)]
#[command(after_help = "Example: cargo bench -p lucena-server -- --games 4000 --rate 2")]
struct Arguments {
    /// Games between people
    #[arg(long, default_value_t = 1000)]
    games: u32,
    /// Moves a second in each of them
    #[arg(long, default_value_t = 1)]
    rate: u32,
    /// How long they play
    #[arg(long, default_value_t = 20)]
    seconds: u32,
    /// Games in which the engine searches as deep as it can, meanwhile
    #[arg(long, default_value_t = 0)]
    engine_games: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Random moves that do not end the game.
fn script(plies: u32, random: &mut Xoshiro256PlusPlus) -> Vec<String> {
    loop {
        let (mut game, mut moves) = (Game::default(), Vec::new());
        while game.outcome().is_none() {
            if moves.len() == plies as usize {
                return moves;
            }
            let choice = *game.position().legal_moves().choose(random).expect("the game is open");
            moves.push(game.position().uci(choice));
            game.play(choice, std::time::Instant::now()).expect("the move is legal");
        }
    }
}

/// Leaves the JSON unparsed, since the clients share the processors with the server.
async fn see_move(socket: &mut Socket) -> Result<()> {
    loop {
        let text = timeout(PATIENCE, socket.next_text()).await??;
        ensure!(!text.starts_with(r#"{"type":"refused""#), "{text}");
        if text.starts_with(r#"{"type":"moved""#) {
            return Ok(());
        }
    }
}

/// Returns the pair too, so that no game's leaving weighs on the others.
async fn play(mut pair: Pair, moves: Vec<(Instant, String)>) -> Result<(Vec<Duration>, Pair)> {
    let mut delays = Vec::new();
    for (due, text) in moves {
        let (mover, request) = (pair.ply % 2, pair.move_request(&text));
        sleep_until(due).await;
        pair.sockets[mover].send(request).await?;
        see_move(&mut pair.sockets[1 - mover]).await?;
        delays.push(due.elapsed());
        see_move(&mut pair.sockets[mover]).await?;
        pair.ply += 1;
    }
    Ok((delays, pair))
}

/// Answers the engine at once until `end`, and returns the longest that it took over a move.
async fn play_engine(client: Client, end: Instant) -> Result<Duration> {
    let wish =
        json!({ "terms": untimed("chess960"), "strength": { "depth": 99 }, "side": "white" });
    let game = client.call("POST", "/api/games", &wish.to_string()).await?["game"].as_i64();
    let (mut socket, mut welcome) = client.join(game.context("no game")?).await?;
    let (mut state, mut longest) = (welcome["state"].take(), Duration::ZERO);
    while Instant::now() < end && state["ending"].is_null() {
        let start = Instant::now();
        socket
            .send(json!({ "type": "move", "ply": state["ply"], "text": state["legal"][0] }))
            .await?;
        state =
            socket.state(|state| state["turn"] == "white" || !state["ending"].is_null()).await?;
        longest = longest.max(start.elapsed());
    }
    Ok(longest)
}

/// Each member has an address of their own, as a proxy would report it.
fn members(server: &Server, count: u32) -> Vec<Client> {
    let names: Vec<_> = (0..count).map(|number| format!("player{number}")).collect();
    let clients = server.members(names.iter().map(|name| (name.as_str(), 1000)));
    let address = |number: u32| format!("2001:db8:{:x}:{:x}::1", number >> 16, number & 0xffff);
    clients
        .into_iter()
        .zip(0..)
        .map(|(it, number)| it.with("x-forwarded-for", &address(number)))
        .collect()
}

/// The server's peak resident memory in megabytes, where Linux tells it.
fn peak_memory(server: &Server) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Arguments { games, rate, seconds, engine_games, .. } = Arguments::parse();
    ensure!(games * rate * seconds > 0, "there would be no move to measure");
    let connections = (2 * games + engine_games + 200).to_string();
    let server = Server::with(&["--trust-proxy", "--max-connections", &connections]);
    let mut people = members(&server, 2 * games + engine_games);
    let engines_opponents = people.split_off(2 * games as usize);

    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let scripts: Vec<_> = (0..games).map(|_| script(rate * seconds, &mut random)).collect();
    let starts =
        people.chunks(2).map(|two| Pair::start(two[0].clone(), two[1].clone(), timed(600, 0)));
    let pairs: Vec<_> = stream::iter(starts).buffer_unordered(32).try_collect().await?;

    let (start, interval) =
        (Instant::now() + Duration::from_secs(1), Duration::from_secs(1) / rate);
    let end = start + Duration::from_secs(seconds.into());
    let thinking: JoinSet<_> =
        engines_opponents.into_iter().map(|it| play_engine(it, end)).collect();
    let mut playing = JoinSet::new();
    for (pair, script) in pairs.into_iter().zip(scripts) {
        let first = start + interval.mul_f64(random.random());
        playing.spawn(play(pair, (0..).map(|ply| first + interval * ply).zip(script).collect()));
    }
    let played = playing.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    let moves_a_second = f64::from(games * rate * seconds) / start.elapsed().as_secs_f64();
    let mut delays: Vec<_> = played.iter().flat_map(|(delays, _)| delays).collect();
    delays.sort();

    let mut output = io::stdout();
    writeln!(output, "{games} games, {} moves, {moves_a_second:.0} a second", delays.len())?;
    for (name, share) in [("median", 500), ("99%", 990), ("99.9%", 999), ("longest", 1000)] {
        let delay = delays[(delays.len() * share).div_ceil(1000) - 1];
        writeln!(output, "{name:>8} {:8.1} ms", delay.as_secs_f64() * 1000.0)?;
    }
    if let Some(megabytes) = peak_memory(&server) {
        writeln!(output, "{:>8} {megabytes:8.1} MB at the server's peak", "memory")?;
    }
    let searches = thinking.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    if let Some(longest) = searches.iter().max() {
        writeln!(output, "{:>8} {:8.1} s for its longest move", "engine", longest.as_secs_f64())?;
    }
    Ok(())
}
