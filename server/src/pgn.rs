//! A stored game as a PGN file.

use std::time::Instant;

use lucena::game::RestoreError;
use serde::Deserialize;

use crate::model::{Sides, StoredGame};

/// How the `Variant` tag is spelt. Neither of these two programs reads all of the other's names.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spelling {
    #[default]
    CuteChess,
    Lichess,
}

pub fn write(record: &StoredGame, spelling: Spelling) -> Result<String, RestoreError> {
    let mut pgn = record.replay()?.to_pgn(Instant::now());
    let Sides { white, black } = &record.summary.players;
    let is_scored = white.id().and(black.id()).is_some();
    let tags = &mut pgn.tags;
    tags.set("Event", if is_scored { "Scored game" } else { "Unscored game" });
    tags.set("Date", &record.date);
    tags.set("Round", "-");
    tags.set("White", white.to_string());
    tags.set("Black", black.to_string());
    if spelling == Spelling::Lichess {
        pgn.spell_for_lichess();
    }
    Ok(pgn.to_string())
}
