//! Proving mates by trying every defence, with no evaluation and none of alpha-beta's bets.
//!
//! Alpha-beta prunes what looks hopeless, and the first move of a mate often does. The solver asks
//! a simpler question: has the attacker one move after which every reply loses? A variant's own win
//! counts as mate, and a position that can be claimed as a draw as a draw.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Score;
use super::evaluation::nears_variant_win;
use super::score::mate_in;
use crate::movegen::{History, Move, MoveList, Position};

/// The longest mate, for the side that suffers it, that trying everything finds within seconds.
pub const MOST_PLIES: usize = 8;

/// The longest mate by checks alone that is looked for.
const MOST_CHECKING_PLIES: usize = 15;
const _: () = assert!(MOST_CHECKING_PLIES >= MOST_PLIES, "it sizes the table of escapes");

/// In ordering moves, a check counts for this much material.
const CHECK_WORTH: i32 = 400;

/// A line that ends in mate, which no other defence puts off for longer against the moves tried.
#[derive(Clone, Default)]
pub struct Proof {
    last_first: Vec<Move>,
}

impl Proof {
    pub fn plies(&self) -> usize {
        self.last_first.len()
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.last_first.iter().rev().copied()
    }

    /// For the side that moves first.
    pub fn score(&self) -> Score {
        let winner_starts = self.plies() % 2 == 1;
        Score::new(if winner_starts { mate_in(self.plies()) } else { -mate_in(self.plies()) })
    }
}

pub struct Solver<'caller> {
    game: History,
    /// Hears of each node, and says whether to go on. Once it refuses, nothing more is found.
    visit: &'caller mut dyn FnMut() -> bool,
    /// By key: within how many plies the side to move is known to have no mate.
    failures: HashMap<u64, usize>,
    /// By the plies that are left: the last move that escaped, which will often do so again.
    escapes: [Option<Move>; MOST_CHECKING_PLIES],
    /// The draws by rule that have been met. They depend on the way to a position.
    draws: u64,
    /// Whether the attacker tries nothing but [`checking_moves`].
    only_checks: bool,
}

impl<'caller> Solver<'caller> {
    pub fn new(root: &History, visit: &'caller mut dyn FnMut() -> bool) -> Self {
        let (game, failures) = (root.clone(), HashMap::new());
        Self { game, visit, failures, escapes: [None; _], draws: 0, only_checks: false }
    }

    /// The shortest mate by checks alone that begins with one of `moves`. Checks are few and have
    /// few replies, so this sees much further than trying everything.
    pub fn win_by_checks(mut self, moves: &[Move]) -> Option<Proof> {
        self.only_checks = true;
        let mut first = checking_moves(self.game.position());
        first.retain(|each| moves.contains(&each));
        let mut lengths = (1..=MOST_CHECKING_PLIES).step_by(2);
        lengths.find_map(|plies| first.iter().find_map(|&each| self.win_by(each, plies)))
    }

    /// A mate of up to `plies` that the side to move gives, beginning with `chess_move`.
    pub fn win_by(&mut self, chess_move: Move, plies: usize) -> Option<Proof> {
        self.after(chess_move, |solver| solver.defend(plies - 1))
    }

    /// A mate of up to `plies` that the side to move suffers, beginning with `chess_move`.
    pub fn loss_by(&mut self, chess_move: Move, plies: usize) -> Option<Proof> {
        self.after(chess_move, |solver| {
            (1..plies).step_by(2).find_map(|plies| solver.attack(plies))
        })
    }

    /// What `prove` finds after a move, with that move in front.
    fn after(
        &mut self,
        chess_move: Move,
        prove: impl FnOnce(&mut Self) -> Option<Proof>,
    ) -> Option<Proof> {
        if !(self.visit)() {
            return None;
        }
        self.game.push(chess_move);
        let is_draw = self.game.is_draw();
        self.draws += u64::from(is_draw);
        let proof = if is_draw { None } else { prove(self) };
        self.game.pop();
        let mut proof = proof?;
        proof.last_first.push(chess_move);
        Some(proof)
    }

    /// The attacker's turn: one move that mates is enough.
    fn attack(&mut self, plies: usize) -> Option<Proof> {
        let position = self.game.position();
        if plies == 1 {
            return checking_moves(position).iter().find_map(|&last| self.win_by(last, 1));
        }
        let (key, draws) = (position.key(), self.draws);
        if self.failures.get(&key).is_some_and(|&ruled_out| ruled_out >= plies) {
            return None;
        }
        let moves =
            if self.only_checks { checking_moves(position) } else { self.forcing_moves_first() };
        let proof = moves.iter().find_map(|&each| self.win_by(each, plies));
        if proof.is_none() && self.draws == draws {
            self.failures.insert(key, plies);
        }
        proof
    }

    /// The defender's turn: one move that is not mated is enough.
    fn defend(&mut self, plies: usize) -> Option<Proof> {
        let position = self.game.position();
        if position.variant_winner().is_some() || position.is_checkmate() {
            return Some(Proof::default());
        }
        if plies < 2 {
            return None;
        }
        let escape = self.escapes[plies].filter(|&escape| position.is_legal(escape));
        let mut longest = match escape {
            Some(escape) => Some(self.loss_by(escape, plies)?),
            None => None,
        };
        for reply in self.forcing_moves_first().into_iter().filter(|&reply| Some(reply) != escape) {
            let Some(proof) = self.loss_by(reply, plies) else {
                self.escapes[plies] = Some(reply);
                return None;
            };
            longest = longest.filter(|longest| longest.plies() >= proof.plies()).or(Some(proof));
        }
        // With no reply at all, it is stalemate.
        longest
    }

    fn forcing_moves_first(&self) -> MoveList {
        let position = self.game.position();
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&each| {
            Reverse(
                position.material_gain(each) + i32::from(position.gives_check(each)) * CHECK_WORTH,
            )
        });
        moves
    }
}

/// Every move that checks or nears a variant's win.
fn checking_moves(position: &Position) -> MoveList {
    let mut moves = position.pseudo_legal_moves();
    position.retain_checks(&mut moves, |each| nears_variant_win(position, each));
    moves.retain(|each| position.keeps_king_safe(each));
    moves
}
