//! The page, which the build script has built and listed.

use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};

use super::extract::Segment;
use crate::refusal::Refusal;

const INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/page/index.html"));

/// Each file's name, media type and content.
const ASSETS: &[(&str, &str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub async fn index() -> Html<&'static str> {
    Html(INDEX)
}

pub async fn asset(Segment(wanted): Segment<String>) -> Result<impl IntoResponse, Refusal> {
    let found = ASSETS.iter().find(|(name, ..)| *name == wanted);
    let &(_, media_type, content) = found.ok_or_else(|| Refusal::not_found("file"))?;
    // A file's name has a hash of its content.
    let for_ever = "public, max-age=31536000, immutable";
    Ok(([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, for_ever)], content))
}

pub async fn missing(uri: Uri) -> Response {
    if uri.path().starts_with("/api/") {
        Refusal::not_found("route").into_response()
    } else {
        (StatusCode::NOT_FOUND, Html(INDEX)).into_response()
    }
}
