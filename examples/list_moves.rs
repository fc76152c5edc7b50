//! Lists the legal moves of a position, in coordinates and in SAN.
//!
//! `cargo run --example list_moves -- "FEN"`. In the default position White can castle: that is
//! `e1g1` in coordinates and `O-O` in SAN.

use std::env;
use std::error::Error;
use std::io::{self, Write};

use lucena::movegen::Position;

const ITALIAN_GAME: &str = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = env::args().nth(1).as_deref().unwrap_or(ITALIAN_GAME).parse()?;
    let mut output = io::stdout().lock();
    writeln!(output, "{}\n", position.diagram())?;
    for chess_move in position.legal_moves() {
        writeln!(output, "{:<6}{}", position.uci(chess_move), position.san(chess_move))?;
    }
    Ok(())
}
