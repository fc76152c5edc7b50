//! What a search prints.

use cozy_chess::GameStatus;

use super::client::{Client, MATE_IN_ONE, ONE_MOVE, START, after, field, number, replay};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

#[test]
fn every_depth_is_reported_in_full_with_a_legal_line() {
    for (fen, threads) in [(START, 1), (KIWIPETE, 1), (KIWIPETE, 3)] {
        let answer = Client::at(fen).set("Threads", threads).go("depth 8");
        for line in answer.scored() {
            for name in ["seldepth", "multipv", "cp", "nodes", "nps", "hashfull", "time"] {
                number(line, name);
            }
            replay(fen, after(line, "pv"));
        }
        let mut depths: Vec<_> = answer.scored().iter().map(|line| number(line, "depth")).collect();
        depths.dedup();
        assert_eq!(depths[..8], [1, 2, 3, 4, 5, 6, 7, 8]);
        let line: Vec<_> = after(answer.last_scored(), "pv").collect();
        assert_eq!((answer.best(), answer.ponder()), (line[0], Some(line[1])));
    }
}

#[test]
fn an_interrupted_search_plays_the_first_move_of_its_last_line() {
    let mut client = Client::at(KIWIPETE);
    for nodes in (1..12).map(|step| step * step * 97) {
        let answer = client.go(&format!("nodes {nodes}"));
        assert_eq!(field(answer.last_scored(), "pv"), Some(answer.best()));
        replay(KIWIPETE, [answer.best()].into_iter().chain(answer.ponder()));
    }
}

#[test]
fn a_finished_game_gets_its_score_and_no_move() {
    for (fen, score) in
        [("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "mate 0"), ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "cp 0")]
    {
        let answer = Client::at(fen).go("depth 5");
        assert_eq!(answer.score(), score);
        assert!(!answer.last_scored().contains(" pv"));
        assert_eq!(answer.0.last().unwrap(), "bestmove 0000");
    }
}

#[test]
fn mate_is_counted_in_moves_and_its_line_ends_in_mate() {
    let mut client = Client::start();
    for (fen, score, plies) in [
        ("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", "mate 2", 3),
        ("7k/8/6K1/8/8/8/8/1R6 b - - 0 1", "mate -1", 2),
        // The table now holds this mate from a ply further off.
        ("6k1/8/6K1/8/8/8/8/1R6 w - - 1 2", "mate 1", 1),
    ] {
        let answer = client.send(format!("position fen {fen}")).go("depth 12");
        let line: Vec<_> = after(answer.last_scored(), "pv").collect();
        assert_eq!((answer.score().as_str(), line.len()), (score, plies));
        assert_eq!(replay(fen, line).status(), GameStatus::Won);
    }
}

#[test]
fn there_is_no_move_to_ponder_on_after_mate() {
    assert_eq!(Client::at(MATE_IN_ONE).go("depth 3").0.last().unwrap(), "bestmove b1b8");
}

#[test]
fn a_forced_move_has_a_score_on_the_clock_too() {
    let answer = Client::at(ONE_MOVE).go("wtime 200 btime 200");
    assert_eq!(field(answer.last_scored(), "pv"), Some("h8h7"));
}

#[test]
fn multipv_prints_the_whole_sorted_set_at_each_depth() {
    let answer = Client::at(KIWIPETE).set("MultiPV", 4).go("depth 6");
    let lines = answer.scored();
    for set in lines.chunks(4) {
        let column = |name| set.iter().map(|line| number(line, name)).collect::<Vec<_>>();
        assert_eq!(column("multipv"), [1, 2, 3, 4]);
        assert!(column("cp").is_sorted_by(|better, worse| better >= worse), "{set:#?}");
        let moves: std::collections::HashSet<_> =
            set.iter().map(|line| field(line, "pv")).collect();
        assert_eq!(moves.len(), 4);
    }
    for depth in 1..=6 {
        assert!(lines.iter().filter(|line| number(line, "depth") == depth).count() >= 4);
    }
    assert_eq!(field(lines[lines.len() - 4], "pv"), Some(answer.best()));
}

#[test]
fn multipv_with_one_legal_move_is_one_line_at_full_depth() {
    let answer = Client::at(ONE_MOVE).set("MultiPV", 4).go("depth 7");
    assert!(answer.scored().iter().all(|line| number(line, "multipv") == 1));
    assert_eq!((answer.best(), answer.number("depth")), ("h8h7", 7));
}

#[test]
fn a_long_search_names_the_move_it_is_on() {
    let mut client = Client::start();
    let lines = client.send("go infinite").read_until(|line| line.contains(" currmove "));
    let progress = lines.last().unwrap();
    replay(START, field(progress, "currmove"));
    assert!((1..=20).contains(&number(progress, "currmovenumber")));
    assert!(number(progress, "nodes") > 0);
}
