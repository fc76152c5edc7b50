//! Solving one exercise, move by move.

use super::Exercise;
use super::solution::{follow, plies_to_point};
use crate::movegen::{History, Move};
use crate::review::{Assessment, Retry, Review, ReviewedMove, Reviewer, Verdict};

/// Good moves that never come to the point do not go on for ever.
const MOST_PLIES: usize = 16;

/// An exercise, and how far the solver has come in it.
#[derive(Clone, Debug)]
pub struct Attempt {
    exercise: Exercise,
    /// The good moves so far, with their replies.
    made: Vec<Move>,
    /// The best play from there, and how many of its plies are still to be played.
    line: Vec<Move>,
    point: usize,
}

/// What comes of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// It is the error of the game once more.
    SameError,
    /// It is another error.
    Wrong(Retry),
    /// It is good, and has been answered. The line has not come to its point.
    Onward,
    /// It is good, and the last that is asked for.
    Solved(Retry),
}

impl Attempt {
    /// Before the first move.
    pub fn new(exercise: Exercise) -> Self {
        Self { made: Vec::new(), line: exercise.better.clone(), point: exercise.point, exercise }
    }

    /// What is being solved.
    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The moves that lead from the exercise's position to the one that is now asked.
    pub fn made(&self) -> &[Move] {
        &self.made
    }

    /// The best play from the position that is now asked.
    pub fn answer(&self) -> &[Move] {
        &self.line
    }

    /// Judges a move as a review's second try is, against the stored one, and replies to it if the
    /// line goes on. It is `None` if the move is illegal or the reviewer was stopped.
    pub fn play(&mut self, reviewer: &mut Reviewer, tried: Move) -> Option<Step> {
        if self.made.is_empty() && tried == self.exercise.played {
            return Some(Step::SameError);
        }
        let is_expected = tried == self.line[0];
        if !is_expected || self.point == 1 {
            let (review, history) = self.as_review(reviewer)?;
            let retry = reviewer.retry(&review, review.moves.len() - 1, tried)?;
            if is_expected {
                return Some(Step::Solved(retry));
            }
            if retry.verdict == Verdict::Bad {
                return Some(Step::Wrong(retry));
            }
            // Another good move may have a point of its own.
            let own = follow(reviewer, &history, tried)?;
            let point = plies_to_point(reviewer, &history, &own, None)?;
            if point == 1 || self.made.len() >= MOST_PLIES {
                return Some(Step::Solved(retry));
            }
            (self.line, self.point) = (own.line, point);
        }
        self.made.extend(self.line.drain(..2));
        self.point -= 2;
        Some(Step::Onward)
    }

    /// A review that ends at the position asked, and has the stored move as the best there.
    fn as_review(&self, reviewer: &mut Reviewer) -> Option<(Review, History)> {
        let (mut history, mut moves) = (History::new(self.exercise.start.clone()), Vec::new());
        for &chess_move in self.exercise.lead.iter().chain(&self.made) {
            moves.push(ReviewedMove::unjudged(history.position().clone(), Some(chess_move), None));
            history.push(chess_move);
        }
        let mut asked = ReviewedMove::unjudged(history.position().clone(), None, None);
        asked.best = follow(reviewer, &history, self.line[0])?;
        moves.push(asked);
        Some((Review { start: Assessment::DRAW, moves, annotator: String::new() }, history))
    }
}
