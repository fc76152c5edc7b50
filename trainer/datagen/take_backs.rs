//! Taking back blunders. A shallow search sees its mistake a move or two after making it. One more
//! search, of the other moves there, costs far less than the depth that would have seen it in time.
//! The game that remains is a better one, and its later scores say more about its earlier positions.

use lucena::internals::network::SCORE_SCALE;
use lucena::movegen::{History, Move};

use crate::data::{RANDOM_MOVE, for_white};
use crate::fitting::sigmoid;

/// A move is in doubt when its side's expected result falls by this much, within so many plies.
const DOUBTFUL_LOSS: f32 = 0.08;
const HINDSIGHT_PLIES: usize = 4;
/// Another move takes its place if it promises this much more than the move has led to.
const LEAST_GAIN: f32 = 0.04;
const MOST_TAKE_BACKS: usize = 2;

/// A move, and the score for White of the search that chose it.
pub type Scored = (Move, i16);

/// A game in progress.
pub struct Game {
    history: History,
    moves: Vec<Scored>,
    /// One for each move.
    doubts: Vec<Doubts>,
}

#[derive(Default)]
struct Doubts {
    refuted: Vec<Move>,
    is_settled: bool,
}

impl Game {
    pub fn new(history: History) -> Self {
        Self { history, moves: Vec::new(), doubts: Vec::new() }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn moves(&self) -> &[Scored] {
        &self.moves
    }

    pub fn push(&mut self, scored: Scored) {
        self.history.push(scored.0);
        self.moves.push(scored);
        self.doubts.resize_with(self.moves.len(), Doubts::default);
    }

    /// Replaces the moves that the last score refutes. `search` gives the best of some moves.
    pub fn take_back_blunders(&mut self, mut search: impl FnMut(&History, Vec<Move>) -> Scored) {
        while let Some((history, ply, better)) = self.find_better_move(&mut search) {
            self.history = history;
            self.moves.truncate(ply);
            self.push(better);
        }
    }

    /// The game before the latest blunder, that blunder's ply, and the move to play instead.
    fn find_better_move(
        &mut self,
        search: &mut impl FnMut(&History, Vec<Move>) -> Scored,
    ) -> Option<(History, usize, Scored)> {
        let &(_, latest) = self.moves.last()?;
        let mut side = self.history.position().side_to_move();
        for (ply, &(played, score)) in self.moves.iter().enumerate().rev().take(HINDSIGHT_PLIES + 1)
        {
            if score == RANDOM_MOVE {
                break;
            }
            side = !side;
            let hope = |score| sigmoid(f32::from(for_white(score, side)) / f32::from(SCORE_SCALE));
            let doubts = &mut self.doubts[ply];
            if doubts.is_settled || hope(score) - hope(latest) < DOUBTFUL_LOSS {
                continue;
            }
            let mut history = self.history.clone();
            (ply..self.moves.len()).for_each(|_| _ = history.pop());
            doubts.refuted.push(played);
            let mut others = history.position().legal_moves().to_vec();
            others.retain(|other| !doubts.refuted.contains(other));
            let better = (!others.is_empty())
                .then(|| search(&history, others))
                .filter(|&(_, score)| hope(score) > hope(latest) + LEAST_GAIN);
            doubts.is_settled = better.is_none() || doubts.refuted.len() == MOST_TAKE_BACKS;
            if let Some(better) = better {
                return Some((history, ply, better));
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use lucena::movegen::Position;

    use super::*;

    /// Plays moves with these scores. Each search again gives `another` as its first move's score.
    /// Returns the scores that remain, and the number of those searches.
    fn remains(scores: &[i16], another: i16) -> (Vec<i16>, usize) {
        let (mut game, mut searches) = (Game::new(History::new(Position::default())), 0);
        for &score in scores {
            game.push((game.history.position().legal_moves()[0], score));
            let played = game.moves.clone();
            game.take_back_blunders(|history, others| {
                searches += 1;
                assert!(!others.contains(&played[history.plies().len()].0));
                (others[0], another)
            });
        }
        let mut position = Position::default();
        game.moves.iter().for_each(|&(step, _)| position = position.after(step));
        assert_eq!(&position, game.history.position());
        (game.moves.iter().map(|&(_, score)| score).collect(), searches)
    }

    #[test]
    fn a_move_is_replaced_once_its_side_is_seen_to_lose_by_it() {
        assert_eq!(remains(&[0, 0, -500], -20), (vec![-20], 1));
        assert_eq!(remains(&[0, 0, 500], 20), (vec![0, 20], 1));
        assert_eq!(remains(&[0, 0, -100], -20), (vec![0, 0, -100], 0));
    }

    #[test]
    fn a_loss_that_no_other_move_avoids_stays_and_is_searched_once() {
        assert_eq!(remains(&[0, -500, -500, -500], -490), (vec![0, -500, -500, -500], 1));
    }

    #[test]
    fn a_poor_replacement_puts_the_move_before_in_doubt() {
        assert_eq!(remains(&[0, 0, 0, -900], -400), (vec![0, 0, -400], 2));
    }

    #[test]
    fn a_random_move_is_neither_taken_back_nor_blamed_on_the_moves_before() {
        assert_eq!(remains(&[0, 0, RANDOM_MOVE, -500], 0), (vec![0, 0, RANDOM_MOVE, -500], 0));
    }

    #[test]
    fn a_move_is_taken_back_only_twice() {
        assert_eq!(remains(&[0, -500, -500, -500], 0), (vec![0, -500], 2));
    }
}
