//! The pieces that have names.

/// The key of each piece that `variants.ini` knows by name, our word for it, and its moves.
///
/// The first five are in the order of `PieceKind`. A section's pieces are defined in this order,
/// then its custom pieces, and then its king.
pub const NAMED: [(&str, &str, &str); 35] = [
    ("pawn", "pawn", "fmWfcF"),
    ("knight", "knight", "N"),
    ("bishop", "bishop", "B"),
    ("rook", "rook", "R"),
    ("queen", "queen", "Q"),
    ("fers", "fers", "F"),
    ("alfil", "alfil", "A"),
    ("fersAlfil", "fers-alfil", "FA"),
    ("silver", "silver general", "FfW"),
    ("aiwok", "ai-wok", "RNF"),
    ("bers", "bers", "RF"),
    ("archbishop", "archbishop", "BN"),
    ("chancellor", "chancellor", "RN"),
    ("amazon", "amazon", "QN"),
    ("knibis", "knibis", "mNcB"),
    ("biskni", "biskni", "mBcN"),
    ("kniroo", "kniroo", "mNcR"),
    ("rookni", "rookni", "mRcN"),
    ("shogiPawn", "shogi pawn", "fW"),
    ("lance", "lance", "fR"),
    ("shogiKnight", "shogi knight", "fN"),
    ("gold", "gold general", "WfF"),
    ("dragonHorse", "dragon horse", "BW"),
    ("clobber", "clobber", "cW"),
    ("breakthrough", "breakthrough piece", "fmWfF"),
    ("immobile", "immobile piece", ""),
    ("cannon", "cannon", "mRcpR"),
    ("soldier", "soldier", "fsW"),
    ("horse", "horse", "nN"),
    ("elephant", "elephant", "nA"),
    ("janggiElephant", "janggi elephant", "nZ"),
    ("banner", "banner", "RcpRnN"),
    ("wazir", "wazir", "W"),
    ("commoner", "commoner", "K"),
    ("centaur", "centaur", "KN"),
];

/// What else a custom piece is called, if it moves like this.
pub const KNOWN: [(&str, &str); 7] = [
    ("nightrider", "NN"),
    ("grasshopper", "gQ"),
    ("camel", "C"),
    ("zebra", "Z"),
    ("dabbaba", "D"),
    ("gnu", "NC"),
    ("squirrel", "NAD"),
];
