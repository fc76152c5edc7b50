//! WebSockets. Each is a task that carries requests to a room and the room's messages back.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::response::Response;
use serde::de::DeserializeOwned;
use tokio::sync::{broadcast, mpsc};
use tokio::time::{MissedTickBehavior, interval_at, sleep_until, timeout};

use super::Site;
use super::extract::{Segment, Visitor, decode, too_large};
use super::peer::{Address, Connection};
use crate::accounts::TokenHash;
use crate::limits::{
    HEARTBEAT, MESSAGE_BYTES, MESSAGES_PER_SOCKET, OUTBOX_MESSAGES, ROLL_CALL, SILENCE,
    TRANSFER_TIME,
};
use crate::model::{GameId, PlayerId};
use crate::protocol::SocketMessage;
use crate::refusal::{Code, Refusal};
use crate::room::{Door, Letter, SocketId, Visit, encode};
use crate::throttle::Bucket;

/// Requests are short, and the library's default of 128 KiB would be most of the server's memory.
const READ_BUFFER_BYTES: usize = 1024;
/// How long the client has to answer our closing of the socket.
const FAREWELL: Duration = Duration::from_secs(1);

pub async fn game(
    State(site): State<Arc<Site>>,
    Segment(id): Segment<GameId>,
    caller: Caller,
) -> Response {
    caller.connect(site, "open games", move |site| site.tables.open(id))
}

pub async fn lobby(State(site): State<Arc<Site>>, caller: Caller) -> Response {
    caller.connect(site, "open tabs", |site| site.lobby.clone())
}

/// A request for a socket.
pub struct Caller {
    upgrade: WebSocketUpgrade,
    connection: Arc<Connection>,
    address: Address,
    player: Option<PlayerId>,
    session: Option<TokenHash>,
    sign_outs: broadcast::Receiver<TokenHash>,
}

impl FromRequestParts<Arc<Site>> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Refusal> {
        let upgrade = WebSocketUpgrade::from_request_parts(parts, site)
            .await
            .map_err(Refusal::invalid)?
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_frame_size(MESSAGE_BYTES)
            .max_message_size(MESSAGE_BYTES);
        // Listening first, so that no sign-out falls between that and the look at the session.
        let sign_outs = site.sign_outs.subscribe();
        let visitor = Visitor::from_request_parts(parts, site).await?;
        let (connection, address) =
            Option::zip(parts.extensions.remove(), parts.extensions.remove())
                .expect("the listener and the guard have seen every request");
        let (player, session) = (visitor.id(), visitor.session());
        Ok(Self { upgrade, connection, address, player, session, sign_outs })
    }
}

impl Caller {
    fn connect<Request: DeserializeOwned + Send + 'static>(
        self,
        site: Arc<Site>,
        kind: &'static str,
        door: impl FnOnce(&Site) -> Door<Request> + Send + 'static,
    ) -> Response {
        let Self { upgrade, connection, address, player, session, sign_outs } = self;
        // A browser cannot read the answer to a failed upgrade, so limits are told on the socket.
        let places = site.sockets.take(address, "sockets from your address").and_then(|place| {
            let own = player.map(|player| site.sockets_by_player.take((player, kind), kind));
            Ok((place, own.transpose()?))
        });
        upgrade.on_upgrade(async move |socket| {
            let (id, heard_at) = (SocketId::next(), Instant::now());
            let mut line = Line { socket, id, session, sign_outs, heard_at, roll_ends: None };
            let last_word = match places {
                Ok(_places) => line.visit(door(&site), player).await,
                Err(refusal) => Some(refusal),
            };
            line.close(last_word).await;
            drop(connection);
        })
    }
}

struct Line {
    socket: WebSocket,
    id: SocketId,
    session: Option<TokenHash>,
    sign_outs: broadcast::Receiver<TokenHash>,
    heard_at: Instant,
    /// When the client will have failed to answer a roll call.
    roll_ends: Option<Instant>,
}

