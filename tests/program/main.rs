//! Tests of the real `lucena` binary.
#![cfg(feature = "cli")]

mod analyse;
mod command_line;
mod perft;
mod pgn;
mod support;
mod uci;
