//! The names of openings. They go by position, so a transposition counts.

use std::collections::HashMap;
use std::fmt;

use once_cell::sync::Lazy;

use super::Game;
use super::pgn::Record;
use crate::movegen::{Move, Position, Variant};

/// No line of the table is this long, even with a few moves lost on the way.
const LONGEST_OPENING: usize = 40;

static BY_KEY: Lazy<HashMap<u64, Opening>> = Lazy::new(|| table().collect());

/// A named opening of standard chess. It displays as `Italian Game: Evans Gambit (C51)`.
///
/// ```
/// use std::time::Instant;
///
/// use lucena::game::Game;
///
/// let mut game = Game::default();
/// for text in ["Nf3", "Nc6", "e4", "e5", "Bb5", "Nf6", "a3"] {
///     game.play(text, Instant::now())?;
/// }
/// let opening = game.opening().expect("it has transposed");
/// assert_eq!((opening.eco(), opening.name()), ("C65", "Ruy Lopez: Berlin Defense"));
/// assert_eq!(opening.family(), "Ruy Lopez");
/// # Ok::<(), lucena::game::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    eco: &'static str,
    name: &'static str,
}

impl Opening {
    /// The opening that ends in just this position.
    pub fn at(position: &Position) -> Option<Self> {
        BY_KEY.get(&position.key()).copied().filter(|_| position.variant() == Variant::STANDARD)
    }

    /// Its code in the Encyclopaedia of Chess Openings. A deeper line may have a later one.
    pub fn eco(self) -> &'static str {
        self.eco
    }

    /// The family, and after a colon the variation, if there is one.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The name without its variation.
    pub fn family(self) -> &'static str {
        self.name.split_once(':').map_or(self.name, |(family, _)| family)
    }

    /// The named positions that a game goes through. A null move ends them.
    fn along(
        start: &Position,
        moves: impl Iterator<Item = Option<Move>>,
    ) -> impl Iterator<Item = Self> {
        let mut position = start.clone();
        let onward = moves.take(LONGEST_OPENING).map_while(move |chess_move| {
            position.make(chess_move?);
            Some(Self::at(&position))
        });
        Self::at(start).into_iter().chain(onward.flatten())
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.name, self.eco)
    }
}

impl Game {
    /// The last named position that the game has been in.
    pub fn opening(&self) -> Option<Opening> {
        self.opening_at(self.plies.len())
    }

    /// The same after so many plies.
    pub fn opening_at(&self, ply: usize) -> Option<Opening> {
        Opening::along(&self.start, self.plies.iter().take(ply).map(|ply| ply.chess_move)).last()
    }

    /// Names the opening in the game's record. A name that it was `loaded` with stays, unless that
    /// is ours, which may now be more exact, or its moves were taken back.
    pub(super) fn describe_opening(&self, record: &mut Record, loaded: Option<Opening>) {
        let tags = &mut record.tags;
        let mut passed = Opening::along(&self.start, self.plies.iter().map(|ply| ply.chess_move));
        let is_outdated = loaded.is_some_and(|loaded| {
            (tags.get("ECO"), tags.get("Opening")) == (Some(loaded.eco), Some(loaded.name))
                || !passed.any(|opening| opening == loaded)
        });
        if is_outdated && loaded != self.opening() {
            ["ECO", "ECOUrl", "Opening", "Variation"].iter().for_each(|name| tags.remove(name));
        }
        record.name_opening();
    }
}

impl Record {
    /// The last named position of the main line, whatever the tags say.
    pub fn opening(&self) -> Option<Opening> {
        let moves = self.main_line().moves.iter().map(|node| node.chess_move);
        Opening::along(self.start(), moves).last()
    }

    /// Writes the `ECO` and `Opening` tags, each unless the record has it.
    pub fn name_opening(&mut self) {
        let Some(Opening { eco, name }) = self.opening() else { return };
        for (tag, value) in [("ECO", eco), ("Opening", name)] {
            if self.tags.get(tag).is_none_or(|stated| matches!(stated.trim(), "" | "?" | "-")) {
                self.tags.set(tag, value);
            }
        }
    }
}

/// Each line of `openings.txt`, with the key of its position.
fn table() -> impl Iterator<Item = (u64, Opening)> {
    let lines = include_str!("openings.txt").lines();
    // The start, and then where each of the lines that this one is under ends.
    let mut parents = vec![Position::default()];
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(move |line| {
        let depth = (line.len() - line.trim_start().len()) / 2;
        let (eco, rest) = line.trim_start().split_once(' ').expect("a line has a code");
        let (moves, name) = rest.split_once(" | ").expect("a line has a name");
        let mut position = parents[depth].clone();
        for text in moves.split(' ') {
            position.make(position.parse_move(text).unwrap_or_else(|_| panic!("{text} in {line}")));
        }
        let key = position.key();
        parents.truncate(depth + 1);
        parents.push(position);
        (key, Opening { eco, name })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_position_has_two_names() {
        let shadowed: Vec<_> = table().filter(|(key, opening)| BY_KEY[key] != *opening).collect();
        assert_eq!(shadowed, []);
        assert_eq!(table().count(), BY_KEY.len());
    }
}
