//! Signing up, in and out, and members' pages.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::Deserialize;

use super::Site;
use super::bodies::{Credentials, Link, Session};
use super::extract::{Body, Segment, Visitor, session_cookie};
use super::peer::Address;
use crate::accounts::{Name, Token};
use crate::model::{GameId, Profile};
use crate::refusal::{Code, Refusal};

pub async fn sign_up(
    State(site): State<Arc<Site>>,
    Extension(address): Extension<Address>,
    visitor: Visitor,
    Body(credentials): Body<Credentials>,
) -> Result<impl IntoResponse, Refusal> {
    let name = Name::new(&credentials.name)?;
    site.new_players.take(address, Instant::now())?;
    let password = site.passwords.hash(credentials.password).await?;
    let (guest, token) = (visitor.player().and_then(|player| player.id()), Token::random());
    let member = site.store.add_member(name, password, guest, token.hash()).await?;
    Ok((StatusCode::CREATED, session_cookie(&site.front, Some(token)), Json(member)))
}

pub async fn sign_in(
    State(site): State<Arc<Site>>,
    Extension(address): Extension<Address>,
    Body(credentials): Body<Credentials>,
) -> Result<impl IntoResponse, Refusal> {
    let wrong = || Refusal::new(Code::NotSignedIn, "the name or the password is wrong");
    let name = Name::new(&credentials.name).map_err(|_| wrong())?;
    // Charged before the password is tried, so that attempts made at once all count.
    let attempts = (name.key(), address);
    site.logins.take(address, Instant::now())?;
    site.logins_by_name.take(attempts.clone(), Instant::now())?;
    // Names are public, so the quick answer for an unknown one gives nothing away.
    let (member, hash) = site.store.credentials(&name).await?.ok_or_else(wrong)?;
    if !site.passwords.verify(credentials.password, hash).await {
        return Err(wrong());
    }
    site.logins_by_name.forgive(&attempts);
    let token = Token::random();
    site.store.add_session(member.id, token.hash()).await?;
    Ok((session_cookie(&site.front, Some(token)), Json(member)))
}

pub async fn sign_out(
    State(site): State<Arc<Site>>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refusal> {
    if let Some((_, session)) = visitor.0 {
        site.store.remove_session(session).await?;
        let _ = site.sign_outs.send(session);
    }
    Ok((StatusCode::NO_CONTENT, session_cookie(&site.front, None)))
}

pub async fn session(
    State(site): State<Arc<Site>>,
    visitor: Visitor,
) -> Result<Json<Session>, Refusal> {
    let player = visitor.player();
    let Some(id) = player.as_ref().and_then(|player| player.id()) else {
        return Ok(Json(Session::default()));
    };
    let games = site.store.unfinished_games_of(id).await?;
    let open = site.store.open_challenges_of(id).await?;
    let challenges = open.into_iter().map(|(token, terms)| Link { token, terms }).collect();
    Ok(Json(Session { player, games, challenges }))
}

#[derive(Deserialize)]
pub struct Paging {
    before: Option<GameId>,
}

pub async fn profile(
    State(site): State<Arc<Site>>,
    Segment(name): Segment<String>,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Result<Json<Profile>, Refusal> {
    let unknown = || Refusal::not_found("player");
    let name = Name::new(&name).map_err(|_| unknown())?;
    let before = paging.map_err(Refusal::invalid)?.before;
    site.store.profile(&name, before).await?.map(Json).ok_or_else(unknown)
}
