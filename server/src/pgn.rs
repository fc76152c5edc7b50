//! A stored game as a PGN file.

use std::time::Instant;

use lucena::game::RestoreError;

use crate::model::{Record, Sides};

pub fn write(record: &Record) -> Result<String, RestoreError> {
    let mut game = record.replay()?;
    let Sides { white, black } = &record.summary.players;
    let is_scored = white.id().and(black.id()).is_some();
    let tags = game.tags_mut();
    tags.set("Event", if is_scored { "Scored game" } else { "Unscored game" });
    tags.set("Date", &record.date);
    tags.set("Round", "-");
    tags.set("White", white.to_string());
    tags.set("Black", black.to_string());
    Ok(game.to_pgn(Instant::now()).to_string())
}
