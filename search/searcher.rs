//! The one door to the search.

use std::sync::Arc;

use super::choices::allowed_moves;
use super::evaluation::Evaluator;
use super::evaluation::network::NetworkEvaluator;
use super::evaluation::piece_square::PieceSquareEvaluator;
use super::score::{DRAW, MATE};
use super::strength::{Misjudgement, handicapped};
use super::thread_pool::{Request, ThreadPool};
use super::time::TimeKeeper;
use super::tree::OnReport;
use super::{Control, Evaluation, Limits, Line, Outcome, Report, Score, Statistics, Tablebases};
use crate::movegen::{AllocationError, History, Position, SimdLevel, Variant};

/// The size of a new searcher's hash table.
pub const DEFAULT_HASH_MEGABYTES: usize = 16;

/// The most threads that one search uses.
pub const MAX_THREADS: usize = 1024;

/// The weak levels have a table of their own, so that the size of the main one does not matter.
/// It is cleared for every move, so it is only as large as the nodes of the top ratings need.
const WEAK_HASH_MEGABYTES: usize = 4;

/// Chooses moves. It keeps its hash table and histories from one search to the next.
///
/// With one thread and no limit of time, the same calls give the same results on every machine.
/// With the `system` feature, which is on by default, it brings a stack of its own, so any thread
/// may call it.
pub struct Searcher {
    pool: ThreadPool,
    /// Made when a weak level is first asked for.
    weak_pool: Option<ThreadPool>,
    tablebases: Option<Arc<Tablebases>>,
    evaluation: Evaluation,
    /// The variant that the hash table and the histories know about.
    variant: Variant,
    simd: SimdLevel,
}

impl Searcher {
    /// A searcher at full strength, with one thread and a hash table of the default size.
    pub fn new() -> Self {
        Self {
            pool: ThreadPool::new(DEFAULT_HASH_MEGABYTES),
            weak_pool: None,
            tablebases: None,
            evaluation: Evaluation::default(),
            variant: Variant::default(),
            simd: SimdLevel::chosen(),
        }
    }

    /// Replaces the hash table with an empty one of at least 1 MB, unless it has that size already.
    ///
    /// The memory is touched here, so that a search never waits for it. The old table makes room
    /// for the new one, and stays if that would not be enough.
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> Result<(), AllocationError> {
        if megabytes.max(1) != self.hash_megabytes() {
            self.pool.table.resize(megabytes)?;
        }
        Ok(())
    }

    /// The size of the hash table.
    pub fn hash_megabytes(&self) -> usize {
        self.pool.table.megabytes()
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`]. A search that cannot start them all
    /// says so with [`Report::ThreadsLacking`].
    pub fn set_threads(&mut self, threads: usize) {
        self.pool.set_helpers(threads.clamp(1, MAX_THREADS) - 1);
    }

    /// Chooses the evaluation. A change forgets what was learnt with the old one.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        if evaluation != self.evaluation {
            self.evaluation = evaluation;
            self.clear();
        }
    }

    /// Sets the tablebases, which several searchers may share.
    pub fn set_tablebases(&mut self, tablebases: Option<Arc<Tablebases>>) {
        self.tablebases = tablebases;
    }

    pub(crate) fn set_simd_level(&mut self, simd: SimdLevel) {
        self.simd = simd;
    }

    /// Forgets everything learnt, as for a new game. A search in another variant does so by itself.
    pub fn clear(&mut self) {
        self.pool.clear();
    }

    /// Whether the tablebases will give the position's score.
    pub(crate) fn has_tables_for(&self, position: &Position) -> bool {
        self.tablebases.as_ref().is_some_and(|tables| tables.may_hold(position))
    }

    /// The evaluation of a position for the side to move, with no search.
    pub fn evaluate(&self, position: &Position) -> Score {
        let evaluation = self.evaluation.suited_to(position.variant());
        let value = match &evaluation {
            Evaluation::Network(network) => {
                NetworkEvaluator::new(network, position).evaluate(self.simd, position)
            }
            Evaluation::PieceSquare => {
                PieceSquareEvaluator::new(position).evaluate(self.simd, position)
            }
        };
        Score::new(value).on(evaluation.scale())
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
        on_report: &mut OnReport,
    ) -> Outcome {
        let position = history.position();
        let time = TimeKeeper::start(limits, control, position.fullmove_number());
        let moves = allowed_moves(position, limits);
        if moves.is_empty() {
            return finished_game(position, on_report);
        }
        if std::mem::replace(&mut self.variant, position.variant()) != position.variant() {
            self.clear();
        }
        let supervisor = (time, on_report);
        let handicap = handicapped(limits, history, &moves);
        let own_evaluation = self.evaluation.suited_to(position.variant());
        let request = Request {
            history,
            moves,
            bonuses: &[],
            limits,
            has_solver: true,
            scale: own_evaluation.scale(),
            control,
            tablebases: self.tablebases.as_deref(),
            simd: self.simd,
        };
        let (pool, request, evaluation) = match &handicap {
            None => (&mut self.pool, request, &own_evaluation),
            Some(weak) => {
                let pool =
                    self.weak_pool.get_or_insert_with(|| ThreadPool::new(WEAK_HASH_MEGABYTES));
                pool.clear();
                let request = Request {
                    moves: allowed_moves(position, &weak.limits),
                    bonuses: &weak.leanings,
                    limits: &weak.limits,
                    has_solver: false,
                    scale: weak.evaluation.scale(),
                    tablebases: None,
                    ..request
                };
                (pool, request, &weak.evaluation)
            }
        };

        // A faultless judgement is wrapped too, which spares a second copy of the whole search.
        let misjudgement = Misjudgement::of(request.limits);
        match evaluation {
            Evaluation::Network(network) => pool.run(request, supervisor, &|| {
                misjudgement.wrap(NetworkEvaluator::new(network, position))
            }),
            Evaluation::PieceSquare => pool.run(request, supervisor, &|| {
                misjudgement.wrap(PieceSquareEvaluator::new(position))
            }),
        }
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

/// The result for a position with no legal move.
fn finished_game(position: &Position, on_report: &mut OnReport) -> Outcome {
    let score = match position.variant_winner() {
        Some(winner) if winner == position.side_to_move() => MATE,
        _ if position.is_stalemate() => DRAW,
        _ => -MATE,
    };
    let lines = vec![Line::unsearched(Score::new(score), None)];
    on_report(Report::Lines { lines: &lines, statistics: Statistics::default() });
    Outcome::new(lines, Statistics::default())
}
