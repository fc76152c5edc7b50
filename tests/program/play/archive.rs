//! Every game is kept, and can be listed and opened again.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use super::{Home, assert_says};
use crate::support::{finish, lucena};

const DATA: &str = ".local/share/lucena";

impl Home {
    /// The last line of each game that is kept, in alphabetical order.
    fn kept(&self) -> Vec<String> {
        let files = fs::read_dir(self.path(DATA).join("games")).unwrap();
        let texts = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        let mut games: Vec<_> =
            texts.map(|text| text.trim_end().lines().last().unwrap().to_owned()).collect();
        games.sort();
        games
    }

    /// The paths of the games that are kept, the oldest first.
    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path(DATA).join("games")).unwrap();
        let mut files: Vec<_> =
            entries.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned()).collect();
        files.sort();
        files
    }

    /// The data folder as commit feecea1 left it, with its files' times in their order.
    fn with_archive_and_copy() -> Self {
        let home = Self::new();
        let (games, copy) = (home.path(DATA).join("games"), home.path(DATA).join("autosave.pgn"));
        fs::create_dir_all(&games).unwrap();
        for entry in fs::read_dir("tests/program/play/release-feecea1").unwrap().map(Result::unwrap)
        {
            fs::copy(entry.path(), games.join(entry.file_name())).unwrap();
        }
        fs::copy(&home.files()[2], &copy).unwrap();
        let paths = home.files().into_iter().map(Into::into).chain([games, copy]);
        for (second, path) in (1..).zip(paths) {
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            File::open(path).unwrap().set_modified(time).unwrap();
        }
        home
    }

    fn with_saves_of_the_release() -> Self {
        let home = Self::new();
        fs::create_dir_all(home.path(DATA)).unwrap();
        for (name, text) in [
            ("previous.pgn", include_str!("release-0.1.0/previous.pgn")),
            ("autosave.pgn", include_str!("release-0.1.0/autosave.pgn")),
        ] {
            fs::write(home.path(DATA).join(name), text).unwrap();
        }
        home
    }
}

#[test]
fn every_game_is_listed_and_can_be_opened() {
    let home = Home::new();
    assert_eq!(home.play("--list", ""), "No game has been kept yet.\n");
    home.play("--two-players --name Ada", "e4, e5, resign, new, d4, new, c4");
    assert_says(
        &home.play("--list", ""),
        &["1  2", "1 move, unfinished", "2  2", "3  2", "Ada - Black, 1 move, 0-1", "--resume N"],
    );
    assert_says(&home.play("--resume", "history"), &["1. c4"]);
    assert_says(&home.play("--resume 2", "d5, history"), &["1. d4 d5"]);
    assert_says(
        &home.play("--two-players", "games, Nf3, resume 3, history, resume 4"),
        &["3  2", "Black wins by resignation", "1. e4 e5", "no game 4"],
    );
    assert!(home.run("--resume 0", "").failure(1).contains("from 1 to 4"));
    assert_eq!(home.kept(), ["1. Nf3 *", "1. c4 *", "1. d4 d5 *", "1. e4 e5 0-1"]);
    assert!(!home.path(DATA).join("autosave.pgn").exists());
}

#[test]
fn two_programs_at_once_lose_nothing_even_in_one_game() {
    let home = Home::new();
    let [mut first, mut second] = ["--two-players"; 2].map(|flags| home.start(flags));
    first.ask("e4", "plays e4");
    second.ask("d4", "plays d4");
    first.ask("e5", "plays e5");
    let mut third = home.start("--resume");
    third.ask("Nf3", "plays Nf3");
    first.ask("f4", "plays f4");
    second.ask("d5", "plays d5");
    assert_eq!(home.kept(), ["1. d4 d5 *", "1. e4 e5 2. Nf3 *", "1. e4 e5 2. f4 *"]);
}

