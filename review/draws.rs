//! Draws by rule that an error allows or misses: stalemate, repetition and fifty moves.

use super::line::ReplayedLine;
use super::pieces::PlacedPiece;
use super::{Assessment, Reason, ReasonKind};
use crate::movegen::{Color, History};

/// The search may score a draw a hair away from zero, in centipawns.
const NEARLY_ZERO: i32 = 5;
/// A draw that begins later than these plies is just how the search winds up a level line.
const LATEST_STALEMATE: usize = 7;
const LATEST_REPETITION: usize = 4;
const LATEST_FIRST_CHECK: usize = 5;

/// The draw by which `saver` escapes in a line from the end of `past`, and the plies that show it.
pub fn reason(
    past: &History,
    line: &ReplayedLine,
    assessment: Assessment,
    saver: Color,
) -> Option<(Reason, usize)> {
    if assessment.advantage(saver).abs() > NEARLY_ZERO {
        return None;
    }
    let verb = if line.mover(0) == saver { "Misses" } else { "Allows" };
    let mut history = past.clone();
    line.moves.iter().zip(1..).find_map(|(&chess_move, plies)| {
        history.push(chess_move);
        let position = history.position();
        let (kind, draw) = if position.is_stalemate() && plies <= LATEST_STALEMATE {
            (ReasonKind::Stalemate, "stalemate")
        } else if position.is_fifty_moves() {
            (ReasonKind::FiftyMoves, "a draw by the fifty-move rule")
        } else if history.occurrences() >= 3 && plies <= LATEST_REPETITION {
            (ReasonKind::Repetition, "a draw by threefold repetition")
        } else {
            (ReasonKind::Repetition, cycle(line, plies, saver)?)
        };
        let claim = match (plies, kind, verb) {
            (1, ReasonKind::Stalemate, "Allows") => "Gives stalemate".to_owned(),
            _ => format!("{verb} {draw}"),
        };
        Some((Reason::new(kind, claim), plies))
    })
}

/// What to call it, if the position after so many plies has stood earlier in the line itself.
fn cycle(line: &ReplayedLine, plies: usize, saver: Color) -> Option<&'static str> {
    let key = line.positions[plies].key();
    let start = line.positions[..plies].iter().position(|earlier| earlier.key() == key)?;
    let turns = |from| (from..plies).filter(|&ply| line.mover(ply) == saver);
    if turns(start.min(LATEST_FIRST_CHECK - 1)).all(|ply| line.positions[ply + 1].is_check()) {
        return Some("perpetual check");
    }
    // Moves that threaten nothing repeat only because the position is drawn anyway.
    let chases = |ply: usize| {
        let after = &line.positions[ply + 1];
        PlacedPiece::at(after, line.moves[ply].destination()).is_some_and(|chaser| {
            let mut targets = PlacedPiece::all(after, chaser.targets(after));
            targets.any(|target| target.value() > 1 && target.is_prey_to(chaser, after))
        })
    };
    (start <= LATEST_REPETITION && turns(start).all(chases)).then_some("a draw by repetition")
}
