use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::dispatch;

use super::*;
use crate::movegen::{Piece, PieceKind, SimdLevel, Square};

const FENS: [&str; 3] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w - - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/2NP1N2/PPP1QPPP/R4RK1 w - - 0 1",
];

fn placement(fen: &str) -> Vec<Placed> {
    let position: Position = fen.parse().unwrap();
    let placed = |square| Some((position.piece_at(square)?, square));
    position.occupied().into_iter().filter_map(placed).collect()
}

fn read(placement: &[Placed]) -> (Features, [Measures; 2]) {
    dispatch!(SimdLevel::chosen().level(), simd => read_placement(simd, placement.iter().copied()))
}

fn measures(placement: &[Placed]) -> [Measures; 2] {
    read(placement).1
}

fn inputs(placement: &[Placed], side: Color) -> BTreeSet<usize> {
    let king = placement.iter().find(|placed| placed.0 == Piece::new(side, PieceKind::King));
    let perspective = Perspective::new(side, king.unwrap().1);
    read(placement).0.iter().map(|&feature| perspective.input(feature)).collect()
}

#[test]
fn neither_colour_nor_wing_changes_what_a_side_sees() {
    let turned = |square: Square, bits| Square::from_low_bits(square.index() as u32 ^ bits);
    for board in FENS.map(placement) {
        let swap = |&(piece, square): &Placed| {
            (Piece::new(!piece.color(), piece.kind()), turned(square, 56))
        };
        let swapped: Vec<_> = board.iter().map(swap).collect();
        let mirrored: Vec<_> = board.iter().map(|&(piece, at)| (piece, turned(at, 7))).collect();
        for side in Color::ALL {
            assert_eq!(inputs(&board, side), inputs(&swapped, !side));
            assert_eq!(inputs(&board, side), inputs(&mirrored, side));
            assert_eq!(measures(&board)[side.index()], measures(&swapped)[(!side).index()]);
        }
        assert_eq!(measures(&board), measures(&mirrored));
    }
}

#[test]
fn two_pawns_have_an_input_of_their_own_if_at_most_a_file_apart() {
    let kings = placement("k7/8/8/8/8/8/8/K7 w - - 0 1");
    let on_every_square = |pawn| (8..56).map(move |index| (pawn, Square::from_low_bits(index)));
    let pawns: Vec<_> =
        [Piece::WhitePawn, Piece::BlackPawn].into_iter().flat_map(on_every_square).collect();
    let mut owners = BTreeMap::new();
    for &one in &pawns {
        for &other in pawns.iter().filter(|other| one.1.index() < other.1.index()) {
            let mut on = inputs(&[kings[0], kings[1], one, other], Color::White);
            let of_pairs = on.split_off(&features::FIRST_PAIR);
            let are_near = one.1.file().index().abs_diff(other.1.file().index()) <= 1;
            assert_eq!(of_pairs.len(), usize::from(are_near));
            assert!(of_pairs.into_iter().all(|input| owners.insert(input, (one, other)).is_none()));
        }
    }
}

#[test]
fn pawns_are_measured_as_a_player_would_count_them() {
    // White's a-pawns are doubled. They are isolated, like d6, a passer whose path Black's king guards.
    let [white, _] = measures(&placement("4k3/p5p1/3P4/8/8/P5P1/P6P/6K1 w - - 0 1"));
    let [isolated, _, doubled, connected, .., advance, free, escorted, unwatched] = white[21..]
    else {
        unreachable!()
    };
    assert_eq!([isolated / 48, doubled / 64, connected / 24], [3, 1, 1]);
    // The passer is five ranks up, five steps from its own king and two from the other.
    assert_eq!([advance / 6, free, escorted / 4, unwatched / 4], [25, 0, 5 * (7 - 5), 5 * 2]);
}

#[test]
fn a_check_is_safe_only_on_a_square_that_is_not_guarded() {
    // The knight checks from e7 or f6, and the pawn guards f6. A rook on e8 guards e7 too.
    for (back_rank, expected) in [("6k1", [1, 1]), ("4r1k1", [0, 2])] {
        let [white, _] = measures(&placement(&format!("{back_rank}/6p1/8/3N4/8/8/8/K7 w - - 0 1")));
        assert_eq!([white[14] / 96, white[16] / 48], expected);
    }
}
