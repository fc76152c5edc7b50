//! `lucena perft --against`, on real engines and on `double.py` with its planted bugs.

use super::{KIWIPETE, perft};
use crate::support::Finished;

const MAKE_OR_UNMAKE: &str = "make or unmake is the likely fault";

fn against_double(fault: &str, arguments: &[&str]) -> Finished {
    let command = format!("python3 'tests/program/perft/double.py' {fault}");
    perft(&[arguments, &["--against", &command]].concat())
}

/// The report of a comparison that must find a difference.
#[track_caller]
fn report(fault: &str, arguments: &[&str], expected: &[&str]) -> String {
    let finished = against_double(fault, arguments);
    for text in expected {
        assert!(
            finished.stdout.contains(text),
            "no {text:?} in\n{}{}",
            finished.stdout,
            finished.stderr
        );
    }
    assert_eq!(finished.code, Some(1));
    finished.stdout
}

#[test]
#[ignore = "needs stockfish and fairy-stockfish"]
fn the_oracles_show_no_difference() {
    let same = perft(&["4", "--fen", KIWIPETE, "--moves", "e1g1", "--against", "stockfish"]);
    assert_eq!(same.success(), "No difference to depth 4.\n");
    let suites: [(&str, &[&str]); 4] = [
        ("perft-data/rules.epd", &["stockfish"]),
        ("perft-data/chess960.epd", &["stockfish"]),
        ("perft-data/3check.epd", &["fairy-stockfish"]),
        ("perft-data/kingofthehill.epd", &["fairy-stockfish", "--variant", "kingofthehill"]),
    ];
    for (suite, engine) in suites {
        let report =
            perft(&[&["--suite", suite, "--max-depth", "4", "--against"], engine].concat());
        assert!(report.success().ends_with(" positions, to depth 4.\n"));
    }
}

#[test]
#[ignore = "needs stockfish and fairy-stockfish"]
fn a_program_that_lacks_the_variant_is_said_to() {
    for (engine, variant) in [("stockfish", "hoppelpoppel"), ("fairy-stockfish", "nightrider")] {
        let arguments = ["--variant", variant, "--fen", "4k3/8/8/8/8/8/p7/1N2K3 w - -"];
        let finished = perft(&[&arguments[..], &["2", "--against", engine]].concat());
        assert!(finished.stderr.contains(&format!("do not offer {variant}")), "{finished:?}");
    }
}

#[test]
#[ignore = "needs python-chess"]
fn a_sound_program_passes_in_every_form() {
    let cases: [(&str, &[&str]); 4] =
        [("none", &[]), ("none", &["--script"]), ("no-total", &[]), ("no-total", &["--script"])];
    for (fault, form) in cases {
        let arguments = [&["2", "--fen", KIWIPETE, "--moves", "e1c1", "a6b5"], form].concat();
        assert_eq!(against_double(fault, &arguments).success(), "No difference to depth 2.\n");
    }
}

#[test]
#[ignore = "needs python-chess"]
fn missing_promotions_are_traced_three_plies_down() {
    let expected = [
        "7  P . . . . . . .",
        "By the moves: a6a7 ",
        "Missing move: a7a8n (promotion)",
        "Missing move: a7a8r (promotion)",
        "the fault is in move generation",
    ];
    let arguments = ["4", "--fen", "7k/8/P7/8/8/8/8/K7 w - -"];
    let interactive = report("no-underpromotion", &arguments, &expected);
    let scripted =
        report("no-underpromotion", &[&arguments[..], &["--script"]].concat(), &expected);
    assert_eq!(interactive, scripted);
}

#[test]
#[ignore = "needs python-chess"]
fn an_illegal_en_passant_capture_is_blamed_on_the_generator() {
    let expected =
        ["FEN: 4r1k1/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "Extra move: e5d6 (en passant, pinned piece)"];
    let arguments = ["--fen", "4r1k1/3p4/8/4P3/8/8/8/4K3 b - -"];
    assert!(!report("unsafe-en-passant", &arguments, &expected).contains(MAKE_OR_UNMAKE));
}

#[test]
#[ignore = "needs python-chess"]
fn a_suite_leads_to_missing_castling() {
    let expected = ["depth 1 of suite line 3 (Kiwipete", "Missing move: e1c1 (castling)"];
    report("no-long-castling", &["--suite", "perft-data/standard.epd"], &expected);
}

#[test]
#[ignore = "needs python-chess"]
fn a_pinned_piece_that_moves_is_named() {
    let expected = ["By the moves: f8b4", "Extra move: c3e4 (knight move, pinned piece)"];
    report("pinned-knights-move", &["3", "--fen", "4kb2/8/8/8/8/2N5/8/4K3 b - -"], &expected);
}

#[test]
#[ignore = "needs python-chess"]
fn a_fault_in_make_is_traced_to_its_move() {
    let expected = [MAKE_OR_UNMAKE, "only when it is reached by moves", "e5d6 (en passant)"];
    let arguments = ["4", "--fen", "7k/3p4/8/4P3/8/8/8/K7 b - -"];
    let report = report("make-leaves-captured-pawn", &arguments, &expected);
    assert!(
        report.contains("position fen 7k/8/8/3pP3/8/8/8/K7 w - d6 0 2 moves e5d6\n"),
        "{report}"
    );
}

#[test]
#[ignore = "needs python-chess"]
fn a_fault_in_unmake_is_told_from_one_in_generation() {
    let expected = [MAKE_OR_UNMAKE, "just after h7h8n (promotion)"];
    report("unmake-keeps-promotion", &["3", "--fen", "8/7P/2k5/8/8/8/P7/K7 w - -"], &expected);
}

#[test]
#[ignore = "needs python-chess"]
fn a_program_that_misbehaves_gets_a_clear_message() {
    let cases: [(&str, &[&str], &[&str]); 5] = [
        ("hang", &["--timeout", "1"], &["timed out", "printed nothing", "go perft 1"]),
        ("hang", &["--timeout", "1", "--script"], &["timed out"]),
        ("die", &[], &["died before it answered", "out of memory"]),
        ("die", &["--script"], &["died before it answered", "out of memory"]),
        ("chatter", &["--script"], &["no line such as \"e2e4: 20\"", "bestmove e2e4"]),
    ];
    for (fault, options, expected) in cases {
        let message = against_double(fault, options).failure(1);
        assert!(expected.iter().all(|text| message.contains(text)), "{message}");
    }
}

#[test]
fn a_program_that_cannot_run_or_will_not_count_is_named() {
    let failure = |engine: &str| perft(&["--against", engine]).failure(1);
    assert!(failure("no-such-engine --fast").contains("cannot start \"no-such-engine\""));
    assert!(failure("").contains("needs the name of a program"));
    assert!(failure("engine 'open").contains("not closed"));
    let message = failure(&format!("'{}' --version", crate::support::LUCENA));
    assert!(message.contains("exited before it answered"), "{message}");
}
