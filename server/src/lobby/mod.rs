//! The lobby: the queue for matches, the lists that everyone sees, and each player's own news.

mod queue;

use std::collections::HashSet;
use std::mem;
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
use crate::room::{Audience, Door, Inbox, News, SocketId, Visit, encode, room};
use crate::store::{Store, StoreError};
use crate::table::Tables;

/// How often the lists are read again, and the widened ranges tried.
const REFRESH: Duration = Duration::from_secs(1);
const WAITING_SHOWN: usize = 50;
const GAMES_SHOWN: u32 = 30;
const LEADERS_SHOWN: u32 = 20;

pub struct Lobby {
    store: Arc<Store>,
    tables: Arc<Tables>,
    audience: Audience<Listener>,
    queue: Queue,
    /// The lists as last sent, while anyone is here to see them.
    lists: Option<Utf8Bytes>,
}

#[derive(Clone, Copy)]
struct Listener {
    player: Option<PlayerId>,
    wants_lists: bool,
}

impl Lobby {
    pub fn start(
        store: Arc<Store>,
        tables: Arc<Tables>,
        pairing: impl Pairing + 'static,
        news: mpsc::UnboundedReceiver<News>,
    ) -> Door<LobbyRequest> {
        let (door, inbox) = room();
        let (audience, queue) = (Audience::new(), Queue::new(pairing));
        tokio::spawn(Self { store, tables, audience, queue, lists: None }.run(inbox, news));
        door
    }

    async fn run(
        mut self,
        mut inbox: Inbox<LobbyRequest>,
        mut news: mpsc::UnboundedReceiver<News>,
    ) {
        let mut refresh = tokio::time::interval(REFRESH);
        refresh.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(visit) = inbox.recv() => self.receive(visit).await,
                Some(news) = news.recv() => self.pass_on(news).await,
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

    async fn pass_on(&mut self, news: News) {
        match news {
            News::Of(player) => {
                self.tell(player, &LobbyMessage::Changed);
                // Whoever waits is listed, and paired, by the score that they have now.
                if let Some(waiting) = self.queue.member_mut(player)
                    && let Ok(Some(member)) = self.store.member(player).await
                {
                    *waiting = member;
                }
            }
            News::Accepted { game, challenger, acceptor } => {
                self.send_to_game(challenger, game);
                self.cancel(acceptor);
            }
        }
    }

    async fn receive(&mut self, visit: Visit<LobbyRequest>) {
        match visit {
            Visit::Arrive { socket, player, outbox } => {
                self.audience.admit(socket, Listener { player, wants_lists: true }, outbox);
                self.show_lists(socket).await;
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
                if let Some(player) = self.audience.remove(socket).and_then(|it| it.player)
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
        let Some(listener) = self.audience.role_mut(socket) else { return Ok(()) };
        let player = listener.player.ok_or_else(no_account);
        match request {
            LobbyRequest::Lists { wanted } => {
                let had_them = mem::replace(&mut listener.wants_lists, wanted);
                if wanted && !had_them {
                    self.show_lists(socket).await;
                }
            }
            LobbyRequest::Cancel => self.cancel(player?),
            LobbyRequest::Seek { terms } => {
                let member = self.store.member(player?).await?.ok_or_else(no_account)?;
                let player = member.id;
                self.queue.add(Seek { waiting: Waiting { member, terms }, socket, since: now });
                self.tell(player, &LobbyMessage::Seeking { terms: Some(terms) });
                self.pair(terms).await;
            }
            LobbyRequest::Join { name, terms } => {
                let member = self.store.member(player?).await?.ok_or_else(no_account)?;
                let reader = Some(member.id);
                let host = self.queue.host_for(&member, &name, terms)?;
                self.start_game([host, member], terms).await.map_err(|it| it.told_to(reader))?;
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
        self.tell(player, &LobbyMessage::Started { game });
        self.cancel(player);
    }

    fn tell(&mut self, player: PlayerId, message: &LobbyMessage) {
        self.audience.tell_each(&encode(message), |it| it.player == Some(player));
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
                self.audience.refuse(socket, error.clone().told_to(Some(id)));
            }
        }
    }

    async fn show_lists(&mut self, socket: SocketId) {
        match &self.lists {
            Some(lists) => self.audience.tell(socket, lists.clone()),
            None => self.publish().await,
        }
    }

    /// Sends the lists to all who want them, if they have changed.
    async fn publish(&mut self) {
        if !self.audience.roles().any(|it| it.wants_lists) {
            self.lists = None;
            return;
        }
        let lists = match self.read_lists().await {
            Ok(lists) => encode(&lists),
            Err(error) => return tracing::error!("the lobby's lists cannot be read: {error}"),
        };
        if self.lists.as_ref() != Some(&lists) {
            self.audience.tell_each(&lists, |it| it.wants_lists);
            self.lists = Some(lists);
        }
    }

    async fn read_lists(&self) -> Result<LobbyMessage, StoreError> {
        let (awake, delay) = (self.tables.in_memory(), self.tables.waits.spectator_delay);
        let (games, game_count) = self.store.newest_unfinished(&awake, GAMES_SHOWN, delay).await?;
        let leaders = self.store.leaders(LEADERS_SHOWN).await?;
        let waiting = self.queue.iter().take(WAITING_SHOWN).map(|seek| seek.waiting.clone());
        Ok(LobbyMessage::Lobby { waiting: waiting.collect(), games, game_count, leaders })
    }
}
