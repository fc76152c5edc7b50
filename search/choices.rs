//! The moves that a search may choose among.
//!
//! What is certain is settled here, before any search, so no limit, setting or bet can undo it: a
//! mate in one or two comes first, and a move that allows mate in one comes last.

use super::mate::{Proof, Solver};
use super::score::{DRAW, TABLEBASE_WIN};
use super::{Limits, Score, Tablebases, Verdict};
use crate::movegen::{History, Move, Position};

/// A move of the root, with what is certain about it.
#[derive(Clone)]
pub struct Choice {
    pub chess_move: Move,
    /// A move of a lower class is better, whatever the search finds.
    pub class: usize,
    /// It wins, but is not the tablebases' way, so it is preferred only where it is seen to mate.
    pub only_if_mate: bool,
    /// What the caller adds to its score, short of a proof.
    pub bonus: i32,
    pub verdict: Option<Verdict>,
    /// A short mate, for either side, that begins with it.
    pub mate: Option<Proof>,
}

impl Choice {
    fn new(chess_move: Move, class: usize) -> Self {
        Self { chess_move, class, only_if_mate: false, bonus: 0, verdict: None, mate: None }
    }

    /// The score to report: the tablebases know better than the search, short of a mate.
    pub fn informed(&self, score: Score) -> Score {
        match self.verdict {
            None => score,
            Some(Verdict::Win) => score.max(Score::new(TABLEBASE_WIN)),
            Some(Verdict::Loss) => score.min(Score::new(-TABLEBASE_WIN)),
            Some(_) => Score::new(DRAW),
        }
    }
}

/// The legal moves that the limits allow.
pub fn allowed_moves(position: &Position, limits: &Limits) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    if moves.iter().any(|chess_move| limits.search_moves.contains(chess_move)) {
        moves.retain(|chess_move| limits.search_moves.contains(chess_move));
    }
    moves
}

/// The choices among `moves`, and whether the search should consult the tablebases further down.
///
/// Only the best classes of moves are kept, as many as fill the wanted lines.
pub fn classify(
    history: &History,
    mut moves: Vec<Move>,
    limits: &Limits,
    tablebases: Option<&Tablebases>,
) -> (Vec<Choice>, bool) {
    let mates = take_short_mates(history, &mut moves, limits.screened_plies());
    let mut choices = Vec::with_capacity(moves.len());
    let is_full = |choices: &[Choice]| choices.len() >= limits.lines.max(1);
    let add_mates = |choices: &mut Vec<Choice>, plies: usize| {
        if !is_full(choices) {
            let class = choices.len();
            let of_length = mates.iter().filter(|(_, proof)| proof.plies() == plies);
            choices.extend(of_length.map(|(chess_move, proof)| Choice {
                mate: Some(proof.clone()),
                ..Choice::new(*chess_move, class)
            }));
        }
    };

    add_mates(&mut choices, 1);
    add_mates(&mut choices, 3);
    let mut probe_below = true;
    while !is_full(&choices) && !moves.is_empty() {
        let class = choices.len();
        let Some(probe) = tablebases.and_then(|tablebases| tablebases.probe_root(history, &moves))
        else {
            choices.extend(moves.iter().map(|&chess_move| Choice::new(chess_move, class)));
            break;
        };
        // With progress assured, scoring every capture as a win would only hide the way to mate.
        probe_below &= !probe.used_dtz;
        let known = |only_if_mate| {
            let verdict = Some(probe.verdict);
            move |&chess_move: &Move| Choice {
                verdict,
                only_if_mate,
                ..Choice::new(chess_move, class)
            }
        };
        choices.extend(probe.moves.iter().map(known(false)));
        choices.extend(probe.other_wins.iter().map(known(true)));
        moves.retain(|&rest| choices.iter().all(|choice| choice.chess_move != rest));
    }
    add_mates(&mut choices, 2);
    (choices, probe_below)
}

/// Takes from `moves` those that give or allow a mate within `plies`, which is at most three.
fn take_short_mates(history: &History, moves: &mut Vec<Move>, plies: usize) -> Vec<(Move, Proof)> {
    let mut mates = Vec::new();
    if plies > 0 {
        let mut always = || true;
        let mut solver = Solver::new(history, &mut always);
        moves.retain(|&chess_move| {
            let win = solver.win_by(chess_move, plies);
            let loss = || (plies > 1).then(|| solver.loss_by(chess_move, 2))?;
            win.or_else(loss).map(|proof| mates.push((chess_move, proof))).is_none()
        });
    }
    mates
}
