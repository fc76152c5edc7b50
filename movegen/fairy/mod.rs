//! Fairy chess: variants whose pieces are described in text, in the format of `variants.ini`.
//!
//! Text becomes `section`s, a section changes its parent's `recipe`, and a recipe becomes a
//! `definition`, in which each piece has a `slot` and tables of its `reach`.

mod attack_maps;
mod betza;
mod catalogue;
mod definition;
mod generate;
mod named;
mod piece_type;
mod reach;
mod recipe;
mod section;
mod slot;
mod step;

pub(super) use catalogue::built_in;
pub use catalogue::{Catalogue, Caveat, LeftOut, default_variant_file, variant_names};
pub(super) use definition::Definition;
pub use piece_type::PieceType;
pub(crate) use slot::Slot;
