//! Putting a reason to the test: it has to hold against the defender's other good moves too.
//!
//! A search picks one of several equal defences by chance, and what happens in only that one is
//! not what the error forces.

use super::Reviewer;
use super::effort::Effort;
use super::explain::{Branch, Comparison};
use super::refine::{Care, is_as_good};
use super::report::Finding;

impl Reviewer<'_> {
    /// Questions each move of the defender's on which the reason rests, and takes up any defence
    /// that is as good and concedes less. The reason that is then left is questioned in its turn.
    pub(super) fn challenge(
        &mut self,
        mut comparison: Comparison,
        care: Care,
    ) -> Option<Comparison> {
        // In the played line the mover defends, and in the better one the opponent.
        let mut next_turns = [2, 1];
        while let Some((branch, plies)) = comparison.doubt()
            && let ply = next_turns[branch as usize]
            && ply < plies
        {
            next_turns[branch as usize] += 2;
            // A glance overlooks refutations, so a larger search has to agree with it.
            let mut defence = |effort| self.other_defence(&comparison, branch, ply, effort);
            let found = defence(Effort::Glance);
            let confirmed = match care.effort {
                Effort::Glance => found,
                effort => found.and_then(|_| defence(effort)),
            };
            comparison = confirmed.unwrap_or(comparison);
        }
        self.unless_stopped(comparison)
    }

    /// The comparison with the best other move at `ply` of one line, if that is as good a defence
    /// and the line then explains less.
    fn other_defence(
        &mut self,
        comparison: &Comparison,
        branch: Branch,
        ply: usize,
        effort: Effort,
    ) -> Option<Comparison> {
        let (line, assessment) = comparison.line(branch);
        let others = line.alternatives(ply);
        let other = self.search_along(&comparison.past, &line.moves[..ply], others, effort)?;
        if !is_as_good(other.assessment, assessment, line.mover(ply)) {
            return None;
        }
        let mut finding = Finding { assessment, line: [&line.moves[..ply], &other.line].concat() };
        self.prolong(&comparison.past, &mut finding, ply, Care::LEAST)?;
        let defended = comparison.with_line(branch, finding.line);
        defended.concedes_less(comparison, branch).then_some(defended)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::explain::tests::parsed;
    use crate::review::{Judgement, ReasonKind};
    use crate::search::{Control, Limits, Searcher};

    /// The kind of a row's reason, and the kind that is left of it after a challenge.
    fn kinds(row: &str) -> [ReasonKind; 2] {
        let (comparison, expected) = parsed(row);
        let reason = comparison.fault(Judgement::Blunder).reason;
        assert_eq!(reason.to_string(), expected);
        let mut searcher = Searcher::new();
        let mut reviewer = Reviewer::new(&mut searcher, &Limits::depth(8), &Control::new());
        let challenged = reviewer.challenge(comparison, Care::FULL).unwrap();
        [reason.kind(), challenged.fault(Judgement::Blunder).reason.kind()]
    }

    /// Each line is given a worth so poor for its defender that any sound move is as good.
    #[test]
    fn what_a_defender_need_not_concede_is_no_reason() {
        let rows = "\
6k1/5ppp/2n5/8/8/5N2/5PPP/6K1 b; h6 Kf1 Kf8 Ke2 Ne5 Nxe5 Ke7 Kd3 Ke6 Nf3; lost; \
    Kf8 Kf1 Ke7 Ke2 Kd6 Kd3; level; Loses material.
rnbqkbnr/ppp2ppp/8/3pp3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq; a3 Nf6 d3 Nc6 Be2 Bd6; slight; \
    Bb5+ Ke7 d3 Nf6 O-O a6; better; Misses stopping Black from castling.
rnbqkb1r/pppp1ppp/5n2/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq; a3 Nc6 d3 Bc5 Nf3 d6; slight; \
    d3 Na6 Bxa6 bxa6 Nf3 d6 O-O Be7; better; Misses giving Black doubled, isolated pawns on the a-file.";
        for row in rows.lines() {
            let [before, after] = kinds(row);
            assert_ne!(before, after, "{row}");
        }
    }

    #[test]
    fn what_every_defence_concedes_stays() {
        let row = "r5k1/5pp1/7p/3N4/8/7P/1b3PP1/3R2K1 b; Rc8 Ne7+ Kf8 Nxc8 Be5 Nb6 Ke7; lost; \
            Kf8 Kf1 Be5 Ke2 g6 Kf3; level; \
            Loses a rook to a fork: Ne7+ attacks the king and the rook on c8.";
        assert_eq!(kinds(row), [ReasonKind::Fork; 2]);
    }
}
