//! Making a book from games.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Book;
use super::polyglot::{Entry, PackedMove};
use crate::movegen::{Color, Move, Position, Rules};

/// What a game adds to the weight of a move. A loss still counts, so that no move is left out.
const WIN: u64 = 3;
const DRAW: u64 = 2;
const LOSS: u64 = 1;

/// Collects the moves of games into a [`Book`].
#[derive(Clone, Debug, Default)]
pub struct BookBuilder {
    tallies: HashMap<(u64, PackedMove), Tally>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    games: u64,
    points: u64,
}

impl BookBuilder {
    /// Counts the moves of a game, up to the first that is illegal. A move earns 3 points if its
    /// side won, 1 if it lost, and otherwise 2. Games under another rule set count for nothing.
    pub fn add_game(
        &mut self,
        start: &Position,
        moves: impl IntoIterator<Item = Move>,
        winner: Option<Color>,
    ) {
        let mut position = start.clone();
        let mut counted = HashSet::new();
        for chess_move in moves {
            if position.variant().rules() != Rules::Standard || !position.is_legal(chess_move) {
                return;
            }
            let played = (position.polyglot_key(), PackedMove::new(chess_move));
            // A repetition is still one game.
            if counted.insert(played) {
                let tally = self.tallies.entry(played).or_default();
                tally.games += 1;
                tally.points += match winner {
                    Some(winner) if winner == position.side_to_move() => WIN,
                    Some(_) => LOSS,
                    None => DRAW,
                };
            }
            position.make(chess_move);
        }
    }

    /// The book of the moves that were played in at least `min_games` games, if there are any.
    pub fn build(self, min_games: u64) -> Option<Book> {
        let mut moves: Vec<(u64, Reverse<u64>, PackedMove)> = (self.tallies.into_iter())
            .filter(|(_, tally)| tally.games >= min_games)
            .map(|((key, packed_move), tally)| (key, Reverse(tally.points), packed_move))
            .collect();
        moves.sort_unstable();

        let mut bytes = Vec::with_capacity(moves.len() * Entry::SIZE);
        for one_position in moves.chunk_by(|first, second| first.0 == second.0) {
            // Weights have sixteen bits, and only their proportions within a position matter.
            let Reverse(most_points) = one_position[0].1;
            let divisor = most_points.div_ceil(u16::MAX.into());
            for &(key, Reverse(points), packed_move) in one_position {
                let weight = points.div_ceil(divisor) as u16;
                bytes.extend(Entry { key, packed_move, weight }.to_bytes());
            }
        }
        (!bytes.is_empty()).then(|| Book { bytes: Arc::new(bytes) })
    }
}
