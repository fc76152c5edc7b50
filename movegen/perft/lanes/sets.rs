//! Sets of squares, one in each lane, and the steps and rays that move them.

use fearless_simd::prelude::*;

/// A bitboard in each lane of the widest vector that the level `S` has.
pub type Sets<S> = <S as Simd>::u64s;

/// A yes or no for each lane.
pub type Mask<S> = <Sets<S> as SimdBase<S>>::Mask;

pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;

/// The squares of a rank, numbered 1 to 8 from the side to move.
pub const fn rank(number: u32) -> u64 {
    0xff << (8 * (number - 1))
}

/// A displacement on the board. Every use is inlined, so each becomes a shift by a constant.
#[derive(Clone, Copy, PartialEq)]
pub struct Direction {
    files: i32,
    ranks: i32,
}

pub const NORTH: Direction = Direction::new(0, 1);
pub const SOUTH: Direction = NORTH.opposite();
pub const EAST: Direction = Direction::new(1, 0);
pub const WEST: Direction = EAST.opposite();
pub const NORTH_EAST: Direction = Direction::new(1, 1);
pub const SOUTH_WEST: Direction = NORTH_EAST.opposite();
pub const NORTH_WEST: Direction = Direction::new(-1, 1);
pub const SOUTH_EAST: Direction = NORTH_WEST.opposite();

impl Direction {
    pub const fn new(files: i32, ranks: i32) -> Self {
        Self { files, ranks }
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::new(-self.files, -self.ranks)
    }

    #[inline(always)]
    pub const fn is_diagonal(self) -> bool {
        self.files != 0 && self.ranks != 0
    }

    /// The squares where a step can end without having wrapped round the side of the board.
    #[inline(always)]
    const fn landing(self) -> u64 {
        let files = if self.files >= 0 { 0xff << self.files } else { 0xff >> -self.files };
        FILE_A * (files & 0xff)
    }
}

/// The bitboard operations of move generation, lane by lane.
pub trait Squares<S: Simd>: SimdInt<S, Element = u64> {
    /// The lanes that hold no square.
    #[inline(always)]
    fn is_empty(self) -> Self::Mask {
        self.simd_eq(0)
    }

    /// The lanes that hold a square.
    #[inline(always)]
    fn is_occupied(self) -> Self::Mask {
        self.simd_ne(0)
    }

    /// The lanes that hold one square or none.
    #[inline(always)]
    fn has_at_most_one(self) -> Self::Mask {
        (self & (self - 1)).is_empty()
    }

    /// Whether any lane holds a square.
    #[inline(always)]
    fn any(self) -> bool {
        self.is_occupied().any_true()
    }

    /// Empties the lanes that `lanes` leaves out.
    #[inline(always)]
    fn only_in(self, lanes: Self::Mask) -> Self {
        lanes.select(self, Self::splat(self.token(), 0))
    }

    /// Removes the lowest square of each lane and returns it; `None` once every lane is empty.
    #[inline(always)]
    fn pop(&mut self) -> Option<Self> {
        let all = *self;
        *self &= all - 1;
        if all.any() { Some(all ^ *self) } else { None }
    }

    /// The squares as the other player sees them: the first rank becomes the last.
    #[inline(always)]
    fn flip(self) -> Self {
        self.swap_bytes()
    }

    /// Takes `steps` steps, wrapping round the sides of the board.
    #[inline(always)]
    fn shift(self, direction: Direction, steps: i32) -> Self {
        let bits = (direction.files + 8 * direction.ranks) * steps;
        if bits >= 0 { self << bits.unsigned_abs() } else { self >> bits.unsigned_abs() }
    }

    #[inline(always)]
    fn step(self, direction: Direction) -> Self {
        self.shift(direction, 1) & direction.landing()
    }

    /// What sliders on these squares attack in one direction: the `open` squares ahead of each,
    /// and the first that is not. No slider may itself stand on an open square.
    #[inline(always)]
    fn ray(self, direction: Direction, open: Self) -> Self {
        if direction == EAST {
            // The carry of an addition runs east through the open squares.
            let open = open & !FILE_H;
            return (open + self.step(EAST)) ^ open;
        }
        self.fill(direction, open).step(direction)
    }

    /// These squares and the `open` ones ahead of them, in strides of 1, 2 and 4 (Kogge-Stone).
    #[inline(always)]
    fn fill(self, direction: Direction, open: Self) -> Self {
        let one_open = open & direction.landing();
        let two_open = one_open & one_open.shift(direction, 1);
        let four_open = two_open & two_open.shift(direction, 2);
        let mut filled = self;
        filled |= one_open & filled.shift(direction, 1);
        filled |= two_open & filled.shift(direction, 2);
        filled | (four_open & filled.shift(direction, 4))
    }

    /// The rays in `direction` and in its opposite.
    #[inline(always)]
    fn line(self, direction: Direction, open: Self) -> Self {
        self.ray(direction, open) | self.ray(direction.opposite(), open)
    }

    #[inline(always)]
    fn diagonal_attacks(self, open: Self) -> Self {
        self.line(NORTH_EAST, open) | self.line(NORTH_WEST, open)
    }

    #[inline(always)]
    fn straight_attacks(self, open: Self) -> Self {
        self.line(NORTH, open) | self.line(EAST, open)
    }

    /// The squares to the left and right.
    #[inline(always)]
    fn beside(self) -> Self {
        self.step(EAST) | self.step(WEST)
    }

    #[inline(always)]
    fn pawn_attacks(self, forward: Direction) -> Self {
        self.beside().step(forward)
    }

    #[inline(always)]
    fn knight_attacks(self) -> Self {
        let near = self.beside();
        let far = self.step(Direction::new(2, 0)) | self.step(Direction::new(-2, 0));
        near.shift(NORTH, 2) | near.shift(SOUTH, 2) | far.step(NORTH) | far.step(SOUTH)
    }

    #[inline(always)]
    fn king_attacks(self) -> Self {
        let row = self | self.beside();
        self.beside() | row.step(NORTH) | row.step(SOUTH)
    }
}

impl<S: Simd, V: SimdInt<S, Element = u64>> Squares<S> for V {}
