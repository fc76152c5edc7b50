//! `lucena book make`.

use std::fs;
use std::process::Command;

use crate::support::{finish, lucena, run, test_data};

/// Counts the moves of the games, and compares them with what the book has.
const COMPARE: &str = r#"
import collections, sys, chess, chess.pgn, chess.polyglot
games, points, boards = collections.Counter(), collections.Counter(), {}
with open(sys.argv[1], encoding="utf-8-sig") as file:
    while game := chess.pgn.read_game(file):
        board, played = game.board(), set()
        for move in list(game.mainline_moves())[:14]:
            key = chess.polyglot.zobrist_hash(board)
            boards[key] = board.copy(stack=False)
            played.add((key, move, board.turn))
            board.push(move)
        for key, move, turn in played:
            games[key, move] += 1
            points[key, move] += 2 + {"1-0": 1, "0-1": -1}.get(game.headers["Result"], 0) * (1 if turn else -1)
expected = {entry: points[entry] for entry in games if games[entry] >= 2}
with chess.polyglot.open_reader(sys.argv[2]) as book:
    found = {(key, entry.move): entry.weight for key in boards for entry in book.find_all(boards[key])}
    assert found == expected and len(book) == len(expected) > 200
"#;

#[test]
#[ignore = "needs LUCENA_TEST_DATA and python-chess"]
fn python_chess_reads_the_moves_and_weights_that_the_games_have() {
    let folder = tempfile::tempdir().unwrap();
    let (games, book) = (test_data("pgn/morphy-bom-crlf.pgn"), folder.path().join("book.bin"));
    let mut make = lucena(["book", "make", "--plies", "14", "--min-games", "2"]);
    finish(make.arg(&games).arg("--output").arg(&book), "").success();
    finish(Command::new("python3").args(["-c", COMPARE]).args([games, book]), "").success();
}

#[test]
fn bad_games_are_reported_and_nothing_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let (games, book) = (path("games.pgn"), path("book.bin"));
    let text = "1. e4 e5 *\n\n1. d4 d4 *\n\n[Variant \"3check\"]\n\n1. c4 *\n";
    fs::write(&games, text).unwrap();

    let report = run(["book", "make", &games, "--output", &book]).failure(1);
    assert!(report.contains("game 2, line 3") && report.contains("other rules: 1"), "{report}");
    assert_eq!(fs::read(&book).unwrap().len(), 2 * 16);

    let too_few =
        finish(&mut lucena(["book", "make", "-", "-o", &book, "--min-games", "2"]), "1. e4 *");
    assert!(too_few.failure(1).contains("no book was written"));
    assert_eq!(fs::read(&book).unwrap().len(), 2 * 16);

    assert!(run(["book", "make", &games, "--output", &games]).failure(1).contains("its own games"));
    assert_eq!(fs::read_to_string(&games).unwrap(), text);
}
