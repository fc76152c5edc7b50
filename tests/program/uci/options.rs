//! `setoption`, and the options of the search.

use super::client::{Client, MATE_IN_ONE, after, assert_note, field, number};

pub fn declarations() -> Vec<String> {
    let lines = Client::start().send("uci").read_to("uciok");
    lines.iter().filter_map(|line| line.strip_prefix("option name ")).map(String::from).collect()
}

#[test]
fn options_are_declared_as_cute_chess_needs_them() {
    let declared = declarations();
    for wanted in [
        "UCI_Variant type combo default chess var chess var 3check var kingofthehill var amazon \
         var almost var chigorin var knightmate var nightrider var grasshopper var newzealand \
         var hoppelpoppel",
        "Evaluation type combo default network var network var piece-square",
        "UCI_Chess960 type check default false",
        "Ponder type check default false",
        "Clear Hash type button",
        "MultiPV type spin default 1 min 1 max 256",
        "Move Overhead type spin default 10 min 0 max 60000",
    ] {
        assert!(declared.iter().any(|line| line == wanted), "{wanted}");
    }
    for line in declared.iter().filter(|line| line.contains(" type spin ")) {
        let bounds =
            ["min", "default", "max"].map(|name| i32::try_from(number(line, name)).unwrap());
        assert!(bounds.is_sorted(), "{line}");
    }
}

#[test]
fn sending_back_every_default_changes_nothing() {
    let mut client = Client::start();
    for line in declarations() {
        if let Some(default) = field(&line, "default") {
            client.set(line.split(" type ").next().unwrap(), default);
        }
    }
    assert_eq!(client.go("depth 8").number("nodes"), Client::start().go("depth 8").number("nodes"));
}

#[test]
fn names_and_values_have_any_case_and_spacing() {
    let mut client = Client::start();
    let lines = "setoption\tname  multi PV   value\t3 \r\nsetoption name uci_showwdl value TRUE";
    assert_eq!(client.ask(lines), [""; 0]);
    let answer = client.go("depth 1");
    assert_eq!(answer.number("multipv"), 3);
    assert!(answer.last_scored().contains(" wdl "));
}

#[test]
fn a_bad_value_is_ignored_and_a_large_one_clamped() {
    let mut client = Client::start();
    client.set("MultiPV", 2).set("UCI_Variant", "3check");
    for (words, reason) in [
        ("name MultiPV value many", r#"MultiPV: "many" is not a number"#),
        ("name MultiPV value", "not a number"),
        ("name MultiPV", "not a number"),
        ("name Ponder value 7", "true or false"),
        ("name UCI_Variant value atomic", "one of chess, 3check, kingofthehill"),
        ("name Contempt value 1", r#"no option "Contempt""#),
        ("", "no option"),
    ] {
        assert_note(&client.ask(format!("setoption {words}")), reason);
    }
    assert!(client.fen().contains("3+3"));
    assert_eq!(client.go("depth 1").number("multipv"), 2);

    for (value, clamped, lines) in [("99999999999999999999", "to 256", 20), ("-4", "set to 1", 1)] {
        assert_note(&client.ask(format!("setoption name MultiPV value {value}")), clamped);
        assert_eq!(client.go("depth 1").number("multipv"), lines);
    }
}

#[test]
fn a_hash_that_cannot_be_allocated_leaves_the_old_table_as_it_was() {
    let second_search = |between: &str| {
        let mut client = Client::start();
        client.set("Hash", 2).go("depth 8");
        (client.ask(between), client.go("depth 8").number("nodes"))
    };
    let (answer, nodes) = second_search("setoption name Hash value 30000000");
    assert_note(&answer, "cannot allocate 30000000 MB");
    assert_note(&answer, "keeping 2 MB");
    assert_eq!(nodes, second_search("").1);
}

#[test]
#[cfg(target_os = "linux")]
fn the_hash_is_resident_by_readyok() {
    let mut client = Client::start();
    client.set("Hash", 200);
    let status = std::fs::read_to_string(format!("/proc/{}/status", client.process_id())).unwrap();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
    assert!(kilobytes.unwrap().parse::<u64>().unwrap() >= 200 << 10);
}

#[test]
fn wdl_is_shown_on_request_and_adds_up() {
    let wdl = |client: &mut Client| -> Vec<u32> {
        let answer = client.go("depth 3");
        after(answer.last_scored(), "wdl").take(3).map(|share| share.parse().unwrap()).collect()
    };
    let mut client = Client::start();
    assert!(wdl(&mut client).is_empty());
    assert_eq!(wdl(client.set("UCI_ShowWDL", true)).iter().sum::<u32>(), 1000);
    assert!(wdl(&mut client)[1] > 600, "the start is mostly drawn");
    assert_eq!(wdl(client.send(format!("position fen {MATE_IN_ONE}"))), [1000, 0, 0]);
    assert_eq!(wdl(client.send("position fen 7k/8/6K1/8/8/8/8/1R6 b - -")), [0, 0, 1000]);
}

#[test]
fn the_searchs_parameters_are_options_only_with_the_tune_feature() {
    let is_declared = declarations().iter().any(|line| line.starts_with("aspiration_depth "));
    assert_eq!(is_declared, cfg!(feature = "tune"));
    if is_declared {
        let nodes =
            |depth| Client::start().set("aspiration_depth", depth).go("depth 8").number("nodes");
        assert_ne!(nodes(2), nodes(8));
    }
}
