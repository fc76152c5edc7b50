use std::collections::BTreeMap;
use std::net::SocketAddr;

use anyhow::{Context, ensure};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::client_async_with_config;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::{PATIENCE, Result, Socket};

/// One visitor: the server's address, and the headers that their browser would send.
#[derive(Clone, Debug)]
pub struct Client {
    pub address: SocketAddr,
    pub headers: BTreeMap<&'static str, String>,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: BTreeMap<String, String>,
    pub text: String,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, headers: BTreeMap::new() }.moved_to(address)
    }

    pub fn moved_to(self, address: SocketAddr) -> Self {
        Self { address, ..self }.with("origin", &format!("http://{address}"))
    }

    pub fn with(mut self, header: &'static str, value: &str) -> Self {
        self.headers.insert(header, value.to_owned());
        self
    }

    pub fn with_cookie_of(self, response: &Response) -> Self {
        self.with("cookie", response.headers["set-cookie"].split(';').next().unwrap())
    }

    pub async fn request(&self, method: &str, path: &str, body: &str) -> Result<Response> {
        let headers: String =
            self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let request = format!(
            "{method} {path} HTTP/1.1\r\nhost: {}\r\nconnection: close\r\n\
            content-length: {}\r\n{headers}\r\n{body}",
            self.address,
            body.len()
        );
        let mut stream = TcpStream::connect(self.address).await?;
        stream.write_all(request.as_bytes()).await?;
        let mut bytes = Vec::new();
        // A reset after a whole response is no failure, and any other leaves nothing to parse.
        let _ = timeout(PATIENCE, stream.read_to_end(&mut bytes)).await.expect("a response");

        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut head = httparse::Response::new(&mut headers);
        let httparse::Status::Complete(length) = head.parse(&bytes)? else {
            anyhow::bail!("the connection was lost");
        };
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(Response {
            status: head.code.context("no status")?,
            headers: head.headers.iter().map(|it| (it.name.to_owned(), text(it.value))).collect(),
            text: text(&bytes[length..]),
        })
    }

    pub async fn post(&self, path: &str, body: &Value) -> Result<Response> {
        self.request("POST", path, &body.to_string()).await
    }

    /// The JSON of a request that must succeed.
    pub async fn call(&self, method: &str, path: &str, body: &str) -> Result<Value> {
        let response = self.request(method, path, body).await?;
        ensure!(response.status < 300, "{method} {path}: {response:?}");
        Ok(serde_json::from_str(&response.text)?)
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        self.call("GET", path, "").await
    }

    pub async fn score(&self) -> Result<i64> {
        self.get("/api/session").await?["player"]["score"].as_i64().context("not a member")
    }

    /// Creates a challenge, and returns its route.
    pub async fn challenge(&self, terms: &Value) -> Result<String> {
        let link = self.call("POST", "/api/challenges", &terms.to_string()).await?;
        Ok(format!("/api/challenges/{}", link["token"].as_str().unwrap()))
    }

    pub async fn accept(&self, challenge: &str) -> Result<i64> {
        Ok(self.call("POST", &format!("{challenge}/accept"), "").await?["game"].as_i64().unwrap())
    }

    pub async fn connect(&self, path: &str) -> Result<Socket> {
        self.upgrade(TcpStream::connect(self.address).await?, path).await
    }

    pub async fn upgrade(&self, stream: TcpStream, path: &str) -> Result<Socket> {
        stream.set_nodelay(true)?;
        let mut request = format!("ws://{}{path}", self.address).into_client_request()?;
        for (&name, value) in &self.headers {
            request.headers_mut().insert(name, value.parse()?);
        }
        let config = WebSocketConfig::default().read_buffer_size(2048);
        Ok(Socket(client_async_with_config(request, stream, Some(config)).await?.0))
    }

    /// Connects to a game, and returns its first message too.
    pub async fn join(&self, game: i64) -> Result<(Socket, Value)> {
        let mut socket = self.connect(&format!("/api/games/{game}/socket")).await?;
        let welcome = socket.expect("game").await?;
        Ok((socket, welcome))
    }
}
