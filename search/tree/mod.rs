//! One thread's walk through the game tree.
//!
//! Start reading at `alpha_beta`, which is the outline. `root` drives it, one depth after another.

mod alpha_beta;
mod aspiration;
mod danger;
mod extensions;
mod history_updates;
mod mate_search;
mod node;
mod pruning;
mod quiescence;
mod reductions;
mod repetition;
mod root;
mod root_moves;
mod supervisor;
mod vote;
mod worker;

pub use root::Finish;
pub use supervisor::{OnReport, Supervisor};
pub use worker::{Task, ThreadData, Worker};
