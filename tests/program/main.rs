//! Tests of the real `lucena` binary.
#![cfg(feature = "cli")]

mod analyse;
mod book;
mod command_line;
mod drill;
mod files;
mod home;
mod perft;
mod pgn;
mod play;
mod support;
mod uci;
