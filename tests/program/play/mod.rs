//! `lucena play`, line by line.

mod advice;
mod archive;
mod odds;
mod screen;

use std::collections::HashSet;
use std::fs;

use crate::home::{Home, assert_says};
use crate::support::{finish, lucena};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// After 1.a3 the engine is out of its book, and at this depth it never replies.
const ENDLESS: &str = "--depth 100";

fn play(flags: &str, input: &str) -> String {
    Home::new().play(flags, input)
}

#[test]
fn with_no_flags_the_engine_answers_each_move_of_a_script() {
    let output = play("", "Nf3, Ng1");
    assert_says(
        &output,
        &[
            "You play White against Lucena (level 3).",
            "♜ ♞ ♝",
            "White plays Nf3",
            "Black plays",
            "White plays Ng1",
            "Black plays",
        ],
    );
}

#[test]
fn captures_checks_and_results_are_said_in_words() {
    let output = play(
        "--two-players --ascii",
        "e4, e5, Bc4, Nc6, Qh5, Nf6, Qxf7, a6, hint, moves, draw, resign, undo, redo",
    );
    let mut expected = vec![
        "White plays Qxf7#, capturing a pawn. Checkmate.",
        "8  r . b q k b . r",
        "White wins by checkmate. 1-0",
    ];
    expected.extend(["The game is over."; 5]);
    expected.extend(["White's Qxf7# is taken back.", "White to move.", "White wins by checkmate."]);
    assert_says(&output, &expected);
    assert!(output.is_ascii());
}

#[test]
fn bad_lines_are_explained_and_the_game_goes_on() {
    let mut input =
        b"\xef\xbb\xbfBc4\r\nudno\r\xff\x1b[2J\nsave\nlevel 11\nload absent.pgn\n\n".to_vec();
    input.extend(vec![b'e'; 1 << 20]);
    input.extend(b"\n  FEN  ");
    let output = finish(&mut Home::new().command("--two-players"), input).success();
    assert_says(
        &output,
        &[
            "blocked by the piece on e2",
            "Type help",
            "is not a move",
            "Name a file",
            "from 0 to 10",
            "Cannot load absent.pgn",
            "is not a move",
            START,
        ],
    );
    assert!(!output.contains('\u{1b}') && output.len() < 2000);
}

#[test]
fn the_commands_that_only_tell() {
    let output = play(
        "--no-board --ascii --fen 7k/8/6K1/8/8/8/8/1R6_w",
        "hint, moves, pieces, flip, help, quit, fen",
    );
    assert_says(
        &output,
        &[
            "Hint for White: Rb8#.",
            "Kf5 Kf6 Kf7 Kg5 Kh5 Kh6 Ra1",
            "White: king g6; rook b1.",
            "h g f e d c b a",
            "undo, redo",
        ],
    );
    assert!(!output.contains("a b c") && !output.contains("7k/8"));
}

#[test]
fn a_bare_promotion_asks_for_the_piece() {
    let output = play(
        "--two-players --fen 7k/P7/8/8/8/8/7p/K7_w",
        "a8, r, Kg7, Ra7, Kg6, Kb2, h2h1, knight, history",
    );
    assert_says(&output, &["Promote to which piece?", "1. a8=R+ Kg7 2. Ra7+ Kg6 3. Kb2 h1=N"]);
}

#[test]
fn against_the_engine_undo_and_redo_take_both_moves() {
    let output = play("--level 1", "e4, undo, fen, undo, redo, history, resign, new black");
    assert_says(
        &output,
        &[
            "Black plays",
            "is taken back",
            "White's e4 is taken back",
            START,
            "no move to take back",
            "White plays e4",
            "Black plays",
            "1. e4 ",
            "Black wins by resignation. 0-1",
            "You play Black",
            "White plays",
        ],
    );
}

#[test]
fn commands_work_while_the_engine_thinks() {
    let home = Home::new();
    let mut game = home.start(ENDLESS);
    game.ask("a3", "White plays a3");
    game.ask("fen", "P7/1PPPPPPP/RNBQKBNR b");
    game.ask("hint", "Hint for Black");
    game.ask("save game.pgn", "Saved");
    game.ask("undo", "White's a3 is taken back");
    game.ask("fen", START);
    game.ask("a3\nquit", "--resume");
    assert!(game.child.wait().unwrap().success());
    assert!(home.read("game.pgn").contains("1. a3 *"));
}

