//! One error, with all that it takes to ask for a better move long after the game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::solution::{margin, plies_to_point};
use super::stored::StoredExercise;
use crate::game::Outcome;
use crate::game::pgn::Record;
use crate::movegen::{Color, Move, Position};
use crate::review::effort::Effort;
use crate::review::report::Finding;
use crate::review::{Judgement, Review, Reviewer, Summary};

/// The percentage points by which a second look must still prefer the better move, to the error
/// or to a try. It is a little under a mistake's loss, since two searches never quite agree.
pub const CLEARLY_BETTER: f64 = 8.0;
/// The plies before the error that are kept, unless a repetition could reach further back.
const LEAD: usize = 2;
const SOURCE_TAGS: [&str; 6] = ["White", "Black", "Date", "Event", "Site", "Link"];
/// In characters. A tag is copied for each error, so a huge one would swell the drill.
const LONGEST_TAG: usize = 200;

/// A position in which the player went wrong. Its moves are legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredExercise", try_from = "StoredExercise")]
#[non_exhaustive]
pub struct Exercise {
    pub(super) start: Position,
    /// The moves from `start` to `position`, the opponent's last.
    pub(super) lead: Vec<Move>,
    /// The position that is asked.
    pub position: Position,
    /// The error.
    pub played: Move,
    /// The best play after it.
    pub punishment: Vec<Move>,
    /// How bad it was.
    pub judgement: Judgement,
    /// The [name](crate::review::ReasonKind::name) of its kind, which a later release may have given.
    pub kind: String,
    /// Why it was an error, as the review said.
    pub reason: String,
    /// The best play in its place.
    pub better: Vec<Move>,
    /// How many plies of that are to be played: an odd number.
    pub(super) point: usize,
    /// Some tags of the game, and its opening.
    pub(super) tags: BTreeMap<String, String>,
}

impl Exercise {
    /// A side's mistakes and blunders that have a clearly better move. It is `None` if the reviewer
    /// was stopped.
    pub fn gather(
        reviewer: &mut Reviewer,
        record: &Record,
        review: &Review,
        side: Color,
    ) -> Option<Vec<Self>> {
        let mut exercises = Vec::new();
        for (ply, fault) in review.faults(side) {
            let (reviewed, history) = (&review.moves[ply], review.history_before(ply));
            let played = reviewed.played.expect("an error is a move");
            // A record may go on past a draw by rule, but a board does not.
            if fault.judgement < Judgement::Mistake || Outcome::on_board(&history).is_some() {
                continue;
            }
            // A mate beats any lead, though the chances hardly show it.
            let misses_mate = reviewed.best.assessment.mate_for(side).is_some()
                && reviewed.assessment.mate_for(side).is_none();
            let first = fault.better[0];
            if !misses_mate
                && margin(reviewer, &history, first, vec![played], Effort::Full)? < CLEARLY_BETTER
            {
                continue;
            }
            // The line that a review shows stops too soon to tell whether its material is kept.
            let whole = Some(&reviewed.best.line).filter(|line| line.starts_with(&fault.better));
            let line = whole.unwrap_or(&fault.better).clone();
            let best = Finding { line, ..reviewed.best.clone() };
            let point = plies_to_point(reviewer, &history, &best, Some(played))?;

            let earlier = review.moves[..ply].iter().rev().map_while(|each| each.played);
            let mut lead: Vec<_> = earlier.take(history.plies().len().max(LEAD)).collect();
            lead.reverse();
            exercises.push(Self {
                start: review.moves[ply - lead.len()].before.clone(),
                lead,
                position: reviewed.before.clone(),
                played,
                punishment: fault.punishment.clone(),
                judgement: fault.judgement,
                kind: fault.reason.kind().name().to_owned(),
                reason: fault.reason.to_string(),
                better: best.line[..point.max(fault.better.len())].to_vec(),
                point,
                tags: source_tags(record),
            });
        }
        Some(exercises)
    }

    /// The moves that lead up to it, as a game.
    pub fn prelude(&self) -> Record {
        Record::new(self.start.clone(), self.lead.iter().copied()).expect("the moves are legal")
    }

    /// The name of a side's player, or else of its colour.
    pub fn player(&self, color: Color) -> String {
        self.tags.get(&color.to_string()).cloned().unwrap_or_else(|| color.to_string())
    }

    /// The game that it came from: `Ada - Bo, 2026.05.01, Club final`. A link outranks the event.
    pub fn source(&self) -> String {
        let tag = |name| self.tags.get(name).map(String::as_str);
        let link = tag("Link").or(tag("Site").filter(|site| site.contains("://")));
        let players = Color::ALL.map(|color| self.player(color)).join(" - ");
        let parts = [Some(players.as_str()), tag("Date"), link.or(tag("Event"))];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

fn source_tags(record: &Record) -> BTreeMap<String, String> {
    let known = |name| record.tags.get(name).filter(|value| value.contains(char::is_alphanumeric));
    let value = |name| known(name).or_else(|| known("UTCDate").filter(|_| name == "Date"));
    let opening = Summary::opening_of(record);
    let tags = SOURCE_TAGS.map(|name| (name, value(name))).into_iter();
    let tags = tags.chain([("Opening", opening.as_deref())]);
    tags.filter_map(|(name, value)| {
        Some((name.to_owned(), value?.chars().take(LONGEST_TAG).collect()))
    })
    .collect()
}
