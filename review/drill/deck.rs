//! All of a player's exercises, and the games that have been gone through for them.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::{Exercise, Progress, Seconds};
use crate::game::pgn::Record;
use crate::movegen::Color;

/// What tells one side of a game from all others, whatever its tags and comments.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameKey(String);

impl GameKey {
    /// The side, the last position, and a checksum of the way to it.
    pub fn new(record: &Record, side: Color) -> Self {
        let mut way = crc32fast::Hasher::new();
        way.update(format!("{} {}", record.start().variant(), record.start()).as_bytes());
        for played in record.main_line().moves.iter().filter_map(|node| node.chess_move) {
            way.update(format!("{}{}", played.from(), played.to()).as_bytes());
        }
        Self(format!("{side} {} {:08x}", record.end(), way.finalize()))
    }
}

/// An exercise in a [`Deck`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    /// How it has gone.
    pub progress: Progress,
    /// A dropped one is never asked. It is kept so that it is not added again.
    pub dropped: bool,
    /// What is asked.
    pub exercise: Exercise,
}

impl Card {
    /// Whether it is to be asked by then.
    pub fn is_due(&self, now: Seconds) -> bool {
        !self.dropped && self.progress.due <= now
    }
}

/// The cards of one player. They are numbered from 1, and keep their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    games: BTreeSet<GameKey>,
    cards: Vec<Card>,
}

impl Deck {
    /// Whether this game has been added.
    pub fn has_game(&self, game: &GameKey) -> bool {
        self.games.contains(game)
    }

    /// Adds a game's exercises, but no game and no position twice. Returns how many were new.
    pub fn add(&mut self, game: GameKey, mut exercises: Vec<Exercise>) -> usize {
        let key =
            |Exercise { position, .. }: &Exercise| (position.key(), position.variant().name());
        let mut known: HashSet<_> = self.cards.iter().map(|card| key(&card.exercise)).collect();
        let is_new = self.games.insert(game);
        exercises.retain(|exercise| is_new && known.insert(key(exercise)));
        let count = exercises.len();
        let card = |exercise| Card { progress: Progress::default(), dropped: false, exercise };
        self.cards.extend(exercises.into_iter().map(card));
        count
    }

    /// Each card with its number, or only those of one kind.
    pub fn cards(&self, kind: Option<&str>) -> impl Iterator<Item = (usize, &Card)> {
        let is_chosen = move |card: &Card| kind.is_none_or(|kind| card.exercise.kind == kind);
        (1..).zip(&self.cards).filter(move |(_, card)| is_chosen(card))
    }

    /// The card with this number.
    pub fn card_mut(&mut self, number: usize) -> Option<&mut Card> {
        self.cards.get_mut(number.checked_sub(1)?)
    }

    /// What is due, in the order to ask it. New cards come last, or a great many of them would
    /// keep a missed one from coming back.
    pub fn due(&self, kind: Option<&str>, now: Seconds) -> Vec<(usize, &Card)> {
        let mut due: Vec<_> = self.cards(kind).filter(|(_, card)| card.is_due(now)).collect();
        due.sort_by_key(|(_, Card { progress, .. })| {
            (progress.is_new(), progress.streak > 0, progress.due)
        });
        due
    }
}
