//! Signs that the evaluation cannot be trusted, because a mate, a zugzwang or a loss may be near.

use super::Worker;
use super::node::Node;
use crate::movegen::{AttackMaps, Color, PieceKind};
use crate::search::evaluation::Evaluator;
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
    pub fn of(maps: &AttackMaps, side: Color) -> Self {
        let (own, enemy) = (maps.of(side), maps.of(!side));
        let around = own.by_kind[PieceKind::King.index()];
        let flights = around - own.occupied - enemy.all;
        Self { flights: flights.count() as i32, attacked: (around & enemy.all).count() as i32 }
    }
}

/// Whether a piece of the side to move, pawns aside, is attacked by a cheaper one or has no defender.
#[inline(always)]
pub fn has_piece_in_danger(maps: &AttackMaps, us: Color) -> bool {
    let own = maps.of(us);
    let mut found =
        (own.occupied & maps.threatened) - own.all - own.pieces[PieceKind::Pawn.index()];
    for kind in PieceKind::ALL {
        found |= own.pieces[kind.index()] & maps.threatened_by_cheaper[kind.index()];
    }
    found.any()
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
    pub(super) fn is_king_cornered(&self, node: &Node) -> bool {
        let Surroundings { flights, attacked } =
            Surroundings::of(self.maps(node.ply), self.position().side_to_move());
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
    use crate::movegen::Position;

    #[test]
    fn a_piece_is_in_danger_if_it_is_loose_or_a_cheaper_one_attacks_it() {
        for (fen, is_in_danger) in [
            ("3rk3/8/8/8/3N4/8/8/4K3 w - -", true),
            ("3rk3/8/8/8/3N4/4P3/8/4K3 w - -", false),
            ("4k3/8/8/2p5/3N4/4P3/8/4K3 w - -", true),
            ("3rk3/8/8/8/3Q4/4P3/8/4K3 w - -", true),
            ("3rk3/8/8/8/3P4/8/8/4K3 w - -", false),
        ] {
            let maps = fen.parse::<Position>().unwrap().attack_maps();
            assert_eq!(has_piece_in_danger(&maps, Color::White), is_in_danger, "{fen}");
        }
    }
}
