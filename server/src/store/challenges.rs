//! Challenges by link.

use super::games::insert_game;
use super::rows::{self, Statements};
use super::{Result, Store, StoreError, date_in, date_now};
use crate::accounts::Token;
use crate::limits::{CHALLENGE_LIFETIME, CHALLENGES_PER_PLAYER};
use crate::model::{Challenge, GameId, NewGame, PlayerId, Terms};

impl Store {
    pub async fn add_challenge(&self, token: Token, player: PlayerId, terms: Terms) -> Result<()> {
        let write = self.database.write(move |writer| {
            writer.change("DELETE FROM challenges WHERE expires_at <= ?1", [date_now()])?;
            let open = "SELECT count(*) FROM challenges WHERE player = ?1 AND game IS NULL";
            if writer.value::<u32>(open, [player])? >= CHALLENGES_PER_PLAYER {
                return Err(StoreError::TooManyChallenges);
            }
            let (initial, increment) =
                terms.clock.map(|clock| (clock.initial, clock.increment)).unzip();
            writer.change(
                "INSERT INTO challenges VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL)",
                (token.0, player, terms.variant, initial, increment, date_in(CHALLENGE_LIFETIME)),
            )?;
            Ok(())
        });
        write.await
    }

    pub async fn challenge(&self, token: Token) -> Result<Option<Challenge>> {
        let query = "
            SELECT challenges.*, id, name, score FROM challenges JOIN players ON id = player
            WHERE token = ?1 AND expires_at > ?2";
        let read = self.database.read(move |reader| {
            reader.first(query, (token.0, date_now()), |row| {
                let (challenger, terms) = (rows::member(row)?, rows::terms(row)?);
                Ok(Challenge { challenger, terms, game: row.get("game")? })
            })
        });
        read.await
    }

    /// The tokens of a player's challenges that nobody has accepted, oldest first.
    pub async fn open_challenges_of(&self, player: PlayerId) -> Result<Vec<(Token, Terms)>> {
        let query = "
            SELECT * FROM challenges WHERE player = ?1 AND game IS NULL AND expires_at > ?2
            ORDER BY expires_at";
        let read = self.database.read(move |reader| {
            reader.all(query, (player, date_now()), |row| {
                Ok((Token(row.get("token")?), rows::terms(row)?))
            })
        });
        read.await
    }

    /// Of several who accept at once, one gets the game.
    pub async fn accept_challenge(&self, token: Token, game: NewGame) -> Result<GameId> {
        let write = self.database.write(move |writer| {
            let id = insert_game(writer, &game)?;
            let statement = "UPDATE challenges SET game = ?2 WHERE token = ?1 AND game IS NULL";
            let was_open = writer.change(statement, (token.0, id))? == 1;
            if was_open { Ok(id) } else { Err(StoreError::ChallengeClosed) }
        });
        write.await
    }

    pub async fn withdraw_challenge(&self, token: Token) -> Result<()> {
        let write = self.database.write(move |writer| {
            let statement = "DELETE FROM challenges WHERE token = ?1 AND game IS NULL";
            let was_open = writer.change(statement, [token.0])? == 1;
            if was_open { Ok(()) } else { Err(StoreError::ChallengeClosed) }
        });
        write.await
    }
}
