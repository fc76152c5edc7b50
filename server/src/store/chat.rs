//! Chat, and who has muted whom.

use super::rows::Statements;
use super::{Result, Store};
use crate::model::{Chat, ChatLine, GameId, PlayerId, Sides};

impl Store {
    pub async fn chat(&self, game: GameId, players: Sides<PlayerId>) -> Result<Chat> {
        let read = self.database.read(move |reader| {
            let query = "SELECT side, nonce, text FROM chat WHERE game = ?1 ORDER BY id";
            let lines = reader.all(query, [game], |row| {
                Ok(ChatLine { side: row.get(0)?, nonce: row.get(1)?, text: row.get(2)? })
            })?;
            let query = "SELECT count(*) FROM mutes WHERE player = ?1 AND muted = ?2";
            let white = reader.value(query, [players.white, players.black])?;
            let black = reader.value(query, [players.black, players.white])?;
            Ok(Chat { lines, muting: Sides { white, black } })
        });
        read.await
    }

    pub async fn add_chat_line(&self, game: GameId, line: ChatLine) -> Result<()> {
        let statement = "INSERT INTO chat (game, side, nonce, text) VALUES (?1, ?2, ?3, ?4)";
        let values = (game, line.side, line.nonce, line.text);
        self.database.write(move |writer| writer.change(statement, values).map(drop)).await
    }

    /// A mute holds in later games between the two as well.
    pub async fn set_muted(&self, player: PlayerId, other: PlayerId, muted: bool) -> Result<()> {
        let statement = if muted {
            "INSERT OR IGNORE INTO mutes VALUES (?1, ?2)"
        } else {
            "DELETE FROM mutes WHERE player = ?1 AND muted = ?2"
        };
        self.database.write(move |writer| writer.change(statement, [player, other]).map(drop)).await
    }
}
