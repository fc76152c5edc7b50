//! One game's task: its sockets, its deadlines, and what it tells them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lucena::game::{self, Game};
use lucena::movegen::{Color, Move, MoveList};
use tokio::task::JoinSet;
use tokio::time::{sleep_until, timeout};

use super::Tables;
use super::attendance::Attendance;
use crate::model::{Chat, GameId, PlayerId, Side, Sides, Summary};
use crate::protocol::{Frame, GameMessage, GameRequest, Offers, SocketMessage, State};
use crate::refusal::{Code, Refusal};
use crate::room::{Audience, Inbox, Outbox, SocketId, Visit, encode};
use crate::store::StoreError;
use crate::throttle::Bucket;

/// How long a finished game stays in memory with nobody there.
const LINGER: Duration = Duration::from_secs(2);
/// Spectators who come and go are announced together, at most this often.
const HEADCOUNT_DELAY: Duration = Duration::from_secs(1);
/// The engine is patient: against it, the grace time is so many times as long.
const ENGINE_PATIENCE: u32 = 10;

pub(super) struct Table {
    pub tables: Arc<Tables>,
    pub summary: Summary,
    /// Never ahead of the store, but for offers, which are not stored.
    pub game: Game,
    pub chat: Chat,
    pub rematch: Option<GameId>,
    pub rematch_offer: Option<Color>,
    /// A spectator's role is `None`.
    pub audience: Audience<Option<Color>>,
    pub attendance: Attendance,
    pub chat_buckets: Sides<Bucket>,
    pub offer_buckets: Sides<Bucket>,
    /// Set while a failed write has the clock stopped: when to try the store again.
    pub retry_at: Option<Instant>,
    pub headcount_at: Option<Instant>,
    /// At most one search. Dropping the set stops it.
    pub thinking: JoinSet<Option<Move>>,
    pub engine_seed: u64,
}

pub(super) async fn run(tables: Arc<Tables>, id: GameId, mut inbox: Inbox<GameRequest>) {
    let mut table = match Table::load(Arc::clone(&tables), id).await {
        Ok(table) => table,
        Err(refusal) => return turn_away(&tables, id, inbox, refusal).await,
    };
    loop {
        table.prompt_engine();
        let is_idle = table.game.outcome().is_some() && table.audience.is_empty();
        let wake_at = if is_idle { Some(Instant::now() + LINGER) } else { table.next_deadline() };
        tokio::select! {
            Some(visit) = inbox.recv() => table.receive(visit).await,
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
            let _ = outbox.try_send(text.clone());
        }
    }
}

impl Table {
    async fn load(tables: Arc<Tables>, id: GameId) -> Result<Self, Refusal> {
        let record = tables.store.record(id).await?.ok_or_else(|| Refusal::not_found("game"))?;
        let mut game = record.replay().map_err(|error| StoreError::Failed(error.to_string()))?;
        let people = Sides::from_fn(|color| record.summary.players[color].id());
        let (chat, grace) = match people.both() {
            Some(people) => (tables.store.chat(id, people).await?, tables.grace),
            None => (Chat::default(), tables.grace * ENGINE_PATIENCE),
        };
        let now = Instant::now();
        set_clock_going(&mut game, now);
        let expected = Sides::from_fn(|color| people[color].is_some());
        Ok(Self {
            tables,
            summary: record.summary,
            game,
            chat,
            rematch: record.rematch,
            rematch_offer: None,
            audience: Audience::new(),
            attendance: Attendance::new(expected, grace, now),
            chat_buckets: Sides::default(),
            offer_buckets: Sides::default(),
            retry_at: None,
            headcount_at: None,
            thinking: JoinSet::new(),
            engine_seed: rand::random(),
        })
    }

    fn next_deadline(&self) -> Option<Instant> {
        let [white, black] = Color::ALL.map(|color| self.grace_ends(color));
        let deadlines = [self.game.deadline(), white, black, self.retry_at, self.headcount_at];
        deadlines.into_iter().flatten().min()
    }

