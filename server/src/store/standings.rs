//! How members stand, and what they have played.
//!
//! One thread does all the reading, so nothing here may cost more as a player's games grow.

use rusqlite::Connection;

use super::rows::{self, NAMED, SUMMARIES, Statements};
use super::{Result, Store};
use crate::accounts::{TypedName, search_key};
use crate::model::{GameId, Member, PlayerId, Profile, Ranked, Ranking, Summary};

const GAMES_A_PAGE: u32 = 30;
const MEMBERS_A_PAGE: u32 = 50;

impl Store {
    /// The best scores, highest first.
    pub async fn leaders(&self, most: u32) -> Result<Vec<Member>> {
        let query = "
            SELECT id, name, score FROM players WHERE name IS NOT NULL
            ORDER BY score DESC, id LIMIT ?1";
        self.database.read(move |reader| reader.all(query, [most], rows::member)).await
    }

    /// One page of the members whose names contain `part`, whatever its case and accents. Best first.
    pub async fn ranking(&self, part: &str, skipped: u32) -> Result<Ranking> {
        let query = "
            SELECT id, name, score, rank() OVER (ORDER BY score DESC) AS rank
            FROM players WHERE name IS NOT NULL ORDER BY score DESC, id";
        let part = search_key(part);
        let read = self.database.read(move |reader| {
            let is_found = |it: &Ranked| search_key(&it.member.name).contains(&part);
            let mut members: Vec<_> = reader
                .prepare_cached(query)?
                .query_and_then([], |row| {
                    Ok(Ranked { rank: row.get("rank")?, member: rows::member(row)? })
                })?
                .filter(|row| row.as_ref().map_or(true, is_found))
                .skip(skipped as usize)
                .take(MEMBERS_A_PAGE as usize + 1)
                .collect::<Result<_>>()?;
            let more = cut_to_page(&mut members, MEMBERS_A_PAGE);
            Ok(Ranking { members, more })
        });
        read.await
    }

    /// A member with one page of their games: the newest, or the newest before a given one.
    pub async fn profile(
        &self,
        name: TypedName,
        before: Option<GameId>,
    ) -> Result<Option<Profile>> {
        self.database.read(move |reader| profile(reader, name, before)).await
    }

    pub async fn last_games_of(&self, player: PlayerId, most: u32) -> Result<Vec<Summary>> {
        self.database.read(move |reader| games_of(reader, player, None, most)).await
    }
}

fn profile(
    reader: &Connection,
    name: TypedName,
    before: Option<GameId>,
) -> Result<Option<Profile>> {
    reader.first(NAMED, [name.literal_key, name.key], |row| {
        let member = rows::member(row)?;
        let rank = "SELECT 1 + count(*) FROM players WHERE name IS NOT NULL AND score > ?1";
        let rank = reader.value(rank, [member.score])?;
        let mut games = games_of(reader, member.id, before, GAMES_A_PAGE + 1)?;
        let more = cut_to_page(&mut games, GAMES_A_PAGE);
        let (wins, draws, losses) = (row.get("wins")?, row.get("draws")?, row.get("losses")?);
        Ok(Profile { member, rank, wins, draws, losses, games, more })
    })
}

/// Newest first. SQLite merges the two indexes, and stops when it has enough.
fn games_of(
    reader: &Connection,
    player: PlayerId,
    before: Option<GameId>,
    most: u32,
) -> Result<Vec<Summary>> {
    let query = format!(
        "{SUMMARIES} WHERE games.id IN (
            SELECT id FROM games WHERE white = ?1 AND id < ?2
            UNION ALL SELECT id FROM games WHERE black = ?1 AND id < ?2
            ORDER BY id DESC LIMIT ?3
        ) ORDER BY games.id DESC"
    );
    reader.all(&query, (player, before.unwrap_or(GameId(i64::MAX)), most), rows::summary)
}

/// Returns whether there was more than a page.
fn cut_to_page<Item>(items: &mut Vec<Item>, page: u32) -> bool {
    let more = items.len() > page as usize;
    items.truncate(page as usize);
    more
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::super::schema::MIGRATIONS;
    use super::*;

    /// The steps of SQLite's virtual machine for the first and a late page of a player.
    fn steps_with(games: u32) -> u64 {
        let mut connection = Connection::open_in_memory().unwrap();
        connection.execute_batch(MIGRATIONS[0]).unwrap();
        connection
            .execute_batch(&format!(
                "INSERT INTO players VALUES (1, 'ada', 'ada', '', 0), (2, 'bob', 'bob', '', 0);
                WITH numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {games})
                INSERT INTO games (variant, start_fen, white, black, white_score, black_score,
                    started_at, result, reason, white_change, black_change)
                SELECT 'chess', '', 1 + n % 2, 2 - n % 2, 0, 0, 0, '1-0', 'time', 30, -20
                FROM numbers"
            ))
            .unwrap();
        connection.execute_batch(&MIGRATIONS[1..].concat()).unwrap();

        let steps = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&steps);
        let count = move || counter.fetch_add(1, Ordering::Relaxed) == u64::MAX;
        connection.progress_handler(1, Some(count)).unwrap();
        for before in [None, Some(GameId(100))] {
            let page = profile(&connection, TypedName::new("ada"), before).unwrap().unwrap();
            assert_eq!((page.wins, page.losses, page.games.len()), (games / 2, games / 2, 30));
        }
        steps.load(Ordering::Relaxed)
    }

    #[test]
    fn a_players_page_costs_the_same_with_twenty_thousand_games_as_with_two_hundred() {
        let few = steps_with(200);
        assert!(few > 0);
        assert_eq!(steps_with(20_000), few);
    }
}
