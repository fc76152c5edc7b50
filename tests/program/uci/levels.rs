//! The options that weaken the engine.

use std::collections::HashSet;

use super::client::{Client, START, replay};

/// The first moves of many games.
fn openings(client: &mut Client, before_each: &str, limit: &str) -> HashSet<String> {
    (0..40).map(|_| client.send(before_each).go(limit).best().to_owned()).collect()
}

#[test]
fn a_weak_level_ends_by_itself_and_its_games_differ_with_or_without_ucinewgame() {
    let mut client = Client::start();
    client.set("Hash", 1);
    for (level, before_each) in [(0, ""), (2, ""), (2, "ucinewgame")] {
        let moves = openings(client.set("Skill Level", level), before_each, "movetime 3600000");
        assert!(moves.len() > 2, "{moves:?}");
        for opening in &moves {
            replay(START, [opening.as_str()]);
        }
    }
}

#[test]
fn the_rating_counts_only_with_limit_strength_and_then_overrides_the_level() {
    let mut client = Client::start();
    let nodes = |client: &mut Client| client.go("nodes 20000").number("nodes");
    assert!(nodes(client.set("UCI_Elo", 600)) > 15_000);
    assert!(nodes(client.set("UCI_LimitStrength", true)) < 1500);
    assert!(nodes(client.set("Skill Level", 0).set("UCI_Elo", 2800)) > 15_000);
    assert!(nodes(client.set("UCI_LimitStrength", false)) < 1500);
    assert!(nodes(client.set("Skill Level", 10)) > 15_000);
}

#[test]
fn max_depth_is_one_more_limit() {
    let mut client = Client::start();
    client.set("Max Depth", 3);
    for (limit, depth) in [("wtime 36000000", 3), ("depth 9", 3), ("depth 2", 2), ("", 3)] {
        assert_eq!(client.go(limit).number("depth"), depth);
    }
    assert_eq!(client.set("Max Depth", 0).go("depth 5").number("depth"), 5);
}

#[test]
fn games_at_a_fixed_depth_differ_only_with_variety() {
    let mut client = Client::start();
    assert_eq!(openings(client.set("Hash", 1), "ucinewgame", "depth 3").len(), 1);
    assert!(openings(client.set("Variety", 200), "ucinewgame", "depth 3").len() > 1);
}
