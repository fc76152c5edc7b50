//! Causes other than mate and material: what one line brings about, and the other does not.

use super::line::{Gain, ReplayedLine};
use super::{Assessment, Reason, ReasonKind, activity, king_safety, pawns, trades};
use crate::movegen::{Color, Position, Rules};

/// A fact that is gone within so many plies of the shown line's end explains nothing.
const LASTING: usize = 4;
/// The plies shown for a cause that takes time to come about.
const LONG_LINE: usize = 10;

type Finder = fn(Contrast) -> Option<Cause>;

/// What any player sees at once on the board.
const PLAIN_CAUSES: [Finder; 5] =
    [king_safety::castling, pawns::weakness, trades::queens, trades::bishop_pair, activity::tempo];
/// What takes some judgement, and would be a guess as the cause of a small loss.
const GRAVE_CAUSES: [Finder; 6] = [
    king_safety::attack,
    pawns::passed_pawn,
    trades::ending,
    activity::king_entry,
    activity::seventh_rank,
    activity::outpost,
];

/// A line, how much of it the reader is shown, and what it is worth.
#[derive(Clone, Copy)]
pub struct Shown<'line> {
    pub line: &'line ReplayedLine,
    pub plies: usize,
    pub assessment: Assessment,
}

impl<'line> Shown<'line> {
    pub fn start(self) -> &'line Position {
        &self.line.positions[0]
    }

    pub fn end(self) -> &'line Position {
        &self.line.positions[self.plies]
    }

    /// A little way past the end.
    pub fn later(self) -> &'line Position {
        &self.line.positions[(self.plies + LASTING).min(self.line.moves.len())]
    }

    /// The shown plies at which a side moves.
    pub fn turns(self, color: Color) -> impl Iterator<Item = usize> + Clone + use<> {
        (usize::from(self.line.mover(0) != color)..self.plies).step_by(2)
    }
}

/// Two lines from one position, of which `this` is better for `winner` than `other`.
///
/// Seen one way, the error allows what the opponent gets after it. Seen the other, it misses what
/// the better move gets. So each cause is written once, with a wording for either way.
#[derive(Clone, Copy)]
pub struct Contrast<'line> {
    pub this: Shown<'line>,
    pub other: Shown<'line>,
    pub winner: Color,
}

/// A reason, and the most that it can explain, in percentage points of winning chances.
pub struct Cause {
    pub reason: Reason,
    pub weight: u32,
}

impl Contrast<'_> {
    /// The weightiest cause, of those fit for a slight error or for a grave one. What holds for
    /// kings and pawns in chess may not in a variant.
    pub fn cause(self, is_grave: bool) -> Option<Cause> {
        let finders = GRAVE_CAUSES.into_iter().filter(|_| is_grave).chain(PLAIN_CAUSES);
        let is_chess = self.this.start().variant().rules() == Rules::Standard;
        let causes = finders.filter(|_| is_chess).filter_map(|find| find(self));
        causes.rev().max_by_key(|cause| cause.weight)
    }

    /// The same with more of both lines shown.
    pub fn lengthened(self) -> Self {
        let [this, other] = [self.this, self.other].map(|shown| Shown {
            plies: shown.line.length_from(LONG_LINE).max(shown.plies),
            ..shown
        });
        Self { this, other, ..self }
    }

    /// The same with the other line shown to the end of a combination. What the winner holds in
    /// the middle of one, it does not win anyway.
    pub fn settled(self) -> Self {
        let plies = self.other.line.length_to_settle(self.other.plies, self.winner);
        Self { other: Shown { plies, ..self.other }, ..self }
    }

    /// The ply from which material counts. If both moves take the same piece, the difference lies
    /// in what follows.
    pub fn counted_from(self) -> usize {
        let [this, other] = [self.this, self.other].map(|shown| shown.line.captured(0));
        usize::from(this.is_some() && this == other)
    }

    /// Whether pieces are only traded, and both lines leave as many pawns. In any other pair the
    /// play is about material, and a small feature of the position is beside the point.
    pub fn is_quiet(self) -> bool {
        let [this, other] = [self.this, self.other].map(|Shown { line, plies, .. }| {
            let plies = self.counted_from()..plies;
            let pawns = line.change(self.winner, plies.clone());
            let won = line.material_won(&Gain { winner: self.winner, plies, pawns })?;
            won.taken.iter().chain(&won.given).all(|piece| piece.value() == 1).then_some(pawns)
        });
        this.is_some() && this == other
    }

    pub fn loser(self) -> Color {
        !self.winner
    }

    /// Whether `this` is the better line, which the winner failed to play.
    pub fn is_missed(self) -> bool {
        self.this.line.mover(0) == self.winner
    }

    /// `Allows` or `Misses`.
    pub fn verb(self) -> &'static str {
        if self.is_missed() { "Misses" } else { "Allows" }
    }
}

impl Cause {
    pub fn new(kind: ReasonKind, claim: impl Into<String>, weight: u32) -> Self {
        Self { reason: Reason::new(kind, claim), weight }
    }

    /// What is said in its place, if it is missed, to someone who is still looking for it.
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { reason: self.reason.with_hint(Some(hint.into())), ..self }
    }

    pub fn with_detail(self, detail: String) -> Self {
        Self { reason: self.reason.with_detail(Some(detail)), ..self }
    }
}
