//! A line of play, replayed to see what it wins and where it may be cut.

use std::ops::Range;

use super::pieces::{MaterialWon, PlacedPiece, balance, best_capture, exchange};
use super::{Assessment, Phase};
use crate::movegen::{Color, Move, PieceKind, Position, Square};

/// Material is won only if it stays won for so many plies more.
const LASTING: usize = 4;
/// A single pawn is often won back, and later.
const PAWN_LASTING: usize = 10;
/// Further on than these plies, what a line wins says little about its first move.
const PAWN_HORIZON: usize = 7;
const TWO_PAWNS_HORIZON: usize = 9;
const PIECE_HORIZON: usize = 11;
/// In an ending a pawn's run is plain to see from further off.
const PROMOTION_HORIZON: usize = 17;
/// A combination wins back what it gives up within so many plies.
const COMBINATION_HORIZON: usize = 14;
/// The plies shown of a line that makes no claim, unless an exchange is under way there.
const PLAIN_LINE: usize = 6;
/// A side that is ahead in material and not by these centipawns has accepted a gambit.
const LEAST_ADVANTAGE: i32 = 50;

/// Moves, with the position before each and after the last.
#[derive(Clone)]
pub struct ReplayedLine {
    pub moves: Vec<Move>,
    pub positions: Vec<Position>,
}

/// Material that one side wins in a line, and keeps.
#[derive(Clone, Debug)]
pub struct Gain {
    pub winner: Color,
    /// The plies that it takes. The loser has had the last word in them.
    pub plies: Range<usize>,
    pub pawns: i32,
}

