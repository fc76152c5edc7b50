//! What only endings of five to seven pieces exercise, checked against python-chess on tables that
//! the oracle's script makes up. The tests on real tables are in `tests/library`.

use std::process::Command;

use super::table::{Metric, StoredDistance};
use super::{Tablebases, Verdict};
use crate::movegen::Position;

/// Hands `check` each position of one of the oracle's tasks, with the fields that follow it.
fn check_against_oracle(task: &str, mut check: impl FnMut(&Tablebases, &Position, &[&str])) {
    let folder = tempfile::tempdir().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/oracles/syzygy.py");
    let output = Command::new("python3").args([script, task]).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (tablebases, _) = Tablebases::open(folder.path());
    assert_eq!(tablebases.max_pieces(), 7);
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let fields: Vec<&str> = line.split(';').collect();
        check(&tablebases, &fields[0].parse().unwrap(), &fields[1..]);
    }
}

#[test]
#[ignore = "needs python-chess"]
fn every_ending_numbers_its_positions_as_the_oracle_does() {
    let mut checked = 0;
    check_against_oracle("numbers", |tablebases, position, expected| {
        let index = tablebases.table(Metric::Wdl, position).and_then(|table| table.index(position));
        assert_eq!(index, Some(expected[0].parse().unwrap()), "{position}");
        checked += 1;
    });
    assert_eq!(checked, 8 * 1511);
}

#[test]
#[ignore = "needs python-chess"]
fn large_tables_unpack_as_the_oracle_unpacks_them() {
    let mut distances = 0;
    check_against_oracle("values", |tablebases, position, expected| {
        let [wdl, dtz] = Metric::ALL.map(|metric| tablebases.table(metric, position).unwrap());
        let stored = wdl.wdl(position).map(|wdl| wdl as i32 - 2);
        assert_eq!(stored, Some(expected[0].parse().unwrap()), "{position}");
        let results = [Verdict::Loss, Verdict::BlessedLoss, Verdict::CursedWin, Verdict::Win];
        for (result, plies) in results.into_iter().zip(&expected[1..]) {
            let expected =
                plies.parse().map_or(StoredDistance::OtherSide, StoredDistance::ExtraPlies);
            assert_eq!(dtz.distance(position, result), Some(expected), "{position} {result:?}");
            distances += usize::from(expected != StoredDistance::OtherSide);
        }
    });
    assert!(distances > 800, "{distances}");
}
