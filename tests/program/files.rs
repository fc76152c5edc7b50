//! Users' files: their encodings, the text that they put on a screen, and not losing them.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{finish, lucena, run, test_data};

const HOSTILE: &str = "[White \"=HYPERLINK(\\\"x\\\")\"]\n[Black \"\\\"Tiger\"]\n[Date \" @a\"]\n\
    [Event \"a\tb\x1b[31m\"]\n\n1. e4 {\x1b]0;title\x07} *\n\n\x1b[2J title\n\n\
    [White \"-\"]\n[Site \x1b[2J]\n\n1. d4 (1. \x1bc) *\n\n[Variant \"\x1b[2J\"] *\n\n1. \x1b[2J *";

#[test]
fn no_cell_is_a_formula_or_opens_a_quote() {
    let table = finish(&mut lucena(["pgn", "list", "-"]), HOSTILE).stdout;
    let tags: Vec<_> =
        table.lines().skip(1).map(|row| row.splitn(5, '\t').last().unwrap()).collect();
    assert_eq!(tags, ["\"'=HYPERLINK(\"\"x\"\")\"\t\"\"\"Tiger\"\t' @a\ta b [31m", "-\t?\t?\t?"]);
}

#[test]
fn no_command_sends_a_files_control_codes_to_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), HOSTILE).unwrap();
    for command in [
        "pgn list in",
        "book make in --output book.bin",
        "analyse in --depth 1",
        "perft --suite in",
        "play --plain --load in",
    ] {
        let mut program = lucena(command.split(' '));
        for variable in ["HOME", "XDG_DATA_HOME", "APPDATA"] {
            program.env(variable, folder.path());
        }
        let finished = finish(program.current_dir(folder.path()), "");
        let shown = (finished.stdout + &finished.stderr).replace(['\n', '\t'], " ");
        assert!(
            finished.code != Some(2) && !shown.contains(char::is_control),
            "{command}: {shown:?}"
        );
    }
}

#[test]
fn another_encoding_is_named_by_its_label() {
    let file = b"[White \"\xd2\xe0\xeb\xfc\"]\n\n1. e4 *";
    let list = |label| finish(&mut lucena(["pgn", "list", "-", "--encoding", label]), file);
    assert!(list("Windows-1251").success().contains("\tТаль\t"));
    assert!(list("klingon").failure(2).contains("names no encoding"));
}

#[test]
fn archives_and_documents_are_refused_by_name() {
    let after_a_skippable_frame = b"\x50\x2a\x4d\x18\x04\0\0\0\x10\0\0\0\x28\xb5\x2f\xfd\0\0";
    for (file, reason) in [
        (&after_a_skippable_frame[..], "compressed; unpack it first"),
        (b"\xfd7zXZ\0\0\x04", "compressed; unpack it first"),
        (b"{\\rtf1\\ansi 1. e4 e5}", "save it as plain text"),
    ] {
        for command in [["pgn", "list", "-"], ["perft", "--suite", "-"]] {
            assert!(finish(&mut lucena(command), file).failure(1).contains(reason), "{command:?}");
        }
    }
}

#[test]
fn a_book_of_openings_may_be_utf_16() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}# Réti\r\nrnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq -\r\n";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [first, second] = [Vec::from(text), utf16].map(|bytes| {
        fs::write(folder.path().join("book.epd"), bytes).unwrap();
        let mut command = lucena(["genfens 1 seed 1 book book.epd", "quit"]);
        finish(command.current_dir(folder.path()), "").success()
    });
    assert!(first.starts_with("info string genfens ") && first == second, "{first}{second}");
}

#[test]
fn a_book_is_whole_though_nobody_reads_the_reports() {
    let folder = tempfile::tempdir().unwrap();
    let [games, book] = ["games.pgn", "book.bin"].map(|name| folder.path().join(name));
    fs::write(&games, "1. e4 1 - 0\n\n1. Ke3 *\n\n[Result \"0–1\"] 1. d4\n\n1. c4 *").unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command: Command = lucena(["book", "make"]);
    command.arg(&games).arg("--output").arg(&book).stdin(Stdio::null()).stderr(writer);
    assert_eq!(command.status().unwrap().code(), Some(1));

    // An entry is a key of 8 bytes, a move of 2, a weight of 2, and 4 that are unused.
    let mut weights: Vec<_> = fs::read(&book).unwrap().chunks(16).map(|entry| entry[11]).collect();
    weights.sort();
    assert_eq!(weights, [1, 2, 3]);
}

#[test]
fn a_book_never_replaces_the_games_that_are_redirected_into_it() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.pgn");
    fs::write(&games, "1. e4 *").unwrap();
    let mut command: Command = lucena(["book", "make", "-", "--output"]);
    let finished = command.arg(&games).stdin(fs::File::open(&games).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&finished.stderr).contains("would replace its own games"));
    assert_eq!(fs::read(&games).unwrap(), b"1. e4 *");
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_exports_of_chess_sites_draw_no_warning() {
    for name in ["chesscom-clocks", "fics", "lichess-study-wcc-2023", "linares-2002-annotated"] {
        let path = test_data(&format!("pgn/{name}.pgn"));
        assert_eq!(run(["pgn", "list", path.to_str().unwrap()]).stderr, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_leads_to_a_redirection_is_added_to_it() {
    for (target, script, expected) in [
        ("/proc/self/fd/1", "analyse g.pgn --depth 1 --output link >> log", "1. e4"),
        ("/proc/self/fd/2", "analyse g.pgn --depth 1 --output link 2>> log", "1. e4"),
        ("/proc/self/fd/7", "analyse g.pgn --depth 1 --output link 7>> log", "1. e4"),
        ("log", "analyse g.pgn --depth 1 --output link >> log", "1. e4"),
        (
            "/proc/self/fd/1",
            "analyse g.pgn --depth 1 --output a.pgn --html link >> log",
            "<!doctype",
        ),
        // The start of the first position's Polyglot key.
        ("/proc/self/fd/1", "book make g.pgn --output link >> log", "\x46\x3b"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::write(at("g.pgn"), "1. e4 1-0").unwrap();
        fs::write(at("log"), "earlier\n").unwrap();
        std::os::unix::fs::symlink(target, at("link")).unwrap();
        let twice = format!("\"$0\" {script} && \"$0\" {script}");
        let mut shell = Command::new("sh");
        finish(shell.args(["-c", &twice, crate::support::LUCENA]).current_dir(at("")), "")
            .success();
        let log = String::from_utf8_lossy(&fs::read(at("log")).unwrap()).into_owned();
        assert!(log.starts_with("earlier\n") && at("link").is_symlink(), "{script}");
        assert_eq!(log.matches(expected).count(), 2, "{script}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_is_that_file() {
    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("target", &link).unwrap();
    let analyse = |flags: &str| {
        let mut command = lucena(format!("analyse - --depth 1 {flags}").split(' '));
        finish(command.current_dir(folder.path()), "1. e4 1-0")
    };
    for flags in ["--output link --html target", "--output target --html link"] {
        assert!(analyse(flags).failure(1).contains("cannot both go to"), "{flags}");
        assert!(link.is_symlink() && !target.exists(), "{flags}");
    }
    analyse("--output link").success();
    assert!(link.is_symlink() && fs::read_to_string(target).unwrap().contains("1. e4"));
}
