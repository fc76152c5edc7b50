//! A fixed search, whose node count identifies a build's behaviour and whose speed measures it.

use super::{Control, Limits, Searcher, Statistics};
use crate::movegen::{History, Position};

/// The depth at which the bench takes a few seconds.
pub const BENCH_DEPTH: u32 = 15;

/// Openings given by their moves, so that they have a history.
const OPENINGS: [&str; 6] = [
    "",
    "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8",
    "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3 a7a6 c1e3 e7e5 d4b3 c8e6 f2f3",
    "d2d4 g8f6 c2c4 g7g6 b1c3 f8g7 e2e4 d7d6 g1f3 e8g8 f1e2 e7e5 e1g1 b8c6 d4d5 c6e7",
    "d2d4 d7d5 c2c4 c7c6 g1f3 g8f6 b1c3 e7e6 c1g5 d5c4 e2e4 b7b5 e4e5 h7h6 g5h4 g7g5",
    "e2e4 e7e6 d2d4 d7d5 b1c3 f8b4 e4e5 c7c5 a2a3 b4c3 b2c3 g8e7 d1g4",
];

/// Middlegames and endings.
const POSITIONS: [&str; 14] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
    "2rq1rk1/pb2bppp/1p2pn2/4N3/3P4/P1B5/1P2QPPP/1B1R1RK1 w - - 2 19",
    "2kr3r/ppq2pp1/2pbpn1p/7P/3P4/3Q1N2/PPPB1PP1/1K1R3R b - - 3 17",
    "r1b2rk1/2q1b1pp/p2ppn2/1p6/3BP3/2NB1Q2/PPP3PP/R4R1K w - - 0 16",
    "3r2k1/1p3pp1/p1n1q2p/3p4/3P2P1/P1N1Q2P/1P3P2/2R3K1 w - - 1 27",
    "2r3k1/5p1p/p2p2p1/1p1Pb3/4P3/1P3BP1/P4RKP/8 b - - 0 31",
    "6k1/1q3pp1/4p2p/3pP3/3P1Q1P/6P1/5PK1/8 w - - 6 41",
    "8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 b - - 2 44",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "8/4kp2/1p2p1p1/p2nP2p/P4P1P/1P3BP1/4K3/8 w - - 0 40",
    "8/pp3k2/2p3p1/3p1p1p/3P1P1P/1P2K1P1/P1P5/8 w - - 0 34",
    "8/3b2k1/5p2/1p2p1p1/1P2P1P1/2N2PK1/8/8 b - - 10 52",
    "8/8/4k3/3r4/8/2Q5/4K3/8 w - - 0 70",
];

/// Searches each bench position to `depth` from a cleared state, and returns the total work.
///
/// `on_position` hears of each position as it is finished. If `control` stops it, the total is partial.
pub fn bench(
    searcher: &mut Searcher,
    depth: u32,
    control: &Control,
    mut on_position: impl FnMut(&Position, Statistics),
) -> Statistics {
    let openings = OPENINGS.iter().map(|moves| {
        let mut history = History::default();
        for text in moves.split_whitespace() {
            history.push(history.position().parse_uci(text).expect("a bench move is legal"));
        }
        history
    });
    let positions =
        POSITIONS.iter().map(|fen| History::new(fen.parse().expect("a bench FEN is valid")));

    let mut total = Statistics::default();
    for history in openings.chain(positions) {
        searcher.clear();
        let outcome = searcher.search(&history, &Limits::depth(depth), control, |_| {});
        if control.is_stopped() {
            break;
        }
        on_position(history.position(), outcome.statistics);
        total.nodes += outcome.statistics.nodes;
        total.time += outcome.statistics.time;
    }
    searcher.clear();
    total
}
