//! The variants that can be asked for by name: the built-in ones, and those of a user's file.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use once_cell::sync::Lazy;

use super::definition::loses_castling;
use super::recipe::Recipe;
use super::section::{Entry, Objection, Section, shown, split};
use super::{Definition, PieceType, Slot};
use crate::movegen::variant::find;
use crate::movegen::{Color, PieceKind, Rules, UnknownVariant, Variant};

const BUILT_IN_TEXT: &str = include_str!("built_in.ini");

const MOST_SECTIONS: usize = 1000;
const LONGEST_NAME: usize = 40;

const LOST_CASTLING: &str = "a right to castle is dropped, since no piece that castles stands in \
    its corner; name that piece in castlingRookPieces, or set castling = false";

/// Standard chess as a definition: the parent of most sections, and the source of its piece types.
static CHESS: Lazy<&Definition> = Lazy::new(|| {
    let keys = "pawn=p; knight=n; bishop=b; rook=r; queen=q; king=k; promotionPieceTypes=nbrq";
    Variant::define("chess", keys)
        .ok()
        .and_then(Variant::fairy_definition)
        .expect("chess is a variant")
});

static BUILT_IN: Lazy<Catalogue> = Lazy::new(|| {
    let mut catalogue =
        Catalogue { variants: Variant::NAMED.to_vec(), left_out: Vec::new(), caveats: Vec::new() };
    catalogue.load(BUILT_IN_TEXT);
    catalogue
});

pub fn built_in() -> &'static Catalogue {
    &BUILT_IN
}

/// The names of the built-in variants. Every start lists them, so this builds none of their tables.
pub fn variant_names() -> Vec<&'static str> {
    let fairy = split(BUILT_IN_TEXT).into_iter().map(|section| section.name());
    Variant::NAMED.iter().map(|variant| variant.name()).chain(fairy).collect()
}

/// The file that `LUCENA_VARIANT_FILE` names, which stands in wherever no other is given.
pub fn default_variant_file() -> Option<&'static Path> {
    static FILE: Lazy<Option<OsString>> = Lazy::new(|| env::var_os("LUCENA_VARIANT_FILE"));
    FILE.as_deref().filter(|path| !path.is_empty()).map(Path::new)
}

/// A set of variants. The default has those that are built in, the fairy ones included.
///
/// ```
/// use lucena::movegen::{Catalogue, Position};
///
/// let mut catalogue = Catalogue::default();
/// let left_out = catalogue.load(
///     "[camels:chess]
///      customPiece1 = n:C
///      promotionPieceTypes = qrbn
///      [larger:chess]
///      maxRank = 10",
/// );
/// assert_eq!(left_out[0].to_string(), "line 5: [larger] is left out: maxRank: only 8 is supported");
///
/// let position = Position::start(catalogue.find("camels")?);
/// assert_eq!(position.san(position.parse_move("b1c4")?), "Nc4");
/// assert_eq!(position.parse_move("Nc3").unwrap_err().to_string(), "the camel does not move that way");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Catalogue {
    variants: Vec<Variant>,
    left_out: Vec<LeftOut>,
    caveats: Vec<Caveat>,
}

/// Something that a section's author may not have meant. Its variant is played as it is written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: [{name}]: warning: {reason}")]
#[non_exhaustive]
pub struct Caveat {
    /// The section's name.
    pub name: String,
    /// The line of the key that is the cause, or else of the heading, counted from 1.
    pub line: usize,
    /// The key, and what comes of it.
    pub reason: String,
}

/// A section that cannot be played exactly as it is written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: [{name}] is left out: {reason}")]
#[non_exhaustive]
pub struct LeftOut {
    /// The section's name.
    pub name: String,
    /// The line of the key that is the cause, or else of the heading, counted from 1.
    pub line: usize,
    /// The key, and what is wrong with it.
    pub reason: String,
}

impl LeftOut {
    fn new(section: &Section, Objection { line, reason }: Objection) -> Self {
        Self { name: shown(section.name()), line, reason }
    }
}

impl Catalogue {
    /// Adds the variants of a text in the format of Fairy-Stockfish's `variants.ini`, and returns
    /// the sections that it had to leave out. No variant is added with a rule missing.
    pub fn load(&mut self, text: &str) -> Vec<LeftOut> {
        let (sections, earlier) = (split(text), self.left_out.len());
        for section in sections.iter().take(MOST_SECTIONS) {
            let defined = match self.find(section.name()) {
                Ok(known) if known.rules() != Rules::Fairy || known.name() == section.name() => {
                    Err(section.object("there is a variant of this name already"))
                }
                _ => define(section, |parent| self.recipe_of(parent)),
            };
            match defined {
                Ok(variant) => {
                    self.variants.push(variant);
                    if loses_castling(variant) {
                        let Objection { line, reason } =
                            section.object_at("startFen", LOST_CASTLING);
                        self.caveats.push(Caveat { name: variant.name().to_owned(), line, reason });
                    }
                }
                Err(objection) => self.left_out.push(LeftOut::new(section, objection)),
            }
        }
        if let Some(section) = sections.get(MOST_SECTIONS) {
            let reason =
                format!("so is all that follows, since a file may have {MOST_SECTIONS} sections");
            self.left_out.push(LeftOut::new(section, section.object(reason)));
        }
        self.left_out[earlier..].to_vec()
    }

