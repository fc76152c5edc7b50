//! The page of `--html`: fixed markup, and after it a block of JSON for each game and the summary.
//!
//! The blocks' types are in `page/data.js`. The page knows no chess, so each move comes with the
//! squares that it changes, and each error with the answer to every move that could be tried.

use std::time::Duration;

use lucena::game::pgn::{Line, Node, Record};
use lucena::movegen::{Bitboard, Color, Move, Position, Square, Variant};
use lucena::review::{
    Assessment, Phase, Retry, Review, ReviewedMove, Reviewer, Summary, Tally, erase_annotations,
};
use serde_json::{Value, json};

use super::{known_tag, player_name};

/// The page's modules, each after those that it imports.
const SCRIPTS: [&str; 8] = [
    include_str!("page/data.js"),
    include_str!("page/elements.js"),
    include_str!("page/board.js"),
    include_str!("page/notation.js"),
    include_str!("page/analysis.js"),
    include_str!("page/retry.js"),
    include_str!("page/summary.js"),
    include_str!("page/page.js"),
];

/// Under this, a clock shows its tenths.
const TIME_TROUBLE: Duration = Duration::from_secs(20);

pub struct Page(String);

impl Page {
    pub fn new() -> Self {
        // One file cannot import, so the modules are joined and their imports left out.
        let statements = SCRIPTS.iter().flat_map(|script| script.split_inclusive(";\n"));
        let is_import =
            |statement: &&str| statement.lines().any(|line| line.starts_with("import "));
        let script: String = statements.filter(|statement| !is_import(statement)).collect();
        let (markup, style) = (include_str!("page/page.html"), include_str!("page/page.css"));
        Self(format!(
            "{markup}<style>\n{style}</style>\n<script type=\"module\">\n{script}</script>\n"
        ))
    }

    pub fn into_text(self) -> String {
        self.0
    }

    /// Adds a game, to be seen from `side` and to try that side's errors again, or with none,
    /// both sides'. `progress` hears of each error. It is `None` if the reviewer was stopped.
    pub fn add_game(
        &mut self,
        number: usize,
        record: &Record,
        review: &Review,
        side: Option<Color>,
        reviewer: &mut Reviewer,
        progress: impl Fn(usize, usize),
    ) -> Option<()> {
        let mut record = record.clone();
        erase_annotations(&mut record);
        let mut main_line = line(record.start(), record.main_line());
        for (ply, reviewed) in review.moves().iter().enumerate() {
            main_line["moves"][ply]["review"] = verdict(reviewed);
        }
        let sides = Color::ALL.into_iter().filter(|&color| side.is_none_or(|side| side == color));
        let errors: Vec<_> = sides.flat_map(|color| review.faults(color)).collect();
        for (done, &(ply, _)) in errors.iter().enumerate() {
            progress(done, errors.len());
            let (before, retries) = (&review.moves()[ply].before, reviewer.retries(review, ply)?);
            main_line["moves"][ply]["review"]["fault"]["tries"] =
                retries.iter().map(|retry| attempt(before, retry)).collect();
        }
        let start = record.start();
        let details =
            ["Event", "Site", "Date"].into_iter().filter_map(|tag| known_tag(&record, tag));
        let opening = known_tag(&record, "ECO").map(str::to_owned).into_iter();
        self.add("game", &json!({
            "number": number,
            "result": record.result(),
            "details": details.collect::<Vec<_>>(),
            "opening": opening.chain(Summary::opening_of(&record)).collect::<Vec<_>>().join(" "),
            "side": side.map(Color::index),
            "players": Color::ALL.map(|color| player(&record, review, color)),
            "board": Bitboard::FULL.into_iter().map(|each| letter(start, each)).collect::<String>(),
            "fairies": fairies(start.variant()),
            "goals": start.variant().goal_squares().into_iter().map(Square::index).collect::<Vec<_>>(),
            "turn": 2 * u64::from(start.fullmove_number()) + start.side_to_move().index() as u64,
            "worth": worth(review.start()),
            "line": main_line,
        }));
        Some(())
    }

    pub fn add_summary(&mut self, player: &str, summary: &Summary) {
        let colors = Color::ALL.map(|color| row(&format!("As {color}"), summary.by_color(color)));
        let openings = Color::ALL.map(|color| {
            summary
                .by_opening(color)
                .iter()
                .map(|&(name, tally)| row(name, tally))
                .collect::<Value>()
        });
        let errors = summary.errors().into_iter().map(|(kind, examples)| {
            let places = examples.iter().map(|example| [example.game, example.ply + 1]);
            json!({ "title": kind.title(), "examples": places.collect::<Vec<_>>() })
        });
        self.add(
            "summary",
            &json!({
                "player": player,
                "overall": row("All games", summary.overall()),
                "colors": colors,
                "phases": Phase::ALL.map(|phase| row(phase.name(), summary.by_phase(phase))),
                "openings": openings,
                "errors": errors.collect::<Vec<_>>(),
            }),
        );
    }

