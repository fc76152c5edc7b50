//! Betza's notation for the moves of a piece, as far as Fairy-Stockfish reads it.
//!
//! A piece is a list of terms. Each is an atom in upper case, such as `N`, with modifiers in lower
//! case before it and perhaps a range after it: `mRcpR`, `fF2`, `NN`.

use super::step::{Gait, Step, UNLIMITED};

const LONGEST: usize = 100;

/// The long and the short leg of a leap.
type Legs = (i32, i32);

const STRAIGHT: Legs = (1, 0);
const DIAGONAL: Legs = (1, 1);
const KNIGHT: Legs = (2, 1);

/// How a piece moves to an empty square, and how it captures.
#[derive(Clone, Debug, Default)]
pub struct Movement {
    pub moves: Vec<Step>,
    pub captures: Vec<Step>,
    /// The terms of each in words.
    phrases: [Vec<String>; 2],
}

impl Movement {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(format!("the moves may take at most {LONGEST} characters"));
        }
        let mut movement = Self::default();
        let mut rest = text;
        while !rest.is_empty() {
            let term = Term::take(&mut rest)?;
            let steps = term.steps()?;
            let is_only =
                |this, other| term.modifiers.contains(this) && !term.modifiers.contains(other);
            let uses = [
                (&mut movement.moves, is_only('c', 'm')),
                (&mut movement.captures, is_only('m', 'c')),
            ];
            for ((list, is_excluded), phrases) in uses.into_iter().zip(&mut movement.phrases) {
                if !is_excluded {
                    list.extend(&steps);
                    list.sort();
                    list.dedup();
                    phrases.push(term.phrase());
                }
            }
        }
        Ok(movement)
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.moves.iter().chain(&self.captures).copied()
    }

    /// Whether the two are one movement, however they were written.
    pub fn is_like(&self, other: &Self) -> bool {
        self.moves == other.moves && self.captures == other.captures
    }

    /// Whether it differs from its image in a mirror.
    pub fn is_lopsided(&self) -> bool {
        let lacks_image = |steps: &Vec<Step>| {
            steps.iter().any(|&step| !steps.contains(&Step { files: -step.files, ..step }))
        };
        lacks_image(&self.moves) || lacks_image(&self.captures)
    }

    /// `moves as a knight, and captures as a bishop`.
    pub fn in_words(&self) -> String {
        let [moves, captures] = self.phrases.each_ref().map(|phrases| phrases.join(" or "));
        match (moves.as_str(), captures.as_str()) {
            ("", "") => "never moves".to_owned(),
            ("", _) => format!("only captures, {captures}"),
            (_, "") => format!("moves {moves}, and never captures"),
            _ if moves == captures => format!("moves {moves}"),
            _ => format!("moves {moves}, and captures {captures}"),
        }
    }
}

struct Term<'text> {
    modifiers: &'text str,
    atom: char,
    leaps: &'static [Legs],
    range: u8,
}

impl<'text> Term<'text> {
    /// Reads the term with which `text` begins, and leaves the rest there.
    fn take(text: &mut &'text str) -> Result<Self, String> {
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
        let modifiers = &text[..text.len() - rest.len()];
        if let Some(unknown) = modifiers.chars().find(|&letter| !"mcnpgfblrvsh".contains(letter)) {
            return Err(format!("the modifier {unknown} is not supported"));
        }
        let mut rest = rest.chars();
        let atom =
            rest.next().ok_or_else(|| format!("an atom, such as N, must follow {modifiers}"))?;
        let leaps: &[Legs] = match atom {
            'W' | 'R' => &[STRAIGHT],
            'F' | 'B' => &[DIAGONAL],
            'K' | 'Q' => &[STRAIGHT, DIAGONAL],
            'N' => &[KNIGHT],
            'D' => &[(2, 0)],
            'A' => &[(2, 2)],
            'H' => &[(3, 0)],
            'C' | 'L' => &[(3, 1)],
            'Z' | 'J' => &[(3, 2)],
            'G' => &[(3, 3)],
            _ => return Err(format!("{atom:?} stands where an atom, such as N, belongs")),
        };
        let stated = rest.clone().next().and_then(|next| match next {
            '1'..='6' => Some(next as u8 - b'0'),
            _ => (next == atom || next.is_ascii_digit()).then_some(UNLIMITED),
        });
        *text = &rest.as_str()[usize::from(stated.is_some())..];
        let usual = if matches!(atom, 'R' | 'B' | 'Q') { UNLIMITED } else { 1 };
        Ok(Self { modifiers, atom, leaps, range: stated.unwrap_or(usual) })
    }

    fn gait(&self) -> Result<Gait, String> {
        let is_line = matches!(self.leaps[0], STRAIGHT | DIAGONAL);
        let manner: String = self.modifiers.matches(['n', 'p', 'g']).collect();
        match manner.as_str() {
            "" if self.range == 1 || is_line || self.leaps == [KNIGHT] => {
                Ok(Gait::Ride(self.range))
            }
            "" => Err(format!("{} cannot ride; W, F, K and N can", self.atom)),
            "n" if self.range == 1 && "NAZJD".contains(self.atom) => Ok(Gait::Lame),
            "n" => Err("n goes only with a single leap of N, A, Z or D".to_owned()),
            "p" if is_line && self.range == UNLIMITED => Ok(Gait::Cannon),
            "g" if is_line && self.range == UNLIMITED => Ok(Gait::Grasshop),
            "p" | "g" => Err(format!("{manner} goes only with R, B or Q, and with no range")),
            _ => Err("a term may have only one of n, p and g".to_owned()),
        }
    }

