//! How many moves a side loses when an enemy piece comes to stand on a square.

use fearless_simd::prelude::*;

use super::legal::Legal;
use super::sets::{Direction, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, Sets, Squares, rank};

/// Few squares weigh more than three bits hold, and every bit costs a population count a piece.
const BITS: usize = 3;

/// A small number for every square of every lane: one set of squares for each of its bits.
///
/// A square's weight is the number of moves that the side to move has with the square empty, less
/// the number with an enemy piece on it, plus two to keep it from going below zero. It knows
/// nothing of checks, of new pins or of promotions.
#[derive(Clone, Copy)]
pub struct Weights<S: Simd> {
    bits: [Sets<S>; BITS],
    /// The squares whose weight does not fit, and so is not known.
    pub too_heavy: Sets<S>,
}

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = Sets::<S>::splat(simd, 0);
        Self { bits: [zero; BITS], too_heavy: zero }
    }

    #[inline(always)]
    pub fn new(legal: &Legal<S>) -> Self {
        let mut weights = Self::zero(legal.empty.token());
        weights.add_pawns(legal);
        weights.add_axis(legal, NORTH);
        weights.add_axis(legal, EAST);
        weights.add_axis(legal, NORTH_EAST);
        weights.add_axis(legal, NORTH_WEST);
        weights
    }

    /// The sum of the weights of `squares`.
    #[inline(always)]
    pub fn of(&self, squares: Sets<S>) -> Sets<S> {
        let mut sum = Sets::<S>::splat(squares.token(), 0);
        for bit in self.bits.into_iter().rev() {
            sum = sum + sum + (bit & squares).count_ones();
        }
        sum
    }

    /// The weight of one square, which takes no population count.
    #[inline(always)]
    pub fn of_one(&self, square: Sets<S>) -> Sets<S> {
        let mut weight = Sets::<S>::splat(square.token(), 0);
        for (place, bit) in self.bits.into_iter().enumerate() {
            let value = Sets::<S>::splat(square.token(), 1 << place);
            weight |= value.only_in((bit & square).is_occupied());
        }
        weight
    }

    /// A piece in front of a pawn stops one push or two. A piece on a square that a pawn attacks
    /// gives it a capture, which is written as one more for every square that it does not attack.
    #[inline(always)]
    fn add_pawns(&mut self, legal: &Legal<S>) {
        let pawns = legal.us.pawns;
        let single = legal.free(pawns, NORTH).step(NORTH);
        let double = (single & rank(3) & legal.empty).step(NORTH);
        let both = single & rank(3) & legal.empty.step(SOUTH);
        self.add([(single | double) & !both, both]);
        self.add([!legal.free(pawns, NORTH_EAST).step(NORTH_EAST)]);
        self.add([!legal.free(pawns, NORTH_WEST).step(NORTH_WEST)]);
    }

    #[inline(always)]
    fn add_axis(&mut self, legal: &Legal<S>, direction: Direction) {
        let sliders = legal.free_sliders(direction);
        self.add_ray(legal, sliders, direction);
        self.add_ray(legal, sliders, direction.opposite());
    }

    /// A piece on a slider's ray can be captured, and takes away the moves beyond it.
    #[inline(always)]
    fn add_ray(&mut self, legal: &Legal<S>, sliders: Sets<S>, direction: Direction) {
        let back = direction.opposite();
        // The squares with at least this many moves beyond them.
        let one = (!legal.us.all).step(back);
        let two = (one & legal.empty).step(back);
        let three = (two & legal.empty).step(back);
        let four = (three & legal.empty).step(back);
        let five = (four & legal.empty).step(back);
        let six = (five & legal.empty).step(back);
        let ray = sliders.ray(direction, legal.empty);
        let odd = one ^ two ^ three ^ four ^ five ^ six;
        self.add([ray & odd, ray & (two ^ four ^ six), ray & four]);
    }

    /// Adds a number to every square, as a ripple-carry adder would.
    #[inline(always)]
    fn add<const N: usize>(&mut self, number: [Sets<S>; N]) {
        let zero = Sets::<S>::splat(number[0].token(), 0);
        let mut carry = zero;
        for (place, bit) in self.bits.iter_mut().enumerate() {
            let added = if place < N { number[place] } else { zero };
            (*bit, carry) = (*bit ^ added ^ carry, (*bit & added) | (carry & (*bit ^ added)));
        }
        self.too_heavy |= carry;
    }
}
