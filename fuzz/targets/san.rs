//! A typed move that is accepted is legal, and its SAN names it alone.
//!
//! The first line is a FEN, or else the game begins at the start. The others are moves.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lucena::movegen::{Position, Variant};

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let fen = lines.next().unwrap_or_default();
    for &variant in Variant::NAMED {
        let start = Position::from_fen(fen, variant).unwrap_or_else(|_| Position::start(variant));
        lines.clone().fold(start, play);
    }
});

fn play(mut position: Position, text: &str) -> Position {
    match position.parse_move(text) {
        Ok(chess_move) => {
            assert!(position.legal_moves().contains(&chess_move));
            assert_eq!(position.parse_move(&position.san(chess_move)), Ok(chess_move));
            position.make(chess_move);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    position
}
