//! `improve`, and what self-play puts into its games.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs, mem};

use lucena::internals::files::Draft;
use tempfile::{TempDir, tempdir};

use super::{games, run, succeed};

const SMALL: &str = "--positions 1500 --nodes 30 --pairs 2 --match-nodes 30 --threads 1";

/// A folder with some data, and `blank.nnue`, `first.nnue` and `second.nnue` with their checkpoints.
fn folder_of_networks() -> TempDir {
    let folder = tempdir().unwrap();
    succeed(folder.path(), "datagen --output data --positions 1500 --nodes 30 --seed 1");
    for (seed, name) in ["blank", "first", "second"].into_iter().enumerate() {
        let flags = format!("--output {name}.nnue --hidden 64 --epochs 1 --rate 0 --seed {seed}");
        succeed(folder.path(), &format!("train data {flags}"));
    }
    folder
}

/// Gives `run` a generation that has got as far as its match, or as this result.
fn add_generation(at: &Path, number: u32, network: &str, result: Option<&str>) {
    let generation = at.join(format!("run/{number:04}"));
    fs::create_dir_all(&generation).unwrap();
    for ending in ["nnue", "nnue.checkpoint"] {
        let copy = generation.join(format!("network.{ending}"));
        fs::copy(at.join(format!("{network}.{ending}")), copy).unwrap();
    }
    fs::copy(at.join("data/lucena-1-0000.vf"), generation.join("lucena-1-0000.vf")).unwrap();
    if let Some(result) = result {
        fs::write(generation.join("result.txt"), result).unwrap();
    }
}

fn improve(at: &Path, generations: u32) -> String {
    succeed(at, &format!("improve run --from blank.nnue {SMALL} --generations {generations}"))
}

#[track_caller]
fn assert_best(at: &Path, network: &str) {
    for ending in ["nnue", "nnue.checkpoint"] {
        let read = |name: &str| fs::read(at.join(format!("{name}.{ending}"))).unwrap();
        assert!(read("run/best") == read(network), "best.{ending} is not {network}'s");
    }
}

#[test]
fn a_run_goes_on_from_wherever_it_was_killed_and_keeps_the_winner() {
    let folder = folder_of_networks();
    let at = folder.path();
    let read = |name: &str| fs::read(at.join(name)).unwrap();

    // Killed in the match: it is played again, and nothing else is.
    add_generation(at, 1, "first", None);
    let text = improve(at, 1);
    assert!(!text.contains("epoch") && !text.contains("seed"), "{text}");
    assert_best(at, if text.contains("generation 1: kept") { "first" } else { "blank" });

    // Killed before a winner became the best. A later loser leaves it so.
    add_generation(at, 2, "second", Some("kept\n"));
    add_generation(at, 3, "first", Some("dropped\n"));
    assert!(improve(at, 3).ends_with("generation 2: kept\ngeneration 3: dropped\n"));
    assert_best(at, "second");

    // Killed in self-play, within a game: the games before it are kept.
    let half = &read("data/lucena-1-0000.vf")[..3001];
    fs::create_dir(at.join("run/0004")).unwrap();
    fs::write(at.join("run/0004/lucena-1-0000.vf"), half).unwrap();
    let text = improve(at, 4);
    assert!(text.contains("epoch 1") && read("run/0004/lucena-1-0000.vf") == half, "{text}");
    let shards = names(&at.join("run/0004")).into_iter().filter(|name| name.ends_with(".vf"));
    assert_eq!(shards.count(), 2);
    let winner = if text.contains("4: kept") { "run/0004/network.nnue" } else { "second.nnue" };
    assert!(read("run/best.nnue") == read(winner), "{text}");

    for other in ["first.nnue", "shipped"] {
        let (code, text) = run(at, &format!("improve run --from {other}"));
        assert!(code == 1 && text.contains("started from another network"), "{text}");
    }
    succeed(at, "improve fresh --generations 0");
    succeed(at, "improve fresh --from shipped --generations 0");
}

#[test]
fn a_run_goes_on_from_the_best_whatever_else_was_deleted() {
    let folder = folder_of_networks();
    let at = folder.path();
    for (deleted, next) in [
        ("0001", 4),
        ("0001 0002", 4),
        ("0002", 4),
        ("0002 0003", 2),
        ("0001 0002 0003", 1),
        ("0001 0002 start.nnue", 4),
        ("0001/lucena-1-0000.vf 0002/lucena-1-0000.vf 0002/network.nnue 0003/lucena-1-0000.vf", 4),
    ] {
        add_generation(at, 1, "first", Some("kept\n"));
        add_generation(at, 2, "second", Some("kept\n"));
        add_generation(at, 3, "first", Some("dropped\n"));
        improve(at, 3);
        for path in deleted.split(' ').map(|name| at.join("run").join(name)) {
            fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path)).unwrap();
        }
        // At a rate of zero a network is its parent again, and so cannot beat it.
        let flags = format!("--from blank.nnue {SMALL} --rate 0 --generations {next}");
        let text = succeed(at, &format!("improve run {flags}"));
        assert_eq!(text.matches("epoch 1").count(), 1, "{deleted}: {text}");
        let child = fs::read(at.join(format!("run/{next:04}/network.nnue"))).unwrap();
        assert!(child == fs::read(at.join("second.nnue")).unwrap(), "{deleted}");
        assert_best(at, "second");
        fs::remove_dir_all(at.join("run")).unwrap();
    }
}

