//! The names of openings.

use std::fs::File;
use std::time::Instant;

use lucena::game::pgn::{Reader, Record};
use lucena::game::{Game, Opening};

use crate::support::test_data;

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn named(text: &str) -> Option<String> {
    record(text).opening().as_ref().map(Opening::to_string)
}

/// The tags of a loaded game, once some plies are taken back and others played.
fn tags_after(text: &str, undone: usize, moves: &str) -> [Option<String>; 3] {
    let (mut game, now) = (Game::from_pgn(&record(text)), Instant::now());
    (0..undone).for_each(|_| drop(game.undo(now).unwrap()));
    moves.split_whitespace().for_each(|text| drop(game.play(text, now).unwrap()));
    let tags = game.to_pgn(now).tags;
    ["ECO", "Opening", "Variation"].map(|name| tags.get(name).map(str::to_owned))
}

#[test]
fn the_last_named_position_counts_in_any_order_of_moves() {
    let nimzo = Some("Nimzo-Indian Defense (E20)");
    assert_eq!(named("1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 *").as_deref(), nimzo);
    assert_eq!(named("1. c4 e6 2. Nc3 Bb4 3. d4 Nf6 4. h4 h5 *").as_deref(), nimzo);
    // The last move is a double step in one order only, and nothing can take en passant.
    assert_eq!(named("1. d4 e6 2. e4 d5 3. e5 *"), named("1. e4 e6 2. e5 d5 3. d4 *"));
    let benoni = "1. d4 Nf6 2. c4 e6 3. Nf3 c5 4. d5 exd5 5. cxd5 g6 6. Nc3 d6 *";
    assert_eq!(named(benoni).as_deref(), Some("Benoni Defense: Modern Variation (A61)"));
    assert!(named("1. d4 Nf6 2. Bf4 g6 *").unwrap().contains("London"));
    assert_eq!(named("*"), None);
    assert_eq!(named("[Variant \"kingofthehill\"]\n1. e4 c5 *"), None);
    let set_up = "[FEN \"rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"]\n2. h4 *";
    assert_eq!(named(set_up).as_deref(), Some("Sicilian Defense (B20)"));
}

#[test]
fn only_missing_tags_are_written() {
    let mut game = record("[ECO \"B21\"]\n[Opening \"?\"]\n1. e4 c5 *");
    game.name_opening();
    assert_eq!(game.tags.get("ECO"), Some("B21"));
    assert_eq!(game.tags.get("Opening"), Some("Sicilian Defense"));
}

#[test]
fn a_saved_name_follows_the_game_and_an_authors_stays_while_it_is_true() {
    let tags = |values: [&str; 3]| values.map(|text| (!text.is_empty()).then(|| text.to_owned()));
    let ours = "[ECO \"B00\"]\n[Opening \"King's Pawn Game\"]\n1. e4 *";
    assert_eq!(tags_after(ours, 0, "c6"), tags(["B10", "Caro-Kann Defense", ""]));
    assert_eq!(tags_after(ours, 1, ""), tags(["", "", ""]));

    let theirs = "[ECO \"B20\"]\n[Opening \"Sizilianisch\"]\n[Variation \"Offen\"]\n1. e4 c5 *";
    assert_eq!(tags_after(theirs, 0, "c3"), tags(["B20", "Sizilianisch", "Offen"]));
    assert_eq!(tags_after(theirs, 1, "e6"), tags(["C00", "French Defense", ""]));
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_family_agrees_with_lichess_in_nine_games_of_ten() {
    for name in ["pgn/lichess-large.pgn", "pgn/lichess-clocks.pgn"] {
        let (mut games, mut agreed) = (0, 0);
        for record in Reader::new(File::open(test_data(name)).unwrap()).map(Result::unwrap) {
            let stated = record.tags.get("Opening").unwrap();
            let family = stated.split([':', ',', '#']).next().unwrap().trim();
            games += 1;
            agreed += usize::from(record.opening().map(Opening::family) == Some(family));
        }
        eprintln!("{name}: {agreed} of {games}");
        assert!(games > 400 && agreed * 10 >= games * 9, "{name}: {agreed} of {games}");
    }
}
