//! A game's tags, and the starting position that they describe.

use super::{Problem, symbols};
use crate::movegen::{Catalogue, Position, Variant};

/// The tag that holds the keys of a variant from a file.
const DEFINITION: &str = "VariantDefinition";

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

    fn index(&self, name: &str) -> Option<usize> {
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
            (Some(name), Some(keys)) => Variant::define(name, keys)?,
            (Some(name), None) => {
                symbols::rules_name(name, stated("FEN").is_some()).parse::<Variant>()?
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
        let named = self.get("Variant").and_then(|name| catalogue.find(name).ok());
        if let (Some(variant), None) = (named, self.get(DEFINITION)) {
            self.define(variant);
        }
    }

    /// A variant that is not built in travels with its game, which then opens without the file.
    fn define(&mut self, variant: Variant) {
        let is_built_in = || variant.name().parse::<Variant>() == Ok(variant.with_chess960(false));
        if let Some(keys) = variant.definition().filter(|_| !is_built_in()) {
            self.set("Variant", variant.name());
            self.set(DEFINITION, keys);
        }
    }

    /// Makes the tags describe `start`, unless they do already.
    pub(super) fn describe(&mut self, start: &Position) {
        if self.start().is_ok_and(|described| described == *start) {
            return;
        }
        for name in ["Variant", DEFINITION, "SetUp", "FEN"] {
            self.remove(name);
        }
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
