//! One game's task, and the comings and goings of its sockets.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lucena::game::Game;
use lucena::movegen::{Color, Move};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep_until, timeout};

use super::attendance::Attendance;
use super::gallery::Gallery;
use super::{Card, Tables};
use crate::lock;
use crate::model::{Chat, GameId, PlayerId, Sides, Summary};
use crate::protocol::{GameRequest, SocketMessage};
use crate::refusal::{Code, Refusal};
use crate::room::{Audience, Inbox, Letter, Outbox, SocketId, Visit, encode};
use crate::store::StoreError;
use crate::throttle::Bucket;

/// How long a game in which nothing can happen stays in memory with nobody there.
const LINGER: Duration = Duration::from_secs(2);
/// Spectators who come and go are announced together, at most this often.
const HEADCOUNT_DELAY: Duration = Duration::from_secs(1);
/// The engine is patient: it waits so many times the grace time for a timed game to begin.
const ENGINE_PATIENCE: u32 = 10;

pub(super) struct Table {
    pub tables: Arc<Tables>,
    pub card: Arc<Card>,
    news: watch::Receiver<()>,
    pub summary: Summary,
    /// Never ahead of the store, but for offers, which are not stored.
    pub game: Game,
    pub chat: Chat,
    pub rematch: Option<GameId>,
    pub rematch_offer: Option<Color>,
    /// A spectator's role is `None`.
    pub audience: Audience<Option<Color>>,
    /// Set while spectators are kept behind.
    pub gallery: Option<Gallery>,
    pub attendance: Attendance,
    /// Whether a fallen flag or an absence is waiting for the players' sockets to answer.
    pub is_calling_roll: bool,
    pub chat_buckets: Sides<Bucket>,
    pub offer_buckets: Sides<Bucket>,
    /// Set while a failed write has the clock stopped: when to try the store again.
    pub retry_at: Option<Instant>,
    pub headcount_at: Option<Instant>,
    /// At most one search. Dropping the set stops it.
    pub thinking: JoinSet<Option<Move>>,
    pub engine_seed: u64,
}

pub(super) async fn run(
    tables: Arc<Tables>,
    id: GameId,
    mut inbox: Inbox<GameRequest>,
    card: Arc<Card>,
) {
    let mut table = match Table::load(Arc::clone(&tables), id, card).await {
        Ok(table) => table,
        Err(refusal) => return turn_away(&tables, id, inbox, refusal).await,
    };
    loop {
        table.prompt_engine();
        let is_idle = table.is_idle();
        let wake_at = if is_idle { Some(Instant::now() + LINGER) } else { table.next_deadline() };
        tokio::select! {
            Some(visit) = inbox.recv() => table.receive(visit).await,
            Ok(()) = table.news.changed() => table.refresh().await,
            Some(choice) = table.thinking.join_next() => {
                table.play_engine_move(choice.ok().flatten()).await;
            }
            () = sleep_until(wake_at.unwrap_or_else(Instant::now).into()), if wake_at.is_some() => {
                if is_idle && tables.close(id, &inbox) {
                    return;
                }
                // A move that was read before the deadline counts, even if it is still waiting.
                for _ in 0..inbox.len() {
                    let Ok(visit) = inbox.try_recv() else { break };
                    table.receive(visit).await;
                }
                table.meet_deadlines(Instant::now()).await;
            }
        }
    }
}

/// Tells those who come why there is no game here.
async fn turn_away(tables: &Tables, id: GameId, mut inbox: Inbox<GameRequest>, refusal: Refusal) {
    if refusal.code != Code::NotFound {
        tracing::error!("game {} cannot be loaded: {}", id.0, refusal.message);
    }
    let text = encode(&SocketMessage::Refused(refusal));
    while !tables.close(id, &inbox) {
        if let Ok(Some(Visit::Arrive { outbox, .. })) = timeout(LINGER / 20, inbox.recv()).await {
            let _ = outbox.try_send(Letter::Text(text.clone()));
        }
    }
}

