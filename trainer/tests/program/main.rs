//! The trainer as its users run it. The `viriformat` crate is the oracle for the data.

mod files;
mod generations;

use std::fs;
use std::path::Path;
use std::process::Command;

use lucena::search::Network;
use tempfile::tempdir;
use viriformat::chess::board::{Board, DrawType, GameOutcome};
use viriformat::dataformat::Game;

/// Runs the trainer in `folder`, and returns its exit code and all that it printed.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lucena-trainer"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn succeed(folder: &Path, arguments: &str) -> String {
    let (code, text) = run(folder, arguments);
    assert_eq!(code, 0, "{arguments}: {text}");
    text
}

fn games(mut bytes: &[u8]) -> Vec<Game> {
    std::iter::from_fn(|| {
        (!bytes.is_empty()).then(|| Game::deserialise_from(&mut bytes, Vec::new()).unwrap())
    })
    .collect()
}

fn training_losses(text: &str) -> Vec<f64> {
    text.lines()
        .filter_map(|line| line.split_once(" in training")?.0.rsplit(' ').next()?.parse().ok())
        .collect()
}

#[test]
fn self_play_is_seeded_legal_and_readable_by_other_trainers() {
    let folder = tempdir().unwrap();
    let generate = |name: &str, seed: u64, threads: u32| {
        let flags = format!("--output {name} --seed {seed} --threads {threads}");
        let text = succeed(folder.path(), &format!("datagen --positions 3000 --nodes 100 {flags}"));
        assert!(text.contains("a second"), "{text}");
        fs::read(folder.path().join(format!("{name}/lucena-{seed}-0000.vf"))).unwrap()
    };
    let bytes = generate("first", 1, 1);
    assert_eq!(bytes, generate("again", 1, 1));
    assert_ne!(bytes[..64], generate("first", 2, 1)[..64]);
    let mut first_game = Vec::new();
    games(&bytes)[0].serialise_into(&mut first_game).unwrap();
    assert!(generate("threads", 1, 2).windows(first_game.len()).any(|game| game == first_game));

    let mut positions = 0;
    for game in games(&bytes) {
        let mut board = game.initial_position();
        for chess_move in game.moves() {
            assert!(board.legal_moves().contains(&chess_move), "{chess_move:?} in {board}");
            board.make_move_simple(chess_move);
            positions += 1;
        }
    }
    assert!(positions >= 3000);

    let (code, text) = run(folder.path(), "datagen --output first --seed 1");
    assert!(code == 1 && text.contains("choose another"), "{text}");
    assert_eq!(bytes, fs::read(folder.path().join("first/lucena-1-0000.vf")).unwrap());
}

#[test]
fn special_moves_written_by_the_oracle_are_read() {
    let mut board = Board::new();
    board.set_from_fen("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", false).unwrap();
    let mut game = Game::new(&board);
    for text in ["e5d6", "e8g8", "b7a8n", "f8a8", "e1c1"] {
        let chess_move = board.parse_uci(text).unwrap();
        game.add_move(chess_move, 10);
        board.make_move_simple(chess_move);
    }
    game.set_outcome(GameOutcome::Draw(DrawType::Adjudication));
    let mut bytes = Vec::new();
    (0..2).for_each(|_| game.serialise_into(&mut bytes).unwrap());
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("other.vf"), bytes).unwrap();
    let text = succeed(folder.path(), "tune other.vf --output tables.rs");
    assert!(text.contains("10 positions, 4 quiet"), "{text}");
}

