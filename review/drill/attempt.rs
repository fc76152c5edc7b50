//! Solving one exercise, move by move.

use super::Exercise;
use super::exercise::CLEARLY_BETTER;
use super::solution::{follow, plies_to_point};
use crate::movegen::{History, Move};
use crate::review::{Assessment, Judgement, Retry, Review, ReviewedMove, Reviewer, Verdict};
use crate::search::{Control, Limits, Searcher};

/// For each search of a verdict, which then takes about half a second, and of a second look.
const NODES: u64 = 100_000;
const SECOND_LOOK_NODES: u64 = 500_000;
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
    /// line goes on. It is `None` if the move is illegal or the search was stopped.
    pub fn play(
        &mut self,
        tried: Move,
        searcher: &mut Searcher,
        control: &Control,
    ) -> Option<Step> {
        if self.made.is_empty() && tried == self.exercise.played {
            return Some(Step::SameError);
        }
        let is_expected = tried == self.line[0];
        if !is_expected || self.point == 1 {
            let (mut retry, loss) = self.judge(tried, &mut reviewer(searcher, NODES, control))?;
            // Two quick searches can differ by an inaccuracy, and a miss costs the solver a streak.
            if retry.verdict == Verdict::Bad && Judgement::of(loss) < Some(Judgement::Mistake) {
                (retry, _) =
                    self.judge(tried, &mut reviewer(searcher, SECOND_LOOK_NODES, control))?;
            }
            if is_expected {
                return Some(Step::Solved(retry));
            }
            if retry.verdict == Verdict::Bad {
                return Some(Step::Wrong(retry));
            }
            // Another good move may have a point of its own.
            let (reviewer, history) = (&mut reviewer(searcher, NODES, control), self.history());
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

    /// The verdict, and the winning chances by which the move falls short of the stored one.
    fn judge(&self, tried: Move, reviewer: &mut Reviewer) -> Option<(Retry, f64)> {
        let (mut position, mut moves) = (self.exercise.start.clone(), Vec::new());
        for chess_move in self.past() {
            moves.push(ReviewedMove::unjudged(position.clone(), Some(chess_move), None));
            position.make(chess_move);
        }
        let (solver, ply) = (position.side_to_move(), moves.len());
        let best = follow(reviewer, &self.history(), self.line[0])?;
        let chances = best.assessment.chances(solver);
        moves.push(ReviewedMove { best, ..ReviewedMove::unjudged(position, None, None) });
        let review = Review { start: Assessment::DRAW, moves, annotator: String::new() };
        let retry = reviewer.retry_with_tolerance(&review, ply, tried, CLEARLY_BETTER)?;
        let loss = chances - retry.assessment.chances(solver);
        Some((retry, loss))
    }

    fn past(&self) -> impl Iterator<Item = Move> {
        self.exercise.lead.iter().chain(&self.made).copied()
    }

    fn history(&self) -> History {
        let mut history = History::new(self.exercise.start.clone());
        self.past().for_each(|chess_move| _ = history.push(chess_move));
        history
    }
}

fn reviewer<'searcher>(
    searcher: &'searcher mut Searcher,
    nodes: u64,
    control: &Control,
) -> Reviewer<'searcher> {
    Reviewer::new(searcher, &Limits::nodes(nodes), control)
}