    fn direction_letters(&self) -> String {
        self.modifiers.replace(['m', 'c', 'n', 'p', 'g'], "")
    }

    /// The directions as pairs of letters. A letter that stands alone counts as doubled.
    fn directions(&self) -> Result<Vec<[char; 2]>, String> {
        // Along ranks and files there is nothing between two directions, so a pair means both.
        let is_straight = matches!(self.leaps, [(_, 0)]);
        let are_across = |first, second| "fbv".contains(first) && "lrs".contains(second);
        let mut letters = self.modifiers.chars().peekable();
        let mut pairs = Vec::new();
        while let Some(first) = letters.find(|&letter| "fblrvsh".contains(letter)) {
            let second = letters.next_if(|&second| {
                second == first
                    || are_across(first, second)
                    || are_across(second, first)
                    || second == 'h'
                    || (first == 'h' && "lr".contains(second))
            });
            match [first, second.unwrap_or(first)] {
                pair if is_straight && pair != ['h'; 2] => {
                    pairs.extend(pair.map(|letter| [letter; 2]))
                }
                pair
                @ (['f' | 'b' | 'l' | 'r', _] | ['h', 'l' | 'r'] | ['v', 'v'] | ['s', 's']) => {
                    pairs.push(pair);
                }
                _ => {
                    let written: String = [Some(first), second].into_iter().flatten().collect();
                    return Err(format!("{written} is not a direction of {}", self.atom));
                }
            }
        }
        Ok(pairs)
    }

    fn steps(&self) -> Result<Vec<Step>, String> {
        let (gait, directions) = (self.gait()?, self.directions()?);
        let mut steps = Vec::new();
        for &(long, short) in self.leaps {
            for (main, side) in HEADINGS {
                if directions.is_empty() || directions.iter().any(|&pair| selects(pair, main, side))
                {
                    let ([main_files, main_ranks], [side_files, side_ranks]) =
                        (unit(main), unit(side));
                    let files = long * main_files + short * side_files;
                    steps.push(Step { files, ranks: long * main_ranks + short * side_ranks, gait });
                }
            }
        }
        Ok(steps)
    }

    fn phrase(&self) -> String {
        let (long, short) = self.leaps[0];
        let mut phrase = match (self.leaps, self.range) {
            ([STRAIGHT], 1) => "one square straight".to_owned(),
            ([DIAGONAL], 1) => "one square diagonally".to_owned(),
            ([_, _], 1) => "one square any way".to_owned(),
            ([STRAIGHT], _) => "as a rook".to_owned(),
            ([DIAGONAL], _) => "as a bishop".to_owned(),
            ([_, _], _) => "as a queen".to_owned(),
            ([KNIGHT], 1) => "as a knight".to_owned(),
            ([KNIGHT], _) => "by knight's leaps in one line".to_owned(),
            _ if short == 0 => format!("by a leap of {long} squares straight"),
            _ if short == long => format!("by a leap of {long} squares diagonally"),
            _ => format!("by a leap of {long} squares one way and {short} the other"),
        };
        if (2..UNLIMITED).contains(&self.range) {
            phrase += &format!(" for up to {} steps", self.range);
        }
        phrase += match self.gait() {
            Ok(Gait::Lame) => " that can be blocked",
            Ok(Gait::Cannon) => " after jumping one piece",
            Ok(Gait::Grasshop) => " to the square just behind the first piece in its way",
            _ => "",
        };
        phrase
            + match self.direction_letters().as_str() {
                "" => "",
                "f" => " (forwards only)",
                "b" => " (backwards only)",
                "s" => " (sideways only)",
                _ => " (in some directions only)",
            }
    }
}

/// The eight ways to lay a leap on the board: where its long leg points, and where its short one.
const HEADINGS: [(char, char); 8] = [
    ('f', 'l'),
    ('f', 'r'),
    ('b', 'l'),
    ('b', 'r'),
    ('l', 'f'),
    ('l', 'b'),
    ('r', 'f'),
    ('r', 'b'),
];

/// The files and ranks of one square's step.
fn unit(heading: char) -> [i32; 2] {
    match heading {
        'f' => [0, 1],
        'b' => [0, -1],
        'r' => [1, 0],
        _ => [-1, 0],
    }
}

fn selects([first, second]: [char; 2], main: char, side: char) -> bool {
    let covers = |letter, heading| match letter {
        'v' => matches!(heading, 'f' | 'b'),
        's' => matches!(heading, 'l' | 'r'),
        _ => letter == heading,
    };
    let turns_right = matches!((main, side), ('f', 'r') | ('r', 'b') | ('b', 'l') | ('l', 'f'));
    match (first, second) {
        ('h', 'h') => false,
        ('h', hand) => turns_right == (hand == 'r'),
        (half, 'h') => half == main || half == side,
        _ if first == second => covers(first, main),
        _ => covers(first, side) && covers(second, main),
    }
}
