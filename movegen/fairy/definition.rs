//! A variant's rules, checked and ready to play by.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};
use std::{fmt, ptr};

use super::recipe::{Recipe, Role};
use super::section::{Objection, Section};
use super::slot::{Slots, assign};
use super::{PieceType, Slot};
use crate::movegen::{Color, PieceKind, Position, Variant};
use crate::text::listed;

/// A definition is never freed, so that a `Variant` can be `Copy`. This bounds what they take.
const MOST_DEFINITIONS: usize = 4096;

const MOST_OFFICERS: usize = 8;
const MOST_PROMOTIONS: usize = 5;

/// Each is interned, so two are equal when they are one.
pub struct Definition {
    pub name: String,
    pub title: String,
    pub summary: String,
    /// The recipe, as text.
    pub keys: String,
    pub(super) recipe: Recipe,
    /// Part of every position's key, so that no hash table confuses two variants.
    pub key: u64,
    /// From the pawn to the king.
    pub pieces: Vec<PieceType>,
    /// By colour, the most valuable first.
    pub promotions: [Vec<PieceType>; 2],
    pub slots: [Slots; 2],
    pub(super) promotes_to: [[bool; Slot::COUNT]; 2],
    /// By colour, where the piece that castles is kept, if that side castles.
    pub castling_slots: [Option<Slot>; 2],
    pub has_double_step: bool,
    pub has_hoppers: bool,
    pub has_lopsided_pieces: bool,
    pub king_can_check: bool,
}

impl Definition {
    /// The variant that `section` makes of its parent's recipe.
    pub(super) fn intern(parent: Recipe, section: &Section) -> Result<Variant, Objection> {
        type Interned = BTreeMap<(String, String), &'static Definition>;
        static INTERNED: Mutex<Interned> = Mutex::new(BTreeMap::new());

        let recipe = parent.changed_by(section)?;
        check_pieces(&recipe, section)?;
        let identity = (section.name().to_owned(), recipe.to_string());
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        if interned.len() >= MOST_DEFINITIONS && !interned.contains_key(&identity) {
            return Err(
                section.object(format!("one run may define {MOST_DEFINITIONS} variants at most"))
            );
        }
        let definition = *interned
            .entry(identity)
            .or_insert_with_key(|(name, keys)| Box::leak(Box::new(Self::new(name, keys, recipe))));
        drop(interned);
        let variant = Variant::fairy(definition);
        check_start(&definition.recipe, variant)
            .map_err(|reason| section.object_at("startFen", reason))?;
        Ok(variant)
    }

    fn new(name: &str, keys: &str, recipe: Recipe) -> Self {
        let pieces: Vec<_> = recipe.pieces.iter().map(PieceType::new).collect();
        let in_role =
            |role| Some(pieces[recipe.pieces.iter().position(|piece| piece.role == role)?]);
        let promotions = recipe.promotions.each_ref().map(|roles| {
            let mut types: Vec<_> = roles.iter().rev().filter_map(|&role| in_role(role)).collect();
            types.sort_by_key(|piece| -piece.value());
            types
        });
        let rooks = recipe.castling_rooks.map(|role| in_role(role.filter(|_| recipe.castling)?));
        let castling_slots = [0, 1].map(|side| {
            // It yields the plain slot, which a promotion can name, if others need all of those.
            let types = &promotions[side];
            let is_marked = types.len() == MOST_PROMOTIONS && !types.contains(&rooks[side]?);
            rooks[side].map(|_| Slot { kind: PieceKind::Rook, is_marked })
        });
        let board = recipe.start_fen.split(' ').next().unwrap_or_default();
        let slots = Color::ALL.map(|color| {
            let mut slots = Slots::default();
            slots[Slot::from(PieceKind::Pawn).index()] = in_role(Role::PAWN);
            slots[Slot::from(PieceKind::King).index()] = in_role(Role::King);
            if let Some(slot) = castling_slots[color.index()] {
                slots[slot.index()] = rooks[color.index()];
            }
            let is_ours = |letter: char| letter.is_ascii_uppercase() == (color == Color::White);
            let ours = board
                .chars()
                .filter(|&letter| is_ours(letter))
                .collect::<String>()
                .to_ascii_uppercase();
            let starting: Vec<_> =
                pieces.iter().copied().filter(|piece| ours.contains(piece.letter())).collect();
            assign(&mut slots, &promotions[color.index()], Slot::is_promotion)
                .and_then(|()| assign(&mut slots, &starting, Slot::is_officer))
                .and_then(|()| assign(&mut slots, &pieces, Slot::is_officer))
                .expect("the pieces were counted");
            slots
        });
        let mut hasher = DefaultHasher::new();
        keys.hash(&mut hasher);
        let mut definition = Self {
            name: name.to_owned(),
            title: name[..1].to_ascii_uppercase() + &name[1..],
            summary: String::new(),
            keys: keys.to_owned(),
            key: hasher.finish(),
            promotes_to: [0, 1].map(|side| {
                slots[side]
                    .map(|piece| piece.is_some_and(|piece| promotions[side].contains(&piece)))
            }),
            castling_slots,
            has_double_step: recipe.double_step,
            has_hoppers: pieces.iter().any(|piece| piece.hops()),
            has_lopsided_pieces: pieces.iter().any(|piece| piece.is_lopsided()),
            king_can_check: in_role(Role::King).is_some_and(PieceType::attacks_one_way),
            promotions,
            slots,
            pieces,
            recipe,
        };
        definition.summary = definition.differences().join(" ");
        definition
    }

