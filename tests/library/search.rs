//! The search, through its one door.

use std::collections::HashSet;
use std::time::Duration;

use lucena::internals::{SimdLevel, bench, evaluations_along, set_simd_level};
use lucena::movegen::{History, Position, Variant};
use lucena::search::{
    Bound, Clock, Control, Evaluation, Limits, Network, Outcome, Report, Score, Searcher, Strength,
};
use proptest::prelude::*;

use crate::support::{KIWIPETE, games, played, position, positions_of, seeded, starts};

const PLAIN: &[u8] = include_bytes!("../../search/evaluation/network/frozen.nnue");
const WITH_THREATS: &[u8] = include_bytes!("../../search/evaluation/network/lucena.nnue");

fn networks() -> [Evaluation; 2] {
    [Network::embedded(), Network::from_bytes(PLAIN).unwrap()].map(Evaluation::Network)
}

fn evaluations() -> [Evaluation; 3] {
    let [embedded, plain] = networks();
    [embedded, plain, Evaluation::PieceSquare]
}

fn searcher_with(evaluation: Evaluation) -> Searcher {
    let mut searcher = Searcher::new();
    searcher.set_evaluation(evaluation);
    searcher
}

fn run(searcher: &mut Searcher, history: &History, limits: &Limits) -> Outcome {
    searcher.search(history, limits, &Control::new(), |_| {})
}

fn best(history: &History, limits: &Limits) -> (String, Outcome) {
    let outcome = run(&mut Searcher::new(), history, limits);
    (history.position().uci(outcome.best_move.unwrap()), outcome)
}

fn weak(strength: Strength, seed: u64) -> Limits {
    let mut limits = Limits::default();
    (limits.strength, limits.seed) = (strength, seed);
    limits
}

#[test]
fn mates_are_found_with_their_length_and_line() {
    // Stockfish 15.1 gives the same lengths.
    for (fen, moves) in [
        ("7k/8/6K1/8/8/8/8/1R6 w - - 99 90", 1),
        ("7k/8/6K1/8/8/8/8/1R6 b - - 0 1", -1),
        ("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1", 3),
        ("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - - 0 1", 4),
    ] {
        for evaluation in evaluations() {
            let mut history = History::new(position(fen));
            let mut limits = Limits::default();
            limits.mate = Some(i32::unsigned_abs(moves));
            let outcome = run(&mut searcher_with(evaluation), &history, &limits);
            assert_eq!(outcome.score.mate(), Some(moves), "{fen}");
            for &chess_move in &outcome.lines[0].moves {
                history.push(chess_move);
            }
            assert!(history.position().is_checkmate(), "{fen}");
        }
    }
}

#[test]
fn a_search_for_mate_solves_morphys_zugzwang_problem() {
    let mut limits = Limits::default();
    limits.mate = Some(2);
    let (chosen, outcome) = best(&History::new(position("kbK5/pp6/1P6/8/8/8/8/R7 w - -")), &limits);
    assert_eq!((chosen.as_str(), outcome.score.mate()), ("a1a6", Some(2)));
}

#[test]
fn a_losing_side_takes_a_repetition_or_the_fifty_move_rule() {
    let start = position("1n2k3/8/8/8/8/8/8/RQ2K1N1 w - - 0 1");
    let twice = played(start, "g1f3 b8c6 f3g1 c6b8 g1f3 b8c6 f3g1");
    let (chosen, outcome) = best(&twice, &Limits::depth(6));
    assert_eq!((chosen.as_str(), outcome.score), ("c6b8", Score::default()));

    let last_ply = History::new(position("4k3/8/8/8/8/8/8/RQ2K3 b - - 99 80"));
    assert_eq!(best(&last_ply, &Limits::depth(6)).1.score.raw(), 0);
}

#[test]
fn a_shallow_search_does_not_count_on_a_threat_that_one_quiet_move_meets() {
    // Stockfish 15.1, at depth 18, has both within a third of a pawn of level.
    for fen in [
        "2r2rk1/pbq2ppp/2n2b2/2Rp4/8/1P1BPN2/P2NQPPP/5RK1 b - -",
        "8/8/1R5P/1P2kp2/8/5p2/r7/6K1 b - -",
    ] {
        for depth in 1..=3 {
            let score = best(&History::new(position(fen)), &Limits::depth(depth)).1.score;
            assert!(score.raw() < 200, "{fen} at depth {depth}: {score:?}");
        }
    }
}

#[test]
fn each_variant_plays_for_its_own_win() {
    // Fairy-Stockfish gives the first length, and the second is two steps of the king.
    for (variant, fen, moves) in [
        (
            Variant::THREE_CHECK,
            "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2+3 0 1",
            3,
        ),
        (Variant::KING_OF_THE_HILL, "k7/1p6/8/8/8/8/4K3/8 w - - 0 1", 2),
    ] {
        let history = History::new(Position::from_fen(fen, variant).unwrap());
        assert_eq!(
            best(&history, &Limits::nodes(200_000)).1.score.mate(),
            Some(moves),
            "{variant}"
        );
    }
}

