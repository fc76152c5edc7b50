//! The state of one searching thread, and the steps that every kind of node takes.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use fearless_simd::Simd;

use super::Supervisor;
use super::node::{Assessment, Node};
use super::reductions::ReductionTable;
use crate::movegen::{AttackMaps, Bitboard, History, Move, Piece, Position, vectorized};
use crate::search::choices::Choice;
use crate::search::evaluation::correction::Corrections;
use crate::search::evaluation::{Basis, Evaluator, Scale};
use crate::search::ordering::{Histories, Picker, PieceTo, QuietContext, RankedList, Situation};
use crate::search::score::{DRAW, MAX_EVALUATION, MAX_PLY, is_decisive, mate_in};
use crate::search::transposition::{Probe, TranspositionTable, clock_key};
use crate::search::{Control, Limits, Tablebases};

/// Nodes between looks at the clock and the stop signal: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 1024;

/// Frames before the root's, so that looking back six plies needs no test.
const FRAME_PADDING: usize = 6;

/// What all the threads of one search share.
pub struct Task<'search> {
    pub root: &'search History,
    /// The moves to choose among. There is at least one.
    pub choices: &'search [Choice],
    /// Those to consult below the root.
    pub tablebases: Option<&'search Tablebases>,
    pub limits: &'search Limits,
    /// Whether the solver may look for mates beside alpha-beta.
    pub has_solver: bool,
    pub scale: Scale,
    pub control: &'search Control,
    pub table: &'search TranspositionTable,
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
    pub victim: Option<Piece>,
    /// Its place among the moves that the node has tried, from 1.
    pub number: i32,
    pub context: QuietContext,
    /// The plies by which the move being searched is reduced.
    pub reduction: i32,
    /// How many nodes at this ply have been cut off, since their grandparent was entered.
    pub cutoffs: i32,
}

impl Frame {
    #[inline(always)]
    pub fn quiet_move(&self) -> Option<(Piece, Move)> {
        self.played.filter(|(_, played)| !played.is_tactical())
    }
}

/// What one thread keeps from one search to the next: what it has learnt, and its buffers.
pub struct ThreadData {
    pub(super) histories: Histories,
    pub(super) reductions: ReductionTable,
    move_lists: Vec<RankedList>,
    attack_maps: Vec<AttackMaps>,
    /// For each ply, the best line found from there, last move first.
    variations: Vec<Vec<Move>>,
}

impl Default for ThreadData {
    fn default() -> Self {
        Self {
            histories: Histories::default(),
            reductions: ReductionTable::default(),
            move_lists: vec![RankedList::default(); MAX_PLY + 1],
            attack_maps: vec![AttackMaps::default(); MAX_PLY + 1],
            variations: vec![Vec::new(); MAX_PLY + 1],
        }
    }
}

impl ThreadData {
    pub fn clear(&mut self) {
        self.histories.clear();
    }
}

