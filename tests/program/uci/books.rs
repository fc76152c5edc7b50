//! `OwnBook` and `BookFile`.

use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use super::client::{Answer, Client, START, assert_note, field, replay};
use super::concurrency::assert_withheld;

/// Polyglot's published key for the start position.
const START_KEY: u64 = 0x463b_9618_1691_fc9c;

/// A client with a book that has these moves, of equal weight, for the position with this key.
fn with_book(key: u64, moves: &[&str]) -> (Client, TempDir) {
    let square = |name: &[u8]| u16::from(name[0] - b'a') | u16::from(name[1] - b'1') << 3;
    let entries = moves.iter().flat_map(|text| {
        let packed = square(&text.as_bytes()[..2]) << 6 | square(&text.as_bytes()[2..]);
        [&key.to_be_bytes()[..], &packed.to_be_bytes(), &[0, 1, 0, 0, 0, 0]].concat()
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my  value book é.bin");
    fs::write(&path, entries.collect::<Vec<_>>()).unwrap();
    let mut client = Client::start();
    client.set("BookFile", path.display()).set("OwnBook", true);
    (client, folder)
}

fn is_from_book(answer: &Answer) -> bool {
    answer.notes() == ["book move"]
}

#[test]
fn a_book_move_is_legal_immediate_and_scored() {
    let (mut client, _folder) = with_book(START_KEY, &["e2e5", "h2h4", "e1h1"]);
    for _ in 0..10 {
        let answer = client.go("movetime 3600000");
        assert_eq!((answer.best(), field(answer.last_scored(), "pv")), ("h2h4", Some("h2h4")));
    }
    assert!(!is_from_book(&client.send("position startpos moves h2h4").go("depth 2")));
}

#[test]
fn analysis_ignores_the_book_and_pondering_withholds_its_move() {
    let (mut client, _folder) = with_book(START_KEY, &["h2h4"]);
    let lines = client.send("go infinite").read_to("info depth 7 ");
    assert!(!is_from_book(&Answer(lines)));
    assert_ne!(client.send("stop").answer().best(), "h2h4");
    assert_eq!(client.go("depth 2 searchmoves e2e4").best(), "e2e4");

    assert_withheld(client.send("go ponder wtime 3600000 btime 3600000"));
    assert_eq!(client.send("ponderhit").answer().best(), "h2h4");
}

#[test]
fn analyse_mode_and_several_lines_ignore_the_book() {
    let (mut client, _folder) = with_book(START_KEY, &["h2h4"]);
    assert!(!is_from_book(&client.set("UCI_AnalyseMode", true).go("depth 2")));
    assert!(is_from_book(&client.set("UCI_AnalyseMode", false).go("depth 2")));
    let answer = client.set("MultiPV", 3).go("depth 1");
    assert!(!is_from_book(&answer) && answer.scored().len() == 3);
}

#[test]
fn the_book_never_repeats_a_position_for_the_third_time() {
    let (mut client, _folder) = with_book(START_KEY, &["g1f3"]);
    let circle = "g1f3 g8f6 f3g1 f6g8";
    assert!(is_from_book(&client.send(format!("position startpos moves {circle}")).go("depth 1")));
    client.send(format!("position startpos moves {circle} {circle}"));
    assert!(!is_from_book(&client.go("depth 1")));
}

#[test]
fn the_book_is_off_by_default_and_in_other_variants() {
    assert!(!is_from_book(&Client::start().go("depth 2")));
    let (mut client, _folder) = with_book(START_KEY, &["h2h4"]);
    assert!(!is_from_book(&client.set("OwnBook", false).go("depth 2")));
    for variant in ["3check", "kingofthehill"] {
        assert!(!is_from_book(
            &client.set("OwnBook", true).set("UCI_Variant", variant).go("depth 2")
        ));
    }
}

#[test]
fn a_bad_file_leaves_the_book_in_use_and_no_file_means_the_built_in_one() {
    let (mut client, folder) = with_book(START_KEY, &["h2h4"]);
    fs::write(folder.path().join("cut.bin"), [0; 20]).unwrap();
    for name in ["cut.bin", "missing.bin"] {
        let path = folder.path().join(name);
        assert_note(&client.ask(format!("setoption name BookFile value {}", path.display())), name);
        assert_eq!(client.go("depth 1").best(), "h2h4");
    }
    assert_note(&client.ask(r"setoption name BookFile value D:\My Books\a"), r"D:\My Books\a");

    for clearing in ["value <empty>", "value", ""] {
        let (mut client, _folder) = with_book(START_KEY, &["h2h4"]);
        assert_eq!(client.ask(format!("setoption name BookFile {clearing}")), [""; 0]);
        let answers: Vec<_> = (0..60).map(|_| client.go("depth 1")).collect();
        assert!(answers.iter().all(is_from_book));
        let moves: HashSet<_> = answers.iter().map(Answer::best).collect();
        assert!(moves.len() > 1 && !moves.contains("h2h4"), "{moves:?}");
        for opening in moves {
            replay(START, [opening]);
        }
    }
}

#[test]
fn e1h1_in_a_book_castles_only_for_a_king() {
    // The keys are python-chess's.
    for (fen, key, best) in [
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", 0xbedf_d5fd_2219_1d3c, "e1g1"),
        ("6k1/8/8/8/8/8/8/K3R3 w - - 0 1", 0x5557_7d19_45a5_1bfb, "e1h1"),
    ] {
        let answer = with_book(key, &["e1h1"]).0.send(format!("position fen {fen}")).go("depth 1");
        assert!(is_from_book(&answer));
        assert_eq!(answer.best(), best);
    }
}
