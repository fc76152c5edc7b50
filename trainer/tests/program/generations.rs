//! `improve`, and what self-play puts into its games.

use std::collections::BTreeSet;
use std::{env, fs};

use tempfile::tempdir;

use super::{games, run, succeed};

const SMALL: &str = "--positions 1500 --nodes 30 --pairs 2 --match-nodes 30 --threads 1";

#[test]
fn a_run_goes_on_from_wherever_it_was_killed_and_keeps_the_winner() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    let read = |name: &str| fs::read(at.join(name)).unwrap();
    let shards = || fs::read_dir(at.join("run/0001")).unwrap().map(|entry| entry.unwrap().path());
    let shards = || shards().filter(|path| path.extension().unwrap() == "vf").collect::<Vec<_>>();
    // A network that knows nothing, which the first lesson can hardly make worse.
    succeed(at, "datagen --output data --positions 1500 --nodes 30 --seed 1");
    succeed(at, "train data --output blank.nnue --threats --epochs 1 --rate 0 --seed 1");
    let improve = |generations: u32| {
        succeed(at, &format!("improve run --from blank.nnue {SMALL} --generations {generations}"))
    };

    let text = improve(1);
    let winner =
        if text.contains("generation 1: kept") { "run/0001/network.nnue" } else { "blank.nnue" };
    assert!(read("run/best.nnue") == read(winner), "{text}");

    // Killed in the match: it is played again, and nothing else is.
    let (network, result) = (read("run/0001/network.nnue"), read("run/0001/result.txt"));
    fs::remove_file(at.join("run/0001/result.txt")).unwrap();
    assert!(!improve(1).contains("epoch"));
    assert!(network == read("run/0001/network.nnue") && result == read("run/0001/result.txt"));

    // Killed in self-play, within a game: the games before it are kept.
    let shard = shards().remove(0);
    let half = fs::read(&shard).unwrap()[..3001].to_vec();
    fs::remove_dir_all(at.join("run/0001")).unwrap();
    fs::create_dir(at.join("run/0001")).unwrap();
    fs::write(&shard, &half).unwrap();
    assert!(improve(1).contains("epoch 1"));
    assert!(shards().len() == 2 && fs::read(&shard).unwrap() == half);

    // A winner is the parent of the next generation, and a loser leaves it the best.
    fs::write(at.join("run/0001/result.txt"), "kept\n").unwrap();
    fs::create_dir(at.join("run/0002")).unwrap();
    fs::write(at.join("run/0002/result.txt"), "dropped\n").unwrap();
    improve(2);
    assert!(read("run/best.nnue") == read("run/0001/network.nnue"));
    assert!(read("run/best.nnue.checkpoint") == read("run/0001/network.nnue.checkpoint"));

    for other in ["run/0001/network.nnue", "shipped"] {
        let (code, text) = run(at, &format!("improve run --from {other}"));
        assert!(code == 1 && text.contains("started from another network"), "{text}");
    }
    succeed(at, "improve fresh --generations 0");
    succeed(at, "improve fresh --from shipped --generations 0");
}

#[test]
fn a_run_starts_from_the_unrounded_weights_of_its_own_network_only() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, "datagen --output data --positions 1500 --nodes 30 --seed 1");
    succeed(at, "train data --output first.nnue --epochs 1 --seed 1");
    succeed(at, "train data --output second.nnue --epochs 1 --seed 2");
    let checkpoint = fs::read(at.join("first.nnue.checkpoint")).unwrap();

    succeed(at, "improve own --from first.nnue --generations 0");
    assert!(fs::read(at.join("own/start.nnue.checkpoint")).unwrap() == checkpoint);
    for (bytes, cause) in [(&checkpoint[..], "another network"), (&checkpoint[..99], "second.nnue")]
    {
        fs::write(at.join("second.nnue.checkpoint"), bytes).unwrap();
        let text = succeed(at, "improve other --from second.nnue --generations 0");
        assert!(text.contains(cause) && text.contains("rounded weights are used"), "{text}");
        assert!(!at.join("other/start.nnue.checkpoint").exists());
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
    let is_careless =
        |game: &&super::Game| game.moves.iter().any(|(_, score)| score.get() == 32_766);
    let careless = games.iter().filter(is_careless).count();
    assert!(
        (games.len() / 6..games.len() / 2).contains(&careless),
        "{careless} of {}",
        games.len()
    );
}
