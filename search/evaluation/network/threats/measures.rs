//! Counts over the whole board, which the layer after the accumulators reads directly.
//!
//! Room to move, safe checks and passed pawns each depend on many squares at once. Accumulators learn
//! them only from billions of positions, and bitboards give them for a few instructions. What each
//! is worth is learnt: the factors here only bring them to the size of a product of two units.

use crate::movegen::{AttackMaps, Bitboard, Color, Rank, SideAttacks, attacks};
use crate::search::evaluation::network::format::MEASURES;

/// One side's.
pub type Measures = [i16; MEASURES];

/// White's, and then Black's.
#[inline(always)]
pub fn measures(maps: &AttackMaps) -> [Measures; 2] {
    [measures_of(maps, Color::White), measures_of(maps, Color::Black)]
}

#[inline(always)]
fn measures_of(maps: &AttackMaps, color: Color) -> Measures {
    let rivalry =
        Rivalry { color, us: maps.of(color), them: maps.of(!color), occupied: maps.occupied() };
    let mut measures = [0; MEASURES];
    measures[..14].copy_from_slice(&rivalry.activity());
    measures[14..21].copy_from_slice(&rivalry.attack());
    measures[21..].copy_from_slice(&rivalry.pawns());
    measures
}

/// Our side, of this colour, against theirs.
struct Rivalry<'maps> {
    color: Color,
    us: &'maps SideAttacks,
    them: &'maps SideAttacks,
    occupied: Bitboard,
}

impl Rivalry<'_> {
    /// How much room our pieces have.
    #[inline(always)]
    fn activity(&self) -> [i16; 14] {
        let Self { color, us, them, .. } = *self;
        let [pawns, knights, bishops, rooks, ..] = us.pieces;
        let [by_pawns, by_knights, by_bishops, by_rooks, by_queens, by_king] = us.by_kind;
        let [against_pieces, their_knights, their_bishops, ..] = them.by_kind;
        let safe = !us.occupied & !against_pieces & (!them.all | us.twice);
        let (by_minors, by_majors) = (by_knights | by_bishops, by_rooks | by_queens);
        let their_half = ahead(color, Bitboard::rank(Rank::Fourth.relative_to(color)));
        let inroads = their_half & !against_pieces;
        let outposts = their_half & by_pawns & !up_from(!color, against_pieces);
        let dark = Bitboard::DARK_SQUARES;
        let bishop_colours =
            when((bishops & dark).any(), dark) | when((bishops & !dark).any(), !dark);
        [
            us.mobility[1],
            us.mobility[2],
            us.mobility[3],
            us.mobility[4],
            48 * us.cramped_pieces,
            12 * count(by_minors & safe),
            8 * count(by_majors & safe & !their_knights & !their_bishops),
            16 * count(by_minors & inroads),
            12 * count(by_majors & inroads),
            6 * count(us.all & !them.all | us.twice & !them.twice & !against_pieces),
            24 * count(by_king & !us.occupied & !them.all),
            96 * count((knights | bishops) & outposts),
            24 * count(pawns & bishop_colours),
            64 * count(rooks & !up_from(!color, pawns)),
        ]
    }

    /// What we threaten, above all to their king.
    #[inline(always)]
    fn attack(&self) -> [i16; 7] {
        let Self { us, them, .. } = *self;
        let [_, by_knights, by_bishops, by_rooks, by_queens, _] = us.by_kind;
        let [.., by_their_queens, ring] = them.by_kind;
        let king = them.king();
        let (diagonals, lines) = (them.king_diagonals, them.king_lines);
        // A king or a queen cannot defend alone against two attackers.
        let weak = us.all & (!them.all | (ring | by_their_queens) & !them.twice & us.twice);
        let piece_checks = !us.occupied
            & (by_knights & attacks::knight(king) | by_bishops & diagonals | by_rooks & lines);
        let queen_checks = !us.occupied & by_queens & (diagonals | lines);
        let has_queen = us.pieces[4].any();
        [
            96 * count(piece_checks & weak),
            64 * count(queen_checks & weak & !by_their_queens),
            48 * count((piece_checks | queen_checks) & !weak),
            64 * count(ring & us.all & !them.twice) * i16::from(has_queen),
            12 * count(diagonals | lines) * i16::from(has_queen),
            96 * count(them.occupied & weak & them.pieces[0]),
            128 * count(them.occupied & weak & !them.pieces[0]),
        ]
    }

    /// The health of our pawns, and how near they are to queening.
    #[inline(always)]
    fn pawns(&self) -> [i16; 11] {
        let Self { color, us, them, occupied } = *self;
        let (pawns, theirs) = (us.pieces[0], them.pieces[0]);
        let opposed = ahead(!color, theirs);
        let passed = pawns & !(opposed | beside(opposed) | ahead(!color, pawns));
        let unsupportable = pawns & !beside(up_from(color, pawns));
        let isolated = unsupportable & !beside(up_from(!color, pawns));
        let safe = !occupied & (!them.all | us.all & !them.by_kind[0]);
        let pushes = pawns.forward(color) & safe;
        let (mut advance, mut free, mut escorted, mut unwatched) = (0, 0, 0, 0);
        for pawn in passed {
            let steps = pawn.relative_to(color).rank().index() as i16;
            let path = ahead(color, Bitboard::from(pawn));
            advance += steps * steps;
            free += steps * steps * i16::from((path & (occupied | them.all)).is_empty());
            escorted += steps * (7 - pawn.distance(us.king()) as i16);
            unwatched += steps * pawn.distance(them.king()) as i16;
        }
        [
            48 * count(isolated),
            48 * count(unsupportable & !opposed),
            64 * count(pawns & ahead(color, pawns)),
            24 * count(pawns & (beside(pawns) | us.by_kind[0])),
            24 * count(pushes),
            96 * count(attacks::pawns(color, pushes) & them.occupied & !theirs),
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
