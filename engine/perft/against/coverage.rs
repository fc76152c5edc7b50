//! Which rules a comparison has put to the test. Counts that agree say nothing of the others.

use std::io::{self, Write};

use lucena::internals::text::listed;
use lucena::movegen::{
    Bitboard, File, Move, MoveError, PieceKind, Position, Rank, Rules, Square, Variant, attacks,
};

use super::question::Path;

const LINE_WIDTH: usize = 80;

/// For whom something is untested, by whether White and Black met with it.
const LACKING: [(&str, [bool; 2]); 3] =
    [("either colour", [false, false]), ("White", [false, true]), ("Black", [true, false])];

/// Something that a generator must get right in a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Capture,
    DoublePush,
    Promotion,
    CapturingPromotion,
    EnPassant,
    EnPassantOutOfCheck,
    EnPassantExposingKing,
    ShortCastling,
    LongCastling,
    CastlingOutOfCheck,
    CastlingThroughCheck,
    CastlingIntoCheck,
    CastlingRightLost,
    Pin,
    Check,
    DoubleCheck,
    Checkmate,
    Stalemate,
    VariantWin,
}

const RULES: [(Rule, &str); 19] = [
    (Rule::Capture, "captures"),
    (Rule::DoublePush, "double pawn pushes"),
    (Rule::Promotion, "promotions to each piece"),
    (Rule::CapturingPromotion, "promotions that capture"),
    (Rule::EnPassant, "en passant"),
    (Rule::EnPassantOutOfCheck, "en passant that answers a check"),
    (Rule::EnPassantExposingKing, "en passant that would expose the king"),
    (Rule::ShortCastling, "short castling"),
    (Rule::LongCastling, "long castling"),
    (Rule::CastlingOutOfCheck, "castling forbidden in check"),
    (Rule::CastlingThroughCheck, "castling forbidden through check"),
    (Rule::CastlingIntoCheck, "castling forbidden into check"),
    (Rule::CastlingRightLost, "castling forbidden by an earlier move"),
    (Rule::Pin, "pinned pieces"),
    (Rule::Check, "answers to check"),
    (Rule::DoubleCheck, "double check"),
    (Rule::Checkmate, "checkmate"),
    (Rule::Stalemate, "stalemate"),
    (Rule::VariantWin, "the variant's own win"),
];

impl Rule {
    fn applies(self, start: &Position) -> bool {
        match self {
            Self::ShortCastling
            | Self::LongCastling
            | Self::CastlingOutOfCheck
            | Self::CastlingThroughCheck
            | Self::CastlingIntoCheck
            | Self::CastlingRightLost => start.castling_rooks().any(),
            Self::VariantWin => {
                matches!(start.variant().rules(), Rules::ThreeCheck | Rules::KingOfTheHill)
            }
            _ => true,
        }
    }

    /// The one that forbids castling with `rook`, given that an attack does.
    pub fn against_castling(position: &Position, rook: Square) -> Self {
        let side = position.side_to_move();
        let king = position.king(side);
        let destination = Square::new(if rook > king { File::G } else { File::C }, king.rank());
        let attackers = position.attackers(destination, position.occupied() - king - rook);
        if position.is_check() {
            Self::CastlingOutOfCheck
        } else if (attackers & position.by_color(!side)).any() {
            Self::CastlingIntoCheck
        } else {
            Self::CastlingThroughCheck
        }
    }
}

/// What one side has met with while it was to move.
#[derive(Clone, Copy, Default)]
struct Met {
    /// A bit for each rule.
    rules: u32,
    /// A bit for the letter of each piece that could move.
    pieces: u32,
}

impl Met {
    fn note(&mut self, rule: Rule, holds: bool) {
        self.rules |= u32::from(holds) << rule as u32;
    }

    fn has(self, rule: Rule) -> bool {
        self.rules >> rule as u32 & 1 == 1
    }

    fn note_moves(&mut self, position: &Position, moves: &[Move]) {
        let pawns = position.by_kind(PieceKind::Pawn);
        let mut movers = Bitboard::EMPTY;
        for &chess_move in moves {
            let (from, to) = (chess_move.from(), chess_move.to());
            let promotes = chess_move.promotion().is_some();
            movers |= from;
            self.note(Rule::Capture, chess_move.is_capture());
            self.note(Rule::DoublePush, pawns.contains(from) && from.distance(to) == 2);
            self.note(Rule::Promotion, promotes);
            self.note(Rule::CapturingPromotion, promotes && chess_move.is_capture());
            self.note(Rule::EnPassant, chess_move.is_en_passant());
            self.note(Rule::EnPassantOutOfCheck, chess_move.is_en_passant() && position.is_check());
            self.note(Rule::ShortCastling, chess_move.is_castling() && to > from);
            self.note(Rule::LongCastling, chess_move.is_castling() && to < from);
        }
        for letter in movers.into_iter().filter_map(|square| position.letter_at(square)) {
            self.pieces |= bit_of(letter);
        }
    }

