//! The last ply: how many legal moves each lane has, without listing them.

use fearless_simd::prelude::*;

use super::legal::Legal;
use super::sets::{Direction, EAST, NORTH, NORTH_EAST, NORTH_WEST, Sets, Squares, rank};

/// The number of legal moves in each lane.
#[inline(always)]
pub fn count_moves<S: Simd>(legal: &Legal<S>) -> Sets<S> {
    let mut count = legal.king_moves().count_ones()
        + pawn_moves(legal)
        + slider_moves(legal, NORTH)
        + slider_moves(legal, EAST)
        + slider_moves(legal, NORTH_EAST)
        + slider_moves(legal, NORTH_WEST);
    let mut knights = legal.us.knights & !legal.pinned;
    while let Some(knight) = knights.pop() {
        count += (knight.knight_attacks() & legal.targets).count_ones();
    }
    if legal.may_castle() {
        let [long, short] = legal.castlings();
        count += (long.rook | short.rook).count_ones();
    }
    if legal.en_passant().any() {
        count += legal.en_passant_capturers().count_ones();
    }
    count
}

#[inline(always)]
fn pawn_moves<S: Simd>(legal: &Legal<S>) -> Sets<S> {
    let moves = legal.pawn_moves();
    let (pushes, east, west) = (moves.single | moves.double, moves.north_east, moves.north_west);
    let mut count = pushes.count_ones() + east.count_ones() + west.count_ones();
    if ((pushes | east | west) & rank(8)).any() {
        let promotions = (pushes & rank(8)).count_ones()
            + (east & rank(8)).count_ones()
            + (west & rank(8)).count_ones();
        // Each was counted once, and is four moves.
        count += promotions * 3;
    }
    count
}

/// The moves of all sliders along one axis. Rays in one direction never overlap, for each ends
/// at the next piece, so one population count serves them all.
#[inline(always)]
fn slider_moves<S: Simd>(legal: &Legal<S>, direction: Direction) -> Sets<S> {
    let sliders = legal.free_sliders(direction);
    (sliders.ray(direction, legal.empty) & legal.targets).count_ones()
        + (sliders.ray(direction.opposite(), legal.empty) & legal.targets).count_ones()
}
