//! The schema's versions, and the way from each to the next.

use anyhow::{bail, ensure};
use rusqlite::{Connection, TransactionBehavior};

/// Each takes the schema from the version that is its index to the next. They never change.
pub const MIGRATIONS: &[&str] =
    &[include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

/// "LUCE", in the file's header.
const APPLICATION_ID: i32 = 0x4c55_4345;

pub fn migrate(connection: &mut Connection, migrations: &[&str]) -> anyhow::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |query| transaction.query_row(query, [], |row| row.get::<_, i32>(0));
    let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
    ensure!(
        is_empty || number("PRAGMA application_id")? == APPLICATION_ID,
        "it belongs to another program"
    );
    let (version, latest) = (number("PRAGMA user_version")?, migrations.len());
    let Some(pending) = usize::try_from(version).ok().and_then(|done| migrations.get(done..))
    else {
        bail!("its schema is version {version}, and this lucena-server knows only up to {latest}");
    };
    if !pending.is_empty() {
        pending.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", i32::try_from(latest)?)?;
    }
    Ok(transaction.commit()?)
}

pub fn is_current(connection: &Connection) -> rusqlite::Result<bool> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    Ok(version as usize == MIGRATIONS.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn migrations_run_once_and_all_or_nothing() {
        let mut connection = Connection::open_in_memory().unwrap();
        let steps = ["CREATE TABLE a (x)", "INSERT INTO a VALUES (1)", "nonsense"];
        let rows = |connection: &Connection| -> i32 {
            connection.query_row("SELECT count(*) FROM a", [], |row| row.get(0)).unwrap()
        };
        migrate(&mut connection, &steps[..1]).unwrap();
        migrate(&mut connection, &steps).unwrap_err();
        assert_eq!(rows(&connection), 0);
        migrate(&mut connection, &steps[..2]).unwrap();
        migrate(&mut connection, &steps[..2]).unwrap();
        assert_eq!(rows(&connection), 1);
    }
}
