//! Tests of the library, through its public items and `internals`.

mod fen;
mod position;
mod support;
