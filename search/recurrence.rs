//! Whether a move at the root lets a position of the game come back.

use crate::movegen::{History, Move};

/// Whether a position occurs so many `times` after a move, or `with_reply` after some reply to it.
pub fn can_recur(line: &mut History, candidate: Move, times: usize, with_reply: bool) -> bool {
    line.push(candidate);
    let recurs = line.occurrences() >= times
        || with_reply
            && (line.position().legal_moves().into_iter())
                .any(|reply| can_recur(line, reply, times, false));
    line.pop();
    recurs
}
