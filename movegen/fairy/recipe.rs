//! The rules that a section's keys add up to, with those that it inherits.

use std::fmt;

use super::betza::Movement;
use super::named::NAMED;
use super::section::{Entry, Objection, Section, shown};
use crate::movegen::PieceKind;

const CUSTOM_PIECES: usize = 25;
const MOST_VALUE: i32 = 10_000;

/// Keys that concern only a GUI's drawing, or another program's evaluation.
const IGNORED: [&str; 5] =
    ["variantTemplate", "pieceToCharTable", "pocketSize", "nnueAlias", "pieceValueEg"];

/// Keys that are accepted only with the values that they have in standard chess.
const FIXED: [(&str, &[&str]); 24] = [
    ("maxRank", &["8"]),
    ("maxFile", &["8", "h"]),
    ("chess960", &["false"]),
    ("pieceDrops", &["false"]),
    ("capturesToHand", &["false"]),
    ("mustCapture", &["false"]),
    ("blastOnCapture", &["false"]),
    ("checkCounting", &["false"]),
    ("checking", &["true"]),
    ("mandatoryPawnPromotion", &["true"]),
    ("promotionRegionWhite", &["*8"]),
    ("promotionRegionBlack", &["*1"]),
    ("doubleStepRegionWhite", &["*2"]),
    ("doubleStepRegionBlack", &["*7"]),
    ("castlingKingsideFile", &["g", "7"]),
    ("castlingQueensideFile", &["c", "3"]),
    ("castlingRank", &["1"]),
    ("nMoveRule", &["50"]),
    ("nFoldRule", &["3"]),
    ("nFoldValue", &["draw"]),
    ("stalemateValue", &["draw"]),
    ("checkmateValue", &["loss"]),
    ("extinctionValue", &["none"]),
    ("perpetualCheckIllegal", &["false"]),
];

/// The other keys, in the order in which they apply: a key for one colour overrides that for both.
const RULES: [&str; 10] = [
    "startFen",
    "promotionPieceTypes",
    "promotionPieceTypesWhite",
    "promotionPieceTypesBlack",
    "doubleStep",
    "castling",
    "castlingRookPieces",
    "castlingRookPiecesWhite",
    "castlingRookPiecesBlack",
    "pieceValueMg",
];

/// Which key defines a piece. Promotions and castling follow that, and not the piece's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// An index in `NAMED`.
    Named(usize),
    Custom(usize),
    King,
}

impl Role {
    pub const PAWN: Self = Self::Named(PieceKind::Pawn.index());
    const ROOK: Self = Self::Named(PieceKind::Rook.index());

    pub fn of_key(key: &str) -> Option<Self> {
        let custom = key.strip_prefix("customPiece").and_then(|number| number.parse().ok());
        let named = || NAMED.iter().position(|&(name, ..)| name == key).map(Self::Named);
        match custom {
            Some(number @ 1..=CUSTOM_PIECES) => Some(Self::Custom(number)),
            _ => named().or((key == "king").then_some(Self::King)),
        }
    }

    pub fn is_officer(self) -> bool {
        !matches!(self, Self::PAWN | Self::King)
    }
}

#[derive(Clone)]
pub struct Ingredient {
    pub role: Role,
    /// In upper case.
    pub letter: char,
    pub betza: String,
    pub movement: Movement,
    /// In the units of `pieceValueMg`.
    pub value: Option<i32>,
}

/// It displays as keys that make it again with no parent, with semicolons between them. It leaves
/// out what is default, so the defaults may never change.
#[derive(Clone)]
pub struct Recipe {
    /// In the order of their roles.
    pub pieces: Vec<Ingredient>,
    pub start_fen: String,
    pub promotions: [Vec<Role>; 2],
    pub double_step: bool,
    pub castling: bool,
    pub castling_rooks: [Option<Role>; 2],
}

impl Default for Recipe {
    /// What a section with no parent starts from.
    fn default() -> Self {
        Self {
            pieces: Vec::new(),
            start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".to_owned(),
            promotions: [Vec::new(), Vec::new()],
            double_step: true,
            castling: true,
            castling_rooks: [Some(Role::ROOK); 2],
        }
    }
}

