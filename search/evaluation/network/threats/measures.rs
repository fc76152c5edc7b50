//! Counts over the whole board, which the layer after the accumulators reads directly.
//!
//! Room to move, safe checks and passed pawns each depend on many squares at once. Accumulators learn
//! them only from billions of positions, and bitboards give them for a few instructions. What each
//! is worth is learnt: the factors here only bring them to the size of a product of two units.

use super::army::{Armies, Army};
use crate::movegen::{Bitboard, Color, Rank, attacks};
use crate::search::evaluation::network::format::MEASURES;

/// One side's.
pub type Measures = [i16; MEASURES];

impl Armies {
    /// White's, and then Black's.
    #[inline(always)]
    pub fn measures(&self) -> [Measures; 2] {
        [self.measures_of(Color::White), self.measures_of(Color::Black)]
    }

    #[inline(always)]
    fn measures_of(&self, color: Color) -> Measures {
        let (us, them) = (&self.sides[color.index()], &self.sides[(!color).index()]);
        let rivalry = Rivalry { color, us, them, occupied: self.occupied };
        let mut measures = [0; MEASURES];
        measures[..14].copy_from_slice(&rivalry.activity());
        measures[14..21].copy_from_slice(&rivalry.attack());
        measures[21..].copy_from_slice(&rivalry.pawns());
        measures
    }
}

/// Our army, of this colour, against theirs.
struct Rivalry<'armies> {
    color: Color,
    us: &'armies Army,
    them: &'armies Army,
    occupied: Bitboard,
}

impl Rivalry<'_> {
    /// How much room our pieces have.
    #[inline(always)]
    fn activity(&self) -> [i16; 14] {
        let Self { color, us, them, .. } = *self;
        let [pawns, knights, bishops, rooks, ..] = us.men;
        let [by_pawns, by_knights, by_bishops, by_rooks, by_queens, by_king] = us.attacks;
        let [against_pieces, their_knights, their_bishops, ..] = them.attacks;
        let safe = !us.all & !against_pieces & (!them.reach | us.twice);
        let (by_minors, by_majors) = (by_knights | by_bishops, by_rooks | by_queens);
        let their_half = ahead(color, Bitboard::rank(Rank::Fourth.relative_to(color)));
        let inroads = their_half & !against_pieces;
        let outposts = their_half & by_pawns & !up_from(!color, against_pieces);
        let dark = Bitboard::DARK_SQUARES;
        let bishop_colours =
            when((bishops & dark).any(), dark) | when((bishops & !dark).any(), !dark);
        [
            us.freedom[1],
            us.freedom[2],
            us.freedom[3],
            us.freedom[4],
            48 * us.cramped,
            12 * count(by_minors & safe),
            8 * count(by_majors & safe & !their_knights & !their_bishops),
            16 * count(by_minors & inroads),
            12 * count(by_majors & inroads),
            6 * count(us.reach & !them.reach | us.twice & !them.twice & !against_pieces),
            24 * count(by_king & !us.all & !them.reach),
            96 * count((knights | bishops) & outposts),
            24 * count(pawns & bishop_colours),
            64 * count(rooks & !up_from(!color, pawns)),
        ]
    }

    /// What we threaten, above all to their king.
    #[inline(always)]
    fn attack(&self) -> [i16; 7] {
        let Self { us, them, occupied, .. } = *self;
        let [_, by_knights, by_bishops, by_rooks, by_queens, _] = us.attacks;
        let [.., by_their_queens, ring] = them.attacks;
        let king = them.king();
        let (diagonals, lines) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        // A king or a queen cannot defend alone against two attackers.
        let weak = us.reach & (!them.reach | (ring | by_their_queens) & !them.twice & us.twice);
        let piece_checks = !us.all
            & (by_knights & attacks::knight(king) | by_bishops & diagonals | by_rooks & lines);
        let queen_checks = !us.all & by_queens & (diagonals | lines);
        let has_queen = us.men[4].any();
        [
            96 * count(piece_checks & weak),
            64 * count(queen_checks & weak & !by_their_queens),
            48 * count((piece_checks | queen_checks) & !weak),
            64 * count(ring & us.reach & !them.twice) * i16::from(has_queen),
            12 * count(diagonals | lines) * i16::from(has_queen),
            96 * count(them.all & weak & them.men[0]),
            128 * count(them.all & weak & !them.men[0]),
        ]
    }

    /// The health of our pawns, and how near they are to queening.
    #[inline(always)]
    fn pawns(&self) -> [i16; 11] {
        let Self { color, us, them, occupied } = *self;
        let (pawns, theirs) = (us.men[0], them.men[0]);
        let opposed = ahead(!color, theirs);
        let passed = pawns & !(opposed | beside(opposed) | ahead(!color, pawns));
        let unsupportable = pawns & !beside(up_from(color, pawns));
        let isolated = unsupportable & !beside(up_from(!color, pawns));
        let safe = !occupied & (!them.reach | us.reach & !them.attacks[0]);
        let pushes = pawns.forward(color) & safe;
        let (mut advance, mut free, mut escorted, mut unwatched) = (0, 0, 0, 0);
        for pawn in passed {
            let steps = pawn.relative_to(color).rank().index() as i16;
            let path = ahead(color, Bitboard::from(pawn));
            advance += steps * steps;
            free += steps * steps * i16::from((path & (occupied | them.reach)).is_empty());
            escorted += steps * (7 - pawn.distance(us.king()) as i16);
            unwatched += steps * pawn.distance(them.king()) as i16;
        }
        [
            48 * count(isolated),
            48 * count(unsupportable & !opposed),
            64 * count(pawns & ahead(color, pawns)),
            24 * count(pawns & (beside(pawns) | us.attacks[0])),
            24 * count(pushes),
            96 * count(attacks::pawns(color, pushes) & them.all & !theirs),
            96 * count(passed.forward(color) & safe),
            6 * advance,
            6 * free,
            4 * escorted,
            4 * unwatched,
        ]
    }
}

#[inline(always)]
fn count(squares: Bitboard) -> i16 {
    squares.count() as i16
}

#[inline(always)]
fn when(condition: bool, squares: Bitboard) -> Bitboard {
    if condition { squares } else { Bitboard::EMPTY }
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

/// Some squares, and all that lie ahead of them for a side.
#[inline(always)]
fn up_from(color: Color, Bitboard(mut squares): Bitboard) -> Bitboard {
    for distance in [8, 16, 32] {
        squares |= if color == Color::White { squares << distance } else { squares >> distance };
    }
    Bitboard(squares)
}

#[inline(always)]
fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    up_from(color, squares.forward(color))
}
