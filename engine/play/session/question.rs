//! What the session may have to ask before it can act.

use std::time::Instant;

use lucena::game::Offer;
use lucena::movegen::Color;

use super::Session;
use super::games::Document;
use crate::files::Existing;
use crate::terminal::{Promotion, Prompt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Promotion(Promotion),
    /// Whether to write this over the file that is there.
    Replace(Document),
    /// Whether this side accepts a draw.
    Draw(Color),
}

impl Question {
    pub(super) fn prompt(&self) -> Prompt {
        let question = match self {
            Self::Promotion(promotion) => return promotion.prompt(),
            Self::Replace(Document { path, .. }) => {
                format!("{} already exists. Replace it?", path.display())
            }
            Self::Draw(color) => format!("{color}, do you accept a draw?"),
        };
        Prompt { question, choices: vec!["yes", "no"] }
    }

    /// Whether it loses its meaning when the game moves on.
    pub(super) fn concerns_the_position(&self) -> bool {
        !matches!(self, Self::Replace(..))
    }
}

impl Session {
    /// Returns whether the line was an answer. If it was not, the answer is no.
    pub(super) fn answer(&mut self, question: Question, line: &str) -> bool {
        let reply = line.trim().to_lowercase();
        let is_yes = matches!(reply.as_str(), "y" | "yes");
        match question {
            Question::Promotion(promotion) => {
                if let Some(text) = promotion.completed(line) {
                    self.play(&text);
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
