//! The state of one searching thread, and the steps that every kind of node takes.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use fearless_simd::Simd;

use super::Supervisor;
use super::node::{Assessment, Node};
use super::reductions::ReductionTable;
use crate::movegen::{Bitboard, History, Move, Piece, Position};
use crate::search::choices::Choice;
use crate::search::evaluation::correction::Corrections;
use crate::search::evaluation::{Evaluator, KNOWN_WIN, theory};
use crate::search::ordering::{Histories, Picker, PieceTo, QuietContext, RankedMove, Threats};
use crate::search::score::{DRAW, MAX_PLY, is_decisive, mate_in};
use crate::search::strength::misjudgement;
use crate::search::table::{Record, Table};
use crate::search::{Control, Limits, Strength, Tablebases};

/// Nodes between looks at the clock and the stop signal: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 1024;

/// Frames before the root's, so that looking back four plies needs no test.
const FRAME_PADDING: usize = 4;

/// An evaluation would fade to nothing after this many plies without a capture or a pawn move.
const FADING_PLIES: i32 = 220;

/// What all the threads of one search share.
pub struct Task<'search> {
    pub root: &'search History,
    /// The moves to choose among. There is at least one.
    pub choices: &'search [Choice],
    /// Those to consult below the root.
    pub tablebases: Option<&'search Tablebases>,
    pub limits: &'search Limits,
    pub control: &'search Control,
    pub table: &'search Table,
    pub corrections: &'search Corrections,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    /// Tells the helper threads that the main one is done.
    pub finished: AtomicBool,
}

impl Task<'_> {
    /// A value that stops the helper threads when it is dropped.
    pub fn finish_on_drop(&self) -> impl Drop {
        struct Finish<'task>(&'task AtomicBool);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Finish(&self.finished)
    }
}

/// What a node leaves for the nodes below it.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// These two are of the position that the move being searched was made in.
    pub key: u64,
    pub occupied: Bitboard,
    /// `None` in check.
    pub evaluation: Option<i32>,
    /// The move being searched, and the piece that makes it. `None` for a null move.
    pub played: Option<(Piece, Move)>,
    pub piece_to: PieceTo,
    pub context: QuietContext,
    /// The plies by which the move being searched is reduced.
    pub reduction: i32,
    /// How many nodes at this ply have been cut off, since their grandparent was entered.
    pub cutoffs: i32,
}

/// What one thread keeps from one search to the next: what it has learnt, and its buffers.
pub struct Memory {
    pub(super) histories: Histories,
    pub(super) reductions: ReductionTable,
    move_lists: Vec<Vec<RankedMove>>,
    /// For each ply, the best line found from there, last move first.
    variations: Vec<Vec<Move>>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            histories: Histories::default(),
            reductions: ReductionTable::default(),
            move_lists: vec![Vec::new(); MAX_PLY + 1],
            variations: vec![Vec::new(); MAX_PLY + 1],
        }
    }
}

impl Memory {
    pub fn clear(&mut self) {
        self.histories.clear();
    }
}

pub struct Worker<'search, E> {
    pub(super) task: &'search Task<'search>,
    pub(super) memory: &'search mut Memory,
    /// Only the main thread has one.
    pub(super) supervisor: Option<Supervisor<'search>>,
    pub(super) game: History,
    evaluator: E,
    frames: [Frame; FRAME_PADDING + MAX_PLY + 2],
    pub(super) nodes: u64,
    /// How many of `nodes` have been added to the task's total.
    published_nodes: u64,
    pub(super) next_poll: u64,
    /// Once set, every score is meaningless and the search only unwinds.
    pub(super) stopped: bool,
    pub(super) root_depth: i32,
    /// Whether this iteration prunes and reduces less.
    pub(super) is_wary: bool,
    pub(super) deepest_ply: usize,
    /// Null moves are not tried before this ply, while one is being verified.
    pub(super) first_null_move_ply: usize,
}

