//! A whole game: endings, clocks, offers, undo and restoring.

use std::time::{Duration, Instant};

use lucena::game::{Attempt, Draw, Event, Game, Offer, Outcome, Refusal, TimeControl, Win};
use lucena::movegen::Color::{Black, White};
use lucena::movegen::{Color, MoveError, Piece, Position, Square, Variant};
use once_cell::sync::Lazy;
use proptest::prelude::*;

use crate::support::{position, seeded, starts};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

/// The moment so many seconds into a test.
pub fn at(seconds: u64) -> Instant {
    static ORIGIN: Lazy<Instant> = Lazy::new(Instant::now);
    *ORIGIN + Duration::from_secs(seconds)
}

/// A game of 1+2 whose clock started at second 0.
pub fn timed(start: Position) -> Game {
    let mut game = Game::new(start, "1+2".parse().ok());
    game.start_clock(at(0));
    game
}

/// Plays moves at second 0.
pub fn after(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play(text, at(0)).unwrap();
    }
    game
}

/// Both sides' whole seconds.
pub fn clocks(game: &Game, second: u64) -> [u64; 2] {
    Color::ALL.map(|color| game.remaining(color, at(second)).unwrap().as_secs())
}

fn words(events: Result<Vec<Event>, Refusal>) -> String {
    events.unwrap().iter().map(Event::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = after(timed(Position::default()), "e4 e5");
    let before = game.clone();
    let old_move = Position::default().parse_uci("e2e4").unwrap();
    for (attempt, refusal) in [
        (Attempt::from("d5").by(Black), Refusal::NotYourTurn),
        (Attempt::from("d4").by(White).at_ply(0), Refusal::Stale { seen: 0, current: 2 }),
        (Attempt::from("d4").at_ply(3), Refusal::Stale { seen: 3, current: 2 }),
        (Attempt::from("e5"), MoveError::Blocked(Square::E5).into()),
        (Attempt::from(old_move), MoveError::NoPiece(Square::E2).into()),
    ] {
        assert_eq!(game.play(attempt, at(5)), Err(refusal));
        assert_eq!(game, before);
    }
    assert!(game.play(Attempt::from("d4").by(White).at_ply(2), at(5)).is_ok());
}

#[test]
fn moves_end_the_game_by_themselves() {
    let variant = |fen, variant| Position::from_fen(fen, variant).unwrap();
    let checks = variant("4k3/8/8/8/8/8/8/4K1N1 w - - 1+3 0 1", Variant::THREE_CHECK);
    let hill = variant("k7/8/8/8/8/8/4K3/8 w", Variant::KING_OF_THE_HILL);
    for (start, moves, outcome) in [
        (Position::default(), "f3 e5 g4 Qh4", Outcome::Win(Black, Win::Checkmate)),
        (position("7k/8/8/5Q2/8/8/8/K7 w"), "Qf7", Outcome::Draw(Draw::Stalemate)),
        (position("7k/8/8/8/8/8/r7/KN6 w"), "Kxa2", Outcome::Draw(Draw::InsufficientMaterial)),
        (Position::default(), &SHUFFLE.repeat(4), Outcome::Draw(Draw::Fivefold)),
        (
            position("7k/8/6K1/8/8/8/8/1R6 w - - 149 90"),
            "Rb2",
            Outcome::Draw(Draw::SeventyFiveMoves),
        ),
        (position("7k/8/6K1/8/8/8/8/1R6 w - - 149 90"), "Rb8", Outcome::Win(White, Win::Checkmate)),
        (position("R5k1/5ppp/8/8/8/8/8/4K3 b"), "", Outcome::Win(White, Win::Checkmate)),
        (checks, "Nf3 Kd8 Ne5 Ke8 Ng4 Kd7 Nf6", Outcome::Win(White, Win::ThreeChecks)),
        (hill, "Ke3 Kb8 Ke4", Outcome::Win(White, Win::KingOfTheHill)),
    ] {
        let mut game = after(timed(start), moves);
        assert_eq!(game.outcome(), Some(outcome), "{moves}");
        assert_eq!(Outcome::from_parts(outcome.result(), outcome.reason()), Some(outcome));
        assert_eq!((game.deadline(), game.tick(at(999))), (None, vec![]));
        assert_eq!(game.play("Kh1", at(0)), Err(Refusal::GameOver));
        assert_eq!(game.resign(White, at(0)), Err(Refusal::GameOver));
    }
}

#[test]
fn threefold_and_fifty_moves_wait_for_a_claim() {
    for (start, moves, last, draw) in [
        (Position::default(), "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8", "Ng1", Draw::Threefold),
        (position("7k/8/6K1/8/8/8/8/1R6 w - - 99 90"), "", "Rb2", Draw::FiftyMoves),
    ] {
        let mut game = after(Game::new(start, None), moves);
        assert_eq!(game.claim_draw(at(0)), Err(Refusal::NothingToClaim));
        let mut game = after(game, last);
        assert_eq!((game.outcome(), game.claimable_draw()), (None, Some(draw)));
        assert_eq!(game.claim_draw(at(0)), Ok(vec![Event::Ended(Outcome::Draw(draw))]));
    }
}

#[test]
fn a_fallen_flag_draws_only_if_the_other_side_cannot_mate() {
    let (lost, drawn) = (Outcome::Win(White, Win::Time), Outcome::Draw(Draw::Time));
    for (white, black, outcome) in [
        ('N', 'p', lost),
        ('B', 'p', lost),
        ('N', 'r', lost),
        ('N', 'n', lost),
        ('N', 'q', drawn),
        ('B', 'r', drawn),
        ('1', 'p', drawn),
    ] {
        let mut game = timed(position(&format!("7k/7{black}/8/8/8/8/8/K1{white}5 b")));
        assert_eq!((game.deadline(), game.tick(at(59))), (Some(at(60)), vec![]));
        assert_eq!(game.tick(at(60)), [Event::Ended(outcome)], "{white} against {black}");
    }
}

#[test]
fn resigning_draws_only_if_the_other_side_cannot_mate() {
    let (lost, drawn) = (Outcome::Win(White, Win::Resignation), Outcome::Draw(Draw::Resignation));
    for (white, black, outcome) in [('N', 'p', lost), ('N', 'q', drawn), ('1', 'p', drawn)] {
        let mut game = timed(position(&format!("7k/7{black}/8/8/8/8/8/K1{white}5 b")));
        assert_eq!(game.resign(Black, at(0)), Ok(vec![Event::Ended(outcome)]));
        assert_eq!(Outcome::from_parts(outcome.result(), "resignation"), Some(outcome));
    }
}

#[test]
fn a_move_that_races_the_flag_has_one_outcome() {
    let mut early = timed(Position::default());
    assert_eq!(words(early.play("e4", at(60) - Duration::from_nanos(1))), "White plays e4.");
    assert_eq!(early.tick(at(60)), []);

    let mut late = timed(Position::default());
    assert_eq!(words(late.play("e4", at(60))), "Black wins on time.");
    assert_eq!((late.plies().len(), late.tick(at(61)), clocks(&late, 99)), (0, vec![], [0, 60]));
    assert_eq!(late.play("e4", at(59)), Err(Refusal::GameOver));
}

#[test]
fn clocks_run_in_turn_and_gain_the_increment() {
    let mut game = Game::new(Position::default(), "1+2".parse().ok());
    assert_eq!((clocks(&game, 500), game.deadline()), ([60, 60], None));
    game.play("e4", at(500)).unwrap();
    assert_eq!(clocks(&game, 510), [62, 50]);
    game.play("e5", at(510)).unwrap();
    game.stop_clock(at(515));
    assert_eq!((clocks(&game, 900), game.tick(at(900))), ([57, 52], vec![]));
    game.start_clock(at(900));
    game.start_clock(at(903));
    assert_eq!(words(game.resign(White, at(907))), "Black wins by resignation.");
    assert_eq!(clocks(&game, 2000), [50, 52]);
}

#[test]
fn time_controls_are_minutes_and_seconds() {
    for (text, base, increment, shown) in [
        ("5+3", 300_000, 3000, "5+3"),
        ("10", 600_000, 0, "10+0"),
        (" 0.5 + 0.1", 30_000, 100, "0.5+0.1"),
    ] {
        let control: TimeControl = text.parse().unwrap();
        assert_eq!(
            (control.base().as_millis(), control.increment().as_millis()),
            (base, increment)
        );
        assert_eq!(control.to_string(), shown);
    }
    for text in ["", "0+3", "-1", "5+", "5+-1", "nan", "inf+1", "1e30", "5+3+1", "five"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn undo_and_redo_restore_the_clocks_and_the_ending() {
    let mut game = timed(Position::default());
    assert_eq!(game.undo(at(0)), Err(Refusal::NothingToUndo));
    for (text, second) in [("e4", 10), ("d5", 15), ("exd5", 35)] {
        game.play(text, at(second)).unwrap();
    }
    game.resign(Black, at(40)).unwrap();
    let ended = game.clone();

    assert_eq!(words(game.undo(at(100))), "White's exd5 is taken back.");
    assert_eq!((game.outcome(), clocks(&game, 101)), (None, [51, 57]));
    game.undo(at(101)).unwrap();
    assert_eq!((game.redoable(), clocks(&game, 101)), (2, [52, 60]));
    game.redo(at(110)).unwrap();
    let last = "White plays exd5, capturing a pawn. White wins by resignation.";
    assert_eq!(words(game.redo(at(120))), last);
    assert_eq!(game, ended);

    game.undo(at(130)).unwrap();
    game.play("e5", at(130)).unwrap();
    assert_eq!((game.redo(at(130)), game.outcome()), (Err(Refusal::NothingToRedo), None));
}

#[test]
fn an_ending_leaves_nothing_to_redo() {
    let mut game = after(Game::default(), "e4 e5");
    game.undo(at(0)).unwrap();
    game.resign(Black, at(0)).unwrap();
    assert_eq!(game.redo(at(0)), Err(Refusal::NothingToRedo));
    game.undo(at(0)).unwrap();
    assert_eq!(words(game.redo(at(0))), "White plays e4. White wins by resignation.");
}

#[test]
fn captures_and_earlier_positions_can_be_looked_up() {
    let mut game = after(Game::default(), "e4 Nf6 e5 d5");
    assert_eq!(words(game.play("exd6", at(0))), "White plays exd6, capturing a pawn en passant.");
    let mut game = after(game, "Ne4 dxc7 Nxf2");
    let promotion = "White plays cxd8=Q+, capturing a queen, promoting to a queen. Check.";
    assert_eq!(words(game.play("cxd8Q", at(0))), promotion);
    assert_eq!(game.captured_by(White), [Piece::BlackPawn, Piece::BlackPawn, Piece::BlackQueen]);
    assert_eq!(game.captured_by(Black), [Piece::WhitePawn]);
    let second = position("rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2");
    assert_eq!(game.position_at(2), Some(second));
    assert_eq!((game.position_at(9).as_ref(), game.position_at(10)), (Some(game.position()), None));
}

#[test]
fn a_draw_offer_stands_until_the_other_side_answers_or_moves() {
    let mut game = Game::default();
    assert_eq!(game.accept(Black, Offer::Draw, at(0)), Err(Refusal::NotOffered(Offer::Draw)));
    assert_eq!(words(game.offer(White, Offer::Draw, at(0))), "White offers a draw.");
    assert_eq!(game.accept(White, Offer::Draw, at(0)), Err(Refusal::NotOffered(Offer::Draw)));
    let mut game = after(game, "e4");
    assert_eq!(game.offered_by(Offer::Draw), Some(White));
    assert_eq!(words(game.clone().accept(Black, Offer::Draw, at(0))), "Draw by agreement.");
    assert_eq!(words(game.clone().offer(Black, Offer::Draw, at(0))), "Draw by agreement.");
    assert_eq!(words(game.clone().play("e5", at(0))), "Black plays e5. The draw offer has lapsed.");

    assert_eq!(words(game.decline(Black, Offer::Draw, at(0))), "Black declines the draw.");
    assert_eq!(game.offer(White, Offer::Draw, at(0)), Err(Refusal::AlreadyOffered(Offer::Draw)));
    assert!(after(game, "e5").offer(White, Offer::Draw, at(0)).is_ok());
}

#[test]
fn a_takeback_returns_to_the_askers_last_turn() {
    for (moves, left) in [("e4 e5 Qh5", 2), ("e4 e5 Qh5 Nc6", 2), ("e4", 0)] {
        let mut game = after(Game::default(), moves);
        game.offer(White, Offer::Takeback, at(0)).unwrap();
        game.accept(Black, Offer::Takeback, at(0)).unwrap();
        assert_eq!((game.plies().len(), game.offered_by(Offer::Takeback)), (left, None));
    }
    let mut game = after(Game::default(), "e4");
    assert_eq!(game.offer(Black, Offer::Takeback, at(0)), Err(Refusal::NothingToUndo));
    game.offer(White, Offer::Takeback, at(0)).unwrap();
    assert_eq!(after(game, "e5").offered_by(Offer::Takeback), None);
}

#[test]
fn leaving_loses_once_both_sides_have_moved() {
    let opened = after(Game::default(), "e4");
    assert_eq!(opened.clone().abort(at(0)), Ok(vec![Event::Ended(Outcome::Aborted)]));
    assert_eq!(opened.clone().abandon(Black, at(0)), Ok(vec![Event::Ended(Outcome::Aborted)]));
    let mut game = after(opened, "e5");
    assert_eq!(game.abort(at(0)), Err(Refusal::TooLateToAbort));
    assert_eq!(words(game.abandon(Black, at(0))), "White wins by abandonment.");
}

#[test]
fn a_restored_game_charges_nobody_for_the_downtime() {
    let stored = [("e2e4", 55), ("e7e5", 41), ("Nf3", 30)];
    let stored = stored.map(|(text, seconds)| (text, Some(Duration::from_secs(seconds))));
    let restore = |outcome| Game::restore(Position::default(), "1+2".parse().ok(), stored, outcome);
    let mut game = restore(None).unwrap();
    game.start_clock(at(9000));
    assert_eq!((clocks(&game, 9001), game.deadline()), ([30, 40], Some(at(9041))));

    let flagged = restore(Outcome::from_parts("1-0", "time")).unwrap();
    assert_eq!(
        (flagged.outcome(), clocks(&flagged, 0)),
        (Some(Outcome::Win(White, Win::Time)), [30, 0])
    );
    let error =
        Game::restore(Position::default(), None, [("e4", None), ("e2e4", None)], None).unwrap_err();
    assert_eq!((error.ply, error.reason), (1, MoveError::NoPiece(Square::E2)));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn undoing_and_redoing_everything_gives_the_same_game(
        start in starts(),
        picks in prop::collection::vec((any::<prop::sample::Index>(), 0..7_u64), 0..150),
    ) {
        let (mut game, mut second) = (timed(start.clone()), 0);
        for (pick, thought) in picks {
            if game.outcome().is_none() {
                second += thought;
                game.play(*pick.get(&game.position().legal_moves()), at(second)).unwrap();
            }
        }
        let played = game.clone();
        while game.undo(at(second)).is_ok() {
            prop_assert_eq!(Some(game.position().clone()), played.position_at(game.plies().len()));
        }
        prop_assert_eq!((game.position(), clocks(&game, second)), (&start, [60, 60]));
        while game.redo(at(second)).is_ok() {}
        prop_assert_eq!(game, played);
    }
}
