//! Writing PGN.

use std::fmt::{self, Write};

use super::lexer::is_in_tag_name;
use super::{Line, Notes, Record, symbols};
use crate::movegen::{Color, Position};
use crate::text::{is_control, printable_lines};

/// Lines are broken between tokens to fit this. A comment is never reflowed.
const WIDTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tags = self.tags.clone();
        // First, since a FEN's meaning can change with it.
        tags.0.iter_mut().for_each(|(_, value)| *value = value.replace(is_control, " "));
        tags.describe(&self.start);
        tags.set("Result", self.result());
        for (name, value) in tags.iter() {
            write_tag(formatter, name, value)?;
        }
        let mut text = MoveText::default();
        text.line(&self.line, self.start.clone());
        text.token(symbols::result(self.result()).unwrap_or("*"));
        write!(formatter, "\n{}\n\n", text.text)
    }
}

impl Line {
    /// The moves and their annotations, as they would stand in a file.
    pub(super) fn move_text(&self, start: &Position) -> String {
        let mut text = MoveText::default();
        text.line(self, start.clone());
        text.text
    }
}

/// Whatever the name and the value hold, they stay one tag on one line.
fn write_tag(output: &mut impl Write, name: &str, value: &str) -> fmt::Result {
    let name = name.replace(|character| !is_in_tag_name(character), "_");
    let name = if name.is_empty() { "_" } else { &name };
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(is_control, " ");
    writeln!(output, "[{name} \"{value}\"]")
}

#[derive(Default)]
struct MoveText {
    text: String,
    column: usize,
    /// Whether a variation has been opened, and its bracket waits for the first token.
    is_opening: bool,
}

impl MoveText {
    fn line(&mut self, line: &Line, mut position: Position) {
        self.notes(&line.introduction);
        let mut is_interrupted = true;
        for node in &line.moves {
            let san =
                node.chess_move.map_or_else(|| "--".to_owned(), |played| position.san(played));
            if is_interrupted || position.side_to_move() == Color::White {
                self.token(&format!("{} {san}", position.move_number()));
            } else {
                self.token(&san);
            }
            self.notes(&node.notes);
            for variation in &node.variations {
                self.variation(variation, position.clone());
            }
            is_interrupted = !node.notes.comments.is_empty() || !node.variations.is_empty();
            match node.chess_move {
                Some(chess_move) => Some(position.make(chess_move)),
                None => position.make_null(),
            };
        }
    }

    fn variation(&mut self, line: &Line, position: Position) {
        self.is_opening = true;
        self.line(line, position);
        if self.is_opening {
            self.token("");
        }
        if self.column >= WIDTH {
            self.break_line();
        }
        self.text.push(')');
        self.column += 1;
        line.afterword.iter().for_each(|comment| self.comment(comment));
    }

    fn notes(&mut self, notes: &Notes) {
        notes.nags.iter().for_each(|nag| self.token(&format!("${nag}")));
        notes.comments.iter().for_each(|comment| self.comment(comment));
    }

    fn comment(&mut self, comment: &str) {
        let comment = printable_lines(&comment.replace("\r\n", "\n"));
        if !comment.contains('}') {
            return self.token(&format!("{{{comment}}}"));
        }
        // Braces cannot be escaped, but a comment to the end of the line may hold them.
        for line in comment.split('\n') {
            self.token(&format!("; {line}"));
            self.break_line();
        }
    }

    fn token(&mut self, token: &str) {
        let bracket = if std::mem::take(&mut self.is_opening) { "(" } else { "" };
        let first_line = token.lines().next().unwrap_or_default();
        if self.column > 0 && self.column + 1 + bracket.len() + first_line.len() > WIDTH {
            self.break_line();
        }
        let space = if self.column > 0 { " " } else { "" };
        self.text.extend([space, bracket, token]);
        self.column = match token.rsplit_once('\n') {
            Some((_, last_line)) => last_line.len(),
            None => self.column + space.len() + bracket.len() + token.len(),
        };
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }
}