impl<'search, E: Evaluator> Worker<'search, E> {
    pub fn new(
        task: &'search Task<'search>,
        memory: &'search mut Memory,
        evaluator: E,
        supervisor: Option<Supervisor<'search>>,
    ) -> Self {
        Self {
            task,
            memory,
            supervisor,
            game: task.root.clone(),
            evaluator,
            frames: [Frame::default(); _],
            nodes: 0,
            published_nodes: 0,
            next_poll: POLL_INTERVAL,
            stopped: false,
            root_depth: 0,
            is_wary: false,
            deepest_ply: 0,
            first_null_move_ply: 0,
        }
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    /// The frame `back` plies before `ply`.
    #[inline(always)]
    pub(super) fn frame(&self, ply: usize, back: usize) -> &Frame {
        &self.frames[FRAME_PADDING + ply - back]
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[FRAME_PADDING + ply]
    }

    #[inline(always)]
    pub(super) fn make(&mut self, ply: usize, chess_move: Move) {
        let mover = self.position().mover(chess_move);
        let (key, occupied) = (self.position().key(), self.position().occupied());
        let frame = self.frame_mut(ply);
        (frame.key, frame.occupied) = (key, occupied);
        frame.played = Some((mover, chess_move));
        frame.piece_to = PieceTo::new(mover, chess_move.to());
        if let Some(changes) = self.game.push(chess_move).changes() {
            self.evaluator.push(changes);
        }
        // A node may try one more move before it sees the stop, and that must not pass a limit.
        self.nodes += u64::from(!self.stopped);
    }

    #[inline(always)]
    pub(super) fn unmake(&mut self) {
        self.game.pop();
        self.evaluator.pop();
    }

    /// The next legal move from a picker.
    #[inline(always)]
    pub(super) fn next_move<S: Simd>(
        &mut self,
        simd: S,
        picker: &mut Picker,
        ply: usize,
        threats: &Threats,
    ) -> Option<Move> {
        let (position, context) = (self.game.position(), &self.frames[FRAME_PADDING + ply].context);
        let Memory { move_lists, histories, .. } = &mut *self.memory;
        let chess_move =
            picker.next(&mut move_lists[ply], position, histories, (context, threats))?;
        // A miss of the cache takes longer than a node, so ask as early as possible.
        self.task.table.prefetch(simd, position.likely_key_after(chess_move));
        Some(chess_move)
    }

    /// Works out what ordering the quiet moves of a node depends on.
    #[inline(always)]
    pub(super) fn prepare_quiet_moves(&mut self, ply: usize) -> Threats {
        let threats = Threats::by(self.position(), !self.position().side_to_move());
        let before = |back| self.frame(ply, back).piece_to;
        let pawn_key = self.position().pawn_key();
        let earlier = [before(1), before(2), before(4)];
        self.frame_mut(ply).context = QuietContext { earlier, attacked: threats.all, pawn_key };
        threats
    }

    /// Begins a node, and returns its score if the game or the search ends here.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: &Node) -> Option<i32> {
        if node.is_pv() {
            self.memory.variations[node.ply].clear();
            self.deepest_ply = self.deepest_ply.max(node.ply);
        }
        if self.nodes >= self.next_poll {
            self.poll();
        }
        if self.position().variant_winner().is_some() {
            // A variant is won by making a move, so it is the side to move that has lost.
            Some(-mate_in(node.ply))
        } else if self.stopped || node.ply >= MAX_PLY || self.game.is_draw_in_search(node.ply) {
            Some(DRAW)
        } else {
            None
        }
    }

    /// Evaluates the root even if the hash table knows it, or each child would start from scratch.
    pub(super) fn anchor_evaluator<S: Simd>(&mut self, simd: S) {
        self.evaluator.estimate(simd, self.game.position());
    }

