//! Pieces that get in, and pieces that are chased about.

use super::contrast::{Cause, Contrast, Shown};
use super::motif::behind;
use super::pieces::PlacedPiece;
use super::{Phase, ReasonKind};
use crate::movegen::{Bitboard, Color, PieceKind, Position, Square};

/// The percentage points that each of these explains.
const KING_ENTRY_WEIGHT: u32 = 35;
const SEVENTH_RANK_WEIGHT: u32 = 20;
const OUTPOST_WEIGHT: u32 = 18;
const TEMPO_WEIGHT: u32 = 15;

/// From 1, as `color` counts.
fn rank(square: Square, color: Color) -> usize {
    square.relative_to(color).rank().index() + 1
}

/// A square that `is_good`, which a piece of this kind reaches in the winner's first two moves and
/// still holds at the line's end, while none holds such a square in the other line. A piece that
/// takes something on the way in has not come for the square.
fn entry(
    contrast: Contrast,
    kind: PieceKind,
    is_good: impl Fn(&Position, Square) -> bool,
) -> Option<Square> {
    let Contrast { this, other, winner } = contrast;
    let holds = |position: &Position| {
        position.pieces(winner, kind).into_iter().any(|square| is_good(position, square))
    };
    let square = this.turns(winner).take(2).find_map(|ply| {
        let (square, after) = (this.line.moves[ply].to(), &this.line.positions[ply + 1]);
        let arrives = after.pieces(winner, kind).contains(square);
        (arrives && this.line.captured(ply).is_none() && is_good(after, square)).then_some(square)
    })?;
    (holds(this.end()) && !other.line.positions[..=other.plies].iter().any(holds)).then_some(square)
}

pub fn seventh_rank(contrast: Contrast) -> Option<Cause> {
    let square = entry(contrast, PieceKind::Rook, |_, square| rank(square, contrast.winner) == 7)?;
    let rank = if contrast.winner == Color::White { "seventh" } else { "second" };
    let cause = |claim| Cause::new(ReasonKind::Invasion, claim, SEVENTH_RANK_WEIGHT);
    let claim = format!("{} a rook's entry on the {rank} rank", contrast.verb());
    Some(cause(claim).with_detail(format!("it gets to {square}")))
}

pub fn outpost(contrast: Contrast) -> Option<Cause> {
    let winner = contrast.winner;
    let is_outpost = |position: &Position, square: Square| {
        let file = Bitboard::file(square.file());
        let guards = position.pieces(!winner, PieceKind::Pawn) & (file.east() | file.west());
        matches!(rank(square, winner), 5 | 6)
            && (2..6).contains(&square.file().index())
            && guards.into_iter().all(|pawn| rank(pawn, winner) <= rank(square, winner))
    };
    let square = entry(contrast, PieceKind::Knight, is_outpost).filter(|_| contrast.is_quiet())?;
    let claim = format!("{} an outpost for a knight", contrast.verb());
    let detail = format!("no pawn can drive it from {square}");
    Some(Cause::new(ReasonKind::Invasion, claim, OUTPOST_WEIGHT).with_detail(detail))
}

/// In an ending, a king that crosses into the other half and gets among the pawns.
pub fn king_entry(contrast: Contrast) -> Option<Cause> {
    let Contrast { this, other, winner } = contrast;
    let depth = |position: &Position| rank(position.king(winner), winner);
    let (king, pawns) = (this.end().king(winner), this.end().pieces(!winner, PieceKind::Pawn));
    let is_in = Phase::of(this.start()) == Phase::Ending
        && this.start().by_kind(PieceKind::Queen).is_empty()
        && depth(this.end()).min(depth(this.later())) >= 5
        && depth(this.end())
            > depth(this.start()).max(depth(other.end())).max(depth(other.later()))
        && pawns.into_iter().any(|pawn| pawn.distance(king) <= 2);
    let claim = format!("{} the entry of {winner}'s king", contrast.verb());
    let cause = Cause::new(ReasonKind::Invasion, claim, KING_ENTRY_WEIGHT);
    is_in.then(|| cause.with_detail(format!("it gets to {king}")))
}

/// The piece that a quiet move attacks with a lesser one, and that has to step aside at once.
/// With more to be won behind it, that is a skewer.
fn chased(shown: Shown, ply: usize) -> Option<PlacedPiece> {
    let [attack, retreat] = *shown.line.moves[..shown.plies].get(ply..)?.first_chunk()?;
    let [before, after] = shown.line.positions[ply..].first_chunk()?;
    let attacker = PlacedPiece::at(after, attack.destination())?;
    let piece = PlacedPiece::at(after, retreat.from())?;
    let is_backward = rank(retreat.to(), piece.color) <= rank(retreat.from(), piece.color);
    (attacker.targets(after).contains(piece.square)
        && attacker.value() < piece.value()
        && !piece.is_king()
        && behind(after, piece, attacker).is_none_or(|back| back.value() <= attacker.value())
        && !PlacedPiece::at(before, attack.from())?.targets(before).contains(piece.square)
        && !attack.is_capture()
        && !retreat.is_capture()
        && is_backward)
        .then_some(piece)
}

/// The move puts a piece where it is at once driven back. That some other move would have attacked
/// something is so in most positions, and teaches nothing.
pub fn tempo(contrast: Contrast) -> Option<Cause> {
    let Contrast { this, other, winner } = contrast;
    let count = |shown: Shown| shown.turns(winner).filter_map(|ply| chased(shown, ply)).count();
    if contrast.is_missed() || !contrast.is_quiet() || Phase::of(this.start()) == Phase::Ending {
        return None;
    }
    let piece = chased(this, 1).filter(|it| it.square == this.line.moves[0].destination())?;
    let extra = count(this).checked_sub(count(other))? as u32;
    let detail = format!("{} drives {} away", this.line.san(1), piece.described());
    Some(Cause::new(ReasonKind::Tempo, "Loses time", extra * TEMPO_WEIGHT).with_detail(detail))
}
