//! `lucena pgn list`, and what python-chess makes of the PGN that we write.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use lucena::game::Game;
use lucena::game::pgn::Reader;
use lucena::movegen::{Position, Variant};

use crate::support::{finish, lucena, run, test_data};

fn public_files() -> Vec<PathBuf> {
    let paths = fs::read_dir(test_data("pgn")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "pgn")).collect();
    assert!(!files.is_empty());
    files
}

/// Has python-chess read each game, and print it in its own SAN with all that is said about it.
fn as_python_chess_reads(pgn: &str) -> String {
    const SCRIPT: &str = "
import sys, chess.pgn
sys.stdin.reconfigure(encoding='utf-8')
sys.stdout.reconfigure(encoding='utf-8')
while game := chess.pgn.read_game(sys.stdin):
    assert not game.errors, game.errors
    print(' '.join(game.accept(chess.pgn.StringExporter(columns=None)).split()))
";
    finish(Command::new("python3").args(["-c", SCRIPT]), pgn).success()
}

#[test]
fn standard_input_is_listed_past_a_bad_game() {
    let input = "[White \"A\tB\"]\n[Date \"2026.01.02\"]\n\n1. e4 1-0\n\n1. e5 0-1\n\n1. Nf3 d5 *";
    let finished = finish(&mut lucena(["pgn", "list", "-"]), input);
    let rows = [
        "index\tplies\tfinal_fen\tresult\twhite\tblack\tdate\tevent",
        "1\t1\trnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\t1-0\tA B\t?\t2026.01.02\t?",
        "3\t2\trnbqkbnr/ppp1pppp/8/3p4/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2\t*\t?\t?\t?\t?",
    ];
    assert_eq!(finished.stdout.lines().collect::<Vec<_>>(), rows);
    assert_eq!(
        finished.failure(1),
        "standard input: game 2, line 6: 1. e5: a pawn does not move that way\n\
         error: standard input: 1 of 3 games could not be read\n"
    );
}

#[test]
fn empty_input_gets_a_header_and_a_remark() {
    let finished = run(["pgn", "list", "-"]);
    assert_eq!(finished.stderr, "standard input: there is no game in it\n");
    assert_eq!(finished.success().lines().count(), 1);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for path in ["no-such-file.pgn", "."] {
        assert!(run(["pgn", "list", path]).failure(1).contains(&format!("cannot read {path}: ")));
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_public_files_are_listed_as_python_chess_lists_them() {
    let columns = |table: String| -> Vec<Vec<String>> {
        table.lines().map(|row| row.split('\t').take(4).map(str::to_owned).collect()).collect()
    };
    for path in public_files() {
        let listed = columns(run(["pgn", "list", path.to_str().unwrap()]).success());
        let expected = columns(fs::read_to_string(path.with_extension("expected.tsv")).unwrap());
        assert_eq!(listed.len(), expected.len(), "{path:?}");
        listed
            .iter()
            .zip(&expected)
            .for_each(|(row, expected)| assert_eq!(row, expected, "{path:?}"));
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_public_files_survive_loading_and_saving() {
    for path in public_files() {
        for record in Reader::new(File::open(&path).unwrap()).take(400).map(Result::unwrap) {
            let saved = Game::from_pgn(&record).to_pgn(Instant::now()).to_string();
            assert_eq!(Reader::new(saved.as_bytes()).next().unwrap().unwrap(), record, "{path:?}");
        }
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA and python-chess"]
fn python_chess_reads_the_same_from_our_copy_as_from_the_original() {
    let names = [
        "anastasian-lewis",
        "chess960-rapid-wch",
        "chesscom-clocks",
        "lichess-study-wcc-2023",
        "lichess-threecheck",
        "linares-2002-annotated",
    ];
    let read = |name| fs::read(test_data(&format!("pgn/{name}.pgn"))).unwrap();
    let original = names.map(|name| String::from_utf8_lossy(&read(name)).into_owned()).join("\n\n");
    let copy: String =
        Reader::new(original.as_bytes()).map(|game| game.unwrap().to_string()).collect();
    let [original, copy] = [original, copy].map(|text| as_python_chess_reads(&text));
    assert_eq!(copy.lines().count(), 100);
    copy.lines().zip(original.lines()).for_each(|(copy, original)| assert_eq!(copy, original));
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_writes_the_same_san_for_games_of_every_variant() {
    let starts = Variant::NAMED.iter().map(|&variant| Position::start(variant));
    let starts =
        starts.chain([0, 300, 959].map(|number| Position::chess960_start(number).unwrap()));
    let mut saved = Vec::new();
    for (seed, start) in starts.cycle().take(28).enumerate() {
        let mut game = Game::new(start, None);
        while game.outcome().is_none() {
            let moves = game.position().legal_moves();
            let pick = (game.position().key() >> seed) as usize % moves.len();
            game.play(moves[pick], Instant::now()).unwrap();
        }
        saved.push(game.to_pgn(Instant::now()).to_string());
    }
    let ours = saved.iter().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    assert_eq!(
        as_python_chess_reads(&saved.concat()).lines().collect::<Vec<_>>(),
        ours.collect::<Vec<_>>()
    );
}
