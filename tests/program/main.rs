//! Tests of the real `lucena` binary.
#![cfg(feature = "cli")]

mod command_line;
mod perft;
mod pgn;
mod support;
mod uci;
