//! Clocks and the other limits of `go`.

use std::time::{Duration, Instant};

use super::client::{Answer, Client, START, after, replay};

/// More than one thread searches in a millisecond, on any machine. It ends a search that ignores
/// its clock, and is the only measure where the system does not tell a process's time.
const NODES_A_MILLISECOND: i64 = 10_000;

/// Asserts that `go` takes no more than its time. It has three tries, since a virtual machine
/// can charge a process for time that it did not get.
fn assert_within(client: &mut Client, milliseconds: i64, words: &str) {
    let most = milliseconds * NODES_A_MILLISECOND;
    let words = format!("{words} nodes {}", 4 * most);
    let is_in_time = |_| {
        let (answer, overran) = timed(client, milliseconds, &words);
        replay(START, [answer.best()]);
        assert!(answer.number("nodes") < most, "{words}: {answer:#?}");
        !overran
    };
    assert!((0..3).any(is_in_time), "{words} takes over {milliseconds} ms");
}

/// Whether a search used more processor time than that. A busy machine gives it less than the time
/// on the clock and never more, so the engine is not blamed for a stall.
fn timed(client: &mut Client, milliseconds: i64, words: &str) -> (Answer, bool) {
    /// The user's time and the system's are each counted in hundredths of a second.
    const ROUNDING: i64 = 20;
    client.ask("");
    let before = processor_milliseconds(client);
    let answer = client.go(words);
    (answer, processor_milliseconds(client) - before > milliseconds + ROUNDING)
}

#[cfg(target_os = "linux")]
fn processor_milliseconds(client: &Client) -> i64 {
    let status = std::fs::read_to_string(format!("/proc/{}/stat", client.process_id())).unwrap();
    let times = status.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
    times.map(|ticks| 10 * ticks.parse::<i64>().unwrap()).sum()
}

#[cfg(not(target_os = "linux"))]
fn processor_milliseconds(_: &Client) -> i64 {
    0
}

#[cfg(target_os = "linux")]
#[test]
fn an_overrun_is_noticed() {
    assert!(timed(&mut Client::start(), 10, "nodes 500000").1);
}

#[test]
fn an_empty_or_negative_clock_moves_at_once() {
    let mut client = Client::start();
    for (moves, words) in [
        ("", "wtime -7 btime 0"),
        ("e2e4", "wtime -7 btime 0"),
        ("", "wtime -9223372036854775808 btime 9223372036854775807 winc -5"),
        ("e2e4", "wtime 999999999 btime 0 movestogo 0"),
        ("", "movetime 0"),
        ("", "movetime -1"),
    ] {
        let answer = client.send(format!("position startpos moves {moves}")).go(words);
        replay(START, moves.split_whitespace().chain([answer.best()]));
        assert!(answer.number("nodes") < 20_000, "{words}: {answer:#?}");
    }
}

#[test]
fn clocks_may_come_alone_or_in_any_order() {
    let mut client = Client::start();
    for words in ["wtime 100", "btime 100", "binc 9 btime 99 winc 9 wtime 99", "wtime 50.5"] {
        assert_within(&mut client, 100, words);
    }
}

#[test]
fn the_increment_is_not_spent_before_it_arrives() {
    let mut client = Client::start();
    for words in ["", "movestogo 1"] {
        let words = format!("wtime 250 btime 250 winc 9000000 binc 9000000 {words}");
        assert_within(&mut client, 250, &words);
    }
}

#[test]
fn the_clock_of_the_side_to_move_counts_and_movetime_is_kept() {
    let mut client = Client::start();
    assert_within(&mut client, 100, "wtime 100 btime 9000000 binc 9000000");
    assert_within(&mut client, 50, "movetime 50 wtime 9000000 btime 9000000");
}

#[test]
fn the_overhead_comes_off_the_clock_but_leaves_half_of_movetime() {
    let mut client = Client::start();
    client.send("setoption name move OVERHEAD value 60000");
    assert!(client.go("wtime 60000 btime 60000 winc 60000 movestogo 1").number("nodes") < 20_000);
    let asked = Instant::now();
    client.go("movetime 200");
    assert!(asked.elapsed() >= Duration::from_millis(100));
}

#[test]
fn the_first_limit_to_be_reached_wins() {
    let mut client = Client::start();
    assert_eq!(client.go("movetime 3600000 nodes 99999999999 depth 4").number("depth"), 4);
    assert_eq!(client.go("depth 4 wtime 99999999999999999999999").number("depth"), 4);
    assert!(
        (2500..10_000).contains(&client.go("depth 99 nodes 5000 wtime 99999999").number("nodes"))
    );
    assert!(client.go("nodes 99999999999 movetime 30 depth 99").number("depth") < 99);
}

#[test]
fn the_smallest_limits_still_give_a_legal_move() {
    let mut client = Client::start();
    for words in ["nodes 1", "nodes 0", "nodes -1", "depth 0", "depth -3"] {
        let answer = client.go(words);
        replay(START, [answer.best()]);
        assert_eq!(answer.number("depth"), 1);
    }
}

#[test]
fn a_limit_without_a_number_is_reported_and_the_others_hold() {
    let answer = Client::start().go("nodes many movetime depth 2");
    assert_eq!(answer.number("depth"), 2);
    assert!(answer.notes()[0].contains("nodes") && answer.notes()[1].contains("movetime"));
}

#[test]
fn go_mate_ends_at_the_mate() {
    // Morphy's problem: 1.Ra6 bxa6 2.b7 mate.
    let answer = Client::at("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1").go("mate 2");
    assert_eq!((answer.best(), answer.score().as_str()), ("a1a6", "mate 2"));
}

#[test]
fn searchmoves_drops_illegal_moves_and_ends_at_the_next_keyword() {
    let mut client = Client::start();
    let answer = client.go("searchmoves a2a3 a2a5 depth 3");
    assert_eq!((answer.best(), answer.number("depth")), ("a2a3", 3));
    assert!(answer.notes()[0].contains("a2a5"));

    let answer = client.set("MultiPV", 9).go("depth 1 searchmoves h2h4 g1h3 h2h4");
    let mut moves: Vec<_> =
        answer.scored().iter().flat_map(|line| after(line, "pv").next()).collect();
    moves.sort_unstable();
    assert_eq!(moves, ["g1h3", "h2h4"]);

    assert_eq!(client.go("searchmoves a2a5 depth 1").scored().len(), 9);
}

#[test]
fn one_thread_repeats_exactly_and_keeps_its_table_until_a_new_game() {
    let mut client = Client::start();
    let mut nodes_after = |line: &str| client.send(line).go("depth 9").number("nodes");
    let first = nodes_after("");
    assert_ne!(nodes_after("position startpos"), first);
    assert_eq!(nodes_after("ucinewgame"), first);
    assert_ne!(nodes_after("setoption name Hash value 16"), first);
    assert_eq!(nodes_after("setoption name Clear Hash"), first);
}
