//! An exercise as it is kept: its moves in coordinates, which are checked when they are read back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Exercise;
use crate::movegen::{Move, Position};
use crate::review::Judgement;
use crate::text::excerpt;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredExercise {
    start: Position,
    lead: String,
    /// The error, and then its punishment.
    played: String,
    judgement: String,
    kind: String,
    reason: String,
    better: String,
    point: usize,
    tags: BTreeMap<String, String>,
}

impl From<Exercise> for StoredExercise {
    fn from(exercise: Exercise) -> Self {
        let Exercise { start, position, kind, reason, point, tags, .. } = exercise;
        Self {
            lead: write_line(&start, &exercise.lead),
            played: write_line(&position, &[&[exercise.played], &exercise.punishment[..]].concat()),
            better: write_line(&position, &exercise.better),
            judgement: exercise.judgement.name().to_owned(),
            start,
            kind,
            reason,
            point,
            tags,
        }
    }
}

impl TryFrom<StoredExercise> for Exercise {
    type Error = String;

    fn try_from(stored: StoredExercise) -> Result<Self, String> {
        let StoredExercise { start, kind, reason, point, tags, .. } = stored;
        let (lead, position) = read_line(&start, &stored.lead)?;
        let (played, _) = read_line(&position, &stored.played)?;
        let (better, _) = read_line(&position, &stored.better)?;
        let (&played, punishment) = played.split_first().ok_or("no move was played")?;
        if point % 2 == 0 || point > better.len() {
            return Err(format!("the better line cannot have its point at ply {point}"));
        }
        let judgement = Judgement::ALL.into_iter().find(|each| each.name() == stored.judgement);
        let judgement = judgement.ok_or("the judgement is unknown")?;
        let punishment = punishment.to_vec();
        Ok(Self {
            start,
            lead,
            position,
            played,
            punishment,
            judgement,
            kind,
            reason,
            better,
            point,
            tags,
        })
    }
}

fn write_line(start: &Position, moves: &[Move]) -> String {
    let mut position = start.clone();
    let texts = moves.iter().map(|&chess_move| {
        let text = position.uci(chess_move);
        position.make(chess_move);
        text
    });
    texts.collect::<Vec<_>>().join(" ")
}

/// The moves, and where they lead.
fn read_line(start: &Position, text: &str) -> Result<(Vec<Move>, Position), String> {
    let (mut moves, mut position) = (Vec::new(), start.clone());
    for word in text.split_whitespace() {
        let chess_move = position.parse_uci(word);
        let chess_move = chess_move.map_err(|_| format!("{} is no legal move", excerpt(word)))?;
        position.make(chess_move);
        moves.push(chess_move);
    }
    Ok((moves, position))
}
