//! `lucena drill`, line by line.

mod store;

use std::fs;

use lucena::game::pgn::Reader;

use crate::home::{Home, assert_says};
use crate::support::{Finished, finish};

pub const SCHOLAR: &str = "[White \"Bo\"]\n[Black \"Ada\"]\n[Date \"2026.05.01\"]\n\n\
    1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

/// A game in which Ada has White, and makes one move.
fn from_position(fen: &str, error: &str) -> String {
    format!("[White \"Ada\"]\n[Black \"Cy\"]\n[FEN \"{fen} w - - 0 1\"]\n\n1. {error} *\n\n")
}

/// 1. Nd6+ and 2. Nxc8 win the queen.
fn fork() -> String {
    from_position("2q1k3/pp6/8/8/4N3/8/PP4PP/R5K1", "h3")
}

/// 1. Qb7 and 1. Qg1 both mate in two, on g7.
fn stalemate() -> String {
    from_position("7k/8/5K2/8/8/8/8/1Q6", "Qg6")
}

impl Home {
    fn with_drill(games: &str) -> Self {
        let home = Self::new();
        home.add(games);
        home
    }

    fn add(&self, games: &str) -> String {
        finish(&mut self.lucena("drill add - --player ada --nodes 20000"), games).success()
    }

    fn run_drill(&self, words: &str, input: &str) -> Finished {
        finish(&mut self.lucena(&format!("drill {words}")), input.replace(", ", "\n"))
    }

    fn drill(&self, words: &str, input: &str) -> String {
        self.run_drill(words, input).success()
    }

