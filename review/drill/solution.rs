//! What a move leads to, and how much of that a solver has to play.

use crate::movegen::{History, Move};
use crate::review::effort::Effort;
use crate::review::line::ReplayedLine;
use crate::review::refine::Care;
use crate::review::report::Finding;
use crate::review::{Judgement, Reviewer};

/// Of a longer mate, only the first move is asked for.
const LONGEST_MATE: u32 = 5;

/// The worth and the line of just this move.
pub fn follow(reviewer: &mut Reviewer, history: &History, first: Move) -> Option<Finding> {
    let mut finding = reviewer.search(history, vec![first], Effort::Full)?;
    reviewer.refine(history, &mut finding, Care::FULL)?;
    Some(finding)
}

/// The plies up to the point of a line: its mate, or the capture or promotion that wins material.
/// They end with the solver's move, and are 1 for a line that has no such point or is not forced.
///
/// What the `error` takes too is not the point.
pub fn plies_to_point(
    reviewer: &mut Reviewer,
    history: &History,
    best: &Finding,
    error: Option<Move>,
) -> Option<usize> {
    let line = ReplayedLine::new(history.position(), best.line.clone());
    if let Some(moves) = best.assessment.mate_for(line.mover(0)) {
        let last = own_plies(line.moves.len()).last().filter(|_| moves <= LONGEST_MATE);
        return Some(last.unwrap_or(0) + 1);
    }
    let is_same_capture = error.is_some_and(|error| {
        line.captured(0).is_some_and(|_| error.to() == line.moves[0].to() && error.is_capture())
    });
    let point = winning_ply(&line, usize::from(is_same_capture)).unwrap_or(0);
    let mut history = history.clone();
    for ply in own_plies(point + 1).skip(1) {
        best.line[ply - 2..ply].iter().for_each(|&chess_move| _ = history.push(chess_move));
        let is_forcing = takes(line.moves[ply]) || line.positions[ply + 1].is_check();
        if !is_forcing && !is_only_move(reviewer, &history, best.line[ply])? {
            return Some(1);
        }
    }
    Some(point + 1)
}

/// The solver's first move that, once it is answered, has won most of what the line wins from ply
/// `from` on. The trades and the stray pawn that may follow are no part of the idea.
fn winning_ply(line: &ReplayedLine, from: usize) -> Option<usize> {
    let gain = line.gain(line.mover(0), from)?;
    own_plies(gain.plies.end).find(|&ply| {
        let won = line.change(gain.winner, from..gain.plies.end.min(ply + 2));
        takes(line.moves[ply]) && 4 * won >= 3 * gain.pawns
    })
}

fn own_plies(end: usize) -> impl Iterator<Item = usize> {
    (0..end).step_by(2)
}

fn takes(chess_move: Move) -> bool {
    chess_move.is_capture() || chess_move.promotion().is_some()
}

/// Whether every other move is an error.
fn is_only_move(reviewer: &mut Reviewer, history: &History, only: Move) -> Option<bool> {
    let mut others = history.position().legal_moves().to_vec();
    others.retain(|&other| other != only);
    if others.is_empty() {
        return Some(true);
    }
    let margin = margin(reviewer, history, only, others, Effort::Quarter)?;
    Some(Judgement::of(margin).is_some())
}

/// By how many percentage points of winning chances a move beats the best of some others.
pub fn margin(
    reviewer: &mut Reviewer,
    history: &History,
    better: Move,
    others: Vec<Move>,
    effort: Effort,
) -> Option<f64> {
    let mover = history.position().side_to_move();
    let mut chances =
        |moves| Some(reviewer.search(history, moves, effort)?.assessment.chances(mover));
    Some(chances(vec![better])? - chances(others)?)
}