    fn add(&mut self, class: &str, data: &Value) {
        // With no `<` in it, no name or comment can end the block or open a tag. JSON lets the
        // control codes above ASCII stand, which a terminal would obey.
        self.0 += &format!("<script type=\"application/json\" class=\"{class}\">");
        for character in data.to_string().chars() {
            match character == '<' || character.is_control() {
                true => self.0 += &format!("\\u{:04x}", u32::from(character)),
                false => self.0.push(character),
            }
        }
        self.0 += "</script>\n";
    }
}

fn row(name: &str, tally: Tally) -> Value {
    json!({
        "name": name,
        "games": tally.games,
        "results": [tally.won, tally.drawn, tally.lost],
        "accuracy": tally.accuracy().map(f64::round),
    })
}

fn player(record: &Record, review: &Review, color: Color) -> Value {
    json!({
        "name": player_name(record, color),
        "rating": known_tag(record, &format!("{color}Elo")).filter(|&rating| rating != "0"),
        "accuracy": review.accuracy(color).map(f64::round),
        "errors": review.counts(color).map(|(_, count)| count),
    })
}

/// A line as its author wrote it, with its variations.
fn line(start: &Position, written: &Line) -> Value {
    let mut position = start.clone();
    let moves = written.moves.iter().map(|Node { chess_move, notes, variations, .. }| {
        let variations: Vec<_> = variations.iter().map(|each| line(&position, each)).collect();
        json!({
            "step": step(&mut position, *chess_move),
            "glyphs": notes.nags,
            "comment": notes.text(),
            "clock": notes.clock().map(clock),
            "variations": variations,
        })
    });
    json!({
        "introduction": written.introduction.text(),
        "moves": moves.collect::<Vec<_>>(),
        "afterword": written.afterword.join(" "),
    })
}

fn verdict(reviewed: &ReviewedMove) -> Value {
    let fault = reviewed.fault.as_ref().map(|fault| {
        json!({
            "judgement": fault.judgement.name(),
            "reason": fault.reason.to_string(),
            "punishment": steps(reviewed.after(), &fault.punishment),
            "better": steps(reviewed.before.clone(), &fault.better),
            "tries": [],
        })
    });
    json!({ "worth": worth(reviewed.assessment), "fault": fault })
}

fn attempt(before: &Position, retry: &Retry) -> Value {
    json!({
        "verdict": retry.verdict.name(),
        "words": retry.to_string(),
        "also": retry.chess_move.to().index(),
        "line": steps(before.clone(), &[&[retry.chess_move], &retry.line[..]].concat()),
    })
}

fn worth(assessment: Assessment) -> Value {
    let chances = (assessment.chances(Color::White) * 10.0).round() / 10.0;
    json!({ "evaluation": assessment.signed(), "chances": chances })
}

fn steps(mut position: Position, moves: &[Move]) -> Value {
    moves.iter().map(|&chess_move| step(&mut position, Some(chess_move))).collect()
}

/// Plays a move, and describes it.
fn step(position: &mut Position, chess_move: Option<Move>) -> Value {
    let Some(chess_move) = chess_move else {
        position.make_null();
        return json!(["--", -1, -1, ""]);
    };
    let before = position.clone();
    position.make(chess_move);
    let changed =
        Bitboard::FULL.into_iter().filter(|&each| letter(&before, each) != letter(position, each));
    let changes: String =
        changed.map(|each| format!("{:02}{}", each.index(), letter(position, each))).collect();
    json!([
        before.san(chess_move),
        chess_move.from().index(),
        chess_move.destination().index(),
        changes
    ])
}

/// For the letter of each piece that has no drawing, a sentence on what it is.
fn fairies(variant: Variant) -> Value {
    let unusual = variant.piece_types().iter().filter(|piece| piece.orthodox().is_none());
    unusual.map(|piece| (piece.letter(), format!("The {piece} {}.", piece.description()))).collect()
}

fn letter(position: &Position, square: Square) -> char {
    position.letter_at(square).unwrap_or('.')
}

fn clock(time: Duration) -> String {
    let [hours, minutes, seconds] =
        [time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60];
    match time.subsec_millis() / 100 {
        _ if hours > 0 => format!("{hours}:{minutes:02}:{seconds:02}"),
        tenths @ 1.. if time < TIME_TROUBLE => format!("0:{seconds:02}.{tenths}"),
        _ => format!("{minutes}:{seconds:02}"),
    }
}
