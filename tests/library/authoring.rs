//! What the author of an engine asks of a library: editing, hashing, checks and exchanges.

use std::collections::HashSet;

use lucena::movegen::{
    Bitboard, Color, FenError, IllegalMove, Piece, Position, PositionBuilder, Square, Variant,
};
use proptest::prelude::*;

use crate::support::{KIWIPETE, chess960, games, played, position, positions_of, seeded, starts};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_move_gives_check_when_the_position_after_it_is_check(game in games(starts(), 80)) {
        for reached in positions_of(game) {
            for chess_move in reached.legal_moves() {
                let is_check = reached.after(chess_move).is_check();
                prop_assert_eq!(reached.gives_check(chess_move), is_check, "{} {}", reached, chess_move);
            }
        }
    }

    #[test]
    fn copies_and_mirror_images_keep_everything(game in games(starts(), 60)) {
        for reached in positions_of(game) {
            prop_assert_eq!(&reached.to_builder().build().unwrap(), &reached);
            prop_assert_eq!(&reached.mirror().mirror(), &reached);
            let flipped = |square: Square| square.flip_vertical();
            let ours: HashSet<_> =
                reached.legal_moves().iter().map(|legal| [legal.from(), legal.to()].map(flipped)).collect();
            let theirs =
                reached.mirror().legal_moves().iter().map(|legal| [legal.from(), legal.to()]).collect();
            prop_assert_eq!(ours, theirs);
        }
    }
}

#[test]
fn special_moves_give_check() {
    for (fen, text) in [
        ("5k2/8/8/8/8/8/8/4K2R w K -", "O-O"),
        ("8/8/8/R2pP2k/8/8/8/4K3 w - d6", "exd6"),
        ("8/4P3/8/8/4k3/8/8/K7 w - -", "e8=R"),
    ] {
        let start = position(fen);
        assert!(start.gives_check(start.parse_move(text).unwrap()), "{fen}");
    }
}

#[test]
fn an_exchange_comes_to_what_counting_the_pieces_gives() {
    for (fen, text, gain) in [
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100 - 520),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
        ("8/8/4k3/3p4/8/8/3R4/4K3 w - -", "Rxd5", 100 - 520),
        ("3qk3/8/8/3n4/4P3/1B6/8/4K3 w - -", "exd5", 330),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 100),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b8=Q", -100),
        ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "Nd5", -330),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "O-O", 0),
    ] {
        let start = position(fen);
        assert_eq!(start.static_exchange(start.parse_move(text).unwrap()), gain, "{fen}");
    }
}

#[test]
fn a_position_is_checked_when_it_is_finished() {
    let mut builder = PositionBuilder::new(Variant::THREE_CHECK);
    builder.piece(Square::E1, Piece::WhiteKing).piece(Square::E4, Piece::WhiteRook);
    assert_eq!(builder.build(), Err(FenError::KingCount { color: Color::Black, count: 0 }));
    builder.piece(Square::E8, Piece::BlackKing);
    assert_eq!(builder.build(), Err(FenError::WaitingSideInCheck(Color::Black)));
    builder.side_to_move(Color::Black).checks_remaining(Color::White, 2);
    let built = builder.halfmove_clock(7).fullmove_number(30).build().unwrap();
    assert_eq!(built.to_string(), "4k3/8/8/8/4R3/8/8/4K3 b - - 2+3 7 30");
}

#[test]
fn an_illegal_move_is_refused_and_changes_nothing() {
    let castling = position(KIWIPETE).parse_move("O-O").unwrap();
    let mut start = Position::default();
    assert_eq!(start.try_make(castling), Err(IllegalMove(castling)));
    assert_eq!(start, Position::default());
}

#[test]
fn transpositions_meet_in_a_set() {
    let lines = ["g1f3 g8f6 b1c3", "b1c3 g8f6 g1f3", "b1a3 g8f6 g1f3"];
    let ends = lines.map(|line| played(Position::default(), line).position().clone());
    assert_eq!(HashSet::from(ends).len(), 2);
}

#[test]
fn small_values_display_and_parse() {
    let shown = |start: Position, text| start.parse_move(text).unwrap().to_string();
    assert_eq!(shown(position(KIWIPETE), "O-O"), "e1g1");
    assert_eq!(shown(chess960("4k3/8/8/8/8/8/8/5K1R w H -"), "O-O"), "f1h1");
    assert_eq!(shown(position("8/P7/8/8/8/8/8/k1K5 w - -"), "a8=N"), "a7a8n");
    assert_eq!(Piece::BlackKnight.to_string(), "n");
    assert_eq!("E4".parse(), Ok(Square::E4));
    assert!("e9".parse::<Square>().is_err());
    assert_eq!(Square::H8.try_offset(i32::MAX, 0), None);
    assert_eq!(Bitboard::from(Square::B2).flip_horizontal(), Square::G2.into());
    assert_eq!((Bitboard::FULL >> 63, Bitboard::FULL << 64), (Square::A1.into(), Bitboard::EMPTY));
}

#[test]
fn a_fen_shows_its_variant() {
    let hill = Variant::KING_OF_THE_HILL;
    for (fen, named, expected) in [
        (KIWIPETE, None, Variant::STANDARD),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha -", None, Variant::CHESS960),
        ("1r1k3r/8/8/8/8/8/8/1R1K3R w KQkq -", None, Variant::CHESS960),
        ("1r1k3r/8/8/8/8/8/8/1R1K3R w KQkq -", Some(hill), hill.with_chess960(true)),
        ("1r1k3r/8/8/8/8/8/8/1R1K3R w KQkq -", Some(Variant::STANDARD), Variant::STANDARD),
        ("1r2k2r/8/8/8/8/8/8/4K2R w Kkq -", None, Variant::CHESS960),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq -", None, Variant::STANDARD),
        ("r3k2r/8/8/8/8/8/8/R2K3R w KQkq -", None, Variant::STANDARD),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 +2+0", None, Variant::THREE_CHECK),
    ] {
        assert_eq!(Variant::for_fen(fen, named), expected, "{fen}");
    }
}
