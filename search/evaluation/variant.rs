//! What each variant's own way of winning adds to the evaluation, and to the worth of a move.

use super::{KNOWN_WIN, fairy};
use crate::movegen::variant::HILL;
use crate::movegen::{Color, Move, PieceKind, Position, Rules, attacks};

/// By the checks that a side must still give.
const CHECKS_REMAINING: [i32; 4] = [0, 900, 300, 0];
/// For each square from which a piece could give check, again by the checks remaining.
const CHECK_CHANCE: [i32; 4] = [0, 110, 70, 50];
/// By the king's steps from the hill.
const HILL_DISTANCE: [i32; 4] = [0, 420, 170, 0];

/// The estimate, with what each side has done towards the variant's win or has in its pieces.
pub fn with_progress(position: &Position, estimate: i32) -> i32 {
    let us = position.side_to_move();
    let value = estimate + progress(position, us) - progress(position, !us);
    value.clamp(1 - KNOWN_WIN, KNOWN_WIN - 1)
}

fn progress(position: &Position, side: Color) -> i32 {
    match position.variant().rules() {
        Rules::Standard => 0,
        Rules::Fairy => fairy::beyond_stand_ins(position, side),
        Rules::ThreeCheck => {
            let remaining = position.checks_remaining(side).map_or(0, usize::from);
            CHECKS_REMAINING[remaining] + CHECK_CHANCE[remaining] * available_checks(position, side)
        }
        Rules::KingOfTheHill => {
            let king = position.king(side);
            let steps = HILL.into_iter().map(|square| square.distance(king)).min().unwrap_or(0);
            // With fewer enemy pieces to stop it, the king's march is worth up to twice as much.
            let guards = position.by_color(!side) & !position.by_kind(PieceKind::Pawn);
            HILL_DISTANCE[steps] * (16 - guards.count().min(8) as i32) / 8
        }
    }
}

/// How many of a side's pieces could give a direct check, safely or not.
fn available_checks(position: &Position, side: Color) -> i32 {
    let (king, occupied) = (position.king(!side), position.occupied());
    let officers = position.by_color(side)
        & !position.by_kind(PieceKind::Pawn)
        & !position.by_kind(PieceKind::King);
    let can_check = |&from: &_| {
        position.piece_at(from).is_some_and(|piece| {
            let meeting = attacks::of(piece, from, occupied) & attacks::of(piece, king, occupied);
            (meeting & !position.by_color(side)).any()
        })
    };
    officers.into_iter().filter(can_check).count() as i32
}

/// Whether a move is a step to a variant's own win, and so worth a look whatever material it costs.
#[inline(always)]
pub fn nears_variant_win(position: &Position, chess_move: Move) -> bool {
    position.variant().rules() != Rules::Standard && nears_own_win(position, chess_move)
}

#[cold]
fn nears_own_win(position: &Position, chess_move: Move) -> bool {
    match position.variant().rules() {
        Rules::Standard | Rules::Fairy => false,
        Rules::ThreeCheck => {
            let occupied = position.occupied() ^ chess_move.from();
            let attacked = attacks::of(position.mover(chess_move), chess_move.to(), occupied);
            attacked.contains(position.king(!position.side_to_move()))
        }
        Rules::KingOfTheHill => {
            position.mover(chess_move).kind() == PieceKind::King
                && (attacks::king(chess_move.to()) & HILL).any()
        }
    }
}