#[test]
fn training_learns_from_merged_and_cut_off_shards_and_can_go_on() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    for seed in [1, 2] {
        succeed(
            at,
            &format!(
                "datagen --output data --positions 10000 --nodes 30 --threads 1 --seed {seed}"
            ),
        );
    }
    let shard = at.join("data/lucena-2-0000.vf");
    let bytes = fs::read(&shard).unwrap();
    fs::write(&shard, &bytes[..bytes.len() - 7]).unwrap();

    let train = "train data --output new.nnue --batch 256 --result-weight 0 --foresight 0 --seed 1";
    let text = succeed(at, &format!("{train} --hidden 64 --epochs 6"));
    assert!(
        text.contains("lucena-2-0000.vf: the game at byte") && text.contains("cut off"),
        "{text}"
    );
    let losses = training_losses(&text);
    assert!(losses.len() == 6 && losses[5] < losses[0] / 2.0, "{text}");
    Network::load(at.join("new.nnue")).unwrap();

    let text = succeed(at, &format!("{train} --resume --epochs 7"));
    assert!(text.starts_with("epoch 7:"), "{text}");
    // The shipped network played these games, so it starts far ahead of one that is new to them.
    let text = succeed(at, &format!("{train} --from shipped --epochs 1 --rate 0.0001"));
    assert!(training_losses(&text)[0] < losses[0] / 2.0, "{text}");

    let text = succeed(at, "tune data --output tables.rs --seed 1");
    assert_eq!(training_losses(&text).len(), 4);
    assert!(fs::read_to_string(at.join("tables.rs")).unwrap().contains("TUNED_VALUES"));
}

#[test]
fn scores_are_scaled_to_the_results_unless_their_scale_is_to_be_kept() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    // Half a pawn is far too modest a score for a side that never loses.
    let games = ["1-0", "1-0", "1/2-1/2"].map(|end| format!("1. e4 {{+0.50}} {end}\n\n"));
    fs::write(at.join("games.pgn"), games.concat().repeat(1000)).unwrap();
    let factor = |flag: &str| -> f64 {
        let text = succeed(at, &format!("train games.pgn --output new.nnue --epochs 1 {flag}"));
        let (_, rest) = text.split_once("scores times ").unwrap();
        rest.lines().next().unwrap().parse().unwrap()
    };
    assert!(factor("--seed 1") > 2.0);
    assert_eq!(factor("--keep-scale"), 1.0);
}

#[test]
fn bad_input_is_named() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("noise.vf"), [[7; 40], [0; 40]].concat()).unwrap();
    fs::write(folder.path().join("games.pgn"), "1. e4 {+0.20} Ke3 1-0").unwrap();
    fs::write(
        folder.path().join("kingless.epd"),
        "4k3/8/8/8/8/8/8/4K3 w - -\n8/8/8/8/8/8/8/8 w - -",
    )
    .unwrap();
    fs::write(folder.path().join("3check.epd"), "4k3/7p/8/8/8/8/7P/4K3 w - - 3+3 0 1").unwrap();
    let crowded = "rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/RNBQKBNR w KQkq -";
    fs::write(folder.path().join("crowded.epd"), crowded).unwrap();
    for (arguments, expected_code, message) in [
        ("train missing --output a", 1, "cannot read missing"),
        ("train noise.vf --output a", 1, "at byte 0 is left out"),
        ("train games.pgn --output a", 1, "games.pgn: game 1"),
        ("train noise.vf --output no/folder/a", 1, "cannot write no/folder/a"),
        ("train noise.vf --output a --hidden 100", 1, "multiple of 64"),
        ("train noise.vf --output a --from noise.vf", 1, "not a Lucena network"),
        ("train noise.vf --output a --resume", 1, "cannot resume from a.checkpoint"),
        ("datagen --output data --network missing", 1, "cannot load missing"),
        ("datagen --output data --book missing", 1, "missing"),
        ("datagen --output data --book kingless.epd", 1, "line 2"),
        ("datagen --output data --book 3check.epd", 1, "it is a game of"),
        ("datagen --output data --book crowded.epd", 1, "more than 32 pieces"),
        ("datagen --output data --book games.pgn", 1, "one FEN or EPD a line"),
        ("datagen --output data --book .", 1, "not a plain file"),
        ("improve run --book kingless.epd", 1, "line 2"),
        ("train noise.vf --output a --tolerance 0", 2, "from 0.001 to 1"),
        ("datagen --output data --threads 0", 2, "--threads"),
        ("tune noise.vf --output a --result-weight 2", 2, "from 0 to 1"),
    ] {
        let (code, text) = run(folder.path(), arguments);
        assert!(code == expected_code && text.contains(message), "{arguments}: {code}, {text}");
    }
}
