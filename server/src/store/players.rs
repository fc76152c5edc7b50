//! Members, guests and their sessions.

use rusqlite::Connection;

use super::rows::{self, SUMMARIES, Statements};
use super::{Result, Store, StoreError, date_in, date_now};
use crate::accounts::{Name, PasswordHash, TokenHash};
use crate::limits::SESSION_LIFETIME;
use crate::model::{GameId, Member, Player, PlayerId, Profile};

/// The games on one page of a profile.
const PAGE: usize = 30;

impl Store {
    /// Adds a member and signs them in. One who has been playing as `guest` keeps those games.
    pub async fn add_member(
        &self,
        name: Name,
        password: PasswordHash,
        guest: Option<PlayerId>,
        session: TokenHash,
    ) -> Result<Member> {
        let score = self.scoring.initial();
        let write = self.database.write(move |writer| {
            if writer.value("SELECT count(*) FROM players WHERE name_key = ?1", [name.key()])? {
                return Err(StoreError::NameTaken);
            }
            let still_guest = "SELECT id FROM players WHERE id = ?1 AND name IS NULL";
            let id = match writer.first(still_guest, [guest], |row| Ok(row.get(0)?))? {
                Some(id) => id,
                None => insert_player(writer, score)?,
            };
            writer.change(
                "UPDATE players SET name = ?2, name_key = ?3, password_hash = ?4 WHERE id = ?1",
                (id, name.as_str(), name.key(), password.0),
            )?;
            // A guest's token must not become a member's.
            if Some(id) == guest {
                writer.change("DELETE FROM sessions WHERE player = ?1", [id])?;
            }
            insert_session(writer, id, session)?;
            Ok(Member { id, name: name.as_str().to_owned(), score })
        });
        write.await
    }

    pub async fn add_guest(&self, session: TokenHash) -> Result<Player> {
        let score = self.scoring.initial();
        let write = self.database.write(move |writer| {
            let id = insert_player(writer, score)?;
            insert_session(writer, id, session)?;
            Ok(Player::Guest { id })
        });
        write.await
    }

    pub async fn credentials(&self, name: &Name) -> Result<Option<(Member, PasswordHash)>> {
        let key = name.key();
        let read = self.database.read(move |reader| {
            reader.first("SELECT * FROM players WHERE name_key = ?1", [key], |row| {
                Ok((rows::member(row)?, PasswordHash(row.get("password_hash")?)))
            })
        });
        read.await
    }

    pub async fn add_session(&self, player: PlayerId, session: TokenHash) -> Result<()> {
        self.database.write(move |writer| insert_session(writer, player, session)).await
    }

    pub async fn remove_session(&self, session: TokenHash) -> Result<()> {
        let statement = "DELETE FROM sessions WHERE token_hash = ?1";
        self.database.write(move |writer| writer.change(statement, [session.0]).map(drop)).await
    }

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

    pub async fn member(&self, id: PlayerId) -> Result<Option<Member>> {
        let query = "SELECT id, name, score FROM players WHERE id = ?1 AND name IS NOT NULL";
        self.database.read(move |reader| reader.first(query, [id], rows::member)).await
    }

    /// The best scores, highest first.
    pub async fn leaders(&self, most: u32) -> Result<Vec<Member>> {
        let query = "
            SELECT id, name, score FROM players WHERE name IS NOT NULL
            ORDER BY score DESC, id LIMIT ?1";
        self.database.read(move |reader| reader.all(query, [most], rows::member)).await
    }

    /// A member with one page of their games: the newest, or the newest before a given one.
    pub async fn profile(&self, name: &Name, before: Option<GameId>) -> Result<Option<Profile>> {
        let key = name.key();
        let read = self.database.read(move |reader| {
            let query = "SELECT id, name, score FROM players WHERE name_key = ?1";
            let Some(member) = reader.first(query, [key], rows::member)? else { return Ok(None) };
            let tally = |as_white: &str, as_black: &str| {
                let query = "
                    SELECT count(*) FROM games WHERE white_change IS NOT NULL
                    AND (white = ?1 AND result = ?2 OR black = ?1 AND result = ?3)";
                reader.value(query, (member.id, as_white, as_black))
            };
            let (wins, losses) = (tally("1-0", "0-1")?, tally("0-1", "1-0")?);
            let draws = tally("1/2-1/2", "1/2-1/2")?;
            let query = format!(
                "{SUMMARIES} WHERE (white = ?1 OR black = ?1) AND (?2 IS NULL OR games.id < ?2)
                ORDER BY games.id DESC LIMIT {PAGE} + 1"
            );
            let mut games = reader.all(&query, (member.id, before), rows::summary)?;
            let more = games.len() > PAGE;
            games.truncate(PAGE);
            Ok(Some(Profile { member, wins, draws, losses, games, more }))
        });
        read.await
    }
}

fn insert_player(writer: &Connection, score: i32) -> Result<PlayerId> {
    writer.change("INSERT INTO players (score) VALUES (?1)", [score])?;
    Ok(PlayerId(writer.last_insert_rowid()))
}

fn insert_session(writer: &Connection, player: PlayerId, session: TokenHash) -> Result<()> {
    writer.change("DELETE FROM sessions WHERE expires_at <= ?1", [date_now()])?;
    let values = (session.0, player, date_in(SESSION_LIFETIME));
    writer.change("INSERT INTO sessions VALUES (?1, ?2, ?3)", values).map(drop)
}
