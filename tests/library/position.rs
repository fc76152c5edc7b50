//! Move generation, make and unmake, keys and draws.

use std::collections::{BTreeSet, HashSet};

use lucena::movegen::{Bitboard, Color, Position, Variant, attacks};
use proptest::prelude::*;

use crate::support::{
    chess960, cozy_board, games, orthodox_starts, played, position, positions_of, seeded, starts,
};

fn moves_of(position: &Position) -> BTreeSet<String> {
    position.legal_moves().into_iter().map(|chess_move| position.uci(chess_move)).collect()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn slider_tables_agree_with_cozy_chess(first: u64, second: u64) {
        let (ours, theirs) = (Bitboard(first & second), cozy_chess::BitBoard(first & second));
        for (square, same) in Bitboard::FULL.into_iter().zip(cozy_chess::Square::ALL) {
            let rook = cozy_chess::get_rook_moves(same, theirs);
            let bishop = cozy_chess::get_bishop_moves(same, theirs);
            prop_assert_eq!(attacks::rook(square, ours).0, rook.0);
            prop_assert_eq!(attacks::bishop(square, ours).0, bishop.0);
        }
    }

    #[test]
    fn games_agree_with_cozy_chess(game in games(orthodox_starts(), 120)) {
        let mut position = positions_of(game.clone()).last().unwrap();
        let mut oracle = cozy_board(&position);
        for ply in game.plies() {
            let mut expected = Vec::new();
            oracle.generate_moves(|moves| {
                expected.extend(moves.into_iter().map(|chess_move| chess_move.to_string()));
                false
            });
            let moves = position.legal_moves();
            let mut found: Vec<_> = moves.iter().map(|found| format!("{found:?}")).collect();
            found.sort();
            expected.sort();
            prop_assert_eq!(found, expected, "in {}", position);
            prop_assert_eq!(position.checkers().0, oracle.checkers().0);
            let chess_move = ply.chess_move().unwrap();
            oracle.play(format!("{chess_move:?}").parse().unwrap());
            position.make(chess_move);
        }
    }

    #[test]
    fn unmake_restores_everything(game in games(starts(), 80)) {
        for before in positions_of(game) {
            let mut position = before.clone();
            for chess_move in before.legal_moves() {
                let undo = position.make(chess_move);
                position.unmake(&undo);
                prop_assert_eq!(&position, &before);
            }
            if let Some(undo) = position.make_null() {
                prop_assert_ne!(position.key(), before.key());
                position.unmake(&undo);
            }
            prop_assert_eq!(position, before);
        }
    }

    #[test]
    fn incremental_state_equals_fresh_state(game in games(starts(), 120)) {
        for mut position in positions_of(game) {
            for _ in 0..2 {
                let fresh = Position::from_fen(&position.to_string(), position.variant()).unwrap();
                prop_assert_eq!(fresh.key(), position.key());
                // FEN does not keep the square of a double push that cannot be captured.
                if position.skipped_square() == position.en_passant() {
                    prop_assert_eq!(&fresh, &position);
                }
                position.make_null();
            }
        }
    }

    #[test]
    fn of_all_bit_patterns_exactly_the_generated_moves_are_legal(game in games(starts(), 60)) {
        let position = game.position();
        let accepted: HashSet<_> = (0..=u16::MAX)
            .filter_map(lucena::movegen::Move::from_bits)
            .filter(|&candidate| position.is_legal(candidate))
            .collect();
        prop_assert_eq!(accepted, position.legal_moves().into_iter().collect());
    }
}

#[test]
fn move_lists_hold_the_fullest_positions() {
    let reachable = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1";
    assert_eq!(position(reachable).legal_moves().len(), 218);
    // Counted by python-chess.
    let invented = "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1";
    assert_eq!(position(invented).legal_moves().len(), 265);
}

