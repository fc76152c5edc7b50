//! Members and guests, and their passwords.

use rusqlite::Connection;

use super::rows::{self, NAMED, Statements};
use super::sessions::{insert_session, revoke_sessions};
use super::{Result, Store, StoreError};
use crate::accounts::{Name, PasswordHash, TokenHash, TypedName, looks};
use crate::model::{Member, Player, PlayerId};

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
            check_is_free(writer, &name)?;
            let id = match end_as_guest(writer, guest)? {
                Some(id) => id,
                None => insert_player(writer, score)?,
            };
            writer.change(
                "UPDATE players SET name = ?2, name_key = ?3, password_hash = ?4 WHERE id = ?1",
                (id, name.as_str(), name.key(), password.0),
            )?;
            insert_looks(writer, id, name.as_str())?;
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

    /// Signs a member in, if `password` is still theirs. They take over the games of `guest`.
    pub async fn sign_in(
        &self,
        member: Member,
        password: PasswordHash,
        guest: Option<PlayerId>,
        session: TokenHash,
    ) -> Result<()> {
        let write = self.database.write(move |writer| {
            check_password_stands(writer, member.id, password)?;
            if let Some(guest) = end_as_guest(writer, guest)? {
                for side in ["white", "black"] {
                    let statement = format!(
                        "UPDATE games SET {side} = ?2, {side}_score = ?3 WHERE {side} = ?1"
                    );
                    writer.change(&statement, (guest, member.id, member.score))?;
                }
            }
            insert_session(writer, member.id, session)
        });
        write.await
    }

    pub async fn credentials(&self, name: TypedName) -> Result<Option<(Member, PasswordHash)>> {
        let read = self.database.read(move |reader| {
            reader.first(NAMED, [name.literal_key, name.key], |row| {
                Ok((rows::member(row)?, PasswordHash(row.get("password_hash")?)))
            })
        });
        read.await
    }

    /// Replaces the password `old`, and ends every session of the member's but `kept`.
    pub async fn change_password(
        &self,
        member: PlayerId,
        [old, new]: [PasswordHash; 2],
        kept: Option<TokenHash>,
    ) -> Result<()> {
        let write = self.database.write(move |writer| {
            check_password_stands(writer, member, old)?;
            writer
                .change("UPDATE players SET password_hash = ?2 WHERE id = ?1", (member, new.0))?;
            revoke_sessions(writer, member, kept)
        });
        write.await
    }

    pub async fn member(&self, id: PlayerId) -> Result<Option<Member>> {
        let query = "SELECT id, name, score FROM players WHERE id = ?1 AND name IS NOT NULL";
        self.database.read(move |reader| reader.first(query, [id], rows::member)).await
    }

    /// Notes what each name looks like, for the accounts that are older than that rule.
    pub(super) async fn complete_looks(&self) -> Result<()> {
        let query = "
            SELECT id, name, score FROM players
            WHERE name IS NOT NULL AND id NOT IN (SELECT player FROM looks)";
        let members = self.database.read(|reader| reader.all(query, [], rows::member)).await?;
        if members.is_empty() {
            return Ok(());
        }
        let write = self.database.write(move |writer| {
            members.iter().try_for_each(|member| insert_looks(writer, member.id, &member.name))
        });
        write.await
    }
}

fn insert_player(writer: &Connection, score: i32) -> Result<PlayerId> {
    writer.change("INSERT INTO players (score) VALUES (?1)", [score])?;
    Ok(PlayerId(writer.last_insert_rowid()))
}

fn insert_looks(writer: &Connection, player: PlayerId, name: &str) -> Result<()> {
    let statement = "INSERT OR IGNORE INTO looks VALUES (?1, ?3), (?2, ?3)";
    let [small, as_written] = looks(name);
    writer.change(statement, (small, as_written, player)).map(drop)
}

fn check_is_free(writer: &Connection, name: &Name) -> Result<()> {
    if writer.value("SELECT count(*) FROM players WHERE name_key = ?1", [name.key()])? {
        return Err(StoreError::NameTaken);
    }
    let query = "SELECT name FROM looks JOIN players ON id = player WHERE look IN (?1, ?2)";
    let double = writer.first(query, looks(name.as_str()), |row| Ok(row.get(0)?))?;
    double.map_or(Ok(()), |double| Err(StoreError::NameLooksTaken(double)))
}

/// A password is verified outside any transaction, and may have been changed since.
fn check_password_stands(writer: &Connection, id: PlayerId, password: PasswordHash) -> Result<()> {
    let query = "SELECT password_hash = ?2 FROM players WHERE id = ?1";
    if writer.value(query, (id, password.0))? { Ok(()) } else { Err(StoreError::PasswordChanged) }
}

/// If this player is a guest, ends their sessions, since a guest's token must not be a member's.
fn end_as_guest(writer: &Connection, player: Option<PlayerId>) -> Result<Option<PlayerId>> {
    let query = "SELECT id FROM players WHERE id = ?1 AND name IS NULL";
    let guest = writer.first(query, [player], |row| Ok(row.get(0)?))?;
    writer.change("DELETE FROM sessions WHERE player = ?1", [guest])?;
    Ok(guest)
}
