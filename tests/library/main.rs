//! Tests of the library, through its public items and `internals`.

mod authoring;
mod book;
mod endings;
mod fairy;
mod fairy_oracle;
mod fen;
mod game;
mod last_release;
mod levels;
mod mates;
mod openings;
mod perft;
mod pgn;
mod pgn_games;
mod pgn_untidy;
mod position;
mod pseudo_legal;
mod review;
mod review_scale;
mod san;
mod search;
mod searcher;
mod support;
mod tablebases;
