//! `lucena perft --against`, on real engines and on `double.py` with its planted bugs.

use std::collections::HashSet;

use super::{KIWIPETE, perft};
use crate::support::{Finished, LUCENA};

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
    assert!(same.success().starts_with("No difference to depth 4.\n"));
    for [engine, variant] in [
        ["stockfish", "chess"],
        ["stockfish", "chess960"],
        ["fairy-stockfish", "3check"],
        ["fairy-stockfish", "kingofthehill"],
    ] {
        perft(&["3", "--variant", variant, "--against", engine]).success();
    }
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
        let report = against_double(fault, &arguments).success();
        assert!(report.starts_with("No difference to depth 2.\n"), "{report}");
    }
}

#[test]
#[ignore = "needs python-chess"]
fn the_built_in_positions_find_each_classic_bug_of_either_colour_by_depth_3() {
    for (fault, sign) in [
        ("no-underpromotion", "(promotion)"),
        ("no-capturing-underpromotion", "(promotion)"),
        ("no-long-castling", "(castling)"),
        ("no-short-castling", "(castling)"),
        ("no-castling-past-attacked-b-file", "(castling)"),
        ("no-castling-with-attacked-rook", "(castling)"),
        ("castles-out-of-check", "(castling, while in check): the king is in check"),
        ("castles-through-check", "(castling): the king would cross an attacked square"),
        ("castles-into-check", "(castling): the king would land in check"),
        ("castles-over-the-b-file", "(castling): the path is blocked by the piece on b"),
        ("no-en-passant", "(en passant)"),
        ("no-en-passant-in-check", "(en passant, while in check)"),
        ("no-pinned-en-passant", "(en passant, pinned piece)"),
        ("en-passant-opens-the-rank", "(en passant): it exposes the king"),
        ("en-passant-wraps", "a pawn does not move that way"),
        ("double-push-jumps", "(double pawn push): the path is blocked"),
        ("no-block-by-double-push", "(double pawn push, while in check)"),
        ("pinned-pieces-freeze", "pinned piece)"),
        ("pinned-knights-move", "pinned piece): it exposes the king"),
        ("king-retreats-along-the-ray", "(king move, while in check): that square is attacked"),
        ("king-takes-protected-pieces", "(capture by the king"),
        ("double-check-is-single", "it leaves the king in check"),
        ("make-leaves-captured-pawn", "(en passant) leaves behind"),
        ("make-leaves-castling-rook", "(castling) leaves behind"),
        ("make-always-queens", "(promotion) leaves behind"),
        ("make-forgets-en-passant", "(double pawn push) leaves behind"),
        ("make-keeps-en-passant", "(en passant): no pawn has just passed over"),
        ("make-keeps-right-of-moved-rook", "has lost that right"),
        ("make-keeps-right-of-captured-rook", "has lost that right"),
        ("make-keeps-rights-of-king", "has lost that right"),
        ("unmake-keeps-promotion", MAKE_OR_UNMAKE),
    ] {
        for side in ["white", "black"] {
            report(&format!("{fault}:{side}"), &["3"], &[sign]);
        }
    }
}

/// The closing statement about Lucena itself, on one line.
fn statement(arguments: &[&str]) -> String {
    let report = perft(&[arguments, &["--against", LUCENA]].concat()).success();
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_built_in_positions_cover_every_rule_by_depth_3() {
    for variant in ["chess", "chess960", "3check", "kingofthehill"] {
        let statement = statement(&["3", "--variant", variant]);
        assert!(statement.contains("Covered, for both colours: pawn moves, "), "{statement}");
        assert!(!statement.contains("Not tested"), "{statement}");
        assert_eq!(statement.contains("own win"), !variant.starts_with("chess"));
    }
    let shallow = statement(&["1", "--variant", "3check"]);
    assert!(shallow.ends_with("Not tested for either colour: the variant's own win."), "{shallow}");
}

#[test]
fn what_the_tree_of_one_position_lacked_is_named() {
    let lacking = |arguments: &[&str], whom: &str| {
        let statement = statement(arguments);
        let (_, rest) =
            statement.split_once(&format!("Not tested for {whom}: ")).unwrap_or_default();
        let list = rest.split('.').next().unwrap().replace(" and ", ", ");
        list.split(", ").map(str::to_owned).collect::<HashSet<_>>()
    };
    // By the published table, the start's first capture is at ply 3, its first mate at ply 4 and
    // its first en passant at ply 5. A mate is tested one ply later, where no move may be listed.
    let at_depth = |depth, whom| lacking(&[depth, "--fen", "startpos"], whom);
    assert!(at_depth("3", "Black").contains("captures"));
    let at_4 = at_depth("4", "either colour");
    assert!(
        at_4.contains("en passant") && at_4.contains("checkmate") && !at_4.contains("captures")
    );
    let at_5 = at_depth("5", "Black");
    assert!(at_5.contains("en passant") && at_5.contains("checkmate"), "{at_5:?}");
    let at_5 = at_depth("5", "either colour");
    assert!(at_5.contains("promotions to each piece") && at_5.contains("short castling"));

    let ending = lacking(&["1", "--fen", "3rk3/8/8/8/8/8/8/R3K2R w KQ -"], "Black");
    let met = ["rook moves", "king moves", "short castling", "castling forbidden through check"];
    assert_eq!(ending, met.map(str::to_owned).into());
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
    let expected = [
        "FEN: 4r1k1/8/8/3pP3/8/8/8/4K3 w - d6 0 2",
        "Extra move: e5d6 (en passant, pinned piece): it exposes the king",
    ];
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
    let message = failure(&format!("'{}' --version", LUCENA));
    assert!(message.contains("exited before it answered"), "{message}");
}
