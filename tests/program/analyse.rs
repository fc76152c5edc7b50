//! `lucena analyse`. Its page is tested in a browser, by `.ci/analyse-page`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use lucena::game::pgn::{Reader, Record};

use crate::support::{finish, lucena, run};

const SCHOLARS_MATE: &str = "[White \"Ada\"]\n[Annotator \"Bo\"]\n\n\
    {Intro} 1. e4 {[%clk 0:05:00] Best} (1. d4 $1) e5 {[%eval 9.99]} 2. Bc4 Nc6 3. Qh5 $5 Nf6 4. Qxf7# 1-0\n\n";

fn analysed(pgn: &str) -> String {
    finish(&mut lucena(["analyse", "-", "--depth", "6"]), pgn).success()
}

fn record(pgn: &str) -> Record {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

fn evaluations(game: &Record) -> Vec<&str> {
    game.main_line().moves.iter().map(|node| node.notes.command("eval").unwrap()).collect()
}

#[test]
fn each_move_gets_an_evaluation_and_a_blunder_its_glyph_and_a_better_line() {
    let game = record(&analysed(SCHOLARS_MATE));
    let evaluations = evaluations(&game);
    assert!(evaluations[..5].iter().all(|pawns| pawns.parse::<f64>().unwrap().abs() < 2.0));
    assert_eq!(evaluations[5..], ["#1", "#0"]);

    let blunder = &game.main_line().moves[5];
    assert_eq!(blunder.notes.nags, [4]);
    assert_eq!(blunder.notes.text(), "Allows mate in 1.");
    let better = game.start().uci(blunder.variations[0].moves[0].chess_move.unwrap());
    assert!(["g7g6", "d8e7", "d8f6", "g8h6"].contains(&better.as_str()), "{better}");
    assert!(game.main_line().moves[6].notes.nags.is_empty());
}

#[test]
fn what_was_there_is_kept_and_a_second_run_adds_nothing() {
    let once = analysed(SCHOLARS_MATE);
    let (before, after) = (record(SCHOLARS_MATE), record(&once));
    let names: Vec<_> = after.tags.iter().map(|(name, _)| name).collect();
    assert_eq!(names.join(" "), "Event Site Date Round White Black Result Annotator ECO Opening");
    assert_eq!(after.tags.get("Date"), Some("????.??.??"));
    assert_eq!((after.tags.get("White"), after.result()), (Some("Ada"), "1-0"));
    assert_eq!(after.main_line().introduction, before.main_line().introduction);
    let moves = &after.main_line().moves;
    assert!(moves[0].notes.comments.contains(&"[%clk 0:05:00] Best".to_owned()));
    assert_eq!(moves[0].variations[0], before.main_line().moves[0].variations[0]);
    assert_eq!(moves[4].notes.nags[0], 5);
    assert_eq!(analysed(&once), once);
}

#[test]
fn scores_are_from_whites_side_and_know_how_games_end() {
    let repetition = format!("[FEN \"7k/8/8/8/8/8/8/KQ6 w\"] {}*", "Qc1 Kg8 Qb1 Kh8 ".repeat(2));
    for (pgn, last_evaluation, nags) in [
        ("1. f3 e5 2. g4 *", "#-1", &[4][..]),
        ("[FEN \"7k/8/8/5Q2/8/8/8/K7 w\"] 1. Qf7 *", "0.00", &[4]),
        ("[Variant \"koth\"] [FEN \"k7/8/8/8/8/4K3/8/8 w\"] 1. Ke4 *", "#0", &[]),
        ("1. f3 e5 2. g4 -- 3. -- *", "#-1", &[]),
        (&repetition, "0.00", &[]),
    ] {
        let game = record(&analysed(pgn));
        assert_eq!(evaluations(&game).last(), Some(&last_evaluation), "{pgn}");
        assert_eq!(game.main_line().moves.last().unwrap().notes.nags, nags, "{pgn}");
    }
}

#[test]
fn each_game_is_written_before_the_next_arrives() {
    let mut command = lucena(["analyse", "-", "--movetime", "1", "--threads", "2"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(SCHOLARS_MATE.as_bytes()).unwrap();
    let mut games = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(games.any(|line| line.unwrap().contains("Qxf7#")));
    let progress = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(progress.starts_with("game 1: Ada "), "{progress}");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bad_game_does_not_stop_the_rest() {
    let finished = finish(&mut lucena(["analyse", "-", "--depth", "1"]), "1. e5 *\n\n1. d4 *");
    assert!(finished.stdout.contains("1. d4 "));
    assert!(finished.failure(1).contains("game 1, line 1: 1. e5"));
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for name in ["games.pgn", "old.pgn"] {
        fs::write(path(name), SCHOLARS_MATE.repeat(9)).unwrap();
    }
    fs::write(path("one.pgn"), "1. e4 *").unwrap();
    fs::hard_link(path("games.pgn"), path("link.pgn")).unwrap();
    let analyse = |arguments: &str| {
        let mut command = lucena(format!("analyse --depth 1 {arguments}").split(' '));
        command.current_dir(&folder);
        command
    };
    let refused = |command: &mut Command, reason| {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
        for name in ["games.pgn", "old.pgn"] {
            assert_eq!(fs::read_to_string(path(name)).unwrap(), SCHOLARS_MATE.repeat(9));
        }
    };
    refused(&mut analyse("games.pgn --output ./games.pgn"), "is the input");
    refused(&mut analyse("games.pgn --output old.pgn --html link.pgn"), "link.pgn is the input");
    refused(
        analyse("- --output games.pgn").stdin(File::open(path("games.pgn")).unwrap()),
        "is the input",
    );
    refused(&mut analyse("one.pgn --variant-file old.pgn --output old.pgn"), "is the input");
    let appending = File::options().append(true).open(path("games.pgn")).unwrap();
    refused(analyse("games.pgn").stdout(appending), "standard output is the input");
    refused(&mut analyse("games.pgn --output old.pgn --html ./old.pgn"), "cannot both go to");
    refused(
        &mut analyse("games.pgn --output old.pgn --html no/page.html"),
        "cannot write no/page.html",
    );
    refused(&mut analyse("missing.pgn --output old.pgn"), "cannot read missing.pgn");

    assert_eq!(finish(&mut analyse("one.pgn --output old.pgn"), "").success(), "");
    assert_eq!(Reader::new(File::open(path("old.pgn")).unwrap()).count(), 1);
}

#[test]
fn outputs_are_replaced_only_by_a_finished_job() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for name in ["old.pgn", "old.html"] {
        fs::write(folder.path().join(name), "old").unwrap();
    }
    let analyse = |arguments: &str| {
        let mut command = lucena(format!("analyse - --depth 1 {arguments}").split(' '));
        command.current_dir(&folder);
        command
    };
    for outputs in ["--output old.pgn --html old.html", "--output new.pgn --html new.html"] {
        finish(&mut analyse(outputs), "1. e5 *").failure(1);
        finish(&mut analyse(outputs), "").success();
        finish(&mut analyse(&format!("{outputs} --player Cy")), SCHOLARS_MATE).failure(1);
    }
    for no_moves in ["[section]\nkey = value", "[1, 2, 3]", "[Event \"Cut off\"]"] {
        for output in ["--output old.pgn", "--html old.html"] {
            finish(&mut analyse(output), no_moves).failure(1);
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);

    let mut command = analyse("--output old.pgn --html old.html");
    let mut killed = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    killed.stdin.as_ref().unwrap().write_all(SCHOLARS_MATE.as_bytes()).unwrap();
    BufReader::new(killed.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert_eq!([read("old.pgn"), read("old.html")], ["old", "old"]);

    let mut command = analyse("--html old.html");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut unheard = command.spawn().unwrap();
    drop((unheard.stdout.take(), unheard.stderr.take()));
    unheard.stdin.take().unwrap().write_all("1. e4 *\n\n".repeat(3).as_bytes()).unwrap();
    assert!(unheard.wait().unwrap().success());
    assert_eq!(read("old.html").matches("class=\"game\"").count(), 3);
}

#[test]
fn games_are_chosen_by_number_player_and_place() {
    let players = [("Åsa", "Bo"), ("Bo", "Cy"), ("Cy", "åsa"), ("Åsa 2", "Bo"), ("Bo", "ÅSA")];
    let games = players
        .map(|(white, black)| format!("[White \"{white}\"] [Black \"{black}\"] 1. e4 1-0\n\n"));
    let analyse = |arguments: &str| {
        let mut command = lucena(format!("analyse - --depth 1 {arguments}").split(' '));
        finish(
            &mut command,
            games.concat() + if arguments.ends_with("2-3") { "1. e5 *" } else { "" },
        )
    };
    for (arguments, expected) in [
        ("--games 2-3", "23"),
        ("--games 1,4-", "145"),
        ("--last 2", "45"),
        ("--last 9", "12345"),
        ("--player åSA", "135"),
        ("--player åsa --last 2", "35"),
        ("--player åsa --games 1-4 --last 1", "3"),
    ] {
        let finished = analyse(arguments);
        let numbers =
            finished.stderr.lines().filter_map(|line| line.strip_prefix("game ")?.get(..1));
        assert_eq!(numbers.collect::<String>(), expected, "{arguments}");
        assert_eq!(Reader::new(finished.success().as_bytes()).count(), expected.len());
    }
    assert!(analyse("--player åsa").stderr.contains("\nÅsa: 1 won, 0 drawn, 2 lost; accuracy "));
    assert!(analyse("--player C").failure(1).contains("among the players are \"Cy\", \"Bo\""));
    assert!(analyse("--games 6-9").failure(1).contains("the last game is number 5"));
    assert!(analyse("--syzygy no-such-folder").failure(1).contains("no Syzygy tables"));
}

#[test]
fn text_from_a_file_is_decoded_and_never_becomes_a_control_code() {
    let pgn = "[White \"A\u{1b}[2J\u{9b}2J\"] 1. e4 {\u{1b}]0;title\u{7}\u{9b}2J} *";
    for outputs in [&[][..], &["--output", "/dev/null", "--html", "-"][..cfg!(unix) as usize * 4]] {
        let finished = finish(lucena(["analyse", "-", "--depth", "1"]).args(outputs), pgn);
        let printed = finished.stderr.clone() + &finished.success();
        assert!(printed.contains("title"));
        assert!(!printed.contains(|mark: char| mark.is_control() && mark != '\n'), "{printed:?}");
    }
    let mut command = lucena(["analyse", "-", "--depth", "1", "--encoding", "windows-1251"]);
    assert!(
        finish(&mut command, b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *").success().contains("Таль")
    );
}

#[test]
fn a_position_gets_its_board_and_its_best_lines_in_san() {
    let fen = "1r6/8/8/8/8/6k1/8/7K b - - 0 30";
    let printed = run(["analyse", "--fen", fen, "--depth", "5", "--lines", "2"]).success();
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(lines[0], "8  . r . . . . . .");
    let [best, second] = lines[13..] else { panic!("{printed}") };
    assert!(best.starts_with("    #-1  depth ") && best.ends_with(" 30... Rb1#"), "{best}");
    assert!(second.starts_with("    #-2  depth ") && second.ends_with('#'), "{second}");

    let stalemate = run(["analyse", "--fen", "7k/5Q2/8/8/8/8/8/K7 b"]).success();
    assert!(stalemate.ends_with("Draw by stalemate.\n"));
    assert!(run(["analyse", "--fen", "8/8"]).failure(1).contains("a board has 8 ranks"));
}

#[test]
fn options_that_contradict_each_other_are_bad_usage() {
    for arguments in [
        "",
        "a --depth 1 --movetime 1",
        "a --fen b",
        "a --lines 2",
        "--fen a --html b",
        "a --depth 0",
        "a --depth 1 --nodes 1",
        "a --games 0",
        "a --games 3-2",
        "a --games x",
        "a --last 0",
        "--fen a --player b",
    ] {
        run(format!("analyse {arguments}").split_whitespace()).failure(2);
    }
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_reads_the_evaluations() {
    const SCRIPT: &str = "
import sys, chess.pgn
print(*[node.eval().white() for node in chess.pgn.read_game(sys.stdin).mainline()][5:])
";
    let printed = finish(Command::new("python3").args(["-c", SCRIPT]), analysed(SCHOLARS_MATE));
    assert_eq!(printed.success(), "#+1 #+0\n");
}
