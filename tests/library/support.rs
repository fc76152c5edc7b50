//! What several test modules need.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use lucena::movegen::{History, Position, Variant};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

pub fn chess960(fen: &str) -> Position {
    Position::from_fen(fen, Variant::CHESS960).unwrap()
}

/// The game that follows from playing moves in coordinates.
pub fn played(start: Position, moves: &str) -> History {
    let mut history = History::new(start);
    for text in moves.split_whitespace() {
        history.push(history.position().parse_uci(text).unwrap());
    }
    history
}

/// Standard and Chess960 positions that are rich in castling, promotion and en passant.
pub fn orthodox_starts() -> impl Strategy<Value = Position> {
    prop_oneof![
        Just(Position::default()),
        Just(position(KIWIPETE)),
        Just(position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1")),
        Just(position("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1")),
        (0..960_u32).prop_map(|number| Position::chess960_start(number).unwrap()),
        Just(chess960("1rk3r1/1p4p1/8/8/8/8/2P2P2/R4KR1 w AGbg -")),
    ]
}

/// Starting positions of every variant.
pub fn starts() -> impl Strategy<Value = Position> {
    prop_oneof![
        3 => orthodox_starts(),
        1 => Just(Position::from_fen(KIWIPETE, Variant::THREE_CHECK).unwrap()),
        1 => Just(Position::start(Variant::KING_OF_THE_HILL)),
    ]
}

/// Random games of up to `plies` plies.
pub fn games(
    starts: impl Strategy<Value = Position>,
    plies: usize,
) -> impl Strategy<Value = History> {
    (starts, prop::collection::vec(any::<prop::sample::Index>(), 0..plies)).prop_map(
        |(start, picks)| {
            let mut history = History::new(start);
            for pick in picks {
                let moves = history.position().legal_moves();
                if moves.is_empty() {
                    break;
                }
                history.push(*pick.get(&moves));
            }
            history
        },
    )
}

/// Every position of a game, last first.
pub fn positions_of(mut game: History) -> impl Iterator<Item = Position> {
    let last = game.position().clone();
    std::iter::successors(Some(last), move |_| game.pop().map(|_| game.position().clone()))
}

/// A standard or Chess960 position in the oracle, which wants Shredder's castling letters.
pub fn cozy_board(position: &Position) -> cozy_chess::Board {
    let letter = |rook: lucena::movegen::Square| match rook.file().to_char() {
        file if rook.index() < 8 => file.to_ascii_uppercase(),
        file => file,
    };
    let rooks: String = position.castling_rooks().into_iter().map(letter).collect();
    let fen = position.to_string();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields[2] = if rooks.is_empty() { "-" } else { &rooks };
    fields[4] = "0";
    cozy_chess::Board::from_fen(&fields.join(" "), true).unwrap()
}

/// A file or folder of the public test data.
pub fn test_data(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("LUCENA_TEST_DATA").expect("LUCENA_TEST_DATA is not set")).join(path)
}

/// What one of the python-chess scripts in `tests/oracles` prints.
pub fn oracle(script: &str, arguments: impl IntoIterator<Item = PathBuf>) -> String {
    let script = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/oracles").join(script);
    let output = Command::new("python3").arg(script).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
