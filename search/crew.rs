//! The threads of a search, and what they keep between searches.

use std::thread;

use fearless_simd::dispatch;

use super::choices::classify;
use super::evaluation::Evaluator;
use super::table::Table;
use super::time::TimeKeeper;
use super::tree::{Memory, OnReport, Supervisor, Task, Worker};
use super::{Control, Limits, Outcome, Tablebases};
use crate::movegen::{History, SimdLevel};

/// A helper's stack: ample for the deepest line, even in a build without optimisation.
const HELPER_STACK_BYTES: usize = 16 << 20;

/// A position that has a legal move, and how to search it.
pub struct Request<'search> {
    pub history: &'search History,
    pub limits: &'search Limits,
    pub control: &'search Control,
    pub tablebases: Option<&'search Tablebases>,
    pub simd: SimdLevel,
}

pub struct Crew {
    pub table: Table,
    /// One for each thread. The first is the calling thread's.
    pub memories: Vec<Memory>,
}

impl Crew {
    /// One thread, with a table so small that failing to get it is like failing any allocation.
    pub fn new(megabytes: usize) -> Self {
        let table = Table::new(megabytes).expect("a small hash table fits in memory");
        Self { table, memories: vec![Memory::default()] }
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Lazy SMP: helpers search the same root, and help only by what they leave in the hash table.
    pub fn run<E: Evaluator>(
        &mut self,
        request: Request,
        supervisor: (TimeKeeper, &mut OnReport),
        evaluator: &(dyn Fn() -> E + Sync),
    ) -> Outcome {
        let Request { history, limits, control, tablebases, simd } = request;
        let (choices, probe_below) = classify(history, limits, tablebases);
        let root_hits = choices.iter().filter(|choice| choice.verdict.is_some()).count() as u64;
        self.table.begin_search();
        let task = &Task {
            root: history,
            choices: &choices,
            tablebases: tablebases.filter(|_| probe_below),
            limits,
            control,
            table: &self.table,
            nodes: 0.into(),
            tablebase_hits: root_hits.into(),
            finished: false.into(),
        };
        let work = |memory: &mut Memory, supervisor: Option<(TimeKeeper, &mut OnReport)>| {
            let worker = Worker::new(
                task,
                memory,
                evaluator(),
                supervisor.map(|(time, on_report)| Supervisor::new(time, on_report)),
            );
            dispatch!(simd.level(), simd => worker.deepen(simd))
        };

        let (own_memory, helper_memories) =
            self.memories.split_first_mut().expect("there is a thread");
        thread::scope(|scope| {
            // Set on a panic too, or the scope would wait for the helpers for ever.
            let _finish = task.finish_on_drop();
            for memory in helper_memories {
                let builder = thread::Builder::new().stack_size(HELPER_STACK_BYTES);
                let help = || drop(work(memory, None));
                // If the system has no more threads to give, those that it gave will do.
                if control.is_stopped() || builder.spawn_scoped(scope, help).is_err() {
                    break;
                }
            }
            work(own_memory, Some(supervisor)).expect("the supervised thread has an outcome")
        })
    }
}