#[test]
fn draws_are_claimed_offered_and_answered() {
    let shuffle = "Nf3, Nf6, Ng1, Ng8, ".repeat(2);
    assert_says(
        &play("--two-players", &format!("{shuffle}draw")),
        &["can be claimed", "Draw by threefold repetition. 1/2-1/2"],
    );
    assert_says(
        &play("--two-players", "draw, no, e4, draw, yes"),
        &["Black, do you accept", "Black declines", "White, do you accept", "Draw by agreement"],
    );
    assert_says(&play("", "draw"), &["Black declines the draw."]);
    assert_says(&play("--fen 4k3/8/8/8/8/8/8/R3K3_w", "draw"), &["Draw by agreement"]);
}

#[test]
fn a_flag_falls_while_nothing_is_typed() {
    Home::new().start("--time 0.005+0").ask("", "Black wins on time. 0-1");
}

#[test]
fn saves_never_replace_another_file_without_asking() {
    let home = Home::new();
    fs::write(home.path("my notes.txt"), "precious").unwrap();
    let output = home.play("--two-players", "e4, save my notes.txt, no, save my notes.txt, e5, save ., save no/such.pgn, save my notes.txt");
    assert_says(
        &output,
        &[
            "already exists. Replace it?",
            "Not saved.",
            "Not saved.",
            "Black plays e5",
            "not a regular file",
            "Cannot save to no/such.pgn",
        ],
    );
    assert_eq!(home.read("my notes.txt"), "precious");

    let output = home.play(
        "--two-players --name A\"da --name Bo",
        "e4, save \"my notes.txt\", yes, c5, save my notes.txt, new, save my notes.txt",
    );
    assert_eq!(output.matches("Replace it?").count(), 2, "{output}");
    assert_says(
        &home.read("my notes.txt"),
        &["[White \"A\\\"da\"]", "[Black \"Bo\"]", "1. e4 c5 *"],
    );
}

#[test]
fn a_loaded_game_goes_on_and_keeps_its_notes() {
    let home = Home::new();
    fs::write(home.path("old.pgn"), "[White \"Morphy\"]\n\n1. e4 {best by test} *\n\n1. d4 *")
        .unwrap();
    let output = home.play("--load old.pgn --elo 900", "e5, save new.pgn");
    assert_says(
        &output,
        &["the first game of old.pgn", "You play Black against Lucena (Elo 900)", "White plays"],
    );
    assert_says(&home.read("new.pgn"), &["Morphy", "{best by test} 1... e5 2."]);
    assert_says(
        &home.play("", "load new.pgn, history"),
        &["You play Black against Lucena (Elo 900)", "1. e4 e5 2."],
    );
}

#[test]
fn resume_brings_back_moves_clocks_and_level_after_a_kill() {
    let home = Home::new();
    assert!(home.run("--resume", "").failure(1).contains("no game to resume"));
    let mut game = home.start("--level 2 --color black --time 600+3150 --variant 3check");
    game.ask("", "Black to move");
    game.ask("Nc6", "Black to move");
    let fen = game.ask("fen", "KQkq");
    drop(game);

    // Starting and leaving another game does not lose it.
    home.play("", "quit");
    assert_says(
        &home.play("--resume", "fen"),
        &["You play Black against Lucena (level 2)", "Time: White 11:4", "Black 10:5", &fen],
    );
    assert_says(&home.play("--resume --level 5", ""), &["(level 5)"]);
}

#[test]
fn piped_input_is_decoded_as_files_are() {
    let script = "e4\r\nsave Réti.pgn\r\n";
    let utf16 = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = script.chars().map(|character| character as u8).collect::<Vec<u8>>();
    for input in [utf16, windows] {
        let home = Home::new();
        finish(&mut home.command("--two-players"), input).success();
        assert!(home.read("Réti.pgn").contains("1. e4 *"));
    }
}

