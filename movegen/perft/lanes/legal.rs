//! What the side to move may do: checks, pins, and the rules of castling and en passant.

use fearless_simd::prelude::*;

use super::boards::{Boards, Side};
use super::sets::{Direction, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, Sets, Squares, rank};

/// The positions of a vector, with all that limits the moves of the side to move.
pub struct Legal<S: Simd> {
    pub us: Side<S>,
    pub them: Side<S>,
    pub empty: Sets<S>,
    /// Where a piece other than the king may land: in check, on the checker or in its way.
    pub targets: Sets<S>,
    /// Our pieces that stand alone between our king and an enemy slider.
    pub pinned: Sets<S>,
    /// The lines between our king and the sliders that check it or pin to it, by axis.
    file: Sets<S>,
    rank: Sets<S>,
    diagonal: Sets<S>,
    antidiagonal: Sets<S>,
    /// The squares that the enemy attacks, seen through our king.
    attacked: Sets<S>,
    /// Rooks that may castle and have nothing between them and the king.
    castlers: Sets<S>,
    en_passant: Sets<S>,
}

/// The rays of our king and of the enemy sliders along one axis.
struct Axis<S: Simd> {
    attacked: Sets<S>,
    seen_by_king: Sets<S>,
    /// Where the two run into each other: on a pinned piece, or along the line of a check.
    meeting: Sets<S>,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn new(forth: Direction, king: Sets<S>, them: Side<S>, empty: Sets<S>) -> Self {
        let (back, sliders) = (forth.opposite(), them.sliders(forth));
        let (king_forth, sliders_forth) = (king.ray(forth, empty), sliders.ray(forth, empty));
        let (king_back, sliders_back) = (king.ray(back, empty), sliders.ray(back, empty));
        Self {
            attacked: sliders_forth | sliders_back,
            seen_by_king: king_forth | king_back,
            meeting: (king_forth & sliders_back) | (king_back & sliders_forth),
        }
    }

    /// What those of `checkers` that are on this axis would attack if the king were not there.
    #[inline(always)]
    fn through_king(&self, checkers: Sets<S>) -> Sets<S> {
        let checkers = checkers & self.seen_by_king;
        // Checkers on both sides, which only a composed position has, protect each other.
        let unprotected = checkers.only_in(checkers.has_at_most_one());
        (self.seen_by_king ^ unprotected).only_in(checkers.is_occupied())
    }
}

/// Where our pawns may go, en passant apart. Each square of a set is reached by one pawn.
pub struct PawnMoves<S: Simd> {
    pub single: Sets<S>,
    pub double: Sets<S>,
    pub north_east: Sets<S>,
    pub north_west: Sets<S>,
}

/// Castling on one wing.
pub struct Castling<S: Simd> {
    /// The rook, in the lanes where castling is legal.
    pub rook: Sets<S>,
    pub king_to: Sets<S>,
    pub rook_to: Sets<S>,
}

impl<S: Simd> Legal<S> {
    #[inline(always)]
    pub fn new(boards: Boards<S>) -> Self {
        let (us, them, empty) = (boards.us(), boards.them(), !boards.occupied());
        let file = Axis::<S>::new(NORTH, us.king, them, empty);
        let rank = Axis::<S>::new(EAST, us.king, them, empty);
        let diagonal = Axis::<S>::new(NORTH_EAST, us.king, them, empty);
        let antidiagonal = Axis::<S>::new(NORTH_WEST, us.king, them, empty);
        let meetings = file.meeting | rank.meeting | diagonal.meeting | antidiagonal.meeting;
        let pinned = meetings & us.all;

        let mut attacked = file.attacked
            | rank.attacked
            | diagonal.attacked
            | antidiagonal.attacked
            | them.pawns.pawn_attacks(SOUTH)
            | them.knights.knight_attacks()
            | them.king.king_attacks();
        let mut targets = !us.all;

        // Checks are rare, and the positions of one vector are alike, so this branch predicts well.
        if (attacked & us.king).any() {
            let straight = (file.seen_by_king | rank.seen_by_king) & them.straight;
            let slanted = (diagonal.seen_by_king | antidiagonal.seen_by_king) & them.diagonal;
            let checkers = straight | slanted | leapers_attacking(us.king, them);
            let answers = (checkers | (meetings & empty)).only_in(checkers.has_at_most_one());
            targets = checkers.is_empty().select(targets, answers);
            attacked |= file.through_king(straight)
                | rank.through_king(straight)
                | diagonal.through_king(slanted)
                | antidiagonal.through_king(slanted);
        }

        Self {
            us,
            them,
            empty,
            targets,
            pinned,
            file: file.meeting,
            rank: rank.meeting,
            diagonal: diagonal.meeting,
            antidiagonal: antidiagonal.meeting,
            attacked,
            // In Chess960 the rook may be all that shields the square where the king arrives.
            castlers: us.castlers & rank.seen_by_king & !pinned,
            en_passant: boards.en_passant(),
        }
    }

