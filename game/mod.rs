//! One whole game: its moves, clocks, offers and result.
//!
//! A [`Game`] prints nothing and never reads the time. Each action is told the time, and returns
//! the [`Event`]s to show or relay, or a [`Refusal`], which changes nothing.
//!
//! ```
//! use std::time::{Duration, Instant};
//!
//! use lucena::game::{Attempt, Game, Refusal};
//! use lucena::movegen::{Color, Position};
//!
//! let start = Instant::now();
//! let after = |seconds| start + Duration::from_secs(seconds);
//! let mut game = Game::new(Position::default(), Some("5+3".parse()?));
//! game.start_clock(start);
//!
//! game.play("e4", after(10))?;
//! assert_eq!(game.remaining(Color::White, after(20)), Some(Duration::from_secs(293)));
//!
//! let again = Attempt::from("d4").by(Color::White);
//! assert_eq!(game.play(again, after(20)), Err(Refusal::NotYourTurn));
//!
//! let events = game.tick(after(310));
//! assert_eq!(events[0].to_string(), "White wins on time.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agreement;
mod clock;
mod event;
mod opening;
mod outcome;
pub mod pgn;
mod play;
mod ply;
mod restore;
mod state;

pub use agreement::Offer;
pub use clock::{TimeControl, TimeControlError};
pub use event::{Event, Refusal};
pub use opening::Opening;
pub use outcome::{Draw, Outcome, Win};
pub use play::Attempt;
pub use ply::Ply;
pub use restore::RestoreError;
pub use state::Game;
