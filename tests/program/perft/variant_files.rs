//! `--variant-file`.

use std::fs;

use super::perft;

/// It keeps to what Debian's Fairy-Stockfish knows.
const FILE: &str = "\
# Centaurs for knights.
[centaurs:chess]
knight = -
centaur = c
promotionPieceTypes = qrbc
startFen = rcbqkbcr/pppppppp/8/8/8/8/PPPPPPPP/RCBQKBCR w KQkq - 0 1

[drops:chess]
pieceDrops = true
";

#[test]
fn a_file_adds_its_variants_and_reports_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("variants.ini");
    let file = ["--variant-file", path.to_str().unwrap()];
    let notepad = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    for bytes in
        [FILE.into(), notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()]
    {
        fs::write(&path, bytes).unwrap();
        // The centaur has seven steps and four leaps, and the king two steps.
        let corner = ["1", "--variant", "centaurs", "--fen", "7k/8/8/8/8/8/1C6/K7 w"];
        let finished = perft(&[&corner[..], &file].concat());
        assert!(
            finished.stderr.contains("line 9: [drops] is left out: pieceDrops"),
            "{finished:?}"
        );
        assert_eq!(finished.success(), "Nodes searched: 13\n");
    }
    for (named, cause) in
        [(&["--variant", "drops"][..], "\"drops\"; line 9"), (&[], "names: centaurs")]
    {
        let finished = perft(&[&["1"], named, &file].concat());
        assert!(finished.stderr.contains(cause), "{finished:?}");
        finished.failure(2);
    }
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn the_other_program_is_given_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("variants.ini");
    fs::write(&path, FILE).unwrap();
    let arguments = ["3", "--variant", "centaurs", "--variant-file", path.to_str().unwrap()];
    let report = perft(&[&arguments[..], &["--against", "fairy-stockfish"]].concat()).success();
    assert!(
        report.starts_with("No difference to depth 3 ") && report.contains("centaur moves"),
        "{report}"
    );
}
