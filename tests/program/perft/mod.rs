//! `lucena perft` on one position.

mod against;
mod suite;
mod variant_files;

use crate::support::{Finished, finish, lucena};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn perft(arguments: &[&str]) -> Finished {
    finish(lucena(["perft"]).args(arguments), "")
}

#[test]
fn standard_output_holds_the_count_and_nothing_else() {
    let choices: [&[&str]; 4] = [&[], &["--plain"], &["--threads", "4"], &["--hash", "4"]];
    for options in choices {
        let finished = perft(&[&["5"], options].concat());
        assert!(finished.stderr.starts_with("Time: "), "{finished:?}");
        assert_eq!(finished.stderr.contains("plain generator"), options == ["--plain"]);
        assert_eq!(finished.success(), "Nodes searched: 4865609\n");
    }
    assert_eq!(perft(&["0", "--divide"]).success(), "Nodes searched: 1\n");
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_vector_level_is_named() {
    let finished = finish(lucena(["perft", "3"]).env("LUCENA_SIMD", "sse2"), "");
    assert!(finished.stderr.contains("sse2 lanes"), "{finished:?}");
}

#[test]
fn divide_is_sorted_as_text() {
    // Counts from Stockfish.
    let arguments = ["2", "--divide", "--fen", "8/P7/8/8/8/8/8/K1k5 w - - 0 1"];
    assert_eq!(
        perft(&arguments).success(),
        "a1a2: 3\na7a8b: 3\na7a8n: 3\na7a8q: 3\na7a8r: 3\n\nNodes searched: 15\n"
    );
}

#[test]
fn castling_is_written_as_the_variant_writes_it() {
    let divide = |more: &[&str]| perft(&[&["1", "--divide"], more].concat()).success();
    assert!(divide(&["--fen", KIWIPETE]).contains("e1g1: 1\n"));
    assert!(divide(&["--fen", KIWIPETE, "--variant", "chess960"]).contains("e1h1: 1\n"));
    assert!(divide(&["--fen", "4k3/8/8/8/8/8/8/1K3R2 w F -"]).contains("b1f1: 1\n"));
}

#[test]
fn the_well_known_positions_are_known_by_name() {
    // Their published counts at depth 2.
    for (name, count) in [
        ("startpos", 400),
        ("Kiwipete", 2039),
        ("position2", 2039),
        ("position3", 191),
        ("Position 4", 264),
        ("position-5", 1486),
        ("position6", 2079),
    ] {
        assert_eq!(perft(&["2", "--fen", name]).success(), format!("Nodes searched: {count}\n"));
    }
    assert!(perft(&["2", "--fen", "kiwi"]).failure(1).contains("none of startpos, kiwipete"));
}

#[test]
fn moves_are_played_first() {
    let mate = ["--moves", "f2f3", "e7e5", "g2g4", "d8h4"];
    assert_eq!(perft(&[&["1"], &mate[..]].concat()).success(), "Nodes searched: 0\n");
    assert_eq!(perft(&["1", "--moves", "e2e4 e7e5"]).success(), "Nodes searched: 29\n");
    assert_eq!(
        perft(&["1", "--moves", "1. f3 e5 2.g4", "2...", "Qh4#"]).success(),
        "Nodes searched: 0\n"
    );
}

#[test]
fn the_variants_end_games_by_their_own_rules() {
    let count = |variant, fen| perft(&["2", "--variant", variant, "--fen", fen]).success();
    // Two of White's eight steps reach the hill. After the others Black has three moves.
    assert_eq!(count("chess", "k7/8/8/8/8/3K4/8/8 w - -"), "Nodes searched: 24\n");
    assert_eq!(count("kingofthehill", "k7/8/8/8/8/3K4/8/8 w - -"), "Nodes searched: 18\n");
    assert_eq!(count("3check", "k7/8/8/8/8/3K4/8/8 w - - 0+3"), "Nodes searched: 0\n");
}

#[test]
fn stats_match_the_published_tables() {
    let last_row = |fen, depth| {
        let table = perft(&[depth, "--stats", "--threads", "2", "--fen", fen]).success();
        let [.., row, "", total] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
        let cells: Vec<u64> = row.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(total, format!("Nodes searched: {}", cells[1]));
        cells
    };
    assert_eq!(
        last_row(KIWIPETE, "4"),
        [4, 4085603, 757163, 1929, 128013, 15172, 25523, 42, 6, 43]
    );
    let endgame = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -";
    assert_eq!(last_row(endgame, "5"), [5, 674624, 52051, 1165, 0, 0, 52950, 1292, 3, 0]);
}

#[test]
fn bad_input_is_named_and_exits_with_1() {
    let cases: [(&[&str], &str); 4] = [
        (&["1", "--fen", "8/8/8/8/8/8/8/K7 w - -"], "has 0 kings"),
        (&["1", "--moves", "e2e4", "e2e4"], "move 2, \"e2e4\""),
        (&["1", "--hash", "999999999999"], "cannot allocate 999999999999 MB"),
        (&["40", "--hash", "16", "--fen", "k7/8/8/8/8/8/8/K7 w"], "64 bits"),
    ];
    for (arguments, cause) in cases {
        let finished = perft(arguments);
        assert_eq!(finished.stdout, "");
        assert!(finished.stderr.contains(cause), "{finished:?}");
        finished.failure(1);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let cases: [&[&str]; 10] = [
        &[],
        &["-1"],
        &["65"],
        &["99999999999999999999"],
        &["3", "--threads", "0"],
        &["3", "--threads", "100000"],
        &["3", "--variant", "atomic"],
        &["3", "--script"],
        &["3", "--max-depth", "2"],
        &["--suite", "-", "--divide"],
    ];
    for arguments in cases {
        assert!(perft(arguments).failure(2).starts_with("error:"), "{arguments:?}");
    }
}
