//! Games: starting them, storing their moves, and ending them with their scores.

use std::sync::Arc;
use std::time::Duration;

use lucena::game::Outcome;
use lucena::movegen::{Color, Position};
use rusqlite::{Connection, params};

use super::rows::{self, SUMMARIES, Statements};
use super::{Result, Store, StoreError, date_now};
use crate::limits::GAMES_PER_PLAYER;
use crate::model::{
    Ending, GameId, NewGame, PlayerId, Progress, Sides, StoredGame, Strength, Summary,
};
use crate::scoring::{Finish, Scoring};

/// The unfinished games of the player `?1`. As two queries, each has a small index to itself.
const UNFINISHED_OF_PLAYER: &str = "
    SELECT id FROM games WHERE white = ?1 AND result IS NULL
    UNION ALL SELECT id FROM games WHERE black = ?1 AND result IS NULL";

impl Store {
    pub async fn add_game(&self, game: NewGame) -> Result<GameId> {
        self.database.write(move |writer| insert_game(writer, &game)).await
    }

    pub async fn add_rematch(&self, previous: GameId, game: NewGame) -> Result<GameId> {
        let write = self.database.write(move |writer| {
            let id = insert_game(writer, &game)?;
            writer.change("UPDATE games SET rematch = ?2 WHERE id = ?1", [previous, id])?;
            Ok(id)
        });
        write.await
    }

    /// Stores a move, a takeback or an ending. A game ends once, and its scores change with it.
    pub async fn advance(&self, game: GameId, progress: Progress) -> Result<Option<Ending>> {
        let scoring = Arc::clone(&self.scoring);
        let write = self.database.write(move |writer| {
            if !writer.value::<bool>("SELECT result IS NULL FROM games WHERE id = ?1", [game])? {
                return Err(StoreError::Failed("the game has already ended".into()));
            }
            let kept = progress.kept as i64;
            writer.change("DELETE FROM moves WHERE game = ?1 AND ply > ?2", (game, kept))?;
            if let Some((uci, clock)) = &progress.added {
                let values = (game, kept + 1, uci, clock.map(rows::milliseconds));
                writer.change("INSERT INTO moves VALUES (?1, ?2, ?3, ?4)", values)?;
            }
            let Some(outcome) = progress.outcome else { return Ok(None) };
            for &player in &progress.missed_by {
                let reopen = "UPDATE challenges SET game = NULL WHERE game = ?1 AND player = ?2";
                writer.change(reopen, (game, player))?;
            }
            let changes = change_scores(writer, game, outcome, &*scoring)?;
            let clock = |color| progress.clocks.map(|clocks| rows::milliseconds(clocks[color]));
            let change = |color| changes.map(|changes| changes[color]);
            writer.change(
                "UPDATE games SET result = ?2, reason = ?3, white_clock = ?4, black_clock = ?5,
                white_change = ?6, black_change = ?7 WHERE id = ?1",
                params![
                    game,
                    outcome.result(),
                    outcome.reason(),
                    clock(Color::White),
                    clock(Color::Black),
                    change(Color::White),
                    change(Color::Black),
                ],
            )?;
            Ok(Some(Ending { outcome, changes }))
        });
        write.await
    }

    /// Notes that a failed write stopped the game's clock. Success shows that writes work again.
    pub async fn count_pause(&self, game: GameId) -> Result<()> {
        let statement = "UPDATE games SET pauses = pauses + 1 WHERE id = ?1";
        self.database.write(move |writer| writer.change(statement, [game]).map(drop)).await
    }

    pub async fn record(&self, game: GameId) -> Result<Option<StoredGame>> {
        let read = self.database.read(move |reader| {
            reader.first(&format!("{SUMMARIES} WHERE games.id = ?1"), [game], |row| {
                let summary = rows::summary(row)?;
                let fen: String = row.get("start_fen")?;
                let start = Position::from_fen(&fen, summary.terms.variant.get())
                    .map_err(|error| StoreError::Failed(error.to_string()))?;
                let moves = reader.all(
                    "SELECT uci, clock FROM moves WHERE game = ?1 ORDER BY ply",
                    [game],
                    |row| Ok((row.get("uci")?, rows::clock(row, "clock")?)),
                )?;
                let white = rows::clock(row, "white_clock")?;
                let final_clocks = Sides { white, black: rows::clock(row, "black_clock")? }.both();
                let date = "SELECT strftime('%Y.%m.%d', ?1, 'unixepoch')";
                let date = reader.value(date, [summary.started_at])?;
                let rematch = row.get("rematch")?;
                Ok(StoredGame { summary, date, start, moves, final_clocks, rematch })
            })
        });
        read.await
    }

    /// The unfinished games that time can end: all but those against the engine with no clock.
    pub async fn games_to_resume(&self) -> Result<Vec<GameId>> {
        let query = "
            SELECT id FROM games
            WHERE result IS NULL AND (initial IS NOT NULL OR (white NOTNULL AND black NOTNULL))";
        self.database.read(|reader| reader.all(query, [], |row| Ok(row.get(0)?))).await
    }

