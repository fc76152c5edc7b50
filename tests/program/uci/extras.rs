//! The commands beyond the protocol, and OpenBench's way of calling them.

use std::collections::HashSet;
use std::fs;

use cozy_chess::{Board, GameStatus};

use super::client::{Client, START, assert_note, number};
use crate::support::run;

#[test]
fn d_draws_the_board() {
    let lines = Client::start().ask("position startpos moves e2e4 f7f6 d1h5\nd");
    assert!(lines.contains(&"5  . . . . . . . Q".to_owned()), "{lines:#?}");
    assert!(lines.contains(&"Checkers: h5".to_owned()), "{lines:#?}");
}

#[test]
fn eval_is_from_whites_side() {
    for (board, sign) in [("4k3/pp6/8/8/8/8/PP6/3QK3", 1), ("3qk3/pp6/8/8/8/8/PP6/4K3", -1)] {
        for side in ["w", "b"] {
            let lines = Client::at(&format!("{board} {side} - -")).ask("eval");
            assert!(sign * number(&lines[0], "Evaluation:") > 200, "{lines:?}");
        }
    }
}

#[test]
fn go_perft_has_stockfishs_form_and_survives_a_scripts_quit() {
    let lines = Client::start().send("go perft 5\nquit").exit();
    assert_eq!(lines[0], "a2a3: 181046");
    assert_eq!(lines[20..], ["", "Nodes searched: 4865609"]);
    assert_eq!(Client::start().send("go perft 0").close().last().unwrap(), "Nodes searched: 1");
}

#[test]
fn go_perft_refuses_a_bad_depth() {
    let mut client = Client::start();
    for (depth, reason) in [("", "needs a depth"), ("-1", "needs a depth"), ("65", "too great")] {
        assert_note(&client.send(format!("go perft {depth}")).read_to("info"), reason);
    }
}

#[test]
fn a_long_count_yields_to_isready_stop_and_a_later_quit() {
    for command in ["go perft 12", "bench 60", "genfens 999999999 seed 1 book None"] {
        let mut client = Client::start();
        client.ask(command);
        assert!(client.send("stop").ask("").last().unwrap().contains("stopped"), "{command}");
    }
    let mut client = Client::start();
    client.ask("go perft 12");
    std::thread::sleep(std::time::Duration::from_millis(100));
    client.send("quit").exit();
}

#[test]
fn bench_ends_with_the_same_count_on_the_command_line_and_in_a_session() {
    let mut client = Client::start();
    client.set("Hash", 1).set("MultiPV", 3).send("bench 6\nquit");
    let printed = run(["bench", "--depth", "6"]).success();
    let nodes = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [nodes, "nodes", speed, "nps"] if speed.parse::<u64>().is_ok() => {
            nodes.parse::<u64>().unwrap()
        }
        _ => panic!("{line}"),
    };
    assert_eq!(nodes(client.exit().last().unwrap()), nodes(printed.lines().last().unwrap()));
}

fn genfens(words: &str) -> Vec<Board> {
    let printed = run([format!("genfens {words}").as_str(), "quit"]).success();
    let fens = printed.lines().map(|line| line.strip_prefix("info string genfens ").unwrap());
    fens.map(|fen| fen.parse().unwrap()).collect()
}

#[test]
fn genfens_prints_playable_openings_that_follow_from_the_seed() {
    let openings = genfens("12 seed 18446744073709551615 book None ");
    assert_eq!(openings.iter().map(Board::hash).collect::<HashSet<_>>().len(), 12);
    assert!(openings.iter().all(|board| board.status() == GameStatus::Ongoing));
    assert!(openings.iter().all(|board| board.to_string() != START));
    assert_eq!(genfens("12 seed 18446744073709551615 book None some extras"), openings);
    assert_ne!(genfens("12 seed 18446744073709551614 book None"), openings);
}

#[test]
fn genfens_plays_on_from_a_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("my book.epd");
    fs::write(&book, "\u{feff}4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 30\r\n\r# note\r").unwrap();
    let openings = genfens(&format!("5 seed 1 book {} extra", book.display()));
    assert_eq!(openings.len(), 5);
    assert!(openings.iter().all(|board| board.fullmove_number() > 30));
}

#[test]
fn genfens_fails_on_a_bad_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.epd");
    let failure = || run([format!("genfens 5 seed 1 book {}", book.display())]).failure(1);
    assert!(failure().contains("book.epd"));
    for (text, reason) in [
        ("\n", "no positions"),
        ("\r\n[Event \"?\"]", "line 2"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "no playable opening"),
    ] {
        fs::write(&book, text).unwrap();
        assert!(failure().contains(reason), "{}", failure());
    }
    assert!(run(["genfens many"]).failure(1).contains("genfens COUNT"));
}
