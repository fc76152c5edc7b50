//! `position`: FEN, moves, draws, Chess960 and the variants.

use super::client::{Client, MATE_IN_ONE, START, assert_note, replay};

fn chess960(fen: &str) -> Client {
    let mut client = Client::start();
    client.set("UCI_Chess960", true).send(format!("position fen {fen}"));
    client
}

fn variant(name: &str, fen: &str) -> Client {
    let mut client = Client::start();
    client.set("UCI_Variant", name).send(format!("position fen {fen}"));
    client
}

fn can_play(client: &mut Client, chess_move: &str) -> bool {
    client.moves().iter().any(|legal| legal == chess_move)
}

#[test]
fn untidy_fens_are_read() {
    let mut client = Client::start();
    for tail in [
        "w K - moves",
        "w K - 0 0",
        "  w   K  -  0  1  ",
        r#"w K - bm O-O; id "x";"#,
        "w KQkq - 0 1",
        "w K d6 0 1",
    ] {
        client.send(format!("position startpos\nposition fen 4k3/8/8/8/8/8/8/4K2R {tail}"));
        assert_eq!(client.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "{tail}");
        replay("4k3/8/8/8/8/8/8/4K2R w K - 0 1", [client.go("depth 4").best()]);
    }
    client.send("position fen 4k3/8/8/8/8/8/8/4K2R w K - moves e1g1");
    assert_eq!(client.fen(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    client.send("position fen 4k3/8/8/8/8/8/8/R2K2R1 w KQ - 0 1");
    assert_eq!(client.fen(), "4k3/8/8/8/8/8/8/R2K2R1 w - - 0 1");
}

#[test]
fn a_bad_position_is_explained_and_never_searched() {
    let mut client = Client::start();
    for (words, reason) in [
        ("fen 8/8/8/8/8/8/8/4K3 w - - 0 1", "0 kings"),
        ("fen 4k3/8/8/8/8/8/8/K3K3 w - - 0 1", "2 kings"),
        ("fen P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "a8"),
        ("fen 4k3/8/8/8/7/8/8/4K3 w - - 0 1", "rank 4 has 7 squares"),
        ("fen 4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "is in check"),
        ("fen", "empty"),
        ("", "startpos or fen"),
        ("startpos e2e4", "expected moves"),
        ("startpos moves e2e4 e7e5 e4e5", r#"move 3 of the list, "e4e5", is not a legal move"#),
        ("startpos moves e4", "not a move in coordinates"),
        ("fen 4k3/8/8/8/8/8/8/K3R3 b - - moves 0000", "in check"),
    ] {
        assert_note(&client.ask(format!("position {words}")), reason);
        let answer = client.send("ucinewgame").go("depth 1");
        assert_note(&answer.0[..1], reason);
        assert_eq!(answer.0[1..], ["bestmove 0000"]);
        for command in ["d", "eval"] {
            assert_note(&client.ask(command), reason);
        }
        assert_note(&client.send("go perft 1").read_to("info"), reason);
        assert_eq!(client.send(format!("position fen {MATE_IN_ONE}")).go("depth 2").best(), "b1b8");
    }
}

#[test]
fn unreachable_positions_are_searched() {
    // The counts are python-chess's.
    for (fen, moves) in [
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 218),
        ("QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1", 265),
        ("4k3/2N3N1/8/8/8/8/8/4K3 b - - 0 1", 5),
    ] {
        let mut client = Client::at(fen);
        assert_eq!(client.moves().len(), moves, "{fen}");
        let answer = client.set("MultiPV", 256).go("depth 1");
        assert_eq!(answer.number("multipv"), moves.min(256) as i64);
        assert!(can_play(&mut client, answer.best()));
    }
}

#[test]
fn a_pass_is_a_move_in_analysis() {
    let mut client = Client::start();
    let answer = client.send("position startpos moves e2e4 0000").go("depth 4");
    replay("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2", [answer.best()]);
}

#[test]
fn a_drawn_root_still_gets_a_legal_move_after_thousands_of_plies() {
    let mut client = Client::start();
    client.send(format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(1500)));
    assert!(client.fen().ends_with(" 6000 3001"));
    replay(START, [client.go("depth 6").best()]);

    for fen in ["7k/8/8/8/8/8/8/KR6 w - - 100 90", "7k/8/8/8/8/8/8/K7 w - - 0 90"] {
        let answer = client.send(format!("position fen {fen}")).go("depth 6");
        replay(fen, [answer.best()]);
        assert_eq!(answer.score(), "cp 0");
    }
}

#[test]
fn mate_outranks_the_fifty_move_rule() {
    let answer = Client::at("7k/8/6K1/8/8/8/8/1R6 w - - 99 90").go("depth 5");
    assert_eq!((answer.best(), answer.score().as_str()), ("b1b8", "mate 1"));
}

#[test]
fn repetitions_count_the_games_history() {
    // A third occurrence, of which the first followed a double push that allowed no capture.
    for (fen, moves, best) in [
        ("4k1n1/8/8/8/8/8/4P3/Q3K1N1 w - -", "e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8", "f3g1"),
        ("4r1k1/3p4/8/4P3/8/8/8/QQ2K3 b - -", "d7d5 e1d1 g8h8 d1e1 h8g8 e1d1 g8h8 d1e1", "h8g8"),
    ] {
        let answer =
            Client::at(&format!("{fen} moves {moves}")).go(&format!("depth 5 searchmoves {best}"));
        assert_eq!(answer.score(), "cp 0");
        assert!(answer.last_scored().ends_with(&format!(" pv {best}")));
        assert_eq!(answer.ponder(), None);
    }
}

#[test]
fn castling_is_king_takes_rook_only_in_chess960() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    assert_eq!(Client::at(fen).go("depth 2 searchmoves e1g1").best(), "e1g1");
    assert_eq!(chess960(fen).go("depth 2 searchmoves e1h1").best(), "e1h1");

    for (fen, played, board) in [
        ("4k3/8/8/8/8/8/8/5K1R w H - 0 1", "f1h1", "5RK1"),
        ("4k3/8/8/8/8/8/8/5K1R w H - 0 1", "f1g1", "6KR"),
        ("4k3/8/8/8/8/8/8/6KR w H - 0 1", "g1h1", "5RK1"),
    ] {
        let after = chess960(&format!("{fen} moves {played}")).fen();
        assert_eq!(after, format!("4k3/8/8/8/8/8/8/{board} b - - 1 1"));
    }
}

#[test]
fn x_fen_and_shredder_fen_name_the_castling_rook() {
    let castles = |fen: &str, castling: &str| can_play(&mut chess960(fen), castling);
    assert!(castles("4k3/8/8/8/8/8/8/2K2R1R w F - 0 1", "c1f1"));
    assert!(!castles("4k3/8/8/8/8/8/8/2K2R1R w K - 0 1", "c1f1"));
    assert_eq!(chess960("4k3/8/8/8/8/8/8/2K2R1R w H -").fen(), "4k3/8/8/8/8/8/8/2K2R1R w K - 0 1");
    assert!(castles("6k1/8/8/8/8/8/8/1R3K2 w B - 0 1", "f1b1"));
    assert!(!castles("6k1/8/8/8/8/8/8/qR3K2 w B - 0 1", "f1b1"));
}

#[test]
fn the_variant_may_be_named_after_the_position() {
    let mut client = Client::at("4k3/8/8/8/8/8/8/5K1R w H - 0 1");
    assert!(!can_play(&mut client, "f1h1"));
    assert!(can_play(client.set("UCI_Chess960", true), "f1h1"));
    assert!(client.set("UCI_Variant", "3check").fen().contains(" K - 3+3 "));
    assert!(client.set("UCI_Variant", "standard").fen().ends_with(" K - 0 1"));
}

#[test]
fn three_check_reads_both_counters_and_plays_for_the_third_check() {
    for tail in ["1+3 0 1", "0 1 +2+0"] {
        let mut client = variant("3check", &format!("4k3/8/8/8/4N3/8/8/4K3 w - - {tail}"));
        assert_eq!(client.fen(), "4k3/8/8/8/4N3/8/8/4K3 w - - 1+3 0 1");
        let answer = client.go("depth 4");
        assert!(["e4d6", "e4f6"].contains(&answer.best()));
        assert_eq!(answer.score(), "mate 1");
    }
    let mut client = variant("3check", "4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1 moves e4f6");
    assert_eq!(client.fen(), "4k3/8/5N2/8/8/8/8/K3R3 b - - 2+3 1 1");
}

#[test]
fn king_of_the_hill_is_won_by_a_bare_king_on_a_safe_centre_square() {
    let answer = variant("kingofthehill", "7k/8/8/8/8/2K5/8/8 w - - 0 1").go("depth 4");
    assert_eq!((answer.best(), answer.score().as_str()), ("c3d4", "mate 1"));

    assert!(!can_play(&mut variant("kingofthehill", "3r3k/8/8/8/8/2K5/8/8 w - -"), "c3d4"));

    let answer = variant("kingofthehill", "7k/8/8/8/3K4/8/8/8 b - - 0 1").go("depth 4");
    assert_eq!((answer.best(), answer.score().as_str()), ("0000", "mate 0"));
}
