//! The position that the client has set, in the variant that it has chosen.

use super::error::CommandError;
use super::words::{Words, quoted};
use crate::movegen::{History, Position, Variant};

pub struct Board {
    /// The words after `position`. Their meaning depends on the variant, which may be named later.
    words: Result<String, String>,
    /// The two options that make up the variant.
    named_variant: Variant,
    chess960: bool,
    /// The game that the words describe, or what is wrong with them.
    history: Result<History, String>,
}

impl Board {
    pub fn history(&self) -> Result<&History, &str> {
        self.history.as_ref().map_err(String::as_str)
    }

    pub fn position(&self) -> Result<&Position, CommandError> {
        self.history().map(History::position).map_err(CommandError::refused)
    }

    pub fn variant(&self) -> Variant {
        self.named_variant.with_chess960(self.chess960 || self.named_variant.is_chess960())
    }

    /// A bad position replaces the old one too, so that no move is given for the wrong game.
    pub fn set_position(&mut self, words: String) -> Result<(), CommandError> {
        self.words = Ok(words);
        self.reread();
        self.position().map(drop)
    }

    /// So does one whose words could not be had.
    pub fn lose_position(&mut self, reason: String) -> Result<(), CommandError> {
        self.words = Err(reason);
        self.reread();
        self.position().map(drop)
    }

    pub fn set_variant(&mut self, variant: Variant) {
        self.named_variant = variant;
        self.reread();
    }

    pub fn set_chess960(&mut self, chess960: bool) {
        self.chess960 = chess960;
        self.reread();
    }

    fn reread(&mut self) {
        self.history =
            self.words.clone().and_then(|words| read_game(Words::new(&words), self.variant()));
    }
}

impl Default for Board {
    fn default() -> Self {
        Self {
            words: Ok("startpos".into()),
            named_variant: Variant::STANDARD,
            chess960: false,
            history: Ok(History::default()),
        }
    }
}

fn read_game(mut words: Words, variant: Variant) -> Result<History, String> {
    let start = match (words.next(), words.until("moves")) {
        (Some("startpos"), "") => Position::start(variant),
        (Some("startpos"), stray) => {
            return Err(format!("bad position: expected moves before {}", quoted(stray)));
        }
        (Some("fen"), fen) => {
            Position::from_fen(fen, variant).map_err(|error| format!("bad FEN: {error}"))?
        }
        _ => return Err("bad position: it must begin with startpos or fen".into()),
    };
    let mut history = History::new(start);
    for (number, text) in (1_usize..).zip(words) {
        play(&mut history, text).map_err(|reason| {
            let position = history.position();
            format!("move {number} of the list, {}, is {reason}: {position}", quoted(text))
        })?;
    }
    Ok(history)
}

fn play(history: &mut History, text: &str) -> Result<(), String> {
    if text == "0000" {
        history.push_null().ok_or("a pass while in check")?;
    } else {
        history.push(history.position().parse_uci(text).map_err(|error| error.to_string())?);
    }
    Ok(())
}
