//! A bitboard chess engine.

pub mod game;
pub mod movegen;

#[doc(hidden)]
pub mod internals;
