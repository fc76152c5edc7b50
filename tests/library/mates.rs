//! What a search promises about mates, checked against a plain enumeration.

use std::sync::Arc;
use std::time::Duration;

use lucena::movegen::{History, Move, Position};
use lucena::search::{Control, Limits, Outcome, Report, Score, Searcher};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{games, played, position, positions_of, seeded, starts};
use crate::tablebases::tablebases;

/// Whether a move wins within so many moves, whatever the replies.
fn forces_win(game: &mut History, chess_move: Move, moves: u32) -> bool {
    game.push(chess_move);
    let position = game.position();
    let wins = position.variant_winner().is_some()
        || position.is_checkmate()
        || (moves > 1
            && !position.is_stalemate()
            && !game.is_draw()
            && position.legal_moves().iter().all(|&reply| allows_win(game, reply, moves - 1)));
    game.pop();
    wins
}

fn allows_win(game: &mut History, chess_move: Move, moves: u32) -> bool {
    game.push(chess_move);
    let allows = !game.is_draw()
        && game.position().legal_moves().iter().any(|&answer| forces_win(game, answer, moves));
    game.pop();
    allows
}

fn moves_that(game: &History, test: impl Fn(&mut History, Move) -> bool) -> Vec<Move> {
    let line = &mut game.clone();
    game.position().legal_moves().into_iter().filter(|&each| test(line, each)).collect()
}

/// From seeded random games in every variant, `count` positions that are `wanted`.
fn sample(count: usize, wanted: impl Fn(&History) -> bool) -> Vec<History> {
    let (runner, games) = (&mut TestRunner::new(seeded(1)), games(starts(), 160));
    let game = || positions_of(games.new_tree(runner).unwrap().current()).map(History::new);
    let found = std::iter::repeat_with(game).filter_map(|game| game.take(12).find(&wanted));
    found.take(count).collect()
}

/// Searches from `depth` on, and timed ones, with the settings that could upset a promise.
fn outcomes(game: &History, depth: u32, search_moves: &[Move]) -> Vec<Outcome> {
    let mut searcher = Searcher::new();
    searcher.set_hash_megabytes(1).unwrap();
    let plain = [Limits::depth(depth), Limits::depth(depth + 2), Limits::move_time(Duration::ZERO)];
    let mut outcomes = Vec::new();
    for (lines, variety, threads) in [(1, 0, 1), (3, 0, 1), (1, 2000, 2)] {
        searcher.set_threads(threads);
        for mut limits in plain.clone() {
            (limits.lines, limits.variety) = (lines, variety);
            limits.search_moves = search_moves.to_vec();
            outcomes.push(searcher.search(game, &limits, &Control::new(), |_| {}));
        }
    }
    outcomes
}

/// The scores of the best line, in the order of their reports.
fn reported_scores(searcher: &mut Searcher, game: &History, limits: &Limits) -> Vec<Score> {
    let mut scores = Vec::new();
    searcher.search(game, limits, &Control::new(), |report| {
        if let Report::Lines { lines, .. } = report {
            scores.push(lines[0].score);
        }
    });
    scores
}

#[test]
fn no_search_from_depth_two_walks_into_mate_in_one() {
    let fatal = |game: &History| moves_that(game, |line, each| allows_win(line, each, 1));
    let is_treacherous = |game: &History| {
        let moves = game.position().legal_moves().len();
        (moves.div_ceil(2)..moves).contains(&fatal(game).len())
    };
    for game in sample(25, is_treacherous) {
        let fatal = fatal(&game);
        let safe = moves_that(&game, |_, each| !fatal.contains(&each));
        for allowed in [vec![], vec![fatal[0], safe[safe.len() - 1]]] {
            for outcome in outcomes(&game, 2, &allowed) {
                assert!(safe.contains(&outcome.best_move.unwrap()), "{}", game.position());
            }
        }
    }
}

