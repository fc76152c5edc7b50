//! Why a move is an error.

use std::fmt;

/// Why a move is an error. It displays as one sentence: `Leaves the knight on f6 to be taken.`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    kind: ReasonKind,
    claim: String,
    /// A clause that names the move and the pieces of a tactic.
    detail: Option<String>,
    /// The claim without its squares, where they would give the better move away.
    hint: Option<String>,
}

impl Reason {
    pub(super) fn new(kind: ReasonKind, claim: impl Into<String>) -> Self {
        Self { kind, claim: claim.into(), detail: None, hint: None }
    }

    pub(super) fn with_detail(self, detail: Option<String>) -> Self {
        Self { detail, ..self }
    }

    pub(super) fn with_hint(self, hint: Option<String>) -> Self {
        Self { hint, ..self }
    }

    /// The same for someone who is still looking for the better move.
    pub fn without_spoiler(self) -> Self {
        if !self.is_missed() {
            return self;
        }
        Self { claim: self.hint.unwrap_or(self.claim), detail: None, hint: None, ..self }
    }

    /// Whether it is about the better line.
    pub(super) fn is_missed(&self) -> bool {
        self.claim.starts_with("Misses")
    }

    pub(super) fn and_misses(self, mate: &str) -> Self {
        Self { claim: format!("{}, and misses {mate}", self.claim), ..self }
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
    /// The opponent wins a piece that has no safe square.
    TrappedPiece,
    /// The opponent wins material with a forcing move before an expected capture.
    InBetweenMove,
    /// The opponent wins material in some other way.
    LosesMaterial,
    /// The mover could have won material, or promoted a pawn.
    MissesMaterial,
    /// The opponent promotes a pawn, and gains by it.
    AllowsPromotion,
    /// A stalemate is given, allowed or missed.
    Stalemate,
    /// A draw by repetition or perpetual check is allowed or missed.
    Repetition,
    /// A draw by the fifty-move rule is allowed or missed.
    FiftyMoves,
    // The kinds above are tactical, and those below are not.
    /// A pawn leaves the king's shelter, and an attack follows.
    ExposesKing,
    /// An attack on the king is allowed or missed.
    KingAttack,
    /// The right to castle is lost, or could have been taken away.
    Castling,
    /// Pawns are doubled, or the opponent's could have been.
    WeakPawns,
    /// A passed pawn, or its advance, is allowed or missed.
    PassedPawn,
    /// A trade of queens, of a bishop of the pair, or into a decided ending, is allowed or missed.
    Trade,
    /// The entry of a rook, a knight or a king is allowed or missed.
    Invasion,
    /// A piece goes where it is chased away with gain of time.
    Tempo,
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

    /// Whether it is mate, material or a draw by rule, which a line proves, and not a judgement.
    pub(super) fn is_tactical(self) -> bool {
        self < Self::ExposesKing
    }

    /// Whether it says what the defender has to concede. Mates and draws are proved by their score,
    /// and an attack is no less one for having several answers.
    pub(super) fn is_concession(self) -> bool {
        (Self::HangsPiece..=Self::AllowsPromotion).contains(&self)
            || (Self::Castling..=Self::Trade).contains(&self)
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
            Self::TrappedPiece => ("trapped-piece", "Getting a piece trapped"),
            Self::InBetweenMove => ("in-between-move", "Allowing an in-between move"),
            Self::LosesMaterial => ("loses-material", "Losing material in a longer line"),
            Self::MissesMaterial => ("misses-material", "Missing a win of material"),
            Self::AllowsPromotion => ("allows-promotion", "Allowing a pawn to promote"),
            Self::Stalemate => ("stalemate", "Overlooking stalemate"),
            Self::Repetition => ("repetition", "Overlooking a repetition"),
            Self::FiftyMoves => ("fifty-moves", "Overlooking the fifty-move rule"),
            Self::ExposesKing => ("exposes-king", "Exposing the king"),
            Self::KingAttack => ("king-attack", "Overlooking an attack on a king"),
            Self::Castling => ("castling", "Neglecting the right to castle"),
            Self::WeakPawns => ("weak-pawns", "Overlooking doubled pawns"),
            Self::PassedPawn => ("passed-pawn", "Underrating a passed pawn"),
            Self::Trade => ("trade", "Misjudging a trade"),
            Self::Invasion => ("invasion", "Overlooking a piece's entry"),
            Self::Tempo => ("tempo", "Losing time"),
            Self::ThrowsAwayWin => ("throws-away-win", "Throwing away a won ending"),
            Self::Worsens => ("worsens", "Making the position worse"),
        }
    }
}
