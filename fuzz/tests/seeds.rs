//! Every target builds, and passes on its seeds.

use std::fs;
use std::process::Command;

#[test]
fn every_target_passes_on_its_seeds() {
    for (name, program) in [
        ("fen", env!("CARGO_BIN_EXE_fen")),
        ("pgn", env!("CARGO_BIN_EXE_pgn")),
        ("san", env!("CARGO_BIN_EXE_san")),
        ("uci", env!("CARGO_BIN_EXE_uci")),
    ] {
        let folder = fs::read_dir(format!("{}/seeds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let seeds: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        // Given no file, a target would fuzz without end.
        assert!(!seeds.is_empty(), "{name}");
        let output = Command::new(program).args(&seeds).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{name}: {log}");
        assert_eq!(log.matches("Executed ").count(), seeds.len(), "{name}: {log}");
    }
}
