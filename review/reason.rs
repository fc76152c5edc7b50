//! Why a move is an error.

use std::fmt;

/// Why a move is an error. It displays as one sentence: `Leaves the knight on f6 to be taken.`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    kind: ReasonKind,
    claim: String,
    /// A clause that names the move and the pieces of a tactic.
    detail: Option<String>,
}

impl Reason {
    pub(super) fn new(kind: ReasonKind, claim: impl Into<String>) -> Self {
        Self { kind, claim: claim.into(), detail: None }
    }

    pub(super) fn with_detail(self, detail: Option<String>) -> Self {
        Self { detail, ..self }
    }

    /// The same for someone who is still looking for the better move.
    pub fn without_spoiler(self) -> Self {
        if self.kind == ReasonKind::MissesMaterial { self.with_detail(None) } else { self }
    }

    /// What kind of error it is.
    pub fn kind(&self) -> ReasonKind {
        self.kind
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.detail {
            Some(detail) => write!(formatter, "{}: {detail}.", self.claim),
            None => write!(formatter, "{}.", self.claim),
        }
    }
}

/// The kinds of error. In a variant, a win by its own rule counts as a mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ReasonKind {
    /// The opponent can now force mate.
    AllowsMate,
    /// The mover could have forced mate.
    MissesMate,
    /// The opponent wins a piece or pawn by taking it at once.
    HangsPiece,
    /// The opponent wins material with a fork.
    Fork,
    /// The opponent wins material with a pin.
    Pin,
    /// The opponent wins material with a skewer.
    Skewer,
    /// The opponent wins material with a discovered attack.
    DiscoveredAttack,
    /// The opponent wins material in some other way.
    LosesMaterial,
    /// The mover could have won material, or promoted a pawn.
    MissesMaterial,
    /// The opponent promotes a pawn, and gains by it.
    AllowsPromotion,
    /// The move stalemates, or lets the opponent be stalemated.
    Stalemate,
    /// A won ending is won no more.
    ThrowsAwayWin,
    /// None of the others holds.
    Worsens,
}

impl ReasonKind {
    /// A name for programs, which never changes: `allows-mate`.
    pub fn name(self) -> &'static str {
        self.describe().0
    }

    /// A heading for people: `Allowing mate`.
    pub fn title(self) -> &'static str {
        self.describe().1
    }

    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::AllowsMate => ("allows-mate", "Allowing mate"),
            Self::MissesMate => ("misses-mate", "Missing mate"),
            Self::HangsPiece => ("hangs-piece", "Leaving something to be taken"),
            Self::Fork => ("fork", "Allowing a fork"),
            Self::Pin => ("pin", "Losing material to a pin"),
            Self::Skewer => ("skewer", "Allowing a skewer"),
            Self::DiscoveredAttack => ("discovered-attack", "Allowing a discovered attack"),
            Self::LosesMaterial => ("loses-material", "Losing material in a longer line"),
            Self::MissesMaterial => ("misses-material", "Missing a win of material"),
            Self::AllowsPromotion => ("allows-promotion", "Allowing a pawn to promote"),
            Self::Stalemate => ("stalemate", "Giving stalemate"),
            Self::ThrowsAwayWin => ("throws-away-win", "Throwing away a won ending"),
            Self::Worsens => ("worsens", "Making the position worse"),
        }
    }
}
