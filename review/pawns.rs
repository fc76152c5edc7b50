//! Wrecked pawns, and passed ones.

use super::contrast::{Cause, Contrast, Shown};
use super::{Phase, ReasonKind, king_safety};
use crate::movegen::{Bitboard, Color, File, PieceKind, Position, Square};

/// The percentage points that each doubled or isolated pawn explains.
const WEAKNESS_WEIGHT: u32 = 7;
/// What they explain besides, if they were the king's shelter.
const SHELTER_WEIGHT: u32 = 14;
/// The same for a passed pawn by its rank, from the first. In an ending it counts as one further on.
const PASSED_WEIGHTS: [u32; 9] = [0, 0, 0, 0, 16, 26, 45, 70, 70];
/// Pawns that are doubled later than this ply have little to do with the first move.
const LATEST_DOUBLING: usize = 5;

fn on_file(position: &Position, color: Color, file: File) -> u32 {
    (position.pieces(color, PieceKind::Pawn) & Bitboard::file(file)).count()
}

fn neighbours(file: File) -> Bitboard {
    Bitboard::file(file).east() | Bitboard::file(file).west()
}

fn is_isolated(position: &Position, color: Color, file: File) -> bool {
    (position.pieces(color, PieceKind::Pawn) & neighbours(file)).is_empty()
}

/// One for each pawn that doubles another, and one for each that is isolated.
fn weaknesses(position: &Position, color: Color) -> i32 {
    let on = |file| {
        let pawns = on_file(position, color, file);
        pawns.saturating_sub(1) + if is_isolated(position, color, file) { pawns } else { 0 }
    };
    File::ALL.into_iter().map(on).sum::<u32>() as i32
}

pub fn weakness(contrast: Contrast) -> Option<Cause> {
    let (Contrast { this, other, winner }, loser) = (contrast, contrast.loser());
    let lag = |position| weaknesses(position, loser) - weaknesses(position, winner);
    let extra = lag(this.end()).min(lag(this.later())) - lag(this.start()).max(lag(other.end()));
    // A pawn that takes by choice, and later, doubles itself: only a recapture is forced.
    let line = this.line;
    let is_forced = |&ply: &usize| {
        ply == 0
            || (line.moves[ply - 1].is_capture()
                && line.moves[ply - 1].to() == line.moves[ply].to())
    };
    let captures = this.turns(loser).filter(|&ply| ply <= LATEST_DOUBLING).filter(is_forced);
    let is_doubled = |&file: &File| {
        let count = |position| on_file(position, loser, file);
        let otherwise = count(this.start()).max(count(other.end())).max(1);
        [this.end(), this.later()].into_iter().all(|position| count(position) > otherwise)
    };
    let (ply, file) = captures
        .filter(|&ply| {
            line.positions[ply].by_kind(PieceKind::Pawn).contains(line.moves[ply].from())
        })
        .map(|ply| (ply, line.moves[ply].to().file()))
        .find(|(_, file)| is_doubled(file))?;
    let bares_king = king_safety::breaks_shelter(this, ply, loser);
    // Doubled pawns that have neighbours are often no weakness at all, unless the error itself
    // brings them about or they bare the king.
    let is_own_doing = !contrast.is_missed() && line.moves[0].to().file() == file;
    let is_weak = is_isolated(this.end(), loser, file) || is_own_doing || bares_king;
    if !is_weak || !contrast.is_quiet() {
        return None;
    }
    let pawns = format!(
        "{}{} pawns on the {}-file{}",
        if on_file(this.end(), loser, file) > 2 { "tripled" } else { "doubled" },
        if is_isolated(this.end(), loser, file) { ", isolated" } else { "" },
        file.to_char(),
        if bares_king { ", and an open king" } else { "" },
    );
    let claim = match contrast.is_missed() {
        true => format!("Misses giving {loser} {pawns}"),
        false => format!("Leaves {loser} with {pawns}"),
    };
    let weight = u32::try_from(extra).ok()? * WEAKNESS_WEIGHT;
    let weight = weight + if bares_king && weight > 0 { SHELTER_WEIGHT } else { 0 };
    let cause = Cause::new(ReasonKind::WeakPawns, claim, weight);
    Some(cause.with_hint(format!("Misses weakening {loser}'s pawns")))
}

