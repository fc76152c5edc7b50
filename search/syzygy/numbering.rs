//! The ways in which the format numbers the placements of a few pieces.
//!
//! The "diagonal" here is a1-h8, and the "triangle" is a1-d1-d4. Without pawns, the symmetries of
//! the board bring the first piece into the triangle. With pawns there is only one symmetry, which
//! brings the leading pawn to the files a to d.

use once_cell::sync::Lazy;

use super::MAX_PIECES;
use crate::movegen::{Bitboard, File, Rank, Square};

/// The triangle in the format's order: six squares below the diagonal, then four on it.
const TRIANGLE: [Square; 10] = {
    use Square as S;
    [S::B1, S::C1, S::D1, S::C2, S::D2, S::D3, S::A1, S::B2, S::C3, S::D4]
};
const SQUARES_BELOW_DIAGONAL: u64 = 28;

/// The legal placements of two kings, with symmetries removed.
pub(super) const KING_PAIRS: u64 = 462;

/// The placements of three different pieces, by how many of them, counted from the first, stand on
/// the diagonal.
const TRIO_CASES: [u64; 4] =
    [6 * 63 * 62, 4 * SQUARES_BELOW_DIAGONAL * 62, 4 * 7 * SQUARES_BELOW_DIAGONAL, 4 * 7 * 6];
pub(super) const TRIOS: u64 = TRIO_CASES[0] + TRIO_CASES[1] + TRIO_CASES[2] + TRIO_CASES[3];

/// The ways to choose `chosen` of `available` squares.
pub(super) fn choose(available: usize, chosen: usize) -> u64 {
    static PASCAL: [[u64; MAX_PIECES]; 65] = {
        let mut rows = [[0; MAX_PIECES]; 65];
        rows[0][0] = 1;
        let mut row = 1;
        while row < rows.len() {
            rows[row][0] = 1;
            let mut column = 1;
            while column < MAX_PIECES {
                rows[row][column] = rows[row - 1][column - 1] + rows[row - 1][column];
                column += 1;
            }
            row += 1;
        }
        rows
    };
    PASCAL[available][chosen]
}

/// The number of a set among all sets of its size, given its members in rising order.
pub(super) fn combination(members: impl Iterator<Item = usize>) -> u64 {
    members.enumerate().map(|(smaller, member)| choose(member, smaller + 1)).sum()
}

/// A square's number among the squares that are not `taken`.
pub(super) fn among_free(square: Square, taken: Bitboard) -> usize {
    let before = Bitboard(Bitboard::from(square).0 - 1);
    square.index() - (taken & before).count() as usize
}

pub(super) fn is_on_diagonal(square: Square) -> bool {
    square.rank().index() == square.file().index()
}

pub(super) fn is_above_diagonal(square: Square) -> bool {
    square.rank().index() > square.file().index()
}

fn in_triangle(square: Square) -> Option<usize> {
    TRIANGLE.iter().position(|&candidate| candidate == square)
}

/// From 0 for b1 to 27 for h7.
fn below_diagonal(square: Square) -> u64 {
    let rank = square.rank().index();
    (square.index() - (rank + 1) * (rank + 2) / 2) as u64
}

/// The number of two kings. The first is in the triangle, and if it is on the diagonal the second
/// is not above it.
pub(super) fn king_pair(first: Square, second: Square) -> Option<u64> {
    static NUMBERS: Lazy<[[u16; 64]; 10]> = Lazy::new(|| {
        let mut pairs: Vec<(usize, Square)> = (0..TRIANGLE.len())
            .flat_map(|first| Bitboard::FULL.into_iter().map(move |second| (first, second)))
            .filter(|&(first, second)| TRIANGLE[first].distance(second) > 1)
            .filter(|&(first, second)| {
                !(is_on_diagonal(TRIANGLE[first]) && is_above_diagonal(second))
            })
            .collect();
        // Pairs with both kings on the diagonal come last.
        pairs.sort_by_key(|&(first, second)| {
            is_on_diagonal(TRIANGLE[first]) && is_on_diagonal(second)
        });
        let mut numbers = [[0; 64]; 10];
        for (number, (first, second)) in (0..).zip(pairs) {
            numbers[first][second.index()] = number;
        }
        numbers
    });
    Some(NUMBERS[in_triangle(first)?][second.index()].into())
}

/// The number of three different pieces. The first is in the triangle, and the first that is off
/// the diagonal is below it.
pub(super) fn trio(squares @ [first, second, third]: [Square; 3]) -> Option<u64> {
    let second_free = among_free(second, first.into()) as u64;
    let third_free = among_free(third, Bitboard::from(first) | second) as u64;
    // Squares of the diagonal are numbered along it, leaving out those of earlier pieces.
    let along = |piece: usize| {
        let passed = squares[..piece].iter().filter(|&&earlier| earlier < squares[piece]).count();
        (squares[piece].rank().index() - passed) as u64
    };
    let case = squares.into_iter().take_while(|&square| is_on_diagonal(square)).count();
    let within_case = match case {
        0 => (in_triangle(first)? as u64 * 63 + second_free) * 62 + third_free,
        1 => (along(0) * SQUARES_BELOW_DIAGONAL + below_diagonal(second)) * 62 + third_free,
        2 => (along(0) * 7 + along(1)) * SQUARES_BELOW_DIAGONAL + below_diagonal(third),
        _ => (along(0) * 7 + along(1)) * 6 + along(2),
    };
    Some(TRIO_CASES[..case].iter().sum::<u64>() + within_case)
}

/// From 0 for the a-file and the h-file to 3 for the centre files.
pub(super) fn files_from_edge(square: Square) -> usize {
    square.file().index().min(7 - square.file().index())
}

/// A pawn's claim to lead: 47 on a2, 46 on h2, 45 on a3, and so on inwards to 0 on e7.
///
/// It is also the number of squares that are left for the pawns that it leads.
pub(super) fn precedence(pawn: Square) -> usize {
    let ranks_advanced = pawn.rank().index() - 1;
    47 - 12 * files_from_edge(pawn) - 2 * ranks_advanced - usize::from(pawn.file() > File::D)
}

/// The placements of `count` pawns whose leader is on `file`, on a rank before `end`.
pub(super) fn pawn_placements(count: usize, file: File, end: Rank) -> u64 {
    let leaders = Rank::ALL[1..end.index()].iter().map(|&rank| Square::new(file, rank));
    leaders.map(|leader| choose(precedence(leader), count - 1)).sum()
}

/// The number of one side's pawns among the placements with the leader on the same file.
pub(super) fn leading_pawns(pawns: &mut [Square]) -> Option<u64> {
    pawns.sort_unstable_by_key(|&pawn| precedence(pawn));
    let (leader, followers) = pawns.split_last()?;
    let earlier = pawn_placements(pawns.len(), leader.file(), leader.rank());
    Some(earlier + combination(followers.iter().map(|&pawn| precedence(pawn))))
}
