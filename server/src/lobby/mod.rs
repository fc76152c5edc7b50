//! The lobby: the queue for matches, and the lists that everyone sees.

mod queue;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::mpsc;
use tokio::time::MissedTickBehavior;

use self::queue::{Queue, Seek};
use crate::model::{GameId, Member, NewGame, Player, PlayerId, Sides, Terms};
use crate::pairing::Pairing;
use crate::protocol::{LobbyMessage, LobbyRequest, Waiting};
use crate::refusal::{Code, Refusal};
use crate::room::{Audience, Door, Inbox, SocketId, Visit, encode, room};
use crate::store::{Store, StoreError};
use crate::table::Tables;

/// How often the lists are read again, and the widened ranges tried.
const REFRESH: Duration = Duration::from_secs(1);
const WAITING_SHOWN: usize = 50;
const GAMES_SHOWN: u32 = 30;
const LEADERS_SHOWN: u32 = 20;

/// A game that has begun from a challenge's link.
pub struct Acceptance {
    pub game: GameId,
    pub challenger: PlayerId,
    pub acceptor: PlayerId,
}

pub struct Lobby {
    pub door: Door<LobbyRequest>,
    news: mpsc::UnboundedSender<Acceptance>,
}

impl Lobby {
    pub fn start(store: Arc<Store>, tables: Arc<Tables>, pairing: impl Pairing + 'static) -> Self {
        let (door, inbox) = room();
        let (news, started) = mpsc::unbounded_channel();
        let (audience, queue) = (Audience::new(), Queue::new(pairing));
        let hall = Hall { store, tables, audience, queue, lists: None };
        tokio::spawn(hall.run(inbox, started));
        Self { door, news }
    }

    /// Tells the challenger, and takes both players out of the queue.
    pub fn announce(&self, acceptance: Acceptance) {
        let _ = self.news.send(acceptance);
    }
}

struct Hall {
    store: Arc<Store>,
    tables: Arc<Tables>,
    audience: Audience<Option<PlayerId>>,
    queue: Queue,
    /// The lists as last sent, while anyone is here to see them.
    lists: Option<Utf8Bytes>,
}

impl Hall {
    async fn run(
        mut self,
        mut inbox: Inbox<LobbyRequest>,
        mut started: mpsc::UnboundedReceiver<Acceptance>,
    ) {
        let mut refresh = tokio::time::interval(REFRESH);
        refresh.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(visit) = inbox.recv() => self.receive(visit).await,
                Some(Acceptance { game, challenger, acceptor }) = started.recv() => {
                    self.send_to_game(challenger, game);
                    self.cancel(acceptor);
                }
                _ = refresh.tick() => {
                    let wanted: HashSet<Terms> =
                        self.queue.iter().map(|seek| seek.waiting.terms).collect();
                    for terms in wanted {
                        self.pair(terms).await;
                    }
                    self.publish().await;
                }
            }
        }
    }

    async fn receive(&mut self, visit: Visit<LobbyRequest>) {
        match visit {
            Visit::Arrive { socket, player, outbox } => {
                self.audience.admit(socket, player, outbox);
                match &self.lists {
                    Some(lists) => self.audience.tell(socket, lists.clone()),
                    None => self.publish().await,
                }
                let own = self.queue.iter().find(|seek| Some(seek.waiting.member.id) == player);
                let terms = own.map(|seek| seek.waiting.terms);
                self.audience.tell(socket, encode(&LobbyMessage::Seeking { terms }));
            }
            Visit::Ask { socket, request, at } => {
                if let Err(refusal) = self.answer(socket, request, at).await {
                    self.audience.refuse(socket, refusal);
                }
            }
            Visit::AnswerRoll => {}
            Visit::Leave { socket, .. } => {
                if let Some(Some(player)) = self.audience.remove(socket)
                    && self.queue.iter().any(|seek| seek.socket == socket)
                {
                    self.cancel(player);
                }
            }
        }
    }

    async fn answer(
        &mut self,
        socket: SocketId,
        request: LobbyRequest,
        now: Instant,
    ) -> Result<(), Refusal> {
        let no_account = || Refusal::new(Code::NotSignedIn, "sign in to ask for a match");
        let player = self.audience.role(socket).flatten().ok_or_else(no_account)?;
        match request {
            LobbyRequest::Cancel => self.cancel(player),
            LobbyRequest::Seek { terms } => {
                let member = self.store.member(player).await?.ok_or_else(no_account)?;
                self.queue.add(Seek { waiting: Waiting { member, terms }, socket, since: now });
                self.tell(player, &LobbyMessage::Seeking { terms: Some(terms) });
                self.pair(terms).await;
            }
            LobbyRequest::Join { name, terms } => {
                let member = self.store.member(player).await?.ok_or_else(no_account)?;
                let host = self.queue.host_for(&member, &name, terms)?;
                self.start_game([host, member], terms).await?;
            }
        }
        Ok(())
    }

    async fn start_game(&mut self, members: [Member; 2], terms: Terms) -> Result<(), StoreError> {
        let ids = members.each_ref().map(|member| member.id);
        let [first, second] = members.map(Player::Member);
        let game =
            self.store.add_game(NewGame::new(terms, Sides::seat(first, second, None))).await?;
        self.tables.open(game);
        ids.into_iter().for_each(|player| self.send_to_game(player, game));
        Ok(())
    }

    fn cancel(&mut self, player: PlayerId) {
        self.queue.remove(player);
        self.tell(player, &LobbyMessage::Seeking { terms: None });
    }

    fn send_to_game(&mut self, player: PlayerId, game: GameId) {
        self.cancel(player);
        self.tell(player, &LobbyMessage::Started { game });
    }

    fn tell(&mut self, player: PlayerId, message: &LobbyMessage) {
        self.audience.tell_each(&encode(message), |role| role == Some(player));
    }

    /// Starts every game that the pairing rule finds among those who want these terms.
    async fn pair(&mut self, terms: Terms) {
        while let Some(pair) = self.queue.next_pair(terms) {
            let members = pair.map(|seek| seek.waiting.member.clone());
            let pair = pair.map(|seek| (seek.waiting.member.id, seek.socket));
            if let Err(error) = self.start_game(members, terms).await {
                self.turn_away(pair, &error);
            }
        }
    }

    /// If one of the two has too many games, the other keeps their place.
    fn turn_away(&mut self, pair: [(PlayerId, SocketId); 2], error: &StoreError) {
        for (id, socket) in pair {
            if !matches!(error, StoreError::TooManyGames { player, .. } if *player != id) {
                self.cancel(id);
                self.audience.refuse(socket, error.clone().into());
            }
        }
    }

    /// Sends the lists to everyone, if they have changed.
    async fn publish(&mut self) {
        if self.audience.is_empty() {
            self.lists = None;
            return;
        }
        let lists = match self.read_lists().await {
            Ok(lists) => encode(&lists),
            Err(error) => return tracing::error!("the lobby's lists cannot be read: {error}"),
        };
        if self.lists.as_ref() != Some(&lists) {
            self.audience.tell_each(&lists, |_| true);
            self.lists = Some(lists);
        }
    }

    async fn read_lists(&self) -> Result<LobbyMessage, StoreError> {
        let delay = self.tables.waits.spectator_delay;
        let (games, game_count) = self.store.newest_unfinished(GAMES_SHOWN, delay).await?;
        let leaders = self.store.leaders(LEADERS_SHOWN).await?;
        let waiting = self.queue.iter().take(WAITING_SHOWN).map(|seek| seek.waiting.clone());
        Ok(LobbyMessage::Lobby { waiting: waiting.collect(), games, game_count, leaders })
    }
}
