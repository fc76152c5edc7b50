//! Who is winning, in words. Advice and second tries both ask here.

use std::fmt;

use super::Assessment;
use crate::movegen::Color;

/// How a side stands. The order is worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Losing,
    Worse,
    SlightlyWorse,
    Level,
    SlightlyBetter,
    Better,
    Winning,
}

impl Standing {
    pub fn of(assessment: Assessment, color: Color) -> Self {
        let advantage = assessment.advantage(color);
        let (ahead, behind) = match advantage.abs() {
            ..50 => return Self::Level,
            50..120 => (Self::SlightlyBetter, Self::SlightlyWorse),
            120..300 => (Self::Better, Self::Worse),
            300.. => (Self::Winning, Self::Losing),
        };
        if advantage > 0 { ahead } else { behind }
    }
}

/// What follows a side's name: `is slightly better`.
impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Losing => "is losing",
            Self::Worse => "is worse",
            Self::SlightlyWorse => "is slightly worse",
            Self::Level => "holds the balance",
            Self::SlightlyBetter => "is slightly better",
            Self::Better => "is better",
            Self::Winning => "is winning",
        })
    }
}