    /// What is doubtful in the sections that have been loaded.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }

    /// Every variant, in the order in which they were defined.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// The variant of this name, whatever its case, spaces and hyphens. If its section was left
    /// out, the error says why.
    pub fn find(&self, name: &str) -> Result<Variant, UnknownVariant> {
        let is_exact = |variant: &Variant| variant.name() == name;
        match self.left_out.iter().find(|section| section.name.eq_ignore_ascii_case(name)) {
            Some(section) if !self.variants.iter().any(is_exact) => {
                Err(UnknownVariant::new(name, section))
            }
            _ => find(name, &self.variants),
        }
    }

    fn recipe_of(&self, parent: &str) -> Result<Recipe, String> {
        let left_out = self.left_out.iter().find(|section| section.name == parent);
        match (self.find(parent), left_out) {
            (Ok(Variant::STANDARD), _) => Ok(CHESS.recipe.clone()),
            (Ok(variant), _) if variant.rules() == Rules::Fairy => {
                Ok(variant.rulebook().recipe.clone())
            }
            (Ok(_), _) => Err("its rules do not combine with other pieces".to_owned()),
            (Err(_), Some(section)) => Err(format!("it is left out, for line {}", section.line)),
            (Err(_), None) => Err("it is neither built in nor defined above".to_owned()),
        }
    }
}

impl Default for Catalogue {
    fn default() -> Self {
        built_in().clone()
    }
}

fn define(
    section: &Section,
    recipe_of: impl FnOnce(&str) -> Result<Recipe, String>,
) -> Result<Variant, Objection> {
    let name = section.name();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_+.".contains(letter);
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) {
        return Err(section.object(format!(
            "a section begins with [name] or [name:parent], and a name has up to {LONGEST_NAME} \
             letters, digits and hyphens"
        )));
    }
    let inherited = match section.parent() {
        Some(parent) => recipe_of(parent)
            .map_err(|reason| section.object(format!("its parent {}: {reason}", shown(parent))))?,
        None => Recipe::default(),
    };
    Definition::intern(inherited, section)
}

impl Variant {
    /// Makes a fairy variant from one section of a `variants.ini`: its `heading` without the
    /// brackets, and its keys, on lines or between semicolons. A parent must be built in.
    ///
    /// ```
    /// use lucena::movegen::{Position, Variant};
    ///
    /// let variant = Variant::define("centaurking:chess", "king = k:KN")?;
    /// assert_eq!(Position::start(variant).legal_moves().len(), 22);
    /// assert_eq!(Variant::define("centaurking", variant.definition().unwrap())?, variant);
    /// # Ok::<(), lucena::movegen::LeftOut>(())
    /// ```
    pub fn define(heading: &str, keys: &str) -> Result<Self, LeftOut> {
        let lines = (1..).zip(keys.lines());
        let entries = lines
            .flat_map(|(line, text)| text.split(';').map(move |text| (line, text)))
            .filter(|(_, text)| !text.trim().is_empty())
            .map(|(line, text)| Entry::new(line, text));
        let section = Section { line: 1, heading, entries: entries.collect() };
        define(&section, |parent| built_in().recipe_of(parent))
            .map_err(|objection| LeftOut::new(&section, objection))
    }

    /// The keys of a fairy variant, on one line. With them and its name, [`define`](Self::define)
    /// makes it again, in this release or a later one.
    pub fn definition(self) -> Option<&'static str> {
        self.fairy_definition().map(|definition| definition.keys.as_str())
    }

    /// Its types of piece, from the pawn to the king.
    pub fn piece_types(self) -> &'static [PieceType] {
        &self.rulebook().pieces
    }

    /// What a side's pawns may become, the most valuable first.
    pub fn promotion_types(self, color: Color) -> &'static [PieceType] {
        &self.rulebook().promotions[color.index()]
    }

    /// Its own definition, or that of standard chess.
    #[inline]
    pub(in crate::movegen) fn rulebook(self) -> &'static Definition {
        self.fairy_definition().unwrap_or_else(|| *CHESS)
    }

    #[inline]
    pub(in crate::movegen) fn piece_in(self, color: Color, slot: Slot) -> Option<PieceType> {
        self.rulebook().slots[color.index()][slot.index()]
    }

    /// The slot of the piece with which a side's king castles, if it does.
    pub(in crate::movegen) fn castling_slot(self, color: Color) -> Option<Slot> {
        let usual = Some(PieceKind::Rook.into());
        self.fairy_definition().map_or(usual, |definition| definition.castling_slots[color.index()])
    }

    /// The letter, in upper case, of the piece in a slot.
    #[inline]
    pub(in crate::movegen) fn letter_of(self, color: Color, slot: Slot) -> char {
        let fairy = self.fairy_definition().and_then(|_| self.piece_in(color, slot));
        fairy.map_or(slot.kind.to_char(), PieceType::letter)
    }

    /// The slot of a side's piece that has this letter, in either case.
    #[inline]
    pub(in crate::movegen) fn slot_of(self, color: Color, letter: char) -> Option<Slot> {
        if self.fairy_definition().is_none() {
            return PieceKind::from_char(letter).map(Slot::from);
        }
        let has_letter = |piece: PieceType| piece.letter() == letter.to_ascii_uppercase();
        Slot::all().find(|&slot| self.piece_in(color, slot).is_some_and(has_letter))
    }
}
