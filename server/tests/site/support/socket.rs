use anyhow::Context;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use super::{Client, PATIENCE, Result};

/// Its methods fail if the connection is lost, and panic if the server says the wrong thing.
#[derive(Debug)]
pub struct Socket(pub WebSocketStream<TcpStream>);

impl Socket {
    pub async fn send(&mut self, request: Value) -> Result<()> {
        Ok(self.0.send(Message::text(request.to_string())).await?)
    }

    pub async fn next_text(&mut self) -> Result<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.0.next().await.context("the socket was closed")?? {
                return Ok(text);
            }
        }
    }

    /// The messages up to and including the first that is wanted.
    pub async fn read_to(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Vec<Value>> {
        let mut messages: Vec<Value> = Vec::new();
        let reading = async {
            while !messages.last().is_some_and(&is_wanted) {
                if let Some(last) = messages.last() {
                    assert_ne!(last["type"], "refused", "{last}");
                }
                messages.push(serde_json::from_str(&self.next_text().await?)?);
            }
            anyhow::Ok(())
        };
        let result = timeout(PATIENCE, reading).await;
        result.unwrap_or_else(|_| panic!("nothing wanted came after {messages:?}"))?;
        Ok(messages)
    }

    pub async fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value> {
        Ok(self.read_to(is_wanted).await?.pop().unwrap())
    }

    pub async fn expect(&mut self, kind: &str) -> Result<Value> {
        self.until(|message| message["type"] == kind).await
    }

    /// The next state that is wanted, in any message.
    pub async fn state(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value> {
        let has_it = |message: &Value| message.get("state").is_some_and(&is_wanted);
        Ok(self.until(has_it).await?["state"].take())
    }

    pub async fn ended(&mut self) -> Result<Value> {
        self.state(|state| !state["ending"].is_null()).await
    }

    /// The code and the message of the next refusal: `illegal: it is not your turn`.
    pub async fn refusal(&mut self) -> Result<String> {
        let refusal = self.expect("refused").await?;
        Ok(["code", "message"].map(|part| refusal[part].as_str().unwrap()).join(": "))
    }

    pub async fn refused(&mut self, request: Value) -> Result<String> {
        self.send(request).await?;
        self.refusal().await
    }
}

/// Both players of a game, White first.
pub struct Pair {
    pub game: i64,
    pub clients: [Client; 2],
    pub sockets: [Socket; 2],
    /// The first message that one of them had.
    pub welcome: Value,
    pub ply: usize,
}

impl Pair {
    pub async fn start(first: Client, second: Client, terms: Value) -> Result<Self> {
        let game = second.accept(&first.challenge(&terms).await?).await?;
        Self::join([first, second], game).await
    }

    pub async fn join(mut clients: [Client; 2], game: i64) -> Result<Self> {
        let (first, _) = clients[0].join(game).await?;
        let (second, welcome) = clients[1].join(game).await?;
        let mut sockets = [first, second];
        if welcome["you"] == "white" {
            clients.reverse();
            sockets.reverse();
        }
        let ply = welcome["state"]["ply"].as_u64().unwrap() as usize;
        Ok(Self { game, clients, sockets, welcome, ply })
    }

    pub fn white(&mut self) -> &mut Socket {
        &mut self.sockets[0]
    }

    pub fn black(&mut self) -> &mut Socket {
        &mut self.sockets[1]
    }

    pub fn move_request(&self, text: &str) -> Value {
        json!({ "type": "move", "ply": self.ply, "text": text })
    }

    /// Plays moves that are parted by spaces. Returns the last `moved`, which both have read.
    pub async fn play(&mut self, moves: &str) -> Result<Value> {
        let mut moved = Value::Null;
        for text in moves.split(' ') {
            let (mover, request) = (self.ply % 2, self.move_request(text));
            self.sockets[mover].send(request).await?;
            moved = self.sockets[mover].expect("moved").await?;
            assert_eq!(self.sockets[1 - mover].expect("moved").await?, moved);
            self.ply += 1;
        }
        Ok(moved)
    }

    pub async fn scores(&self) -> Result<[i64; 2]> {
        Ok([self.clients[0].score().await?, self.clients[1].score().await?])
    }
}
