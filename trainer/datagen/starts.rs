//! Where games begin. Play from the usual start alone seldom shows opposite castling or unlike armies.

use anyhow::{Context, Result};
use lucena::internals::random_opening;
use lucena::movegen::{Bitboard, Color, PieceKind, Position, PositionBuilder, Square};
use lucena::search::Searcher;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

/// Some armies are too unequal for any opening to be even.
const ATTEMPTS: usize = 20;

/// A position after a few random moves, in which both sides have chances.
pub fn random_start(searcher: &mut Searcher, random: &mut impl Rng) -> Result<Position> {
    let attempt = |_| {
        let array = match random.random_range(0..8) {
            0 => Position::chess960_start(random.random_range(0..960))?,
            1 => castled_apart(random).build().ok()?,
            2 => unlike_armies(random).build().ok()?,
            _ => Position::default(),
        };
        random_opening(&array, searcher, random)
    };
    (0..ATTEMPTS).find_map(attempt).context("no even opening was found")
}

/// Each king and its rook change places with what stands where they would castle to.
fn castled_apart(random: &mut impl Rng) -> PositionBuilder {
    const KINGSIDE: [[Square; 2]; 2] = [[Square::E1, Square::G1], [Square::H1, Square::F1]];
    const QUEENSIDE: [[Square; 2]; 2] = [[Square::E1, Square::C1], [Square::A1, Square::D1]];
    let start = Position::default();
    let mut array = start.to_builder();
    array.castling_rooks(Bitboard::EMPTY);
    let wings = if random.random() { [KINGSIDE, QUEENSIDE] } else { [QUEENSIDE, KINGSIDE] };
    for (side, wing) in Color::ALL.into_iter().zip(wings) {
        for [one, other] in wing.map(|pair| pair.map(|square| square.relative_to(side))) {
            for (from, to) in [(one, other), (other, one)] {
                array.piece(to, start.piece_at(from).expect("the back ranks are full"));
            }
        }
    }
    array
}

/// Each side loses up to four of its men.
fn unlike_armies(random: &mut impl Rng) -> PositionBuilder {
    let start = Position::default();
    let mut array = start.to_builder();
    for side in Color::ALL {
        let men = start.by_color(side) - start.by_kind(PieceKind::King);
        let lost = random.random_range(1..=4);
        for square in men.into_iter().sample(random, lost) {
            array.remove(square);
        }
    }
    array
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn the_special_arrays_are_legal_and_what_their_names_say() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..20 {
            let castled = castled_apart(&mut random).build().unwrap();
            let mut files = Color::ALL.map(|side| castled.king(side).file().to_char());
            files.sort();
            assert_eq!(files, ['c', 'g']);
            let unlike = unlike_armies(&mut random).build().unwrap();
            assert!(
                Color::ALL.iter().all(|&side| (12..16).contains(&unlike.by_color(side).count()))
            );
        }
    }
}
