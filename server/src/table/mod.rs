//! Games in play. Each is one task, which takes one thing at a time: a request, a deadline or the
//! engine's move. That is why a race between two of them has exactly one outcome.

mod actions;
mod attendance;
mod chat;
mod deadlines;
mod gallery;
mod offers;
mod task;
mod telling;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{mpsc, watch};

use crate::engine::Engine;
use crate::lock;
use crate::model::{GameId, PlayerId, Sides, StoredMove};
use crate::protocol::GameRequest;
use crate::room::{Door, Inbox, News, room};
use crate::store::Store;

/// The waits that the operator chooses.
#[derive(Clone, Copy)]
pub struct Waits {
    pub grace: Duration,
    pub spectator_delay: Duration,
}

/// The games in memory: every one that time can end, and any other that someone is looking at.
pub struct Tables {
    store: Arc<Store>,
    engine: Arc<Engine>,
    pub waits: Waits,
    open: Mutex<HashMap<GameId, Entrance>>,
    lobby: mpsc::UnboundedSender<News>,
}

type Entrance = (Door<GameRequest>, Arc<Card>);

/// What can be learnt of a table, or told to it, without queueing at its door.
#[derive(Default)]
struct Card {
    /// `None` until the game has been loaded.
    players: Mutex<Option<Sides<Option<PlayerId>>>>,
    /// Signals that the store has news of the players.
    news: watch::Sender<()>,
    /// What spectators have been shown, if they are kept behind.
    moves_shown: Mutex<Vec<StoredMove>>,
}

impl Tables {
    pub fn new(
        store: Arc<Store>,
        engine: Arc<Engine>,
        waits: Waits,
        lobby: mpsc::UnboundedSender<News>,
    ) -> Arc<Self> {
        Arc::new(Self { store, engine, waits, open: Mutex::default(), lobby })
    }

    pub fn report(&self, news: News) {
        let _ = self.lobby.send(news);
    }

    pub fn in_memory(&self) -> Vec<GameId> {
        lock(&self.open).keys().copied().collect()
    }

    /// The way in to a game, which is loaded from the store unless it is in memory.
    pub fn open(self: &Arc<Self>, game: GameId) -> Door<GameRequest> {
        let mut open = lock(&self.open);
        if let Some((door, _)) = open.get(&game).filter(|(door, _)| !door.is_closed()) {
            return door.clone();
        }
        let ((door, inbox), card) = (room(), Arc::default());
        open.insert(game, (door.clone(), Arc::clone(&card)));
        tokio::spawn(task::run(Arc::clone(self), game, inbox, card));
        door
    }

    /// Has each game of this player read its names and mutes again, before its next request.
    pub fn refresh(&self, player: PlayerId) {
        for (_, card) in lock(&self.open).values() {
            let is_seated = |seats: Sides<_>| [seats.white, seats.black].contains(&Some(player));
            if lock(&card.players).is_none_or(is_seated) {
                card.news.send_replace(());
            }
        }
    }

    /// The moves of a game in progress that spectators may know, or `None` if they may know all.
    pub fn moves_shown(&self, game: GameId) -> Option<Vec<StoredMove>> {
        let shown = || Some(lock(&lock(&self.open).get(&game)?.1.moves_shown).clone());
        (!self.waits.spectator_delay.is_zero()).then(|| shown().unwrap_or_default())
    }

    /// Forgets a game and returns true, unless someone is on their way in.
    fn close(&self, game: GameId, inbox: &Inbox<GameRequest>) -> bool {
        let mut open = lock(&self.open);
        let is_deserted = inbox.sender_strong_count() == 1 && inbox.is_empty();
        if is_deserted {
            open.remove(&game);
        }
        is_deserted
    }
}