#[test]
fn chess960_castling_is_king_takes_rook() {
    let start = chess960("4k3/8/8/8/8/8/8/5K1R w H - 0 1");
    let after = |text| played(start.clone(), text).position().to_string();
    assert_eq!(after("f1h1"), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    assert_eq!(after("f1g1"), "4k3/8/8/8/8/8/8/6KR b - - 1 1");

    let only_the_rook_moves = played(chess960("4k3/8/8/8/8/8/8/6KR w H - 0 1"), "g1h1");
    assert_eq!(only_the_rook_moves.position().to_string(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    assert!(!moves_of(&chess960("6k1/8/8/8/8/8/8/qR3K2 w B - 0 1")).contains("f1b1"));
    assert!(moves_of(&position("4k3/8/8/8/8/8/8/4K2R w K - 0 1")).contains("e1g1"));
}

#[test]
fn chess960_starts_follow_the_standard_numbering() {
    let back_rank = |number| Position::chess960_start(number).unwrap().to_string()[..8].to_owned();
    assert_eq!([0, 1, 518, 959].map(back_rank), ["bbqnnrkr", "bqnbnrkr", "rnbqkbnr", "rkrnnqbb"]);
    assert_eq!((0..960).map(back_rank).collect::<HashSet<_>>().len(), 960);
    assert_eq!(Position::chess960_start(960), None);
}

#[test]
fn en_passant_counts_for_repetition_only_when_it_is_legal() {
    let game = played(Position::default(), "e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1");
    assert_eq!(game.occurrences(), 3);
    assert!(game.is_draw());

    let pinned = played(position("4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1"), "d7d5");
    assert_eq!(pinned.position().key(), position("4r1k1/8/8/3pP3/8/8/8/4K3 w - - 0 2").key());
    let free = played(position("6k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1"), "d7d5 e1e2 g8g7 e2e1 g7g8");
    assert_eq!(free.occurrences(), 1);
}

#[test]
fn mate_outranks_the_fifty_move_rule() {
    let start = position("7k/8/6K1/8/8/8/8/1R6 w - - 99 90");
    let mate = played(start.clone(), "b1b8");
    assert!(mate.position().is_checkmate() && !mate.is_draw());
    assert!(played(start, "b1b7").is_draw());
}

#[test]
fn winning_material_depends_on_what_the_opponent_has() {
    for (white, black, can_win) in [
        ("N7", "p7", true),
        ("B7", "p7", true),
        ("N7", "r7", true),
        ("NN6", "8", true),
        ("N7", "n7", true),
        ("B7", "b7", true),
        ("B7", "1b6", false),
        ("N7", "q7", false),
        ("B7", "r7", false),
        ("8", "q7", false),
    ] {
        let board = position(&format!("6k1/8/8/{black}/{white}/8/8/7K w - - 0 1"));
        assert_eq!(board.can_win(Color::White), can_win, "{board}");
    }
    assert!(position("6k1/8/8/1b6/B7/8/8/7K w - - 0 1").is_insufficient_material());
}

#[test]
fn three_check_counts_checks_and_ends_at_the_third() {
    let three_check = |fen| Position::from_fen(fen, Variant::THREE_CHECK).unwrap();
    let double_check = played(three_check("4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1"), "e4f6");
    assert_eq!(double_check.position().checks_remaining(Color::White), Some(2));

    let knight = three_check("4k3/8/8/8/4N3/8/8/K7 w - - 1+3 0 1");
    assert!(!knight.is_insufficient_material());
    assert_ne!(knight.key(), three_check("4k3/8/8/8/4N3/8/8/K7 w - - 3+1 0 1").key());
    let won = played(knight, "e4f6");
    assert_eq!(won.position().variant_winner(), Some(Color::White));
    assert!(won.position().legal_moves().is_empty());
}

#[test]
fn the_hill_wins_but_only_on_a_safe_square() {
    let kings = Position::from_fen("8/8/8/2k5/8/4K3/8/8 w - -", Variant::KING_OF_THE_HILL).unwrap();
    assert!(!kings.is_insufficient_material());
    assert!(!moves_of(&kings).contains("e3d4"));
    assert_eq!(played(kings, "e3e4").position().variant_winner(), Some(Color::White));
}
