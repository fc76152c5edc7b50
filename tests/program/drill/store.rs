//! The drill's file: its version, damage, kills and several programs at once.
#![cfg(target_os = "linux")]

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use super::{SCHOLAR, fork};
use crate::home::{Home, Live, assert_says};

/// As version 1 was first written, with a kind that no release has.
const VERSION_1: &str = include_str!("version-1.json");

impl Home {
    fn store(&self) -> PathBuf {
        self.path(".local/share/lucena/drill.json")
    }

    fn with_store(contents: impl AsRef<[u8]>) -> Self {
        let home = Self::new();
        fs::create_dir_all(home.store().parent().unwrap()).unwrap();
        fs::write(home.store(), contents).unwrap();
        home
    }

    /// So many copies of the first card of the fixture.
    fn with_cards(count: usize) -> Self {
        let mut store: Value = serde_json::from_str(VERSION_1).unwrap();
        store["drill"]["cards"] = json!(vec![&store["drill"]["cards"][0]; count]);
        Self::with_store(store.to_string())
    }
}

#[test]
fn version_1_opens_whole_and_goes_on_with_its_intervals() {
    let home = Home::with_store(VERSION_1);
    assert_says(&home.add(SCHOLAR), &["1 game had been added before"]);
    assert_says(&home.list(), &["some-later-kind 1 1 0 2 1", "1 now some-later-kind 3 Bo - Ada"]);
    assert_says(&home.drill("--kind some-later-kind", "g6"), &["Solved. Again in 7 days."]);
    assert_says(&home.list(), &["some-later-kind 1 0 1 3 1"]);
}

#[test]
fn a_store_that_a_windows_editor_has_saved_opens() {
    let text = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [text.into_bytes(), wide] {
        assert_eq!(Home::with_store(contents).list(), Home::with_store(VERSION_1).list());
    }
}

#[test]
fn a_punishment_stops_short_of_the_better_move_until_the_answer_is_out() {
    let drill = |played: &str, better: &str| {
        let mut store: Value = serde_json::from_str(VERSION_1).unwrap();
        let exercise = &mut store["drill"]["cards"][0]["exercise"];
        (exercise["played"], exercise["better"]) = (json!(played), json!(better));
        Home::with_store(store.to_string()).drill("--no-board", "a6, answer, game, quit")
    };
    let output = drill("a7a6 g1f3 g7g6 h5h3", "g7g6");
    assert_says(&output, &["Then comes 4. Nf3.", "Better was 3... g6.", "4. Nf3 g6 5. Qh3."]);
    let output = drill("a7a6 c4f7 e8e7", "e8e7");
    assert_says(&output, &["Then comes 4. Bxf7+ Ke7.", "Better was 3... Ke7."]);
}

#[test]
fn a_damaged_or_newer_store_is_reported_and_never_written() {
    for (contents, cause) in [
        (String::new(), "damaged"),
        (VERSION_1[..VERSION_1.len() / 2].to_owned(), "damaged (EOF"),
        (VERSION_1.replace("g7g6", "g7g4"), "g7g4 is no legal move at line"),
        (VERSION_1.replace("\"point\": 1", "\"point\": 99"), "ply 99"),
        (VERSION_1.replace("streak", "steak"), "steak"),
        (VERSION_1.replace("\"version\": 1", "\"version\": 2"), "newer Lucena"),
        ("{\"version\": 2, \"other\": []}".to_owned(), "newer Lucena"),
    ] {
        let home = Home::with_store(&contents);
        for words in ["", "list", "export", "drop 1", "add - --player ada"] {
            assert_says(&home.run_drill(words, SCHOLAR).failure(1), &["drill.json", cause]);
        }
        assert_eq!(fs::read_to_string(home.store()).unwrap(), contents);
    }
}

#[test]
fn damage_stops_a_sitting_but_not_a_review() {
    let home = Home::with_store(VERSION_1);
    let mut sitting = Live::start(home.lucena("drill"));
    sitting.ask("fen", " b KQkq ");
    fs::write(home.store(), "precious").unwrap();
    assert_eq!(sitting.end_with("answer"), Some(1));
    fs::write(home.path("game.pgn"), SCHOLAR).unwrap();
    let output = home.play("--load game.pgn --name Ada", "review, answer");
    assert_says(&output, &["is damaged", "Better was"]);
    assert_eq!(fs::read(home.store()).unwrap(), b"precious");
}

#[test]
fn an_export_never_replaces_the_store() {
    let home = Home::with_store(VERSION_1);
    let refused = home.lucena("drill export --output").arg(home.store()).output().unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert_eq!(fs::read_to_string(home.store()).unwrap(), VERSION_1);
}

#[test]
fn programs_that_run_at_once_lose_nothing_of_each_other() {
    let home = &Home::with_cards(300);
    let mut sitting = Live::start(home.lucena("drill"));
    sitting.ask("fen", " b KQkq ");
    thread::scope(|scope| {
        scope.spawn(|| home.add(&fork()));
        for number in 2..10 {
            scope.spawn(move || home.drill(&format!("drop {number}"), ""));
        }
    });
    sitting.ask("g6", "Solved.");
    sitting.ask("next", "Position 10,");
    let list = home.list();
    assert_eq!(list.matches("dropped").count(), 8);
    assert_says(&list, &["1 in 7 days", "301 now"]);
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_store_with_every_answer_that_was_shown() {
    let home = Home::with_cards(1000);
    for (round, pause) in (1..).zip([0, 2, 5, 10, 20, 40]) {
        let mut sitting = Live::start(home.lucena("drill --no-board"));
        sitting.ask(&"drop\n".repeat(50), "Dropped");
        thread::sleep(Duration::from_millis(pause));
        drop(sitting);
        let list = home.list();
        assert!(list.matches("dropped").count() >= round && list.contains(" 1000 now"));
    }
    let draft = home.store().with_added_extension("part");
    fs::write(&draft, "{").unwrap();
    home.drill("drop 1000", "");
    let mut files = fs::read_dir(home.store().parent().unwrap()).unwrap();
    assert!(files.all(|file| file.unwrap().path().extension().is_none_or(|it| it != "part")));
}
