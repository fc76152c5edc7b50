//! The `serde` feature. Values are stored in their notation, and checked when they are read back.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Bitboard, Color, File, Move, Piece, PieceKind, Position, Rank, Square, Variant};
use crate::text::excerpt;

/// Stores a type as the text that it displays as. `$values` yields every value that it has.
macro_rules! as_text {
    ($($name:ident: $values:expr, $what:literal;)*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                let found = $values.into_iter().find(|value| value.to_string() == text);
                found.ok_or_else(|| Error::custom(format!("{:?} is not {}", excerpt(&text), $what)))
            }
        }
    )*};
}

as_text! {
    Color: Color::ALL, "White or Black";
    PieceKind: PieceKind::ALL, "a kind of piece";
    Piece: Piece::ALL, "a piece's letter";
    File: File::ALL, "a file";
    Rank: Rank::ALL, "a rank";
    Square: Bitboard::FULL, "a square";
}

/// Stores a type as another, from which `$read` makes it again or says why it cannot.
macro_rules! stored_as {
    ($name:ident, $stored:ident, $write:expr, $read:expr) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read($stored::deserialize(deserializer)?).map_err(Error::custom)
            }
        }
    };
}

stored_as!(Bitboard, u64, |set: &Self| set.0, |bits| Ok::<_, &str>(Self(bits)));

// Coordinates would not say whether it captures or castles. `Position::try_make` checks any bits.
stored_as!(Move, u16, |played: &Self| played.to_bits(), |bits| {
    Self::from_bits(bits).ok_or("0 is not a move")
});

#[derive(Serialize, Deserialize)]
struct StoredVariant {
    name: String,
    chess960: bool,
    #[serde(default)]
    definition: Option<String>,
}

impl StoredVariant {
    fn new(variant: &Variant) -> Self {
        let definition = variant.definition().map(str::to_owned);
        Self { name: variant.to_string(), chess960: variant.is_chess960(), definition }
    }

    fn read(self) -> Result<Variant, String> {
        let variant = match self.definition {
            Some(keys) => Variant::define(&self.name, &keys).map_err(|error| error.to_string())?,
            None => self.name.parse::<Variant>().map_err(|error| error.to_string())?,
        };
        Ok(variant.with_chess960(self.chess960))
    }
}

stored_as!(Variant, StoredVariant, StoredVariant::new, StoredVariant::read);

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    variant: Variant,
    fen: String,
}

stored_as!(
    Position,
    StoredPosition,
    |position: &Self| StoredPosition { variant: position.variant(), fen: full_fen(position) },
    |StoredPosition { variant, fen }| Self::from_fen(&fen, variant)
);

/// FEN that names the square behind every double push, without which the copy would not be equal.
fn full_fen(position: &Position) -> String {
    let mut fields: Vec<String> = position.to_string().split(' ').map(str::to_owned).collect();
    if let Some(square) = position.skipped_square() {
        fields[3] = square.to_string();
    }
    fields.join(" ")
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json, to_value};

    use super::*;

    #[test]
    fn values_are_stored_in_their_notation_and_come_back_equal() {
        let start = Position::start(Variant::THREE_CHECK);
        let e4 = start.parse_uci("e2e4").unwrap();
        let values = (
            (Color::Black, PieceKind::Rook, Piece::BlackQueen, File::C, Rank::Sixth, Square::E4),
            (Bitboard(5), e4, start.after(e4)),
        );
        let position = json!({
            "variant": { "name": "3check", "chess960": false, "definition": null },
            "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 3+3 0 1",
        });
        let double_push = 12 + (28 << 6) + (1 << 12);
        let stored = json!([["Black", "rook", "q", "c", "6", "e4"], [5, double_push, position]]);
        assert_eq!(to_value(&values).unwrap(), stored);
        assert_eq!(from_value(stored).ok(), Some(values));
    }

    #[test]
    fn a_fairy_position_carries_its_rules() {
        let start = Position::start(Variant::define("camels:chess", "customPiece1 = n:C").unwrap());
        assert_eq!(from_value(to_value(&start).unwrap()).ok(), Some(start));
    }

    #[test]
    fn impossible_values_are_refused() {
        let variant = json!({ "name": "chess", "chess960": false });
        let kingless = json!({ "variant": variant, "fen": "8/8/8/8/8/8/8/4K3 w - - 0 1" });
        assert!(from_value::<Position>(kingless).unwrap_err().to_string().contains("0 kings"));
        assert!(from_value::<Square>(json!("e9")).is_err());
        assert!(from_value::<Move>(json!(0)).is_err());
    }
}
