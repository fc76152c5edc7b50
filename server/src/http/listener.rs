//! Accepting connections, within the limits on how many there are and how slow they may be.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};

use super::peer::{Address, Connection};
use super::{Site, routes};
use crate::limits::{CONNECTIONS_PER_ADDRESS, TRANSFER_TIME};
use crate::refusal::Refusal;
use crate::room::encode;
use crate::throttle::Quota;

/// The most that a request's line and headers may take.
const HEAD_BYTES: usize = 16 * 1024;
/// Caps the kernel's memory for a client that does not read, and lets the server notice it sooner.
const SEND_BUFFER_BYTES: u32 = 32 * 1024;
const BACKLOG: u32 = 4096;
/// Browsers drop an idle connection long before this. It ends one whose client never reads.
const LONGEST_CONNECTION: Duration = Duration::from_mins(10);
/// How long a refused client has to read why.
const FAREWELL: Duration = Duration::from_millis(500);

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart must not wait for old connections to time out. On Windows this would share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub async fn serve(listener: TcpListener, site: Arc<Site>, max_connections: usize) {
    // Behind a proxy every connection has the same peer, and sockets are counted by client instead.
    let by_peer = (!site.front.trust_proxy).then(|| Quota::new(CONNECTIONS_PER_ADDRESS));
    let in_all = Quota::new(max_connections);
    let admit = |peer| {
        let what = "connections from your address";
        let own = by_peer.as_ref().map(|quota| quota.take(Address::new(peer), what)).transpose()?;
        Ok(Connection::new(peer, in_all.take((), "connections to this server")?, own))
    };
    let routes = routes(site);
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => drop(match admit(peer.ip()) {
                Ok(connection) => tokio::spawn(converse(stream, connection, routes.clone())),
                Err(refusal) => tokio::spawn(turn_away(stream, refusal)),
            }),
            Err(error) => {
                tracing::warn!("a connection could not be accepted: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn converse(stream: TcpStream, connection: Connection, routes: Router) {
    let _ = stream.set_nodelay(true);
    let (connection, routes) = (Arc::new(connection), TowerToHyperService::new(routes));
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(Arc::clone(&connection));
        routes.call(request)
    });
    let conversation = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TRANSFER_TIME)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // Whatever goes wrong here is the client's doing, and hyper has told it so where it could.
    let _ = timeout(LONGEST_CONNECTION, conversation).await;
}

async fn turn_away(mut stream: TcpStream, refusal: Refusal) {
    let body = encode(&refusal);
    let response = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/json\r\n\
        content-length: {}\r\nconnection: close\r\n\r\n{body}",
        body.len()
    );
    let farewell = async {
        stream.write_all(response.as_bytes()).await?;
        stream.shutdown().await?;
        // Closing with the request unread would reset the connection, and lose the answer.
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = timeout(FAREWELL, farewell).await;
}
