//! What the session may have to ask before it can act.

use std::fmt;
use std::time::Instant;

use lucena::game::Offer;
use lucena::movegen::{Color, PieceType, Position};

use super::Session;
use super::games::Document;
use crate::files::Existing;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Which of these pieces to add to this move.
    Promotion(String, &'static [PieceType]),
    /// Whether to write this over the file that is there.
    Replace(Document),
    /// Whether this side accepts a draw.
    Draw(Color),
}

impl Question {
    pub(super) fn promotion(text: &str, position: &Position) -> Self {
        Self::Promotion(
            text.to_owned(),
            position.variant().promotion_types(position.side_to_move()),
        )
    }

    /// The answers, as they can be typed.
    pub fn choices(&self) -> Vec<&'static str> {
        match self {
            Self::Promotion(_, types) => types.iter().map(|each| each.name()).collect(),
            Self::Replace(..) | Self::Draw(_) => vec!["yes", "no"],
        }
    }

    /// Whether it loses its meaning when the game moves on.
    pub(super) fn concerns_the_position(&self) -> bool {
        !matches!(self, Self::Replace(..))
    }
}

impl fmt::Display for Question {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Promotion(..) => formatter.write_str("Promote to which piece?"),
            Self::Replace(Document { path, .. }) => {
                write!(formatter, "{} already exists. Replace it?", path.display())
            }
            Self::Draw(color) => write!(formatter, "{color}, do you accept a draw?"),
        }
    }
}

impl Session {
    /// Returns whether the line was an answer. If it was not, the answer is no.
    pub(super) fn answer(&mut self, question: Question, line: &str) -> bool {
        let reply = line.trim().to_lowercase();
        let is_yes = matches!(reply.as_str(), "y" | "yes");
        match question {
            Question::Promotion(text, types) => {
                let is_named = |kind: &&PieceType| {
                    reply == kind.name() || reply.eq_ignore_ascii_case(&kind.letter().to_string())
                };
                if let Some(kind) = types.iter().find(is_named) {
                    self.play(&format!(
                        "{}{}",
                        text.trim_end_matches(['+', '#', '!', '?']),
                        kind.letter()
                    ));
                    return true;
                }
            }
            Question::Replace(document) if is_yes => self.write(document, Existing::Replace),
            Question::Replace(..) => self.remark("Not saved."),
            Question::Draw(color) if is_yes || matches!(reply.as_str(), "draw" | "accept") => {
                let accepted = self.game.accept(color, Offer::Draw, Instant::now());
                self.record(accepted);
                return true;
            }
            Question::Draw(color) => {
                let declined = self.game.decline(color, Offer::Draw, Instant::now());
                self.record(declined);
            }
        }
        is_yes || matches!(reply.as_str(), "n" | "no")
    }
}
