//! Running an evaluator along a game as the search would, for tests and benchmarks.

use super::network::NetworkEvaluator;
use super::piece_square::PieceSquareEvaluator;
use super::{Evaluation, Evaluator};
use crate::movegen::{History, SimdLevel};

/// Follows a game from its start to its end and back, and evaluates at every `stride`-th step.
/// Returns the ply and the value of each.
pub fn evaluations_along(
    evaluation: &Evaluation,
    simd: SimdLevel,
    game: &History,
    stride: usize,
) -> Vec<(usize, i32)> {
    let mut line = game.clone();
    while line.pop().is_some() {}
    match evaluation {
        Evaluation::Network(network) => {
            replay(NetworkEvaluator::new(network, line.position()), simd, line, game, stride)
        }
        Evaluation::PieceSquare => {
            replay(PieceSquareEvaluator::new(line.position()), simd, line, game, stride)
        }
    }
}

fn replay(
    mut evaluator: impl Evaluator,
    simd: SimdLevel,
    mut line: History,
    game: &History,
    stride: usize,
) -> Vec<(usize, i32)> {
    let forwards = game.plies().iter().filter_map(|ply| ply.chess_move().zip(ply.changes()));
    let steps = forwards.clone().map(Some).chain(forwards.map(|_| None));
    let mut values = Vec::new();
    for (count, step) in steps.enumerate() {
        if let Some((chess_move, changes)) = step {
            line.push(chess_move);
            evaluator.push(changes);
        } else {
            line.pop();
            evaluator.pop();
        }
        if count % stride == 0 {
            values.push((line.plies().len(), evaluator.evaluate(simd, line.position())));
        }
    }
    values
}
