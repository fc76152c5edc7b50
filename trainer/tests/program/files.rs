//! What a run does to the files that are there, and the files of earlier releases.

use std::fs;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use lucena::search::{Evaluation, Network, Searcher};
use tempfile::{TempDir, tempdir};

use crate::{games, run, succeed};

const SHARD: &str = "lucena-7-0000.vf";
const NETWORK: &str = "small.nnue";
const CHECKPOINT: &str = "small.nnue.checkpoint";

fn released(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-0.1.0").join(name)).unwrap()
}

fn folder_of_released_files() -> TempDir {
    let folder = tempdir().unwrap();
    for name in [SHARD, NETWORK, CHECKPOINT] {
        fs::write(folder.path().join(name), released(name)).unwrap();
    }
    folder
}

#[test]
fn the_files_of_the_first_release_open_whole() {
    let folder = folder_of_released_files();
    let at = folder.path();
    Network::load(at.join(NETWORK)).unwrap();
    let positions: usize = games(&released(SHARD)).iter().map(|game| game.moves().count()).sum();

    // At a rate of zero, the weights that come out are those that were read.
    let text = succeed(at, "train . --from small.nnue --output copy.nnue --rate 0 --epochs 1");
    assert!(text.contains(&format!(".: {positions} positions")) && !text.contains("left out"));
    assert!(fs::read(at.join("copy.nnue")).unwrap() == released(NETWORK));

    fs::remove_file(at.join(NETWORK)).unwrap();
    let text = succeed(at, "train . --resume --output small.nnue --rate 0 --epochs 3");
    assert!(text.starts_with("epoch 3:"), "{text}");
    assert!(fs::read(at.join(NETWORK)).unwrap() == released(NETWORK));
}

fn released_with_threats(name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(&released(&format!("../release-feecea1/{name}.gz"))[..])
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

#[test]
fn a_released_network_with_threats_and_its_checkpoint_open_whole() {
    let folder = folder_of_released_files();
    let at = folder.path();
    let [network, checkpoint] =
        ["threats.nnue", "threats.nnue.checkpoint"].map(released_with_threats);
    // The version, the inputs, the hidden units and the buckets.
    let header = [2, 15_488, 128, 1].map(u32::to_le_bytes).concat();
    assert_eq!(network[..24], [b"LUCENANN", &header[..]].concat());
    assert_eq!(checkpoint[..12], *b"LUCENACP\x02\0\0\0");
    fs::write(at.join("threats.nnue"), &network).unwrap();
    fs::write(at.join("resumed.nnue.checkpoint"), checkpoint).unwrap();

    succeed(at, "train . --from threats.nnue --output copy.nnue --rate 0 --epochs 1");
    let text = succeed(at, "train . --resume --output resumed.nnue --rate 0 --epochs 3");
    assert!(text.starts_with("epoch 3:"), "{text}");
    for name in ["copy.nnue", "resumed.nnue"] {
        assert!(fs::read(at.join(name)).unwrap() == network, "{name}");
    }
}

/// A file that loads is still misread if an input or a layer has come to mean something else.
#[test]
fn released_networks_evaluate_as_they_did() {
    // Both colours are to move, and the kings stand on both wings and in the centre. No ending's rule applies.
    let positions = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/2KR3R b - -",
        "8/pp3pp1/2n1k2p/3r4/1P1K4/P4N1P/5PP1/2R5 w - -",
        "2kr3r/ppp2ppp/2n5/8/4P3/2N2P2/PPP3PP/R4RK1 b - -",
    ];
    for (bytes, scores) in [
        (released(NETWORK), [42, 56, 42, 54, 32]),
        (released_with_threats("threats.nnue"), [-37, 12, -138, -472, -417]),
    ] {
        let mut searcher = Searcher::new();
        searcher.set_evaluation(Evaluation::Network(Network::from_bytes(&bytes).unwrap()));
        assert_eq!(positions.map(|fen| searcher.evaluate(&fen.parse().unwrap()).raw()), scores);
    }
}

#[test]
fn no_output_replaces_data() {
    let folder = folder_of_released_files();
    let at = folder.path();
    fs::hard_link(at.join(SHARD), at.join("link")).unwrap();
    fs::hard_link(at.join(SHARD), at.join("net.checkpoint")).unwrap();
    fs::write(at.join("other.vf"), released(SHARD)).unwrap();
    for (arguments, reason) in [
        ("train lucena-7-0000.vf --output ./lucena-7-0000.vf", "part of the data"),
        ("tune lucena-7-0000.vf --output lucena-7-0000.vf", "part of the data"),
        ("tune . --output link", "part of the data"),
        ("train . --output net", "net.checkpoint: it is part of the data"),
        ("tune --output lucena-7-0000.vf other.vf", "that ending is for files of games"),
    ] {
        let (code, text) = run(at, arguments);
        assert!(code == 1 && text.contains(reason), "{arguments}: {text}");
        assert_eq!(fs::read(at.join(SHARD)).unwrap(), released(SHARD));
    }
}

#[test]
fn a_new_run_keeps_the_earlier_ones_and_they_can_go_on() {
    let folder = folder_of_released_files();
    let at = folder.path();
    let read = |name: &str| fs::read(at.join(name)).unwrap();
    assert_eq!(run(at, "train missing --output small.nnue").0, 1);
    assert_eq!(fs::read_dir(at).unwrap().count(), 3);

    let train = "train . --output small.nnue --hidden 64 --epochs 2";
    assert!(succeed(at, train).contains("small.nnue is kept as small.old-1.nnue"));
    let second = read(NETWORK);
    succeed(at, train);
    assert!(read("small.old-1.nnue") == released(NETWORK));
    assert!(read("small.old-1.nnue.checkpoint") == released(CHECKPOINT));
    assert!(read("small.old-2.nnue") == second && second != released(NETWORK));

    succeed(at, "train . --output small.old-1.nnue --resume --epochs 3");
    assert_eq!(fs::read_dir(at).unwrap().count(), 7);
}

#[test]
fn data_in_another_form_is_named_as_that() {
    let folder = tempdir().unwrap();
    let archive = b"\x1f\x8b\x08\0\0\0\0\0";
    for (name, bytes, cause) in [
        ("games.txt", &b"[Event \"x\"]\n\n1. e4 {+0.20} 1-0"[..], "it holds PGN"),
        ("games.vf", b"1. e4 {+0.20} e5 {-0.20} 1-0", "it holds PGN"),
        ("games.pgn.gz", archive, "the file is compressed"),
        ("games.pgn", archive, "the file is compressed"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
        let (code, text) = run(folder.path(), &format!("train {name} --output a"));
        assert!(code == 1 && text.contains(&format!("cannot read {name}: {cause}")), "{text}");
    }
}
