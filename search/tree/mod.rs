//! One thread's walk through the game tree.
//!
//! Start reading at `alpha_beta`, which is the outline. `root` drives it, one depth after another.

mod alpha_beta;
mod extensions;
mod learning;
mod node;
mod pruning;
mod quiescence;
mod reductions;
mod root;
mod supervisor;
mod worker;

pub use supervisor::{OnReport, Supervisor};
pub use worker::{Memory, Task, Worker};
