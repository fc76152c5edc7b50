//! Perft at each vector level and with the plain generator, beside cozy-chess.
//!
//! docs/benchmarks.md says how to give cozy-chess its fastest build.
#![allow(missing_docs)]

use std::hint::black_box;
use std::time::Duration;

use cozy_chess::Board;
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use lucena::internals::{SimdLevel, perft_at_level};
use lucena::movegen::Position;
use lucena::movegen::perft::Perft;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// A name, a position, a depth and the published count. The deep ones take minutes with the slower
/// counters, so they run only when `LUCENA_BENCH_DEEP` is set.
type Case = (&'static str, &'static str, u32, u64);

const QUICK: [Case; 2] = [("start", START, 6, 119_060_324), ("kiwipete", KIWIPETE, 5, 193_690_690)];
const DEEP: [Case; 2] =
    [("start", START, 7, 3_195_901_860), ("kiwipete", KIWIPETE, 6, 8_031_647_685)];

/// Counts the last ply without playing it, as ours does.
fn cozy_perft(board: &Board, depth: u32) -> u64 {
    let mut count = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            count += moves.len() as u64;
            false
        });
        return count;
    }
    board.generate_moves(|moves| {
        for chess_move in moves {
            let mut child = board.clone();
            child.play_unchecked(chess_move);
            count += cozy_perft(&child, depth - 1);
        }
        false
    });
    count
}

fn perft(criterion: &mut Criterion) {
    let cases = if std::env::var_os("LUCENA_BENCH_DEEP").is_some() { DEEP } else { QUICK };
    for (name, fen, depth, nodes) in cases {
        let mut group = criterion.benchmark_group(format!("perft/{name}-{depth}"));
        group.throughput(Throughput::Elements(nodes));
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(2));

        let board: Board = fen.parse().unwrap();
        group.bench_function("cozy-chess", |bencher| {
            bencher.iter(|| assert_eq!(cozy_perft(black_box(&board), depth), nodes));
        });

        let position: Position = fen.parse().unwrap();
        let lanes =
            SimdLevel::available().into_iter().map(|level| (level.name(), perft_at_level(level)));
        for (method, perft) in lanes.chain([("plain", Perft::new().plain())]) {
            group.bench_function(method, |bencher| {
                bencher.iter(|| assert_eq!(perft.count(black_box(&position), depth), Ok(nodes)));
            });
        }
        group.finish();
    }
}

criterion_group!(benches, perft);
criterion_main!(benches);