    /// Those of `pieces` that no pin keeps from moving in `direction` or its opposite, which is
    /// one of `NORTH`, `EAST`, `NORTH_EAST` and `NORTH_WEST`.
    #[inline(always)]
    pub fn free(&self, pieces: Sets<S>, direction: Direction) -> Sets<S> {
        let pinned_along = match direction {
            NORTH => self.file,
            EAST => self.rank,
            NORTH_EAST => self.diagonal,
            _ => self.antidiagonal,
        };
        pieces & (!self.pinned | pinned_along)
    }

    /// Our pieces that may slide in `direction` and its opposite.
    #[inline(always)]
    pub fn free_sliders(&self, direction: Direction) -> Sets<S> {
        self.free(self.us.sliders(direction), direction)
    }

    #[inline(always)]
    pub fn king_moves(&self) -> Sets<S> {
        self.us.king.king_attacks() & !self.us.all & !self.attacked
    }

    #[inline(always)]
    pub fn pawn_moves(&self) -> PawnMoves<S> {
        let pawns = self.us.pawns;
        let single = self.free(pawns, NORTH).step(NORTH) & self.empty;
        let victims = self.them.all & self.targets;
        PawnMoves {
            single: single & self.targets,
            double: (single & rank(3)).step(NORTH) & self.empty & self.targets,
            north_east: self.free(pawns, NORTH_EAST).step(NORTH_EAST) & victims,
            north_west: self.free(pawns, NORTH_WEST).step(NORTH_WEST) & victims,
        }
    }

    /// Whether [`Self::castlings`] is worth a look in any lane.
    #[inline(always)]
    pub fn may_castle(&self) -> bool {
        self.castlers.any()
    }

    /// Castling on the queen's wing and on the king's.
    #[inline(always)]
    pub fn castlings(&self) -> [Castling<S>; 2] {
        const C1: u64 = 1 << 2;
        const D1: u64 = 1 << 3;
        const F1: u64 = 1 << 5;
        const G1: u64 = 1 << 6;
        let west_of_king = self.us.king - 1;
        [
            self.castling(self.castlers & west_of_king, C1, D1),
            self.castling(self.castlers & !west_of_king, G1, F1),
        ]
    }

    #[inline(always)]
    fn castling(&self, rook: Sets<S>, king_to: u64, rook_to: u64) -> Castling<S> {
        let king = self.us.king;
        let king_to = Sets::<S>::splat(king.token(), king_to);
        let rook_to = Sets::<S>::splat(king.token(), rook_to);
        let king_path = span::<S>(king, king_to);
        let others = !(self.empty | king | rook);
        let blockers = (king_path | span::<S>(rook, rook_to)) & others;
        let hindrances = blockers | (king_path & self.attacked);
        Castling { rook: rook.only_in(hindrances.is_empty()), king_to, rook_to }
    }

    /// The square on which a pawn lands when it captures en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Sets<S> {
        self.en_passant
    }

    /// Our pawns that may capture en passant. Two pawns leave their squares at once, which pins
    /// do not describe, so each capture is tried and the king examined afresh.
    #[inline(always)]
    pub fn en_passant_capturers(&self) -> Sets<S> {
        let (king, them) = (self.us.king, self.them);
        let victim = self.en_passant.step(SOUTH);
        let mut candidates = victim.beside() & self.us.pawns;
        let mut capturers = candidates;
        while let Some(pawn) = candidates.pop() {
            let empty = (self.empty | pawn | victim) & !self.en_passant;
            let checkers = (king.straight_attacks(empty) & them.straight)
                | (king.diagonal_attacks(empty) & them.diagonal)
                | (leapers_attacking(king, them) & !victim);
            capturers ^= pawn.only_in(checkers.is_occupied());
        }
        capturers
    }
}

/// The pawns and knights of `them` that attack our `king`.
#[inline(always)]
fn leapers_attacking<S: Simd>(king: Sets<S>, them: Side<S>) -> Sets<S> {
    (king.pawn_attacks(NORTH) & them.pawns) | (king.knight_attacks() & them.knights)
}

/// Two squares of one rank and those between them.
#[inline(always)]
fn span<S: Simd>(one: Sets<S>, other: Sets<S>) -> Sets<S> {
    ((one - 1) ^ (other - 1)) | one | other
}
