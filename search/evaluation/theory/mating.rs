//! Mating the bare king, and having too little to do it: what even the weak levels know.

use super::fifty_moves::KnownWin;
use super::{KNOWN_WIN, MATERIAL};
use crate::movegen::{Bitboard, Color, PieceKind, Position, Square};

/// An advantage that cannot be turned into mate is divided by this.
const DRAWISH_DIVISOR: i32 = 16;

const EDGE_WEIGHT: i32 = 24;
const BISHOP_CORNER_WEIGHT: i32 = 110;
const KING_APPROACH_WEIGHT: i32 = 18;

/// The value for the side to move, if one king is bare and the other side `can_mate` it.
#[inline(always)]
pub fn against_bare_king(position: &Position, can_mate: impl Fn(Color) -> bool) -> Option<i32> {
    let bare = Color::ALL.into_iter().find(|&side| !position.by_color(side).has_several())?;
    let sign = if bare == position.side_to_move() { -1 } else { 1 };
    can_mate(!bare).then(|| sign * drive_to_mate(position, !bare))
}

/// Whether the bare king faces just a bishop and a knight.
pub fn takes_waiting_moves(position: &Position) -> bool {
    position.occupied().count() == 4
        && position.straight_sliders().is_empty()
        && position.by_kind(PieceKind::Knight).any()
}

/// The value, or a small part of it if the leader has no pawn and too little to mate with.
#[inline(always)]
pub fn scaled_if_too_little(position: &Position, value: i32) -> i32 {
    let pawns = position.by_kind(PieceKind::Pawn);
    if Color::ALL.into_iter().all(|side| (pawns & position.by_color(side)).any()) {
        return value;
    }
    let leader = if value > 0 { position.side_to_move() } else { !position.side_to_move() };
    let is_enough = (pawns & position.by_color(leader)).any()
        || can_force_mate(position, position.by_color(leader));
    if is_enough { value } else { value / DRAWISH_DIVISOR }
}

/// Whether some orthodox pieces of one side can mate a bare king against any defence.
pub fn can_force_mate(position: &Position, pieces: Bitboard) -> bool {
    let bishops = position.by_kind(PieceKind::Bishop) & pieces;
    let knights = (position.by_kind(PieceKind::Knight) & pieces).count();
    (position.straight_sliders() & pieces).any()
        || ((bishops & Bitboard::DARK_SQUARES).any() && (bishops & !Bitboard::DARK_SQUARES).any())
        || (bishops.any() && knights > 0)
        || knights > 2
}

/// Rewards pushing the bare king to where it can be mated, and following it with our own.
fn drive_to_mate(position: &Position, strong: Color) -> i32 {
    let worth =
        |kind: PieceKind| MATERIAL[kind.index()] * position.pieces(strong, kind).count() as i32;
    let material: i32 = PieceKind::ALL.into_iter().map(worth).sum();
    let (file, rank) = coordinates(position.king(!strong));
    let (own_file, own_rank) = coordinates(position.king(strong));

    let from_centre = ((2 * file - 7).abs() + (2 * rank - 7).abs()) / 2;
    let approach = 14 - (file - own_file).abs() - (rank - own_rank).abs();
    let mut slope = EDGE_WEIGHT * from_centre + KING_APPROACH_WEIGHT * approach;

    // From 0 to 14: how much of the driving is done.
    let mut progress = from_centre + approach * 7 / 12;

    // Bishop and knight mate only in a corner of the bishop's colour.
    let bishops = position.by_kind(PieceKind::Bishop);
    if position.straight_sliders().is_empty() && bishops.count() == 1 {
        let is_dark = (bishops & Bitboard::DARK_SQUARES).any();
        let towards_corner = if is_dark { file + rank - 7 } else { file - rank };
        slope += BISHOP_CORNER_WEIGHT * towards_corner.abs();
        progress = (progress + 2 * towards_corner.abs()) / 2;
    }
    let plies = longest_mate(position, strong) * (18 - progress) / 16;
    KnownWin { worth: KNOWN_WIN + material, slope, plies }.in_time(position)
}

/// About the most plies that mate takes with such a force, or that pass before a pawn can move.
fn longest_mate(position: &Position, strong: Color) -> i32 {
    let count = |kind| position.pieces(strong, kind).count();
    let is_alone = position.by_color(strong).count() == 2;
    if count(PieceKind::Pawn) > 0 {
        0
    } else if count(PieceKind::Queen) > 0 {
        if is_alone { 20 } else { 12 }
    } else if count(PieceKind::Rook) > 0 {
        if is_alone { 32 } else { 20 }
    } else if takes_waiting_moves(position) {
        66
    } else {
        38
    }
}

fn coordinates(square: Square) -> (i32, i32) {
    (square.file().index() as i32, square.rank().index() as i32)
}
