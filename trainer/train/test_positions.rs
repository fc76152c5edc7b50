//! Positions for the tests of each model.

use lucena::movegen::{Color, Position};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// The positions of random games, while there are too many pawns for any ending's rule to apply, and
/// too small a lead for material to be added.
pub fn positions(count: usize, random: &mut Xoshiro256PlusPlus) -> Vec<Position> {
    let next = |position: &Position| {
        let next = position.legal_moves().choose(random).map(|&step| position.after(step));
        let has_pawns = |next: &Position| {
            ['p', 'P'].iter().all(|&pawn| next.to_string().matches(pawn).count() > 3)
        };
        Some(next.filter(has_pawns).filter(|next| lead(next).abs() < 5).unwrap_or_default())
    };
    std::iter::successors(Some(Position::default()), next).take(count).collect()
}

/// White's, in pawns.
fn lead(position: &Position) -> i32 {
    let sign = |color| if color == Color::White { 1 } else { -1 };
    let worth = position
        .placement()
        .map(|(_, piece)| sign(piece.color()) * [1, 3, 3, 5, 9, 0][piece.kind().index()]);
    worth.sum()
}
