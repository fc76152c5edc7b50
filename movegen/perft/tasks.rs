//! Cutting a count into many small ones, and sharing those among threads.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::lanes::LaneCounter;
use super::{Handle, PerftError};
use crate::movegen::Position;

/// So many tasks keep every thread busy to the end, and move a progress bar smoothly.
const ENOUGH_TASKS: usize = 1024;

/// Positions that are all to be counted to one depth.
pub struct Tasks {
    /// Each with the index of the root that it descends from.
    positions: Vec<(usize, Position)>,
    depth: u32,
}

/// Replaces `roots` by their descendants until there are enough, or each would be too little work.
pub fn split(roots: Vec<Position>, mut depth: u32) -> Tasks {
    let mut positions: Vec<_> = roots.into_iter().enumerate().collect();
    while positions.len() < ENOUGH_TASKS && depth > LaneCounter::MAX_DEPTH {
        let mut children = Vec::new();
        for (root, parent) in &positions {
            let moves = parent.legal_moves();
            children.extend(moves.iter().map(|&chess_move| (*root, parent.after(chess_move))));
        }
        positions = children;
        depth -= 1;
    }
    Tasks { positions, depth }
}

impl Tasks {
    /// Does `work` on every position, and returns each result with its root, in no order. Every
    /// thread has a worker of its own.
    pub fn run<Worker, Count: Send>(
        &self,
        threads: usize,
        handle: &Handle,
        new_worker: impl Fn() -> Worker + Sync,
        work: impl Fn(&mut Worker, &mut Position, u32) -> Result<Count, PerftError> + Sync,
    ) -> Result<Vec<(usize, Count)>, PerftError> {
        handle.check()?;
        handle.begin(self.positions.len());
        let next = AtomicUsize::new(0);
        let abandon = |error| {
            next.store(self.positions.len(), Relaxed);
            error
        };
        let take_tasks = || {
            let mut worker = new_worker();
            let mut counts = Vec::new();
            while let Some((root, position)) = self.positions.get(next.fetch_add(1, Relaxed)) {
                let count = work(&mut worker, &mut position.clone(), self.depth);
                counts.push((*root, count.map_err(abandon)?));
                handle.finish_task();
            }
            Ok::<_, PerftError>(counts)
        };

        thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads.min(self.positions.len()))
                .map(|_| thread::Builder::new().spawn_scoped(scope, take_tasks))
                .collect::<Result<_, _>>()
                .map_err(|_| abandon(PerftError::Spawn(threads)))?;
            let mut counts = take_tasks()?;
            for helper in helpers {
                counts.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            Ok(counts)
        })
    }
}
