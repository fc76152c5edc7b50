//! Following a wrong count down the tree, to the position that causes it.

use anyhow::Result;
use lucena::movegen::Move;
use lucena::movegen::perft::Perft;

use super::answer::Listed;
use super::program::Program;
use super::question::Path;

/// How the program's answer differs from ours.
#[derive(Default)]
pub struct Difference {
    pub missing: Vec<Move>,
    pub extra: Vec<Listed>,
    pub repeated: Vec<Listed>,
    /// In the program's order.
    pub miscounted: Vec<Miscount>,
    /// The program's total and ours, if they differ.
    pub totals: Option<(u64, u64)>,
}

pub struct Miscount {
    pub chess_move: Move,
    pub listed: Listed,
    pub expected: u64,
    /// The move that the program listed just before.
    pub previous: Option<Listed>,
}

impl Difference {
    pub fn is_in_the_moves(&self) -> bool {
        !(self.missing.is_empty() && self.extra.is_empty() && self.repeated.is_empty())
    }

    fn exists(&self) -> bool {
        self.is_in_the_moves() || !self.miscounted.is_empty() || self.totals.is_some()
    }
}

/// A position that the program gets wrong, though it gets those after it right.
pub struct Finding {
    pub path: Path,
    pub depth: u32,
    pub difference: Difference,
    /// The path with the fewest moves that still shows a difference.
    pub shortest: Path,
}

pub struct Bisector<'a> {
    pub program: Program,
    pub perft: &'a Perft,
}

impl Bisector<'_> {
    /// Compares one depth, and finds the cause if the counts differ.
    pub fn examine(&mut self, path: &Path, depth: u32) -> Result<Option<Finding>> {
        let difference = self.compare(path, depth)?;
        if !difference.exists() {
            return Ok(None);
        }
        if !difference.is_in_the_moves() {
            let mut suspects: Vec<_> = difference.miscounted.iter().collect();
            suspects.sort_by_key(|suspect| suspect.expected);
            for suspect in suspects {
                let mut longer = path.clone();
                longer.push(suspect.chess_move, suspect.listed.spelling.clone());
                for shallower in 1..depth {
                    if let Some(finding) = self.examine(&longer, shallower)? {
                        return Ok(Some(finding));
                    }
                }
            }
        }
        let shortest = self.shorten(path, depth)?;
        Ok(Some(Finding { path: path.clone(), depth, difference, shortest }))
    }

    /// If the position is right when given as a FEN, the first of the moves left is made wrongly.
    fn shorten(&mut self, path: &Path, depth: u32) -> Result<Path> {
        for kept in 0..path.moves.len() {
            let tail = path.tail(kept);
            if self.compare(&tail, depth)?.exists() {
                return Ok(tail);
            }
        }
        Ok(path.clone())
    }

    fn compare(&mut self, path: &Path, depth: u32) -> Result<Difference> {
        let mut unseen = self.perft.divide(&path.end, depth)?;
        let nodes = unseen.iter().map(|(_, count)| count).sum();
        let answer = self.program.divide(path, depth, nodes)?;

        let mut difference = Difference::default();
        for (index, listed) in answer.moves.iter().cloned().enumerate() {
            let Ok(chess_move) = path.end.parse_uci(&listed.spelling) else {
                difference.extra.push(listed);
                continue;
            };
            let Some(place) = unseen.iter().position(|&(legal, _)| legal == chess_move) else {
                difference.repeated.push(listed);
                continue;
            };
            let (_, expected) = unseen.remove(place);
            if listed.count != expected {
                let previous = answer.moves[..index].last().cloned();
                difference.miscounted.push(Miscount { chess_move, listed, expected, previous });
            }
        }
        difference.missing = unseen.into_iter().map(|(chess_move, _)| chess_move).collect();
        difference.totals =
            answer.total.filter(|&total| total != nodes).map(|total| (total, nodes));
        Ok(difference)
    }
}