    pub fn start_fen(&self) -> &str {
        &self.recipe.start_fen
    }

    /// A sentence for each rule that is not that of standard chess.
    fn differences(&self) -> Vec<String> {
        let unusual = self.pieces.iter().filter(|piece| piece.orthodox().is_none());
        let mut sentences: Vec<_> = unusual
            .map(|piece| format!("The {piece} ({}) {}.", piece.letter(), piece.description()))
            .collect();
        let [white, black] = self.promotions.each_ref().map(|types| match &types[..] {
            [] => "nothing".to_owned(),
            types => listed(types.iter().map(|piece| piece.letter()), "or"),
        });
        if white != black {
            sentences.push(format!("White promotes to {white}, and Black to {black}."));
        } else if white != "Q, R, B or N" {
            sentences.push(format!("Pawns promote to {white}."));
        }
        sentences.extend((!self.has_double_step).then(|| "Pawns have no double step.".to_owned()));
        sentences.extend(match self.castling_slots {
            [None, None] => Some("There is no castling.".to_owned()),
            [None, _] => Some("White cannot castle.".to_owned()),
            [_, None] => Some("Black cannot castle.".to_owned()),
            _ => None,
        });
        sentences
    }
}

/// Whether the start claims a right to castle that it cannot have, though no key has taken it away.
pub(super) fn loses_castling(variant: Variant) -> bool {
    let (recipe, start) = (&variant.rulebook().recipe, Position::start(variant));
    let rights = recipe.start_fen.split(' ').nth(2).unwrap_or_default();
    let is_theirs = [char::is_ascii_uppercase, char::is_ascii_lowercase];
    Color::ALL.into_iter().any(|color| {
        let claimed = rights.chars().filter(is_theirs[color.index()]).count();
        recipe.castling
            && recipe.castling_rooks[color.index()].is_some()
            && (start.castling_rooks_of(color).count() as usize) < claimed
    })
}

/// Whether the pieces fit in the slots.
fn check_pieces(recipe: &Recipe, section: &Section) -> Result<(), Objection> {
    if recipe.pieces.iter().all(|piece| piece.role != Role::King) {
        return Err(section.object_at("king", "each side must have a king"));
    }
    if recipe.pieces.iter().filter(|piece| piece.role.is_officer()).count() > MOST_OFFICERS {
        let last = section.entries.iter().rfind(|entry| Role::of_key(entry.key).is_some());
        let reason =
            format!("there may be {MOST_OFFICERS} types of piece beside pawn and king, at most");
        return Err(section.object_at(last.map_or("king", |entry| entry.key), reason));
    }
    if recipe.promotions.iter().any(|roles| roles.len() > MOST_PROMOTIONS) {
        let reason =
            format!("a pawn may have {MOST_PROMOTIONS} types of piece to choose from, at most");
        return Err(section.object_at("promotionPieceTypes", reason));
    }
    Ok(())
}

fn check_start(recipe: &Recipe, variant: Variant) -> Result<(), String> {
    let read = |chess960| Position::from_fen(&recipe.start_fen, variant.with_chess960(chess960));
    let start = read(false).map_err(|error| error.to_string())?;
    if read(true).is_ok_and(|shuffled| shuffled.castling_rooks() != start.castling_rooks()) {
        return Err("castling needs the king on the e-file, and the rook in a corner".to_owned());
    }
    Ok(())
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for Definition {}

impl Hash for Definition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Definition({})", self.name)
    }
}
