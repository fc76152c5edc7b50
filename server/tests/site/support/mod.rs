//! A server to test, and clients for it. The load benchmark uses these too.

mod client;
mod server;
mod socket;

use std::time::Duration;

use serde_json::{Value, json};

pub use anyhow::Result;
pub use client::{Client, Response};
pub use server::{PROGRAM, Server};
pub use socket::{Pair, Socket};

/// Only a test that has failed waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn untimed(variant: &str) -> Value {
    json!({ "variant": variant, "clock": null })
}

pub fn timed(initial: u32, increment: u32) -> Value {
    json!({ "variant": "chess", "clock": { "initial": initial, "increment": increment } })
}

/// The moves in a `game` message, in SAN.
pub fn moves_of(game: &Value) -> Vec<&str> {
    let frames = game["frames"].as_array().unwrap();
    frames[1..].iter().map(|frame| frame["played"]["san"].as_str().unwrap()).collect()
}

/// The result and the reason in a state or a summary: `1-0 checkmate`.
pub fn ending_of(state: &Value) -> String {
    let outcome = &state["ending"]["outcome"];
    ["result", "reason"].map(|part| outcome[part].as_str().unwrap_or("-")).join(" ")
}
