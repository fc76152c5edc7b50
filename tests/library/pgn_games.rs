//! Saving a game as PGN, and loading it again.

use lucena::game::{Draw, Game, Offer, Outcome, Win};
use lucena::movegen::Color::{Black, White};
use lucena::movegen::{Position, Variant};

use crate::game::{after, at, clocks, timed};
use crate::pgn::{move_text, record};

const ANNOTATED: &str = "[Event \"Club\"]\n[Annotator \"Ada\"]\n[Result \"1-0\"]\n\n\
    {Intro} 1. e4 $1 {Best} (1. d4 d5) 1... e5 2. Nf3 (2. f4) 2... Nc6 {Solid} 1-0\n\n";

fn reloaded(game: &Game, second: u64) -> Game {
    Game::from_pgn(&record(game.to_pgn(at(second)).to_string()))
}

#[test]
fn a_saved_game_has_the_roster_the_clocks_and_the_reason() {
    let mut game = timed(Position::default());
    game.tags_mut().set("White", "Ada");
    game.play("e4", at(10)).unwrap();
    game.tick(at(70));
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Ada"]
[Black "?"]
[Result "1-0"]
[Termination "time forfeit"]
[TerminationDetails "White wins on time"]
[TerminationReason "time"]
[TimeControl "60+2"]
[ECO "B00"]
[Opening "King's Pawn Game"]

1. e4 {[%clk 0:00:52]} 1-0

"#;
    assert_eq!(game.to_pgn(at(80)).to_string(), expected);
    assert_eq!(clocks(&reloaded(&game, 80), 0), [52, 0]);
}

#[test]
fn a_game_resumes_with_the_clocks_that_it_was_saved_with() {
    let mut game = timed(Position::default());
    game.play("e4", at(10)).unwrap();
    let mut resumed = reloaded(&game, 25);
    assert_eq!((clocks(&resumed, 9000), resumed.deadline()), ([52, 45], None));
    resumed.start_clock(at(9000));
    resumed.play("e5", at(9005)).unwrap();
    assert_eq!(clocks(&reloaded(&resumed, 9005), 0), [52, 42]);
    assert_eq!(resumed.to_pgn(at(9005)).tags.get("BlackTimeLeft"), None);
}

#[test]
fn every_ending_and_start_survives_saving() {
    let opened = || after(Game::default(), "e4 e5");
    let mut games = [opened(), opened(), opened(), Game::default()];
    games[0].resign(White, at(0)).unwrap();
    games[1].abandon(Black, at(0)).unwrap();
    games[2].offer(White, Offer::Draw, at(0)).unwrap();
    games[2].accept(Black, Offer::Draw, at(0)).unwrap();
    games[3].abort(at(0)).unwrap();
    let both = Variant::THREE_CHECK.with_chess960(true);
    let starts = Variant::NAMED.iter().map(|&variant| Position::start(variant)).chain([
        Position::chess960_start(7).unwrap(),
        Position::from_fen("4k3/8/8/8/8/8/P7/5K1R w H - 2+1 0 9", both).unwrap(),
    ]);
    for game in starts.map(|start| after(Game::new(start, None), "a3")).chain(games) {
        let again = reloaded(&game, 0);
        assert_eq!((again.history(), again.outcome()), (game.history(), game.outcome()));
    }
}

#[test]
fn the_reason_for_a_foreign_result_comes_from_the_board_or_the_tag() {
    for (text, outcome) in [
        ("1. f3 e5 2. g4 Qh4 *", Outcome::Win(Black, Win::Checkmate)),
        ("[Termination \"Time forfeit\"] 1. e4 1-0", Outcome::Win(White, Win::Time)),
        ("[Termination \"Tim won by resignation\"] 0-1", Outcome::Win(Black, Win::Resignation)),
        ("1. e4 1/2-1/2", Outcome::Draw(Draw::Unstated)),
    ] {
        assert_eq!(Game::from_pgn(&record(text)).outcome(), Some(outcome), "{text}");
    }
}

#[test]
fn a_loaded_game_is_saved_with_nothing_lost() {
    let mut game = Game::from_pgn(&record(ANNOTATED));
    assert_eq!(game.to_pgn(at(0)).to_string(), ANNOTATED);

    game.take_back(White, at(0)).unwrap();
    let start = "{Intro} 1. e4 $1 {Best} (1. d4 d5) 1... e5";
    let stepped_back = format!("{start} (1... e5 2. Nf3 (2. f4) 2... Nc6 {{Solid}}) *");
    assert_eq!(move_text(&game.to_pgn(at(0))), stepped_back);
    let departed = format!("{start} 2. Bc4 (2. Nf3 Nc6 {{Solid}}) (2. f4) *");
    assert_eq!(move_text(&after(game.clone(), "Bc4").to_pgn(at(0))), departed);
    let continued = format!("{start} 2. Nf3 (2. f4) 2... Nc6 {{Solid}} 3. Bb5 *");
    assert_eq!(move_text(&after(game.clone(), "Nf3 Nc6 Bb5").to_pgn(at(0))), continued);

    while game.undo(at(0)).is_ok() {}
    let kept = "; Taken back: 1. e4 $1 {Best} (1. d4 d5) 1... e5 2. Nf3 (2. f4) 2... Nc6 {Solid}";
    assert_eq!(move_text(&game.to_pgn(at(0))), format!("{{Intro}} {kept} *"));

    while game.redo(at(0)).is_ok() {}
    assert_eq!(game.to_pgn(at(0)).to_string(), ANNOTATED);
}

#[test]
fn plain_moves_that_were_taken_back_leave_no_trace() {
    let mut game = Game::from_pgn(&record("1. e4 e5 {[%clk 0:01:00]} *"));
    game.undo(at(0)).unwrap();
    assert_eq!(move_text(&after(game, "c5").to_pgn(at(0))), "1. e4 c5 *");
}

#[test]
fn null_moves_and_play_past_an_automatic_draw_can_be_loaded_and_stepped_through() {
    let text = format!("{} e4 -- d4 *", "Nf3 Nf6 Ng1 Ng8 ".repeat(5));
    let mut game = Game::from_pgn(&record(text));
    let loaded = game.clone();
    while game.undo(at(0)).is_ok() {}
    while game.redo(at(0)).is_ok() {}
    assert_eq!((game.history(), game.plies().len(), game.outcome()), (loaded.history(), 23, None));
}
