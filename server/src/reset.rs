//! `lucena-server reset-password`: a new password for a member who has forgotten theirs.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow};

use crate::accounts::{Passwords, Token, TypedName};
use crate::scoring::FixedPoints;
use crate::store::Store;

/// 12 letters and digits hold 71 bits, and can still be read out.
const PASSWORD_LENGTH: usize = 12;

/// The password is drawn here and not given, so that it is in no shell's history.
pub async fn reset_password(database: &Path, name: &str) -> anyhow::Result<()> {
    let store = Store::open_beside_server(database, FixedPoints)?;
    let account = store.credentials(TypedName::new(name)).await?;
    let (member, old) = account.with_context(|| format!("there is no member named {name:?}"))?;
    let mut password = Token::random().0;
    password.truncate(PASSWORD_LENGTH);
    let new = Passwords::new().hash(password.clone()).await.map_err(|it| anyhow!(it.message))?;
    store.change_password(member.id, [old, new], None).await?;
    let _ = writeln!(io::stderr(), "{} is signed out everywhere. Their new password:", member.name);
    Ok(writeln!(io::stdout(), "{password}")?)
}
