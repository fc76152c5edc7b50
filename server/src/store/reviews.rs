//! Reviews that have been worked out.

use serde_json::value::RawValue;

use super::rows::Statements;
use super::{Result, Store};
use crate::model::GameId;

impl Store {
    pub async fn review(&self, game: GameId, version: u32) -> Result<Option<Box<RawValue>>> {
        let query = "SELECT review FROM reviews WHERE game = ?1 AND version = ?2";
        let read = self
            .database
            .read(move |reader| reader.first(query, (game, version), |row| Ok(row.get(0)?)));
        Ok(read.await?.and_then(|text| RawValue::from_string(text).ok()))
    }

    pub async fn add_review(
        &self,
        game: GameId,
        version: u32,
        review: Box<RawValue>,
    ) -> Result<()> {
        let statement = "INSERT OR REPLACE INTO reviews VALUES (?1, ?2, ?3)";
        let write = self
            .database
            .write(move |writer| writer.change(statement, (game, version, review.get())));
        write.await.map(drop)
    }
}