    fn grace_ends(&self, color: Color) -> Option<Instant> {
        let counts = self.game.outcome().is_none() && self.retry_at.is_none();
        self.attendance.deadline(color).filter(|_| counts)
    }

    async fn meet_deadlines(&mut self, now: Instant) {
        if self.retry_at.is_some_and(|retry_at| retry_at <= now) {
            self.retry_store().await;
        }
        if self.retry_at.is_none() {
            self.end_if_overdue(now).await;
        }
        if self.headcount_at.take_if(|headcount_at| *headcount_at <= now).is_some() {
            self.announce_state();
        }
    }

    async fn receive(&mut self, visit: Visit<GameRequest>) {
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
            Visit::Leave { socket } => match self.audience.remove(socket).flatten() {
                Some(color) if self.is_present(color) => {}
                Some(color) => {
                    self.attendance.leave(color, Instant::now());
                    // Nobody should be put into a new game after they have gone.
                    self.rematch_offer.take_if(|by| *by == color);
                    self.announce_state();
                }
                None => self.recount_soon(),
            },
        }
    }

    fn admit(&mut self, socket: SocketId, player: Option<PlayerId>, outbox: Outbox) {
        let role = player.and_then(|player| self.summary.side_of(player));
        match role {
            Some(color) if self.is_present(color) => {}
            Some(color) => {
                self.attendance.arrive(color);
                self.announce_state();
            }
            None => self.recount_soon(),
        }
        self.audience.admit(socket, role, outbox);
        let (you, frames, state) = (role.map(Side::from), Frame::all(&self.game), self.state());
        let welcome = GameMessage::Game { summary: &self.summary, you, frames, state };
        self.audience.tell(socket, encode(&welcome));
        if let Some(color) = role {
            self.audience.tell(socket, self.chat_log(color));
        }
    }

    fn is_present(&self, color: Color) -> bool {
        self.audience.roles().any(|role| role == Some(color))
    }

    fn recount_soon(&mut self) {
        self.headcount_at.get_or_insert_with(|| Instant::now() + HEADCOUNT_DELAY);
    }

    pub fn announce(&mut self, message: &GameMessage) {
        let text = encode(message);
        // Players first, so that a crowd of spectators does not stand between them.
        self.audience.tell_each(&text, |role| role.is_some());
        self.audience.tell_each(&text, |role| role.is_none());
    }

    pub fn announce_state(&mut self) {
        self.announce(&GameMessage::State { state: self.state() });
    }

    pub fn state(&self) -> State {
        let (game, position, now) = (&self.game, self.game.position(), Instant::now());
        let milliseconds = |time: Duration| time.as_millis().try_into().unwrap_or(u64::MAX);
        let legal =
            if game.outcome().is_none() { position.legal_moves() } else { MoveList::default() };
        let offered = |offer| game.offered_by(offer).map(Side::from);
        State {
            ply: game.plies().len(),
            turn: position.side_to_move().into(),
            legal: legal.iter().map(|&chess_move| position.uci(chess_move)).collect(),
            clocks: Sides::from_fn(|color| game.remaining(color, now).map(milliseconds)).both(),
            running: game.deadline().is_some(),
            paused: self.retry_at.is_some(),
            away: Sides::from_fn(|color| self.grace_ends(color).map(|end| milliseconds(end - now))),
            offers: Offers {
                draw: offered(game::Offer::Draw),
                takeback: offered(game::Offer::Takeback),
                rematch: self.rematch_offer.map(Side::from),
            },
            can_claim: game.claimable_draw().is_some(),
            can_abort: game.can_abort(),
            spectators: self.audience.roles().filter(Option::is_none).count(),
            ending: self.summary.ending,
            rematch: self.rematch,
        }
    }
}

/// Clocks stand until both sides have moved, so that nobody loses a game that they never saw.
pub(super) fn set_clock_going(game: &mut Game, now: Instant) {
    if game.can_abort() { game.stop_clock(now) } else { game.start_clock(now) }
}