impl Line {
    /// Lasts until the socket must close, and returns the reason if the client is to be told one.
    async fn visit<Request: DeserializeOwned>(
        &mut self,
        door: Door<Request>,
        player: Option<PlayerId>,
    ) -> Option<Refusal> {
        let (outbox, mut messages) = mpsc::channel(OUTBOX_MESSAGES);
        door.send(Visit::Arrive { socket: self.id, player, outbox }).await.ok()?;
        let last_word = self.relay(&door, &mut messages).await;
        // A client that was still there would have answered the next heartbeat.
        let broke = self.heard_at..=Instant::now().min(self.heard_at + HEARTBEAT);
        let _ = door.send(Visit::Leave { socket: self.id, broke }).await;
        last_word
    }

    async fn relay<Request: DeserializeOwned>(
        &mut self,
        door: &Door<Request>,
        messages: &mut mpsc::Receiver<Letter>,
    ) -> Option<Refusal> {
        let mut heartbeat = interval_at((Instant::now() + HEARTBEAT).into(), HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut bucket = Bucket::default();
        loop {
            let roll_ends = sleep_until(self.roll_ends.unwrap_or(self.heard_at).into());
            tokio::select! {
                // In this order, so that a client cannot ask faster than it takes the answers.
                biased;
                ended = self.sign_outs.recv(), if self.session.is_some() => {
                    // A socket that has missed some closes too, and is checked when it reconnects.
                    if Some(ended.ok()?) == self.session {
                        return Some(Refusal::new(Code::NotSignedIn, "you have signed out"));
                    }
                }
                letter = messages.recv() => self.deliver(letter?).await?,
                received = self.socket.recv() => {
                    let heard_at = Instant::now();
                    self.heard_at = heard_at;
                    let message = match received? {
                        Ok(message) => message,
                        Err(error) => return Some(unreadable(error)),
                    };
                    if let Err(refusal) = bucket.take(MESSAGES_PER_SOCKET, "messages", heard_at) {
                        return Some(refusal);
                    }
                    self.pass_on(message, door, heard_at).await?;
                }
                () = roll_ends, if self.roll_ends.is_some() => return None,
                _ = heartbeat.tick() => {
                    if self.heard_at.elapsed() > SILENCE {
                        return None;
                    }
                    self.send(Message::Ping(Default::default())).await?;
                    self.tell(&SocketMessage::Heartbeat).await?;
                }
            }
        }
    }

    async fn deliver(&mut self, letter: Letter) -> Option<()> {
        match letter {
            Letter::Text(text) => self.send(Message::Text(text)).await,
            Letter::RollCall => {
                self.roll_ends.get_or_insert_with(|| Instant::now() + ROLL_CALL);
                self.send(Message::Ping(Default::default())).await
            }
        }
    }

    async fn pass_on<Request: DeserializeOwned>(
        &mut self,
        message: Message,
        door: &Door<Request>,
        at: Instant,
    ) -> Option<()> {
        // Whatever comes from the client shows that it is there, but for its farewell.
        if !matches!(message, Message::Close(_)) && self.roll_ends.take().is_some() {
            door.send(Visit::AnswerRoll).await.ok()?;
        }
        match message {
            Message::Text(_) | Message::Binary(_) => match decode(&message.into_data()) {
                Ok(request) => door.send(Visit::Ask { socket: self.id, request, at }).await.ok(),
                Err(refusal) => self.tell(&SocketMessage::Refused(refusal)).await,
            },
            Message::Ping(_) | Message::Pong(_) => Some(()),
            Message::Close(_) => None,
        }
    }

    async fn tell(&mut self, message: &SocketMessage) -> Option<()> {
        self.send(Message::Text(encode(message))).await
    }

    /// Returns `None` if the client has gone, or has stopped reading.
    async fn send(&mut self, message: Message) -> Option<()> {
        timeout(TRANSFER_TIME, self.socket.send(message)).await.ok()?.ok()
    }

    async fn close(mut self, last_word: Option<Refusal>) {
        let farewell = async {
            if let Some(refusal) = last_word {
                self.tell(&SocketMessage::Refused(refusal)).await;
            }
            self.send(Message::Close(None)).await;
            while let Some(Ok(_)) = self.socket.recv().await {}
        };
        let _ = timeout(FAREWELL, farewell).await;
    }
}

fn unreadable(error: axum::Error) -> Refusal {
    match error.into_inner().downcast_ref() {
        Some(tungstenite::Error::Capacity(_)) => too_large(),
        _ => Refusal::invalid("that is not a valid WebSocket frame"),
    }
}