impl ReplayedLine {
    pub fn new(start: &Position, mut moves: Vec<Move>) -> Self {
        let mut positions = vec![start.clone()];
        for ply in 0..moves.len() {
            if let (1.., Some(&reply)) = (ply, moves.get(ply + 1)) {
                moves[ply] = queening(&positions[ply], moves[ply], reply).unwrap_or(moves[ply]);
            }
            positions.push(positions[ply].after(moves[ply]));
        }
        Self { moves, positions }
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn mover(&self, ply: usize) -> Color {
        self.positions[ply].side_to_move()
    }

    pub fn san(&self, ply: usize) -> String {
        self.positions[ply].san(self.moves[ply])
    }

    pub fn captured(&self, ply: usize) -> Option<PlacedPiece> {
        let chess_move = self.moves.get(ply).filter(|chess_move| chess_move.is_capture())?;
        PlacedPiece::at(&self.positions[ply], chess_move.captured_square())
    }

    /// Whether a piece is captured, on its square, within so many plies.
    pub fn captures(&self, piece: PlacedPiece, plies: usize) -> bool {
        (0..plies).any(|ply| self.captured(ply) == Some(piece))
    }

    /// What a side's material changes by over some plies, in pawns.
    pub fn change(&self, color: Color, plies: Range<usize>) -> i32 {
        balance(&self.positions[plies.end], color) - balance(&self.positions[plies.start], color)
    }

    /// The same, with the capture that is waiting where the line breaks off.
    fn settled_change(&self, color: Color, plies: Range<usize>) -> i32 {
        let waiting = best_capture(self.end()).filter(|_| plies.end == self.moves.len());
        let sign = if self.end().side_to_move() == color { 1 } else { -1 };
        self.change(color, plies) + waiting.map_or(0, |(_, pawns)| sign * pawns)
    }

    /// The material that the mover at `ply` is down by, a few plies and any exchange later.
    pub fn outlay(&self, ply: usize) -> i32 {
        let end = self.calm_from((ply + 2).min(self.moves.len()));
        -self.settled_change(self.mover(ply), ply..end)
    }

    /// What the move at `ply` itself gives up: by offering it to the reply, or by not taking.
    pub fn concession(&self, ply: usize) -> i32 {
        let offered = self.captured(ply + 1).map_or(0, |_| self.outlay(ply));
        let position = self.positions.get(ply);
        let declined = self.declined_captures(ply).into_iter();
        declined.filter_map(|it| Some(exchange(position?, it))).fold(offered, i32::max)
    }

    /// The moves that the line passes over at `ply`.
    pub fn alternatives(&self, ply: usize) -> Vec<Move> {
        let moves = self.positions[ply].legal_moves().into_iter();
        moves.filter(|&other| other != self.moves[ply]).collect()
    }

    /// The moves at `ply` that would take back with gain, or win more than a pawn, if the line
    /// plays a quiet one instead. A search is in no hurry to collect what cannot get away.
    pub fn declined_captures(&self, ply: usize) -> Vec<Move> {
        let Some([last, reply]) = self.moves.get(ply - 1..=ply) else { return Vec::new() };
        let position = &self.positions[ply];
        let is_quiet = !reply.is_capture() && !position.gives_check(*reply);
        let is_due = |capture: Move| {
            let is_recapture = last.is_capture() && capture.to() == last.to();
            exchange(position, capture) > i32::from(!is_recapture)
        };
        let moves = position.legal_moves().into_iter();
        moves.filter(|&it| is_quiet && it.is_capture() && is_due(it)).collect()
    }

    /// The first material that `winner` gains from ply `from` on, unless far more follows.
    pub fn gain(&self, winner: Color, from: usize) -> Option<Gain> {
        self.gains(winner, from).into_iter().reduce(|first, later| {
            // A piece is reason enough: what the winner makes of it afterwards is another story.
            let is_one_story = first.pawns < 3 || later.plies.end <= first.plies.end + 2;
            if is_one_story && later.pawns > 2 * first.pawns { later } else { first }
        })
    }

    /// What `winner` has gained from ply `from` on, at each point where it is there to stay.
    pub fn gains(&self, winner: Color, from: usize) -> Vec<Gain> {
        let rests = (from + 1..=self.moves.len()).filter(|&ply| self.is_at_rest(ply, winner));
        let counts: Vec<_> = rests.map(|ply| (ply, self.change(winner, from..ply))).collect();
        let is_ending = Phase::of(&self.positions[0]) == Phase::Ending;
        let gains = counts.iter().filter_map(|&(end, pawns)| {
            let gain = Gain { winner, plies: from..end, pawns };
            let horizon = match pawns {
                ..=0 => return None,
                _ if is_ending
                    && self.moves[from..end].iter().any(|it| it.promotion().is_some()) =>
                {
                    PROMOTION_HORIZON
                }
                _ if self.wins_piece(&gain) => PIECE_HORIZON,
                1 => PAWN_HORIZON,
                2 => TWO_PAWNS_HORIZON,
                _ => PIECE_HORIZON,
            };
            let until = end + if pawns > 1 { LASTING } else { PAWN_LASTING };
            let mut later = counts.iter().filter(|(ply, _)| (end..=until).contains(ply));
            let is_confirmed = end + 2 <= self.moves.len() || self.is_over();
            let last = self.calm_from(until.min(self.moves.len()));
            let finally = self.settled_change(winner, from..last);
            // A pawn that is picked up afterwards is not the price of a piece.
            let least = if pawns > 1 && self.wins_piece(&gain) { pawns - 1 } else { pawns };
            (end <= horizon
                && is_confirmed
                && finally >= least
                && later.all(|&(_, kept)| kept >= least))
            .then_some(gain)
        });
        gains.collect()
    }

    pub fn wins_piece(&self, gain: &Gain) -> bool {
        self.material_won(gain)
            .is_some_and(|material| material.taken.iter().any(|piece| piece.value() > 1))
    }

    /// Whether a reader can take every move of a gain for forced. The loser may have other ways to
    /// lose if it throws a piece in, or if the winner makes more than one quiet move.
    pub fn is_forcing(&self, gain: &Gain) -> bool {
        let last = gain.plies.clone().rfind(|&ply| self.captured(ply).is_some()).unwrap_or(0);
        let is_quiet = |&ply: &usize| {
            !changes_material(self.moves[ply]) && !self.positions[ply + 1].is_check()
        };
        let is_thrown_in = |ply: usize| {
            let (position, offer) = (&self.positions[ply], self.moves[ply]);
            !position.is_check()
                && self.moves[ply + 1].to() == offer.to()
                && exchange(position, offer) < 0
        };
        let turns = |color| (0..last).filter(move |&ply| self.mover(ply) == color);
        turns(gain.winner).filter(is_quiet).count() <= 1
            && !turns(!gain.winner).filter(|&ply| ply > 0).any(is_thrown_in)
    }

    /// Whether the gain puts its winner ahead in material alone, by the line's `assessment`. The
    /// other side then gave it up for play, and could as well have kept it.
    pub fn is_gambit(&self, gain: &Gain, assessment: Assessment) -> bool {
        balance(&self.positions[gain.plies.end], gain.winner) > 0
            && assessment.advantage(gain.winner) < LEAST_ADVANTAGE
    }

    /// Whether `winner` can count its material after so many plies: it is on the move, so the
    /// loser has had the chance to take back, and it is neither in check nor about to recapture.
    fn is_at_rest(&self, ply: usize, winner: Color) -> bool {
        if ply == self.moves.len() && self.is_over() {
            return true;
        }
        let may_recapture = self.moves.get(ply).is_none_or(|next| next.is_capture());
        self.mover(ply) == winner
            && !self.positions[ply].is_check()
            && !(changes_material(self.moves[ply - 1]) && may_recapture)
    }

    fn is_over(&self) -> bool {
        !self.end().has_legal_move() || self.end().is_insufficient_material()
    }

    /// How much of it to show when it claims nothing: a few moves, and never half an exchange.
    pub fn plain_length(&self) -> usize {
        self.length_from(PLAIN_LINE)
    }

    /// So many plies, or as many more or fewer as leave no exchange half done.
    pub fn length_from(&self, plies: usize) -> usize {
        let plies = self.calm_from(plies.min(self.moves.len()));
        if plies < self.moves.len() || self.is_over() || best_capture(self.end()).is_none() {
            return plies;
        }
        (1..plies).rfind(|&ply| self.is_calm(ply)).unwrap_or(plies)
    }

    /// So many plies, or as many more as it takes for a piece that `color` is up by to be won back.
    pub fn length_to_settle(&self, plies: usize, color: Color) -> usize {
        let lead = self.change(color, 0..plies);
        let is_won_back = |&end: &usize| self.is_calm(end) && self.change(color, 0..end) < lead - 1;
        let mut later = plies..self.moves.len().min(COMBINATION_HORIZON + 1);
        later.find(is_won_back).filter(|_| lead > 1).unwrap_or(plies)
    }

    fn is_calm(&self, ply: usize) -> bool {
        !self.positions[ply].is_check() && !changes_material(self.moves[ply])
    }

    fn calm_from(&self, ply: usize) -> usize {
        (ply..self.moves.len()).find(|&ply| self.is_calm(ply)).unwrap_or(self.moves.len())
    }

    /// What changes hands, unless a new queen makes that more than a list of captures.
    pub fn material_won(&self, gain: &Gain) -> Option<MaterialWon> {
        self.lasting_promotions(gain.plies.clone()).next().is_none().then(|| self.captures_in(gain))
    }

    /// What is captured. A piece that is promoted and then taken was only a pawn.
    pub fn captures_in(&self, gain: &Gain) -> MaterialWon {
        let captured = gain.plies.clone().filter_map(|ply| {
            let is_its_promotion = |&earlier: &usize| {
                self.moves[earlier].promotion().is_some() && self.fall(earlier) == Some(ply)
            };
            match (gain.plies.start..ply).find(is_its_promotion) {
                Some(earlier) => {
                    PlacedPiece::at(&self.positions[earlier], self.moves[earlier].from())
                }
                None => self.captured(ply),
            }
        });
        MaterialWon::new(captured, gain.winner)
    }

    /// The ply at which the piece that moves at `ply` is captured.
    pub fn fall(&self, ply: usize) -> Option<usize> {
        let mut square = self.moves[ply].destination();
        (ply + 1..self.moves.len()).find(|&later| {
            if self.moves[later].from() == square {
                square = self.moves[later].destination();
            }
            self.captured(later)
                .is_some_and(|it| it.square == square && it.color == self.mover(ply))
        })
    }

    fn lasting_promotions(&self, plies: Range<usize>) -> impl Iterator<Item = usize> {
        let end = plies.end;
        plies.filter(move |&ply| {
            self.moves[ply].promotion().is_some() && self.fall(ply).is_none_or(|fall| fall >= end)
        })
    }

    /// The ply at which the winner first promotes, and keeps the new piece.
    pub fn promotion(&self, gain: &Gain) -> Option<usize> {
        self.lasting_promotions(gain.plies.clone()).find(|&ply| self.mover(ply) == gain.winner)
    }

    /// Where the piece that moves at `ply` stood at an `earlier` one.
    pub fn origin(&self, ply: usize, earlier: usize) -> Square {
        let own_moves = (earlier..ply).rev().filter(|&each| self.mover(each) == self.mover(ply));
        own_moves.map(|each| self.moves[each]).fold(self.moves[ply].from(), |square, step| {
            if step.destination() == square { step.from() } else { square }
        })
    }
}

fn changes_material(chess_move: Move) -> bool {
    chess_move.is_capture() || chess_move.promotion().is_some()
}

/// If the reply takes the new piece, any promotion will do for a search. A reader expects a queen.
pub fn queening(position: &Position, promotion: Move, reply: Move) -> Option<Move> {
    promotion.promotion()?;
    let reached = position.after(promotion).after(reply);
    position.legal_moves().into_iter().find(|&other| {
        let after = position.after(other);
        other.promotion() == Some(PieceKind::Queen)
            && after.is_legal(reply)
            && after.after(reply) == reached
    })
}

#[cfg(test)]
impl ReplayedLine {
    pub fn of(fen: &str, line: &str) -> Self {
        let start: Position = fen.parse().unwrap();
        let moves = line.split(' ').scan(start.clone(), |position, text| {
            let chess_move = position.parse_move(text).unwrap();
            position.make(chess_move);
            Some(chess_move)
        });
        Self::new(&start, moves.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_promotion_is_to_a_queen_only_where_the_piece_makes_no_difference() {
        for (line, shown) in [
            ("Kg8 gxf8=R+ Kxf8", "1... Kg8 2. gxf8=Q+ Kxf8"),
            ("Kg8 gxf8=R+ Kh7", "1... Kg8 2. gxf8=R+ Kh7"),
        ] {
            let line = ReplayedLine::of("5r2/6Pk/8/8/8/8/P7/K7 b", line);
            assert_eq!(line.positions[0].san_line(&line.moves), shown);
        }
    }

    #[test]
    fn a_pawn_picked_up_later_does_not_undo_the_loss_of_a_piece() {
        let line = ReplayedLine::of(
            "rnbq1rk1/ppp1ppbp/3p1np1/1N2P3/3P1B2/8/PPP2PPP/R2QKBNR b KQ",
            "c6 exf6 Bxf6 Nc3 Qb6 Nf3 Qxb2 Bd2 Qb6 Be2",
        );
        let gain = line.gain(Color::White, 0).unwrap();
        assert_eq!(line.material_won(&gain).unwrap().described(), "a knight for a pawn");
    }

    #[test]
    fn a_piece_that_is_left_untaken_is_a_concession_and_a_pawn_is_not() {
        for (fen, concession) in [("4k3/8/8/n7/1P6/8/8/4K3 b", 3), ("4k3/8/8/p7/1P6/8/8/4K3 b", 0)]
        {
            assert_eq!(ReplayedLine::of(fen, "Kd7 Kd2 Kd6").concession(1), concession);
        }
    }

    #[test]
    fn a_pawn_that_brings_no_advantage_is_a_gambit() {
        let line = ReplayedLine::of(
            "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq",
            "Nc6 Bc4 Nf6 d4 exd4 O-O Bc5 e5",
        );
        let gain = line.gain(Color::Black, 0).unwrap();
        let for_black = |centipawns| Assessment::of_advantage(Color::Black, centipawns);
        assert!(line.is_gambit(&gain, for_black(-15)));
        assert!(!line.is_gambit(&gain, for_black(100)));
    }
}
