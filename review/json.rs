//! The JSON form of a review, which the site stores and sends, and the page of `analyse` holds.
//!
//! A page knows no chess, so each move comes with its position, and each error with the answer to
//! every move that could be tried. A stored review is served as it was written, so a field that is
//! added must be optional.

use std::iter;

use serde::{Serialize, Serializer};

use super::retry::short_of;
use super::{Retry, ReviewedMove, Reviewer};
use crate::movegen::{Color, Move, Position};

/// A position, and the move that led to it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Frame {
    fen: String,
    played: Option<Played>,
    /// The square of the king, if it is in check.
    check: Option<String>,
    /// In Three-check, the checks that each side has yet to give.
    #[cfg_attr(feature = "typescript", ts(type = "Sides<number> | null"))]
    checks_left: Option<ByColor<u8>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Played {
    san: String,
    from: String,
    /// Where the piece landed.
    to: String,
    /// The FEN letter of the piece that was taken.
    captured: Option<char>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Review {
    /// One for each of the game's frames.
    assessments: Vec<Assessment>,
    /// In percent.
    #[cfg_attr(feature = "typescript", ts(type = "Sides<number | null>"))]
    accuracy: ByColor<Option<u8>>,
    faults: Vec<ReviewedError>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    praise: Vec<Praise>,
    /// For a game with clock times.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    timed_errors: Vec<TimedErrors>,
}

/// From White's side.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Assessment {
    /// In percent.
    chances: u8,
    /// `+0.35`, `#-2`, or `#0` once a side has won.
    score: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReviewedError {
    /// The index of the frame that the move led to.
    ply: usize,
    #[cfg_attr(feature = "typescript", ts(type = "Side"))]
    side: &'static str,
    #[cfg_attr(feature = "typescript", ts(type = r#""inaccuracy" | "mistake" | "blunder""#))]
    judgement: &'static str,
    symbol: &'static str,
    reason: String,
    /// What follows the move.
    punishment: Vec<Frame>,
    /// What could have been played in its place.
    better: Vec<Frame>,
    tries: Vec<Try>,
    /// Absent if the reason and the punishment give nothing away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    hint: Option<Hint>,
}

/// What is shown of an error to someone who is still looking for the better move.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Hint {
    reason: String,
    /// How many moves of the punishment.
    plies: usize,
}

/// A legal move in place of a faulty one.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Try {
    /// Its coordinates, of which a castling may have two.
    spellings: Vec<String>,
    frame: Frame,
    #[cfg_attr(feature = "typescript", ts(type = r#""best" | "good" | "bad""#))]
    verdict: &'static str,
    text: String,
    /// What follows it, in SAN.
    line: Vec<String>,
    /// The two squares and the FEN of each move of `line`. Whole frames would be far larger.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    steps: Vec<(String, String, String)>,
}

/// A move that earns an exclamation mark.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Praise {
    /// The index of the frame that the move led to.
    ply: usize,
    #[cfg_attr(feature = "typescript", ts(type = "Side"))]
    side: &'static str,
    symbol: &'static str,
    reason: String,
}

/// One side's errors by the clock.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TimedErrors {
    #[cfg_attr(feature = "typescript", ts(type = "Side"))]
    side: &'static str,
    in_time_trouble: usize,
    hasty: usize,
    /// `2 of 5 errors in time trouble and 1 after a moment's thought`.
    text: String,
}

struct ByColor<Value>([Value; 2]);

impl<Value: Serialize> Serialize for ByColor<Value> {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.collect_map(Color::ALL.map(side).into_iter().zip(&self.0))
    }
}

fn side(color: Color) -> &'static str {
    ["white", "black"][color.index()]
}

impl Frame {
    /// The frame of a position that no move is known to have led to.
    pub fn of(position: &Position) -> Self {
        let [white, black] = Color::ALL.map(|color| position.checks_remaining(color));
        Self {
            fen: position.to_string(),
            played: None,
            check: position.is_check().then(|| position.king(position.side_to_move()).to_string()),
            checks_left: white.zip(black).map(|both| ByColor(both.into())),
        }
    }

    /// Plays a move, or with `None` a null move, and gives the frame that it leads to.
    pub fn play(position: &mut Position, chess_move: Option<Move>) -> Self {
        let Some(chess_move) = chess_move else {
            position.make_null();
            return Self::of(position);
        };
        let played = Played {
            san: position.san(chess_move),
            from: chess_move.from().to_string(),
            to: chess_move.destination().to_string(),
            captured: position.make(chess_move).captured().map(|piece| piece.to_char()),
        };
        Self { played: Some(played), ..Self::of(position) }
    }