impl Table {
    async fn load(tables: Arc<Tables>, id: GameId, card: Arc<Card>) -> Result<Self, Refusal> {
        // Listening first, so that no news falls between that and the reading.
        let news = card.news.subscribe();
        let record = tables.store.record(id).await?.ok_or_else(|| Refusal::not_found("game"))?;
        let mut game = record.replay().map_err(|error| StoreError::Failed(error.to_string()))?;
        let people = record.summary.people();
        *lock(&card.players) = Some(people);
        let (chat, grace) = match people.both() {
            Some(people) => (tables.store.chat(id, people).await?, tables.waits.grace),
            None => (Chat::default(), tables.waits.grace * ENGINE_PATIENCE),
        };
        let now = Instant::now();
        set_clock_going(&mut game, now);
        let expected = Sides::from_fn(|color| people[color].is_some());
        let mut table = Self {
            tables,
            card,
            news,
            summary: record.summary,
            game,
            chat,
            rematch: record.rematch,
            rematch_offer: None,
            audience: Audience::new(),
            gallery: None,
            attendance: Attendance::new(expected, grace, now),
            is_calling_roll: false,
            chat_buckets: Sides::default(),
            offer_buckets: Sides::default(),
            retry_at: None,
            headcount_at: None,
            thinking: JoinSet::new(),
            engine_seed: rand::random(),
        };
        table.open_gallery(now);
        if table.game.can_abort() {
            table.report_to_players();
        }
        Ok(table)
    }

    /// Catches up with a mute in another game, or with a guest who has become a member.
    async fn refresh(&mut self) {
        self.news.mark_unchanged();
        let result = match self.people() {
            Ok(people) => self.refresh_mutes(people).await,
            Err(_) => self.refresh_players().await,
        };
        if let Err(error) = result {
            tracing::error!("game {} cannot be read again: {error}", self.summary.id.0);
        }
    }

    async fn refresh_players(&mut self) -> Result<(), StoreError> {
        let record = self.tables.store.record(self.summary.id).await?;
        if let Some(record) = record.filter(|it| it.summary.players != self.summary.players) {
            self.summary.players = record.summary.players;
            *lock(&self.card.players) = Some(self.summary.people());
            for role in [Some(Color::White), Some(Color::Black), None] {
                self.welcome_again(role);
            }
        }
        Ok(())
    }

    async fn receive(&mut self, visit: Visit<GameRequest>) {
        if self.news.has_changed().unwrap_or_default() {
            self.refresh().await;
        }
        match visit {
            Visit::Arrive { socket, player, outbox } => self.admit(socket, player, outbox),
            Visit::Ask { socket, request, at } => {
                let result = match self.audience.role(socket).flatten() {
                    Some(color) => self.answer(color, request, at).await,
                    None => {
                        Err(Refusal::new(Code::Forbidden, "only its players can act in a game"))
                    }
                };
                if let Err(refusal) = result {
                    self.audience.refuse(socket, refusal);
                }
            }
            Visit::AnswerRoll if self.is_calling_roll => self.end_if_overdue(Instant::now()).await,
            Visit::AnswerRoll => {}
            Visit::Leave { socket, broke } => self.dismiss(socket, broke),
        }
    }

    fn admit(&mut self, socket: SocketId, player: Option<PlayerId>, outbox: Outbox) {
        let role = player.and_then(|player| self.summary.side_of(player));
        match role {
            Some(color) if self.is_present(color) => {}
            Some(color) => {
                self.attendance.arrive(color, Instant::now());
                self.announce_state();
            }
            None => self.recount_soon(),
        }
        self.audience.admit(socket, role, outbox);
        self.audience.tell(socket, self.welcome(role));
        if let Some(color) = role {
            self.audience.tell(socket, self.chat_log(color));
            // A roll that is being called must include the newcomer.
            self.is_calling_roll = false;
        }
    }

    fn dismiss(&mut self, socket: SocketId, broke: RangeInclusive<Instant>) {
        match self.audience.remove(socket).flatten() {
            Some(color) if self.is_present(color) => {}
            Some(color) => {
                self.attendance.leave(color, broke, Instant::now());
                self.is_calling_roll &= self.is_present(!color);
                // Nobody should be put into a new game after they have gone.
                self.rematch_offer.take_if(|by| *by == color);
                self.announce_state();
            }
            None => self.recount_soon(),
        }
    }

    /// Whether nothing can happen until someone comes, so that the store may as well keep the game.
    fn is_idle(&self) -> bool {
        let is_pending = self.verdict_due().is_some() || self.retry_at.is_some();
        self.audience.is_empty() && self.thinking.is_empty() && !is_pending
    }

    fn is_present(&self, color: Color) -> bool {
        self.audience.roles().any(|role| role == Some(color))
    }

    fn recount_soon(&mut self) {
        self.headcount_at.get_or_insert_with(|| Instant::now() + HEADCOUNT_DELAY);
    }
}

/// Clocks stand until both sides have moved, so that nobody loses a game that they never saw.
pub(super) fn set_clock_going(game: &mut Game, now: Instant) {
    if game.can_abort() { game.stop_clock(now) } else { game.start_clock(now) }
}
