//! Writing SAN, reading typed moves, and the reasons for refusing one.

use lucena::movegen::{Bitboard, Color, MoveError, PieceKind, Position, Square, Variant};
use proptest::prelude::*;

use crate::support::{chess960, games, position, positions_of, seeded, starts};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTION: &str = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1";
const EN_PASSANT: &str = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1";
const PAWN_OR_BISHOP: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1";
const PINNED_KNIGHT: &str = "4k3/8/8/b7/8/2N5/8/4K1N1 w - - 0 1";
const THREE_QUEENS: &str = "8/7k/8/8/Q7/8/8/Q2Q3K w - - 0 1";

fn read(position: &Position, text: &str) -> Result<String, MoveError> {
    position.parse_move(text).map(|chess_move| position.uci(chess_move))
}

#[test]
fn san_is_strict() {
    for (fen, coordinates, san) in [
        (START, "e2e4", "e4"),
        (START, "g1f3", "Nf3"),
        (CASTLING, "e1g1", "O-O"),
        (CASTLING, "e1c1", "O-O-O"),
        (CASTLING, "a1a8", "Rxa8+"),
        (PROMOTION, "e7d8q", "exd8=Q+"),
        (PROMOTION, "e7e8n", "e8=N"),
        (EN_PASSANT, "e5d6", "exd6"),
        (PINNED_KNIGHT, "g1e2", "Ne2"),
        (THREE_QUEENS, "a1d4", "Qa1d4"),
        (THREE_QUEENS, "a4d4", "Q4d4"),
        (THREE_QUEENS, "d1d4", "Qdd4"),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 0 1", "b1b8", "Rb8#"),
    ] {
        let position = position(fen);
        assert_eq!(position.san(position.parse_uci(coordinates).unwrap()), san);
    }
    let hill = Position::from_fen("k7/8/8/8/8/4K3/8/8 w", Variant::KING_OF_THE_HILL).unwrap();
    assert_eq!(hill.san(hill.parse_uci("e3e4").unwrap()), "Ke4#");
}

#[test]
fn a_line_is_numbered_from_its_position() {
    let start = position("4k3/8/8/8/8/8/8/4K2R b K - 0 12");
    let mut after = start.clone();
    let moves = ["Kd7", "O-O", "Kd6"].map(|text| after.make(after.parse_move(text).unwrap()));
    assert_eq!(
        start.san_line(&moves.map(|undo| undo.chess_move().unwrap())),
        "12... Kd7 13. O-O Kd6"
    );
}

#[test]
fn moves_are_read_as_people_type_them() {
    let knight = "Nf3|nf3|NF3|Ngf3|N1f3|Ng1-f3|Ng1f3|g1f3|G1F3|g1-f3|g1 f3|Nxf3|Nf3+|Nf3#|Nf3!?|♘f3| 1. Nf3 ";
    for (fen, texts, expected) in [
        (START, knight, "g1f3"),
        (START, "b4|B4|b2b4|B2B4|Pb4|b2–b4|1.b4", "b2b4"),
        (CASTLING, "O-O|0-0|o-o|OO|00|O–O|0-0+|e1g1|e1h1|Ke1-g1", "e1g1"),
        (CASTLING, "O-O-O|0-0-0|o-o-o|e1c1|e1a1", "e1c1"),
        (PROMOTION, "e8=Q|e8Q|e8=q|e8q|e7e8q|e8(Q)|e8/Q|E8Q", "e7e8q"),
        (PROMOTION, "exd8=B|ed8b|e7xd8B", "e7d8b"),
        (EN_PASSANT, "exd6|ed6|exd6e.p.|exd6 e.p.|exd6ep|e:d6|exd6 e.p.+", "e5d6"),
        (PAWN_OR_BISHOP, "bxc3|bc3|b2c3|BXC3", "b2c3"),
        (PAWN_OR_BISHOP, "Bxc3|Bc3|Bd2xc3|bd2c3|B2c3", "d2c3"),
        (PAWN_OR_BISHOP, "be3|BE3", "d2e3"),
        (PINNED_KNIGHT, "Ne2|Nge2", "g1e2"),
    ] {
        for text in texts.split('|') {
            assert_eq!(read(&position(fen), text).as_deref(), Ok(expected), "{text}");
        }
    }
}

#[test]
fn in_chess960_a_king_step_is_not_castling() {
    let position = chess960("4k3/8/8/8/8/8/8/5K1R w H - 0 1");
    for (text, san) in [("f1h1", "O-O"), ("O-O", "O-O"), ("f1g1", "Kg1"), ("Kg1", "Kg1")] {
        assert_eq!(position.san(position.parse_move(text).unwrap()), san);
    }
    let far = chess960("4k3/8/8/8/8/8/8/1K5R w H - 0 1");
    assert_eq!(read(&far, "b1g1").as_deref(), Ok("b1h1"));
    let shielded = chess960("6k1/8/8/8/8/8/8/qR3K2 w B - 0 1");
    assert_eq!(read(&shielded, "O-O-O"), Err(MoveError::CastlingThroughCheck));
}

