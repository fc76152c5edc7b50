//! `lucena perft --suite`.

use std::path::Path;

use super::perft;
use crate::support::{Finished, finish, lucena, test_data};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn check_text(suite: impl AsRef<[u8]>) -> Finished {
    finish(&mut lucena(["perft", "--suite", "-"]), suite)
}

#[track_caller]
fn assert_passes(path: &Path, options: &[&str], positions: usize) {
    let report = perft(&[&["--suite", path.to_str().unwrap()], options].concat()).success();
    assert!(report.starts_with(&format!("{positions} position")), "{report}");
    assert!(!report.contains(" 0 counts"), "{report}");
}

#[test]
fn our_suites_pass() {
    let suites: [(&str, &[&str], usize); 6] = [
        ("standard.epd", &[], 6),
        ("rules.epd", &[], 34),
        ("chess960.epd", &[], 11),
        ("3check.epd", &[], 6),
        ("kingofthehill.epd", &["--variant", "kingofthehill"], 4),
        ("fairy.epd", &[], 22),
    ];
    for (name, options, positions) in suites {
        let path = Path::new("perft-data").join(name);
        assert_passes(&path, options, positions);
        assert_passes(&path, &[options, &["--plain", "--max-depth", "4"]].concat(), positions);
    }
}

const PUBLIC_SUITES: [(&str, &[&str], usize); 9] = [
    ("standard.epd", &[], 128),
    ("fischer.epd", &[], 960),
    ("special-moves.epd", &[], 174),
    ("double-checks.epd", &[], 184),
    ("tricky.perft", &["--variant", "chess960"], 19),
    ("3check.perft", &[], 2),
    ("3check-fairy.perft", &["--variant", "3check"], 1),
    ("kingofthehill.perft", &["--variant", "kingofthehill"], 1),
    ("kingofthehill-fairy.perft", &["--variant", "kingofthehill"], 1),
];

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_public_suites_pass_to_depth_5() {
    for (name, options, positions) in PUBLIC_SUITES {
        let options = [options, &["--max-depth", "5"]].concat();
        assert_passes(&test_data("perft").join(name), &options, positions);
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_public_suites_pass_to_depth_4_with_the_plain_generator() {
    for (name, options, positions) in PUBLIC_SUITES {
        let options = [options, &["--plain", "--max-depth", "4"]].concat();
        assert_passes(&test_data("perft").join(name), &options, positions);
    }
}

#[test]
fn every_mismatch_and_unreadable_line_is_named() {
    let finished = check_text(format!(
        "{START} ;D1 21 ;D2 400 ;D3 8903\n\
         nonsense\n\
         {START} ;D1 twenty\n\
         {START}\n\
         {START} ;20\n\
         {START} ;D99 1\n\
         8/8/8/8/8/8/8/8 w - - ;D1 0\n\
         perft 1 20\n\
         id opening\n\
         epd {START}\n\
         perft 1 20\n\
         perft 2 401\n\
         perft 3\n\
         epd 8/8 w\n\
         perft 1 5\n\
         epd {START}\n"
    ));
    let lines: Vec<&str> = finished.stdout.lines().collect();
    let expected = [
        "line 2: unreadable: \"nonsense\"",
        "line 3: unreadable: \"twenty\" is not a count",
        "line 4: unreadable: no count",
        "line 5: unreadable: \"20\" is not a depth",
        "line 6: unreadable: \"99\" is not a depth",
        "line 7: unreadable: White has 0 kings",
        "line 8: unreadable: this count has no epd line",
        "line 13: unreadable: \"\" is not a count",
        "line 14: unreadable: a board has 8 ranks",
        "line 16: unreadable: no count",
        "line 1: depth 1: expected 21, counted 20: rnbqkbnr/",
        "line 1: depth 3: expected 8903, counted 8902",
        "line 12 (opening): depth 2: expected 401, counted 400",
        "2 positions, 5 counts checked, 3 wrong",
    ];
    assert_eq!(lines.len(), expected.len(), "{lines:#?}");
    for (line, start) in lines.iter().zip(expected) {
        assert!(line.starts_with(start), "{line}");
    }
    assert!(finished.failure(1).contains("3 wrong counts and 10 unreadable lines"));
}

#[test]
fn an_unreadable_line_alone_fails_the_suite() {
    check_text(format!("{START} ;D1 20\n{START} ;D1 2O\n")).failure(1);
}

#[test]
fn a_missing_or_empty_file_is_no_pass() {
    assert!(check_text("# nothing\n").failure(1).contains("holds no positions"));
    assert!(perft(&["--suite", "no-such.epd"]).failure(1).contains("cannot read no-such.epd"));
}

#[test]
fn untidy_files_are_read() {
    let tidy = format!("# Two forms\n{START} 0 1 ;D1 20 ;D2 400\nepd {START}\nperft 3 8902\n");
    let utf16 = format!("\u{feff}{tidy}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 8] = [
        format!("\u{feff}{tidy}").into(),
        tidy.replace('\n', "\r\n").into(),
        tidy.replace('\n', "\r").into(),
        tidy.replace('\n', "\0\n").into(),
        tidy.replace(' ', " \t ").into(),
        tidy.replace(" ;D", "; d").replace("400", "400; # checked").into(),
        [b"# caf\xe9\n", tidy.trim_end().as_bytes()].concat(),
        utf16,
    ];
    for form in forms {
        assert_eq!(check_text(form).success(), "2 positions, 3 counts checked, 0 wrong\n");
    }
}

#[test]
fn a_suite_of_another_variant_gets_a_hint() {
    let report = check_text("k7/8/8/8/8/3K4/8/8 w - - ;D2 18").stdout;
    assert!(report.contains("(it matches with --variant kingofthehill)"), "{report}");
}
