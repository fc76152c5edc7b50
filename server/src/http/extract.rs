//! What handlers take from a request. Each fails with a [`Refusal`].

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::HeaderName;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{Front, Site};
use crate::accounts::{Token, TokenHash};
use crate::limits::{MESSAGE_BYTES, SESSION_LIFETIME, TRANSFER_TIME};
use crate::model::{Member, Player, PlayerId};
use crate::refusal::{Code, Refusal};

const COOKIE_NAME: &str = "lucena_session";

/// The header that sets the session cookie, or with no token removes it.
pub fn session_cookie(front: &Front, token: Option<Token>) -> [(HeaderName, String); 1] {
    let (value, age) =
        token.map_or((String::new(), 0), |token| (token.0, SESSION_LIFETIME.as_secs()));
    let secure = if front.is_https() { "; Secure" } else { "" };
    let attributes = format!("Path=/; Max-Age={age}; HttpOnly; SameSite=Lax{secure}");
    [(SET_COOKIE, format!("{COOKIE_NAME}={value}; {attributes}"))]
}

/// The session that the request's cookie names, if it is a current one.
pub struct Visitor(Option<(Player, TokenHash)>);

impl Visitor {
    pub fn id(&self) -> Option<PlayerId> {
        self.0.as_ref().and_then(|(player, _)| player.id())
    }

    pub fn session(&self) -> Option<TokenHash> {
        self.0.as_ref().map(|&(_, session)| session)
    }

    pub fn player(self) -> Option<Player> {
        self.0.map(|(player, _)| player)
    }

    pub fn member(self) -> Result<Member, Refusal> {
        match self.player() {
            Some(Player::Member(member)) => Ok(member),
            _ => Err(Refusal::new(Code::NotSignedIn, "sign in first")),
        }
    }
}

impl FromRequestParts<Arc<Site>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Refusal> {
        // Read as bytes, since another program on this host may have set a cookie that is not ASCII.
        let headers = parts.headers.get_all(COOKIE).iter();
        let token = headers
            .flat_map(|header| header.as_bytes().split(|&byte| byte == b';'))
            .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
            .find_map(|(name, value)| (name == COOKIE_NAME).then(|| Token(value.to_owned())));
        let Some(session) = token.map(|token| token.hash()) else { return Ok(Self(None)) };
        Ok(Self(site.store.signed_in(session).await?.map(|player| (player, session))))
    }
}

/// The one variable part of a route's path.
pub struct Segment<Value>(pub Value);

impl<Value: DeserializeOwned + Send> FromRequestParts<Arc<Site>> for Segment<Value> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Refusal> {
        let path = Path::from_request_parts(parts, site).await;
        path.map(|Path(value)| Self(value)).map_err(|_| Refusal::not_found("address"))
    }
}

/// What follows the `?` in an address.
pub struct Parameters<Value>(pub Value);

impl<Value: DeserializeOwned> FromRequestParts<Arc<Site>> for Parameters<Value> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Site>) -> Result<Self, Refusal> {
        Query::try_from_uri(&parts.uri).map(|Query(value)| Self(value)).map_err(Refusal::invalid)
    }
}

/// A body of JSON.
pub struct Body<Value>(pub Value);

impl<Value: DeserializeOwned> FromRequest<Arc<Site>> for Body<Value> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &Arc<Site>) -> Result<Self, Refusal> {
        let bytes =
            timeout(TRANSFER_TIME, axum::body::to_bytes(request.into_body(), MESSAGE_BYTES))
                .await
                .map_err(|_| Refusal::invalid("the request's body took too long to arrive"))?
                .map_err(|_| too_large())?;
        decode(&bytes).map(Self)
    }
}

pub fn decode<Value: DeserializeOwned>(bytes: &[u8]) -> Result<Value, Refusal> {
    serde_json::from_slice(bytes).map_err(Refusal::invalid)
}

pub fn too_large() -> Refusal {
    Refusal::new(Code::TooLarge, format!("a message is at most {MESSAGE_BYTES} bytes of JSON"))
}
