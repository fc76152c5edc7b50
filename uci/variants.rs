//! The variants that `UCI_Variant` offers: the built-in ones, and those of `VariantPath`.

use std::path::Path;

use super::error::CommandError;
use super::output::Output;
use crate::movegen::fairy::variant_names;
use crate::movegen::{Catalogue, Variant};
use crate::text::read_settings;

/// It has a catalogue only once there is a file.
#[derive(Default)]
pub struct Variants(Option<Catalogue>);

impl Variants {
    pub fn names(&self) -> Vec<&'static str> {
        let mut names = match &self.0 {
            Some(catalogue) => catalogue.variants().iter().map(|variant| variant.name()).collect(),
            None => variant_names(),
        };
        // With Chess960 listed, Cute Chess would choose it here and never set `UCI_Chess960`.
        names.retain(|&name| name != Variant::CHESS960.name());
        names
    }

    pub fn find(&self, name: &str) -> Option<Variant> {
        self.0.as_ref().map_or_else(|| name.parse(), |catalogue| catalogue.find(name)).ok()
    }

    /// Puts a file's variants in the place of the last file's. An empty path names none.
    pub fn load(&mut self, path: &str, output: &Output) -> Result<(), CommandError> {
        if path.is_empty() {
            self.0 = None;
            return Ok(());
        }
        let text = read_settings(Path::new(path))
            .map_err(|error| CommandError::Refused(format!("cannot read {path}: {error}")))?;
        let catalogue = self.0.insert(Catalogue::default());
        for section in catalogue.load(&text) {
            output.note(format_args!("VariantPath: {section}"))?;
        }
        let added = &catalogue.variants()[variant_names().len()..];
        let names: Vec<_> = added.iter().map(|variant| variant.name()).collect();
        let names = if names.is_empty() { "no variant".to_owned() } else { names.join(", ") };
        Ok(output.note(format_args!("VariantPath: added {names}"))?)
    }
}
