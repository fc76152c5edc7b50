//! From a PGN record to a game that can be played on, and back with nothing lost.

use std::sync::Arc;
use std::time::Instant;

use super::notes::{read_time, write_time};
use super::{Line, Node, Record, Tags, symbols};
use crate::game::{Draw, Game, Opening, Outcome, Ply, TimeControl, Win};
use crate::movegen::{Color, History, Position};

/// Hold the clocks of a game that was saved in the middle of a turn.
const TIME_LEFT_TAGS: [&str; 2] = ["WhiteTimeLeft", "BlackTimeLeft"];
/// Holds [`Outcome::reason`], since `Termination` does not tell a resignation from a mate.
const REASON_TAG: &str = "TerminationReason";
/// Holds the same in words, for people. The oldest saves have only this.
const DETAILS_TAG: &str = "TerminationDetails";

/// A loaded game as its file had it, from which saving takes the annotations.
#[derive(Debug, PartialEq, Eq)]
pub struct Original {
    line: Line,
    outcome: Option<Outcome>,
    opening: Option<Opening>,
}

impl Game {
    /// The game at the end of a record's main line, with its tags, clocks and result.
    ///
    /// The clock stands until the first move or [`start_clock`](Self::start_clock).
    pub fn from_pgn(record: &Record) -> Self {
        let control = record.tags.get("TimeControl").and_then(|text| TimeControl::parse(text, 1.0));
        let mut game = Self::new(record.start.clone(), control);
        for node in &record.line.moves {
            game.plies.push(Ply::play(&mut game.history, node.chess_move, node.notes.clock()));
        }
        game.settle(stated_outcome(record, &game.history));
        game.tags = record.tags.clone();
        let time_left = TIME_LEFT_TAGS.map(|name| record.tags.get(name).and_then(read_time));
        if let ([Some(white), Some(black)], None) = (time_left, game.outcome) {
            game.set_remaining([white, black]);
        }
        let (line, opening) = (record.line.clone(), record.opening());
        game.original = Some(Arc::new(Original { line, outcome: game.outcome, opening }));
        game
    }

    /// The game as a record, which displays as PGN. `now` is for the clock that is running.
    ///
    /// A loaded game keeps its annotations. If annotated moves were taken back, they become a
    /// variation of the move that replaced them, or else of the last move. With no move left, they
    /// are kept as text in a comment. A game that was played here has its opening named.
    pub fn to_pgn(&self, now: Instant) -> Record {
        let mut tags = self.tags.clone();
        let original = self.original.as_deref();
        let moves = || self.plies.iter().map(|ply| ply.chess_move);
        let is_unchanged = original.is_some_and(|original| {
            original.outcome == self.outcome
                && original.line.moves.iter().map(|node| node.chess_move).eq(moves())
        });
        if !is_unchanged {
            self.describe_ending(&mut tags);
        }
        // An ending in words also gets its stable name, so that loading does not depend on them.
        if let (Some(outcome), Some(_)) = (self.outcome, tags.get(DETAILS_TAG)) {
            tags.set(REASON_TAG, outcome.reason());
        }
        tags.describe(&self.start);
        self.describe_clock(&mut tags, now);

        let mut line = original.map(|original| original.line.clone()).unwrap_or_default();
        line.follow(&self.start, &self.plies);
        let (start, end) = (self.start.clone(), self.position().clone());
        let mut record = Record { tags, start, end, line };
        if !is_unchanged {
            self.describe_opening(&mut record, original.and_then(|original| original.opening));
        }
        record
    }

