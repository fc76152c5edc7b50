//! Perft: both generators against cozy-chess, and the counter's settings and limits.

use std::thread;

use lucena::internals::{Setup, SimdLevel, perft_at_level};
use lucena::movegen::perft::{MAX_DEPTH, MAX_THREADS, Perft, PerftError};
use lucena::movegen::{Bitboard, Color, Piece, PieceKind, Position, Square, Variant};
use proptest::prelude::*;

use crate::support::{KIWIPETE, cozy_board, games, orthodox_starts, position, seeded};

const BARE_KINGS: &str = "8/8/4k3/8/8/3K4/8/8 w - -";

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut count = 0;
    board.generate_moves(|moves| {
        for chess_move in moves {
            count += if depth == 1 {
                1
            } else {
                let mut child = board.clone();
                child.play_unchecked(chess_move);
                cozy_perft(&child, depth - 1)
            };
        }
        false
    });
    count
}

/// The lanes at every vector level, and the plain generator.
fn generators() -> impl Iterator<Item = Perft> {
    SimdLevel::available().into_iter().map(perft_at_level).chain([Perft::new().plain()])
}

/// Boards that no game reaches: any number of pieces, any checks, any Chess960 castling rights.
fn scattered_positions() -> impl Strategy<Value = Position> {
    use PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
    let kinds = prop::sample::select(vec![Pawn, Pawn, Pawn, Knight, Bishop, Rook, Rook, Queen]);
    let pieces = prop::collection::vec((0..64_usize, any::<bool>(), kinds), 0..40);
    let kings = (prop_oneof![0..8_usize, 0..64_usize], prop_oneof![56..64_usize, 0..64_usize]);
    (pieces, kings).prop_filter_map("not a position", |(pieces, (white_king, black_king))| {
        let mut setup = Setup::empty(Variant::CHESS960);
        for (square, is_white, kind) in pieces {
            let color = if is_white { Color::White } else { Color::Black };
            let kind = if kind == Pawn && !(8..56).contains(&square) { Rook } else { kind };
            setup.squares[square] = Some(Piece::new(color, kind));
        }
        setup.squares[white_king] = Some(Piece::WhiteKing);
        setup.squares[black_king] = Some(Piece::BlackKing);
        setup.castling_rooks = Bitboard::FULL;
        setup.skipped_square = Square::from_index(40 + white_king % 8);
        setup.into_position().ok()
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn both_generators_agree_with_cozy_chess(game in games(orthodox_starts(), 80)) {
        let board = cozy_board(game.position());
        // The first move is made outside the lanes, so it takes depth 4 to reach all of their code.
        for depth in 1..=4 {
            let expected = cozy_perft(&board, depth);
            for perft in generators() {
                prop_assert_eq!(perft.count(game.position(), depth), Ok(expected), "{:?}", perft);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// cozy-chess refuses these, so here the two generators check each other.
    #[test]
    fn the_generators_agree_on_boards_that_no_game_reaches(position in scattered_positions()) {
        let expected = Perft::new().plain().divide(&position, 3);
        for perft in SimdLevel::available().into_iter().map(perft_at_level) {
            prop_assert_eq!(&perft.divide(&position, 3), &expected, "{:?}", perft);
        }
    }
}

#[test]
fn threads_and_hash_tables_change_no_count() {
    // One megabyte is far too small, so entries are replaced. The second count finds them there.
    let endgame = position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -");
    for perft in generators() {
        let perft = perft.with_threads(3).unwrap().with_hash(1).unwrap();
        for _ in 0..2 {
            assert_eq!(perft.count(&endgame, 6), Ok(11_030_083), "{perft:?}");
            assert_eq!(perft.count(&position(KIWIPETE), 4), Ok(4_085_603), "{perft:?}");
        }
    }
    let perft = Perft::new().with_threads(2).unwrap().with_hash(8).unwrap();
    assert_eq!(perft.count(&Position::default(), 7), Ok(3_195_901_860));
}

#[test]
fn one_hash_table_keeps_the_variants_apart() {
    let perft = Perft::new().plain().with_hash(1).unwrap();
    let kings = cozy_board(&position(BARE_KINGS));
    assert_eq!(perft.count(&position(BARE_KINGS), 4), Ok(cozy_perft(&kings, 4)));
    let on_the_hill = Position::from_fen(BARE_KINGS, Variant::KING_OF_THE_HILL).unwrap();
    assert_eq!(perft.count(&on_the_hill, 4), Perft::new().count(&on_the_hill, 4));
}

#[test]
fn positions_with_hundreds_of_moves_fit_the_batches() {
    let queens = position("knQQQQQQ/ppQ4Q/QQ5Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK b - -");
    assert!(queens.after(queens.legal_moves()[0]).legal_moves().len() > 218);
    let expected = Perft::new().plain().count(&queens, 5);
    assert_eq!(Perft::new().count(&queens, 5), expected);
    assert_eq!(Perft::new().with_hash(1).unwrap().count(&queens, 5), expected);
}

#[test]
fn depth_zero_counts_the_position_itself() {
    assert_eq!(Perft::new().count(&Position::default(), 0), Ok(1));
    assert_eq!(Perft::new().divide(&Position::default(), 0), Ok(Vec::new()));
}

/// The number of walks of two kings that never touch, by dynamic programming.
fn king_walks(plies: u32) -> u128 {
    let distance =
        |one: usize, other: usize| (one % 8).abs_diff(other % 8).max((one / 8).abs_diff(other / 8));
    let mut walks = vec![[1_u128; 64]; 64];
    for _ in 0..plies {
        let after = |mover: usize, waiter: usize| {
            let steps = (0..64).filter(|&to| distance(mover, to) == 1 && distance(to, waiter) > 1);
            steps.map(|to| walks[waiter][to]).sum()
        };
        walks = (0..64).map(|mover| std::array::from_fn(|waiter| after(mover, waiter))).collect();
    }
    walks[Square::D3.index()][Square::E6.index()]
}

#[test]
fn a_count_is_exact_up_to_64_bits_and_refused_beyond() {
    let perft = Perft::new().with_hash(16).unwrap();
    let kings = position(BARE_KINGS);
    let too_deep = (20..).find(|&depth| king_walks(depth) > u64::MAX.into()).unwrap();
    assert_eq!(perft.count(&kings, too_deep - 1).map(u128::from), Ok(king_walks(too_deep - 1)));
    assert_eq!(perft.count(&kings, too_deep), Err(PerftError::Overflow));
    assert_eq!(perft.divide(&kings, too_deep), Err(PerftError::Overflow));
    assert_eq!(perft.count(&kings, MAX_DEPTH), Err(PerftError::Overflow));
}

#[test]
fn absurd_settings_are_refused() {
    let start = Position::default();
    assert_eq!(Perft::new().count(&start, u32::MAX), Err(PerftError::Depth(u32::MAX)));
    assert_eq!(Perft::new().stats(&start, MAX_DEPTH + 1), Err(PerftError::Depth(MAX_DEPTH + 1)));
    for threads in [0, MAX_THREADS + 1] {
        assert_eq!(Perft::new().with_threads(threads).unwrap_err(), PerftError::Threads(threads));
    }
    assert!(matches!(Perft::new().with_hash(usize::MAX), Err(PerftError::Hash(_))));
}

#[test]
fn another_thread_stops_a_count_in_progress() {
    for perft in [Perft::new().with_threads(2).unwrap(), Perft::new().plain()] {
        let handle = perft.handle();
        thread::scope(|scope| {
            let count = scope.spawn(|| perft.count(&Position::default(), 8));
            while handle.progress() == 0.0 {
                thread::sleep(std::time::Duration::from_millis(1));
            }
            handle.stop();
            assert_eq!(count.join().unwrap(), Err(PerftError::Stopped));
        });
        assert!(handle.progress() < 1.0);
        assert_eq!(perft.count(&Position::default(), MAX_DEPTH), Err(PerftError::Stopped));
    }
}
