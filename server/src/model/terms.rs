//! What players choose before a game. A value out of range cannot be read from a message.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::time::Duration;

use lucena::game::TimeControl;
use lucena::movegen::{self, Position};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub variant: Variant,
    pub clock: Option<Clock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(type = r#""chess" | "chess960" | "3check" | "kingofthehill""#))]
#[serde(try_from = "String", into = "&str")]
pub struct Variant(movegen::Variant);

impl Variant {
    pub fn get(self) -> movegen::Variant {
        self.0
    }

    /// The usual position, or in Chess960 one at random.
    pub fn draw_start(self) -> Position {
        let shuffled = self.0.is_chess960().then(|| rand::random_range(0..960));
        shuffled.and_then(Position::chess960_start).unwrap_or_else(|| Position::start(self.0))
    }
}

impl TryFrom<String> for Variant {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        // The library parses more, whose pieces the page cannot draw.
        let offered = movegen::Variant::NAMED;
        let variant = name.parse().ok().filter(|variant| offered.contains(variant));
        variant.map(Self).ok_or_else(|| {
            let names: Vec<_> = offered.iter().map(|variant| variant.name()).collect();
            format!("unknown variant {name:?}; this site plays {}", names.join(", "))
        })
    }
}

impl From<Variant> for &str {
    fn from(variant: Variant) -> Self {
        variant.0.name()
    }
}

/// A time control, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Clock {
    #[serde(deserialize_with = "initial")]
    pub initial: u32,
    #[serde(deserialize_with = "increment")]
    pub increment: u32,
}

impl Clock {
    pub fn time_control(self) -> Option<TimeControl> {
        let [initial, increment] = [self.initial, self.increment].map(u64::from);
        TimeControl::new(Duration::from_secs(initial), Duration::from_secs(increment))
    }
}

/// How well the engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    Level(#[serde(deserialize_with = "level")] u8),
    Depth(#[serde(deserialize_with = "depth")] u8),
}

impl Display for Strength {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => write!(formatter, "level {level}"),
            Self::Depth(depth) => write!(formatter, "depth {depth}"),
        }
    }
}

fn initial<'text, Input: Deserializer<'text>>(input: Input) -> Result<u32, Input::Error> {
    within(input, limits::INITIAL_SECONDS, "a clock's initial seconds")
}

fn increment<'text, Input: Deserializer<'text>>(input: Input) -> Result<u32, Input::Error> {
    within(input, limits::INCREMENT_SECONDS, "a clock's increment")
}

fn level<'text, Input: Deserializer<'text>>(input: Input) -> Result<u8, Input::Error> {
    within(input, limits::ENGINE_LEVELS, "the level")
}

fn depth<'text, Input: Deserializer<'text>>(input: Input) -> Result<u8, Input::Error> {
    within(input, limits::ENGINE_DEPTHS, "the depth")
}

fn within<'text, Input: Deserializer<'text>, Number: TryFrom<i64> + PartialOrd + Display>(
    input: Input,
    range: RangeInclusive<Number>,
    what: &str,
) -> Result<Number, Input::Error> {
    let given = i64::deserialize(input)?;
    Number::try_from(given).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        Error::custom(format!("{what} must be from {least} to {most}, not {given}"))
    })
}
