//! Syzygy tablebases: opening them, probing them, playing by them, and damaging them.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use lucena::internals::Setup;
use lucena::movegen::{Color, History, Move, Piece, Position, Variant};
use lucena::search::{Control, Limits, RootProbe, Searcher, Tablebases, Verdict};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{oracle, played, position, test_data};

const KRVK: &str = "8/8/8/3k4/8/8/8/R3K3 w - - 0 1";

pub fn tablebases() -> Tablebases {
    let (tablebases, problems) = Tablebases::open(test_data("syzygy"));
    assert!(problems.is_empty(), "{problems:?}");
    tablebases
}

fn open(folders: &[&Path]) -> (Tablebases, Vec<String>) {
    let (tablebases, problems) = Tablebases::open(env::join_paths(folders).unwrap());
    (tablebases, problems.iter().map(ToString::to_string).collect())
}

fn table(name: &str) -> Vec<u8> {
    fs::read(test_data("syzygy").join(name)).unwrap()
}

pub fn endings() -> Vec<String> {
    let names = fs::read_dir(test_data("syzygy")).unwrap().map(|entry| entry.unwrap().file_name());
    let ending = |name: OsString| Some(name.to_str()?.strip_suffix(".rtbw")?.to_owned());
    let mut endings: Vec<String> = names.filter_map(ending).collect();
    endings.sort();
    endings
}

/// A legal position of an ending such as `KRvKP`, in either colouring.
pub fn random_position(ending: &str, generator: &mut Xoshiro256PlusPlus) -> Position {
    let (mut white, mut black) = ending.split_once('v').unwrap();
    if generator.random() {
        (white, black) = (black, white);
    }
    loop {
        let mut setup = Setup::empty(Variant::STANDARD);
        setup.side_to_move = *Color::ALL.choose(generator).unwrap();
        for letter in white.chars().chain(black.to_lowercase().chars()) {
            setup.squares[generator.random_range(0..64)] = Piece::from_char(letter);
        }
        match setup.into_position() {
            Ok(found) if found.occupied().count() as usize == ending.len() - 1 => return found,
            _ => {}
        }
    }
}

fn root(tablebases: &Tablebases, game: &History) -> RootProbe {
    tablebases.probe_root(game, &game.position().legal_moves()).unwrap()
}