fn names(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_run_removes_what_it_no_longer_needs_and_nothing_of_the_users() {
    let folder = folder_of_networks();
    let at = folder.path();
    add_generation(at, 1, "first", Some("kept\n"));
    add_generation(at, 2, "second", None);
    fs::create_dir(at.join("run/2024")).unwrap();
    let spent = "start.nnue.checkpoint 0001/network.nnue.checkpoint 0001/network.old-1.nnue \
                 0001/network.old-1.nnue.checkpoint";
    let kept = "0001/network.nnue 0001/lucena-1-0000.vf 0002/network.nnue.checkpoint \
                0001/mine.nnue.checkpoint 0001/network.old-mine.nnue 0001/lucena-my-notes.part \
                best.old-1.nnue new.nnue.checkpoint video.part 2024/network.nnue.checkpoint";
    let paths = |names: &'static str| names.split(' ').map(|name| at.join("run").join(name));
    for path in paths(spent).chain(paths(kept)).filter(|path| !path.exists()) {
        fs::write(path, "anything").unwrap();
    }
    // As a kill leaves them.
    let folders = ["run", "run/0001", "run/0002"].map(|name| at.join(name));
    let drafts = folders.map(|folder| {
        let before = names(&folder);
        mem::forget(Draft::create(&folder.join("file")).unwrap());
        folder.join(names(&folder).difference(&before).next().unwrap())
    });

    improve(at, 1);
    assert_best(at, "first");
    assert_eq!(paths(spent).chain(drafts).find(|path| path.exists()), None);
    assert_eq!(paths(kept).find(|path| !path.exists()), None);
    improve(at, 2);
    assert!(!at.join("run/0002/network.nnue.checkpoint").exists());
}

#[test]
fn a_run_starts_from_the_unrounded_weights_of_its_own_network_only() {
    let folder = folder_of_networks();
    let at = folder.path();
    let checkpoint = fs::read(at.join("first.nnue.checkpoint")).unwrap();

    succeed(at, "improve own --from first.nnue --generations 0");
    assert!(fs::read(at.join("own/best.nnue.checkpoint")).unwrap() == checkpoint);
    for (bytes, cause) in [(&checkpoint[..], "another network"), (&checkpoint[..99], "second.nnue")]
    {
        fs::write(at.join("second.nnue.checkpoint"), bytes).unwrap();
        let text = succeed(at, "improve other --from second.nnue --generations 0");
        assert!(text.contains(cause) && text.contains("rounded weights are used"), "{text}");
        assert!(!at.join("other/best.nnue.checkpoint").exists());
        fs::remove_dir_all(at.join("other")).unwrap();
    }
}

/// How many pieces stand on a board.
fn pieces(board: &super::Board) -> usize {
    board.to_string().split(' ').next().unwrap().matches(char::is_alphabetic).count()
}

#[test]
fn about_half_of_the_games_begin_from_a_book_and_differ() {
    let folder = tempdir().unwrap();
    // White is two pawns up, which must not keep the position out.
    fs::write(folder.path().join("book.epd"), "r3k3/p4ppp/8/8/8/8/PPP2PPP/R3K3 w - -\n").unwrap();
    let flags = "--positions 8000 --nodes 1 --seed 1 --threads 1";
    succeed(folder.path(), &format!("datagen --output data {flags} --book book.epd"));
    let games = games(&fs::read(folder.path().join("data/lucena-1-0000.vf")).unwrap());

    let starts = games.iter().map(|game| game.initial_position());
    let from_book: Vec<_> =
        starts.filter(|board| pieces(board) <= 16).map(|board| board.to_string()).collect();
    let count = from_book.len();
    assert!((games.len() / 3..games.len() * 3 / 4).contains(&count), "{count} of {}", games.len());
    assert!(BTreeSet::from_iter(from_book).len() > count * 3 / 4);
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn self_play_has_random_moves_and_varied_starts_and_ends_in_the_tables() {
    let folder = tempdir().unwrap();
    let tables = env::var("LUCENA_TEST_DATA").unwrap() + "/syzygy";
    let flags = "--positions 20000 --nodes 30 --seed 3 --threads 1";
    succeed(folder.path(), &format!("datagen --output data {flags} --syzygy {tables}"));
    let games = games(&fs::read(folder.path().join("data/lucena-3-0000.vf")).unwrap());

    let (mut at_start, mut at_end) = (BTreeSet::new(), BTreeSet::new());
    for game in &games {
        let mut board = game.initial_position();
        at_start.insert(pieces(&board));
        game.moves().for_each(|chess_move| _ = board.make_move_simple(chess_move));
        at_end.insert(pieces(&board));
    }
    assert!(at_start.first().unwrap() < &28, "{at_start:?}");
    assert_eq!(at_end.first(), Some(&4));
    let has_random_move =
        |game: &&super::Game| game.moves.iter().any(|(_, score)| score.get() == 32_766);
    let with_random_moves = games.iter().filter(has_random_move).count();
    assert!(
        (games.len() / 6..games.len() / 2).contains(&with_random_moves),
        "{with_random_moves} of {}",
        games.len()
    );
}
