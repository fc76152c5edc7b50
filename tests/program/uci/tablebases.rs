//! `SyzygyPath`.

use std::path::Path;
use std::{env, fs};

use super::client::{Client, START, replay};
use crate::support::test_data;

/// Kd1, e3 and e4 throw away the win, by python-chess's probes.
const PAWN_ENDING: &str = "8/8/8/1k6/8/8/4P3/4K3 w - - 0 1";

fn set_folders(client: &mut Client, folders: &[&Path]) -> String {
    let value = env::join_paths(folders).unwrap();
    client.ask(format!("setoption name SyzygyPath value {}", value.display())).join("\n")
}

fn hits(client: &mut Client, fen: &str) -> i64 {
    client.send(format!("ucinewgame\nposition fen {fen}")).go("depth 4").number("tbhits")
}

#[test]
fn a_missing_folder_gets_a_message_and_the_engine_plays_on() {
    let mut client = Client::start();
    let answer = set_folders(&mut client, &[Path::new("./no such folder/")]);
    assert!(
        answer.contains("./no such folder/") && answer.ends_with("found no tables"),
        "{answer}"
    );
    replay(START, [client.go("depth 2").best()]);
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn several_folders_with_spaces_work_after_a_bad_path_and_a_cut_file_is_left_out() {
    let root = tempfile::tempdir().unwrap();
    let (wdl, dtz) = (root.path().join("My Tables wdl"), root.path().join("My Tables dtz"));
    let mut client = Client::start();
    assert!(set_folders(&mut client, &[&wdl, &dtz]).ends_with("found no tables"));
    assert_eq!(hits(&mut client, PAWN_ENDING), 0);

    for (folder, extension) in [(&wdl, "rtbw"), (&dtz, "rtbz")] {
        fs::create_dir(folder).unwrap();
        for ending in ["KPvK", "KQvK", "KRvK", "KBvK", "KNvK", "KRvKN"] {
            let name = format!("{ending}.{extension}");
            let bytes = fs::read(test_data("syzygy").join(&name)).unwrap();
            let kept = if ending == "KRvKN" { bytes.len() / 2 } else { bytes.len() };
            fs::write(folder.join(name), &bytes[..kept]).unwrap();
        }
    }
    let answer = set_folders(&mut client, &[&wdl, &dtz]);
    assert!(answer.contains("KRvKN.rtbw") && answer.contains("5 WDL and 5 DTZ"), "{answer}");
    assert!(hits(&mut client, PAWN_ENDING) > 0);
    assert_eq!(client.go("nodes 1 searchmoves e1d1 e2e3 e1f1 e2e4").best(), "e1f1");

    // They are not opened again, or the cut file would be reported again.
    assert_eq!(set_folders(&mut client, &[&wdl, &dtz]), "");
    assert_eq!(hits(client.set("SyzygyPath", "<empty>"), PAWN_ENDING), 0);
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_search_probes_after_a_capture_but_not_in_other_variants() {
    let fen = "7k/8/8/3p4/4P3/8/P7/K7 w - - 0 1";
    let mut client = Client::start();
    assert!(set_folders(&mut client, &[&test_data("syzygy")]).contains("35 WDL and 35 DTZ"));
    assert!(hits(&mut client, fen) > 0);
    for variant in ["3check", "kingofthehill"] {
        assert_eq!(hits(client.set("UCI_Variant", variant), fen), 0);
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn the_probe_limit_holds_whether_it_is_set_before_the_path_or_after() {
    let four_pieces = "8/8/3bk3/8/8/8/8/R3K3 w - - 0 1";
    let mut client = Client::start();
    set_folders(client.set("SyzygyProbeLimit", 2), &[&test_data("syzygy")]);
    assert_eq!(hits(&mut client, PAWN_ENDING), 0);
    assert!(hits(client.set("SyzygyProbeLimit", 3), PAWN_ENDING) > 0);
    assert_eq!(
        client.send(format!("position fen {four_pieces}")).go("depth 1").number("tbhits"),
        0
    );
    assert!(client.set("SyzygyProbeLimit", 7).go("depth 1").number("tbhits") > 0);
}

#[test]
fn a_damaged_header_is_reported_once_when_the_table_is_first_needed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KPvK.rtbw"), [0; 64 + 16]).unwrap();
    let mut client = Client::start();
    assert!(!set_folders(&mut client, &[folder.path()]).contains("left out"));
    let answer = client.send(format!("position fen {PAWN_ENDING}")).go("depth 2");
    assert!(matches!(answer.notes()[..], [note] if note.contains("KPvK.rtbw is left out")));
    assert!(client.go("depth 2").notes().is_empty());
}
