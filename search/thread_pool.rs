//! The threads of a search, and what they keep between searches.

use std::hint::black_box;
use std::{panic, thread};

use fearless_simd::dispatch;

use super::choices::classify;
use super::evaluation::correction::Corrections;
use super::evaluation::{Evaluator, Scale};
use super::stack::{STACK_BYTES, Stack};
use super::time::TimeKeeper;
use super::transposition::TranspositionTable;
use super::tree::{Finish, OnReport, Supervisor, Task, ThreadData, Worker};
use super::{Control, Limits, Outcome, Report, Tablebases};
use crate::movegen::{History, Move, SimdLevel};

/// What a helper may allocate beside its stack.
const HELPER_HEAP_BYTES: usize = 8 << 20;

/// A position that has a legal move, and how to search it.
pub struct Request<'search> {
    pub history: &'search History,
    /// The moves that the limits allow.
    pub moves: Vec<Move>,
    /// What to add to the raw scores of some of them.
    pub bonuses: &'search [(Move, i32)],
    pub limits: &'search Limits,
    pub has_solver: bool,
    pub scale: Scale,
    pub control: &'search Control,
    pub tablebases: Option<&'search Tablebases>,
    pub simd: SimdLevel,
}

pub struct ThreadPool {
    pub table: TranspositionTable,
    corrections: Corrections,
    stack: Stack,
    own_data: ThreadData,
    /// One for each helper, which makes it when it first runs.
    helper_data: Vec<Option<ThreadData>>,
}

impl ThreadPool {
    /// One thread, with a table so small that failing to get it is like failing any allocation.
    pub fn new(megabytes: usize) -> Self {
        let table = TranspositionTable::new(megabytes).expect("a small hash table fits in memory");
        let stack = Stack::new();
        let (corrections, own_data) = Default::default();
        Self { table, corrections, stack, own_data, helper_data: Vec::new() }
    }

    pub fn set_helpers(&mut self, helpers: usize) {
        self.helper_data.resize_with(helpers, || None);
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.corrections.clear();
        self.own_data.clear();
        self.helper_data.iter_mut().flatten().for_each(ThreadData::clear);
    }

    /// Lazy SMP: helpers search the same root. They help by what they leave in the hash table and
    /// the corrections, and at the end they vote.
    pub fn run<E: Evaluator>(
        &mut self,
        request: Request,
        (time, on_report): (TimeKeeper, &mut OnReport),
        evaluator: &(dyn Fn() -> E + Sync),
    ) -> Outcome {
        let Request {
            history,
            moves,
            bonuses,
            limits,
            has_solver,
            scale,
            control,
            tablebases,
            simd,
        } = request;
        let (mut choices, probe_below) = classify(history, moves, limits, tablebases);
        for choice in &mut choices {
            let own = bonuses.iter().find(|(chess_move, _)| *chess_move == choice.chess_move);
            choice.bonus = own.map_or(0, |&(_, bonus)| bonus);
        }
        let root_hits = choices.iter().filter(|choice| choice.verdict.is_some()).count() as u64;
        self.table.begin_search();
        let task = &Task {
            root: history,
            choices: &choices,
            tablebases: tablebases.filter(|_| probe_below),
            limits,
            has_solver,
            scale,
            control,
            table: &self.table,
            corrections: &self.corrections,
            nodes: 0.into(),
            tablebase_hits: root_hits.into(),
            finished: false.into(),
        };

        thread::scope(|scope| {
            // Dropped on a panic too, or the scope would wait for the helpers for ever.
            let signal = task.finish_on_drop();
            let wanted = 1 + self.helper_data.len();
            let mut helpers = Vec::new();
            for data in self.helper_data.iter_mut().take_while(|_| !control.is_stopped()) {
                let help =
                    || work(task, data.get_or_insert_default(), evaluator, None, simd).ballot(task);
                let running = 1 + helpers.len();
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                match has_room_for_helper(running).then(|| builder.spawn_scoped(scope, help)) {
                    Some(Ok(helper)) => helpers.push(helper),
                    _ => {
                        on_report(Report::ThreadsLacking { wanted, running });
                        break;
                    }
                }
            }
            self.stack.run(|| {
                let supervisor = Some(Supervisor::new(time, on_report));
                let finish = work(task, &mut self.own_data, evaluator, supervisor, simd);
                drop(signal);
                let ballots = helpers.into_iter().map(|helper| {
                    helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
                });
                finish.conclude(task, ballots.collect())
            })
        })
    }
}

fn work<'search, E: Evaluator>(
    task: &'search Task<'search>,
    data: &'search mut ThreadData,
    evaluator: &(dyn Fn() -> E + Sync),
    supervisor: Option<Supervisor<'search>>,
    simd: SimdLevel,
) -> Finish<'search> {
    let worker = Worker::new(task, data, evaluator(), supervisor);
    dispatch!(simd.level(), simd => worker.deepen(simd))
}

/// Whether one more stack leaves every thread its heap. A thread that found none would end the process.
fn has_room_for_helper(running: usize) -> bool {
    let bytes = STACK_BYTES + HELPER_HEAP_BYTES.saturating_mul(running.min(32) + 1);
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}
