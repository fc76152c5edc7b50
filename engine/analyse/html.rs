//! The page of `--html`: fixed markup, and after it one block of JSON for each game.
//!
//! Nothing has to follow the last block, so the page is whole after every game. The blocks' types
//! are at the top of `page/page.js`, which knows no chess: every position is written out for it.

use lucena::game::pgn::{Notes, Record};
use lucena::movegen::{Color, Move, Position};
use serde_json::{Value, json};

use super::judgement::Judgement;
use super::review::{Review, Searched, Step};
use super::{known_tag, player_name};

pub fn opening() -> String {
    format!(
        "{}<style>\n{}</style>\n<script type=\"module\">\n{}</script>\n",
        include_str!("page/page.html"),
        include_str!("page/page.css"),
        include_str!("page/page.js"),
    )
}

pub fn game(number: usize, record: &Record, review: &Review) -> String {
    let line = record.main_line();
    let moves = review.steps().zip(&line.moves).map(|(step, node)| {
        let afterwords = node.variations.iter().flat_map(|variation| &variation.afterword);
        let mut notes = node.notes.clone();
        notes.comments.extend(afterwords.cloned());
        frame(step.after, &notes, played(step))
    });
    let start = frame(review.start(), &line.introduction, Value::Null);
    let details = ["Event", "Site", "Date"].into_iter().filter_map(|name| known_tag(record, name));
    let game = json!({
        "number": number,
        "result": record.result(),
        "details": details.collect::<Vec<_>>(),
        "players": Color::ALL.map(|color| json!({
            "name": player_name(record, color),
            "accuracy": review.accuracy(color).map(f64::round),
            "errors": review.errors(color).map(|(_, count)| count),
        })),
        "frames": std::iter::once(start).chain(moves).collect::<Vec<_>>(),
    });
    // With no `<` in it, no name or comment can end the block or open a tag.
    let data = game.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"game\">{data}</script>\n")
}

fn frame(searched: &Searched, notes: &Notes, played: Value) -> Value {
    json!({
        "board": board(&searched.position),
        "evaluation": searched.assessment.signed(),
        "chances": (searched.assessment.chances(Color::White) * 10.0).round() / 10.0,
        "comment": notes.text(),
        "played": played,
    })
}

fn played(step: Step<'_>) -> Value {
    let mut position = step.before.position.clone();
    let better = step.before.best_line.iter().filter(|_| step.judgement().is_some());
    let better = better.map(|&chess_move| {
        let described = describe(&position, Some(chess_move));
        position.make(chess_move);
        json!({ "move": described, "board": board(&position) })
    });
    json!({
        "move": describe(&step.before.position, step.before.played),
        "judgement": step.judgement().map(Judgement::name),
        "better": better.collect::<Vec<_>>(),
    })
}

fn describe(position: &Position, chess_move: Option<Move>) -> Value {
    json!({
        "number": position.fullmove_number(),
        "byWhite": position.side_to_move() == Color::White,
        "san": chess_move.map_or_else(|| "--".to_owned(), |chess_move| position.san(chess_move)),
        "squares": chess_move.map(|moved| [moved.from().index(), moved.destination().index()]),
    })
}

/// A letter or a dot for each square, from a1 to h8.
fn board(position: &Position) -> String {
    let mut letters = ['.'; 64];
    position.placement().for_each(|(square, piece)| letters[square.index()] = piece.to_char());
    letters.iter().collect()
}
