//! `lucena analyse --fen`.

use std::io::{self, Write};

use anyhow::{Context, Result};
use lucena::game::Outcome;
use lucena::movegen::{History, Position, Variant};
use lucena::review::Assessment;
use lucena::search::{Control, Limits, Searcher};

/// Prints the board, and then the best lines with their scores from White's side.
pub fn print(
    fen: &str,
    variant: Option<Variant>,
    searcher: &mut Searcher,
    limits: &Limits,
) -> Result<()> {
    let position = Position::from_fen(fen, Variant::for_fen(fen, variant))
        .context("cannot read the position")?;
    let history = History::new(position.clone());
    let mut output = io::stdout().lock();
    writeln!(output, "{}\n\n{position}", position.diagram())?;
    if let Some(outcome) = Outcome::on_board(&history) {
        return Ok(writeln!(output, "{outcome}.")?);
    }
    writeln!(output, "{} to move. Scores are from White's side.\n", position.side_to_move())?;
    for line in searcher.search(&history, limits, &Control::new(), |_| {}).lines {
        let score = Assessment::new(line.score, &position).signed();
        writeln!(output, "{score:>7}  depth {:<3} {}", line.depth, position.san_line(&line.moves))?;
    }
    Ok(())
}
