//! What a review finds.

use super::judgement::Losses;
use super::{Assessment, Judgement, Pace, Praise, Reason, TimedErrors};
use crate::movegen::{Color, History, Move, Position};

/// After so many reversible plies a game is drawn anyway, so no search needs more of its past.
const PAST_THAT_MATTERS: usize = 100;

/// The review of a game's main line. A [`Reviewer`](super::Reviewer) makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub(super) start: Assessment,
    pub(super) moves: Vec<ReviewedMove>,
    /// The engine and its limit.
    pub(super) annotator: String,
}

/// One ply of a game, judged.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position that it was played in.
    pub before: Position,
    /// The move, or `None` for a null move.
    pub played: Option<Move>,
    /// The worth of the position after it.
    pub assessment: Assessment,
    /// The percentage points of winning chances that it lost. Overlooking a short mate costs some
    /// even in a game that is decided.
    pub loss: f64,
    /// What is wrong with it, if it is an error.
    pub fault: Option<Fault>,
    /// What is fine about it, if it is one of the few that deserve a mark.
    pub praise: Option<Praise>,
    /// How it was made, if the record has clock times.
    pub pace: Option<Pace>,
    pub(super) best: Finding,
}

/// An error, with the reason and the lines that show it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// How bad it is.
    pub judgement: Judgement,
    /// Why.
    pub reason: Reason,
    /// The best play after the move. It is empty if the move ends the game.
    pub punishment: Vec<Move>,
    /// The best play in place of the move. It is never empty.
    pub better: Vec<Move>,
}

/// What a position is worth, and the best play from it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Finding {
    pub assessment: Assessment,
    pub line: Vec<Move>,
}

impl Finding {
    pub const DRAW: Self = Self { assessment: Assessment::DRAW, line: Vec::new() };
}

impl Review {
    /// The worth of the position before the first move.
    pub fn start(&self) -> Assessment {
        self.start
    }

    /// Every ply, from the first.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// A side's errors, each with its index in [`moves`](Self::moves).
    pub fn faults(&self, color: Color) -> impl Iterator<Item = (usize, &Fault)> {
        self.moves_of(color).filter_map(|(ply, reviewed)| Some((ply, reviewed.fault.as_ref()?)))
    }

    /// A side's praised moves, each with its index in [`moves`](Self::moves).
    pub fn praised(&self, color: Color) -> impl Iterator<Item = (usize, Praise)> {
        self.moves_of(color).filter_map(|(ply, reviewed)| Some((ply, reviewed.praise?)))
    }

    /// A side's errors by the clock, if it made any that have a clock time.
    pub fn timed_errors(&self, color: Color) -> Option<TimedErrors> {
        let mut errors = TimedErrors::default();
        self.moves_of(color).for_each(|(_, reviewed)| errors.add(reviewed));
        errors.if_any()
    }

    /// A side's praised moves and its errors by the clock, as sentences about the player `name`.
    pub fn remarks(&self, color: Color, name: &str) -> Vec<String> {
        let praised = self.praised(color).filter_map(|(ply, praise)| {
            let ReviewedMove { before, played, .. } = &self.moves[ply];
            Some(before.san_line(&[(*played)?]) + praise.symbol())
        });
        let found = praised.reduce(|all, next| format!("{all}, {next}"));
        let found = found.map(|moves| format!("{name} found {moves}"));
        let timed = self.timed_errors(color).map(|errors| format!("{name} made {errors}."));
        found.into_iter().chain(timed).collect()
    }

    /// A side's accuracy in percent, if it made a move.
    pub fn accuracy(&self, color: Color) -> Option<f64> {
        let mut losses = Losses::default();
        self.moves_of(color).for_each(|(_, reviewed)| losses.add(reviewed.loss));
        losses.accuracy()
    }

    /// How many of a side's moves got each judgement.
    pub fn counts(&self, color: Color) -> [(Judgement, usize); 3] {
        Judgement::ALL.map(|judgement| {
            (
                judgement,
                self.faults(color).filter(|(_, fault)| fault.judgement == judgement).count(),
            )
        })
    }

    pub(super) fn moves_of(&self, color: Color) -> impl Iterator<Item = (usize, &ReviewedMove)> {
        let moves = self.moves.iter().enumerate();
        moves.filter(move |(_, reviewed)| reviewed.mover() == color && reviewed.played.is_some())
    }

    /// The position before a ply, with only as much of its past as can matter. Searches copy their
    /// history and look back along it, so with all of it a long game would cost its length squared.
    pub(super) fn history_before(&self, ply: usize) -> History {
        let reversible = self.moves[ply].before.halfmove_clock() as usize;
        let from = ply.saturating_sub(reversible.min(PAST_THAT_MATTERS));
        let mut history = History::new(self.moves[from].before.clone());
        self.moves[from..ply].iter().for_each(|earlier| earlier.play(&mut history));
        history
    }
}

impl ReviewedMove {
    pub(super) fn unjudged(before: Position, played: Option<Move>, pace: Option<Pace>) -> Self {
        let (assessment, best) = (Assessment::DRAW, Finding::DRAW);
        Self { before, played, assessment, loss: 0.0, fault: None, praise: None, pace, best }
    }

    /// The side that played it.
    pub fn mover(&self) -> Color {
        self.before.side_to_move()
    }

    /// The position that it led to.
    pub fn after(&self) -> Position {
        let mut history = History::new(self.before.clone());
        self.play(&mut history);
        history.position().clone()
    }

    pub(super) fn play(&self, history: &mut History) {
        match self.played {
            Some(chess_move) => Some(history.push(chess_move)),
            None => history.push_null(),
        };
    }
}
