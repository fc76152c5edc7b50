//! The moves that a search may choose among.

use super::score::{DRAW, TABLEBASE_WIN};
use super::{Limits, Score, Tablebases, Verdict};
use crate::movegen::{History, Move, Position};

/// A move of the root, with what the tablebases say of it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub chess_move: Move,
    /// A move of a lower class is better, whatever the search finds. Without tablebases all are 0.
    pub class: usize,
    pub verdict: Option<Verdict>,
}

impl Choice {
    /// The score to report: the tablebases know better than the search, short of a mate.
    pub fn informed(&self, score: Score) -> Score {
        match self.verdict {
            None => score,
            Some(Verdict::Win) => score.max(Score(TABLEBASE_WIN)),
            Some(Verdict::Loss) => score.min(Score(-TABLEBASE_WIN)),
            Some(_) => Score(DRAW),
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

/// The choices at the root, and whether the search should consult the tablebases further down.
///
/// If they hold the root, only the best classes of moves are kept, as many as fill the wanted lines.
pub fn classify(
    history: &History,
    limits: &Limits,
    tablebases: Option<&Tablebases>,
) -> (Vec<Choice>, bool) {
    let mut rest = allowed_moves(history.position(), limits);
    let mut choices = Vec::with_capacity(rest.len());
    let mut probe_below = true;
    while choices.len() < limits.lines.max(1) && !rest.is_empty() {
        let class = choices.len();
        let Some(probe) = tablebases.and_then(|tablebases| tablebases.probe_root(history, &rest))
        else {
            choices.extend(rest.iter().map(|&chess_move| Choice {
                chess_move,
                class,
                verdict: None,
            }));
            break;
        };
        // With progress assured, scoring every capture as a win would only hide the way to mate.
        probe_below &= !probe.used_dtz;
        rest.retain(|chess_move| !probe.moves.contains(chess_move));
        let verdict = Some(probe.verdict);
        choices.extend(probe.moves.into_iter().map(|chess_move| Choice {
            chess_move,
            class,
            verdict,
        }));
    }
    (choices, probe_below)
}
