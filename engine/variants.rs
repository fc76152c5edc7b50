//! The flags that choose a variant, which may come from a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use lucena::internals::text::read_settings;
use lucena::internals::{default_variant_file, variant_names};
use lucena::movegen::{Catalogue, Variant};

use crate::pgn::note;

#[derive(clap::Args, Clone, Default)]
pub struct VariantFlags {
    #[arg(long, value_name = "NAME", help = names_help())]
    variant: Option<String>,

    /// Define more variants, in the format of Fairy-Stockfish's variants.ini [default: $LUCENA_VARIANT_FILE]
    #[arg(long, value_name = "FILE")]
    variant_file: Option<PathBuf>,
}

fn names_help() -> String {
    format!(
        "{}, or one of --variant-file [default: chess, unless the FEN shows another]",
        variant_names().join(", ")
    )
}

impl VariantFlags {
    pub fn file(&self) -> Option<&Path> {
        self.variant_file.as_deref().or(default_variant_file())
    }

    /// The built-in variants and those of the file. It reports each section that is left out.
    pub fn catalogue(&self) -> Result<Catalogue> {
        let mut catalogue = Catalogue::default();
        if let Some(path) = self.file() {
            let origin = if self.variant_file.is_some() { "" } else { " (LUCENA_VARIANT_FILE)" };
            let text = read_settings(path)
                .with_context(|| format!("cannot read {}{origin}", path.display()))?;
            for section in catalogue.load(&text) {
                note(format_args!("{}, {section}", path.display()));
            }
            for caveat in catalogue.caveats() {
                note(format_args!("{}, {caveat}", path.display()));
            }
        }
        Ok(catalogue)
    }

    /// The variant that was named. A wrong name ends the program as any wrong flag does.
    pub fn named(&self, catalogue: &Catalogue) -> Option<Variant> {
        let found = self.variant.as_deref().map(|name| catalogue.find(name));
        found.map(|found| found.unwrap_or_else(|error| usage_error(format!("--variant: {error}"))))
    }

    /// The same where nothing else could name one, so that a file must not go unused.
    pub fn chosen(&self, catalogue: &Catalogue) -> Option<Variant> {
        if let (Some(path), None) = (&self.variant_file, &self.variant) {
            let added = &catalogue.variants()[variant_names().len()..];
            let names: Vec<_> = added.iter().map(|variant| variant.name()).collect();
            usage_error(match names[..] {
                [] => format!("{} defines no variant that can be played", path.display()),
                _ => format!("add --variant with one of these names: {}", names.join(", ")),
            })
        }
        self.named(catalogue)
    }
}

fn usage_error(message: String) -> ! {
    clap::Error::raw(ErrorKind::InvalidValue, message + "\n").exit()
}
