//! Opening books: keys, reading, choosing and making.

use std::collections::HashSet;
use std::path::PathBuf;

use lucena::movegen::{Color, Position, Variant};
use lucena::search::{Book, BookBuilder};

use crate::support::{oracle, played, position, test_data};

fn listing(book: &Book, position: &Position) -> String {
    let moves = book.moves(position).into_iter();
    let moves = moves.map(|each| format!("{}:{}", position.uci(each.chess_move), each.weight));
    moves.collect::<Vec<_>>().join(" ")
}

/// A book for one position, from packed moves (in octal: promotion, origin, destination) and weights.
fn book_for(position: &Position, entries: &[(u16, u16)]) -> Book {
    let key = position.polyglot_key().to_be_bytes();
    let entry = |&(packed, weight): &(u16, u16)| {
        [&key[..], &packed.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    Book::from_bytes(entries.iter().flat_map(entry).collect()).unwrap()
}

fn add(builder: &mut BookBuilder, moves: &str, winner: Option<Color>) {
    let game = played(Position::default(), moves);
    builder.add_game(
        &Position::default(),
        game.plies().iter().filter_map(|ply| ply.chess_move()),
        winner,
    );
}

#[test]
fn keys_count_en_passant_whenever_a_pawn_stands_beside() {
    assert_eq!(Position::default().polyglot_key(), 0x463b_9618_1691_fc9c);
    assert_eq!(
        played(Position::default(), "e2e4").position().polyglot_key(),
        0x823c_9b50_fd11_4196
    );
    let pinned = played(position("4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1"), "d7d5");
    assert_eq!(pinned.position().en_passant(), None);
    assert_eq!(pinned.position().polyglot_key(), 0x7ddd_0eef_bfc8_435a);
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA and python-chess"]
fn keys_and_moves_agree_with_python_chess_wherever_the_books_lead() {
    let trap = "d4 d5 c4 e5 dxe5 d4 e3 Bb4+ Bd2 dxe3 Bxb4 exf2+ Ke2";
    for (name, line, at_least) in [("performance.bin", "", 1000), ("lasker-trap.bin", trap, 15)] {
        let path = test_data("books").join(name);
        let book = Book::open(&path).unwrap();
        let expected = oracle(
            "polyglot.py",
            [path].into_iter().chain(line.split_whitespace().map(PathBuf::from)),
        );
        assert!(expected.lines().count() >= at_least);
        for line in expected.lines() {
            let fen = line.split(';').next().unwrap();
            let reached = position(fen);
            assert_eq!(
                format!("{fen};{:016x};{}", reached.polyglot_key(), listing(&book, &reached)),
                line
            );
        }
    }
}

#[test]
fn e1h1_castles_only_for_a_king() {
    for (fen, expected) in
        [("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1:1"), ("6k1/8/8/8/8/8/8/K3R3 w - - 0 1", "e1h1:1")]
    {
        assert_eq!(listing(&book_for(&position(fen), &[(0o0407, 1)]), &position(fen)), expected);
    }
}

#[test]
fn choices_are_legal_and_follow_the_weights() {
    let start = Position::default();
    // e4 and d4, then what must never be chosen: c4 with no weight, e2e5, a1a1 and e4 promoting.
    let entries =
        [(0o1434, 300), (0o1333, 100), (0o1232, 0), (0o1444, 900), (0, 900), (0o71434, 900)];
    let book = book_for(&start, &entries);
    assert_eq!(listing(&book, &start), "e2e4:300 d2d4:100");
    let is_e4 = |&seed: &u64| start.uci(book.choose(&start, seed).unwrap()) == "e2e4";
    let times = (0..4000).filter(is_e4).count();
    assert!((2880..3120).contains(&times), "{times}");
    assert_eq!(book.choose(played(start, "e2e4").position(), 0), None);
}

#[test]
fn what_is_not_a_book_is_refused() {
    let refusal = |bytes: &[u8]| Book::from_bytes(bytes.to_vec()).unwrap_err().to_string();
    assert_eq!(refusal(b""), "it is empty");
    assert!(refusal(&[0; 33]).contains("33 bytes"));
    assert!(refusal(b"[Event \"A game\"]1. e4 e5 2. Nf3 ").contains("byte 16 is out of order"));

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Book::open(folder.path()).unwrap_err().to_string(), "it is not a regular file");
}

#[test]
fn a_made_book_weighs_results_and_counts_games() {
    let mut builder = BookBuilder::default();
    add(&mut builder, "e2e4 e7e5", Some(Color::White));
    add(&mut builder, "e2e4 c7c5", Some(Color::Black));
    add(&mut builder, "g1f3 g8f6 f3g1 f6g8 g1f3", None);
    let (start, after_e4) = (Position::default(), played(Position::default(), "e2e4"));
    let book = builder.clone().build(1).unwrap();
    assert_eq!(listing(&book, &start), "e2e4:4 g1f3:2");
    assert_eq!(listing(&book, after_e4.position()), "c7c5:3 e7e5:1");
    assert_eq!(listing(&builder.clone().build(2).unwrap(), &start), "e2e4:4");
    assert!(builder.clone().build(3).is_none());

    // 90,004 points do not fit in sixteen bits, so the position's weights are halved.
    (0..30_000).for_each(|_| add(&mut builder, "e2e4", Some(Color::White)));
    assert_eq!(listing(&builder.build(1).unwrap(), &start), "e2e4:45002 g1f3:1");
}

#[test]
fn the_built_in_book_is_varied_and_keeps_to_standard_chess() {
    let book = Book::built_in();
    let line = |seed| {
        let mut position = Position::default();
        while let Some(chess_move) = book.choose(&position, seed) {
            position.make(chess_move);
        }
        assert!(position.fullmove_number() > 5, "{position}");
        position.key()
    };
    assert_eq!(line(1), line(1));
    assert!((0..200).map(line).collect::<HashSet<_>>().len() > 60);
    for variant in [Variant::THREE_CHECK, Variant::KING_OF_THE_HILL] {
        assert_eq!(book.moves(&Position::start(variant)), []);
    }
}
