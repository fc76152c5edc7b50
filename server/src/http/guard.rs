//! What every request passes through: its rate, its origin, and the headers of its response.

use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::Uri;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Site;
use super::peer::{Address, Connection};
use crate::refusal::{Code, Refusal};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// A scheme, a host and a port, written as a browser's `Origin` header has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const USAGE: &str = "give a scheme and a host, with no path: https://chess.example.org";
        let uri: Uri = text.to_ascii_lowercase().parse().map_err(|_| USAGE)?;
        let (Some(scheme @ ("http" | "https")), Some(host), "/") =
            (uri.scheme_str(), uri.host(), uri.path())
        else {
            return Err(USAGE);
        };
        Ok(Self(match (scheme, uri.port_u16()) {
            (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        }))
    }
}

/// How visitors reach the site.
pub struct Front {
    /// With none, it is the host that each request names.
    pub origin: Option<Origin>,
    pub trust_proxy: bool,
}

impl Front {
    pub fn is_https(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.0.starts_with("https:"))
    }

    fn check_origin(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
        let expected = match &self.origin {
            Some(origin) => origin.0.clone(),
            None => format!("http://{}", text(header::HOST).unwrap_or_default()),
        };
        if text(header::ORIGIN).is_some_and(|origin| origin.eq_ignore_ascii_case(&expected)) {
            return Ok(());
        }
        let message = format!(
            "this takes a request whose Origin is {expected}; \
            if the site has another address, start the server with --origin"
        );
        Err(Refusal::new(Code::Forbidden, message))
    }

    /// A proxy adds the address that it saw at the end. What comes before that is the client's say.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Address {
        let last_header = headers.get_all("x-forwarded-for").iter().next_back();
        let forwarded = last_header
            .filter(|_| self.trust_proxy)
            .and_then(|value| value.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        Address::new(forwarded.unwrap_or(peer))
    }
}

pub async fn guard(
    State(site): State<Arc<Site>>,
    Extension(connection): Extension<Arc<Connection>>,
    mut request: Request,
    next: Next,
) -> Response {
    let address = site.front.client(connection.peer, request.headers());
    request.extensions_mut().insert(address);
    let mut response = match admit(&site, address, &request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn admit(site: &Site, address: Address, request: &Request) -> Result<(), Refusal> {
    site.requests.take(address, Instant::now())?;
    let only_reads = request.method().is_safe() && !request.headers().contains_key(header::UPGRADE);
    if only_reads { Ok(()) } else { site.front.check_origin(request.headers()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_written_as_browsers_write_it() {
        let written = |text: &str| text.parse().ok().map(|Origin(origin)| origin);
        assert_eq!(written("HTTPS://Chess.Example:443/").unwrap(), "https://chess.example");
        assert_eq!(written("http://[::1]:8080").unwrap(), "http://[::1]:8080");
        for wrong in ["chess.example", "ftp://chess.example", "https://chess.example/club", ""] {
            assert_eq!(written(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
        let address = |text: &str| Address::new(text.parse().unwrap());
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.1, 2001:db8::7".parse().unwrap());
        let client = |trust_proxy| {
            Front { origin: None, trust_proxy }.client([127, 0, 0, 1].into(), &headers)
        };
        assert_eq!(client(false), address("::ffff:127.0.0.1"));
        assert_eq!(client(true), address("2001:db8::8"));
        assert_ne!(client(true), address("2001:db8:0:1::7"));
    }
}
