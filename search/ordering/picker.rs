//! Hands out a node's moves one at a time, most promising first.
//!
//! Most nodes are cut off by their first move, so nothing is generated or ranked before it is
//! needed. The moves are pseudo-legal: whoever plays one must first see that it keeps the king safe.

use fearless_simd::Simd;

use super::{Histories, QuietContext, RankedList, TacticalSlot, wins_at_least};
use crate::movegen::{AttackMaps, Move, Position, Stage, vectorized};
use crate::search::parameters;

/// In ranking a capture, a unit of material counts for this many units of history.
const VICTIM_WEIGHT: i32 = 16;

/// What ranking a node's moves depends on.
#[derive(Clone, Copy)]
pub struct Situation<'node> {
    pub position: &'node Position,
    pub maps: &'node AttackMaps,
    pub histories: &'node Histories,
    pub context: &'node QuietContext,
}

/// In the order that they are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    TableMove,
    GenerateTactical,
    GoodTactical,
    Quiet,
    LosingTactical,
}

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Quiet {
    None,
    Checks,
    All,
}

/// The list that it works on belongs to the caller, who reuses one for each ply.
pub struct Picker {
    step: Step,
    table_move: Option<Move>,
    /// What a capture must win to be wanted at all. With `None` its history decides how soon it comes.
    exchange_threshold: Option<i32>,
    wanted: Quiet,
    /// Which quiet moves the list holds.
    listed: Quiet,
    losing_taken: u16,
}

impl Picker {
    /// Every move, starting with the one from the hash table, which may be any bits.
    #[inline(always)]
    pub fn all(table_move: Option<Move>) -> Self {
        let (step, wanted, listed) = (Step::TableMove, Quiet::All, Quiet::None);
        Self { step, table_move, exchange_threshold: None, wanted, listed, losing_taken: 0 }
    }

    /// Only the tactical moves whose exchange wins at least `threshold`, after a tactical table move.
    #[inline(always)]
    pub fn winning(table_move: Option<Move>, threshold: i32) -> Self {
        let table_move = table_move.filter(|chess_move| chess_move.is_tactical());
        Self { exchange_threshold: Some(threshold), wanted: Quiet::None, ..Self::all(table_move) }
    }

    /// The same, perhaps followed by the quiet checks.
    #[inline(always)]
    pub fn and_quiet_checks(self, are_wanted: bool) -> Self {
        Self { wanted: if are_wanted { Quiet::Checks } else { Quiet::None }, ..self }
    }

    #[inline(always)]
    pub fn skip_quiet_moves(&mut self) {
        self.wanted = Quiet::None;
    }

    #[inline(always)]
    pub fn skip_quiet_moves_but_checks(&mut self) {
        self.wanted = self.wanted.min(Quiet::Checks);
    }

    /// Whether the last move has already passed an exchange test.
    #[inline(always)]
    pub fn is_at_good_captures(&self) -> bool {
        self.step == Step::GoodTactical
    }

    /// Whether the last move has failed it.
    #[inline(always)]
    pub fn is_at_losing_captures(&self) -> bool {
        self.step == Step::LosingTactical
    }

    /// The next pseudo-legal move.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, list: &mut RankedList, at: Situation) -> Option<Move> {
        if self.step < Step::Quiet {
            if let Some(found) = self.next_tactical(simd, list, at) {
                return Some(found);
            }
            (self.step, self.listed) = (Step::Quiet, self.wanted);
            if self.wanted != Quiet::None {
                list_quiet(simd, list, at, self.wanted == Quiet::Checks);
            }
        }
        if self.step == Step::Quiet {
            if self.wanted == Quiet::Checks && self.listed == Quiet::All {
                self.listed = Quiet::Checks;
                list.retain(|quiet| at.maps.is_direct_check(at.position, quiet));
            }
            if self.wanted != Quiet::None
                && let Some((best, _)) = self.take_best(simd, list)
            {
                return Some(best);
            }
        }
        (self.step, self.losing_taken) = (Step::LosingTactical, self.losing_taken + 1);
        list.losing.get(usize::from(self.losing_taken) - 1).copied()
    }

    /// The table move, or else a tactical move that passes its test of the exchange.
    #[inline(always)]
    fn next_tactical<S: Simd>(
        &mut self,
        simd: S,
        list: &mut RankedList,
        at: Situation,
    ) -> Option<Move> {
        if self.step < Step::GoodTactical {
            if self.step == Step::TableMove
                && let Some(table_move) = self.table_move
                && at.position.is_pseudo_legal(table_move)
            {
                self.step = Step::GenerateTactical;
                return Some(table_move);
            }
            self.step = Step::GoodTactical;
            list_tactical(simd, list, at);
        }
        loop {
            let (best, rank) = self.take_best(simd, list)?;
            let by_history = -rank / parameters::good_capture_history_divisor();
            let threshold = self.exchange_threshold.unwrap_or(by_history);
            if wins_at_least(simd, at.position, at.maps, best, threshold) {
                return Some(best);
            } else if self.exchange_threshold.is_none() {
                list.losing.push(best);
            }
        }
    }

    /// The table move has had its turn.
    #[inline(always)]
    fn take_best<S: Simd>(&self, simd: S, list: &mut RankedList) -> Option<(Move, i32)> {
        loop {
            let best = list.take_best(simd)?;
            if Some(best.0) != self.table_move {
                return Some(best);
            }
        }
    }
}

/// Ranks by the victim, and then by history.
#[inline(always)]
fn list_tactical<S: Simd>(simd: S, list: &mut RankedList, at: Situation) {
    let Situation { position, maps, histories, .. } = at;
    vectorized!(simd, {
        list.losing.clear();
        position.list_stage(simd, Stage::Tactical, &mut list.moves);
        list.rank(
            #[inline(always)]
            |tactical| {
                VICTIM_WEIGHT * position.material_gain(tactical)
                    + histories.tactical(TacticalSlot::of(position, tactical, maps.threatened))
            },
        );
    });
}

/// Ranks by history, and favours safe checks and moves away from a cheaper attacker.
#[inline(always)]
fn list_quiet<S: Simd>(simd: S, list: &mut RankedList, at: Situation, only_checks: bool) {
    let Situation { position, maps, histories, context } = at;
    vectorized!(simd, {
        let rows = histories.quiet_rows(position, context);
        if only_checks {
            let moves = &mut list.moves;
            vectorized!(simd, position.list_quiet_onto(&maps.checks, moves));
        } else {
            rows.prefetch(simd, position.side_to_move());
            position.list_stage(simd, Stage::Quiet, &mut list.moves);
        }
        list.rank(
            #[inline(always)]
            |quiet| {
                let (mover, from, to) = (position.mover(quiet), quiet.from(), quiet.to());
                let danger = maps.threatened_by_cheaper[mover.kind().index()];
                let safe_checks = maps.checks[mover.kind().index()] - maps.threatened;
                let escape = i32::from(danger.contains(from)) - i32::from(danger.contains(to));
                rows.history(mover, quiet)
                    + rows.hints(mover, quiet)
                    + escape * parameters::threat_ordering_bonus()
                    + i32::from(safe_checks.contains(to)) * parameters::check_ordering_bonus()
            },
        );
    });
}
