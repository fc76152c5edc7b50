//! Signing up, in and out, and changing a password.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::{Extension, Json};

use super::Site;
use super::bodies::{Credentials, Link, PasswordChange, Session};
use super::extract::{Body, Visitor, session_cookie};
use super::peer::Address;
use crate::accounts::{Name, PasswordHash, Token, TypedName};
use crate::model::{Member, Player};
use crate::refusal::{Code, Refusal};

const LAST_GAMES_OF_A_GUEST: u32 = 10;
/// How soon a password that was reset from the command line closes its member's sockets.
const LOOK_FOR_RESETS: Duration = Duration::from_secs(1);

pub async fn sign_up(
    State(site): State<Arc<Site>>,
    Extension(address): Extension<Address>,
    visitor: Visitor,
    Body(credentials): Body<Credentials>,
) -> Result<impl IntoResponse, Refusal> {
    let name = Name::new(&credentials.name)?;
    site.new_players.take(address, Instant::now())?;
    let password = site.passwords.hash(credentials.password).await?;
    let (guest, token) = (visitor.id(), Token::random());
    let member = site.store.add_member(name, password, guest, token.hash()).await?;
    guest.into_iter().for_each(|guest| site.tables.refresh(guest));
    Ok((StatusCode::CREATED, session_cookie(&site.front, Some(token)), Json(member)))
}

pub async fn sign_in(
    State(site): State<Arc<Site>>,
    Extension(address): Extension<Address>,
    visitor: Visitor,
    Body(credentials): Body<Credentials>,
) -> Result<impl IntoResponse, Refusal> {
    let wrong = || Refusal::new(Code::NotSignedIn, "the name or the password is wrong");
    let (member, password) = verify(&site, address, credentials).await?.ok_or_else(wrong)?;
    let (guest, token) = (visitor.id(), Token::random());
    site.store.sign_in(member.clone(), password, guest, token.hash()).await?;
    guest.into_iter().for_each(|guest| site.tables.refresh(guest));
    Ok((session_cookie(&site.front, Some(token)), Json(member)))
}

pub async fn change_password(
    State(site): State<Arc<Site>>,
    Extension(address): Extension<Address>,
    visitor: Visitor,
    Body(change): Body<PasswordChange>,
) -> Result<StatusCode, Refusal> {
    let session = visitor.session();
    let credentials = Credentials { name: visitor.member()?.name, password: change.current };
    let wrong = || Refusal::new(Code::Forbidden, "the current password is wrong");
    let (member, old) = verify(&site, address, credentials).await?.ok_or_else(wrong)?;
    let new = site.passwords.hash(change.new).await?;
    site.store.change_password(member.id, [old, new], session).await?;
    close_revoked_sockets(&site).await;
    Ok(StatusCode::NO_CONTENT)
}

/// The account, if the password is its own.
async fn verify(
    site: &Site,
    address: Address,
    credentials: Credentials,
) -> Result<Option<(Member, PasswordHash)>, Refusal> {
    let name = TypedName::new(&credentials.name);
    // Charged before the password is tried, so that attempts made at once all count.
    site.logins.take(address, Instant::now())?;
    // Names are public, so the quick answer for an unknown one gives nothing away.
    let Some((member, hash)) = site.store.credentials(name).await? else { return Ok(None) };
    let guesses = (hash.clone(), address);
    site.logins_by_name.take(guesses.clone(), Instant::now())?;
    if !site.passwords.verify(credentials.password, hash.clone()).await {
        return Ok(None);
    }
    site.logins_by_name.forgive(&guesses);
    Ok(Some((member, hash)))
}

pub async fn sign_out(
    State(site): State<Arc<Site>>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refusal> {
    if let Some(session) = visitor.session() {
        site.store.remove_session(session).await?;
        let _ = site.sign_outs.send(session);
    }
    Ok((StatusCode::NO_CONTENT, session_cookie(&site.front, None)))
}

/// `reset-password` is another process, which can leave word only in the database.
pub async fn watch_for_resets(site: Arc<Site>) {
    loop {
        tokio::time::sleep(LOOK_FOR_RESETS).await;
        close_revoked_sockets(&site).await;
    }
}

/// If the store fails, the sessions stay listed there for the next look.
async fn close_revoked_sockets(site: &Site) {
    for session in site.store.take_revoked_sessions().await.unwrap_or_default() {
        let _ = site.sign_outs.send(session);
    }
}

pub async fn session(
    State(site): State<Arc<Site>>,
    visitor: Visitor,
) -> Result<Json<Session>, Refusal> {
    let Some(id) = visitor.id() else { return Ok(Json(Session::default())) };
    let player = visitor.player();
    let games = site.store.unfinished_games_of(id).await?;
    let last_games = match player {
        Some(Player::Guest { .. }) => site.store.last_games_of(id, LAST_GAMES_OF_A_GUEST).await?,
        _ => Vec::new(),
    };
    let open = site.store.open_challenges_of(id).await?;
    let challenges = open.into_iter().map(|(token, terms)| Link { token, terms }).collect();
    Ok(Json(Session { player, games, last_games, challenges }))
}
