//! The threads of a search, and what they keep between searches.

use std::hint::black_box;
use std::thread;

use corosensei::stack::DefaultStack;
use fearless_simd::dispatch;

use super::choices::classify;
use super::evaluation::Evaluator;
use super::table::Table;
use super::time::TimeKeeper;
use super::tree::{Memory, OnReport, Supervisor, Task, Worker};
use super::{Control, Limits, Outcome, Report, Tablebases};
use crate::movegen::{History, SimdLevel};

/// Ample for the deepest line, even in a build without optimisation. Only the pages that a search
/// reaches take memory.
const STACK_BYTES: usize = 16 << 20;

/// What a helper may allocate beside its stack.
const HELPER_HEAP_BYTES: usize = 8 << 20;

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
    /// The calling thread's own stack may be of any size, so it searches on this one.
    stack: DefaultStack,
    own_memory: Memory,
    /// One for each helper, which makes it when it first runs.
    helper_memories: Vec<Option<Memory>>,
}

impl Crew {
    /// One thread, with a table so small that failing to get it is like failing any allocation.
    pub fn new(megabytes: usize) -> Self {
        let table = Table::new(megabytes).expect("a small hash table fits in memory");
        let stack = DefaultStack::new(STACK_BYTES).expect("a stack fits in memory");
        Self { table, stack, own_memory: Memory::default(), helper_memories: Vec::new() }
    }

    pub fn set_helpers(&mut self, helpers: usize) {
        self.helper_memories.resize_with(helpers, || None);
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.own_memory.clear();
        self.helper_memories.iter_mut().flatten().for_each(Memory::clear);
    }

    /// Lazy SMP: helpers search the same root, and help only by what they leave in the hash table.
    pub fn run<E: Evaluator>(
        &mut self,
        request: Request,
        (time, on_report): (TimeKeeper, &mut OnReport),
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

        thread::scope(|scope| {
            // Set on a panic too, or the scope would wait for the helpers for ever.
            let _finish = task.finish_on_drop();
            let wanted = 1 + self.helper_memories.len();
            for (running, memory) in (1..).zip(&mut self.helper_memories) {
                if control.is_stopped() {
                    break;
                }
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let help = || drop(work(memory.get_or_insert_default(), None));
                if !has_room_for_helper(running) || builder.spawn_scoped(scope, help).is_err() {
                    on_report(Report::ThreadsLacking { wanted, running });
                    break;
                }
            }
            let lead = || work(&mut self.own_memory, Some((time, on_report)));
            corosensei::on_stack(&mut self.stack, lead)
                .expect("the supervised thread has an outcome")
        })
    }
}

/// Whether one more stack leaves every thread its heap. A thread that found none would end the process.
fn has_room_for_helper(running: usize) -> bool {
    let bytes = STACK_BYTES + HELPER_HEAP_BYTES.saturating_mul(running.min(32) + 1);
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}
