//! Fairy variants, and `VariantPath`.

use std::fs;

use super::client::{Client, assert_note};
use crate::support::{finish, lucena};

#[test]
fn the_search_mates_with_fairy_pieces() {
    for (variant, fen, best) in [
        ("amazon", "7k/8/8/8/8/8/6A1/K7 w - - 0 1", "g2g6"),
        ("almost", "6rk/6pp/8/4C3/8/8/8/K7 w - - 0 1", "e5f7"),
        ("nightrider", "6rk/6pp/8/8/8/8/8/K1N5 w - - 0 1", "c1f7"),
        ("grasshopper", "6Bk/P4Ppp/8/8/8/8/8/K7 w - - 0 1", "a7a8g"),
    ] {
        let mut client = Client::start();
        client.set("UCI_Variant", variant).send(format!("position fen {fen}"));
        let answer = client.go("depth 4");
        assert_eq!((answer.score().as_str(), answer.best()), ("mate 1", best), "{variant}");
    }
}

#[test]
fn a_file_adds_its_variants_to_the_choices() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my variants.ini");
    let mut client = Client::start();
    let load = format!("setoption name VariantPath value {}", path.display());
    assert_note(&client.ask(&load), "cannot read");

    fs::write(&path, "[Camels:chess]\ncustomPiece1 = n:C\n[wide:chess]\nmaxFile = j\n").unwrap();
    let notes = client.ask(&load);
    assert!(notes[0].contains("line 4: [wide] is left out: maxFile"), "{notes:?}");
    let declared = client.send("uci").read_to("uciok");
    assert!(declared.iter().any(|line| line.ends_with(" var hoppelpoppel var Camels")));
    client.set("UCI_Variant", "Camels").send("position startpos moves b1c4");
    assert!(client.moves().contains(&"g8f5".to_owned()));

    // The file is edited, and loaded again.
    fs::write(&path, "[Camels:chess]\ncustomPiece1 = n:CN\n").unwrap();
    client.ask(&load);
    assert!(client.moves().contains(&"g8f6".to_owned()));
}

#[test]
fn the_file_that_the_environment_names_serves_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let sections = "[camels:chess]\ncustomPiece1 = n:C\n[steps:chess]\ncustomPiece1 = r:RmF\n";
    fs::write(folder.path().join("mine.ini"), sections).unwrap();
    let run = |file: &str, arguments: &str, input: &str| {
        let mut command = lucena(arguments.split_whitespace());
        command.envs(["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, folder.path())));
        finish(command.current_dir(folder.path()).env("LUCENA_VARIANT_FILE", file), input)
    };
    let session = "uci\nsetoption name VariantPath value <empty>\nsetoption name UCI_Variant value camels\ngo perft 1\n";
    let game = "[Variant \"camels\"] 1. Nc4 *";
    for (arguments, input, expected) in [
        ("", session, " var camels var steps\n"),
        ("", session, "b1c4: 1"),
        ("", "", "info string LUCENA_VARIANT_FILE: line 3: [steps]: warning: "),
        ("perft 1 --variant camels --divide", "", "b1c4"),
        ("perft 2", "", "400"),
        ("play --two-players --variant camels", "Nc4", "plays Nc4"),
        ("pgn list -", game, "/2N5/"),
        ("analyse - --depth 1", game, "1. Nc4"),
    ] {
        assert!(run("mine.ini", arguments, input).success().contains(expected), "{arguments}");
    }
    assert!(run("mine.ini", "perft 1", "").stderr.contains("castlingRookPieces"));
    assert!(run("missing", "perft 1", "").failure(1).contains("LUCENA_VARIANT_FILE"));
    let answers = run("missing", "", "isready\n").success();
    assert!(answers.contains("cannot read missing") && answers.ends_with("readyok\n"));
}