#[test]
fn the_game_last_played_is_resumed_though_its_file_looks_no_newer() {
    let home = Home::new();
    home.play("--two-players", "e4");
    home.play("--two-players", "d4");
    home.play("--resume 2", "e5");
    let now = SystemTime::now();
    for entry in fs::read_dir(home.path(DATA).join("games")).unwrap() {
        File::options().write(true).open(entry.unwrap().path()).unwrap().set_modified(now).unwrap();
    }
    assert_says(&home.play("--resume", "history"), &["1. e4 e5"]);
}

#[test]
fn loading_a_file_or_reopening_a_finished_game_erases_nothing() {
    let home = Home::new();
    home.play("--two-players", "f3, e5, g4, Qh4, undo, Nc6");
    fs::write(home.path("x.pgn"), "1. b3 *").unwrap();
    home.play("--load x.pgn", "quit");
    home.play("--load x.pgn", "quit");
    assert_eq!(home.kept(), ["1. b3 *", "1. f3 e5 2. g4 Nc6 *", "1. f3 e5 2. g4 Qh4# 0-1"]);
}

#[test]
fn both_saves_of_the_release_open_whole() {
    let home = Home::with_saves_of_the_release();
    assert_says(
        &home.play("--resume", "history"),
        &[
            "You play Black against Lucena (Elo 1400)",
            "third check",
            "Time: White 1:3",
            "1. e4 Nc6 2. a4 Nf6 3. Bc4",
        ],
    );

    let home = Home::with_saves_of_the_release();
    home.play("--two-players", "a3");
    assert_says(
        &home.play("--list", ""),
        &[
            "1  2",
            "2  2",
            "Lucena (Elo 1400) - Zoë",
            "3  2",
            "Zoë - Lucena (level 5), 2 moves, 0-1",
        ],
    );
    assert_says(
        &home.play("--resume 3", "history"),
        &["against Lucena (level 5)", "Black wins by resignation. 0-1", "1. e4 e5 2. Nf3 Nc6"],
    );
    assert_eq!(home.kept().len(), 3);
    home.files().iter().for_each(|file| fs::remove_file(file).unwrap());
    assert_eq!(home.play("--list", ""), "No game has been kept yet.\n");
}

#[test]
fn an_archive_with_a_copy_of_its_latest_game_opens_whole() {
    let home = Home::with_archive_and_copy();
    assert_says(
        &home.play("--list", ""),
        &[
            "Ann - Bo, 2 moves, unfinished",
            "Lucena (Elo 1400) - Zoë",
            "Zoë - Lucena (level 5), 2 moves, 0-1",
        ],
    );
    assert_says(&home.play("--resume", "history, rules"), &["1. Cc4 e5 2. Cc3", "(C)"]);
    assert_says(
        &home.play("--resume 2", "history"),
        &["You play Black against Lucena (Elo 1400)", "third check", "Time: White"],
    );
    assert_says(&home.play("--resume 3", "history"), &["Black wins by resignation", "1. e4"]);
    assert_eq!(home.kept().len(), 3);
    assert!(!home.path(DATA).join("autosave.pgn").exists());
}

#[test]
fn the_latest_game_stays_deleted_or_single() {
    let played = || {
        let home = Home::new();
        home.play("--two-players", "a3, new, b3, new, c3");
        home
    };
    for make in [played, Home::with_archive_and_copy] {
        let home = make();
        fs::remove_file(&home.files()[2]).unwrap();
        home.play("--two-players", "games, h3");
        assert_eq!(home.kept().len(), 3);

        let home = make();
        let latest = &home.files()[2];
        fs::write(latest, home.read(latest).replace("Casual game", "Club night")).unwrap();
        home.play("--resume", "games");
        assert!(home.kept().len() == 3 && home.read(latest).contains("Club night"));
    }

    let home = Home::new();
    let mut running = home.start("--two-players");
    running.ask("e4", "plays e4");
    fs::remove_file(&home.files()[0]).unwrap();
    running.ask("quit", "--resume");
    assert_eq!(home.kept(), [""; 0]);
}