    /// The PGN tags: the players' names, the date, and whatever a loaded file had.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The same, to change. [`to_pgn`](Self::to_pgn) writes the result, start and clocks itself.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    fn describe_ending(&self, tags: &mut Tags) {
        tags.set("Result", self.outcome.map_or("*", Outcome::result));
        if tags.get("PlyCount").is_some() {
            tags.set("PlyCount", self.plies.len().to_string());
        }
        tags.remove(REASON_TAG);
        let Some(outcome) = self.outcome else {
            tags.remove("Termination");
            return tags.remove(DETAILS_TAG);
        };
        let termination = match outcome {
            Outcome::Win(_, Win::Time) | Outcome::Draw(Draw::Time) => "time forfeit",
            Outcome::Win(_, Win::Abandonment) | Outcome::Aborted => "abandoned",
            _ => "normal",
        };
        tags.set("Termination", termination);
        tags.set(DETAILS_TAG, outcome.to_string());
    }

    fn describe_clock(&self, tags: &mut Tags, now: Instant) {
        let Some(clock) = self.clock else { return };
        if tags.get("TimeControl").and_then(|text| TimeControl::parse(text, 1.0))
            != Some(clock.control)
        {
            let [base, increment] = [clock.control.base(), clock.control.increment()]
                .map(|time| time.as_millis() as f64 / 1000.0);
            tags.set("TimeControl", format!("{base}+{increment}"));
        }
        let times = Color::ALL.map(|color| clock.remaining(color, now));
        let is_in_mid_turn =
            self.outcome.is_none() && times != self.times_after_last_move(clock.control);
        for (name, time) in TIME_LEFT_TAGS.into_iter().zip(times) {
            if is_in_mid_turn { tags.set(name, write_time(time)) } else { tags.remove(name) }
        }
    }
}

/// The outcome that the `Result` tag states, with the best reason that the record gives for it.
fn stated_outcome(record: &Record, history: &History) -> Option<Outcome> {
    let result = symbols::result(record.result())?;
    let named = record.tags.get(REASON_TAG).and_then(|reason| Outcome::from_parts(result, reason));
    let details = record.tags.get(DETAILS_TAG);
    let ours = Outcome::all().filter(|outcome| Some(outcome.to_string().as_str()) == details);
    let mut known = named.into_iter().chain(ours).chain(Outcome::on_board(history));
    known.find(|outcome| outcome.result() == result).or_else(|| {
        let termination = record.tags.get("Termination").unwrap_or_default().to_lowercase();
        let hints = [
            ("time forfeit", "time"),
            ("on time", "time"),
            ("timeout", "time"),
            ("abandon", "abandonment"),
            ("resignation", "resignation"),
            ("agreement", "agreement"),
            ("repetition", "threefold"),
            ("50-move", "fifty-moves"),
            ("", "unstated"),
        ];
        let mut hinted = hints.into_iter().filter(|(hint, _)| termination.contains(hint));
        hinted.find_map(|(_, reason)| Outcome::from_parts(result, reason))
    })
}

impl Line {
    /// Makes `plies` the moves of this line, keeping all that was said about the old ones.
    fn follow(&mut self, start: &Position, plies: &[Ply]) {
        let pairs = self.moves.iter().zip(plies);
        let shared = pairs.take_while(|(node, ply)| node.chess_move == ply.chess_move).count();
        let mut departed = self.moves.split_off(shared);
        self.moves.extend(plies[shared..].iter().map(|ply| Node::new(ply.chess_move)));
        for (node, ply) in self.moves.iter_mut().zip(plies) {
            if let Some(clock) = ply.clock.filter(|&clock| Some(clock) != node.notes.clock()) {
                node.notes.set_command("clk", &write_time(clock));
            }
        }
        if !departed.iter().any(Node::is_annotated) {
            return;
        }
        if let Some(replacement) = self.moves.get_mut(shared) {
            let siblings = std::mem::take(&mut departed[0].variations);
            replacement.variations.push(Self { moves: departed, ..Self::default() });
            replacement.variations.extend(siblings);
        } else if let Some(last) = self.moves.last_mut() {
            departed.insert(0, Node::new(last.chess_move));
            last.variations.push(Self { moves: departed, ..Self::default() });
        } else {
            // PGN has no variation without a move to stand beside.
            let text = Self { moves: departed, ..Self::default() }.move_text(start);
            self.introduction
                .comments
                .push(format!("Taken back: {}", text.replace(['\r', '\n'], " ")));
        }
    }
}

impl Node {
    /// Whether more is said about the move than its clock.
    fn is_annotated(&self) -> bool {
        let is_clock = |comment: &String| {
            comment.starts_with("[%clk ") && comment.find(']') == Some(comment.len() - 1)
        };
        !self.variations.is_empty()
            || !self.notes.nags.is_empty()
            || !self.notes.comments.iter().all(is_clock)
    }
}
