//! Running cached statements, and turning their rows into the model's types.

use std::time::Duration;

use lucena::game::Outcome;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::{Result, StoreError};
use crate::model::{
    Clock, Ending, GameId, Member, Player, PlayerId, Side, Sides, Strength, Summary, Terms, Variant,
};

/// What [`summary`] reads. A `WHERE` follows it.
pub const SUMMARIES: &str = "
    SELECT games.*, whites.name AS white_name, blacks.name AS black_name FROM games
    LEFT JOIN players AS whites ON whites.id = games.white
    LEFT JOIN players AS blacks ON blacks.id = games.black";

/// The member whom a typed name means, given its literal key and its composed one.
pub const NAMED: &str =
    "SELECT * FROM players WHERE name_key IN (?1, ?2) ORDER BY name_key = ?1 DESC";

pub trait Statements {
    /// Returns how many rows changed.
    fn change(&self, statement: &str, values: impl Params) -> Result<usize>;

    fn all<Value>(
        &self,
        query: &str,
        values: impl Params,
        read: impl Fn(&Row) -> Result<Value>,
    ) -> Result<Vec<Value>>;

    fn first<Value>(
        &self,
        query: &str,
        values: impl Params,
        read: impl Fn(&Row) -> Result<Value>,
    ) -> Result<Option<Value>>;

    /// The first column of a row that must exist.
    fn value<Value: FromSql>(&self, query: &str, values: impl Params) -> Result<Value>;
}

impl Statements for Connection {
    fn change(&self, statement: &str, values: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(statement)?.execute(values)?)
    }

    fn all<Value>(
        &self,
        query: &str,
        values: impl Params,
        read: impl Fn(&Row) -> Result<Value>,
    ) -> Result<Vec<Value>> {
        self.prepare_cached(query)?.query_and_then(values, read)?.collect()
    }

    fn first<Value>(
        &self,
        query: &str,
        values: impl Params,
        read: impl Fn(&Row) -> Result<Value>,
    ) -> Result<Option<Value>> {
        self.prepare_cached(query)?.query_row(values, |row| Ok(read(row))).optional()?.transpose()
    }

    fn value<Value: FromSql>(&self, query: &str, values: impl Params) -> Result<Value> {
        Ok(self.prepare_cached(query)?.query_row(values, |row| row.get(0))?)
    }
}

pub fn member(row: &Row) -> Result<Member> {
    Ok(Member { id: row.get("id")?, name: row.get("name")?, score: row.get("score")? })
}

pub fn terms(row: &Row) -> Result<Terms> {
    let seconds = Option::zip(row.get("initial")?, row.get("increment")?);
    let clock = seconds.map(|(initial, increment)| Clock { initial, increment });
    Ok(Terms { variant: row.get("variant")?, clock })
}

pub fn summary(row: &Row) -> Result<Summary> {
    let players = Sides {
        white: player(row, ["white", "white_name", "white_score"])?,
        black: player(row, ["black", "black_name", "black_score"])?,
    };
    let (id, started_at) = (row.get("id")?, row.get("started_at")?);
    Ok(Summary { id, terms: terms(row)?, players, started_at, ending: ending(row)? })
}

fn player(row: &Row, [id, name, score]: [&str; 3]) -> Result<Player> {
    Ok(match (row.get(id)?, row.get(name)?, row.get("engine_level")?) {
        (Some(id), Some(name), _) => Player::Member(Member { id, name, score: row.get(score)? }),
        (Some(id), None, _) => Player::Guest { id },
        (None, _, Some(level)) => Player::Engine { strength: Strength::Level(level) },
        (None, _, None) => Player::Engine { strength: Strength::Depth(row.get("engine_depth")?) },
    })
}

fn ending(row: &Row) -> Result<Option<Ending>> {
    let Some(result) = row.get::<_, Option<String>>("result")? else { return Ok(None) };
    let reason: String = row.get("reason")?;
    let outcome = Outcome::from_parts(&result, &reason)
        .ok_or_else(|| StoreError::Failed(format!("no game ends {result} by {reason}")))?;
    let changes = Sides { white: row.get("white_change")?, black: row.get("black_change")? };
    Ok(Some(Ending { outcome, changes: changes.both() }))
}

pub fn clock(row: &Row, column: &str) -> Result<Option<Duration>> {
    Ok(row.get::<_, Option<i64>>(column)?.map(|time| Duration::from_millis(time.unsigned_abs())))
}

pub fn milliseconds(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

impl ToSql for PlayerId {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(parameter)
    }
}

impl FromSql for PlayerId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl ToSql for GameId {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(parameter)
    }
}

impl FromSql for GameId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

impl ToSql for Variant {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        self.get().name().to_sql(parameter)
    }
}

impl FromSql for Variant {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::try_from(value.as_str()?.to_owned())
            .map_err(|error| FromSqlError::Other(error.into()))
    }
}

impl ToSql for Side {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        if *self == Self::White { "white" } else { "black" }.to_sql(parameter)
    }
}

impl FromSql for Side {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value.as_str()? {
            "white" => Ok(Self::White),
            "black" => Ok(Self::Black),
            _ => Err(FromSqlError::InvalidType),
        }
    }
}
