//! The site over HTTP: its routes, and what they share.

mod accounts;
pub mod bodies;
mod challenges;
mod extract;
mod games;
mod guard;
mod listener;
mod members;
mod page;
mod peer;
mod socket;

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router, middleware};
use tokio::sync::broadcast;

pub use guard::{Front, Origin};
pub use listener::{bind, serve};

use self::peer::Address;
use crate::accounts::{PasswordHash, Passwords, TokenHash};
use crate::limits;
use crate::model::PlayerId;
use crate::protocol::LobbyRequest;
use crate::refusal::{Code, Refusal};
use crate::reviews::Reviews;
use crate::room::Door;
use crate::store::Store;
use crate::table::Tables;
use crate::throttle::{Quota, Throttle};

pub struct Site {
    store: Arc<Store>,
    tables: Arc<Tables>,
    lobby: Door<LobbyRequest>,
    reviews: Arc<Reviews>,
    front: Front,
    passwords: Passwords,
    /// Each socket listens here, and closes if its own session has ended.
    sign_outs: broadcast::Sender<TokenHash>,
    requests: Throttle<Address>,
    new_players: Throttle<Address>,
    new_reviews: Throttle<Address>,
    logins: Throttle<Address>,
    /// Guesses count against one password, so that a reset lifts the limit.
    logins_by_name: Throttle<(PasswordHash, Address)>,
    sockets: Quota<Address>,
    /// A game's tab has a socket of each kind, so they are counted apart, by what they are called.
    sockets_by_player: Quota<(PlayerId, &'static str)>,
}

impl Site {
    pub fn start(
        store: Arc<Store>,
        tables: Arc<Tables>,
        lobby: Door<LobbyRequest>,
        reviews: Arc<Reviews>,
        front: Front,
    ) -> Arc<Self> {
        let site = Arc::new(Self {
            store,
            tables,
            lobby,
            reviews,
            front,
            passwords: Passwords::new(),
            sign_outs: broadcast::Sender::new(256),
            requests: Throttle::new(limits::REQUESTS_PER_ADDRESS, "requests"),
            new_players: Throttle::new(limits::NEW_PLAYERS_PER_ADDRESS, "new players"),
            new_reviews: Throttle::new(limits::REVIEWS_PER_ADDRESS, "reviews"),
            logins: Throttle::new(limits::LOGINS_PER_ADDRESS, "attempts to sign in"),
            logins_by_name: Throttle::new(limits::LOGINS_PER_NAME, "attempts to sign in"),
            sockets: Quota::new(limits::CONNECTIONS_PER_ADDRESS),
            sockets_by_player: Quota::new(limits::SOCKETS_PER_PLAYER),
        });
        tokio::spawn(accounts::watch_for_resets(Arc::clone(&site)));
        site
    }
}

fn routes(site: Arc<Site>) -> Router {
    let session = get(accounts::session).post(accounts::sign_in).delete(accounts::sign_out);
    ["/games/{id}", "/players", "/players/{name}", "/challenges/{token}"]
        .into_iter()
        .flat_map(|path| [path.to_owned(), format!("{path}/")])
        .fold(Router::new(), |router, path| router.route(&path, get(page::index)))
        .route("/", get(page::index))
        .route("/assets/{name}", get(page::asset))
        .route("/api/session", session)
        .route("/api/password", put(accounts::change_password))
        .route("/api/players", get(members::ranking).post(accounts::sign_up))
        .route("/api/players/{name}", get(members::profile))
        .route("/api/challenges", post(challenges::create))
        .route("/api/challenges/{token}", get(challenges::show).delete(challenges::withdraw))
        .route("/api/challenges/{token}/accept", post(challenges::accept))
        .route("/api/games", post(games::play_engine))
        .route("/api/games/{id}/pgn", get(games::pgn))
        .route("/api/games/{id}/review", post(games::review))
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
