//! Counting the replies to a move without playing it.
//!
//! Most moves are *calm*: they capture nothing and change nothing about the other king's safety.
//! The replies to a calm move are those that a pass would allow, plus the moves that the piece no
//! longer obstructs, less those that it obstructs now:
//!
//! ```text
//! replies = replies to a pass + weight(from) - weight(to)
//! ```
//!
//! This is exact. The test for calm errs on one side only, and a move that it doubts is played.
//! Squares here are those of the board after the pass, so the mover's pawns go south.

use fearless_simd::prelude::*;

use super::boards::Boards;
use super::count::count_moves;
use super::legal::Legal;
use super::sets::{
    Direction, EAST, FILE_A, FILE_H, NORTH, NORTH_EAST, NORTH_WEST, Sets, Squares, rank,
};
use super::weights::Weights;

/// A move of some kind of piece is calm if it leaves one of `from` for one of `to`.
#[derive(Clone, Copy)]
pub struct Calm<S: Simd> {
    pub from: Sets<S>,
    pub to: Sets<S>,
}

impl<S: Simd> Calm<S> {
    /// Calm away from `loud` squares. A piece that slides `along` a line on which it is itself in
    /// the way is not: the weight of the square it reaches depends on the one it left.
    #[inline(always)]
    fn new(loud: Sets<S>, along: Sets<S>) -> Self {
        Self { from: !(loud | along), to: !loud }
    }
}

/// Which moves are calm, and what it takes to count the replies to them.
pub struct Forecast<S: Simd> {
    pub pawn: Calm<S>,
    pub knight: Calm<S>,
    pub bishop: Calm<S>,
    pub rook: Calm<S>,
    pub queen: Calm<S>,
    pub king: Calm<S>,
    replies_to_pass: Sets<S>,
    weights: Weights<S>,
}

impl<S: Simd> Forecast<S> {
    /// Takes no move for calm.
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = Sets::<S>::splat(simd, 0);
        let never = Calm { from: zero, to: zero };
        Self {
            pawn: never,
            knight: never,
            bishop: never,
            rook: never,
            queen: never,
            king: never,
            replies_to_pass: zero,
            weights: Weights::zero(simd),
        }
    }

    #[inline(always)]
    pub fn new(passed: Boards<S>) -> Self {
        let replies = Legal::new(passed);
        let Legal { us: replier, empty, .. } = replies;

        // The squares where it matters whether the mover attacks them.
        let home = Sets::<S>::splat(empty.token(), rank(1)).only_in(replier.castlers.is_occupied());
        let castling_path = home & (!replier.all | replier.castlers) & !(FILE_A | FILE_H);
        let zone = (replier.king.king_attacks() & !replier.all) | replier.king | castling_path;

        let file = Lines::along(NORTH, &replies, zone);
        let straight = file.or(Lines::along(EAST, &replies, zone));
        let diagonal =
            Lines::along(NORTH_EAST, &replies, zone).or(Lines::along(NORTH_WEST, &replies, zone));

        let single = replier.pawns.step(NORTH);
        let double_push_path = (single & rank(3)) | (single & rank(3) & empty).step(NORTH);
        let promotions = (single | single.beside()) & rank(8);

        let weights = Weights::new(&replies);
        let screening = straight.screening | diagonal.screening;
        // No piece leaves or reaches these calmly. On `home` it may stand in the way of castling.
        let loud = replier.all | home | promotions | screening | weights.too_heavy;
        let along_file = file.obstructing | double_push_path;
        let along_straight = straight.obstructing | double_push_path;
        let along_any = along_straight | diagonal.obstructing;
        let nowhere = Sets::<S>::splat(empty.token(), 0);
        Self {
            pawn: Calm::new(loud | zone.pawn_attacks(NORTH) | rank(1), along_file),
            knight: Calm::new(loud | zone.knight_attacks(), nowhere),
            bishop: Calm::new(loud | diagonal.threatening, diagonal.obstructing),
            rook: Calm::new(loud | straight.threatening, along_straight),
            queen: Calm::new(loud | straight.threatening | diagonal.threatening, along_any),
            king: Calm::new(loud | zone.king_attacks(), along_any),
            replies_to_pass: count_moves(&replies),
            weights,
        }
    }

    /// All replies to the calm moves of the piece on `from` to each of `targets`.
    #[inline(always)]
    pub fn replies_to_piece(&self, from: Sets<S>, targets: Sets<S>) -> Sets<S> {
        let once_lifted = self.replies_to_pass + self.weights.of_one(from);
        targets.count_ones() * once_lifted - self.weights.of(targets)
    }

    /// All replies to the calm moves of the pawns on `origins`, each to one of `targets`.
    #[inline(always)]
    pub fn replies_to_pawns(&self, origins: Sets<S>, targets: Sets<S>) -> Sets<S> {
        targets.count_ones() * self.replies_to_pass + self.weights.of(origins)
            - self.weights.of(targets)
    }
}

/// The squares that matter on account of the sliders that move in some directions.
#[derive(Clone, Copy)]
struct Lines<S: Simd> {
    /// From here a slider of the mover attacks the zone, or pins a piece to the king.
    threatening: Sets<S>,
    /// Here any piece may cut off such an attack or pin.
    screening: Sets<S>,
    /// Here any piece is in the way of a slider of the replier.
    obstructing: Sets<S>,
}

impl<S: Simd> Lines<S> {
    #[inline(always)]
    fn along(direction: Direction, replies: &Legal<S>, zone: Sets<S>) -> Self {
        let repliers = replies.free_sliders(direction);
        let forth = Self::towards(direction, replies, zone, repliers);
        forth.or(Self::towards(direction.opposite(), replies, zone, repliers))
    }

    #[inline(always)]
    fn towards(direction: Direction, replies: &Legal<S>, zone: Sets<S>, repliers: Sets<S>) -> Self {
        let Legal { us: replier, them: mover, empty, .. } = *replies;
        let shield = replier.king.ray(direction, empty) & replier.all;
        let threatening = (zone | shield).fill(direction, empty).step(direction);
        // A pin passes through a piece of the replier.
        let x_ray = mover.sliders(direction).ray(direction.opposite(), !mover.all);
        let obstructing = repliers.ray(direction, empty);
        Self { threatening, screening: threatening & x_ray, obstructing }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self {
            threatening: self.threatening | other.threatening,
            screening: self.screening | other.screening,
            obstructing: self.obstructing | other.obstructing,
        }
    }
}
