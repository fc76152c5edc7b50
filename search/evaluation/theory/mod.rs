//! What endgame theory knows, whatever the network believes.
//!
//! A network learns endings from shallow self-play, in which drawn positions are often lost. These
//! rules overrule it. Each speaks for one side, the attacker, and of a quiet position: they end no
//! search, so a loose piece, a skewer or a stalemate is still found by looking ahead.

mod bare_king;
mod ending;
mod fifty_moves;
mod king_and_pawn;
pub mod mating;
mod minor_pieces;
mod pawns;
mod queen;
mod rook;
pub mod rout;

use self::ending::Ending;
use self::fifty_moves::KnownWin;
use self::mating::can_force_mate;
use super::Scale;
use crate::movegen::{Color, PieceKind, Position};

/// Static scores from here up are wins that only need technique.
pub const KNOWN_WIN: i32 = 4000;

/// By kind of piece, in raw units.
const MATERIAL: [i32; 6] = [200, 600, 600, 1000, 1900, 0];

/// No rule speaks of more pieces than this, kings and pawns aside.
const MOST_PIECES: u32 = 4;

/// The least that a won ending is worth: more than two pawns as printed.
const WON: i32 = 1200;

/// In hundredths of a pawn, the ceiling where the defence needs no skill.
const DEAD: i32 = 9;
/// The ceiling where the defender can still go wrong.
const DRAWISH: i32 = 32;
/// The ceiling where the attacker has real chances, though most games are drawn.
const HARD_TO_WIN: i32 = 116;

/// What a rule says of the attacker's chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// Neither side can win. This alone is a proof, with no exception.
    Drawn,
    /// Technique wins, given time.
    Won(KnownWin),
    /// Only a search can tell. The value, some thousandths of a pawn, leads it towards the wins.
    Unclear(i32),
    /// As a rule no win: the evaluation still tells better from worse, but stays under so many
    /// hundredths of a pawn.
    AtMost(i32),
}

/// The value for the side to move, if a rule has the last word on a position evaluated at `value`.
#[inline(always)]
pub fn overruled(position: &Position, value: i32, scale: Scale) -> Option<i32> {
    if is_sparse(position) { by_rulings(position, value, scale) } else { None }
}

/// Whether a rule calls the position won for a side, given time.
pub fn is_won(position: &Position, side: Color) -> bool {
    is_sparse(position) && matches!(ruling(position, side), Some(Ruling::Won(_)))
}

/// A quick test that keeps the middlegame, and most endings with many pawns, away from the rules.
#[inline(always)]
fn is_sparse(position: &Position) -> bool {
    let pawns = position.by_kind(PieceKind::Pawn);
    let pieces = position.occupied() ^ pawns ^ position.by_kind(PieceKind::King);
    pieces.count() <= MOST_PIECES
        && (pawns.count() <= 2
            || pieces == position.by_kind(PieceKind::Bishop)
            || Color::ALL.iter().any(|&side| (pawns & position.by_color(side)).is_empty()))
}

fn by_rulings(position: &Position, value: i32, scale: Scale) -> Option<i32> {
    let us = position.side_to_move();
    match (ruling(position, us), ruling(position, !us)) {
        (Some(Ruling::Drawn), _) | (_, Some(Ruling::Drawn)) => Some(0),
        (Some(Ruling::Won(ours)), _) => Some(ours.in_time(position)),
        (Some(Ruling::Unclear(ours)), _) => Some(scale.of_hundredths(ours) / 10),
        (_, Some(Ruling::Won(theirs))) => Some(-theirs.in_time(position)),
        (_, Some(Ruling::Unclear(theirs))) => Some(-scale.of_hundredths(theirs) / 10),
        (Some(Ruling::AtMost(ceiling)), _) if value >= 0 => {
            Some(kept_under(scale.of_hundredths(ceiling), value))
        }
        (_, Some(Ruling::AtMost(ceiling))) if value <= 0 => {
            Some(-kept_under(scale.of_hundredths(ceiling), -value))
        }
        _ => None,
    }
}

/// Nearly `value` while that is small, and ever nearer to `ceiling` as it grows.
fn kept_under(ceiling: i32, value: i32) -> i32 {
    value * ceiling / (value + ceiling)
}

/// What theory says of one side's winning chances among orthodox pieces, if it says anything.
pub fn ruling(position: &Position, attacker: Color) -> Option<Ruling> {
    use ending::Force::{Bishop, Knight, Nothing, Queen, Rook};

    let ending = &Ending::new(position, attacker);
    let Ending { attacker: ours, defender: theirs, .. } = ending;
    let by_material = match (ours.force(), ours.pawns.count(), theirs.force(), theirs.pawns.count())
    {
        (_, _, Nothing, 0) if can_force_mate(position, position.by_color(attacker)) => return None,
        (_, 1.., Nothing, 0) => bare_king::pawns_against_bare_king(ending),
        (Nothing, 1, Nothing, 1) => Some(pawns::pawn_against_pawn(ending)),
        (Nothing, 1, Knight | Bishop | Rook | Queen, 0) => Some(pawns::pawn_against_piece()),
        (Queen, 0, Nothing, 1) => Some(queen::queen_against_pawn(ending)),
        (Queen, 0, Rook, 1..) => queen::rook_and_pawn_fortress(ending),
        (_, _, Knight | Bishop | Rook, 0) if ours.queens.any() => {
            Some(queen::queen_against_piece(ending))
        }
        (Rook, 0, Nothing, 1) => Some(rook::rook_against_pawn(ending)),
        (Rook, 0, Knight, 0) => Some(rook::rook_against_knight(ending)),
        (Rook, 0, Bishop, 0) => Some(rook::rook_against_bishop(ending)),
        (Rook, 1, Rook, _) => rook::philidor_defence(ending).or_else(|| rook::vancura(ending)),
        (Bishop, 1.., Bishop, _) if ending.has_opposite_bishops() => {
            minor_pieces::opposite_bishops(ending)
        }
        (Knight | Bishop, 1, Knight | Bishop, _) => minor_pieces::blockade(ending),
        (_, 0, _, _) => minor_pieces::lead_too_small(ending),
        _ => None,
    };
    minor_pieces::wrong_bishop(ending)
        .or_else(|| minor_pieces::blocked_knight_pawn(ending))
        .or(by_material)
}
