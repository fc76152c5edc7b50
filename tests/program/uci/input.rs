//! The forms that lines come in, and the end of the input.

use std::io::Write;
use std::process::Stdio;

use super::client::{Answer, Client, START, assert_note, best_moves, replay};
use crate::support::{finish, lucena};

#[test]
fn a_gui_sees_nothing_unasked() {
    let finished = finish(&mut lucena([""; 0]), "ucinewgame\nposition startpos\nregister later\n");
    assert_eq!(finished.stderr, "");
    assert_eq!(finished.success(), "");
}

#[test]
fn arena_finds_the_protocol_after_trying_xboard() {
    let lines = Client::start().send("xboard\nprotover 2\nuci").read_to("uciok");
    assert_eq!(lines[0], format!("id name Lucena {}", env!("CARGO_PKG_VERSION")));
    assert!(lines[1].starts_with("id author "));
    assert!(lines[2..lines.len() - 1].iter().all(|line| line.starts_with("option name ")));
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    assert_eq!(Client::start().send("foo isready\nplay\nhelp me").close(), ["readyok"]);
}

#[test]
fn untidy_lines_are_read() {
    let mut client = Client::start();
    client.send(b"\xef\xbb\xbfisready\r\n\n\r\n \t \n\xff\xfe\x00\x80\n\xc3\x28 \t isready \t\r");
    assert_eq!(client.read_to("readyok"), ["readyok"]);
    assert_eq!(client.read_to("readyok"), ["readyok"]);

    client.send("\tposition  startpos\tmoves   e2e4\t\te7e5 \r");
    assert_eq!(client.fen(), "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
    assert_eq!(client.go("\tdepth\t 2\r").number("depth"), 2);
}

#[test]
fn a_file_of_commands_may_have_cr_line_ends_or_be_utf_16() {
    let utf16 =
        "\u{feff}isready\r\nisready\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [b"isready\risready\r".to_vec(), utf16] {
        assert_eq!(finish(&mut lucena([""; 0]), file).success(), "readyok\nreadyok\n");
    }
}

#[test]
fn text_that_is_not_utf_8_is_latin_1() {
    assert_note(&Client::start().ask(b"setoption name BookFile value Er\xf6ffnung"), "Eröffnung");
}

#[test]
fn a_line_may_have_megabytes() {
    let mut client = Client::start();
    let junk = "x".repeat(3_000_000);
    assert_eq!(client.send(format!("{junk} isready")).read_to("readyok"), ["readyok"]);
    let answer = client.ask(format!("position fen {junk}"));
    assert_note(&answer, "bad FEN");
    assert!(answer[0].len() < 200);
}

#[test]
fn a_line_past_the_limit_is_refused_whole() {
    let mut client = Client::start();
    let padding = " ".repeat(4 << 20);
    assert_note(&client.ask(format!("setoption name MultiPV value 2{padding}0")), "at most 4 MB");
    assert_eq!(client.go("depth 1").scored().len(), 1);
    let answer = client.send(format!("go depth 1{padding}0")).read_to("bestmove");
    assert_eq!(answer, ["info string a line may have at most 4 MB", "bestmove 0000"]);

    assert_note(&client.ask(format!("position startpos moves e2e4{padding}e7e5")), "at most 4 MB");
    let answer = client.send("go depth 1").read_to("bestmove");
    assert!(answer[0].contains("at most 4 MB") && answer[1] == "bestmove 0000", "{answer:?}");
    replay(START, [client.send("position startpos").go("depth 1").best()]);
}

#[test]
fn the_last_line_needs_no_line_end() {
    assert_eq!(finish(&mut lucena([""; 0]), "isready").success(), "readyok\n");
}

#[test]
fn go_needs_neither_uci_nor_ucinewgame_nor_position() {
    replay(START, [Client::start().go("depth 3").best()]);
}

#[test]
fn a_bounded_search_is_finished_after_the_input_ends() {
    let answer = Answer(Client::start().send("go depth 8").close());
    assert_eq!(answer.number("depth"), 8);
    replay(START, [answer.best()]);
}

#[test]
fn an_endless_search_is_stopped_when_the_input_ends() {
    for go in ["go", "go infinite", "go ponder wtime 100 btime 100", "go ponder\nponderhit"] {
        let lines = Client::start().send(go).close();
        assert_eq!(best_moves(&lines).len(), 1, "{go}");
        replay(START, best_moves(&lines));
    }
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    for line in ["go infinite\n", "uci\n", "isready\n"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = lucena([""; 0]);
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // Another test's child may hold the reader for an instant, so one line might get through.
        while stdin.write_all(line.as_bytes()).is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn debug_mode_says_what_becomes_of_each_line() {
    let mut client = Client::start();
    assert_note(&client.ask("debug on\nxboard"), r#""xboard" is not a command"#);
    assert_note(&client.ask("ucinewgame"), r#""ucinewgame" is received"#);
    client.send("go infinite\nposition startpos");
    client.read_to(r#"info string "position startpos" waits for the search"#);
    client.send("stop").answer();
    assert_eq!(client.ask("debug off\nxboard\nucinewgame"), [""; 0]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3"]
fn a_person_at_a_terminal_is_pointed_to_the_help() {
    let on_a_terminal = "import pty, sys; pty.spawn(sys.argv[1:])";
    let mut command = std::process::Command::new("python3");
    let shown = finish(command.args(["-c", on_a_terminal, crate::support::LUCENA]), "quit\n");
    let shown = shown.success();
    let lines: Vec<_> = shown.lines().filter(|&line| line != "quit").collect();
    assert!(matches!(lines[..], [line] if line.contains("lucena --help")), "{lines:?}");
}
