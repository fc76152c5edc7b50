//! `Evaluation` and `EvalFile`.

use std::fs;

use super::client::{Client, assert_note};

/// A number that tells evaluations apart.
fn signature(client: &mut Client) -> (i64, String) {
    let answer = client.send("ucinewgame").go("depth 7");
    (answer.number("nodes"), answer.score())
}

/// A sound file of the smallest shape, with no weight but its output bias.
fn blank_network() -> Vec<u8> {
    let header = [1_u32, 768, 64, 1].map(u32::to_le_bytes).concat();
    let body =
        [b"LUCENANN", &header[..], &vec![0; 2 * (768 + 3) * 64], &9999_i32.to_le_bytes()].concat();
    [&body[..], &crc32fast::hash(&body).to_le_bytes()].concat()
}

#[test]
fn the_network_is_the_default_of_two_evaluations() {
    let mut client = Client::start();
    let network = signature(&mut client);
    assert_ne!(signature(client.set("Evaluation", "Piece-Square")), network);
    assert_eq!(signature(client.set("Evaluation", "network")), network);
}

#[test]
fn a_missing_or_damaged_file_leaves_the_network_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let mut client = Client::start();
    let embedded = signature(&mut client);
    let loaded = signature(client.set("EvalFile", file("my own.nnue", &blank_network()).display()));
    assert_ne!(loaded, embedded);

    let mut flipped = blank_network();
    flipped[1000] ^= 1;
    for path in [
        file("flipped.nnue", &flipped),
        file("cut.nnue", &blank_network()[..1000]),
        file("empty.nnue", b""),
        folder.path().join("missing.nnue"),
        folder.path().to_owned(),
    ] {
        let path = path.to_str().unwrap();
        assert_note(&client.ask(format!("setoption name EvalFile value {path}")), path);
        assert_eq!(signature(&mut client), loaded);
    }

    assert_eq!(
        signature(client.set("Evaluation", "piece-square").set("Evaluation", "network")),
        loaded
    );
    assert_eq!(signature(client.set("EvalFile", "<empty>")), embedded);
}
