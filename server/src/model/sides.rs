use std::ops::{Index, IndexMut};

use lucena::movegen::Color;
use serde::{Deserialize, Serialize};

/// A colour, as messages spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        match color {
            Color::White => Self::White,
            Color::Black => Self::Black,
        }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sides<Value> {
    pub white: Value,
    pub black: Value,
}

impl<Value> Sides<Value> {
    pub fn from_fn(mut value: impl FnMut(Color) -> Value) -> Self {
        Self { white: value(Color::White), black: value(Color::Black) }
    }

    /// Gives `first` the side that is asked for, or else one drawn at random.
    pub fn seat(first: Value, second: Value, side: Option<Side>) -> Self {
        let sides = Self { white: first, black: second };
        if side.map_or_else(rand::random, |side| side == Side::White) {
            sides
        } else {
            sides.swapped()
        }
    }

    pub fn swapped(self) -> Self {
        Self { white: self.black, black: self.white }
    }
}

impl<Value> Sides<Option<Value>> {
    pub fn both(self) -> Option<Sides<Value>> {
        Some(Sides { white: self.white?, black: self.black? })
    }
}

impl<Value> Index<Color> for Sides<Value> {
    type Output = Value;

    fn index(&self, color: Color) -> &Value {
        match color {
            Color::White => &self.white,
            Color::Black => &self.black,
        }
    }
}

impl<Value> IndexMut<Color> for Sides<Value> {
    fn index_mut(&mut self, color: Color) -> &mut Value {
        match color {
            Color::White => &mut self.white,
            Color::Black => &mut self.black,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawn_colours_are_even() {
        let whites = (0..10_000).filter(|_| Sides::seat(true, false, None).white).count();
        // Ten standard deviations either way.
        assert!((4500..=5500).contains(&whites), "{whites}");
    }
}
