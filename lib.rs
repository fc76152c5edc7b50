//! A bitboard chess engine.

pub mod game;
pub mod movegen;
pub mod search;
pub mod uci;

#[doc(hidden)]
pub mod internals;
