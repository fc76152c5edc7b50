//! Piece-square values built from a few rules of thumb.
//!
//! Tuning starts from them, and the weak levels play with them. They are frozen: changing one would
//! change every level's strength.

use super::piece_square::PieceSquareTables;

/// Brings the values to about the scale of the fitted evaluations, which the margins are set for.
const RAW_UNITS_PER_CENTIPAWN: i16 = 2;

/// A piece is worth its material, plus a value for its file, plus a value for its rank.
struct Shape {
    material: i16,
    files: [i16; 8],
    ranks: [i16; 8],
}

const fn shape(material: i16, files: [i16; 8], ranks: [i16; 8]) -> Shape {
    Shape { material, files, ranks }
}

/// From pawn to king: the middlegame's shape, then the endgame's.
#[rustfmt::skip]
const SHAPES: [[Shape; 2]; 6] = [
    // Pawns take the centre early, and run late.
    [shape(80,  [-12,  -2,  -2,   6,   8,   6,   6, -12], [  0,  -4,  -4,   2,  10,  28,  80,   0]),
     shape(105, [  4,   4,  -2,  -6,  -4,  -2,   0,  -2], [  0,  -2,  -6,   0,  18,  70, 140,   0])],
    // A knight on the rim is dim.
    [shape(330, [-32, -10,   0,   8,   8,   4,  -4, -24], [-22, -10,   2,  12,  26,  36,  10, -50]),
     shape(320, [-26, -10,   4,  12,  12,   4, -10, -26], [-28, -12,   0,  14,  16,   8,  -6, -24])],
    // Bishops leave the back rank.
    [shape(350, [-12,   4,   2,   2,   2,   0,   6, -10], [-18,   6,   8,   8,  10,  14,  -4, -30]),
     shape(345, [-12,  -4,   2,   6,   6,   2,  -4, -12], [-14,  -8,   2,   6,   8,   4,   0,  -4])],
    // Rooks want the centre files and the seventh rank.
    [shape(460, [-10,  -6,   2,  10,  10,   6,  -2, -12], [ -2, -16, -14, -10,   4,  18,  30,  24]),
     shape(580, [  0,   2,   2,   0,  -2,  -2,   0,  -6], [-10, -10,  -6,   2,   8,  10,  14,  12])],
    // The queen waits, then centralises.
    [shape(980, [ -8,  -4,   0,   2,   2,   0,   2,   2], [ -2,   4,   0,  -2,  -2,   6,   0,   0]),
     shape(1060,[-20,  -8,   4,  12,  14,   8,  -4, -14], [-40, -24,  -2,  14,  24,  22,  22,  12])],
    // The king hides, then walks to the centre.
    [shape(0,   [ 18,  36,   8, -34, -16, -22,  36,  20], [ 10,  -8, -44, -70, -80, -80, -80, -80]),
     shape(0,   [-32, -10,   4,  12,  12,   8,  -8, -32], [-40, -10,   4,  16,  26,  30,  18, -20])],
];

/// The tables that the shapes add up to.
pub static STARTING_VALUES: PieceSquareTables = {
    let mut tables = [[[0; 2]; 64]; 6];
    let mut index = 0;
    while index < 6 * 64 * 2 {
        let (kind, square, phase) = (index / 128, index / 2 % 64, index % 2);
        let Shape { material, files, ranks } = &SHAPES[kind][phase];
        tables[kind][square][phase] =
            RAW_UNITS_PER_CENTIPAWN * (*material + files[square % 8] + ranks[square / 8]);
        index += 1;
    }
    tables
};
