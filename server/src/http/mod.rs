//! The site over HTTP: its routes, and what they share.

mod accounts;
pub mod bodies;
mod challenges;
mod extract;
mod games;
mod guard;
mod listener;
mod page;
mod peer;
mod socket;

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use tokio::sync::broadcast;

pub use guard::{Front, Origin};
pub use listener::{bind, serve};

use self::peer::Address;
use crate::accounts::{Passwords, TokenHash};
use crate::limits;
use crate::lobby::Lobby;
use crate::model::PlayerId;
use crate::refusal::{Code, Refusal};
use crate::store::Store;
use crate::table::Tables;
use crate::throttle::{Quota, Throttle};

pub struct Site {
    store: Arc<Store>,
    tables: Arc<Tables>,
    lobby: Lobby,
    front: Front,
    passwords: Passwords,
    /// Each socket listens here, and closes if its own session has ended.
    sign_outs: broadcast::Sender<TokenHash>,
    requests: Throttle<Address>,
    new_players: Throttle<Address>,
    logins: Throttle<Address>,
    logins_by_name: Throttle<(String, Address)>,
    sockets: Quota<Address>,
    sockets_by_player: Quota<PlayerId>,
}

impl Site {
    pub fn new(store: Arc<Store>, tables: Arc<Tables>, lobby: Lobby, front: Front) -> Self {
        Self {
            store,
            tables,
            lobby,
            front,
            passwords: Passwords::new(),
            sign_outs: broadcast::Sender::new(256),
            requests: Throttle::new(limits::REQUESTS_PER_ADDRESS, "requests"),
            new_players: Throttle::new(limits::NEW_PLAYERS_PER_ADDRESS, "new players"),
            logins: Throttle::new(limits::LOGINS_PER_ADDRESS, "attempts to sign in"),
            logins_by_name: Throttle::new(limits::LOGINS_PER_NAME, "attempts to sign in"),
            sockets: Quota::new(limits::CONNECTIONS_PER_ADDRESS),
            sockets_by_player: Quota::new(limits::SOCKETS_PER_PLAYER),
        }
    }
}

fn routes(site: Arc<Site>) -> Router {
    let session = get(accounts::session).post(accounts::sign_in).delete(accounts::sign_out);
    Router::new()
        .route("/", get(page::index))
        .route("/games/{id}", get(page::index))
        .route("/players/{name}", get(page::index))
        .route("/challenges/{token}", get(page::index))
        .route("/assets/{name}", get(page::asset))
        .route("/api/session", session)
        .route("/api/players", post(accounts::sign_up))
        .route("/api/players/{name}", get(accounts::profile))
        .route("/api/challenges", post(challenges::create))
        .route("/api/challenges/{token}", get(challenges::show).delete(challenges::withdraw))
        .route("/api/challenges/{token}/accept", post(challenges::accept))
        .route("/api/games", post(games::play_engine))
        .route("/api/games/{id}/pgn", get(games::pgn))
        .route("/api/games/{id}/socket", get(socket::game))
        .route("/api/lobby/socket", get(socket::lobby))
        .fallback(page::missing)
        .layer(middleware::from_fn_with_state(Arc::clone(&site), guard::guard))
        .with_state(site)
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::Invalid | Code::Illegal => StatusCode::BAD_REQUEST,
            Code::NotSignedIn => StatusCode::UNAUTHORIZED,
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::Conflict | Code::Stale => StatusCode::CONFLICT,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::TooFast | Code::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Code::Storage => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, Json(self)).into_response()
    }
}
