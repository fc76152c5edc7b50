//! What a searcher sees to by itself, so that its callers need not.

use std::thread;

use lucena::movegen::{History, Position, Variant};
use lucena::search::{Control, Limits, Report, Searcher};

use crate::support::{KIWIPETE, position};

#[test]
fn nothing_learnt_in_one_variant_is_used_in_another() {
    let search = |searcher: &mut Searcher, variant| {
        let history = History::new(Position::from_fen(KIWIPETE, variant).unwrap());
        let outcome = searcher.search(&history, &Limits::depth(7), &Control::new(), |_| {});
        (outcome.lines, outcome.statistics.nodes)
    };
    let mut used = Searcher::new();
    for variant in [Variant::KING_OF_THE_HILL, Variant::STANDARD, Variant::KING_OF_THE_HILL] {
        assert_eq!(search(&mut used, variant), search(&mut Searcher::new(), variant));
    }
}

#[test]
#[cfg_attr(not(feature = "system"), ignore = "needs the system feature")]
fn a_deep_search_needs_little_of_its_callers_stack() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let mut searcher = shareable(Searcher::new());
    // Fine's study: so few positions can arise that the search runs very deep.
    let history = History::new(position("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1"));
    let search = move || {
        let mut deepest = 0;
        searcher.search(&history, &Limits::nodes(500_000), &Control::new(), |report| {
            if let Report::Lines { lines, .. } = report {
                deepest = deepest.max(lines[0].selective_depth);
            }
        });
        deepest
    };
    let deepest = thread::Builder::new().stack_size(32 << 10).spawn(search).unwrap().join();
    assert!(deepest.unwrap() > 20);
}
