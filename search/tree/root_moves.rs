//! The moves of the root in their order, and the mates that are known to follow them.
//!
//! A deeper search can lose sight of a mate, by pruning one of its moves. But a mate is a proof, so
//! it is kept here, and stands until a shorter one is found.

use std::cmp::Reverse;
use std::ops::{Deref, DerefMut};

use crate::movegen::History;
use crate::search::choices::Choice;
use crate::search::mate::Proof;
use crate::search::{Bound, Line, Score};

/// A move of the root, with what is known about it. Its line may be from an earlier iteration.
pub struct RootMove {
    pub choice: Choice,
    pub line: Line,
    /// The nodes searched below it, in all iterations.
    pub nodes: u64,
    /// The shortest mate, for either side, that is known to follow it.
    mate: Option<Line>,
}

impl RootMove {
    pub fn new(choice: &Choice, estimate: Score) -> Self {
        let mate = choice.mate.as_ref().map(|proof| Line::proven(proof, 0));
        let unsearched = || Line::unsearched(estimate, Some(choice.chess_move));
        Self {
            choice: choice.clone(),
            line: mate.clone().unwrap_or_else(unsearched),
            nodes: 0,
            mate,
        }
    }

    fn mate_score(&self) -> Option<i32> {
        self.mate.as_ref().map(|mate| mate.score.raw)
    }

    fn note_mate(&mut self, line: Line) {
        if self.mate_score().is_none_or(|known| line.score.raw.abs() >= known.abs()) {
            self.mate = Some(line);
        }
    }

    fn rank(&self) -> impl Ord + use<> {
        let is_short_of_mate = self.choice.only_if_mate && self.mate.is_none();
        (self.choice.class, is_short_of_mate, Reverse(self.line.score))
    }
}

/// Best first. The first `wanted` get a line of their own.
pub struct RootMoves {
    moves: Vec<RootMove>,
    pub wanted: usize,
    /// Every move from this place on is known to be mated.
    lost_from: usize,
}

impl RootMoves {
    pub fn new(mut moves: Vec<RootMove>, lines: usize) -> Self {
        moves.sort_by_key(RootMove::rank);
        Self { wanted: lines.clamp(1, moves.len()), lost_from: moves.len(), moves }
    }

    pub fn nodes(&self) -> u64 {
        self.iter().map(|root_move| root_move.nodes).sum()
    }

    /// The moves that compete for a place: those from there on, as far as they are of its class.
    pub fn rivals(&mut self, place: usize) -> &mut [RootMove] {
        let class = self[place].choice.class;
        let end = self.partition_point(|root_move| root_move.choice.class <= class);
        &mut self[place..end]
    }

    /// Puts the lines in order again, once each has been searched.
    pub fn sort_lines(&mut self) {
        self.moves[..self.wanted].sort_by_key(RootMove::rank);
    }

    /// Keeps the mate that alpha-beta has just found for a place, or brings back one that it has missed.
    ///
    /// Unless the search `is_complete`, other moves may yet escape a mate that this one does not.
    pub fn uphold_mates(&mut self, place: usize, root: &mut History, is_complete: bool) {
        let line = &self[place].line;
        let (score, depth) = (line.score.raw, line.depth);
        let is_news = line.score.mate().is_some()
            && line.bound == Bound::Exact
            && (score > 0 || is_complete)
            && self.best_mate(place).is_none_or(|(_, known)| score.abs() >= known.abs());
        let checked = is_news.then(|| self[place].line.clone().checked_against(root));
        if let Some(line) = checked.filter(|line| line.score.mate().is_some()) {
            self[place].note_mate(line);
            if score < 0 {
                self.lost_from = self.lost_from.min(place);
                // The moves with no line of their own are now known to be mated at least as soon.
                for other in &mut self.moves[self.wanted..] {
                    other.mate.take_if(|mate| mate.score.raw > score);
                }
            }
        }
        self.bring_forward_mate(place, depth);
    }

    /// Takes over the solver's mate for one move, or its mates against all that compete for first place.
    pub fn adopt(&mut self, proofs: &[Proof], depth: u32) {
        for proof in proofs {
            let line = Line::proven(proof, depth);
            if line.score.raw < 0 {
                self.lost_from = 0;
            }
            if let Some(owner) =
                self.iter_mut().find(|each| each.choice.chess_move == line.moves[0])
            {
                owner.note_mate(line);
            }
        }
        for place in 0..self.wanted {
            self.bring_forward_mate(place, depth);
        }
    }

    fn bring_forward_mate(&mut self, place: usize, depth: u32) {
        if let Some((index, _)) = self.best_mate(place) {
            self.rivals(place)[..=index].rotate_right(1);
        }
        let RootMove { line, mate, .. } = &mut self[place];
        if let Some(mate) = mate {
            mate.depth = mate.depth.max(depth);
            line.clone_from(mate);
        }
    }

    /// The best known mate with a claim to a place: its index among the rivals, and its score.
    fn best_mate(&mut self, place: usize) -> Option<(usize, i32)> {
        let is_lost = place >= self.lost_from;
        let rivals = self.rivals(place).iter().enumerate();
        rivals
            .filter_map(|(index, rival)| Some((index, rival.mate_score()?)))
            .filter(|&(_, score)| score > 0 || is_lost)
            .min_by_key(|&(_, score)| Reverse(score))
    }
}

impl Deref for RootMoves {
    type Target = [RootMove];

    fn deref(&self) -> &[RootMove] {
        &self.moves
    }
}

impl DerefMut for RootMoves {
    fn deref_mut(&mut self) -> &mut [RootMove] {
        &mut self.moves
    }
}
