//! Commands that arrive during a search.

use std::thread;
use std::time::Duration;

use super::client::{Client, MATE_IN_ONE, ONE_MOVE, START, best_moves, field, replay};

/// A limit that no test would see the end of.
const AN_HOUR: &str = "movetime 3600000";

/// Asserts that the search keeps its move back, after time enough to let it slip.
#[track_caller]
pub fn assert_withheld(client: &mut Client) {
    client.read_until(|line| line.contains(" score "));
    thread::sleep(Duration::from_millis(150));
    assert_eq!(best_moves(&client.ask("")), [""; 0]);
}

#[test]
fn stop_and_ponderhit_mean_nothing_when_idle() {
    let mut client = Client::start();
    assert_eq!(client.ask("stop\nponderhit\nstop"), [""; 0]);
    assert_eq!(client.go("depth 6").number("depth"), 6);
    assert_eq!(client.ask("stop\nponderhit"), [""; 0]);
    assert_withheld(client.send("go ponder depth 1"));
}

#[test]
fn an_immediate_stop_or_ponderhit_is_never_lost() {
    let mut client = Client::start();
    client.set("Threads", 2);
    for _ in 0..25 {
        for lines in ["go infinite\nstop", "go ponder\nstop", "go ponder wtime 1\nponderhit"] {
            replay(START, [client.send(lines).answer().best()]);
        }
    }
    assert_eq!(client.close(), [""; 0]);
}

#[test]
fn isready_is_answered_during_a_search_without_stopping_it() {
    for go in ["infinite", "ponder", AN_HOUR] {
        let mut client = Client::start();
        assert_eq!(best_moves(&client.ask(format!("go {go}"))), [""; 0]);
        assert_eq!(best_moves(&client.ask("setoption name Hash value 2\nucinewgame")), [""; 0]);
        thread::sleep(Duration::from_millis(50));
        assert_eq!(best_moves(&client.ask("")), [""; 0]);
        assert_eq!(best_moves(&client.send("stop").close()).len(), 1);
    }
}

#[test]
fn after_stop_readyok_waits_for_the_move_and_the_commands_before_it() {
    let lines = Client::start().ask("go infinite\nstop\nsetoption name Hash value 999999999");
    assert_eq!(best_moves(&lines).len(), 1);
    assert!(lines.last().unwrap().contains("cannot allocate"), "{lines:#?}");
}

#[test]
fn isready_is_answered_when_the_search_is_still_behind_another() {
    let lines = Client::start().ask("go infinite\nucinewgame\ngo infinite");
    assert_eq!(best_moves(&lines).len(), 1);
}

#[test]
fn commands_during_a_search_take_effect_in_order_after_it() {
    let mut client = Client::start();
    client.send("go infinite").read_to("info depth");
    client.send("setoption name MultiPV value 5\nposition startpos moves e2e4\nucinewgame");
    client.send(format!("setoption name MultiPV value 2\nposition fen {MATE_IN_ONE}\nstop"));
    let first = client.answer();
    replay(START, [first.best()]);
    assert!(first.scored().iter().all(|line| field(line, "multipv") == Some("1")));

    let second = client.go("depth 3");
    assert_eq!((second.best(), second.number("multipv")), ("b1b8", 2));
}

#[test]
fn a_new_go_stops_an_endless_search_and_waits_for_a_bounded_one() {
    for go in ["", "infinite", "ponder wtime 100 btime 100", "depth 7"] {
        let mut client = Client::start();
        let first = client.send(format!("go {go}\nposition fen {ONE_MOVE}\ngo depth 4")).answer();
        replay(START, [first.best()]);
        assert!(go != "depth 7" || first.number("depth") == 7);
        let second = client.answer();
        assert_eq!((second.best(), second.number("depth")), ("h8h7", 4));
    }
}

#[test]
fn one_stop_ends_every_search_that_was_asked_for_before_it() {
    let mut client = Client::start();
    client.send(format!("go {AN_HOUR}\ngo {AN_HOUR}\ngo infinite\nstop\ngo depth 5"));
    let answers = [(); 4].map(|()| client.answer());
    assert_eq!(answers[3].number("depth"), 5);
    assert_eq!(client.close(), [""; 0]);
}

#[test]
fn a_user_who_races_through_a_game_gets_one_move_for_each_position() {
    let game = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8";
    let moves: Vec<_> = game.split(' ').collect();
    let mut client = Client::start();
    for ply in 0..moves.len() {
        client.send(format!("setoption name Threads value {}", 1 + ply % 3));
        client.send(format!("setoption name Hash value {}\nucinewgame", 1 + ply % 2));
        client.send(format!("position startpos moves {}", moves[..ply].join(" ")));
        client.send(["go infinite", "go infinite\nstop", "go ponder\nisready"][ply % 3]);
    }
    let lines = client.close();
    assert_eq!(best_moves(&lines).len(), moves.len());
    for (ply, best) in best_moves(&lines).into_iter().enumerate() {
        replay(START, moves[..ply].iter().copied().chain([best]));
    }
    assert_eq!(lines.iter().filter(|&line| line == "readyok").count(), 5);
}

#[test]
fn infinite_and_ponder_withhold_the_move_even_with_nothing_left_to_search() {
    let mated = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1";
    for (fen, best) in [(MATE_IN_ONE, "b1b8"), (ONE_MOVE, "h8h7"), (mated, "0000")] {
        let mut client = Client::at(fen);
        for (go, release) in [("infinite", "stop"), ("ponder depth 2", "ponderhit")] {
            assert_withheld(client.send(format!("go {go}")));
            assert_eq!(client.send(release).answer().best(), best);
        }
    }
}

#[test]
fn ponderhit_does_not_release_an_infinite_search() {
    assert_withheld(Client::at(MATE_IN_ONE).send("go infinite\nponderhit"));
}

#[test]
fn the_clock_does_not_end_pondering_but_runs_after_the_hit() {
    let mut client = Client::start();
    client.send("go ponder wtime 1 btime 1").read_to("info depth 9 ");
    assert_eq!(best_moves(&client.ask("")), [""; 0]);
    replay(START, [client.send("ponderhit").answer().best()]);
}

#[test]
fn quit_ends_any_search_while_the_input_is_still_open() {
    for go in ["infinite", "ponder", AN_HOUR, "depth 200"] {
        let mut client = Client::start();
        client.send(format!("go {go}")).read_to("info depth");
        client.send("quit").exit();
        Client::start().send(format!("go {go}\nquit")).exit();
    }
}

#[test]
fn commands_before_quit_are_answered_and_those_after_it_are_not() {
    let lines = Client::start().send("uci\nquit\nisready").exit();
    assert_eq!(lines.last().unwrap(), "uciok");
}
