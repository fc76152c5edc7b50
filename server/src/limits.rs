//! Every limit that a visitor can meet. `docs/server.md` states the same figures.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::throttle::Rate;

/// The bytes in a request's body or a socket's message.
pub const MESSAGE_BYTES: usize = 4096;
pub const NAME_CHARACTERS: RangeInclusive<usize> = 2..=20;
/// Burmese and Tibetan need this many.
pub const MARKS_ON_A_LETTER: usize = 5;
pub const PASSWORD_CHARACTERS: RangeInclusive<usize> = 8..=128;
pub const CHAT_CHARACTERS: usize = 300;
/// The lines that one player may write in one game.
pub const CHAT_LINES: usize = 200;

pub const INITIAL_SECONDS: RangeInclusive<u32> = 1..=3 * 60 * 60;
pub const INCREMENT_SECONDS: RangeInclusive<u32> = 0..=180;
pub const ENGINE_LEVELS: RangeInclusive<u8> = 0..=10;
pub const ENGINE_DEPTHS: RangeInclusive<u8> = 1..=99;
/// From the engine's turn to its move, the wait for a thread included.
pub const ENGINE_MOVE_TIME: Duration = Duration::from_secs(10);

pub const REVIEW_NODES_A_MOVE: u64 = 100_000;
/// Shared among the moves of a game so long that they would take more.
pub const REVIEW_NODES_A_GAME: u64 = 15_000_000;
pub const REVIEWS_WAITING: usize = 50;

pub const GAMES_PER_PLAYER: u32 = 5;
pub const CHALLENGES_PER_PLAYER: u32 = 20;
pub const CHALLENGE_LIFETIME: Duration = Duration::from_hours(7 * 24);
pub const SESSION_LIFETIME: Duration = Duration::from_hours(30 * 24);

// A whole classroom may share one address, so what is counted by address is generous.
pub const CONNECTIONS_PER_ADDRESS: usize = 500;
pub const SOCKETS_PER_PLAYER: usize = 16;
pub const REQUESTS_PER_ADDRESS: Rate = Rate::new(600, Duration::from_millis(20));
pub const NEW_PLAYERS_PER_ADDRESS: Rate = Rate::new(60, Duration::from_mins(1));
pub const LOGINS_PER_ADDRESS: Rate = Rate::new(100, Duration::from_secs(3));
/// Counted for a name and an address together, so that a stranger cannot lock its owner out.
pub const LOGINS_PER_NAME: Rate = Rate::new(5, Duration::from_mins(1));
pub const REVIEWS_PER_ADDRESS: Rate = Rate::new(30, Duration::from_secs(20));
pub const MESSAGES_PER_SOCKET: Rate = Rate::new(100, Duration::from_millis(50));
pub const CHAT_PER_PLAYER: Rate = Rate::new(10, Duration::from_secs(1));
pub const OFFERS_PER_PLAYER: Rate = Rate::new(5, Duration::from_secs(20));

/// The messages that may wait for one socket before it is dropped as too slow.
pub const OUTBOX_MESSAGES: usize = 64;
pub const HEARTBEAT: Duration = Duration::from_secs(10);
/// A socket that has not answered a ping for this long is taken to be gone.
pub const SILENCE: Duration = Duration::from_secs(25);
/// How long a socket has to answer the ping that comes before a game is ended against someone.
pub const ROLL_CALL: Duration = Duration::from_secs(5);
/// Two players whose connections broke this close in time had one failure between them.
pub const DROPPED_TOGETHER: Duration = Duration::from_secs(5);
/// The time allowed for a request's head, for its body, and for a socket to take a message.
pub const TRANSFER_TIME: Duration = Duration::from_secs(10);
