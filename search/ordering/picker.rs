//! Hands out a node's moves one at a time, most promising first.
//!
//! Most nodes are cut off by their first move, so nothing is generated or sorted before it is needed.

use super::{Checks, Histories, QuietContext, Threats, material_gain, wins_at_least};
use crate::movegen::{Move, Position, Stage};
use crate::search::parameters;

/// In ranking a capture, a unit of material counts for this many units of history.
const VICTIM_WEIGHT: i32 = 16;

/// A move and how promising it is.
#[derive(Clone, Copy)]
pub struct RankedMove {
    rank: i32,
    chess_move: Move,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    TableMove,
    GenerateTactical,
    GoodTactical,
    GenerateQuiet,
    Quiet,
    BadTactical,
}

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Quiet {
    None,
    Checks,
    All,
}

/// The list that it works on belongs to the caller, who reuses one for each ply. Losing captures
/// collect at its start, and the moves not yet picked lie from `next` to its end.
pub struct Picker {
    step: Step,
    table_move: Option<Move>,
    /// What a capture must win to count as good. `None` lets its history decide.
    exchange_threshold: Option<i32>,
    wanted: Quiet,
    /// Which quiet moves the list holds.
    listed: Quiet,
    /// Worked out when quiet moves are listed.
    checks: Checks,
    next: usize,
    bad_count: usize,
}

impl Picker {
    /// Every move, starting with the one from the hash table, which may be any bits.
    #[inline(always)]
    pub fn all(table_move: Option<Move>) -> Self {
        Self {
            step: Step::TableMove,
            table_move,
            exchange_threshold: None,
            wanted: Quiet::All,
            listed: Quiet::None,
            checks: Checks::default(),
            next: 0,
            bad_count: 0,
        }
    }

    /// Only the tactical moves whose exchange wins at least `threshold`, after a tactical table move.
    #[inline(always)]
    pub fn winning(table_move: Option<Move>, threshold: i32) -> Self {
        let table_move = table_move.filter(|chess_move| chess_move.is_tactical());
        Self { exchange_threshold: Some(threshold), wanted: Quiet::None, ..Self::all(table_move) }
    }

