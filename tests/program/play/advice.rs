//! Hints, evaluations, threats, pauses and reviews.

use std::fs;

use lucena::search::Opponent;

use super::{ENDLESS, Home, assert_says, play};
use crate::support::test_data;

const SCHOLAR: &str = "e4, e5, Bc4, Nc6, Qh5";

#[test]
fn a_hint_gives_its_line_and_eval_the_standing() {
    assert_says(
        &play("--fen r6k/6pp/8/6N1/2Q5/8/8/6K1_w --no-board", "hint, eval"),
        &["Hint for White: Nf7+. The line is 1. Nf7+ Kg8 2. Nh6+", "White can force mate in 4."],
    );
    assert_says(
        &play("--two-players --no-board", "e4, e5, Qh5, Nc6, Qxe5, Nxe5, eval"),
        &["Black is winning (-"],
    );
}

#[test]
fn threats_are_named_and_not_made_up() {
    let threat = |moves: &str| play("--two-players --no-board", &format!("{moves}, threat"));
    assert_says(&threat(SCHOLAR), &["White threatens mate in 1: Qxf7#."]);
    assert_says(&threat("e4, e5, Qh5, Nf6"), &["Black threatens to win material: Nxh5"]);
    assert_says(&threat("e4, e5, Nf3"), &["White threatens to ", ": Nxe5"]);
    assert_says(&threat("e4"), &["White has no direct threat."]);
    assert_says(&threat("e4, f5, Qh5"), &["Black is in check"]);
}

#[test]
fn the_strength_changes_by_level_rating_or_depth() {
    assert_says(
        &play("--no-board", "elo 1500, depth 2, elo 5, depth, new"),
        &["at Elo 1500.", "at depth 2.", "from 600 to 2800", "from 1 to 160", "Lucena (depth 2)"],
    );
}

#[test]
fn a_depth_is_told_with_its_rating_wherever_it_is_chosen() {
    let &[first, .., last] = Opponent::DEPTH_RATINGS else { panic!("depths are rated") };
    assert_says(
        &play("--no-board --depth 1", "depth 12, depth 13"),
        &[
            &format!("Depth 1 plays at about Elo {first}."),
            &format!("Depth 12 plays at about Elo {last}."),
            &format!("Depth 13 plays above Elo {last}."),
        ],
    );
    assert_says(&play("--help", ""), &[&format!("Elo   {first} "), &format!(" {last}\n")]);
    assert_says(&play("--no-board", "level 9"), &["Level 3 plays at about Elo 1080.", "Elo 2100."]);
    assert!(!play("--two-players --depth 1", "").contains("Elo"));
    assert!(Opponent::DEPTH_RATINGS.is_sorted());
}

#[test]
fn a_pause_stops_the_clock_and_the_engine() {
    let home = Home::new();
    let mut game = home.start(&format!("{ENDLESS} --time 600+0 --no-board"));
    game.ask("a3", "White plays a3");
    game.ask("pause", "paused");
    game.ask("level 1\nsave first.pgn", "Saved");
    game.ask("eval\nsave second.pgn", "Saved");
    assert!(home.read("first.pgn").contains("BlackTimeLeft"));
    assert_eq!(home.read("first.pgn"), home.read("second.pgn"));
    game.ask("resume", "Black plays");
}

#[test]
fn resigning_against_a_bare_king_is_a_draw_that_is_stored_by_name() {
    let home = Home::new();
    let output = home.play("--fen 4k3/8/8/8/8/8/8/R3K3_w", "resign, save game.pgn");
    assert_says(&output, &["resigned, but the other could not have won. 1/2-1/2"]);
    let reworded = home.read("game.pgn").replace("one side resigned", "abbandono");
    fs::write(home.path("game.pgn"), reworded).unwrap();
    assert_says(&home.play("--load game.pgn", ""), &["one side resigned"]);
}

#[test]
fn a_review_explains_an_error_judges_tries_and_writes_the_page() {
    let home = Home::new();
    fs::write(home.path("taken.html"), "precious").unwrap();
    let game = "[White \"Lucena (level 3)\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
    fs::write(home.path("game.pgn"), game).unwrap();
    let output = home.play(
        "--load game.pgn --ascii",
        "next, review, d6, Ke5, retry, g6, answer, next, page taken.html, no, page game.html, \
         save game.html, no, done, history",
    );
    assert_says(
        &output,
        &[
            "Type review",
            "Type review first",
            "Opening: King's Pawn Game: Wayward Queen Attack (C20).",
            "Black: accuracy",
            "Error 1 of 1.",
            "8  r n b k q b . r",
            "3... Nf6?? Allows mate in 1. Then comes 4. Qxf7#.",
            "3... d6: That is a blunder. Allows mate in 1.",
            "Illegal move",
            "Find a better move for Black.",
            "3... g6: That is ",
            "Better was 3... ",
            "That was the last error",
            "Not saved",
            "Saved to game.html",
            "game.html already exists",
            "3. Bc4 Nf6 4. Qxf7#",
        ],
    );
    assert!(!output.contains("g6: That is a") && !output.contains("White: accuracy"), "{output}");
    assert!(home.read("game.html").contains("Allows mate in 1."));
    assert_eq!(home.read("taken.html"), "precious");
}

#[test]
fn an_unfinished_game_is_paused_for_its_review_and_goes_on_after_it() {
    assert_says(
        &play("--two-players --no-board", "review, e4, review, e5, done, e5"),
        &["no move to review", "paused", "no errors", "leave the review", "closed", "plays e5"],
    );
}

#[test]
fn a_folder_without_tablebases_is_refused() {
    assert!(Home::new().run("--syzygy absent", "").failure(1).contains("absent"));
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn advice_comes_from_the_tablebases() {
    let home = Home::new();
    let mut command = home.command("--fen 8/8/8/4k3/8/8/8/KBN5_w --syzygy");
    let output = crate::support::finish(command.arg(test_data("syzygy")), "eval").success();
    assert_says(&output, &["White wins with best play, by the tablebases."]);
}

#[test]
fn a_review_names_the_better_move_only_with_the_answer() {
    let home = Home::new();
    let game = "[FEN \"2q1k3/pp6/8/8/4N3/8/PP4PP/R5K1 w - - 0 1\"]\n1. h3 *";
    fs::write(home.path("game.pgn"), game).unwrap();
    let output = home.play("--load game.pgn --two-players", "review, a3, retry, review, answer");
    let (before, after) = output.split_once("Better was").unwrap();
    assert_says(before, &["1. h3?? Misses a fork", "1. a3: That is a blunder"]);
    assert!(!before.contains("d6"), "{output}");
    assert_says(after, &["1. Nd6+", "Misses a fork", "Nd6+"]);
}
