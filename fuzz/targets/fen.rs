//! A FEN that is accepted gives a position that can be written, read again and played from.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lucena::movegen::{Position, Variant};

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for &variant in Variant::NAMED {
        match Position::from_fen(&text, variant) {
            Ok(position) => check(position),
            Err(error) => assert!(error.to_string().len() < 600),
        }
    }
});

fn check(mut position: Position) {
    let before = position.clone();
    assert_survives_writing(&position);
    for chess_move in position.legal_moves() {
        let undo = position.make(chess_move);
        assert_survives_writing(&position);
        position.unmake(&undo);
        assert_eq!(position, before);
    }
}

fn assert_survives_writing(position: &Position) {
    let fen = position.to_string();
    let again = Position::from_fen(&fen, position.variant()).expect("our own FEN is readable");
    assert_eq!((again.to_string(), again.key()), (fen, position.key()));
}