#[test]
fn a_game_that_was_added_to_a_file_outlives_resuming_the_first() {
    let home = Home::new();
    home.play("--two-players", "e4");
    let file = &home.files()[0];
    fs::write(file, home.read(file) + "1. d4 *\n").unwrap();
    home.play("--resume", "e5");
    assert_eq!(home.kept(), ["1. d4 *", "1. e4 e5 *"]);
}

#[test]
fn the_path_of_a_book_stays_in_the_automatic_save() {
    let home = Home::new();
    fs::write(home.path("x.pgn"), "1. e4 e5 *").unwrap();
    let run =
        |arguments: &[&str]| finish(lucena(arguments).current_dir(home.path("")), "").success();
    run(&["book", "make", "x.pgn", "--output", "own.bin"]);
    home.play("--two-players --book own.bin", "e4");
    fs::copy(&home.files()[0], home.path("auto.pgn")).unwrap();
    assert!(home.read("auto.pgn").contains("own.bin"));

    home.play("--load auto.pgn", "save a.pgn, load auto.pgn, save b.pgn");
    home.play("--resume 2", "save c.pgn");
    run(&["analyse", "auto.pgn", "--depth", "1", "--output", "d.pgn", "--html", "e.html"]);
    for file in ["a.pgn", "b.pgn", "c.pgn", "d.pgn", "e.html"] {
        assert!(home.read(file).contains("e4") && !home.read(file).contains("own.bin"), "{file}");
    }
}

#[test]
fn a_save_of_a_newer_format_is_refused_and_a_folder_in_the_way_stops_no_game() {
    let home = Home::new();
    home.play("--two-players", "e4");
    let autosave = &home.files()[0];
    let newer = home.read(autosave).replace("[LucenaFormat \"1\"]", "[LucenaFormat \"2\"]");
    fs::write(home.path(autosave), newer).unwrap();
    assert!(home.run("--resume", "").failure(1).contains("newer Lucena"));

    let home = Home::new();
    fs::write(home.path(".local"), "in the way").unwrap();
    assert_says(&home.play("--two-players", "e4, e5"), &["Cannot autosave", "Black plays e5"]);
}

#[test]
fn control_codes_in_a_file_never_reach_the_terminal() {
    let home = Home::new();
    let name = "a\u{1b}[2J\u{9b}31m\u{7}";
    fs::write(home.path("x.pgn"), format!("[White \"{name}\"]\n\n1. e4 e5 {{{name}}} *")).unwrap();
    fs::write(home.path("bad.pgn"), format!("1. e4 N{name}f6 e4 e4 *")).unwrap();
    home.play("--load x.pgn", "");
    fs::write(home.path(DATA).join("games").join(format!("{name}.pgn")), "1. e5 *").unwrap();
    let outputs = [
        home.play("--list", ""),
        home.play("--load x.pgn", "games, load bad.pgn, resume 1, resume 2"),
        home.run("--load bad.pgn", "").failure(1),
    ];
    assert_says(&outputs[0], &["cannot be read"]);
    for output in outputs {
        assert!(!output.contains(|each: char| each.is_control() && each != '\n'), "{output:?}");
    }
}

#[test]
fn a_finished_game_goes_on_naming_those_who_played_it() {
    let home = Home::new();
    home.play("--level 6 --name Ada", "e4, resign, level 1");
    assert_says(
        &home.play("--resume --level 2 --color black", "games"),
        &["Ada - Lucena (level 6)"],
    );
    assert_says(
        &home.play("--resume", "level 1, undo, games"),
        &["Ada - Lucena (level 1)", "Ada - Lucena (level 6)"],
    );

    fs::write(home.path("nameless.pgn"), "1. f3 e5 2. g4 Qh4# 0-1").unwrap();
    assert_says(
        &home.play("--load nameless.pgn", "games, review"),
        &["White - Black, 2 moves", "White: accuracy", "Black: accuracy"],
    );
}
