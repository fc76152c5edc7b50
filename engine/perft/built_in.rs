//! The positions that need no file: those of `perft-data/`, and a few lines of moves.

use lucena::movegen::{Position, Rules, Variant};

use super::position::Line;

const WELL_KNOWN: &str = include_str!("../../perft-data/standard.epd");
const RULES: &str = include_str!("../../perft-data/rules.epd");
const CHESS960: &str = include_str!("../../perft-data/chess960.epd");
const THREE_CHECK: &str = include_str!("../../perft-data/3check.epd");
const KING_OF_THE_HILL: &str = include_str!("../../perft-data/kingofthehill.epd");

pub const NAMES: &str = "startpos, kiwipete, and position3 to position6";

/// A right that make fails to take away shows only once a king and a rook are at home again, which
/// is too deep for a small tree. So these moves are played first.
const LOST_RIGHTS: [(&str, &str, &str); 7] = [
    ("the king has moved", AT_HOME, "e1f1 a7a6 f1e1 a6a5"),
    ("the king's rook has moved", AT_HOME, "h1g1 a7a6 g1h1 a6a5"),
    ("the queen's rook has moved", AT_HOME, "a1b1 a7a6 b1a1 a6a5"),
    ("the king's rook was captured", "4k3/7p/2b5/8/8/7R/8/4K2R b K -", "c6h1 h3h1 h7h6"),
    ("the queen's rook was captured", "4k3/7p/5b2/8/8/R7/8/R3K3 b Q -", "f6a1 a3a1 h7h6"),
    ("a rook with the right took the rook", "4k2r/p7/8/8/8/8/8/4K1RR b Kk -", "h8h1 g1h1 a7a6"),
    ("a promotion took the rook", "4k3/p7/8/8/8/8/6p1/4K1RR b K -", "g2h1r g1h1 a7a6"),
];
const AT_HOME: &str = "4k3/p7/8/8/8/8/P6P/R3K2R w KQ -";

/// The name and the FEN of each line of a suite.
fn cases(suite: &str) -> impl Iterator<Item = (&str, &str)> {
    suite.lines().filter_map(|line| {
        let (_, name) = line.split_once(";id ")?;
        Some((name.trim().trim_matches('"'), line.split_once(';')?.0.trim()))
    })
}

/// The FEN of a well-known position, by its name or by its number in the usual list.
pub fn well_known(name: &str) -> Option<&'static str> {
    let plain = |name: &str| name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    let name = plain(name);
    let found = (1..).zip(cases(WELL_KNOWN)).find(|(number, (title, _))| {
        name == format!("position{number}")
            || title.split(',').next().map(plain).as_ref() == Some(&name)
    });
    found.map(|(_, (_, fen))| fen)
}

/// Named positions that hold every rule within three plies, each for both colours. Those that the
/// variant does not allow are left out.
pub fn for_every_rule(variant: Variant) -> Vec<(String, Line)> {
    let own = match variant.rules() {
        Rules::ThreeCheck => THREE_CHECK,
        Rules::KingOfTheHill => KING_OF_THE_HILL,
        _ => "",
    };
    let shuffled = if variant.is_chess960() { CHESS960 } else { "" };
    let as_line = |(name, fen): (&str, &'static str)| (name.to_owned(), fen, "");
    let lost_rights = LOST_RIGHTS.map(|(why, fen, moves)| (format!("castling: {why}"), fen, moves));
    // The large trees come last, since a small one shows a fault better.
    let small = [RULES, own, shuffled].into_iter().flat_map(cases).map(as_line).chain(lost_rights);
    let all = small.chain(cases(WELL_KNOWN).map(as_line)).filter(|(name, ..)| name != "start");

    let mut lines = Vec::new();
    for (name, fen, moves) in all {
        let Ok(start) = Position::from_fen(fen, variant) else { continue };
        let mirrored = (format!("{name}, with colours reversed"), start.mirror(), mirror(moves));
        for (name, start, moves) in [(name, start, moves.to_owned()), mirrored] {
            let line = Line::play(start, moves.split_whitespace()).ok();
            lines.extend(
                line.filter(|line| line.start.variant_winner().is_none()).map(|line| (name, line)),
            );
        }
    }
    lines
}

/// Moves in coordinates, as the other colour plays them.
fn mirror(moves: &str) -> String {
    let other_rank = |mark: char| mark.to_digit(10).and_then(|rank| char::from_digit(9 - rank, 10));
    moves.chars().map(|mark| other_rank(mark).unwrap_or(mark)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn standard_chess_leaves_nothing_out() {
        let written = cases(RULES).count() + LOST_RIGHTS.len() + cases(WELL_KNOWN).count() - 1;
        assert_eq!(for_every_rule(Variant::STANDARD).len(), 2 * written);
    }
}
