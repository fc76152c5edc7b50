//! Who is signed in.

use rusqlite::Connection;

use super::rows::{self, Statements};
use super::{Result, Store, date_in, date_now};
use crate::accounts::TokenHash;
use crate::limits::SESSION_LIFETIME;
use crate::model::{Player, PlayerId};

impl Store {
    pub async fn signed_in(&self, session: TokenHash) -> Result<Option<Player>> {
        let query = "
            SELECT id, name, score FROM sessions JOIN players ON id = player
            WHERE token_hash = ?1 AND expires_at > ?2";
        let read = self.database.read(move |reader| {
            reader.first(query, (session.0, date_now()), |row| {
                Ok(match row.get::<_, Option<String>>("name")? {
                    Some(_) => Player::Member(rows::member(row)?),
                    None => Player::Guest { id: row.get("id")? },
                })
            })
        });
        read.await
    }

    pub async fn remove_session(&self, session: TokenHash) -> Result<()> {
        let statement = "DELETE FROM sessions WHERE token_hash = ?1";
        self.database.write(move |writer| writer.change(statement, [session.0]).map(drop)).await
    }

    /// The sessions that new passwords have ended since the last call, in any process.
    pub async fn take_revoked_sessions(&self) -> Result<Vec<TokenHash>> {
        let query = "SELECT EXISTS (SELECT * FROM revoked_sessions)";
        if !self.database.read(|reader| reader.value(query, [])).await? {
            return Ok(Vec::new());
        }
        let statement = "DELETE FROM revoked_sessions RETURNING token_hash";
        let token_hash = |row: &rusqlite::Row| Ok(TokenHash(row.get(0)?));
        self.database.write(move |writer| writer.all(statement, [], token_hash)).await
    }
}

pub(super) fn insert_session(
    writer: &Connection,
    player: PlayerId,
    session: TokenHash,
) -> Result<()> {
    writer.change("DELETE FROM sessions WHERE expires_at <= ?1", [date_now()])?;
    let values = (session.0, player, date_in(SESSION_LIFETIME));
    writer.change("INSERT INTO sessions VALUES (?1, ?2, ?3)", values).map(drop)
}

pub(super) fn revoke_sessions(
    writer: &Connection,
    player: PlayerId,
    kept: Option<TokenHash>,
) -> Result<()> {
    let others = "FROM sessions WHERE player = ?1 AND token_hash IS NOT ?2";
    let values = (player, kept.map(|session| session.0));
    writer.change(&format!("INSERT INTO revoked_sessions SELECT token_hash {others}"), values)?;
    writer.change(&format!("DELETE {others}"), values).map(drop)
}
