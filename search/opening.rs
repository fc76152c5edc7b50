//! Random openings, from which self-play starts.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::ordering::wins_at_least;
use super::{Control, Limits, Searcher};
use crate::movegen::{History, Position};

/// The search that judges whether an opening is still a game.
const VETTING_NODES: u64 = 400;
/// An opening is refused beyond this raw score, since its result would teach nothing.
const MOST_UNEVEN: i32 = 500;
const ATTEMPTS: usize = 100;

/// Plays 8 or 9 random moves from `start`, until that gives a position where both sides have chances.
///
/// Returns `None` if many attempts fail, as they do when `start` is already decided.
pub fn random_opening(
    start: &Position,
    searcher: &mut Searcher,
    random: &mut impl Rng,
) -> Option<Position> {
    let limits = Limits { soft_nodes: Some(VETTING_NODES), ..Limits::nodes(20 * VETTING_NODES) };
    (0..ATTEMPTS).find_map(|_| {
        let mut position = start.clone();
        for _ in 0..*[8, 9].choose(random)? {
            let moves = position.legal_moves();
            // A second draw makes giving material away rarer, but leaves some in for variety.
            let first = *moves.choose(random)?;
            position.make(if wins_at_least(&position, first, 0) {
                first
            } else {
                *moves.choose(random)?
            });
        }
        let history = History::new(position.clone());
        let outcome = searcher.search(&history, &limits, &Control::new(), |_| {});
        (outcome.best_move.is_some() && outcome.score.raw().abs() <= MOST_UNEVEN)
            .then_some(position)
    })
}
