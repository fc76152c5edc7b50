//! A game that is accepted is written as one game, which reads back and is written the same again.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lucena::game::Game;
use lucena::game::pgn::Reader;

fuzz_target!(|bytes: &[u8]| {
    for record in Reader::new(bytes) {
        match record {
            Ok(record) => {
                Game::from_pgn(&record);
                let written = record.to_string();
                let again: Vec<_> = Reader::new(written.as_bytes())
                    .map(|record| record.expect("our own PGN is readable").to_string())
                    .collect();
                assert_eq!(again, [written]);
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