#[test]
fn every_search_from_depth_three_plays_a_mate_in_two() {
    let wins = |game: &History, moves| moves_that(game, |line, each| forces_win(line, each, moves));
    for game in sample(25, |game| wins(game, 1).is_empty() && !wins(game, 2).is_empty()) {
        let keys = wins(&game, 2);
        let last_key_only = moves_that(&game, |_, each| !keys[..keys.len() - 1].contains(&each));
        for allowed in [vec![], last_key_only] {
            for outcome in outcomes(&game, 3, &allowed) {
                assert!(keys.contains(&outcome.best_move.unwrap()), "{}", game.position());
                assert_eq!(outcome.score.mate(), Some(2), "{}", game.position());
            }
        }
    }
}

#[test]
fn mates_of_three_and_four_are_found_exactly_when_they_exist() {
    // With so few moves on each side, the enumeration can reach them.
    for (fen, longest) in [
        ("k7/8/8/2K5/8/8/8/7R w - - 0 1", 3),
        ("k7/8/8/8/2K5/8/8/7R w - - 0 1", 3),
        ("k7/8/8/2K5/8/8/8/7R w - - 97 90", 3),
        ("8/8/8/8/8/p1N5/8/k2K4 w - - 0 1", 4),
        ("8/8/8/8/p7/8/2K1N3/k7 w - - 0 1", 4),
        ("8/8/8/8/8/p7/k1K5/4N3 w - - 0 1", 4),
        ("8/8/8/8/8/p7/2K1N3/k7 w - - 0 1", 4),
        ("8/1P6/8/8/8/8/2K5/k7 w - - 0 1", 3),
    ] {
        let game = History::new(position(fen));
        let has_mate = |&moves: &u32| {
            !moves_that(&game, |line, each| forces_win(line, each, moves)).is_empty()
        };
        let shortest = (1..=longest).find(has_mate).map(|moves| moves as i32);
        let mate_found = |limits: &Limits, within: i32| {
            let outcome = Searcher::new().search(&game, limits, &Control::new(), |_| {});
            outcome.score.mate().filter(|&moves| moves <= within)
        };
        let mut limits = Limits::default();
        limits.mate = Some(longest);
        assert_eq!(mate_found(&limits, longest as i32).is_some(), shortest.is_some(), "{fen}");
        assert_eq!(mate_found(&Limits::depth(5), 3), shortest.filter(|&moves| moves <= 3), "{fen}");
    }
}

#[test]
fn the_side_that_is_mated_is_told_how_soon() {
    let game = History::new(position("k7/8/8/2K5/8/8/8/1R6 b - - 0 1"));
    let is_lost_in =
        |&moves: &u32| moves_that(&game, |line, each| !allows_win(line, each, moves)).is_empty();
    let soonest = (1..=3).find(is_lost_in).expect("the rook mates in three");
    let limits = Limits::default().with_mate(soonest);
    let outcome = Searcher::new().search(&game, &limits, &Control::new(), |_| {});
    assert_eq!(outcome.score.mate(), Some(-(soonest as i32)));
}

#[test]
fn only_the_shortest_self_play_searches_are_spared_the_solver() {
    // Morphy's problem, whose key no first iteration sees.
    let game = History::new(position("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"));
    let mate = |soft_nodes| {
        let limits = Limits::nodes(1).with_soft_nodes(soft_nodes);
        Searcher::new().search(&game, &limits, &Control::new(), |_| {}).score.mate()
    };
    assert_eq!([mate(300), mate(2000)], [None, Some(2)]);
}

