//! Starting a game against the engine, and downloading or reviewing any game.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::Deserialize;

use super::Site;
use super::bodies::{EngineGame, Started};
use super::extract::{Body, Parameters, Segment, Visitor, session_cookie};
use super::peer::Address;
use crate::accounts::Token;
use crate::model::{GameId, NewGame, Player, Sides};
use crate::pgn::{self, Spelling};
use crate::protocol::Reviewing;
use crate::refusal::Refusal;
use crate::store::StoreError;

/// A visitor with no session becomes a guest, so that the game is theirs alone.
pub async fn play_engine(
    State(site): State<Arc<Site>>,
    Extension(address): Extension<Address>,
    visitor: Visitor,
    Body(wish): Body<EngineGame>,
) -> Result<impl IntoResponse, Refusal> {
    let (player, cookie) = if let Some(player) = visitor.player() {
        (player, None)
    } else {
        site.new_players.take(address, Instant::now())?;
        let token = Token::random();
        (site.store.add_guest(token.hash()).await?, Some(session_cookie(&site.front, Some(token))))
    };
    let reader = player.id();
    let players = Sides::seat(player, Player::Engine { strength: wish.strength }, wish.side);
    let game = carry_through(async move {
        let game = site.store.add_game(NewGame::new(wish.terms, players)).await?;
        site.tables.open(game);
        Ok(game)
    });
    let game = game.await.map_err(|error| error.told_to(reader))?;
    Ok((StatusCode::CREATED, cookie, Json(Started { game })))
}

/// A handler is dropped if its client hangs up, which must not leave a stored game with no task.
pub async fn carry_through(
    start: impl Future<Output = Result<GameId, StoreError>> + Send + 'static,
) -> Result<GameId, StoreError> {
    tokio::spawn(start).await.map_err(|error| StoreError::Failed(error.to_string()))?
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Download {
    spelling: Spelling,
}

pub async fn pgn(
    State(site): State<Arc<Site>>,
    Segment(id): Segment<GameId>,
    Parameters(Download { spelling }): Parameters<Download>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refusal> {
    let mut record = site.store.record(id).await?.ok_or_else(|| Refusal::not_found("game"))?;
    let is_player = visitor.id().and_then(|player| record.summary.side_of(player)).is_some();
    if record.summary.ending.is_none()
        && !is_player
        && let Some(shown) = site.tables.moves_shown(id)
    {
        record.moves = shown;
    }
    let text =
        pgn::write(&record, spelling).map_err(|error| StoreError::Failed(error.to_string()))?;
    let headers = [
        (header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"lucena-{}.pgn\"", id.0)),
    ];
    Ok((headers, text))
}

pub async fn review(
    State(site): State<Arc<Site>>,
    Extension(address): Extension<Address>,
    Segment(id): Segment<GameId>,
) -> Result<Json<Reviewing>, Refusal> {
    site.reviews.ask(id, || site.new_reviews.take(address, Instant::now())).await.map(Json)
}