#[test]
fn a_refusal_says_why() {
    use MoveError::*;
    use PieceKind::{Bishop, King, Knight, Pawn, Queen};
    let piece = |kind: PieceKind| Variant::STANDARD.piece_types()[kind.index()];
    let wrong_way = |kind| WrongWay { piece: piece(kind), is_capture: false };
    let choices = Variant::STANDARD.promotion_types(Color::White);
    let two_knights = Ambiguous(vec!["Nbd2".into(), "Nfd2".into()]);
    for (fen, text, reason) in [
        (START, "hello", Unreadable("hello".into())),
        (START, "", Unreadable(String::new())),
        (START, "e9", Unreadable("e9".into())),
        (START, "e3e4", NoPiece(Square::E3)),
        (START, "e7e5", NotYourPiece(Square::E7)),
        (START, "Bg1f3", NoSuchPiece(piece(Bishop))),
        (CASTLING, "Qd4", NoSuchPiece(piece(Queen))),
        (START, "e5", wrong_way(Pawn)),
        (START, "exd3", wrong_way(Pawn)),
        (START, "e2e2", wrong_way(Pawn)),
        (START, "Nd4", wrong_way(Knight)),
        (START, "Ke3", wrong_way(King)),
        (START, "Nxd7", WrongWay { piece: piece(Knight), is_capture: true }),
        (START, "Ra4", Blocked(Square::A2)),
        (START, "Nd2", Blocked(Square::D2)),
        (START, "O-O", Blocked(Square::F1)),
        ("4k3/8/8/8/4p3/8/4P3/4K3 w", "e4", Blocked(Square::E4)),
        ("4k3/8/8/8/8/4n3/4P3/4K3 w", "e4", Blocked(Square::E3)),
        (PINNED_KNIGHT, "Nd5", KingInCheck),
        ("4k3/8/8/8/8/8/r7/4K3 w", "Ke2", KingInCheck),
        ("4k3/4r3/8/8/8/8/P7/4K3 w", "a3", KingInCheck),
        ("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", KingInCheck),
        ("4kr2/8/8/8/8/8/8/4K2R w K", "O-O", CastlingThroughCheck),
        ("k3r3/8/8/8/8/8/8/4K2R w K", "e1g1", CastlingThroughCheck),
        ("4k3/8/8/8/8/8/8/R3K2R w Q", "O-O", NoCastlingRight),
        ("4k3/8/8/8/8/8/8/R3K2R w Q", "e1g1", NoCastlingRight),
        (PROMOTION, "e8", PromotionNeeded(choices)),
        (PROMOTION, "e7d8", PromotionNeeded(choices)),
        (PROMOTION, "e8=K", WrongPromotion(choices)),
        (START, "e4=Q", WrongPromotion(choices)),
        ("4k3/8/8/8/8/8/8/1N2KN2 w", "Nd2", two_knights),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b", "Kh8", GameOver),
        // Neither a pinned pawn nor an empty b2 hands the move to a bishop.
        ("1r2k3/8/8/8/8/2p5/1P1B4/1K6 w", "bxc3", KingInCheck),
        ("4k3/8/8/8/8/8/3B4/4K3 w", "b2b4", NoPiece(Square::B2)),
    ] {
        assert_eq!(read(&position(fen), text), Err(reason), "{text} in {fen}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_move_reads_back_from_san_and_coordinates(game in games(starts(), 100)) {
        for position in positions_of(game) {
            for chess_move in position.legal_moves() {
                prop_assert_eq!(position.parse_move(&position.san(chess_move)), Ok(chess_move));
                prop_assert_eq!(position.parse_move(&position.uci(chess_move)), Ok(chess_move));
            }
        }
    }

    #[test]
    fn two_squares_are_refused_only_if_no_legal_move_joins_them(game in games(starts(), 60)) {
        let position = game.position();
        for (from, to) in Bitboard::FULL.into_iter().flat_map(|from| Bitboard::FULL.into_iter().map(move |to| (from, to))) {
            for promotion in [None, Some(PieceKind::Rook)] {
                match position.check_move(from, to, promotion) {
                    Ok(found) => prop_assert!(position.legal_moves().contains(&found)),
                    Err(_) => prop_assert_eq!(position.find_move(from, to, promotion), None),
                }
            }
        }
    }

    #[test]
    fn any_text_is_a_legal_move_or_is_refused(
        game in games(starts(), 60),
        texts in prop::collection::vec("[a-hBKNO0-9x=.♘é-]{0,7}", 500),
    ) {
        for text in texts {
            if let Ok(found) = game.position().parse_move(&text) {
                prop_assert!(game.position().legal_moves().contains(&found));
            }
        }
    }
}