pub struct Worker<'search, E> {
    pub(super) task: &'search Task<'search>,
    pub(super) data: &'search mut ThreadData,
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
        data: &'search mut ThreadData,
        evaluator: E,
        supervisor: Option<Supervisor<'search>>,
    ) -> Self {
        Self {
            task,
            data,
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
    pub(super) fn make<S: Simd>(&mut self, simd: S, ply: usize, chess_move: Move, number: i32) {
        self.frame_mut(ply).number = number;
        vectorized!(simd, self.make_here(simd, ply, chess_move));
    }

    #[inline(always)]
    fn make_here<S: Simd>(&mut self, simd: S, ply: usize, chess_move: Move) {
        // A miss of the cache takes longer than a node, so ask as early as possible.
        self.task.table.prefetch(simd, self.position().likely_key_after(chess_move));
        let mover = self.position().mover(chess_move);
        let victim = self.position().piece_at(chess_move.to());
        let (key, occupied) = (self.position().key(), self.position().occupied());
        let frame = self.frame_mut(ply);
        (frame.key, frame.occupied) = (key, occupied);
        (frame.played, frame.victim) = (Some((mover, chess_move)), victim);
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

    /// The next move of a picker that is legal. Each is tested only now, when its turn has come.
    #[inline(always)]
    pub(super) fn next_move<S: Simd>(
        &mut self,
        simd: S,
        picker: &mut Picker,
        ply: usize,
    ) -> Option<Move> {
        vectorized!(simd, {
            let ThreadData { move_lists, histories, attack_maps, .. } = &mut *self.data;
            let (position, context) =
                (self.game.position(), &self.frames[FRAME_PADDING + ply].context);
            let situation = Situation { position, maps: &attack_maps[ply], histories, context };
            loop {
                let chess_move = picker.next(simd, &mut move_lists[ply], situation)?;
                if position.keeps_king_safe(chess_move) {
                    return Some(chess_move);
                }
            }
        })
    }

    /// Works out what ordering the quiet moves of a node depends on.
    #[inline(always)]
    pub(super) fn prepare_quiet_moves(&mut self, ply: usize) {
        let before = |back| self.frame(ply, back).piece_to;
        let (attacked, pawn_key) = (self.maps(ply).threatened, self.position().pawn_key());
        let earlier = [before(1), before(2), before(4), before(6)];
        self.frame_mut(ply).context = QuietContext { earlier, attacked, pawn_key };
    }

    /// Begins a node, and returns its score if the game or the search ends here.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: &Node) -> Option<i32> {
        if node.is_pv() {
            self.data.variations[node.ply].clear();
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

    /// Maps the root's attacks, and estimates it even if the hash table knows it, or each child
    /// would start from scratch.
    pub(super) fn enter_root<S: Simd>(&mut self, simd: S) {
        self.map_attacks(simd, 0);
        self.evaluator.estimate(simd, self.game.position(), &self.data.attack_maps[0]);
    }

    #[inline(always)]
    fn map_attacks<S: Simd>(&mut self, simd: S, ply: usize) {
        let (maps, position) = (&mut self.data.attack_maps[ply], self.game.position());
        vectorized!(simd, maps.update(position));
    }

    /// The attack maps of the node at `ply`, once it has been entered.
    #[inline(always)]
    pub(super) fn maps(&self, ply: usize) -> &AttackMaps {
        &self.data.attack_maps[ply]
    }

    /// The moves one, two and four plies before `ply`.
    #[inline(always)]
    pub(super) fn last_moves(&self, ply: usize) -> [PieceTo; 3] {
        let before = |back| self.frame(ply, back).piece_to;
        [before(1), before(2), before(4)]
    }

    /// The current position's key in the hash table.
    #[inline(always)]
    pub(super) fn table_key(&self) -> u64 {
        self.position().key() ^ clock_key(self.position())
    }

    /// Looks a node up in the hash table.
    #[inline(always)]
    pub(super) fn probe(&self, node: &Node) -> Probe {
        self.task.table.probe(self.table_key(), node.ply)
    }

    /// The same for a node that has just been entered. Its entry is still on the way from memory,
    /// so the wait is spent on its attack maps.
    #[inline(always)]
    pub(super) fn probe_on_arrival<S: Simd>(&mut self, simd: S, node: &Node) -> Probe {
        self.task.corrections.prefetch(simd, self.position(), self.last_moves(node.ply));
        self.map_attacks(simd, node.ply);
        self.probe(node)
    }

    /// Gathers what is known about a node, and notes its evaluation for the nodes below it.
    #[inline(always)]
    pub(super) fn assess<S: Simd>(&mut self, simd: S, node: &Node, probe: Probe) -> Assessment {
        let (position, entry) = (self.game.position(), probe.entry);
        let correction = self.task.corrections.get(position, self.last_moves(node.ply));
        let in_check = position.is_check();
        let (estimate, evaluation, basis) = if in_check {
            (None, DRAW, Basis::Estimate)
        } else {
            let estimate = match probe.estimate {
                Some(estimate) => estimate,
                None => {
                    // The hash table has sixteen bits for it.
                    let estimate =
                        self.evaluator.estimate(simd, position, &self.data.attack_maps[node.ply]);
                    estimate.clamp(-MAX_EVALUATION, MAX_EVALUATION)
                }
            };
            let score = self.evaluator.static_score(position, estimate, correction);
            (Some(estimate), score.value, score.basis)
        };
        self.frame_mut(node.ply).evaluation = (!in_check).then_some(evaluation);
        let earlier = self.frame(node.ply, 2).evaluation.or(self.frame(node.ply, 4).evaluation);
        let better_informed = entry.filter(|entry| {
            node.excluded.is_none() && entry.settles(evaluation) && !is_decisive(entry.score)
        });
        Assessment {
            entry,
            estimate,
            evaluation,
            basis,
            correction_size: correction.abs(),
            best_guess: better_informed.map_or(evaluation, |entry| entry.score),
            in_check,
            improvement: earlier.filter(|_| !in_check).map_or(0, |earlier| evaluation - earlier),
            was_pv: node.is_pv() || entry.is_some_and(|entry| entry.was_pv),
        }
    }

    /// Makes `chess_move`, followed by its child's line, the best line from `ply`.
    #[inline]
    pub(super) fn extend_variation(&mut self, ply: usize, chess_move: Move) {
        let variations = &mut self.data.variations;
        variations.swap(ply, ply + 1);
        variations[ply].push(chess_move);
    }

    /// The best line from the root, in playing order.
    pub(super) fn root_variation(&self) -> impl Iterator<Item = Move> {
        self.data.variations[0].iter().rev().copied()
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
