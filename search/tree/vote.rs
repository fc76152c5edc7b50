//! Choosing among the moves that several threads have arrived at.

use crate::search::Line;
use crate::search::score::is_decisive;

/// What the least hopeful thread's score still counts for, in raw units.
const BASE_VOTE: i64 = 14;

/// The line to play. The first of `lines` is the main thread's, and wins a tie.
///
/// Each thread votes for its move, with more weight the deeper it looked and the more it found.
pub fn elect(lines: &[Line]) -> &Line {
    let own = &lines[0];
    let highest = lines.iter().rev().max_by_key(|line| line.score).unwrap_or(own);
    if highest.score.mate().is_some_and(|moves| moves > 0) {
        return highest;
    }
    // A proof is no matter of opinion, and one that has been reported must stand.
    if lines.iter().any(|line| is_decisive(line.score.raw)) {
        return own;
    }
    let lowest = lines.iter().map(|line| line.score.raw).fold(own.score.raw, i32::min);
    let weight =
        |line: &Line| (i64::from(line.score.raw - lowest) + BASE_VOTE) * i64::from(line.depth);
    let votes = |line: &Line| -> i64 {
        lines.iter().filter(|other| other.moves[0] == line.moves[0]).map(weight).sum()
    };
    let winner = lines.iter().rev().max_by_key(|line| (votes(line), weight(line))).unwrap_or(own);
    if winner.moves[0] == own.moves[0] { own } else { winner }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::movegen::Position;
    use crate::search::Score;
    use crate::search::score::mate_in;

    fn winner(ballots: &[(&str, i32, u32)]) -> String {
        let start = Position::default();
        let line = |&(text, score, depth): &(&str, i32, u32)| Line {
            depth,
            ..Line::unsearched(Score::new(score), start.parse_uci(text).ok())
        };
        start.uci(elect(&ballots.iter().map(line).collect::<Vec<_>>()).moves[0])
    }

    #[test]
    fn numbers_depth_and_score_all_count() {
        assert_eq!(winner(&[("e2e4", 20, 10), ("d2d4", 20, 10)]), "e2e4");
        assert_eq!(winner(&[("e2e4", 20, 10), ("d2d4", 20, 9), ("d2d4", 20, 9)]), "d2d4");
        assert_eq!(winner(&[("e2e4", 20, 10), ("d2d4", 20, 11)]), "d2d4");
        assert_eq!(winner(&[("e2e4", 20, 10), ("e2e4", 20, 10), ("d2d4", 200, 10)]), "d2d4");
    }

    #[test]
    fn a_mate_is_not_outvoted() {
        assert_eq!(winner(&[("e2e4", mate_in(9), 30), ("d2d4", mate_in(7), 5)]), "d2d4");
        assert_eq!(winner(&[("e2e4", -mate_in(8), 5), ("d2d4", 0, 30), ("d2d4", 0, 30)]), "e2e4");
    }
}
