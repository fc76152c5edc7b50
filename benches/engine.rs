//! The engine's parts: generation, make and unmake, evaluation and search.
#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use lucena::internals::{SimdLevel, bench, evaluations_along, set_simd_level};
use lucena::movegen::{History, Position};
use lucena::search::{Control, Evaluation, Network, Searcher};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA_GAME: &str = "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 \
    b1c3 c7c6 c1g5 b7b5 c3b5 c6b5 c4b5 b8d7 e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8 d1d8";

const SEARCH_DEPTH: u32 = 9;

fn evaluations() -> [(&'static str, Evaluation); 2] {
    [
        ("network", Evaluation::Network(Network::embedded())),
        ("piece-square", Evaluation::PieceSquare),
    ]
}

fn generation(criterion: &mut Criterion) {
    let position: Position = KIWIPETE.parse().unwrap();
    let board: cozy_chess::Board = KIWIPETE.parse().unwrap();
    let mut group = criterion.benchmark_group("generation");
    group.bench_function("pseudo-legal", |bencher| {
        bencher.iter(|| black_box(&position).pseudo_legal_moves().len())
    });
    group.bench_function("tactical", |bencher| {
        bencher.iter(|| black_box(&position).pseudo_legal_tactical_moves().len())
    });
    group.bench_function("quiet", |bencher| {
        bencher.iter(|| black_box(&position).pseudo_legal_quiet_moves().len())
    });
    group.bench_function("legal", |bencher| {
        bencher.iter(|| black_box(&position).legal_moves().len())
    });
    group.bench_function("cozy-chess", |bencher| {
        bencher.iter(|| {
            black_box(&board).generate_moves(|moves| {
                moves.into_iter().for_each(|chess_move| _ = black_box(chess_move));
                false
            })
        });
    });
}

fn single_moves(criterion: &mut Criterion) {
    let mut position: Position = KIWIPETE.parse().unwrap();
    let moves = position.legal_moves();
    let mut group = criterion.benchmark_group("moves");
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function("is pseudo-legal", |bencher| {
        bencher.iter(|| {
            moves.iter().filter(|&&each| black_box(&position).is_pseudo_legal(each)).count()
        })
    });
    group.bench_function("keeps king safe", |bencher| {
        bencher.iter(|| {
            moves.iter().filter(|&&each| black_box(&position).keeps_king_safe(each)).count()
        })
    });
    group.bench_function("make and unmake", |bencher| {
        bencher.iter(|| {
            for &chess_move in &moves {
                let undo = position.make(chess_move);
                black_box(&mut position).unmake(&undo);
            }
        });
    });
}

fn evaluation(criterion: &mut Criterion) {
    let mut game = History::default();
    for text in OPERA_GAME.split_whitespace() {
        game.push(game.position().parse_uci(text).unwrap());
    }
    let mut group = criterion.benchmark_group("evaluation");
    group.throughput(Throughput::Elements(2 * game.plies().len() as u64));
    for (name, evaluation) in evaluations() {
        for level in SimdLevel::available() {
            group.bench_function(format!("{name}/{level}"), |bencher| {
                bencher.iter(|| evaluations_along(&evaluation, level, black_box(&game), 1));
            });
        }
    }
}

fn search(criterion: &mut Criterion) {
    let run_bench =
        |searcher: &mut Searcher| bench(searcher, SEARCH_DEPTH, &Control::new(), |_, _| {});
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10);
    for (name, evaluation) in evaluations() {
        let mut searcher = Searcher::new();
        searcher.set_evaluation(evaluation);
        group.throughput(Throughput::Elements(run_bench(&mut searcher).nodes));
        for level in SimdLevel::available() {
            set_simd_level(&mut searcher, level);
            group.bench_function(format!("{name}/{level}"), |bencher| {
                // The bench's own time leaves out the clearing of tables between positions.
                bencher.iter_custom(|runs| (0..runs).map(|_| run_bench(&mut searcher).time).sum());
            });
        }
    }
}

criterion_group!(benches, generation, single_moves, evaluation, search);
criterion_main!(benches);
