//! The main thread's other duties: keeping time, reporting, and deciding when enough is enough.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::root_moves::{RootMove, RootMoves};
use super::vote::elect;
use super::{Finish, Task};
use crate::movegen::{History, Move};
use crate::search::choices::Choice;
use crate::search::time::{Confidence, TimeKeeper};
use crate::search::{Line, Outcome, Report, Statistics};

/// The longest silence. Bounds are reported only after this long too, as they are soon outdated.
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// A mate is trusted to be the shortest once the depth is this far beyond twice its length.
const MATE_CONFIRMATION_DEPTH: usize = 6;

/// Where reports go.
pub type OnReport<'caller> = dyn FnMut(Report<'_>) + 'caller;

pub struct Supervisor<'search> {
    time: TimeKeeper,
    on_report: &'search mut OnReport<'search>,
    last_report: Duration,
    /// The depth, the root move being searched, and its number.
    current: Option<(u32, Move, usize)>,
    /// The lines of the last report.
    reported: Vec<Line>,
    best_move: Option<Move>,
    stable_iterations: u32,
    average_score: Option<i32>,
}

impl<'search> Supervisor<'search> {
    pub fn new(time: TimeKeeper, on_report: &'search mut OnReport<'search>) -> Self {
        Self {
            time,
            on_report,
            last_report: Duration::ZERO,
            current: None,
            reported: Vec::new(),
            best_move: None,
            stable_iterations: 0,
            average_score: None,
        }
    }

    pub(super) fn begin_move(&mut self, depth: u32, chess_move: Move, number: usize) {
        self.current = Some((depth, chess_move, number));
    }

    /// Breaks a long silence, and returns whether time is up.
    pub(super) fn tick(&mut self, task: &Task) -> bool {
        if let Some((depth, current_move, move_number)) = self.current
            && self.time.elapsed() >= self.last_report + REPORT_INTERVAL
        {
            let statistics = self.statistics(task);
            self.last_report = statistics.time;
            (self.on_report)(Report::Progress { depth, current_move, move_number, statistics });
        }
        self.time.must_stop(task.control)
    }

    /// Reports a score that fell outside the window, in a long search for a single line.
    pub(super) fn report_bound(
        &mut self,
        task: &Task,
        root: &mut History,
        line: Line,
        choice: &Choice,
    ) {
        if task.limits.lines <= 1 && self.time.elapsed() >= REPORT_INTERVAL {
            self.report(task, vec![presented(task, line, choice, root)]);
        }
    }

    /// Reports a finished iteration, and returns whether it should be the last.
    pub(super) fn finish_iteration(
        &mut self,
        task: &Task,
        root: &mut History,
        moves: &RootMoves,
    ) -> bool {
        self.report(task, best_lines(task, root, moves));
        let best = &moves[0];
        let Line { score, depth, .. } = best.line;

        let is_same =
            self.best_move.replace(best.choice.chess_move) == Some(best.choice.chess_move);
        self.stable_iterations = if is_same { self.stable_iterations + 1 } else { 0 };
        let average = self.average_score.unwrap_or(score.raw);
        self.average_score = Some((2 * average + score.raw) / 3);
        let is_confirmed = |plies: usize| depth as usize >= 2 * plies + MATE_CONFIRMATION_DEPTH;
        let confidence = Confidence {
            effort: best.nodes as f64 / moves.nodes().max(1) as f64,
            stable_iterations: self.stable_iterations,
            score_drop: average - score.raw,
            is_forced: moves.len() == 1 || score.mate_plies().is_some_and(is_confirmed),
        };

        let limits = task.limits;
        let found_mate = score
            .mate()
            .zip(limits.mate)
            .is_some_and(|(found, wanted)| found.unsigned_abs() <= wanted);
        found_mate
            || limits.soft_nodes.is_some_and(|nodes| task.nodes.load(Relaxed) >= nodes)
            || self.time.should_stop(task.control, &confidence)
    }

    /// Ends the search, with a last report unless the one before says it all.
    fn conclude(mut self, task: &Task, lines: Vec<Line>) -> Outcome {
        // Only an iteration that was cut short has searched on since the last report.
        let searched_on = self.current.is_some_and(|(depth, ..)| depth > lines[0].depth);
        if searched_on || lines != self.reported {
            self.report(task, lines);
        }
        let statistics = self.statistics(task);
        Outcome::new(self.reported, statistics)
    }

    fn report(&mut self, task: &Task, lines: Vec<Line>) {
        let statistics = self.statistics(task);
        self.last_report = statistics.time;
        (self.on_report)(Report::Lines { lines: &lines, statistics });
        self.reported = lines;
    }

    fn statistics(&self, task: &Task) -> Statistics {
        let nodes = task.nodes.load(Relaxed);
        Statistics {
            nodes,
            time: self.time.elapsed(),
            hash_full: task.table.fullness(nodes),
            tablebase_hits: task.tablebase_hits.load(Relaxed),
        }
    }
}

impl Finish<'_> {
    /// The line that this thread would play.
    pub fn ballot(mut self, task: &Task) -> Line {
        best_lines(task, &mut self.game, &self.moves).swap_remove(0)
    }

    /// Ends the main thread's search, given what the helpers would play.
    pub fn conclude(mut self, task: &Task, ballots: Vec<Line>) -> Outcome {
        let mut lines = best_lines(task, &mut self.game, &self.moves);
        // Whoever asks for a depth, or for several lines, wants one consistent search.
        if !ballots.is_empty() && task.limits.lines <= 1 && task.limits.depth.is_none() {
            lines.extend(ballots);
            lines = vec![elect(&lines).clone()];
        }
        self.supervisor.expect("the main thread has a supervisor").conclude(task, lines)
    }
}

fn best_lines(task: &Task, root: &mut History, moves: &[RootMove]) -> Vec<Line> {
    let best = moves.iter().take(task.limits.lines.max(1));
    let mut lines: Vec<_> = best
        .map(|root_move| presented(task, root_move.line.clone(), &root_move.choice, root))
        .collect();
    // Withdrawing a mate lowers a score. The first line stays first all the same: it is the move to play.
    lines[1..].sort_by_key(|line| -line.score);
    lines
}

fn presented(task: &Task, line: Line, choice: &Choice, root: &mut History) -> Line {
    let line = line.checked_against(root);
    Line { score: choice.informed(line.score).on(task.scale), ..line }
}
