//! Seeing a repetition one move early.
//!
//! A side that can return to an earlier position of the line has a draw in hand, so none of its
//! other moves needs searching unless it may do better.

use super::Worker;
use super::node::Node;
use crate::movegen::Move;
use crate::movegen::moves::Flags;
use crate::search::evaluation::Evaluator;
use crate::search::score::DRAW;

impl<E: Evaluator> Worker<'_, E> {
    /// Whether a draw is at hand, and is all that the node is asked for.
    ///
    /// The principal variation is left to play the repetition out, so that its line shows it.
    #[inline(always)]
    pub(super) fn has_draw_in_hand(&self, node: &Node) -> bool {
        node.beta <= DRAW
            && self.position().halfmove_clock() >= 3
            && !node.is_pv()
            && node.excluded.is_none()
            && self.can_repeat(node.ply)
    }

    /// Whether one move leads back to a position between the root and here.
    #[inline(never)]
    fn can_repeat(&self, ply: usize) -> bool {
        let position = self.position();
        let reversible = (position.halfmove_clock() as usize).min(ply - 1);
        for back in 1..=reversible {
            let earlier = self.frame(ply, back);
            if earlier.played.is_none() {
                break;
            }
            let changed = position.occupied() ^ earlier.occupied;
            if back % 2 == 1
                && let Some(from) = (changed & position.by_color(position.side_to_move())).first()
                && let Some(to) = (changed & earlier.occupied).first()
                && let way_back = Move::new(from, to, Flags::QUIET)
                && position.likely_key_after(way_back) == earlier.key
                && position.is_legal(way_back)
            {
                return true;
            }
        }
        false
    }
}
