//! A bitboard chess engine.