    /// The evaluator's value, from the hash table if it is there. In check there is none.
    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, simd: S, record: Record) -> Option<i32> {
        let (position, limits) = (self.game.position(), self.task.limits);
        if position.is_check() {
            return None;
        }
        if record.evaluation.is_some() && limits.variety == 0 {
            return record.evaluation;
        }
        let error = misjudgement(position.key(), limits.seed, limits.variety);
        Some(self.evaluator.evaluate(simd, position, error))
    }

    /// The evaluator's value, faded as the fifty-move rule nears, and corrected.
    #[inline(always)]
    fn corrected(&self, evaluation: i32, correction: i32) -> i32 {
        // The way to a known mate is a gentle slope, which either change would drown.
        if evaluation.abs() >= KNOWN_WIN {
            return evaluation;
        }
        let idle_plies = self.position().halfmove_clock().min(100) as i32;
        evaluation * (FADING_PLIES - idle_plies) / FADING_PLIES + correction
    }

    /// Endgame theory has the last word, though the weak levels have not read it.
    #[inline(always)]
    fn by_theory(&self, evaluation: i32) -> i32 {
        if self.task.limits.strength == Strength::FULL {
            theory::judge(self.position(), evaluation)
        } else {
            evaluation
        }
    }

    /// The two moves that led to `ply`, the last one first.
    #[inline(always)]
    pub(super) fn last_moves(&self, ply: usize) -> [PieceTo; 2] {
        [self.frame(ply, 1).piece_to, self.frame(ply, 2).piece_to]
    }

    /// Looks a node up in the hash table.
    #[inline(always)]
    pub(super) fn probe(&self, node: &Node) -> Record {
        self.task.table.probe(self.position().key(), node.ply)
    }

    /// The same for a node that has just been entered. Its entry is still on the way from memory,
    /// so the wait is spent on what its evaluation will need.
    #[inline(always)]
    pub(super) fn probe_on_arrival<S: Simd>(&mut self, simd: S, node: &Node) -> Record {
        let position = self.game.position();
        self.task.corrections.prefetch(simd, position, self.last_moves(node.ply));
        self.evaluator.get_ready(simd, position);
        self.probe(node)
    }

    /// Gathers what is known about a node, and notes its evaluation for the nodes below it.
    #[inline(always)]
    pub(super) fn assess<S: Simd>(&mut self, simd: S, node: &Node, record: Record) -> Assessment {
        let correction = self.task.corrections.get(self.position(), self.last_moves(node.ply));
        let (uncorrected, entry) = (self.evaluate(simd, record), record.entry);
        let evaluation = uncorrected.map(|value| self.by_theory(self.corrected(value, correction)));
        self.frame_mut(node.ply).evaluation = evaluation;
        let (in_check, evaluation) = (evaluation.is_none(), evaluation.unwrap_or(DRAW));
        let earlier = self.frame(node.ply, 2).evaluation.or(self.frame(node.ply, 4).evaluation);
        let better_informed = entry.filter(|entry| {
            node.excluded.is_none() && entry.settles(evaluation) && !is_decisive(entry.score)
        });
        Assessment {
            entry,
            // A deliberate misjudgement must not outlast its seed.
            to_store: uncorrected.filter(|_| self.task.limits.variety == 0),
            evaluation,
            doubt: correction.abs(),
            estimate: better_informed.map_or(evaluation, |entry| entry.score),
            in_check,
            improving: !in_check && earlier.is_none_or(|earlier| evaluation > earlier),
            was_pv: node.is_pv() || entry.is_some_and(|entry| entry.was_pv),
        }
    }

    /// Makes `chess_move`, followed by its child's line, the best line from `ply`.
    #[inline]
    pub(super) fn extend_variation(&mut self, ply: usize, chess_move: Move) {
        let variations = &mut self.memory.variations;
        variations.swap(ply, ply + 1);
        variations[ply].push(chess_move);
    }

    /// The best line from the root, in playing order.
    pub(super) fn root_variation(&self) -> impl Iterator<Item = Move> {
        self.memory.variations[0].iter().rev().copied()
    }

    /// Adds this thread's new nodes to the total of all threads, and returns that.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.task.nodes.fetch_add(new, Relaxed) + new
    }

    /// Looks at the stop signal, the node limit and the clock.
    #[cold]
    pub(super) fn poll(&mut self) {
        let task = self.task;
        let nodes_left = task.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.publish_nodes());
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        self.stopped |= nodes_left == 0
            || task.control.is_stopped()
            || task.finished.load(Relaxed)
            || self.supervisor.as_mut().is_some_and(|supervisor| supervisor.tick(task));
    }
}