    fn along(mut position: Position, line: &[Move]) -> Vec<Self> {
        line.iter().map(|&chess_move| Self::play(&mut position, Some(chess_move))).collect()
    }
}

impl Review {
    /// Judges the tries at the errors of `learner`, or with none at all errors. `progress` hears
    /// how many errors are done, and of how many. It is `None` if the reviewer was stopped.
    pub fn new(
        review: &super::Review,
        reviewer: &mut Reviewer,
        learner: Option<Color>,
        progress: impl Fn(usize, usize),
    ) -> Option<Self> {
        let moves = || review.moves().iter().enumerate();
        let is_tried = |reviewed: &ReviewedMove| {
            reviewed.fault.is_some() && learner.is_none_or(|color| color == reviewed.mover())
        };
        let (mut done, all) = (0, review.moves().iter().filter(|it| is_tried(it)).count());
        let mut faults = Vec::new();
        for (index, reviewed) in moves() {
            let mut retries = Vec::new();
            if is_tried(reviewed) {
                progress(done, all);
                retries = reviewer.retries(review, index)?;
                done += 1;
            }
            faults.extend(ReviewedError::new(index + 1, reviewed, &retries));
        }
        let after_moves = review.moves().iter().map(|reviewed| reviewed.assessment);
        let assessments = iter::once(review.start()).chain(after_moves).map(|assessment| {
            let chances = assessment.chances(Color::White).round() as u8;
            Assessment { chances, score: assessment.signed() }
        });
        let praise = moves().filter_map(|(index, reviewed)| {
            let (praise, side) = (reviewed.praise?, side(reviewed.mover()));
            Some(Praise {
                ply: index + 1,
                side,
                symbol: praise.symbol(),
                reason: praise.to_string(),
            })
        });
        let timed_errors = Color::ALL.into_iter().filter_map(|color| {
            let errors @ super::TimedErrors { in_time_trouble, hasty, .. } =
                review.timed_errors(color)?;
            Some(TimedErrors {
                side: side(color),
                in_time_trouble,
                hasty,
                text: errors.to_string(),
            })
        });
        Some(Self {
            assessments: assessments.collect(),
            accuracy: ByColor(Color::ALL.map(|color| Some(review.accuracy(color)?.round() as u8))),
            faults,
            praise: praise.collect(),
            timed_errors: timed_errors.collect(),
        })
    }
}

impl ReviewedError {
    /// Returns `None` if the move is no error.
    fn new(ply: usize, reviewed: &ReviewedMove, retries: &[Retry]) -> Option<Self> {
        let fault = reviewed.fault.as_ref()?;
        let reason = fault.reason.to_string();
        let hint = Hint {
            reason: fault.reason.clone().without_spoiler().to_string(),
            plies: short_of(fault.better[0], reviewed.after(), &fault.punishment).len(),
        };
        let withholds = hint.reason != reason || hint.plies < fault.punishment.len();
        Some(Self {
            ply,
            side: side(reviewed.mover()),
            judgement: fault.judgement.name(),
            symbol: fault.judgement.symbol(),
            reason,
            punishment: Frame::along(reviewed.after(), &fault.punishment),
            better: Frame::along(reviewed.before.clone(), &fault.better),
            tries: retries.iter().map(|retry| Try::new(reviewed.before.clone(), retry)).collect(),
            hint: withholds.then_some(hint),
        })
    }
}

impl Try {
    fn new(mut position: Position, retry: &Retry) -> Self {
        let tried = retry.chess_move;
        let mut spellings = vec![position.uci(tried)];
        spellings.extend(king_takes_rook(tried));
        spellings.dedup();
        let frame = Frame::play(&mut position, Some(tried));
        let (line, steps) = Frame::along(position, &retry.line)
            .into_iter()
            .filter_map(|Frame { fen, played, .. }| {
                played.map(|it| (it.san, (it.from, it.to, fen)))
            })
            .unzip();
        let (verdict, text) = (retry.verdict.name(), retry.to_string());
        Self { spellings, frame, verdict, text, line, steps }
    }
}

/// The coordinates of a castling, whatever the variant, as Chess960 has them.
pub fn king_takes_rook(chess_move: Move) -> Option<String> {
    chess_move.is_castling().then(|| format!("{}{}", chess_move.from(), chess_move.to()))
}
