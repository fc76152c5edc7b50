//! Declaring options, and reading the values that clients give them.

mod table;

use std::fmt::{self, Debug};
use std::ops::RangeInclusive;

use super::error::CommandError;
use super::state::State;
use super::words::{integer, quoted};

/// How the protocol writes a string with nothing in it.
const EMPTY: &str = "<empty>";

/// Messages quote a path whole.
const LONGEST_PATH_BYTES: usize = 32 << 10;

type Applied = Result<(), CommandError>;
type SetNumber = Box<dyn Fn(&mut State, i32) -> Applied>;

/// An integer type that a spin's value is kept in.
trait Number: TryInto<i32, Error: Debug> + TryFrom<i32, Error: Debug> {}
impl<N: TryInto<i32, Error: Debug> + TryFrom<i32, Error: Debug>> Number for N {}

struct UciOption {
    name: &'static str,
    kind: Kind,
}

/// The type of an option, with what a new value does.
enum Kind {
    /// Off at first.
    Check {
        set: fn(&mut State, bool),
    },
    Spin {
        default: i32,
        minimum: i32,
        maximum: i32,
        set: SetNumber,
    },
    /// `set` gives `None` for a name that it does not know.
    Combo {
        default: &'static str,
        choices: Vec<&'static str>,
        set: fn(&mut State, &str) -> Option<()>,
    },
    /// A string, which is empty at first.
    Path {
        set: fn(&mut State, &str) -> Applied,
    },
    Button {
        press: fn(&mut State),
    },
}

/// The `option` lines that answer `uci`.
pub fn declarations(state: &State) -> impl Iterator<Item: fmt::Display> {
    table::options(state).into_iter()
}

/// Carries out `setoption`. A bad value changes nothing, and a number out of range is clamped.
pub fn set(state: &mut State, name: &str, value: &str) -> Applied {
    let plain = |name: &str| name.to_ascii_lowercase().replace(char::is_whitespace, "");
    let wanted = plain(name);
    let option = table::options(state).into_iter().find(|option| plain(option.name) == wanted);
    let option = option
        .ok_or_else(|| CommandError::Refused(format!("there is no option {}", quoted(name))))?;
    option.set(state, value).map_err(|fault| match fault {
        CommandError::Refused(reason) => {
            CommandError::Refused(format!("{}: {reason}", option.name))
        }
        broken @ CommandError::Io(_) => broken,
    })
}

impl UciOption {
    fn check(name: &'static str, set: fn(&mut State, bool)) -> Self {
        Self { name, kind: Kind::Check { set } }
    }

    fn spin<N: Number>(
        name: &'static str,
        default: N,
        range: RangeInclusive<N>,
        set: impl Fn(&mut State, N) + 'static,
    ) -> Self {
        Self::fallible_spin(name, default, range, move |state, number| {
            set(state, number);
            Ok(())
        })
    }

    fn fallible_spin<N: Number>(
        name: &'static str,
        default: N,
        range: RangeInclusive<N>,
        set: impl Fn(&mut State, N) -> Applied + 'static,
    ) -> Self {
        let (minimum, maximum) = range.into_inner();
        let [default, minimum, maximum] = [default, minimum, maximum]
            .map(|number| number.try_into().expect("clients hold a spin in 32 bits"));
        let set = Box::new(move |state: &mut State, number: i32| {
            set(state, number.try_into().expect("the number has been clamped to the range"))
        });
        Self { name, kind: Kind::Spin { default, minimum, maximum, set } }
    }

    fn combo(
        name: &'static str,
        default: &'static str,
        choices: Vec<&'static str>,
        set: fn(&mut State, &str) -> Option<()>,
    ) -> Self {
        Self { name, kind: Kind::Combo { default, choices, set } }
    }

    fn path(name: &'static str, set: fn(&mut State, &str) -> Applied) -> Self {
        Self { name, kind: Kind::Path { set } }
    }

    fn button(name: &'static str, press: fn(&mut State)) -> Self {
        Self { name, kind: Kind::Button { press } }
    }

    fn set(&self, state: &mut State, value: &str) -> Applied {
        let is_not =
            |expected: &str| CommandError::Refused(format!("{} is not {expected}", quoted(value)));
        match &self.kind {
            Kind::Check { set } => {
                set(
                    state,
                    value.to_ascii_lowercase().parse().map_err(|_| is_not("true or false"))?,
                );
            }
            &Kind::Spin { minimum, maximum, ref set, .. } => {
                let wanted = integer(value).ok_or_else(|| is_not("a number"))?;
                let number = wanted.clamp(minimum.into(), maximum.into());
                set(state, number as i32)?;
                if number != wanted {
                    let name = self.name;
                    let range = format!("the range is {minimum} to {maximum}");
                    state.output.note(format_args!("{name}: {range}, so it is set to {number}"))?;
                }
            }
            Kind::Combo { choices, set, .. } => {
                let expected = format!("one of {}", choices.join(", "));
                set(state, &value.to_ascii_lowercase()).ok_or_else(|| is_not(&expected))?;
            }
            Kind::Path { set } => {
                // Windows puts quotes around a copied path.
                let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                let path = unquoted.filter(|inside| !inside.contains('"')).unwrap_or(value);
                if path.len() > LONGEST_PATH_BYTES {
                    return Err(is_not("short enough to be a path"));
                }
                set(state, if path == EMPTY { "" } else { path })?;
            }
            Kind::Button { press } => press(state),
        }
        Ok(())
    }
}

impl fmt::Display for UciOption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "option name {} type ", self.name)?;
        match &self.kind {
            Kind::Check { .. } => formatter.write_str("check default false"),
            Kind::Spin { default, minimum, maximum, .. } => {
                write!(formatter, "spin default {default} min {minimum} max {maximum}")
            }
            Kind::Combo { default, choices, .. } => {
                write!(formatter, "combo default {default} var {}", choices.join(" var "))
            }
            Kind::Path { .. } => write!(formatter, "string default {EMPTY}"),
            Kind::Button { .. } => formatter.write_str("button"),
        }
    }
}
