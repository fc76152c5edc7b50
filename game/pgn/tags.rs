//! A game's tags, and the starting position that they describe.

use super::{Problem, symbols};
use crate::movegen::{Catalogue, Position, UnknownVariant, Variant};

/// The tag that holds the keys of a variant from a file.
const DEFINITION: &str = "VariantDefinition";

/// With its name, such a tag stays within PGN's 255 characters. Further keys go in numbered tags.
const LONGEST_DEFINITION: usize = 228;

/// A game's tag pairs, in their order. A value may be any text; the writer escapes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub(super) Vec<(String, String)>);

impl Tags {
    /// The value of a tag, whatever the case of its name. Of a repeated tag, the last.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index(name).map(|index| self.0[index].1.as_str())
    }

    /// Replaces a tag's value, or adds the tag at the end.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.index(name) {
            Some(index) => self.0[index].1 = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    /// Removes a tag.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn index(&self, name: &str) -> Option<usize> {
        self.0.iter().rposition(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    /// The seven tags that every exported game has, with the values for "unknown".
    pub(in crate::game) fn roster() -> Self {
        let mut tags = Self::default();
        for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
            tags.set(name, if name == "Date" { "????.??.??" } else { "?" });
        }
        tags.set("Result", "*");
        tags
    }

    /// Puts the seven required tags first and in their order, with "unknown" for any that is missing.
    pub(crate) fn complete_roster(&mut self) {
        let mut roster = Self::roster();
        for (name, value) in std::mem::take(&mut self.0) {
            match roster.0[..7]
                .iter_mut()
                .find(|(required, _)| required.eq_ignore_ascii_case(&name))
            {
                Some((_, stated)) => *stated = value,
                None => roster.0.push((name, value)),
            }
        }
        *self = roster;
    }

    /// The position that the `Variant` and `FEN` tags describe.
    pub(super) fn start(&self) -> Result<Position, Problem> {
        let stated = |name| self.get(name).filter(|value| !matches!(value.trim(), "" | "?" | "-"));
        let variant = match (stated("Variant"), stated(DEFINITION)) {
            (Some(name), Some(_)) => {
                let parts: Vec<_> = definition_tags().map_while(|name| self.get(&name)).collect();
                Variant::define(name, &parts.join(";"))?
            }
            (Some(name), None) => {
                named(&symbols::rules_name(name, stated("FEN").is_some()), str::parse)?
            }
            (None, _) => Variant::STANDARD,
        };
        let Some(fen) = stated("FEN") else { return Ok(Position::start(variant)) };
        // Sites call any position Standard or From Position, so those names settle nothing.
        let named = (variant != Variant::STANDARD).then_some(variant);
        Ok(Position::from_fen(fen, Variant::for_fen(fen, named))?)
    }

    /// Adds the rules of a variant that the tags only name, if `catalogue` has them.
    pub(super) fn define_from(&mut self, catalogue: &Catalogue) {
        let found =
            self.get("Variant").and_then(|name| named(name, |name| catalogue.find(name)).ok());
        if let (Some(variant), None) = (found, self.get(DEFINITION)) {
            self.define(variant);
        }
    }

    /// A variant that is not built in travels with its game, which then opens without the file.
    fn define(&mut self, variant: Variant) {
        let is_built_in = || variant.name().parse::<Variant>() == Ok(variant.with_chess960(false));
        if let Some(keys) = variant.definition().filter(|_| !is_built_in()) {
            self.set("Variant", variant.name());
            let mut parts = Vec::<String>::new();
            for key in keys.split("; ") {
                match parts.last_mut() {
                    Some(part) if part.len() + key.len() < LONGEST_DEFINITION => {
                        part.extend(["; ", key])
                    }
                    _ => parts.push(key.to_owned()),
                }
            }
            definition_tags().zip(parts).for_each(|(name, part)| self.set(&name, part));
        }
    }

    /// Makes the tags describe `start`, unless they do already.
    pub(super) fn describe(&mut self, start: &Position) {
        if self.start().is_ok_and(|described| described == *start) {
            return;
        }
        for name in ["Variant", "SetUp", "FEN"] {
            self.remove(name);
        }
        definition_tags().for_each(|name| self.remove(&name));
        let variant = start.variant();
        // These are the spellings that both Cute Chess and python-chess read.
        match variant {
            Variant::STANDARD => {}
            Variant::CHESS960 => self.set("Variant", "fischerandom"),
            other => self.set("Variant", other.name()),
        }
        self.define(variant);
        if variant.is_chess960() || *start != Position::start(variant) {
            self.set("SetUp", "1");
            self.set("FEN", start.to_string());
        }
    }
}

/// More than the longest definition needs.
fn definition_tags() -> impl Iterator<Item = String> {
    [DEFINITION.to_owned()]
        .into_iter()
        .chain((2..=16).map(|number| format!("{DEFINITION}{number}")))
}

/// A name that ends in 960, as `3check960` does, adds the castling of Chess960 to another's rules.
fn named(
    name: &str,
    find: impl Fn(&str) -> Result<Variant, UnknownVariant>,
) -> Result<Variant, UnknownVariant> {
    find(name).or_else(|unknown| {
        let rules = name.trim().strip_suffix("960").and_then(|rules| find(rules).ok());
        rules.map(|rules| rules.with_chess960(true)).ok_or(unknown)
    })
}