    /// The words of the list, with single spaces.
    fn list(&self) -> String {
        self.drill("list --all", "").split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn only_the_players_errors_with_a_clearly_better_move_are_added_and_only_once() {
    let home = Home::new();
    assert_says(&home.drill("", ""), &["The drill is empty", "drill add"]);
    // Kh1 allows mate, but a queen and a rook down nothing helps.
    let hopeless = from_position("qr4k1/5ppp/8/8/8/8/5PPP/6K1", "Kh1");
    let as_winner = SCHOLAR.replace("Ada", "Di").replace("Bo", "Ada");
    let games = [SCHOLAR, &hopeless, &fork()].concat();
    assert_says(&home.add(&games), &["Added 2 positions from 3 games.", "2 positions are due"]);
    let retagged = games.replace("2026", "2025").replace("e5", "e5 {Solid}");
    assert_says(&home.add(&retagged), &["Added 0 positions", "3 games had been added before"]);
    let transposed = SCHOLAR.replace("1. e4 e5 2. Bc4 Nc6", "1. e4 Nc6 2. Bc4 e5");
    assert_says(&home.add(&transposed), &["Added 0 positions from 1 game."]);
    home.add(&as_winner);
    assert!(!home.list().contains("allows-mate 3 Ada"));
    assert!(home.run_drill("add games.pgn", "").failure(2).contains("--player"));
}

#[test]
fn games_are_chosen_as_in_analyse_and_a_bad_one_does_not_stop_the_rest() {
    let home = Home::new();
    let games = [SCHOLAR, &fork(), "[White \"Ada\"]\n\n1. e5 *\n\n", &stalemate()].concat();
    fs::write(home.path("games.pgn"), games).unwrap();
    let add = |flags| home.run_drill(&format!("add games.pgn --depth 6 --player {flags}"), "");
    assert_says(&add("ada --games 1-2 --last 1").success(), &["Added 1 position from 1 game."]);
    assert!(home.list().contains("Ada - Cy"));
    assert!(add("ada").failure(1).contains("1 of 4 games could not be read"));
    assert!(home.list().contains("3 positions are due"));
    assert!(add("eve --games 1").failure(1).contains("\"Ada\""));
}

#[test]
fn the_answer_is_hidden_and_any_good_move_counts() {
    for good in ["g6", "Qe7"] {
        let home = Home::with_drill(SCHOLAR);
        let output = home.drill("--ascii", &format!("game, Ke5, {good}, game, "));
        let (before, after) = output.split_once(&format!("3... {good}: That is")).unwrap();
        let board = ["1  R N . K . B N R", "   h g f e d c b a"];
        assert_says(before, &[board[0], board[1], "White plays Qh5.", "for Black", "Illegal move"]);
        assert!(!before.contains("g6") && !before.contains("mate"), "{before}");
        assert_says(
            after,
            &[
                "In the game: 3... Nf6?? Allows mate in 1.",
                "From Bo - Ada, 2026.05.01",
                "Solved.",
                "Then comes 4. Qxf7#.",
                "1 of 1",
                "Nothing is due. The next position is due in 1 day.",
            ],
        );
        assert_says(&home.drill("", "g6"), &["Nothing is due"]);
    }
}

#[test]
fn a_forced_line_is_played_to_its_point() {
    let output = Home::with_drill(&fork()).drill("--no-board", "Nd6, Nxc8");
    assert_says(&output, &["1. Nd6+: That is right.", "Black plays K", "Play on.", "Solved."]);
    let output = Home::with_drill(&fork()).drill("--no-board", "Nd6, a3, answer");
    assert_says(&output, &["2. a3: That is a blunder", "Better was 2. Nxc8", "Missed.", "0 of 1"]);
    for first in ["Qb7", "Qg1"] {
        let output = Home::with_drill(&stalemate()).drill("", &format!("{first}, Qg7"));
        assert_says(&output, &["That is right.", "Play on.", "2. Qg7#", "Solved."]);
    }
}

#[test]
fn a_promotion_is_asked_for() {
    let home = Home::with_drill(&from_position("7k/P7/8/8/8/8/1r4PP/6K1", "h3"));
    assert_says(&home.drill("", "a8, no, a8, queen"), &["Promote to", "Promote to", "1. a8=Q+"]);
}

#[test]
fn a_miss_comes_back_in_the_same_sitting_and_counts_once() {
    let home = Home::with_drill(&[SCHOLAR, &fork()].concat());
    let output = home.drill("--no-board", "Nf6, d6, g6, next, skip, Nf6, quit");
    assert_says(
        &output,
        &[
            "Position 1, 2 to go.",
            "3... Nf6: That was your blunder in the game. Then comes 4. Qxf7#.",
            "3... d6: That is a blunder. Allows mate in 1.",
            "Missed.",
            "Position 2, 2 to go.",
            "Position 1, 1 to go.",
            "0 of 1",
        ],
    );
    let rows = ["allows-mate 1 0 0 0 2", "1 in 10 minutes allows-mate 3 Bo - Ada", "2 now"];
    assert_says(&home.list(), &rows);
}

#[test]
fn one_kind_is_drilled_and_a_dropped_position_stays_away() {
    let home = Home::with_drill(&[&stalemate(), SCHOLAR].concat());
    assert_says(&home.drill("--kind allows-mate", "drop"), &["Position 2, 1 to go", "Dropped"]);
    assert_says(&home.drill("--kind allows-mate", ""), &["Every position of that kind is dropped"]);
    assert!(home.run_drill("--kind pins", "").failure(1).contains("allows-mate and stalemate"));
    home.add(&SCHOLAR.replace("4. Qxf7# 1-0", "*"));
    assert_says(&home.list(), &["1 position is due", "1 now stalemate", "2 dropped allows-mate 3"]);
    assert!(home.run_drill("drop 1 3", "").failure(1).contains("no position 3"));
    assert_says(&home.drill("drop 1-", ""), &["Dropped 1 position."]);
    assert_says(&home.drill("", ""), &["Every position is dropped"]);
    home.drill("restore 2", "");
    assert_says(&home.drill("", ""), &["Position 2, 1 to go"]);
}

#[test]
fn the_export_has_a_game_for_each_position_with_its_solution() {
    let checks = "[White \"Ada\"]\n[Variant \"3check\"]\n[FEN \"3qk3/8/8/8/8/8/8/R6K w - - 1+1 0 1\"]\n\n1. Kg1 *";
    let home = Home::with_drill(&[&fork(), &stalemate(), SCHOLAR, checks].concat());
    home.drill("drop 3", "");
    home.drill("export --output study.pgn", "");
    let text = home.read("study.pgn");
    let games: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    assert_eq!(games.len(), 3);
    assert_eq!(games[0].tags.get("FEN"), Some("2q1k3/pp6/8/8/4N3/8/PP4PP/R5K1 w - - 0 1"));
    assert_eq!(games[0].main_line().moves.len(), 3);
    assert_says(&text, &["1. Nd6+ (1. h3 $4", "Played in the game.", "2. Nxc8"]);
    assert!(games[1].end().is_checkmate());
    assert_eq!(games[2].tags.get("Variant"), Some("Three-check"));
    assert_eq!(home.drill("export 2-3", ""), games[1].to_string());
}

#[test]
fn a_review_in_play_adds_the_players_own_errors() {
    let home = Home::new();
    fs::write(home.path("club.pgn"), SCHOLAR).unwrap();
    fs::write(
        home.path("engine.pgn"),
        fork().replace("Cy", "Lucena (level 3)").replace('*', "0-1"),
    )
    .unwrap();
    assert_says(&home.play("--load club.pgn", "review"), &["With --name"]);
    assert_says(&home.list(), &["empty"]);
    assert_says(&home.play("--load engine.pgn", "review"), &["Added 1 position"]);
    let output = home.play("--load club.pgn --name ada", "review, done, review");
    assert_eq!(output.matches("Added").count(), 1, "{output}");
    assert_says(&home.list(), &["2 positions are due", "Ada - Lucena", "Bo - Ada"]);
}
