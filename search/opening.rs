//! The openings from which self-play starts.

use std::fs::File;
use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Control, Limits, Searcher};
use crate::movegen::{History, Position, Variant};
use crate::text::{Encoding, Lines, PlainFile};

/// The search that judges whether an opening is still a game.
const VETTING_NODES: u64 = 400;
/// An opening is refused beyond this raw score, since its result would teach nothing.
pub const MOST_UNEVEN: i32 = 500;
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
            position.make(if position.exchange_reaches(first, 0) {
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

/// Reads a book that has a FEN or an EPD record on each line.
pub fn read_openings(path: &Path, variant: Variant) -> Result<Vec<Position>, String> {
    let name = path.display();
    if !path.is_file() {
        let cause = if path.exists() { "it is not a plain file" } else { "there is no such file" };
        return Err(format!("cannot read the book {name}: {cause}"));
    }
    let unreadable = |error| format!("cannot read the book {name}: {error}");
    let lines =
        File::open(path).and_then(|file| Lines::new(PlainFile::new(file), Encoding::default()));
    // OpenBench sets no option first, so a book may be for Chess960 without anyone saying so.
    let named = (variant != Variant::STANDARD).then_some(variant);
    let mut positions = Vec::new();
    for (number, line) in (1_usize..).zip(lines.map_err(unreadable)?) {
        let line = line.map_err(unreadable)?.text;
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            let position = Position::from_fen(&line, Variant::for_fen(&line, named));
            positions.push(position.map_err(|error| {
                format!("{name}, line {number}: {error}; a book has one FEN or EPD a line")
            })?);
        }
    }
    if positions.is_empty() {
        return Err(format!("the book {name} has no positions"));
    }
    Ok(positions)
}
