//! The list of members, and each one's page.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;

use super::Site;
use super::extract::{Parameters, Segment};
use crate::accounts::TypedName;
use crate::model::{GameId, Profile, Ranking};
use crate::refusal::Refusal;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    search: String,
    skip: u32,
}

pub async fn ranking(
    State(site): State<Arc<Site>>,
    Parameters(Search { search, skip }): Parameters<Search>,
) -> Result<Json<Ranking>, Refusal> {
    Ok(Json(site.store.ranking(&search, skip).await?))
}

#[derive(Deserialize)]
pub struct Paging {
    before: Option<GameId>,
}

pub async fn profile(
    State(site): State<Arc<Site>>,
    Segment(name): Segment<String>,
    Parameters(Paging { before }): Parameters<Paging>,
) -> Result<Json<Profile>, Refusal> {
    let profile = site.store.profile(TypedName::new(&name), before).await?;
    profile.map(Json).ok_or_else(|| Refusal::not_found("player"))
}