#[test]
fn variants_value_checks_given_and_a_king_near_the_hill() {
    for evaluation in evaluations() {
        let searcher = searcher_with(evaluation);
        let gain = |fen: &str, board: &str, variant| {
            let in_variant = searcher.evaluate(&Position::from_fen(fen, variant).unwrap());
            in_variant.raw() - searcher.evaluate(&position(board)).raw()
        };
        let board = "r3k3/pp6/8/8/8/8/PP6/R3K3 w - -";
        let checks = |left| gain(&format!("{board} {left}"), board, Variant::THREE_CHECK);
        assert!(checks("1+3") > checks("2+3") && checks("2+3") > checks("3+3"));
        let near = "r3k3/pp6/8/8/8/4K3/PP6/R7 w - -";
        let hill = |fen| gain(fen, fen, Variant::KING_OF_THE_HILL);
        assert!(hill(near) > hill(board));
    }
}

#[test]
fn one_thread_repeats_exactly_and_keeps_its_table_until_cleared() {
    let history = History::new(position(KIWIPETE));
    let mut searcher = Searcher::new();
    for limits in [Limits::depth(9), Limits::nodes(30_000)] {
        let [first, again] = [(); 2].map(|()| {
            searcher.clear();
            let outcome = run(&mut searcher, &history, &limits);
            (outcome.lines, outcome.statistics.nodes)
        });
        assert_eq!(first, again);
    }
    // In any one position a warm table may lead the search astray, so this sums over many.
    let (mut cold, mut warm) = (0, 0);
    for first in Position::default().legal_moves() {
        let opened = History::new(Position::default().after(first));
        searcher.clear();
        cold += run(&mut searcher, &opened, &Limits::depth(7)).statistics.nodes;
        warm += run(&mut searcher, &opened, &Limits::depth(7)).statistics.nodes;
    }
    assert!(warm < cold, "{warm} against {cold}");
    assert_eq!(run(&mut searcher, &history, &Limits::nodes(5000)).statistics.nodes, 5000);
}

#[test]
fn bench_counts_the_same_nodes_at_every_vector_level() {
    for network in networks() {
        let count = |level| {
            let mut searcher = searcher_with(network.clone());
            set_simd_level(&mut searcher, level);
            bench(&mut searcher, 7, &Control::new(), |_, _| {}).nodes
        };
        assert_eq!(SimdLevel::available().into_iter().map(count).collect::<HashSet<_>>().len(), 1);
    }
}

