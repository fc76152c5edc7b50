//! Games in play. Each is one task, which takes one thing at a time: a request, a deadline or the
//! engine's move. That is why a race between two of them has exactly one outcome.

mod actions;
mod attendance;
mod chat;
mod task;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::engine::Engine;
use crate::lock;
use crate::model::GameId;
use crate::protocol::GameRequest;
use crate::room::{Door, Inbox, room};
use crate::store::Store;

/// The games in memory: every unfinished one, and any other that someone is looking at.
pub struct Tables {
    store: Arc<Store>,
    engine: Engine,
    grace: Duration,
    doors: Mutex<HashMap<GameId, Door<GameRequest>>>,
}

impl Tables {
    pub fn new(store: Arc<Store>, engine: Engine, grace: Duration) -> Arc<Self> {
        Arc::new(Self { store, engine, grace, doors: Mutex::default() })
    }

    /// The way in to a game, which is loaded from the store unless it is in memory.
    pub fn open(self: &Arc<Self>, game: GameId) -> Door<GameRequest> {
        let mut doors = lock(&self.doors);
        if let Some(door) = doors.get(&game).filter(|door| !door.is_closed()) {
            return door.clone();
        }
        let (door, inbox) = room();
        doors.insert(game, door.clone());
        tokio::spawn(task::run(Arc::clone(self), game, inbox));
        door
    }

    /// Forgets a game and returns true, unless someone is on their way in.
    fn close(&self, game: GameId, inbox: &Inbox<GameRequest>) -> bool {
        let mut doors = lock(&self.doors);
        let is_deserted = inbox.sender_strong_count() == 1 && inbox.is_empty();
        if is_deserted {
            doors.remove(&game);
        }
        is_deserted
    }
}
