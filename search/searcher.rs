//! The one door to the search.

use std::thread;

use fearless_simd::dispatch;

use super::evaluation::Evaluator;
use super::evaluation::network::NetworkEvaluator;
use super::evaluation::piece_square::PieceSquareEvaluator;
use super::evaluation::starting_values::STARTING_VALUES;
use super::score::{DRAW, MATE};
use super::table::Table;
use super::time::TimeKeeper;
use super::tree::{Memory, Supervisor, Task, Worker};
use super::{Bound, Control, Evaluation, Limits, Line, Outcome, Report, Score, Statistics};
use crate::movegen::{AllocationError, History, Move, Position, SimdLevel};

/// The size of a new searcher's hash table.
pub const DEFAULT_HASH_MEGABYTES: usize = 16;

/// The most threads that one search uses.
pub const MAX_THREADS: usize = 1024;

/// A helper's stack: ample for the deepest line, even in a build without optimisation.
const HELPER_STACK_BYTES: usize = 16 << 20;

/// Chooses moves. It keeps its hash table and histories from one search to the next.
///
/// With one thread and no limit of time, the same calls give the same results on every machine.
pub struct Searcher {
    table: Table,
    /// One for each thread. The first is the calling thread's.
    memories: Vec<Memory>,
    evaluation: Evaluation,
    simd: SimdLevel,
}

impl Searcher {
    /// A searcher at full strength, with one thread and a hash table of the default size.
    pub fn new() -> Self {
        Self {
            table: Table::new(DEFAULT_HASH_MEGABYTES)
                .expect("the default hash table fits in memory"),
            memories: vec![Memory::default()],
            evaluation: Evaluation::default(),
            simd: SimdLevel::chosen(),
        }
    }

    /// Replaces the hash table with an empty one of at least 1 MB, unless it has that size already.
    ///
    /// The memory is touched here, so that a search never waits for it. On failure the old table stays.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> Result<(), AllocationError> {
        if megabytes.max(1) != self.hash_megabytes() {
            self.table = Table::new(megabytes)?;
        }
        Ok(())
    }

    /// The size of the hash table.
    pub fn hash_megabytes(&self) -> usize {
        self.table.megabytes()
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`].
    pub fn set_threads(&mut self, threads: usize) {
        self.memories.resize_with(threads.clamp(1, MAX_THREADS), Memory::default);
    }

    /// Chooses the evaluation. A change forgets what was learnt with the old one.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        if evaluation != self.evaluation {
            self.evaluation = evaluation;
            self.clear();
        }
    }

    pub(crate) fn set_simd_level(&mut self, simd: SimdLevel) {
        self.simd = simd;
    }

    /// Forgets everything learnt, as for a new game.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// The evaluation of a position for the side to move, with no search.
    pub fn evaluate(&self, position: &Position) -> Score {
        Score(dispatch!(self.simd.level(), simd => match &self.evaluation {
            Evaluation::Network(network) => {
                NetworkEvaluator::new(network, position).evaluate(simd, position)
            }
            Evaluation::PieceSquare => {
                PieceSquareEvaluator::new(&STARTING_VALUES, position).evaluate(simd, position)
            }
        }))
    }

    /// Searches the last position of `history`, on the calling thread and any helpers.
    ///
    /// It returns when a limit is reached or `control` stops it, and always reports a scored line
    /// first. A position that could be claimed as a draw is searched like any other.
    pub fn search(
        &mut self,
        history: &History,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(Report<'_>),
    ) -> Outcome {
        self.search_reporting_to(history, limits, control, &mut on_report)
    }

    /// Not generic, so that the search is compiled once however many callers it has.
    fn search_reporting_to(
        &mut self,
        history: &History,
        limits: &Limits,
        control: &Control,
        on_report: &mut dyn FnMut(Report<'_>),
    ) -> Outcome {
        let time = TimeKeeper::start(limits, control);
        let position = history.position();
        let moves = moves_to_search(position, limits);
        if moves.is_empty() {
            return finished_game(position, on_report);
        }

        self.table.begin_search();
        let task = Task {
            root: history,
            moves: &moves,
            limits,
            control,
            table: &self.table,
            nodes: 0.into(),
            tablebase_hits: 0.into(),
            finished: false.into(),
        };
        let crew = Crew { task: &task, simd: self.simd, memories: &mut self.memories };
        let supervisor = Supervisor::new(time, on_report);
        match &self.evaluation {
            Evaluation::Network(network) => {
                crew.run(supervisor, || NetworkEvaluator::new(network, position))
            }
            Evaluation::PieceSquare => {
                crew.run(supervisor, || PieceSquareEvaluator::new(&STARTING_VALUES, position))
            }
        }
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

/// The threads of one search.
struct Crew<'search> {
    task: &'search Task<'search>,
    simd: SimdLevel,
    memories: &'search mut [Memory],
}

impl<'search> Crew<'search> {
    /// Lazy SMP: helpers search the same root, and help only by what they leave in the hash table.
    fn run<E: Evaluator>(
        self,
        supervisor: Supervisor<'search>,
        evaluator: impl Fn() -> E + Sync,
    ) -> Outcome {
        let Self { task, simd, memories } = self;
        let work = |memory: &'search mut Memory, supervisor| {
            let worker = Worker::new(task, memory, evaluator(), supervisor);
            dispatch!(simd.level(), simd => worker.deepen(simd))
        };
        let (own_memory, helper_memories) = memories.split_first_mut().expect("there is a thread");
        thread::scope(|scope| {
            // Set on a panic too, or the scope would wait for the helpers for ever.
            let _finish = task.finish_on_drop();
            for memory in helper_memories {
                let builder = thread::Builder::new().stack_size(HELPER_STACK_BYTES);
                // If the system has no more threads to give, those that it gave will do.
                if task.control.is_stopped()
                    || builder.spawn_scoped(scope, || work(memory, None)).is_err()
                {
                    break;
                }
            }
            work(own_memory, Some(supervisor)).expect("the supervised thread has an outcome")
        })
    }
}

fn moves_to_search(position: &Position, limits: &Limits) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    if moves.iter().any(|chess_move| limits.search_moves.contains(chess_move)) {
        moves.retain(|chess_move| limits.search_moves.contains(chess_move));
    }
    moves
}

/// The result for a position with no legal move.
fn finished_game(position: &Position, on_report: &mut dyn FnMut(Report<'_>)) -> Outcome {
    let score = match position.variant_winner() {
        Some(winner) if winner == position.side_to_move() => MATE,
        _ if position.is_stalemate() => DRAW,
        _ => -MATE,
    };
    let lines = vec![Line {
        depth: 0,
        selective_depth: 0,
        score: Score(score),
        bound: Bound::Exact,
        moves: Vec::new(),
    }];
    on_report(Report::Lines { lines: &lines, statistics: Statistics::default() });
    Outcome::new(lines, Statistics::default())
}
