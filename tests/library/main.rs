//! Tests of the library, through its public items and `internals`.

mod book;
mod fen;
mod perft;
mod position;
mod support;
mod tablebases;