impl Recipe {
    /// This recipe with a section's keys applied.
    pub fn changed_by(mut self, section: &Section) -> Result<Self, Objection> {
        let mut pieces = std::collections::BTreeMap::new();
        for &entry in &section.entries {
            check_key(entry)?;
            pieces.extend(Role::of_key(entry.key).map(|role| (role, entry)));
        }
        let mut letters = Vec::new();
        for (role, entry) in pieces {
            self.define(role, entry.value, &mut letters).map_err(|reason| entry.object(reason))?;
        }
        for entry in RULES.into_iter().filter_map(|key| section.entry(key)) {
            self.apply(entry).map_err(|reason| entry.object(reason))?;
        }
        Ok(self)
    }

    /// `letters` are those that the section has given to pieces so far.
    fn define(&mut self, role: Role, value: &str, letters: &mut Vec<char>) -> Result<(), String> {
        if value == "-" {
            self.remove(role);
            return Ok(());
        }
        let (letter, betza) = value
            .split_once(':')
            .map_or((value, None), |(letter, betza)| (letter.trim_end(), Some(betza.trim_start())));
        let &[letter @ (b'a'..=b'z' | b'A'..=b'Z')] = letter.as_bytes() else {
            return Err(format!("\"{}\" is not a letter from a to z, or -", shown(letter)));
        };
        let letter = char::from(letter.to_ascii_uppercase());
        if letters.contains(&letter) {
            return Err(format!("another piece of this section has the letter {letter}"));
        }
        letters.push(letter);
        let betza = match (role, betza) {
            (Role::Named(index), None) => NAMED[index].2,
            (Role::Named(_), Some(_)) => {
                return Err("only a custom piece or the king takes moves".into());
            }
            (Role::Custom(_), None) => {
                return Err("its moves must follow its letter, as in c:NN".into());
            }
            (_, betza) => betza.unwrap_or("K"),
        };
        let movement = Movement::parse(betza)?;
        // As in Fairy-Stockfish, the letter's last holder goes even if it is the same piece.
        if let Ok(holder) = self.role_of(letter) {
            self.remove(holder);
        }
        self.pieces.retain(|piece| piece.role != role);
        self.pieces.push(Ingredient {
            role,
            letter,
            betza: betza.to_owned(),
            movement,
            value: None,
        });
        self.pieces.sort_by_key(|piece| piece.role);
        Ok(())
    }

    fn remove(&mut self, role: Role) {
        self.pieces.retain(|piece| piece.role != role);
        self.promotions.iter_mut().for_each(|roles| roles.retain(|&other| other != role));
    }

    fn apply(&mut self, Entry { key, value, .. }: Entry) -> Result<(), String> {
        let switch = || {
            value.to_ascii_lowercase().parse().map_err(|_| "it must be true or false".to_owned())
        };
        match key {
            "startFen" => self.start_fen = value.split_whitespace().collect::<Vec<_>>().join(" "),
            "promotionPieceTypes" => {
                self.promotions = [self.officers(value)?, self.officers(value)?]
            }
            "promotionPieceTypesWhite" => self.promotions[0] = self.officers(value)?,
            "promotionPieceTypesBlack" => self.promotions[1] = self.officers(value)?,
            "doubleStep" => self.double_step = switch()?,
            "castling" => self.castling = switch()?,
            "castlingRookPieces" => self.castling_rooks = [self.castling_rook(value)?; 2],
            "castlingRookPiecesWhite" => self.castling_rooks[0] = self.castling_rook(value)?,
            "castlingRookPiecesBlack" => self.castling_rooks[1] = self.castling_rook(value)?,
            _ => value.split_whitespace().try_for_each(|pair| self.set_value(pair))?,
        }
        Ok(())
    }

    fn castling_rook(&self, letters: &str) -> Result<Option<Role>, String> {
        match self.officers(letters)?[..] {
            [_, _, ..] => Err("only one type of piece can castle with the king".into()),
            ref rooks => Ok(rooks.first().copied()),
        }
    }

    fn set_value(&mut self, pair: &str) -> Result<(), String> {
        let mut characters = pair.chars();
        let letter = characters.next();
        let value = characters.as_str().strip_prefix(':').and_then(|number| number.parse().ok());
        let (Some(letter), Some(value @ 0..=MOST_VALUE)) = (letter, value) else {
            return Err(format!("{} is not like n:800, with at most {MOST_VALUE}", shown(pair)));
        };
        let role = self.role_of(letter)?;
        self.pieces
            .iter_mut()
            .filter(|piece| piece.role == role)
            .for_each(|piece| piece.value = Some(value));
        Ok(())
    }

