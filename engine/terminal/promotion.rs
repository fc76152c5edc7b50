//! Asking what a pawn is to become.

use lucena::movegen::PieceType;

use super::Prompt;

/// A move that lacks its piece, and the pieces that it may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Promotion {
    text: String,
    types: &'static [PieceType],
}

impl Promotion {
    pub fn new(text: &str, types: &'static [PieceType]) -> Self {
        Self { text: text.trim_end_matches(['+', '#', '!', '?']).to_owned(), types }
    }

    pub fn prompt(&self) -> Prompt {
        let choices = self.types.iter().map(|each| each.name()).collect();
        Prompt { question: "Promote to which piece?".to_owned(), choices }
    }

    /// The whole move, if the reply is the name or the letter of a piece.
    pub fn completed(&self, reply: &str) -> Option<String> {
        let names = |name: &str| reply.trim().eq_ignore_ascii_case(name);
        let is_named = |each: &&PieceType| names(each.name()) || names(&each.letter().to_string());
        Some(format!("{}{}", self.text, self.types.iter().find(is_named)?.letter()))
    }
}
