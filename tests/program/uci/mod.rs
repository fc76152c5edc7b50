//! The UCI engine, driven as its clients drive it.
//!
//! No test measures time. Where a limit matters, the wrong reading of it would outlast
//! [`client::PATIENCE`].

mod any_input;
mod books;
mod client;
mod concurrency;
mod evaluation;
mod extras;
mod fairy;
mod input;
mod levels;
mod limits;
mod options;
mod positions;
mod reports;
mod scarcity;
mod tablebases;
