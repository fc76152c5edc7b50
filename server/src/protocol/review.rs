//! A game's review, as it is stored and sent. It has an answer for every move that could be tried.

use std::iter;

use lucena::game::Game;
use lucena::movegen::{Color, Move, Position};
use lucena::review::{self, Retry, ReviewedMove};
use serde::Serialize;
use serde_json::value::RawValue;

use super::Frame;
use super::state::king_takes_rook;
use crate::model::{Side, Sides};

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewing {
    pub percent: u8,
    /// Null until it is ready.
    #[cfg_attr(test, ts(as = "Option<Review>"))]
    pub review: Option<Box<RawValue>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// One for each of the game's frames.
    assessments: Vec<Assessment>,
    /// In percent.
    accuracy: Sides<Option<u8>>,
    faults: Vec<Fault>,
}

/// From White's side.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Assessment {
    /// In percent.
    chances: u8,
    /// `+0.35`, or `#-2`.
    score: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fault {
    /// The index of the frame that the move led to.
    ply: usize,
    side: Side,
    #[cfg_attr(test, ts(type = r#""inaccuracy" | "mistake" | "blunder""#))]
    judgement: &'static str,
    symbol: &'static str,
    reason: String,
    /// What follows the move.
    punishment: Vec<Frame>,
    /// What could have been played in its place.
    better: Vec<Frame>,
    tries: Vec<Try>,
}

/// A legal move in place of a faulty one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Try {
    /// Its coordinates, of which a castling may have two.
    spellings: Vec<String>,
    frame: Frame,
    #[cfg_attr(test, ts(type = r#""best" | "good" | "bad""#))]
    verdict: &'static str,
    text: String,
    /// What follows it, in SAN.
    line: Vec<String>,
}

impl Review {
    /// Raised when these types change, so that stored reviews are worked out again.
    pub const VERSION: u32 = 1;

    pub fn new(review: &review::Review, faults: Vec<Fault>) -> Self {
        let after_moves = review.moves().iter().map(|reviewed| reviewed.assessment);
        let assessments = iter::once(review.start()).chain(after_moves).map(|assessment| {
            let chances = assessment.chances(Color::White).round() as u8;
            Assessment { chances, score: assessment.signed() }
        });
        let accuracy = Sides::from_fn(|color| review.accuracy(color).map(|it| it.round() as u8));
        Self { assessments: assessments.collect(), accuracy, faults }
    }
}

impl Fault {
    /// `index` counts the moves before this one. Returns `None` if the move is no error.
    pub fn new(index: usize, reviewed: &ReviewedMove, retries: &[Retry]) -> Option<Self> {
        let fault = reviewed.fault.as_ref()?;
        Some(Self {
            ply: index + 1,
            side: reviewed.mover().into(),
            judgement: fault.judgement.name(),
            symbol: fault.judgement.symbol(),
            reason: fault.reason.to_string(),
            punishment: frames(&reviewed.after(), &fault.punishment)?,
            better: frames(&reviewed.before, &fault.better)?,
            tries: retries
                .iter()
                .map(|it| Try::new(&reviewed.before, it))
                .collect::<Option<_>>()?,
        })
    }
}

impl Try {
    fn new(position: &Position, retry: &Retry) -> Option<Self> {
        let tried = retry.chess_move;
        let mut spellings = vec![position.uci(tried)];
        spellings.extend(king_takes_rook(tried));
        spellings.dedup();
        let mut frames = frames(position, &[&[tried], &retry.line[..]].concat())?.into_iter();
        Some(Self {
            spellings,
            frame: frames.next()?,
            verdict: retry.verdict.name(),
            text: retry.to_string(),
            line: frames.filter_map(|frame| Some(frame.played?.san)).collect(),
        })
    }
}

/// A frame for each move of a line.
fn frames(start: &Position, line: &[Move]) -> Option<Vec<Frame>> {
    let moves = line.iter().map(|&chess_move| (start.uci(chess_move), None));
    let game = Game::restore(start.clone(), None, moves, None).ok()?;
    Some(Frame::all(&game).split_off(1))
}