    fn role_of(&self, letter: char) -> Result<Role, String> {
        let piece = self.pieces.iter().find(|piece| piece.letter == letter.to_ascii_uppercase());
        piece.map(|piece| piece.role).ok_or_else(|| format!("no piece has the letter {letter:?}"))
    }

    fn officers(&self, letters: &str) -> Result<Vec<Role>, String> {
        let letters = letters.chars().filter(|&letter| !letter.is_whitespace() && letters != "-");
        let mut roles =
            letters.map(|letter| self.role_of(letter)).collect::<Result<Vec<_>, _>>()?;
        roles.sort();
        roles.dedup();
        if roles.iter().all(|role| role.is_officer()) {
            Ok(roles)
        } else {
            Err("it cannot name a pawn or a king".into())
        }
    }

    /// The keys beside those of the pieces, each with its value for White and for Black.
    fn rules(&self) -> [(&'static str, [String; 2]); 6] {
        let both = |value: String| [value.clone(), value];
        let stated = |piece: &Ingredient| {
            Some(format!("{}:{}", piece.letter.to_ascii_lowercase(), piece.value?))
        };
        let values: Vec<_> = self.pieces.iter().filter_map(stated).collect();
        [
            ("promotionPieceTypes", self.promotions.each_ref().map(|roles| self.letters(roles))),
            ("pieceValueMg", both(values.join(" "))),
            ("doubleStep", both(self.double_step.to_string())),
            ("castling", both(self.castling.to_string())),
            ("castlingRookPieces", self.castling_rooks.map(|rook| self.letters(rook.as_slice()))),
            ("startFen", both(self.start_fen.clone())),
        ]
    }

    fn letters(&self, roles: &[Role]) -> String {
        let pieces = self.pieces.iter().filter(|piece| roles.contains(&piece.role));
        let letters: String = pieces.map(|piece| piece.letter.to_ascii_lowercase()).collect();
        if letters.is_empty() { "-".to_owned() } else { letters }
    }
}

/// A key that is not understood may be a rule, so it is never passed over.
fn check_key(entry: Entry) -> Result<(), Objection> {
    let Entry { key, value, .. } = entry;
    match FIXED.iter().find(|&&(fixed, _)| fixed == key) {
        Some((_, values)) if values.iter().any(|usual| usual.eq_ignore_ascii_case(value)) => Ok(()),
        Some((_, values)) => Err(entry.object(format!("only {} is supported", values[0]))),
        None if IGNORED.contains(&key) => Ok(()),
        None if key == "janggiCannon" && value == "-" => Ok(()),
        None if key == "janggiCannon" => Err(entry.object(
            "it may not jump or capture its own kind, which is not supported; a customPiece with \
             pR has no such rule",
        )),
        None if !RULES.contains(&key) && Role::of_key(key).is_none() => {
            Err(entry.object("this key is not supported, or is misspelt"))
        }
        None if value.is_empty() => Err(entry.object("it has no value")),
        None => Ok(()),
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let piece_key = |Ingredient { role, letter, betza, .. }: &Ingredient| {
            let letter = letter.to_ascii_lowercase();
            match role {
                Role::Named(index) => format!("{}={letter}", NAMED[*index].0),
                Role::Custom(number) => format!("customPiece{number}={letter}:{betza}"),
                Role::King if betza == "K" => format!("king={letter}"),
                Role::King => format!("king={letter}:{betza}"),
            }
        };
        let mut keys: Vec<_> = self.pieces.iter().map(piece_key).collect();
        let usual = Self { pieces: self.pieces.clone(), ..Self::default() }.rules();
        for ((key, values), (_, usual)) in self.rules().into_iter().zip(usual) {
            match values {
                _ if values == usual => {}
                [white, black] if white == black => keys.push(format!("{key}={white}")),
                [white, black] => keys.push(format!("{key}White={white}; {key}Black={black}")),
            }
        }
        formatter.write_str(&keys.join("; "))
    }
}
