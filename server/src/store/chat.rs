//! Chat, and who has muted whom.

use rusqlite::Connection;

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
            Ok(Chat { lines, muting: muting(reader, players)? })
        });
        read.await
    }

    pub async fn muting(&self, players: Sides<PlayerId>) -> Result<Sides<bool>> {
        self.database.read(move |reader| muting(reader, players)).await
    }

    pub async fn add_chat_line(&self, game: GameId, line: ChatLine) -> Result<()> {
        let statement = "INSERT INTO chat (game, side, nonce, text) VALUES (?1, ?2, ?3, ?4)";
        let values = (game, line.side, line.nonce, line.text);
        self.database.write(move |writer| writer.change(statement, values).map(drop)).await
    }

    /// A mute holds in every game between the two.
    pub async fn set_muted(&self, player: PlayerId, other: PlayerId, muted: bool) -> Result<()> {
        let statement = if muted {
            "INSERT OR IGNORE INTO mutes VALUES (?1, ?2)"
        } else {
            "DELETE FROM mutes WHERE player = ?1 AND muted = ?2"
        };
        self.database.write(move |writer| writer.change(statement, [player, other]).map(drop)).await
    }
}

fn muting(reader: &Connection, Sides { white, black }: Sides<PlayerId>) -> Result<Sides<bool>> {
    let query = "SELECT count(*) FROM mutes WHERE player = ?1 AND muted = ?2";
    Ok(Sides {
        white: reader.value(query, [white, black])?,
        black: reader.value(query, [black, white])?,
    })
}
