//! `--odds`.

use super::{ENDLESS, Home, assert_says, play};

const WITHOUT_KNIGHT: [&str; 2] = [
    "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1",
];

#[test]
fn the_engine_gives_the_customary_piece() {
    for (piece, fen) in [
        ("pawn", "rnbqkbnr/ppppp1pp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"),
        ("knight", WITHOUT_KNIGHT[0]),
        ("rook", "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk -"),
        ("queen", "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"),
    ] {
        let output = play(&format!("--odds {piece}"), "fen, Nf3");
        assert_says(&output, &[&format!("{piece} odds"), fen, "Black plays"]);
    }
}

#[test]
fn odds_follow_the_engine_through_saves_and_new_games() {
    let home = Home::new();
    home.play("--odds knight", "e4, save odds.pgn, new black, save black.pgn");
    assert!(home.read("odds.pgn").contains(WITHOUT_KNIGHT[0]));
    assert!(home.read("black.pgn").contains(WITHOUT_KNIGHT[1]));
    let output = home.play("--load odds.pgn", "undo, fen, new, fen");
    assert_says(&output, &["knight odds", WITHOUT_KNIGHT[0], "knight odds", WITHOUT_KNIGHT[0]]);
    home.play("--resume", "new black, save again.pgn");
    assert!(home.read("again.pgn").contains(WITHOUT_KNIGHT[1]));

    // A game without odds is loaded as it is.
    home.play("", "e4, save level.pgn");
    assert_says(&home.play("--odds queen", "load level.pgn, undo, fen"), &[super::START]);
}

#[test]
fn other_starts_lose_the_nearest_piece_that_can_go() {
    let fen = |flags: &str| play(&format!("{flags} --no-board"), "fen");
    let shuffled = fen(
        "--odds rook --variant chess960 --fen bnrkqrnb/pppppppp/8/8/8/8/PPPPPPPP/BNRKQRNB_w_KQkq",
    );
    assert_says(&shuffled, &["bn1kqrnb/pppppppp/8/8/8/8/PPPPPPPP/BNRKQRNB w "]);
    assert_says(&fen("--odds queen --variant 3check"), &["rnb1kbnr/", " 3+3 "]);
    // The f-pawn shields its king.
    let shielded = fen("--odds pawn --fen 4k3/p4p2/8/7B/8/8/8/4K3_w");
    assert_says(&shielded, &["4k3/5p2/8/7B/8/8/8/4K3 w"]);
}

#[test]
fn odds_that_cannot_be_given_are_refused() {
    let (home, start) = (Home::new(), "--fen 3qk3/8/8/8/8/8/P7/4K3_w");
    let refusal = home.run(&format!("--odds rook {start}"), "").failure(1);
    assert!(refusal.contains("as Black, has no rook"), "{refusal}");
    let output = home.play(&format!("--odds queen {start} {ENDLESS}"), "new black, new, fen");
    assert_says(&output, &["as White, has no queen", "You play White", "4k3/8/8/8/8/8/P7/4K3"]);
    for flag in ["--two-players", "--watch", "--resume", "--load game.pgn"] {
        assert!(home.run(&format!("--odds pawn {flag}"), "").failure(2).contains("--odds"));
    }
}