#[test]
fn games_vary_unless_seeded_and_every_variant_is_played_out() {
    for flags in [
        "--depth 1 --fen 6k1/5ppp/8/8/8/8/5PPP/RR4K1_b",
        "--level 1 --variant chess960",
        "--level 0 --variant 3check",
        "--depth 2 --variant kingofthehill",
    ] {
        let watch = |seed: &str| play(&format!("--watch --no-board {flags} {seed}"), "");
        let game = watch("--seed 1");
        assert!(
            ["1-0", "0-1", "1/2-1/2"].iter().any(|result| game.trim_end().ends_with(result)),
            "{game}"
        );
        if flags.contains("--depth") {
            assert_eq!(game, watch("--seed 1"));
            assert_ne!(game, watch("--seed 2"));
        }
    }
    let replies = (0..12).map(|_| play("--depth 1 --color black --no-board", "Nf6, Ng8"));
    assert!(replies.collect::<HashSet<_>>().len() > 1);
}

#[test]
fn the_engine_follows_a_given_book() {
    let home = Home::new();
    fs::write(home.path("odd.pgn"), "1. h4 a5 2. Rh3 *").unwrap();
    finish(
        lucena(["book", "make", "odd.pgn", "--output", "odd.bin"]).current_dir(home.path("")),
        "",
    )
    .success();
    assert_says(&home.play("--book odd.bin --color black", ""), &["White plays h4"]);
    assert_says(&home.play("--resume", "a5"), &["White plays Rh3"]);
    assert!(home.run("--book odd.pgn", "").failure(1).contains("cannot use the book odd.pgn"));
}

#[test]
fn bad_flags_are_refused() {
    let home = Home::new();
    for flags in [
        "--level 11",
        "--elo 1",
        "--depth 0",
        "--level 1 --depth 2",
        "--time soon",
        "--watch --two-players",
        "--resume --fen x",
    ] {
        home.run(flags, "").failure(2);
    }
    assert!(home.run("--fen 8/8/8/8/8/8/8/8_w", "").failure(1).contains("kings"));
    fs::write(home.path("bad.pgn"), "1. e4 e4 *").unwrap();
    assert!(home.run("--load bad.pgn", "").failure(1).contains("line 1"));
}

#[test]
fn a_file_is_loaded_in_a_named_encoding_and_its_flaws_are_told() {
    let home = Home::new();
    fs::write(home.path("old.pgn"), b"[White \"\xd2\xe0\xeb\xfc\"]\n\n1. e4 (1. e5) e5 *").unwrap();
    let output = home.play("--load old.pgn --encoding cp1251", "save new.pgn");
    assert_says(&output, &["Loaded old.pgn", "ine 3"]);
    assert_says(&home.read("new.pgn"), &["Таль"]);
}

#[test]
fn fairy_pieces_are_drawn_named_explained_and_promoted_to() {
    let home = Home::new();
    let output = home.play(
        "--two-players --variant amazon --fen 4k3/1P6/8/8/8/8/8/4K1a1_w",
        "rules, pieces, Kd2, Ag5, Kc2, Ac5, Kb1, Ac8, bxc8, amazon",
    );
    assert_says(
        &output,
        &[
            "♔ · a ·",
            "The amazon:",
            "amazon g1",
            "(amazon, ",
            "capturing an amazon, promoting to an amazon",
        ],
    );
    let engine = "--variant amazon --fen 7k/1P6/8/8/8/8/8/4K3_w --color black --depth 3";
    assert_says(&home.play(engine, ""), &["promoting to an amazon"]);
}

#[test]
fn a_game_of_a_variant_from_a_file_opens_again_with_or_without_it() {
    let home = Home::new();
    fs::write(home.path("mine.ini"), "[camels:chess]\ncustomPiece1 = n:C\n").unwrap();
    fs::write(home.path("named.pgn"), "[Variant \"camels\"]\n\n1. Nc4 *").unwrap();
    assert!(home.run("--load named.pgn", "").failure(1).contains("camels"));
    assert_says(
        &home.play("--load named.pgn --variant-file mine.ini --two-players", "Nf5"),
        &["Black plays Nf5"],
    );

    home.play("--variant-file mine.ini --variant camels --two-players", "Nh4, save game.pgn");
    fs::remove_file(home.path("mine.ini")).unwrap();
    for flags in ["--resume", "--load game.pgn"] {
        assert_says(
            &home.play(flags, "Nf6, Na5, history, rules"),
            &["the camel does not move that way", "1. Nh4 Na5", "The camel:"],
        );
    }
}
