//! Where games begin.
//!
//! Most begin as real games do, since a network is best at the positions that it has seen most. The
//! others begin wildly: sound play seldom shows opposite castling, unequal material or a wrecked home.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use lucena::internals::{MOST_UNEVEN, random_opening, read_openings};
use lucena::movegen::{
    Bitboard, Color, History, PieceKind, Position, PositionBuilder, Square, Variant,
};
use lucena::search::{Book, Control, Limits, Searcher};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::data::{check_start, for_white};

/// Some material is too unequal for any opening to be even.
const ATTEMPTS: usize = 20;
const WILD_ONE_IN: u32 = 4;
/// No line of the built-in book is followed further than this.
const MOST_MAIN_LINE_PLIES: usize = 20;
/// Games from one opening differ by these plies, each chosen by a short search that misjudges.
const VARYING_PLIES: [usize; 4] = [4, 5, 6, 7];
const VARIETY: u32 = 180;

#[derive(clap::Args)]
pub struct BookFile {
    /// Begin half of the games from the positions in this file of FEN or EPD lines
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

/// The positions of the user's book, if there is one.
#[derive(Default)]
pub struct Openings(Vec<Position>);

impl BookFile {
    pub fn read(&self) -> Result<Openings> {
        let Some(path) = &self.book else { return Ok(Openings::default()) };
        let positions = read_openings(path, Variant::STANDARD).map_err(|error| anyhow!(error))?;
        for position in &positions {
            check_start(position)
                .with_context(|| format!("{}: cannot learn from {position}", path.display()))?;
        }
        Ok(Openings(positions))
    }
}

impl Openings {
    /// A position in which both sides have chances, unless the book wants otherwise.
    pub fn draw(&self, searcher: &mut Searcher, random: &mut impl Rng) -> Result<Position> {
        let attempt = |_| {
            if random.random_ratio(1, WILD_ONE_IN) {
                return wild_opening(searcher, random);
            }
            let from_book = self.0.choose(random).filter(|_| random.random_ratio(2, 3)).cloned();
            varied(from_book.unwrap_or_else(|| main_line(random)), searcher, random)
        };
        (0..ATTEMPTS).find_map(attempt).context("no even opening was found")
    }
}

/// A position anywhere along a line of the built-in book.
fn main_line(random: &mut impl Rng) -> Position {
    let (book, mut position) = (Book::built_in(), Position::default());
    for _ in 0..random.random_range(0..=MOST_MAIN_LINE_PLIES) {
        let Some(chess_move) = book.choose(&position, random.random()) else { break };
        position.make(chess_move);
    }
    position
}

/// The position after a few plausible moves, unless they swing it far towards either side.
fn varied(start: Position, searcher: &mut Searcher, random: &mut impl Rng) -> Option<Position> {
    let limits =
        Limits::depth(1).with_soft_nodes(1).with_variety(VARIETY).with_seed(random.random());
    let (mut history, mut at_first) = (History::new(start), None);
    for _ in 0..*VARYING_PLIES.choose(random)? {
        let outcome = searcher.search(&history, &limits, &Control::new(), |_| {});
        let score = for_white(outcome.score.raw() as i16, history.position().side_to_move());
        let swing = i32::from(score.abs_diff(*at_first.get_or_insert(score)));
        history.push(outcome.best_move.filter(|_| swing <= MOST_UNEVEN)?);
    }
    Some(history.position().clone())
}

fn wild_opening(searcher: &mut Searcher, random: &mut impl Rng) -> Option<Position> {
    let array = match random.random_range(0..4) {
        0 => Position::chess960_start(random.random_range(0..960))?,
        1 => castled_apart(random).build().ok()?,
        2 => imbalanced(random).build().ok()?,
        _ => Position::default(),
    };
    random_opening(&array, searcher, random)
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

/// Each side loses up to four of its pieces.
fn imbalanced(random: &mut impl Rng) -> PositionBuilder {
    let start = Position::default();
    let mut array = start.to_builder();
    for side in Color::ALL {
        let pieces = start.by_color(side) - start.by_kind(PieceKind::King);
        let lost = random.random_range(1..=4);
        for square in pieces.into_iter().sample(random, lost) {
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
            let unequal = imbalanced(&mut random).build().unwrap();
            assert!(
                Color::ALL.iter().all(|&side| (12..16).contains(&unequal.by_color(side).count()))
            );
        }
    }
}
