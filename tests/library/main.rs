//! Tests of the library, through its public items and `internals`.

mod book;
mod fen;
mod game;
mod perft;
mod pgn;
mod pgn_games;
mod position;
mod san;
mod search;
mod support;
mod tablebases;
