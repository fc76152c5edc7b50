//! Endgame theory: textbook positions, and the rules against the tablebases.

use std::collections::BTreeMap;

use lucena::internals::{Ruling, Setup, ruling};
use lucena::movegen::{Color, History, Piece, Position, Variant};
use lucena::search::{Control, Evaluation, Limits, Outcome, Report, Searcher, Tablebases, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::support::position;
use crate::tablebases::{endings, random_position, tablebases};

fn search(evaluation: Evaluation, position: &Position, nodes: u64) -> Outcome {
    let mut searcher = Searcher::new();
    searcher.set_evaluation(evaluation);
    searcher.search(&History::new(position.clone()), &Limits::nodes(nodes), &Control::new(), |_| {})
}

/// A position as given, from the other wing, and both with the colours changed.
fn reflections(board: &str, side: Color) -> [Position; 4] {
    let ranks = |board: &str| board.split('/').map(String::from).collect::<Vec<_>>();
    let mirrored: Vec<String> =
        ranks(board).iter().map(|rank| rank.chars().rev().collect()).collect();
    let recoloured = |board: &str| {
        let swap = |letter: char| match letter.is_ascii_uppercase() {
            true => letter.to_ascii_lowercase(),
            false => letter.to_ascii_uppercase(),
        };
        let ranks: Vec<String> = ranks(board).into_iter().rev().collect();
        ranks.join("/").chars().map(swap).collect::<String>()
    };
    let mirrored = mirrored.join("/");
    [
        (board.into(), side),
        (recoloured(board), !side),
        (recoloured(&mirrored), !side),
        (mirrored, side),
    ]
    .map(|(board, side)| position(&format!("{board} {}", ["w", "b"][side.index()])))
}

#[test]
fn textbook_draws_score_as_draws_with_either_evaluation() {
    for (name, board) in [
        ("the opposition", "8/8/4k3/8/4K3/4P3/8/8"),
        ("the wrong bishop", "k7/8/8/P7/P7/4K3/3B4/8"),
        ("rook against bishop", "8/8/3bk3/8/8/8/8/R3K3"),
        ("rook and knight against rook", "8/8/3rk3/8/8/3NK3/7R/8"),
        ("opposite bishops", "8/4k3/2b5/4PP2/3BK3/8/8/8"),
        ("Centurini's blockade", "4k3/7n/8/4P3/3BK3/8/8/8"),
        ("Philidor's defence", "4k3/7R/r7/3KP3/8/8/8/8"),
        ("Vancura's defence", "R7/6k1/P4r2/8/8/8/8/6K1"),
        ("rook and pawn against queen", "6k1/6p1/5r2/8/8/3Q4/6K1/8"),
        ("the same fortress a rank further on", "8/6k1/6p1/5r2/8/3Q2K1/8/8"),
        ("a blocked knight pawn", "5k2/6p1/6P1/8/6P1/3B4/8/3K4"),
        ("the same with the other bishop", "6k1/6p1/6P1/8/8/4B3/8/3K4"),
        ("a bishop pawn against the queen", "8/6K1/8/8/3Q4/8/2p5/1k6"),
    ] {
        let evaluations = [Evaluation::default(), Evaluation::PieceSquare].into_iter().cycle();
        for (drawn, evaluation) in reflections(board, Color::White).iter().zip(evaluations) {
            let score = search(evaluation, drawn, 100_000).score.centipawns(drawn);
            assert!(score.abs() < 50, "{name}: {drawn} scores {score}");
        }
    }
}

#[test]
fn wins_that_resemble_the_draws_score_as_wins() {
    for (name, board) in [
        ("a king on a key square", "4k3/8/4K3/8/4P3/8/8/8"),
        ("the right bishop", "k7/8/8/P7/8/3BK3/8/8"),
        ("queen against rook", "8/8/4kr2/8/8/8/8/Q3K3"),
        ("a fortress whose rook is forked on its way", "6k1/6p1/r7/8/8/8/2Q3K1/8"),
        ("a knight pawn against the queen", "8/6K1/8/8/3Q4/8/1p6/1k6"),
        ("Lucena's position", "1K6/1P1k4/8/8/8/8/r7/2R5"),
    ] {
        for won in reflections(board, Color::White) {
            let nodes = if won.occupied().count() > 4 { 150_000 } else { 10_000 };
            let score = search(Evaluation::default(), &won, nodes).score.centipawns(&won);
            assert!(score >= 150, "{name}: {won} scores {score}");
        }
    }
}

#[test]
fn no_iteration_stalls_when_the_score_leaps_to_a_win() {
    for board in [
        "8/8/p7/P1k5/8/2K4P/8/8",
        "8/4n3/4K3/1k4p1/8/8/8/8",
        "7k/8/P1b5/8/4p1P1/8/8/6K1",
        "2n5/3K4/8/3P1b2/8/8/5k2/8",
    ] {
        let history = History::new(position(&format!("{board} w")));
        let mut totals = BTreeMap::new();
        Searcher::new().search(&history, &Limits::depth(16), &Control::new(), |report| {
            if let Report::Lines { lines, statistics, .. } = report {
                totals.insert(lines[0].depth, statistics.nodes);
            }
        });
        for (&before, &after) in totals.values().zip(totals.values().skip(1)) {
            assert!(after - before <= (12 * before).max(500_000), "{board}: {totals:?}");
        }
    }
}

/// The lengths are the tablebases': 27 plies to mate with the rook, over 50 with the minor pieces,
/// and over 30 to win the rook.
#[test]
fn a_known_win_needs_time_under_the_fifty_move_rule() {
    for board in ["8/8/8/4k3/8/8/8/R3K3", "8/8/3k4/8/8/8/8/NB2K3", "8/8/4kr2/8/8/8/8/Q3K3"] {
        let score = |clock: u32| {
            let late = position(&format!("{board} w - - {clock} 120"));
            search(Evaluation::default(), &late, 30_000).score.centipawns(&late)
        };
        assert!(score(10) > 300 && score(84) < 200, "{board}: {} and {}", score(10), score(84));
    }
    // Taking the pawn needs 45 plies.
    let far = position("4K3/8/8/8/8/8/3pk3/Q7 w - - 65 100");
    assert!(search(Evaluation::default(), &far, 30_000).score.centipawns(&far) < 200);
    let just_in_time = position("8/8/8/8/8/2K5/7R/k7 w - - 96 120");
    assert_eq!(search(Evaluation::default(), &just_in_time, 30_000).score.mate(), Some(2));
}

#[test]
fn the_way_to_a_known_win_stays_plain_when_time_is_short() {
    let value = |board: &str, clock: u32| {
        Searcher::new().evaluate(&position(&format!("{board} w - - {clock} 120"))).raw()
    };
    for (nearer, farther) in [
        ("1k6/8/8/8/8/8/8/NB2K3", "2k5/8/8/8/8/8/8/NB2K3"),
        ("1k6/2r5/8/1K6/8/8/8/4Q3", "8/2r5/3k4/1K6/8/8/8/4Q3"),
    ] {
        for clock in [0, 40, 80] {
            assert!(value(nearer, clock) >= value(farther, clock) + 20, "{nearer} at {clock}");
        }
    }
    // Progress buys time, so it counts for more once a win begins to fade.
    let progress =
        |clock| value("1k6/2n5/8/2K5/8/8/8/4Q3", clock) - value("8/2n5/4k3/8/8/8/8/K2Q4", clock);
    assert!(progress(76) > progress(0), "{} and {}", progress(76), progress(0));
}

#[test]
fn a_king_that_is_shut_out_beside_the_knight_pawn_holds_no_fortress() {
    // The network takes it for level by itself, so only the tables of values show the rule.
    let mut searcher = Searcher::new();
    searcher.set_evaluation(Evaluation::PieceSquare);
    for won in reflections("6K1/1p6/kP6/8/8/4B3/8/8", Color::White) {
        assert!(searcher.evaluate(&won).centipawns(&won) > 50, "{won}");
    }
}

fn in_amazon(board: &str) -> Position {
    Position::from_fen(&format!("{board} w - - 0 1"), "amazon".parse().unwrap()).unwrap()
}

#[test]
fn a_fairy_game_with_only_orthodox_pieces_left_has_the_same_theory() {
    for board in ["7k/8/8/7P/8/8/8/1B2K3", "8/8/4k3/8/4K3/4P3/8/8", "8/8/3bk3/8/8/8/8/R3K3"] {
        let drawn = in_amazon(board);
        let score = search(Evaluation::default(), &drawn, 20_000).score.centipawns(&drawn);
        assert!(score.abs() < 50, "{board} scores {score}");
    }
    let promoting = in_amazon("8/4P3/8/8/8/1k6/8/6K1");
    let chosen = search(Evaluation::default(), &promoting, 5_000).best_move.unwrap();
    assert_eq!(promoting.uci(chosen), "e7e8a");
}

#[test]
fn bishop_and_knight_mate_in_a_fairy_game() {
    let (mut game, mut searcher) =
        (History::new(in_amazon("8/8/3k4/8/8/8/8/NB2K3")), Searcher::new());
    while game.position().has_legal_move() && !game.is_draw() {
        let outcome = searcher.search(&game, &Limits::nodes(30_000), &Control::new(), |_| {});
        game.push(outcome.best_move.unwrap());
    }
    assert!(game.position().is_checkmate(), "{}", game.position());
}

#[test]
fn the_king_is_kept_from_the_wrong_corner() {
    let start = position("8/4k3/8/8/P2B4/1K6/8/8 w - - 0 60");
    let chosen = search(Evaluation::default(), &start, 100_000).best_move.unwrap();
    assert_eq!(start.uci(chosen), "a4a5");
}

/// The queen's king gains its steps only at such moments, so they must not look like a draw.
#[test]
fn a_pawn_on_the_seventh_that_is_blocked_or_pinned_loses_even_with_the_move() {
    for board in ["8/5K2/8/8/3Q4/8/1p6/1k6", "8/5K2/8/8/8/8/2kp3Q/8"] {
        for lost in reflections(board, Color::Black) {
            assert!(Searcher::new().evaluate(&lost).centipawns(&lost) <= -150, "{lost}");
        }
    }
}

/// Every position in which each piece stands on one of its squares.
fn for_each_position(
    setup: &Setup,
    pieces: &[(Piece, Vec<usize>)],
    visit: &mut impl FnMut(&Position),
) {
    let Some(((piece, squares), rest)) = pieces.split_first() else {
        for side_to_move in Color::ALL {
            let mut setup = setup.clone();
            setup.side_to_move = side_to_move;
            setup.into_position().iter().for_each(&mut *visit);
        }
        return;
    };
    for &square in squares.iter().filter(|&&square| setup.squares[square].is_none()) {
        let mut setup = setup.clone();
        setup.squares[square] = Some(*piece);
        for_each_position(&setup, rest, visit);
    }
}

fn wins(tablebases: &Tablebases, position: &Position, side: Color) -> bool {
    let win = if position.side_to_move() == side { Verdict::Win } else { Verdict::Loss };
    tablebases.probe_wdl(position).unwrap() == win
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_king_and_pawn_table_agrees_with_the_tablebases_everywhere() {
    let (tablebases, mut checked) = (tablebases(), 0);
    let pieces = [Piece::WhitePawn, Piece::WhiteKing, Piece::BlackKing]
        .map(|piece| (piece, (0..64).collect()));
    for_each_position(&Setup::empty(Variant::STANDARD), &pieces, &mut |position| {
        let ruling = ruling(position, Color::White).unwrap();
        let is_won = wins(&tablebases, position, Color::White);
        let agrees =
            if is_won { matches!(ruling, Ruling::Won(_)) } else { ruling == Ruling::Drawn };
        assert!(agrees, "{position}: {ruling:?}");
        checked += 1;
    });
    assert_eq!(checked, 331_352);
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_wrong_bishop_never_calls_a_win_drawn() {
    let (tablebases, mut drawn) = (tablebases(), 0);
    for second in [Piece::WhiteBishop, Piece::WhitePawn] {
        let pieces = [
            (Piece::WhitePawn, (8..56).step_by(8).collect()),
            (Piece::BlackKing, vec![40, 41, 42, 48, 49, 50, 56, 57, 58]),
            (Piece::WhiteKing, (0..64).collect()),
            (second, (0..64).collect()),
        ];
        for_each_position(&Setup::empty(Variant::STANDARD), &pieces, &mut |position| {
            if ruling(position, Color::White) == Some(Ruling::Drawn) {
                assert_eq!(tablebases.probe_wdl(position), Some(Verdict::Draw), "{position}");
                drawn += 1;
            }
        });
    }
    assert!(drawn > 50_000, "{drawn}");
}

/// A rule may overlook a fork or a skewer, since the search finds those.
#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn in_every_ending_no_win_is_called_drawn_and_few_draws_are_called_won() {
    let (tablebases, generator) = (tablebases(), &mut Xoshiro256PlusPlus::seed_from_u64(3));
    for ending in endings() {
        let (mut called_won, mut wrongly) = (0, 0);
        for _ in 0..2000 {
            let position = random_position(&ending, generator);
            let is_quiet = !position.is_check()
                && !position.legal_moves().iter().any(|each| each.is_capture());
            for side in Color::ALL {
                match ruling(&position, side) {
                    Some(Ruling::Drawn) => {
                        assert_eq!(
                            tablebases.probe_wdl(&position),
                            Some(Verdict::Draw),
                            "{position}"
                        );
                    }
                    Some(Ruling::Won(_)) if is_quiet => {
                        called_won += 1;
                        wrongly += u32::from(!wins(&tablebases, &position, side));
                    }
                    _ => {}
                }
            }
        }
        let percent = if ending.starts_with("KQvK") { 7 } else { 2 };
        assert!(100 * wrongly <= percent * called_won, "{ending}: {wrongly} of {called_won}");
    }
}
