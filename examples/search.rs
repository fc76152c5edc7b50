//! Searches a position and prints each iteration: `cargo run --release --example search [FEN]`.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use lucena::movegen::{History, Position};
use lucena::search::{Control, Limits, Report, Searcher};

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = match std::env::args().nth(1) {
        Some(fen) => fen.parse()?,
        None => Position::default(),
    };
    let history = History::new(position.clone());
    let limits = Limits::move_time(Duration::from_secs(1));
    // Another thread could end the search through a clone of this handle.
    let control = Control::new();

    let mut output = io::stdout();
    let outcome = Searcher::new().search(&history, &limits, &control, |report| {
        let Report::Lines { lines: [line, ..], statistics, .. } = report else { return };
        let score = match line.score.mate() {
            Some(moves) => format!("mate {moves}"),
            None => format!("{:+} cp", line.score.centipawns(&position)),
        };
        let moves: Vec<String> = line.moves.iter().map(|&step| position.uci(step)).collect();
        let (depth, nodes, moves) = (line.depth, statistics.nodes, moves.join(" "));
        if writeln!(output, "depth {depth:2} {score:>9} {nodes:9} nodes  {moves}").is_err() {
            control.stop();
        }
    });

    match outcome.best_move {
        Some(best_move) => writeln!(output, "best move: {}", position.uci(best_move))?,
        None => writeln!(output, "the game is over")?,
    }
    Ok(())
}
