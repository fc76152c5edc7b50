//! Trades that should not have been made, or should have.

use super::contrast::{Cause, Contrast, Shown};
use super::pieces::balance;
use super::standing::Standing;
use super::{Phase, ReasonKind, king_safety};
use crate::movegen::{Bitboard, Color, PieceKind, Position};

/// The percentage points that each kind of trade explains.
const ENDING_WEIGHT: u32 = 100;
const QUEENS_WEIGHT: u32 = 28;
const BISHOP_PAIR_WEIGHT: u32 = 12;
/// With more pieces than these, a level ending is still a game.
const PIECES_IN_A_DRAW: u32 = 2;

fn pieces(position: &Position) -> Bitboard {
    position.occupied() - position.by_kind(PieceKind::King) - position.by_kind(PieceKind::Pawn)
}

/// The position after an even trade of pieces that follows at once on the first move.
fn after_trade(shown: Shown<'_>, winner: Color) -> Option<&Position> {
    let line = shown.line;
    let is_trade = |&ply: &usize| {
        let values = [ply - 2, ply - 1].map(|ply| line.captured(ply).map(|piece| piece.value()));
        values[0] > Some(1) && values[0] == values[1]
    };
    // The opponent's choice to trade is not the merit of a good move, unless that move offers it.
    let is_offered = line.mover(0) != winner
        || line.moves[0].is_capture()
        || line.moves.get(1).is_some_and(|reply| reply.to() == line.moves[0].to());
    let plies = (2..=shown.plies).take_while(|&end| is_offered && line.moves[end - 1].is_capture());
    plies.filter(is_trade).last().map(|ply| &line.positions[ply])
}

/// `pawn ending`, `rook ending` and so on.
fn name(position: &Position) -> &'static str {
    let are_all = |kind| (pieces(position) - position.by_kind(kind)).is_empty();
    let has_each =
        Color::ALL.iter().all(|&color| (pieces(position) & position.by_color(color)).any());
    match () {
        () if pieces(position).is_empty() => "pawn ending",
        () if !has_each => "ending",
        () if are_all(PieceKind::Rook) => "rook ending",
        () if are_all(PieceKind::Queen) => "queen ending",
        () if are_all(PieceKind::Bishop) => "bishop ending",
        () if are_all(PieceKind::Knight) => "knight ending",
        () => "ending",
    }
}

pub fn ending(contrast: Contrast) -> Option<Cause> {
    let (Contrast { this, other, .. }, loser) = (contrast, contrast.loser());
    let reached = after_trade(this, contrast.winner)
        .filter(|&position| Phase::of(position) == Phase::Ending)?;
    let (left, queens) =
        (pieces(reached).count(), |it: &Position| it.by_kind(PieceKind::Queen).count());
    let is_new_ending =
        left <= PIECES_IN_A_DRAW || (queens(reached) == 0 && queens(other.end()) > 0);
    if !is_new_ending || pieces(other.end()).count() <= left {
        return None;
    }
    let standings = [this, other].map(|shown| Standing::of(shown.assessment, loser));
    let result =
        match standings {
            [Standing::Losing, otherwise] if otherwise > Standing::Losing => {
                if contrast.is_missed() { "won" } else { "lost" }
            }
            [Standing::Level, Standing::Better | Standing::Winning] if left <= PIECES_IN_A_DRAW => {
                "drawn"
            }
            [Standing::Worse, Standing::Level | Standing::SlightlyWorse] if left == 0 => {
                if contrast.is_missed() { "better" } else { "worse" }
            }
            _ => return None,
        };
    let claim = format!("{} a trade into a {result} {}", contrast.verb(), name(reached));
    Some(Cause::new(ReasonKind::Trade, claim, ENDING_WEIGHT))
}

/// Queens come off to the good of a side that is ahead in material, or under attack.
pub fn queens(contrast: Contrast) -> Option<Cause> {
    let (Contrast { this, other, winner }, loser) = (contrast, contrast.loser());
    let queens = |position: &Position| position.by_kind(PieceKind::Queen).count();
    let reached = after_trade(this, contrast.winner).filter(|&position| queens(position) == 0)?;
    if queens(this.start()) < 2 || queens(other.later()) < 2 {
        return None;
    }
    let why = if king_safety::is_under_attack(other, winner) {
        format!("which ends {loser}'s attack")
    } else if [this.start(), reached, this.end()].iter().all(|it| balance(it, winner) >= 2) {
        format!("with {loser} behind in material")
    } else {
        return None;
    };
    let claim = format!("{} a trade of queens, {why}", contrast.verb());
    Some(Cause::new(ReasonKind::Trade, claim, QUEENS_WEIGHT))
}

/// One of two bishops goes for a knight, and the other side keeps both of its own.
pub fn bishop_pair(contrast: Contrast) -> Option<Cause> {
    let (Contrast { this, other, winner }, loser) = (contrast, contrast.loser());
    let has_pair =
        |position: &Position, color| position.pieces(color, PieceKind::Bishop).has_several();
    let is_conceded = |position| has_pair(position, winner) && !has_pair(position, loser);
    let holds = [after_trade(this, contrast.winner)?, this.end(), this.later()]
        .into_iter()
        .all(is_conceded)
        && [this.start(), other.end(), other.later()].into_iter().all(|it| has_pair(it, loser));
    // Nobody has to give a bishop for a knight in reply.
    let is_by_choice = contrast.is_missed() && !this.line.moves[0].is_capture();
    let holds = holds && !is_by_choice && contrast.is_quiet();
    let claim = if contrast.is_missed() { "Misses winning" } else { "Gives up" };
    holds.then(|| {
        Cause::new(ReasonKind::Trade, format!("{claim} the bishop pair"), BISHOP_PAIR_WEIGHT)
    })
}