    /// The same, followed by the quiet checks.
    #[inline(always)]
    pub fn winning_or_checking(table_move: Option<Move>, threshold: i32) -> Self {
        Self { wanted: Quiet::Checks, ..Self::winning(table_move, threshold) }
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

    /// Whether a move is a direct check.
    #[inline(always)]
    pub fn is_check(&self, position: &Position, chess_move: Move) -> bool {
        if self.listed == Quiet::None {
            Checks::of(position).are_direct_by(position, chess_move)
        } else {
            self.checks.are_direct_by(position, chess_move)
        }
    }

    /// The next legal move.
    #[inline(always)]
    pub fn next(
        &mut self,
        list: &mut Vec<RankedMove>,
        position: &Position,
        histories: &Histories,
        (context, threats): (&QuietContext, &Threats),
    ) -> Option<Move> {
        if self.step == Step::TableMove {
            self.step = Step::GenerateTactical;
            if self.table_move.is_some_and(|chess_move| position.is_legal(chess_move)) {
                return self.table_move;
            }
        }
        if self.step == Step::GenerateTactical {
            self.step = Step::GoodTactical;
            list.clear();
            for ranked in generate(position, Stage::Tactical, list) {
                ranked.rank = VICTIM_WEIGHT * material_gain(position, ranked.chess_move)
                    + histories.tactical(position, ranked.chess_move);
            }
        }
        if self.step == Step::GoodTactical {
            while let Some(best) = self.pick_best(list) {
                let by_history = || -best.rank / parameters::good_capture_history_divisor();
                let threshold = self.exchange_threshold.unwrap_or_else(by_history);
                if wins_at_least(position, best.chess_move, threshold) {
                    return Some(best.chess_move);
                }
                list[self.bad_count] = best;
                self.bad_count += 1;
            }
            if self.exchange_threshold.is_some() {
                if self.wanted == Quiet::None {
                    return None;
                }
                self.bad_count = 0;
            }
            self.step = Step::GenerateQuiet;
        }
        if self.step == Step::GenerateQuiet {
            self.step = Step::Quiet;
            if self.wanted != Quiet::None {
                (self.listed, self.checks) = (self.wanted, Checks::of(position));
                let moves = if self.wanted == Quiet::All {
                    generate(position, Stage::Quiet, list)
                } else {
                    generate_quiet_checks(position, &self.checks, list)
                };
                rank_quiet(moves, position, histories, (context, threats), &self.checks);
            }
        }
        if self.step == Step::Quiet {
            if self.wanted == Quiet::Checks && self.listed == Quiet::All {
                self.listed = Quiet::Checks;
                keep_checks(position, &self.checks, list, self.next);
            }
            if self.wanted != Quiet::None
                && let Some(best) = self.pick_best(list)
            {
                return Some(best.chess_move);
            }
            self.step = Step::BadTactical;
            self.next = 0;
        }
        self.next += 1;
        list[..self.bad_count].get(self.next - 1).map(|ranked| ranked.chess_move)
    }

    /// Takes the best of the moves not yet picked, passing over the table move.
    #[inline(always)]
    fn pick_best(&mut self, list: &mut [RankedMove]) -> Option<RankedMove> {
        loop {
            let rest = &mut list[self.next..];
            // With the index below the rank in one number, a plain maximum finds both with no branch.
            let keys = rest.iter().zip(0..).map(|(ranked, index)| ranked.rank << 10 | index);
            let index = (keys.max()? & 1023) as usize;
            let best = rest[index];
            rest[index] = rest[0];
            self.next += 1;
            if Some(best.chess_move) != self.table_move {
                return Some(best);
            }
        }
    }
}

/// Appends a stage's moves to the list, and returns them for ranking.
#[inline(always)]
fn generate<'list>(
    position: &Position,
    stage: Stage,
    list: &'list mut Vec<RankedMove>,
) -> &'list mut [RankedMove] {
    let start = list.len();
    position.generate(
        stage,
        #[inline(always)]
        |chess_move| list.push(RankedMove { rank: 0, chess_move }),
    );
    &mut list[start..]
}

/// The same for the quiet moves that give a direct check.
#[inline(always)]
fn generate_quiet_checks<'list>(
    position: &Position,
    checks: &Checks,
    list: &'list mut Vec<RankedMove>,
) -> &'list mut [RankedMove] {
    let start = list.len();
    position.generate_quiet_onto(
        &checks.squares,
        #[inline(always)]
        |chess_move| list.push(RankedMove { rank: 0, chess_move }),
    );
    &mut list[start..]
}

/// Of the moves from `start` on, leaves only the direct checks.
#[inline(always)]
fn keep_checks(position: &Position, checks: &Checks, list: &mut Vec<RankedMove>, start: usize) {
    let mut end = start;
    for index in start..list.len() {
        list[end] = list[index];
        end += usize::from(checks.are_direct_by(position, list[index].chess_move));
    }
    list.truncate(end);
}

/// Ranks by history, and favours checks and moves away from a cheaper attacker.
#[inline(always)]
fn rank_quiet(
    moves: &mut [RankedMove],
    position: &Position,
    histories: &Histories,
    (context, threats): (&QuietContext, &Threats),
    checks: &Checks,
) {
    for RankedMove { rank, chess_move } in moves {
        let (from, to) = (chess_move.from(), chess_move.to());
        let kind = position.mover(*chess_move).kind();
        let danger = threats.by_cheaper_than(kind);
        let escape = i32::from(danger.contains(from)) - i32::from(danger.contains(to));
        let safe_check = checks.are_direct_by(position, *chess_move) && !threats.all.contains(to);
        *rank = histories.quiet(position, context, *chess_move)
            + histories.among_pawns(position, context, *chess_move)
            + escape * parameters::threat_ordering_bonus()
            + i32::from(safe_check) * parameters::check_ordering_bonus();
    }
}
