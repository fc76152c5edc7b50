//! Signs that the evaluation cannot be trusted, because a mate, a zugzwang or a loss may be near.

use super::Worker;
use super::node::Node;
use crate::movegen::{Color, PieceKind, Position, attacks};
use crate::search::evaluation::Evaluator;
use crate::search::ordering::Threats;
use crate::search::parameters;
use crate::search::score::DRAW;

/// The squares next to a king.
pub struct Surroundings {
    /// Those that it could step to.
    pub flights: i32,
    /// Those that the other side attacks.
    pub attacked: i32,
}

impl Surroundings {
    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        let around = attacks::king(position.king(side));
        let attacked = if position.is_fairy() {
            around & Threats::by(position, !side).all
        } else {
            position.attacked_among(around, !side, position.occupied())
        };
        let flights = around & !position.by_color(side) & !attacked;
        Self { flights: flights.count() as i32, attacked: attacked.count() as i32 }
    }
}

/// Whether a piece of the side to move, pawns aside, is attacked by a cheaper one or has no defender.
#[inline(always)]
pub fn has_piece_in_danger(position: &Position) -> bool {
    let us = position.side_to_move();
    let threats = Threats::by(position, !us);
    let attacked = threats.all & position.by_color(us) & !position.by_kind(PieceKind::Pawn);
    let is_outbid =
        |kind| (attacked & position.by_kind(kind) & threats.by_cheaper_than(kind)).any();
    let is_loose = |square| {
        (position.attackers(square, position.occupied()) & position.by_color(us)).is_empty()
    };
    PieceKind::ALL.into_iter().any(is_outbid) || attacked.into_iter().any(is_loose)
}

/// Whether an iteration should be wary: when the game looks decided or dead drawn, more depth along
/// the likely lines changes nothing, and only an unlikely one can.
pub fn calls_for_wariness(score: i32, depth: i32) -> bool {
    (depth >= parameters::wary_depth() && score.abs() >= parameters::wary_score())
        || (depth >= parameters::wary_draw_depth() && score == DRAW)
}

impl<E: Evaluator> Worker<'_, E> {
    /// Composed mates turn on sacrifice and zugzwang, which is just where bets on a whole node lose.
    #[inline(always)]
    pub(super) fn must_see_everything(&self, node: &Node) -> bool {
        self.task.limits.mate.is_some_and(|moves| node.ply / 2 < moves as usize)
            || (self.is_wary && 2 * (node.ply as i32) < self.root_depth)
    }

    /// Whether our king is so hemmed in that no lead in the evaluation is safe.
    #[inline(always)]
    pub(super) fn is_king_cornered(&self) -> bool {
        let position = self.position();
        let Surroundings { flights, attacked } =
            Surroundings::of(position, position.side_to_move());
        if self.is_wary {
            flights <= parameters::wary_flights() && attacked > 0
        } else {
            flights == 0 && attacked >= parameters::cornering_attacks()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_is_in_danger_if_it_is_loose_or_a_cheaper_one_attacks_it() {
        for (fen, is_in_danger) in [
            ("3rk3/8/8/8/3N4/8/8/4K3 w - -", true),
            ("3rk3/8/8/8/3N4/4P3/8/4K3 w - -", false),
            ("4k3/8/8/2p5/3N4/4P3/8/4K3 w - -", true),
            ("3rk3/8/8/8/3Q4/4P3/8/4K3 w - -", true),
            ("3rk3/8/8/8/3P4/8/8/4K3 w - -", false),
        ] {
            assert_eq!(has_piece_in_danger(&fen.parse().unwrap()), is_in_danger, "{fen}");
        }
    }
}