#[test]
fn several_lines_are_distinct_sorted_and_whole_at_each_depth() {
    let mut limits = Limits::depth(7);
    limits.lines = 5;
    let mut depths = Vec::new();
    let mut searcher = Searcher::new();
    searcher.set_threads(2);
    searcher.search(&History::new(position(KIWIPETE)), &limits, &Control::new(), |report| {
        let Report::Lines { lines, .. } = report else { return };
        assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), 5);
        assert!(lines.is_sorted_by_key(|line| -line.score));
        assert!(
            lines.iter().all(|line| line.bound == Bound::Exact && line.depth == lines[0].depth)
        );
        depths.push(lines[0].depth);
    });
    assert_eq!(depths, [1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn among_many_queens_the_first_iteration_still_ends() {
    for fen in [
        "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - -",
        "1NQ1q2B/Q1r1qQqb/Q4RQ1/1NQ4B/1q1q2Qq/3q2Kn/qkq2QR1/1nr1b2Q w - -",
        "2r1b3/q3R3/3Qr1q1/1N5q/1nk5/1qq3BQ/b1Q2QKN/1n2Q1RB w - -",
        "q2k2q1/2nqn2b/1n1P1n1b/2rnr2Q/1NQ1QN1Q/3Q3B/2RQR2B/Q2K2Q1 w - -",
    ] {
        let mut limits = Limits::nodes(100_000);
        limits.depth = Some(1);
        let nodes =
            run(&mut Searcher::new(), &History::new(position(fen)), &limits).statistics.nodes;
        assert!(nodes < 100_000, "{fen}: {nodes}");
    }
}

#[test]
fn more_material_scores_more_long_after_the_game_is_won() {
    for mut searcher in networks().map(searcher_with) {
        let scores = ["rnb1kbnr", "1nb1kbn1", "2b1kb2", "4k3"].map(|back_rank| {
            let fen = format!("{back_rank}/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ -");
            run(&mut searcher, &History::new(position(&fen)), &Limits::depth(2)).score.raw()
        });
        // Each has at least six pawns' worth more than the one before, and a pawn is about 200.
        assert!(scores.is_sorted_by(|less, more| less + 600 < *more), "{scores:?}");
    }
}

#[test]
fn an_absurd_lead_keeps_its_sign_in_the_hash_table() {
    let lost = History::new(position("5brk/5ppp/5ppp/8/8/QQQQ4/QQQQQQQQ/KQQQQQQQ b - - 0 1"));
    for mut searcher in evaluations().map(searcher_with) {
        let [fresh, stored] = [(); 2].map(|()| run(&mut searcher, &lost, &Limits::depth(1)).score);
        assert!(fresh < Score::default() && stored < Score::default(), "{fresh:?}, {stored:?}");
    }
}

#[test]
fn a_position_whose_captures_never_end_still_obeys_its_limits() {
    let fen = "qqqqqqqk/qqqqqqqq/qqqqqqqq/QQQQQQQQ/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/KQQQQQQQ w - - 0 1";
    let history = History::new(position(fen));
    let stopped = Control::new();
    stopped.stop();
    for (limits, control) in [
        (Limits::nodes(1), Control::new()),
        (Limits::clock(Clock::new(Duration::ZERO, Duration::ZERO)), Control::new()),
        (Limits::default(), stopped),
    ] {
        let outcome = Searcher::new().search(&history, &limits, &control, |_| {});
        assert!(history.position().is_legal(outcome.best_move.unwrap()));
        assert!(outcome.statistics.nodes < 2000);
    }
}

#[test]
fn a_weak_level_depends_on_its_seed_and_on_nothing_else() {
    let history = played(Position::default(), "d2d4 d7d5");
    let mut used = searcher_with(Evaluation::PieceSquare);
    used.set_threads(2);
    used.set_hash_megabytes(3).unwrap();
    run(&mut used, &history, &Limits::depth(8));
    let mut fresh = Searcher::new();
    for strength in [0, 1, 4, 7].map(Strength::level).into_iter().chain([Strength::elo(2110)]) {
        let mut chosen = HashSet::new();
        for seed in 0..12 {
            let limits = weak(strength, seed);
            let outcome = run(&mut fresh, &history, &limits);
            assert_eq!(outcome.lines, run(&mut used, &history, &limits).lines);
            chosen.insert(outcome.best_move);
        }
        // The strongest err so little that a second move may take more seeds.
        let mut more =
            (12..60).map(|seed| run(&mut fresh, &history, &weak(strength, seed)).best_move);
        let varies = chosen.len() > 1 || more.any(|other| !chosen.contains(&other));
        assert!(varies, "{strength:?} always plays {chosen:?}");
    }
}

#[test]
fn a_middling_level_takes_a_free_queen() {
    let history = played(Position::default(), "e2e4 e7e5 g1f3 d8h4");
    for seed in 0..20 {
        assert_eq!(best(&history, &weak(Strength::level(3), seed)).0, "f3h4");
    }
}

#[test]
fn variety_changes_the_move_at_a_fixed_depth() {
    let mut limits = Limits::depth(5);
    limits.variety = 30;
    let chosen = (0..12).map(|seed| {
        limits.seed = seed;
        best(&History::default(), &limits).0
    });
    assert!(chosen.collect::<HashSet<_>>().len() > 1);
}

#[test]
fn a_damaged_network_is_refused_with_the_reason() {
    for (file, changed_version) in [(PLAIN, "version 5"), (WITH_THREATS, "version 6")] {
        let changed = |index: usize| {
            let mut bytes = file.to_vec();
            bytes[index] ^= 4;
            bytes
        };
        for (bytes, reason) in [
            (Vec::new(), "not a Lucena network"),
            (file[..12].to_vec(), "cut off"),
            (file[..file.len() - 1].to_vec(), "length"),
            (changed(8), changed_version),
            (changed(16), "hidden units"),
            (changed(5000), "checksum"),
        ] {
            let message = Network::from_bytes(&bytes).unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn incremental_evaluation_equals_fresh_evaluation(
        game in games(starts(), 150),
        stride in 1..6_usize,
    ) {
        let mut positions: Vec<_> = positions_of(game.clone()).collect();
        positions.reverse();
        for evaluation in evaluations() {
            let fresh = searcher_with(evaluation.clone());
            for level in SimdLevel::available() {
                for (ply, value) in evaluations_along(&evaluation, level, &game, stride) {
                    prop_assert_eq!(value, fresh.evaluate(&positions[ply]).raw(), "ply {}", ply);
                }
            }
        }
    }

    #[test]
    fn every_line_is_legal(game in games(starts(), 200), nodes in 1..20_000_u64, lines in 1..4_usize) {
        let mut limits = Limits::nodes(nodes);
        limits.lines = lines;
        let outcome = run(&mut Searcher::new(), &game, &limits);
        prop_assert_eq!(outcome.best_move.is_some(), game.position().has_legal_move());
        for line in outcome.lines {
            let mut position = game.position().clone();
            for chess_move in line.moves {
                prop_assert!(position.is_legal(chess_move));
                position.make(chess_move);
            }
        }
    }
}
