//! Standard algebraic notation: written strictly, and read as people type it.

mod pattern;
mod read;
mod write;
