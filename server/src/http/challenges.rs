//! Challenges by link. Whoever has the link may accept it, once.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;

use super::Site;
use super::bodies::{Link, Started};
use super::extract::{Body, Segment, Visitor};
use super::games::carry_through;
use crate::accounts::Token;
use crate::model::{Challenge, NewGame, Player, Sides, Terms};
use crate::refusal::{Code, Refusal};
use crate::room::News;

pub async fn create(
    State(site): State<Arc<Site>>,
    visitor: Visitor,
    Body(terms): Body<Terms>,
) -> Result<impl IntoResponse, Refusal> {
    let (token, challenger) = (Token::random(), visitor.member()?.id);
    site.store.add_challenge(token.clone(), challenger, terms).await?;
    site.tables.report(News::Of(challenger));
    Ok((StatusCode::CREATED, Json(Link { token, terms })))
}

pub async fn show(
    State(site): State<Arc<Site>>,
    Segment(token): Segment<Token>,
) -> Result<Json<Challenge>, Refusal> {
    find(&site, &token).await.map(Json)
}

pub async fn withdraw(
    State(site): State<Arc<Site>>,
    Segment(token): Segment<Token>,
    visitor: Visitor,
) -> Result<StatusCode, Refusal> {
    let player = visitor.member()?.id;
    if player != find(&site, &token).await?.challenger.id {
        return Err(Refusal::new(Code::Forbidden, "only the challenger can withdraw a challenge"));
    }
    site.store.withdraw_challenge(token).await?;
    site.tables.report(News::Of(player));
    Ok(StatusCode::NO_CONTENT)
}

pub async fn accept(
    State(site): State<Arc<Site>>,
    Segment(token): Segment<Token>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refusal> {
    let member = visitor.member()?;
    let Challenge { challenger, terms, .. } = find(&site, &token).await?;
    if member.id == challenger.id {
        return Err(Refusal::conflict("you cannot accept your own challenge"));
    }
    let members = [challenger, member];
    let [challenger, acceptor] = members.each_ref().map(|member| member.id);
    let [first, second] = members.map(Player::Member);
    let players = Sides::seat(first, second, None);
    let game = carry_through(async move {
        let game = site.store.accept_challenge(token, NewGame::new(terms, players)).await?;
        site.tables.open(game);
        site.tables.report(News::Accepted { game, challenger, acceptor });
        Ok(game)
    });
    let game = game.await.map_err(|error| error.told_to(Some(acceptor)))?;
    Ok((StatusCode::CREATED, Json(Started { game })))
}

async fn find(site: &Site, token: &Token) -> Result<Challenge, Refusal> {
    let gone = "there is no such challenge: it may have been withdrawn, or have expired";
    site.store.challenge(token.clone()).await?.ok_or_else(|| Refusal::new(Code::NotFound, gone))
}