    fn note_threats(&mut self, position: &Position, moves: &[Move]) {
        let side = position.side_to_move();
        let in_check = position.is_check();
        self.note(Rule::Pin, (position.pinned() & position.by_color(side)).any());
        self.note(Rule::Check, in_check && !moves.is_empty());
        self.note(Rule::DoubleCheck, position.checkers().has_several());
        self.note(Rule::Checkmate, in_check && moves.is_empty());
        self.note(Rule::Stalemate, !in_check && moves.is_empty());
        if let Some(skipped) = position.skipped_square().filter(|_| !in_check) {
            let capturers = attacks::pawn(!side, skipped) & position.pieces(side, PieceKind::Pawn);
            let legal = moves.iter().filter(|chess_move| chess_move.is_en_passant()).count();
            self.note(Rule::EnPassantExposingKing, legal < capturers.count() as usize);
        }
    }

    /// `start` is where the moves that led here began.
    fn note_forbidden_castling(&mut self, position: &Position, start: &Position) {
        let side = position.side_to_move();
        let king = position.king(side);
        let at_home = start.castling_rooks()
            & position.pieces(side, PieceKind::Rook)
            & Bitboard::rank(Rank::First.relative_to(side));
        for rook in at_home {
            if king != start.king(side)
                || (attacks::between(king, rook) & position.occupied()).any()
            {
                continue;
            }
            match position.check_move(king, rook, None) {
                Err(MoveError::CastlingThroughCheck) => {
                    self.note(Rule::against_castling(position, rook), true);
                }
                Err(MoveError::NoCastlingRight) if !self.has(Rule::CastlingRightLost) => {
                    let with_right = position.to_builder().castling_rooks(rook).build();
                    let is_allowed =
                        |position: Position| position.check_move(king, rook, None).is_ok();
                    self.note(Rule::CastlingRightLost, with_right.is_ok_and(is_allowed));
                }
                _ => {}
            }
        }
    }
}

fn bit_of(letter: char) -> u32 {
    1 << (u32::from(letter) % 32)
}

pub struct Coverage {
    /// The variant's own start, which shows what pieces and rules it has.
    variant_start: Position,
    /// By colour.
    met: [Met; 2],
}

impl Coverage {
    pub fn new(variant: Variant) -> Self {
        Self { variant_start: Position::start(variant), met: Default::default() }
    }

    pub fn is_complete(&self) -> bool {
        LACKING.iter().all(|&(_, colors)| self.met_by(colors).is_empty())
    }

    /// Adds every position whose moves a count of this depth needs.
    pub fn add(&mut self, path: &Path, depth: u32) {
        self.walk(&mut path.end.clone(), &path.start, depth);
    }

    fn walk(&mut self, position: &mut Position, start: &Position, depth: u32) {
        if let Some(winner) = position.variant_winner() {
            return self.met[winner.index()].note(Rule::VariantWin, true);
        }
        let moves = position.legal_moves();
        let met = &mut self.met[position.side_to_move().index()];
        met.note_moves(position, &moves);
        met.note_threats(position, &moves);
        met.note_forbidden_castling(position, start);
        if depth > 1 {
            for &chess_move in &moves {
                let undo = position.make(chess_move);
                self.walk(position, start, depth - 1);
                position.unmake(&undo);
            }
        }
    }

    /// The names of the pieces' moves and the rules that just these colours met with.
    fn met_by(&self, colors: [bool; 2]) -> Vec<String> {
        let start = &self.variant_start;
        let pieces = start.variant().piece_types().iter();
        let pieces = pieces
            .filter(|piece| self.met.map(|met| met.pieces & bit_of(piece.letter()) != 0) == colors)
            .map(|piece| format!("{piece} moves"));
        let rules = RULES
            .iter()
            .filter(|&&(rule, _)| {
                rule.applies(start) && self.met.map(|met| met.has(rule)) == colors
            })
            .map(|(_, name)| name.to_string());
        pieces.chain(rules).collect()
    }

    pub fn print_covered(&self, output: &mut impl Write) -> io::Result<()> {
        print_list("Covered, for both colours", &self.met_by([true; 2]), output)
    }

    pub fn print_lacking(&self, output: &mut impl Write) -> io::Result<()> {
        LACKING.iter().try_for_each(|&(whom, colors)| {
            print_list(&format!("Not tested for {whom}"), &self.met_by(colors), output)
        })
    }
}

fn print_list(heading: &str, names: &[String], output: &mut impl Write) -> io::Result<()> {
    if names.is_empty() {
        return Ok(());
    }
    let sentence = format!("{heading}: {}.", listed(names, "and"));
    writeln!(output, "\n{}", textwrap::fill(&sentence, LINE_WIDTH))
}