#[test]
fn a_mate_in_two_is_none_if_the_defender_can_repeat() {
    let start = position("k7/8/1K6/8/8/8/8/2R5 w - - 0 1");
    let game = played(start, "c1c2 a8b8 c2c1 b8a8 c1c2 a8b8");
    let outcome = Searcher::new().search(&game, &Limits::depth(3), &Control::new(), |_| {});
    assert!(forces_win(&mut game.clone(), outcome.best_move.unwrap(), 2));
    assert_ne!(game.position().uci(outcome.best_move.unwrap()), "c2c1");
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn with_tables_a_mate_beats_giving_a_piece_away() {
    let mut searcher = Searcher::new();
    searcher.set_tablebases(Some(Arc::new(tablebases())));
    // In each, the quickest way to a capture is to offer the queen. The second needs a search.
    for (fen, moves, limits) in [
        ("4k3/8/7R/8/6K1/Q7/8/8 w - - 4 60", 2, Limits::nodes(1)),
        ("8/7K/8/8/8/3QR3/8/2k5 w - - 4 60", 3, Limits::nodes(20_000)),
    ] {
        let mut game = History::new(position(fen));
        let outcome = searcher.search(&game, &limits, &Control::new(), |_| {});
        assert_eq!(outcome.score.mate(), Some(moves as i32), "{fen}");
        assert!(forces_win(&mut game, outcome.best_move.unwrap(), moves), "{fen}");
    }
}

#[test]
fn a_king_hunt_that_starts_with_a_sacrifice_is_seen_early() {
    // Edward Lasker against Thomas, London 1912.
    let start = position("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 6 11");
    let game = History::new(start);
    let outcome = Searcher::new().search(&game, &Limits::depth(10), &Control::new(), |_| {});
    assert_eq!(game.position().uci(outcome.best_move.unwrap()), "h5h7");
    assert_eq!(outcome.score.mate(), Some(7));
}

#[test]
fn a_long_mate_by_checks_alone_is_seen_at_depth_six() {
    // Philidor's legacy, from two distances, and Anderssen against Dufresne, Berlin 1852.
    // Stockfish 15.1 gives the lengths.
    for (fen, keys, moves) in [
        ("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -", &["g5f7"][..], 4),
        ("4r1k1/6pp/8/6N1/8/8/6PP/3Q2K1 w - -", &["d1b3", "d1d5"], 5),
        ("1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - -", &["a4d7"], 4),
    ] {
        let game = History::new(position(fen));
        let outcome = Searcher::new().search(&game, &Limits::depth(6), &Control::new(), |_| {});
        let key = game.position().uci(outcome.best_move.unwrap());
        assert!(keys.contains(&key.as_str()), "{fen}");
        assert_eq!(outcome.score.mate(), Some(moves), "{fen}");
    }
}

#[test]
fn a_reported_mate_is_never_dropped_or_lengthened() {
    let endings = ["8/8/8/8/2K1N3/2R5/7k/8 w - - 0 60", "8/8/8/8/2K5/2Q5/7k/3R4 b - - 0 60"]
        .map(|fen| History::new(position(fen)));
    let mut searcher = Searcher::new();
    let (mut wins, mut losses) = (0, 0);
    let is_lopsided = |game: &History| {
        let position: &Position = game.position();
        position.has_legal_move() && Searcher::new().evaluate(position).raw().abs() > 1500
    };
    for (index, game) in endings.into_iter().chain(sample(24, is_lopsided)).enumerate() {
        let mut limits = Limits::nodes(30_000);
        limits.lines = 1 + index % 3;
        searcher.set_threads(1 + index % 2);
        let scores = reported_scores(&mut searcher, &game, &limits);
        let mates: Vec<_> =
            scores.iter().map(|score| score.mate()).skip_while(Option::is_none).collect();
        let lengths: Option<Vec<_>> = mates.iter().map(|mate| mate.map(i32::abs)).collect();
        let only_shorten = lengths.is_some_and(|lengths| lengths.iter().rev().is_sorted());
        assert!(only_shorten, "{}: {mates:?}", game.position());
        wins += usize::from(mates.last() > Some(&Some(2)));
        losses += usize::from(matches!(mates.last(), Some(Some(..-1))));
    }
    assert!(wins > 0 && losses > 0, "{wins} {losses}");
}