/// From 0, as its owner counts.
fn rank(square: Square, color: Color) -> usize {
    square.relative_to(color).rank().index()
}

fn passed_pawns(position: &Position, color: Color) -> impl Iterator<Item = Square> {
    let enemies = position.pieces(!color, PieceKind::Pawn);
    position.pieces(color, PieceKind::Pawn).into_iter().filter(move |&pawn| {
        let lane = neighbours(pawn.file()) | Bitboard::file(pawn.file());
        (enemies & lane).into_iter().all(|enemy| rank(enemy, color) <= rank(pawn, color))
    })
}

pub fn passed_pawn(contrast: Contrast) -> Option<Cause> {
    let Contrast { this, other, winner } = contrast;
    let bonus = usize::from(Phase::of(this.end()) == Phase::Ending);
    let weight = |pawn| PASSED_WEIGHTS[rank(pawn, winner) + bonus];
    // A pawn with the enemy king in its way is going nowhere, and connected ones help each other.
    let total = |position: &Position| {
        let is_free =
            |&pawn: &Square| Bitboard::from(pawn).forward(winner) != position.king(!winner).into();
        let free: Vec<_> = passed_pawns(position, winner).filter(is_free).collect();
        let is_connected =
            |pawn: Square| free.iter().any(|&it| neighbours(pawn.file()).contains(it));
        free.iter()
            .map(|&pawn| weight(pawn) * if is_connected(pawn) { 3 } else { 2 } / 2)
            .sum::<u32>()
    };
    let promotes = |shown: Shown| {
        shown.line.moves.iter().enumerate().take(shown.plies + 4).any(|(ply, chess_move)| {
            shown.line.mover(ply) == winner && chess_move.promotion().is_some()
        })
    };
    let lasting = if promotes(this) { u32::MAX } else { total(this.later()) };
    let extra = total(this.end()).min(lasting).checked_sub(total(other.end()))?;
    let rivals = |position, pawn: Square| {
        passed_pawns(position, winner).filter(move |rival| rival.file() == pawn.file())
    };
    let is_ahead = |&pawn: &Square| {
        let otherwise = other.line.positions[..=other.plies].iter();
        let mut elsewhere = otherwise.flat_map(|position| rivals(position, pawn));
        elsewhere.all(|rival| rank(rival, winner) < rank(pawn, winner))
    };
    let pawn =
        passed_pawns(this.end(), winner).filter(is_ahead).max_by_key(|&pawn| weight(pawn))?;
    let is_there = this.start().pieces(winner, PieceKind::Pawn).contains(pawn);
    let place = format!("{} {pawn}", if is_there { " on" } else { ", which reaches" });
    let from = rivals(this.start(), pawn).next();
    let claim = match (from, contrast.is_missed()) {
        (None, false) => format!("Gives {winner} a passed pawn{place}"),
        (None, true) => format!("Misses making a passed pawn{place}"),
        (Some(from), false) => format!("Allows the passed pawn on {from} to reach {pawn}"),
        (Some(from), true) => format!("Misses getting the passed pawn on {from} to {pawn}"),
    };
    // Before the ending, a pawn that comes free in a fight is not what it was about.
    let is_fight = !contrast.is_quiet() || king_safety::is_under_attack(this, !winner);
    let is_incidental = bonus == 0 && from.is_none() && is_fight;
    // Where the move loses a passed pawn, what becomes of another is not the point either.
    let is_spent = |ply| {
        let lost = other.line.captured(ply).filter(|_| contrast.is_missed());
        let mut passed = passed_pawns(&other.line.positions[ply], winner);
        lost.is_some_and(|lost| passed.any(|it| it == lost.square))
    };
    let hint = format!("Misses {} a passed pawn", from.map_or("making", |_| "advancing"));
    (!promotes(other) && !is_incidental && !(0..other.plies).any(is_spent))
        .then(|| Cause::new(ReasonKind::PassedPawn, claim, extra).with_hint(hint))
}
