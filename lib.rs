//! A bitboard chess engine.

pub mod movegen;

#[doc(hidden)]
pub mod internals;
