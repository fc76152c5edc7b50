//! The real `lucena-server`, used over loopback as a browser would use it.

mod accounts;
mod club;
mod durability;
mod engine;
mod fairness;
mod guards;
mod kills;
mod lobby;
mod matches;
mod program;
mod reviews;
mod spectators;
mod support;
mod talk;
mod time;
mod upgrade;
