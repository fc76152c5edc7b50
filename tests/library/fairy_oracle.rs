//! Fairy variants against pyffish, in seeded random games.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::{env, fs};

use lucena::movegen::perft::Perft;
use lucena::movegen::{Catalogue, Position, Rules, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::oracle;

/// Some positions of a random game that likes captures and pawn moves, and so reaches promotions.
fn random_positions(variant: Variant, random: &mut Xoshiro256PlusPlus) -> Vec<Position> {
    let mut position = Position::start(variant);
    let mut positions = vec![position.clone()];
    for _ in 0..160 {
        let moves = position.legal_moves();
        let is_special = moves.iter().any(|legal| legal.is_castling() || legal.is_en_passant());
        let is_rare = is_special
            || position.is_check()
            || moves.iter().any(|legal| legal.promotion().is_some());
        if random.random_ratio(if is_rare { 6 } else { 1 }, 40) {
            positions.push(position.clone());
        }
        let weight = |&legal: &_| if position.after(legal).halfmove_clock() == 0 { 4 } else { 1 };
        let Ok(&chosen) = moves.choose_weighted(random, weight) else { break };
        position.make(chosen);
    }
    positions
}

/// A line for the oracle, and the answer that we expect.
fn question(
    position: &Position,
    is_thorough: bool,
    random: &mut Xoshiro256PlusPlus,
) -> [String; 2] {
    let counts = Perft::new().divide(position, 2).unwrap();
    let followed: Vec<_> =
        counts.sample(random, if is_thorough { counts.len() } else { 1 }).collect();
    let asked: Vec<_> = followed.iter().map(|&&(first, _)| position.uci(first)).collect();
    let start = Position::start(position.variant()).to_string();
    let mut answer: Vec<_> = start.split(' ').take(1).map(str::to_owned).collect();
    answer.extend(counts.iter().map(|&(first, _)| position.uci(first)));
    answer
        .extend(followed.iter().map(|&&(first, count)| format!("{}:{count}", position.san(first))));
    [format!("{};{position};{}", position.variant(), asked.join(" ")), answer.join(" ")]
}

/// Plays a game of each variant of a file. In each position that it picks, it compares the moves,
/// and SAN and the replies for one of them. In one position it does that for all: perft to depth 2.
fn compare(file: &str, variants: &[Variant], random: &mut Xoshiro256PlusPlus) {
    let mut questions = Vec::new();
    for &variant in variants.iter().filter(|variant| variant.rules() == Rules::Fairy) {
        let positions = random_positions(variant, random);
        for (index, position) in positions.iter().enumerate() {
            questions.push((variant, question(position, index == positions.len() / 2, random)));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let paths = ["variants.ini", "positions"].map(|name| folder.path().join(name));
    fs::write(&paths[0], file).unwrap();
    fs::write(
        &paths[1],
        questions.iter().map(|(_, [line, _])| format!("{line}\n")).collect::<String>(),
    )
    .unwrap();
    let answers = oracle("fairy.py", paths);

    assert_eq!(answers.lines().count(), questions.len());
    let mut differences = String::new();
    for ((variant, [line, ours]), theirs) in questions.iter().zip(answers.lines()) {
        if ours != theirs {
            let [ours, theirs] =
                [ours, theirs].map(|answer| answer.split(' ').collect::<BTreeSet<_>>());
            let (pieces, ours, theirs) = (variant.piece_types(), &ours - &theirs, &theirs - &ours);
            writeln!(differences, "{pieces:?} {line}: ours {ours:?}, theirs {theirs:?}").unwrap();
        }
    }
    assert!(differences.is_empty(), "of {} positions:\n{differences}", questions.len());
}

/// `LUCENA_FAIRY_SEED` asks for other games and other pieces.
fn generator() -> Xoshiro256PlusPlus {
    let seed = env::var("LUCENA_FAIRY_SEED").map_or(1, |seed| seed.parse().unwrap());
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

#[test]
#[ignore = "needs pyffish"]
fn built_in_variants_agree_with_pyffish() {
    compare("", Catalogue::default().variants(), &mut generator());
}

/// Terms from different rows share no square. Fairy-Stockfish confuses two riders on one line.
fn random_piece(random: &mut Xoshiro256PlusPlus) -> String {
    const ROWS: [&[&str]; 4] = [
        &["W", "R", "WW", "R2", "W3", "pR", "gR", "D", "nD", "H"],
        &["F", "B", "B2", "F4", "pB", "gB", "A", "nA", "G"],
        &["N", "NN", "N2", "nN"],
        &["C", "L", "Z", "nZ"],
    ];
    const DIRECTIONS: [&str; 15] =
        ["f", "b", "l", "r", "v", "s", "fs", "lf", "br", "rv", "fh", "lh", "hr", "hl", "ffbs"];
    let count = random.random_range(1..=3);
    let mut piece = String::new();
    for row in ROWS.sample(random, count) {
        piece += ["", "", "m", "c"].choose(random).unwrap();
        piece += DIRECTIONS.choose(random).filter(|_| random.random_ratio(1, 3)).unwrap_or(&"");
        piece += row.choose(random).unwrap();
    }
    piece
}

#[test]
#[ignore = "needs pyffish"]
fn randomly_made_pieces_agree_with_pyffish() {
    let random = &mut generator();
    let mut file = String::new();
    for number in 0..16 {
        let [first, second, third] = [(); 3].map(|()| random_piece(random));
        let king = ["K", "K", "K", "N", "KN", "WD", "FfW", "mKcN"].choose(random).unwrap();
        writeln!(
            file,
            "[random{number}:chess]\nking = k:{king}\ncustomPiece1 = a:{first}\n\
             customPiece2 = x:{second}\ncustomPiece3 = o:{third}\npromotionPieceTypes = qraxo\n\
             startFen = r3k2r/ppxaoppp/1bppp1n1/8/8/1N1PPPB1/PPPOAXPP/R3K2R w KQkq - 0 1"
        )
        .unwrap();
    }
    let mut catalogue = Catalogue::default();
    let built_in = catalogue.variants().len();
    // A new piece may happen to give check in the starting position.
    assert!(catalogue.load(&file).iter().all(|section| section.reason.contains("in check")));
    assert!(catalogue.variants().len() > built_in + 8);
    compare(&file, &catalogue.variants()[built_in..], random);
}

/// Some named pieces have a rule beyond their moves, which shows only beside others of their kind.
#[test]
#[ignore = "needs pyffish"]
fn every_named_piece_agrees_with_pyffish_or_is_refused() {
    const KEYS: &str = "fers alfil fersAlfil silver aiwok bers archbishop chancellor amazon knibis \
        biskni kniroo rookni shogiPawn lance shogiKnight gold dragonHorse clobber breakthrough \
        immobile cannon janggiCannon soldier horse elephant janggiElephant banner wazir commoner \
        centaur";
    let start = "rxbqkbxr/pp1xx1pp/2pppp2/x7/7X/2PPPP2/PP1XX1PP/RXBQKBXR w KQkq - 0 1";
    let section = |key| format!("[with-{key}:chess]\n{key} = x\nstartFen = {start}\n");
    let file: String = KEYS.split(' ').map(section).collect();
    let mut catalogue = Catalogue::default();
    let built_in = catalogue.variants().len();
    let left_out: Vec<_> = catalogue.load(&file).into_iter().map(|section| section.name).collect();
    assert_eq!(left_out, ["with-janggiCannon"]);
    compare(&file, &catalogue.variants()[built_in..], &mut generator());
}

#[test]
#[ignore = "needs pyffish"]
fn sections_inherit_as_they_do_in_pyffish() {
    let mut file = "\
[again:chess]
knight = n
[renamed:chess]
amazon = q
queen = z
startFen = rnbqkbzr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBZR w KQkq - 0 1
[child:nightrider]
customPiece1 = n:NW
[grandchild:child]
castling = false
doubleStep = false
promotionPieceTypesBlack = n
[otherrook:chess]
customPiece1 = r:RF
[olderkey:chess]
bers = r
castlingRookPiece = r
[five:chess]
archbishop = a
chancellor = c
promotionPieceTypes = qacbn
startFen = r3k2r/pPp2pPp/8/8/8/8/PpP2PpP/R3K2R w KQkq - 0 1
[orphan]
pawn = p
knight = n
bishop = b
rook = r
queen = q
king = k
[zoo:chess]
cannon = c
horse = h
elephant = e
banner = z
startFen = rhczkehr/pppppppp/8/8/8/8/PPPPPPPP/RHCZKEHR w KQkq - 0 1
[generals:chess]
silver = s
gold = g
shogiKnight = h
soldier = o
startFen = rhsgkohr/pppppppp/8/8/8/8/PPPPPPPP/RHSGKOHR w KQkq - 0 1
"
    .to_owned();
    let mut catalogue = Catalogue::default();
    let built_in = catalogue.variants().len();
    assert_eq!(catalogue.load(&file), []);
    // Whatever is accepted of another file, such as Fairy-Stockfish's own, must agree too.
    if let Some(path) = env::var_os("LUCENA_VARIANT_FILE") {
        let other = fs::read_to_string(path).unwrap();
        catalogue.load(&other);
        file += &other;
    }
    compare(&file, &catalogue.variants()[built_in..], &mut generator());
}