fn root_moves(tablebases: &Tablebases, game: &History) -> Vec<String> {
    let mut moves: Vec<_> =
        root(tablebases, game).moves.iter().map(|&each| game.position().uci(each)).collect();
    moves.sort();
    moves
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA and python-chess"]
fn ten_thousand_probes_agree_with_python_chess() {
    let tablebases = tablebases();
    assert_eq!(tablebases.to_string(), "35 WDL and 35 DTZ tables, for up to 4 pieces");
    let expected = oracle("syzygy.py", ["probe".into(), test_data("syzygy"), "10000".into()]);
    assert_eq!(expected.lines().count(), 10_000);
    for line in expected.lines() {
        let fen = line.split(';').next().unwrap();
        let wdl = tablebases.probe_wdl(&position(fen)).unwrap() as i32 - 2;
        let dtz = tablebases.probe_dtz(&position(fen)).unwrap();
        assert_eq!(format!("{fen};{wdl};{dtz}"), line);
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn positions_that_the_tables_do_not_describe_get_no_answer() {
    let tablebases = tablebases();
    assert_eq!(tablebases.probe_wdl(&position(KRVK)), Some(Verdict::Win));
    assert_eq!(tablebases.probe_wdl(&position("8/8/8/3k4/8/8/8/4K3 w")), Some(Verdict::Draw));
    assert_eq!(
        tablebases.probe_wdl(&Position::from_fen(KRVK, Variant::CHESS960).unwrap()),
        Some(Verdict::Win)
    );
    for other in [
        position("8/8/8/3k4/8/8/8/R3K3 w Q - 0 1"),
        position("8/8/8/3k4/8/8/PP6/R3K3 w - - 0 1"),
        Position::from_fen(KRVK, Variant::THREE_CHECK).unwrap(),
        Position::from_fen("8/8/3k4/8/8/8/8/R3K3 w", Variant::KING_OF_THE_HILL).unwrap(),
    ] {
        assert_eq!((tablebases.probe_wdl(&other), tablebases.probe_dtz(&other)), (None, None));
        assert_eq!(tablebases.probe_root(&other.clone().into(), &other.legal_moves()), None);
    }
}

/// Random won positions. Half have so little time left that only the best moves win.
fn won_positions(tablebases: &Tablebases, count: usize) -> Vec<Position> {
    let (endings, generator) = (endings(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
    let mut won = Vec::new();
    while won.len() < count {
        let start = random_position(endings.choose(generator).unwrap(), generator);
        let dtz = tablebases.probe_dtz(&start).unwrap();
        // Most random wins start by taking a loose piece, which shows little.
        if dtz > 2 || (dtz > 0 && won.len() % 8 == 0) {
            let clock = if won.len() % 2 == 0 { 0 } else { 99 - dtz };
            won.push(position(&start.to_string().replace(" 0 1", &format!(" {clock} 60"))));
        }
    }
    won
}

/// Plays a won position out against a defender who repeats when it can, and else stalls.
fn assert_converts(
    tablebases: &Tablebases,
    start: Position,
    mut attack: impl FnMut(&History) -> Move,
) {
    let mut game = History::new(start.clone());
    loop {
        // Some referees draw as soon as either side could claim, even the side that is winning.
        for candidate in game.position().legal_moves() {
            game.push(candidate);
            assert!(game.occurrences() < 3, "{start} can be drawn at {}", game.position());
            game.pop();
        }
        game.push(attack(&game));
        if game.position().is_checkmate() {
            return;
        }
        assert!(!game.is_draw(), "{start} is drawn at {}", game.position());
        let replies = game.position().legal_moves();
        let defence = replies.into_iter().max_by_key(|&reply| {
            game.push(reply);
            let dtz = tablebases.probe_dtz(game.position()).unwrap();
            assert!(dtz > 0, "{start} is no longer won at {}", game.position());
            let merit = (game.occurrences(), dtz + game.position().halfmove_clock() as i32);
            game.pop();
            merit
        });
        game.push(defence.expect("stalemate"));
        assert!(!game.is_draw(), "{start} is drawn at {}", game.position());
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_worst_of_the_root_moves_still_converts_200_of_200() {
    let tablebases = tablebases();
    for start in won_positions(&tablebases, 200) {
        assert_converts(&tablebases, start, |game| {
            let probe = root(&tablebases, game);
            assert_eq!(
                (probe.verdict, probe.used_dtz),
                (Verdict::Win, true),
                "{}",
                game.position()
            );
            let mut line = game.clone();
            let most_wasteful = probe.moves.into_iter().max_by_key(|&candidate| {
                line.push(candidate);
                let dtz = tablebases.probe_dtz(line.position()).unwrap();
                let waste = (line.occurrences(), line.position().halfmove_clock(), -dtz);
                line.pop();
                waste
            });
            most_wasteful.unwrap()
        });
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_root_allows_for_the_clock() {
    let tablebases = tablebases();
    // White mates in two, which is three plies.
    let wdl = |clock: u32| {
        root(&tablebases, &position(&format!("k7/8/2K5/8/8/8/8/7R w - - {clock} 90")).into())
            .verdict
    };
    assert_eq!(
        [0, 97, 98, u32::MAX].map(wdl),
        [Verdict::Win, Verdict::Win, Verdict::CursedWin, Verdict::CursedWin]
    );
    let mate_outranks_the_rule = position("7k/8/6K1/8/8/8/8/1R6 w - - 99 90").into();
    assert_eq!(root_moves(&tablebases, &mate_outranks_the_rule), ["b1b8"]);
    let only_the_pawn = position("7k/8/8/8/8/8/P7/K7 w - - 99 90").into();
    assert_eq!(root_moves(&tablebases, &only_the_pawn), ["a2a3", "a2a4"]);
    let saved = position("8/8/8/3k4/8/8/8/R3K3 b - - 90 90").into();
    assert_eq!(root(&tablebases, &saved).verdict, Verdict::BlessedLoss);
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_root_allows_for_repetitions_and_keeps_to_its_candidates() {
    let tablebases = tablebases();
    let loser_repeats = played(position(KRVK), "a1a2 d5d6 a2a1 d6d5 a1a2 d5d6 a2a1");
    assert_eq!(root_moves(&tablebases, &loser_repeats), ["d6d5"]);
    assert_eq!(root(&tablebases, &loser_repeats).verdict, Verdict::Draw);

    let winner_must_not = played(position(KRVK), "a1a2 d5d6 a2a1 d6d5 a1a2 d5d6");
    let only = |text| [winner_must_not.position().parse_uci(text).unwrap()];
    assert_eq!(
        tablebases.probe_root(&winner_must_not, &only("a2a1")).unwrap().verdict,
        Verdict::Draw
    );
    assert_eq!(
        tablebases.probe_root(&winner_must_not, &only("a2a3")).unwrap().verdict,
        Verdict::Win
    );
    assert_eq!(tablebases.probe_root(&winner_must_not, &[]), None);
}

#[test]
fn folders_without_tables_are_reported() {
    let folder = tempfile::tempdir().unwrap();
    let (tablebases, problems) =
        open(&[&folder.path().join("absent"), Path::new(""), folder.path()]);
    assert_eq!((tablebases.to_string().as_str(), tablebases.max_pieces()), ("no tables", 0));
    assert_eq!(problems.len(), 2, "{problems:?}");
    assert!(problems[0].starts_with("cannot read the folder") && problems[0].contains("absent"));
    assert!(problems[1].ends_with("has no .rtbw or .rtbz files"));
    assert_eq!(tablebases.probe_wdl(&position(KRVK)), None);
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn bad_files_are_named_and_left_out() {
    let scratch = tempfile::tempdir().unwrap();
    let [bad, good]: [PathBuf; 2] =
        ["my bad tables", "my good tables"].map(|name| scratch.path().join(name));
    fs::create_dir_all(bad.join("KNvK.rtbw")).unwrap();
    fs::create_dir(&good).unwrap();
    // This length has the right remainder, so only the header can tell that it is too short.
    fs::write(bad.join("KBNvK.rtbw"), &table("KBNvK.rtbw")[..64 * 100 + 16]).unwrap();
    fs::write(bad.join("KQvK.rtbw"), table("KRvK.rtbw")).unwrap();
    fs::write(bad.join("KQvK.rtbz"), table("KQvK.rtbw")).unwrap();
    fs::write(bad.join("KRvK (1).rtbw"), table("KRvK.rtbw")).unwrap();
    fs::write(bad.join("KRvK.rtbw"), "").unwrap();
    fs::write(good.join("KRvK.rtbw"), table("KRvK.rtbw")).unwrap();

    let (tablebases, problems) = open(&[&bad, &good]);
    let expected = [
        "KBNvK.rtbw is left out: the file is cut off",
        "KNvK.rtbw is left out: it is not a regular file",
        "KQvK.rtbw is left out: the file does not hold the pieces that its name says",
        "KQvK.rtbz is left out: the file is not a Syzygy table of the kind that its name says",
        "KRvK (1).rtbw is left out: its name is not an ending of three to seven pieces, such as KRPvKR",
        "KRvK.rtbw is left out: the file is cut off",
        "missing, and needed by the other tables: KRvK.rtbz",
    ];
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    for (problem, ending) in problems.iter().zip(expected) {
        assert!(problem.ends_with(ending), "{problem}");
    }

    // Without DTZ the root still keeps the rook away from the king.
    let hanging = position("8/8/8/3k4/R7/8/8/4K3 w - - 0 1").into();
    let (probe, moves) = (root(&tablebases, &hanging), root_moves(&tablebases, &hanging));
    assert_eq!((probe.verdict, probe.used_dtz), (Verdict::Win, false));
    assert!(moves.contains(&"a4a5".to_owned()) && !moves.contains(&"a4c4".to_owned()));
}

/// `LUCENA_FUZZ_ROUNDS` makes the run longer.
#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn damage_anywhere_in_a_table_never_crashes_or_hangs() {
    let rounds = env::var("LUCENA_FUZZ_ROUNDS").map_or(500, |rounds| rounds.parse().unwrap());
    let (endings, generator) = (endings(), &mut Xoshiro256PlusPlus::seed_from_u64(2));
    let (mut refused, mut unanswered, mut answered) = (0, 0, 0);
    for _ in 0..rounds {
        let ending = endings.choose(generator).unwrap();
        let name = format!("{ending}.{}", ["rtbw", "rtbz"].choose(generator).unwrap());
        let mut bytes = table(&name);
        for _ in 0..1 << generator.random_range(0..6) {
            // Every scale is equally likely, so the small header gets its share.
            let reach = bytes.len().min(16 << generator.random_range(0..16));
            let start = generator.random_range(0..reach);
            let end = bytes.len().min(start + [1, 1, 1, 2, 4, 500].choose(generator).unwrap());
            match generator.random_range(0..4) {
                0 => bytes[start] ^= 1 << generator.random_range(0..8),
                1 => bytes[start..end].fill(*[0, 0xff].choose(generator).unwrap()),
                _ => bytes[start..end].fill_with(|| generator.random()),
            }
        }
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();

        let (tablebases, problems) = open(&[folder.path(), &test_data("syzygy")]);
        if !problems.is_empty() {
            refused += 1;
            continue;
        }
        for _ in 0..40 {
            match tablebases.probe_dtz(&random_position(ending, generator)) {
                Some(_) => answered += 1,
                None => unanswered += 1,
            }
        }
        let start = random_position(ending, generator);
        if let Some(probe) = tablebases.probe_root(&start.clone().into(), &start.legal_moves()) {
            assert!(
                !probe.moves.is_empty() && probe.moves.iter().all(|&each| start.is_legal(each))
            );
        }
    }
    // The damage must have been met both on opening and in the middle of probes.
    assert!(refused > 0 && unanswered > 0 && answered > 0, "{refused} {unanswered} {answered}");
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_search_converts_200_of_200_even_at_one_node_a_move() {
    let tablebases = Arc::new(tablebases());
    let mut searcher = Searcher::new();
    searcher.set_tablebases(Some(tablebases.clone()));
    for nodes in [1, 500] {
        for start in won_positions(&tablebases, 200) {
            assert_converts(&tablebases, start, |game| {
                let outcome = searcher.search(game, &Limits::nodes(nodes), &Control::new(), |_| {});
                assert!(outcome.statistics.tablebase_hits > 0 || outcome.score.mate().is_some());
                outcome.best_move.unwrap()
            });
        }
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn a_table_is_opened_when_first_needed_and_a_later_copy_replaces_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), table("KQvK.rtbw")).unwrap();
    let folders = env::join_paths([folder.path(), test_data("syzygy").as_path()]).unwrap();
    let (tablebases, problems) = Tablebases::open_lazily(folders);
    assert!(problems.is_empty() && tablebases.take_problems().is_empty());
    for expected in [1, 0] {
        assert_eq!(tablebases.probe_wdl(&position(KRVK)), Some(Verdict::Win));
        let problems = tablebases.take_problems();
        assert_eq!(problems.len(), expected);
        assert!(problems.iter().all(|each| each.to_string().contains("KRvK.rtbw is left out")));
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_root_offers_the_other_wins_for_a_mate() {
    let start = position("4k3/8/7R/8/6K1/Q7/8/8 w - - 4 60");
    let tablebases = tablebases();
    let probe = root(&tablebases, &start.clone().into());
    assert!(probe.other_wins.contains(&start.parse_uci("h6h7").unwrap()));
    for each in probe.other_wins {
        assert!(!probe.moves.contains(&each));
        assert_eq!(tablebases.probe_wdl(&start.after(each)), Some(Verdict::Loss));
    }
}

/// Two bishops need up to 66 moves to win a knight.
#[test]
#[ignore = "needs LUCENA_TEST_DATA and python-chess"]
fn a_five_piece_table_with_cursed_wins_agrees_with_python_chess_and_is_converted() {
    let folders = [test_data("syzygy5"), test_data("syzygy")];
    let (tablebases, problems) = open(&[&folders[0], &folders[1]]);
    assert!(problems.is_empty() && tablebases.max_pieces() == 5, "{problems:?}");
    let task = ["larger".into(), folders[0].clone(), "1000".into(), folders[1].clone()];
    let (mut verdicts, mut longest) = (BTreeSet::new(), Vec::new());
    for line in oracle("syzygy.py", task).lines() {
        let fen = line.split(';').next().unwrap();
        let start = position(fen);
        let wdl = tablebases.probe_wdl(&start).unwrap();
        let dtz = tablebases.probe_dtz(&start).unwrap();
        assert_eq!(format!("{fen};{};{dtz}", wdl as i32 - 2), line);
        if dtz.abs() > 102 {
            assert_eq!(root(&tablebases, &start.clone().into()).verdict, wdl, "{fen}");
        }
        verdicts.insert(wdl);
        longest.extend((80..100).contains(&dtz).then_some(start));
    }
    assert!(verdicts.len() == 5 && longest.len() >= 3, "{verdicts:?} {longest:?}");

    let (tablebases, mut searcher) = (Arc::new(tablebases), Searcher::new());
    searcher.set_tablebases(Some(tablebases.clone()));
    for start in longest.into_iter().take(3) {
        assert_converts(&tablebases, start, |game| {
            searcher.search(game, &Limits::nodes(1), &Control::new(), |_| {}).best_move.unwrap()
        });
    }
}
