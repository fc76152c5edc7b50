//! The variants that `UCI_Variant` offers: the built-in ones, and those of a file.

use std::io;
use std::path::Path;

use super::error::CommandError;
use super::output::Output;
use crate::movegen::fairy::{default_variant_file, variant_names};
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

    /// Puts a file's variants in the place of the last file's. An empty path returns to the default.
    pub fn load(&mut self, path: &str, output: &Output) -> Result<(), CommandError> {
        if path.is_empty() {
            return Ok(self.load_default(output)?);
        }
        self.0 = Some(read(Path::new(path), "VariantPath", output)?);
        let added = self.0.iter().flat_map(|all| &all.variants()[variant_names().len()..]);
        let names: Vec<_> = added.map(|variant| variant.name()).collect();
        let names = if names.is_empty() { "no variant".to_owned() } else { names.join(", ") };
        Ok(output.note(format_args!("VariantPath: added {names}"))?)
    }

    /// A GUI reads the choices before it sets any option, so only this file's variants get there.
    pub fn load_default(&mut self, output: &Output) -> io::Result<()> {
        const ORIGIN: &str = "LUCENA_VARIANT_FILE";
        self.0 = None;
        match default_variant_file().map(|path| read(path, ORIGIN, output)).transpose() {
            Ok(catalogue) => self.0 = catalogue,
            Err(CommandError::Refused(reason)) => {
                output.note(format_args!("{ORIGIN}: {reason}"))?
            }
            Err(CommandError::Io(error)) => return Err(error),
        }
        Ok(())
    }
}

fn read(path: &Path, origin: &str, output: &Output) -> Result<Catalogue, CommandError> {
    let text = read_settings(path).map_err(|error| {
        CommandError::Refused(format!("cannot read {}: {error}", path.display()))
    })?;
    let mut catalogue = Catalogue::default();
    for section in catalogue.load(&text) {
        output.note(format_args!("{origin}: {section}"))?;
    }
    for caveat in catalogue.caveats() {
        output.note(format_args!("{origin}: {caveat}"))?;
    }
    Ok(catalogue)
}
