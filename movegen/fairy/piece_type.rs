//! A type of piece: what it is called, how it moves and what it is worth.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::betza::Movement;
use super::named::{KNOWN, NAMED};
use super::reach::Reach;
use super::recipe::{Ingredient, Role};
use super::step::{Gait, Step};
use crate::movegen::exchange::VALUES;
use crate::movegen::{Bitboard, Color, File, PieceKind, Rank, Square};

/// A type of piece in some variant, whichever side it belongs to. It displays as its name.
///
/// ```
/// use lucena::movegen::{Catalogue, Position, Square};
///
/// let position = Position::start(Catalogue::default().find("almost")?);
/// let piece = position.piece_type_at(Square::D1).expect("a piece stands there");
/// assert_eq!((piece.letter(), piece.name(), piece.orthodox()), ('C', "chancellor", None));
/// assert_eq!(piece.description(), "moves as a rook or as a knight");
/// # Ok::<(), lucena::movegen::UnknownVariant>(())
/// ```
#[derive(Clone, Copy)]
pub struct PieceType(&'static Description);

struct Description {
    letter: char,
    name: String,
    betza: String,
    value: i32,
    orthodox: Option<PieceKind>,
    movement: Movement,
    /// By colour.
    moves: [Reach; 2],
    captures: [Reach; 2],
}

impl PieceType {
    /// It is never freed. Definitions are interned, so that happens once for each.
    pub(super) fn new(ingredient: &Ingredient) -> Self {
        let &Ingredient { role, letter, ref movement, .. } = ingredient;
        let moves_like = |betza| Movement::parse(betza).is_ok_and(|known| known.is_like(movement));
        let kind = match role {
            Role::PAWN => Some(PieceKind::Pawn),
            Role::King => moves_like("K").then_some(PieceKind::King),
            _ => {
                PieceKind::ALL[1..5].iter().copied().find(|kind| moves_like(NAMED[kind.index()].2))
            }
        };
        let name = match role {
            Role::Named(index) => NAMED[index].1.to_owned(),
            Role::King => "king".to_owned(),
            Role::Custom(_) => {
                let mut known =
                    NAMED[1..].iter().map(|&(_, name, betza)| (name, betza)).chain(KNOWN);
                let found = known.find(|&(_, betza)| moves_like(betza));
                found.map_or_else(|| format!("{letter} piece"), |(name, _)| name.to_owned())
            }
        };
        let value = match (role, ingredient.value) {
            (Role::King, _) => 0,
            (Role::PAWN, Some(stated)) => stated * VALUES[PieceKind::Pawn.index()] / STATED_PAWN,
            (_, Some(stated)) => stated * VALUES[PieceKind::Rook.index()] / STATED_ROOK,
            (_, None) => kind.map_or_else(|| worth(movement), |kind| VALUES[kind.index()]),
        };
        Self(Box::leak(Box::new(Description {
            letter,
            name,
            betza: ingredient.betza.clone(),
            value,
            orthodox: kind.filter(|kind| kind.to_char() == letter),
            moves: Color::ALL.map(|color| Reach::new(&movement.moves, color)),
            captures: Color::ALL.map(|color| Reach::new(&movement.captures, color)),
            movement: movement.clone(),
        })))
    }

    /// Its letter in FEN and SAN, in upper case.
    #[inline]
    pub fn letter(self) -> char {
        self.0.letter
    }

    /// `amazon`, or `X piece` for one whose moves have no common name.
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    /// Its moves in Betza's notation. A pawn's special moves and castling are not included.
    pub fn betza(self) -> &'static str {
        &self.0.betza
    }

    /// Its worth in centipawns: as the variant states it, or else judged by its reach. A king has none.
    #[inline]
    pub fn value(self) -> i32 {
        self.0.value
    }

    /// Its worth in whole pawns, on the scale of 1, 3, 3, 5 and 9 by which players count.
    pub fn points(self) -> i32 {
        (self.value() * 9 + 500) / 1000
    }

    /// Its name after `a` or `an`.
    pub fn with_article(self) -> String {
        // A capital is a letter, which is spoken by its own name.
        let starts_with_vowel = self.name().starts_with(|first| "aeioAEFHILMNORSX".contains(first));
        format!("{} {self}", if starts_with_vowel { "an" } else { "a" })
    }

    /// The piece of standard chess that has this letter and these moves, if there is one.
    #[inline]
    pub fn orthodox(self) -> Option<PieceKind> {
        self.0.orthodox
    }

    /// The squares to which it moves if they are empty.
    #[inline]
    pub fn moves(self, color: Color, from: Square, occupied: Bitboard) -> Bitboard {
        self.reach(color, false).from(from, occupied)
    }

    /// The squares on which it captures if an enemy stands there.
    #[inline]
    pub fn attacks(self, color: Color, from: Square, occupied: Bitboard) -> Bitboard {
        self.reach(color, true).from(from, occupied)
    }

    /// How it moves, in words that follow its name: `moves as a knight, and captures as a bishop`.
    pub fn description(self) -> String {
        self.0.movement.in_words()
    }

    /// Eight lines that show White's piece on d4, and a ninth that explains their marks.
    ///
    /// It is meant for people, and its look may change between releases.
    pub fn diagram(self) -> String {
        let (from, hops) = (Square::D4, self.hops());
        let hurdles = [Square::D6, Square::E4, Square::F6, Square::C3].into_iter().filter(|_| hops);
        let hurdles: Bitboard = hurdles.collect();
        let moves = self.moves(Color::White, from, hurdles);
        let attacks = self.attacks(Color::White, from, hurdles);
        let mark = |square| match (moves.contains(square), attacks.contains(square)) {
            _ if square == from => self.letter(),
            _ if hurdles.contains(square) => '#',
            (true, true) => '*',
            (true, false) => 'o',
            (false, true) => 'x',
            (false, false) => '.',
        };
        let rows = Rank::ALL.into_iter().rev();
        let board: String = rows
            .map(|rank| {
                File::ALL.map(|file| mark(Square::new(file, rank)).to_string()).join(" ") + "\n"
            })
            .collect();
        let legend = ["* moves or captures", "o moves", "x captures", "# another piece"];
        let used: Vec<_> = legend.into_iter().filter(|entry| board.contains(&entry[..1])).collect();
        board + &used.join(", ")
    }

    #[inline]
    pub(in crate::movegen) fn reach(self, color: Color, captures: bool) -> &'static Reach {
        &(if captures { &self.0.captures } else { &self.0.moves })[color.index()]
    }

    pub(super) fn hops(self) -> bool {
        self.0.movement.steps().any(Step::hops)
    }

    /// Whether it might attack an enemy of its own type that does not attack it in return.
    pub(super) fn attacks_one_way(self) -> bool {
        self.0.movement.captures.iter().any(|step| !matches!(step.gait, Gait::Ride(_)))
    }

    pub(super) fn is_lopsided(self) -> bool {
        self.0.movement.is_lopsided()
    }

    fn identity(self) -> (char, &'static str, &'static str, i32) {
        (self.letter(), self.name(), self.betza(), self.value())
    }
}

/// What `pieceValueMg` takes a pawn and a rook to be worth.
const STATED_PAWN: i32 = 126;
const STATED_ROOK: i32 = 1276;

/// Centipawns for a piece's average reach, on a curve that passes near the four usual officers.
fn worth(movement: &Movement) -> i32 {
    // A piece that only walks is slow to arrive, however many squares it sees.
    let speed =
        |step: &Step| if step.is_adjacent() && step.gait == Gait::Ride(1) { 0.8 } else { 1.0 };
    let mobility =
        |steps: &[Step]| steps.iter().map(|step| step.mobility() * speed(step)).sum::<f64>();
    let squares = (mobility(&movement.moves) + 2.0 * mobility(&movement.captures)) / 3.0;
    (55.0 * squares + 1.2 * squares * squares) as i32
}

impl PartialEq for PieceType {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for PieceType {}

impl Hash for PieceType {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl fmt::Display for PieceType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for PieceType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "PieceType({}:{})", self.letter(), self.betza())
    }
}
