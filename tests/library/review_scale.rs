//! A review's chances come from a curve that was fitted to Stockfish's scores, so ours must be as large.

use lucena::movegen::History;
use lucena::review::Assessment;
use lucena::search::{Control, Limits, Searcher};

use crate::support::{oracle, position, test_data};

const LICHESS_STEEPNESS: f64 = 0.003_682_08;

#[test]
#[ignore = "needs python-chess, stockfish and LUCENA_TEST_DATA"]
fn advantages_are_as_large_as_stockfish_finds_them() {
    let scores = oracle("stockfish_scores.py", [test_data("pgn/lichess-clocks.pgn")]);
    let (mut searcher, mut ours, mut theirs) = (Searcher::new(), 0.0, 0.0);
    for line in scores.lines() {
        let (fen, centipawns) = line.split_once(';').unwrap();
        let history = History::new(position(fen));
        let score = searcher.search(&history, &Limits::nodes(8000), &Control::new(), |_| {}).score;
        let position = history.position();
        let chances = Assessment::new(score, position).chances(position.side_to_move());
        ours += (chances / (100.0 - chances)).ln().abs() / LICHESS_STEEPNESS;
        theirs += centipawns.parse::<f64>().unwrap().abs();
    }
    assert!((0.93..1.07).contains(&(ours / theirs)), "{ours} against {theirs}");
}
