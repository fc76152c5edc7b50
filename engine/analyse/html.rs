//! The page of `--html`: fixed markup, and after it a block of JSON for each game and the summary.
//!
//! The blocks' types are in `page/data.js`, and a game's review has the form that the site sends.

use std::time::Duration;

use lucena::game::pgn::{Line, Node, Record};
use lucena::movegen::{Color, Position, Square, Variant};
use lucena::review::json::{self as form, Frame};
use lucena::review::{Phase, Review, Reviewer, Summary, Tally, erase_annotations};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

use super::{known_tag, player_name};

/// The page's modules, by the names that they import each other with.
const MODULES: [(&str, &str); 8] = [
    ("#analysis", include_str!("page/analysis.js")),
    ("#board", include_str!("page/board.js")),
    ("#data", include_str!("page/data.js")),
    ("#elements", include_str!("page/elements.js")),
    ("#notation", include_str!("page/notation.js")),
    ("#page", include_str!("page/page.js")),
    ("#retry", include_str!("page/retry.js")),
    ("#summary", include_str!("page/summary.js")),
];

/// What a `data:` address cannot hold as it is.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#');

/// Under this, a clock shows its tenths.
const TIME_TROUBLE: Duration = Duration::from_secs(20);

pub struct Page(String);

impl Page {
    pub fn new() -> Self {
        let (markup, style) = (include_str!("page/page.html"), include_str!("page/page.css"));
        let mut page = Self(format!("{markup}<style>\n{style}</style>\n"));
        let imports = MODULES.map(|(name, source)| {
            (name, format!("data:text/javascript,{}", utf8_percent_encode(source, ESCAPED)))
        });
        page.add(r#"type="importmap""#, &json!({ "imports": Value::from_iter(imports) }));
        page.0 += "<script type=\"module\">import \"#page\";</script>\n";
        page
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
        record.name_opening();
        let start = record.start();
        let details =
            ["Event", "Site", "Date"].into_iter().filter_map(|tag| known_tag(&record, tag));
        let opening = known_tag(&record, "ECO").map(str::to_owned).into_iter();
        let goals = start.variant().goal_squares().into_iter().map(Square::index);
        let game = json!({
            "number": number,
            "result": record.result(),
            "details": details.collect::<Vec<_>>(),
            "opening": opening.chain(Summary::opening_of(&record)).collect::<Vec<_>>().join(" "),
            "side": side.map(Color::index),
            "players": Color::ALL.map(|color| player(&record, color)),
            "start": Frame::of(start),
            "fairies": fairies(start.variant()),
            "goals": goals.collect::<Vec<_>>(),
            "turn": 2 * u64::from(start.fullmove_number()) + start.side_to_move().index() as u64,
            "line": line(start, record.main_line()),
            "review": form::Review::new(review, reviewer, side, progress)?,
        });
        self.add(r#"type="application/json" class="game""#, &game);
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
            r#"type="application/json" class="summary""#,
            &json!({
                "player": player,
                "overall": row("All games", summary.overall()),
                "colors": colors,
                "phases": Phase::ALL.map(|phase| row(phase.name(), summary.by_phase(phase))),
                "openings": openings,
                "errors": errors.collect::<Vec<_>>(),
                "timed_errors": summary.timed_errors().map(|errors| errors.to_string()),
            }),
        );
    }

    fn add(&mut self, attributes: &str, data: &Value) {
        // With no `<` in it, no name or comment can end the block or open a tag. JSON lets the
        // control codes above ASCII stand, which a terminal would obey.
        self.0 += &format!("<script {attributes}>");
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

fn player(record: &Record, color: Color) -> Value {
    json!({
        "name": player_name(record, color),
        "rating": known_tag(record, &format!("{color}Elo")).filter(|&rating| rating != "0"),
    })
}

/// A line as its author wrote it, with its variations.
fn line(start: &Position, written: &Line) -> Value {
    let mut position = start.clone();
    let moves = written.moves.iter().map(|Node { chess_move, notes, variations, .. }| {
        let variations: Vec<_> = variations.iter().map(|each| line(&position, each)).collect();
        json!({
            "frame": Frame::play(&mut position, *chess_move),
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

/// For the letter of each piece that has no drawing, a sentence on what it is.
fn fairies(variant: Variant) -> Value {
    let unusual = variant.piece_types().iter().filter(|piece| piece.orthodox().is_none());
    unusual.map(|piece| (piece.letter(), format!("The {piece} {}.", piece.description()))).collect()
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
