//! What the lobby and the games have in common: each is one task with an inbox of visits, and
//! never waits for a socket.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use serde::Serialize;
use tokio::sync::mpsc;

use crate::model::{GameId, PlayerId};
use crate::protocol::SocketMessage;
use crate::refusal::Refusal;

/// A socket that finds the inbox full waits its turn, and reads nothing meanwhile.
const INBOX_VISITS: usize = 32;

pub type Door<Request> = mpsc::Sender<Visit<Request>>;
pub type Inbox<Request> = mpsc::Receiver<Visit<Request>>;

/// The messages on their way to one socket, which closes when this is dropped.
pub type Outbox = mpsc::Sender<Letter>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Letter {
    Text(Utf8Bytes),
    /// The socket must ping its client, and then soon answer the roll or leave.
    RollCall,
}

pub fn room<Request>() -> (Door<Request>, Inbox<Request>) {
    mpsc::channel(INBOX_VISITS)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SocketId(u64);

impl SocketId {
    pub fn next() -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self(ISSUED.fetch_add(1, Ordering::Relaxed))
    }
}

pub enum Visit<Request> {
    Arrive {
        socket: SocketId,
        player: Option<PlayerId>,
        outbox: Outbox,
    },
    /// `at` is when the request was read, so that the wait in the inbox is on nobody's clock.
    Ask {
        socket: SocketId,
        request: Request,
        at: Instant,
    },
    AnswerRoll,
    /// `broke` is when the connection was lost, as nearly as that is known.
    Leave {
        socket: SocketId,
        broke: RangeInclusive<Instant>,
    },
}

/// What the lobby passes on to players, whichever page they are on.
pub enum News {
    /// Their games, their score or their challenges have changed.
    Of(PlayerId),
    /// A game has begun from a challenge's link.
    Accepted { game: GameId, challenger: PlayerId, acceptor: PlayerId },
}

pub fn encode(message: &impl Serialize) -> Utf8Bytes {
    serde_json::to_string(message).expect("messages have no maps, so they always encode").into()
}

/// The sockets in a room, each with its role there.
pub struct Audience<Role> {
    sockets: HashMap<SocketId, (Role, Option<Outbox>)>,
}

impl<Role: Copy> Audience<Role> {
    pub fn new() -> Self {
        Self { sockets: HashMap::new() }
    }

    pub fn admit(&mut self, socket: SocketId, role: Role, outbox: Outbox) {
        self.sockets.insert(socket, (role, Some(outbox)));
    }

    pub fn remove(&mut self, socket: SocketId) -> Option<Role> {
        self.sockets.remove(&socket).map(|(role, _)| role)
    }

    pub fn role(&self, socket: SocketId) -> Option<Role> {
        self.sockets.get(&socket).map(|&(role, _)| role)
    }

    pub fn role_mut(&mut self, socket: SocketId) -> Option<&mut Role> {
        self.sockets.get_mut(&socket).map(|(role, _)| role)
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> {
        self.sockets.values().map(|&(role, _)| role)
    }

    pub fn is_empty(&self) -> bool {
        self.sockets.is_empty()
    }

    pub fn tell(&mut self, socket: SocketId, text: Utf8Bytes) {
        if let Some((_, outbox)) = self.sockets.get_mut(&socket) {
            post(outbox, Letter::Text(text));
        }
    }

    pub fn tell_each(&mut self, text: &Utf8Bytes, is_for: impl Fn(Role) -> bool) {
        self.post_each(&Letter::Text(text.clone()), is_for);
    }

    pub fn call_roll(&mut self, is_for: impl Fn(Role) -> bool) {
        self.post_each(&Letter::RollCall, is_for);
    }

    fn post_each(&mut self, letter: &Letter, is_for: impl Fn(Role) -> bool) {
        for (_, outbox) in self.sockets.values_mut().filter(|(role, _)| is_for(*role)) {
            post(outbox, letter.clone());
        }
    }

    pub fn refuse(&mut self, socket: SocketId, refusal: Refusal) {
        self.tell(socket, encode(&SocketMessage::Refused(refusal)));
    }
}

/// A socket that has fallen behind is closed, so it never sees a gap. It reconnects to catch up.
fn post(outbox: &mut Option<Outbox>, letter: Letter) {
    outbox.take_if(|outbox| outbox.try_send(letter).is_err());
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;

    #[test]
    fn a_socket_that_falls_behind_is_closed_and_the_others_go_on() {
        let mut audience = Audience::new();
        let [mut slow, mut quick] = [2, 10].map(|room| {
            let (outbox, messages) = mpsc::channel(room);
            audience.admit(SocketId::next(), (), outbox);
            messages
        });
        (1..=4).for_each(|number| audience.tell_each(&encode(&number), |()| true));
        assert_eq!(
            iter::from_fn(|| slow.try_recv().ok()).collect::<Vec<_>>(),
            ["1", "2"].map(|text| Letter::Text(text.into()))
        );
        assert!(slow.is_closed());
        assert_eq!(iter::from_fn(|| quick.try_recv().ok()).count(), 4);
        assert!(!quick.is_closed());
    }
}
