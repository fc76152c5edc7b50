//! A bitboard chess engine.

pub mod game;
pub mod movegen;
pub mod search;

#[doc(hidden)]
pub mod internals;
