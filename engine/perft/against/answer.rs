//! Reading the lines that the other program prints.

use lucena::movegen::Square;

/// A line such as `e2e4: 20`. The move need not be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub spelling: String,
    pub from: Square,
    pub to: Square,
    pub count: u64,
}

/// All that a program says about one position.
#[derive(Default)]
pub struct Answer {
    pub moves: Vec<Listed>,
    pub total: Option<u64>,
}

/// What programs call their total. Perftree's scripts print the bare number.
const TOTAL_LABELS: [&str; 7] =
    ["", "nodes searched", "nodes", "total", "total nodes", "nodes total", "perft"];

/// Reads `e2e4: 20` or `e2e4 20`.
pub fn read_move(line: &str) -> Option<Listed> {
    let (spelling, count) = split_count(line)?;
    let lower = spelling.to_ascii_lowercase();
    let (from, to) = (Square::from_name(lower.get(..2)?)?, Square::from_name(lower.get(2..4)?)?);
    let is_move = matches!(lower.as_bytes()[4..], [] | [b'a'..=b'z']);
    is_move.then(|| Listed { spelling: spelling.to_owned(), from, to, count })
}

/// Reads `Nodes searched: 400` and its like.
pub fn read_total(line: &str) -> Option<u64> {
    let (label, total) = split_count(line)?;
    TOTAL_LABELS.iter().any(|known| known.eq_ignore_ascii_case(label)).then_some(total)
}

/// Splits a line that ends with a number into what comes before, and the number.
fn split_count(line: &str) -> Option<(&str, u64)> {
    let is_separator = |mark: char| mark.is_whitespace() || matches!(mark, ':' | '=');
    let line = line.trim();
    let (label, count) = line.rsplit_once(is_separator).unwrap_or(("", line));
    Some((label.trim_end_matches(|mark| is_separator(mark) || mark == '-'), count.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_with_any_usual_separator() {
        for line in ["e7e8q: 20", "e7e8q 20", " e7e8Q:20\r", "e7e8q - 20", "e7e8q\t= 20"] {
            let listed = read_move(line).unwrap();
            assert_eq!((listed.from, listed.to, listed.count), (Square::E7, Square::E8, 20));
            assert_eq!(read_total(line), None);
        }
    }

    #[test]
    fn totals_are_told_from_other_numbers() {
        for line in ["Nodes searched: 400", "400", "Total: 400", "NODES 400"] {
            assert_eq!((read_total(line), read_move(line)), (Some(400), None));
        }
        for line in ["", "Time: 400", "info depth 1 nodes 400", "e2e4: -1", "é2e4: 1", "e2e4"] {
            assert_eq!((read_total(line), read_move(line)), (None, None), "{line}");
        }
    }
}
