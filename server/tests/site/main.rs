//! The real `lucena-server`, used over loopback as a browser would use it.

mod accounts;
mod durability;
mod engine;
mod guards;
mod kills;
mod lobby;
mod matches;
mod program;
mod support;
mod talk;
mod time;
