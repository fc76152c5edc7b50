use crate::limits::NAME_CHARACTERS;
use crate::model::{ENGINE_NAME, GUEST_NAME};
use crate::refusal::Refusal;

/// Unicode counts these Hangul fillers as letters, but they draw nothing.
const BLANK_LETTERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];

/// A name that an account may have.
#[derive(Clone, Debug)]
pub struct Name(String);

impl Name {
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let text = text.trim();
        if !NAME_CHARACTERS.contains(&text.chars().count()) {
            let (shortest, longest) = NAME_CHARACTERS.into_inner();
            return Err(Refusal::invalid(format!("a name has {shortest} to {longest} characters")));
        }
        let is_allowed = |character: &char| {
            (character.is_alphanumeric() || ['-', '_'].contains(character))
                && !BLANK_LETTERS.contains(character)
        };
        if let Some(other) = text.chars().find(|character| !is_allowed(character)) {
            let message = format!("a name has only letters, digits, - and _, not {other:?}");
            return Err(Refusal::invalid(message));
        }
        if [ENGINE_NAME, GUEST_NAME].iter().any(|reserved| reserved.eq_ignore_ascii_case(text)) {
            return Err(Refusal::invalid(format!("the name {text} is reserved")));
        }
        Ok(Self(text.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for names that differ only in case.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }
}