    /// The newest of these games that are unfinished and began at least `age` ago, and how many
    /// such there are in all.
    pub async fn newest_unfinished(
        &self,
        among: &[GameId],
        most: u32,
        age: Duration,
    ) -> Result<(Vec<Summary>, u32)> {
        let among = serde_json::json!(among).to_string();
        // A date is rounded down to its second, so a game may be up to a second younger than it.
        let before =
            if age.is_zero() { i64::MAX } else { date_now() - age.as_secs().cast_signed() };
        let read = self.database.read(move |reader| {
            let shown = "
                WHERE games.id IN (SELECT value FROM json_each(?1))
                AND result IS NULL AND started_at < ?2";
            let query = format!("{SUMMARIES} {shown} ORDER BY games.id DESC LIMIT ?3");
            let games = reader.all(&query, (&among, before, most), rows::summary)?;
            let count = format!("SELECT count(*) FROM games {shown}");
            Ok((games, reader.value(&count, (&among, before))?))
        });
        read.await
    }

    pub async fn unfinished_games_of(&self, player: PlayerId) -> Result<Vec<Summary>> {
        let query =
            format!("{SUMMARIES} WHERE games.id IN ({UNFINISHED_OF_PLAYER}) ORDER BY games.id");
        self.database.read(move |reader| reader.all(&query, [player], rows::summary)).await
    }
}

pub(super) fn insert_game(writer: &Connection, game: &NewGame) -> Result<GameId> {
    let Sides { white, black } = &game.players;
    for player in [white, black] {
        let Some(id) = player.id() else { continue };
        let count = format!("SELECT count(*) FROM ({UNFINISHED_OF_PLAYER})");
        if writer.value::<u32>(&count, [id])? >= GAMES_PER_PLAYER {
            return Err(StoreError::TooManyGames { player: id, name: player.to_string() });
        }
    }
    let (level, depth) = match white.strength().or(black.strength()) {
        Some(Strength::Level(level)) => (Some(level), None),
        Some(Strength::Depth(depth)) => (None, Some(depth)),
        None => (None, None),
    };
    writer.change(
        "INSERT INTO games (variant, initial, increment, start_fen, white, black, engine_level,
            engine_depth, started_at, white_score, black_score)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9,
            (SELECT score FROM players WHERE id = ?5), (SELECT score FROM players WHERE id = ?6))",
        params![
            game.terms.variant,
            game.terms.clock.map(|clock| clock.initial),
            game.terms.clock.map(|clock| clock.increment),
            game.start.to_string(),
            white.id(),
            black.id(),
            level,
            depth,
            date_now(),
        ],
    )?;
    Ok(GameId(writer.last_insert_rowid()))
}

/// Returns `None` for a game that is not scored: one against the engine, or an aborted one.
fn change_scores(
    writer: &Connection,
    game: GameId,
    outcome: Outcome,
    scoring: &dyn Scoring,
) -> Result<Option<Sides<i32>>> {
    let query = "
        SELECT whites.score, blacks.score FROM games
        JOIN players AS whites ON whites.id = white JOIN players AS blacks ON blacks.id = black
        WHERE games.id = ?1";
    let scores: Option<Sides<i32>> =
        writer.first(query, [game], |row| Ok(Sides { white: row.get(0)?, black: row.get(1)? }))?;
    let finishes = Sides::from_fn(|color| Finish::of(outcome, color)).both();
    let Some((scores, finishes)) = scores.zip(finishes) else { return Ok(None) };
    let changes =
        Sides::from_fn(|color| scoring.change(finishes[color], scores[color], scores[!color]));
    for color in Color::ALL {
        let tally = match finishes[color] {
            Finish::Won => "wins",
            Finish::Drew => "draws",
            Finish::Lost | Finish::Abandoned => "losses",
        };
        let statement = format!(
            "UPDATE players SET score = score + ?2, {tally} = {tally} + 1
            WHERE id = (SELECT iif(?3, white, black) FROM games WHERE id = ?1)"
        );
        writer.change(&statement, (game, changes[color], color == Color::White))?;
    }
    Ok(Some(changes))
}

#[cfg(test)]
mod tests {
    use lucena::game::Win;

    use super::*;
    use crate::accounts::{Name, PasswordHash, Token};
    use crate::model::{Player, Terms, Variant};

    /// The winner takes a tenth of the loser's score.
    struct Tithe;

    impl Scoring for Tithe {
        fn initial(&self) -> i32 {
            500
        }

        fn change(&self, finish: Finish, own: i32, opponent: i32) -> i32 {
            if finish == Finish::Won { opponent / 10 } else { -own / 10 }
        }
    }

    #[tokio::test]
    async fn any_scoring_rule_is_applied_exactly_once() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("test.db"), Tithe).await.unwrap();
        let member = async |name| {
            let (name, password) = (Name::new(name).unwrap(), PasswordHash(String::new()));
            let added = store.add_member(name, password, None, Token::random().hash());
            Player::Member(added.await.unwrap())
        };
        let players = Sides { white: member("ada").await, black: member("bob").await };
        let terms = Terms { variant: Variant::try_from("chess".to_owned()).unwrap(), clock: None };
        let game = store.add_game(NewGame::new(terms, players)).await.unwrap();

        let outcome = Some(Outcome::Win(Color::Black, Win::Resignation));
        let end = || store.advance(game, Progress { outcome, ..Progress::default() });
        let (first, second) = tokio::join!(end(), end());
        assert_eq!(first.unwrap().unwrap().changes, Some(Sides { white: -50, black: 50 }));
        assert!(second.is_err());
        let leaders = store.leaders(10).await.unwrap();
        let scores: Vec<_> = leaders.iter().map(|member| (&*member.name, member.score)).collect();
        assert_eq!(scores, [("bob", 550), ("ada", 450)]);
    }
}
