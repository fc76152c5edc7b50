//! Fairy variants: their files, their notation, and what must hold in any of their positions.

use lucena::game::pgn::{Reader, Record};
use lucena::movegen::perft::Perft;
use lucena::movegen::{Catalogue, Color, Position, Rules, Square, Variant};
use lucena::search::{Control, Limits, Searcher};
use proptest::prelude::*;

use crate::support::{games, positions_of, seeded};

const ZOO: &str =
    "cannon = c; horse = h; customPiece1 = x:hrNfF; customPiece2 = o:gRnD; king = k:KD
    promotionPieceTypesWhite = rchxo; promotionPieceTypesBlack = qx
    startFen = r3k2r/pPhcxopp/2b5/8/8/2B5/PpHCXOPP/R3K2R w KQkq - 0 1";

fn built_in(name: &str) -> Variant {
    name.parse().unwrap()
}

fn read(variant: Variant, fen: &str) -> Position {
    Position::from_fen(fen, variant).unwrap()
}

fn starts() -> impl Strategy<Value = Position> {
    let mut variants = Catalogue::default().variants().to_vec();
    variants.retain(|variant| variant.rules() == Rules::Fairy);
    variants.extend([Variant::define("zoo:chess", ZOO).unwrap(); 5]);
    // The rook is not among five promotions, and only White castles.
    let keys =
        "archbishop = a; chancellor = c; promotionPieceTypes = qacbn; castlingRookPiecesBlack = -
        startFen = r3k2r/pPp2pPp/8/8/8/8/PpP2PpP/R3K2R w KQ - 0 1";
    variants.extend([Variant::define("zoo:chess", keys).unwrap(); 3]);
    prop::sample::select(variants).prop_map(Position::start)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn every_position_and_move_survives_its_notation(game in games(starts(), 120)) {
        for position in positions_of(game) {
            let copy = read(position.variant(), &position.to_string());
            prop_assert_eq!((copy.key(), copy.checkers()), (position.key(), position.checkers()));
            prop_assert_eq!(position.mirror().mirror().diagram(), position.diagram());
            prop_assert_eq!(&position.to_builder().build().unwrap(), &position);
            for legal in position.legal_moves() {
                let (san, uci) = (position.san(legal), position.uci(legal));
                prop_assert_eq!(position.parse_move(&san), Ok(legal), "{} {}", position, san);
                prop_assert_eq!(position.parse_move(&uci), Ok(legal), "{} {}", position, uci);
                prop_assert_eq!(position.parse_uci(&uci), Ok(legal), "{} {}", position, uci);
                let after = position.after(legal);
                prop_assert_eq!(position.gives_check(legal), after.is_check());
                let mover = position.side_to_move();
                let attackers = after.attackers(after.king(mover), after.occupied());
                prop_assert!((attackers & after.by_color(!mover)).is_empty());
            }
        }
    }

    #[test]
    fn of_all_bits_only_the_legal_moves_are_legal(game in games(starts(), 40)) {
        let position = game.position();
        let accepted = (0..=u16::MAX).filter_map(lucena::movegen::Move::from_bits).filter(|&any| position.is_legal(any));
        prop_assert_eq!(accepted.count(), position.legal_moves().len());
    }

    #[test]
    fn the_search_gives_a_legal_line(game in games(starts(), 80)) {
        let outcome = Searcher::new().search(&game, &Limits::nodes(2000), &Control::new(), |_| {});
        let mut position = game.position().clone();
        prop_assert_eq!(outcome.best_move.is_some(), position.has_legal_move());
        for &step in &outcome.lines[0].moves {
            prop_assert!(position.try_make(step).is_ok());
        }
    }

    #[test]
    fn a_game_opens_again_with_no_catalogue(game in games(starts(), 80)) {
        let moves: Vec<_> = game.plies().iter().filter_map(|ply| ply.chess_move()).collect();
        let record = Record::new(Position::start(game.position().variant()), moves).unwrap();
        let text = record.to_string();
        prop_assert_eq!(text.contains("[VariantDefinition "), text.contains("[Variant \"zoo\"]"));
        let again = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        prop_assert_eq!(again.end(), game.position());
    }

    #[test]
    fn no_text_upsets_the_reader(moves in "[a-zA-Z0-9é]{0,6}", junk in "\\PC{0,12}") {
        let text = format!("[a:chess]\ncustomPiece1 = n:{moves}\n[b:a]\npieceValueMg = {junk}\n[{junk}]");
        let mut catalogue = Catalogue::default();
        let before = catalogue.variants().len();
        let left_out = catalogue.load(&text).len();
        prop_assert_eq!(catalogue.variants().len() - before + left_out, 3);
    }
}

#[test]
fn a_section_that_needs_more_is_left_out_with_its_line_and_key() {
    let many = "fers = f\nalfil = a\nwazir = w\ngold = g\nsilver = s";
    for (body, line, reason) in [
        ("maxFile = j", 2, "maxFile: only 8 is supported"),
        ("doubleStep = true\npieceDrops = true", 3, "pieceDrops: only false is supported"),
        ("flagPiece = k", 2, "flagPiece: this key is not supported"),
        ("castling = no", 2, "castling: it must be true or false"),
        ("customPiece1 = p:fmWfceFifmnD", 2, "customPiece1: the modifier e is not supported"),
        ("customPiece1 = d:DD", 2, "customPiece1: D cannot ride"),
        ("customPiece1 = d:sfN", 2, "customPiece1: sf is not a direction of N"),
        ("customPiece1 = d:NN2", 2, "customPiece1: '2' stands where an atom"),
        ("customPiece1 = d:hN", 2, "customPiece1: h is not a direction of N"),
        ("janggiCannon = c", 2, "janggiCannon: it may not jump or capture its own kind"),
        ("king = -", 2, "king: each side must have a king"),
        ("promotionPieceTypes = qz", 2, "promotionPieceTypes: no piece has the letter 'z'"),
        (
            "fers = f\nwazir = w\npromotionPieceTypes = qrbnfw",
            4,
            "promotionPieceTypes: a pawn may have 5",
        ),
        (many, 6, "silver: there may be 8 types of piece"),
        ("queen = -", 1, "startFen: 'q' on rank 8 is neither a piece"),
        ("startFen = r2k3r/8/8/8/8/8/8/R2K3R w KQkq - 0 1", 2, "startFen: castling needs the king"),
    ] {
        let mut catalogue = Catalogue::default();
        let left_out = catalogue.load(&format!("[odd:chess]\n{body}\n[heir:odd]\n[fine:chess]"));
        assert_eq!((left_out.len(), left_out[0].line), (2, line), "{body}");
        assert!(left_out[0].reason.starts_with(reason), "{}", left_out[0]);
        assert_eq!(left_out[1].reason, format!("its parent odd: it is left out, for line {line}"));
        assert!(catalogue.find("odd").unwrap_err().to_string().contains(reason));
        assert!(catalogue.find("fine").is_ok());
    }
}

#[test]
fn an_untidy_file_gives_what_a_tidy_one_does() {
    let tidy = Variant::define("camels:chess", "customPiece1 = n:C").unwrap();
    let mut catalogue = Catalogue::default();
    let untidy = "\u{feff}; mine\r\n\r\n [ camels : chess ] # two\r\tcustomPiece1=N : C  # humps\r\nmaxFile = h";
    assert_eq!(catalogue.load(untidy), []);
    assert_eq!(catalogue.find("Camels"), Ok(tidy));
    assert_eq!(catalogue.load("[amazon:chess]\n[Standard:chess]\n[open:chess\n").len(), 3);
}

#[test]
fn refusals_use_the_name_of_the_piece() {
    const KNIGHTMATE_PIECES: &str = "the only pieces of this variant are P (pawn), B (bishop), \
                                     R (rook), Q (queen), M (commoner) and K (king)";
    let zoo = Variant::define("zoo:chess", ZOO).unwrap();
    for (variant, fen, text, refusal) in [
        (built_in("amazon"), "4k3/8/8/8/8/8/8/3AK3 w", "Ae5", "the amazon does not move that way"),
        (
            built_in("amazon"),
            "4k3/8/8/8/8/8/3P4/3AK3 w",
            "Ad4",
            "the path is blocked by the piece on d2",
        ),
        (
            built_in("amazon"),
            "4k3/P7/8/8/8/8/8/4K3 w",
            "a8",
            "a promotion piece is needed: add A, R, B or N",
        ),
        (
            built_in("almost"),
            "4k3/8/8/8/8/8/8/4K3 w",
            "Cd4",
            "you have no chancellor that could make that move",
        ),
        (built_in("knightmate"), "4k3/8/8/8/8/8/8/4K3 w", "Ke2", "the king does not move that way"),
        (
            built_in("newzealand"),
            "4k3/8/p7/8/8/8/8/R3K3 w",
            "Rxa6",
            "the rookni does not capture that way",
        ),
        (built_in("nightrider"), "4k3/8/8/4n3/8/3B4/8/2K5 w", "Be2", "your king would be in check"),
        (
            built_in("grasshopper"),
            "4k3/8/8/8/8/8/8/G3K3 w",
            "Ga3",
            "the grasshopper does not move that way",
        ),
        (built_in("grasshopper"), "4k3/8/8/8/8/8/P7/4K3 w", "a4", "a pawn does not move that way"),
        (zoo, "4k3/8/8/8/8/8/1P6/1H2K3 w", "Hc3", "the path is blocked by the piece on b2"),
        (zoo, "4k3/8/8/8/8/8/8/X3K3 w", "Xa2", "the X piece does not move that way"),
        (built_in("knightmate"), "4k3/8/8/8/8/8/8/4K1M1 w", "Nf3", KNIGHTMATE_PIECES),
        (built_in("knightmate"), "4k3/P7/8/8/8/8/8/4K3 w", "a8=N", KNIGHTMATE_PIECES),
    ] {
        let error = read(variant, fen).parse_move(text).unwrap_err();
        assert_eq!(error.to_string(), refusal, "{fen}");
    }
}

#[test]
fn a_letter_that_is_also_a_file_is_told_by_its_case() {
    let position = read(built_in("amazon"), "4k3/8/8/8/1p6/P7/8/1A2K3 w");
    let from = |text| position.parse_move(text).unwrap().from();
    assert_eq!(["axb4", "Axb4", "aa2"].map(from), [Square::A3, Square::B1, Square::B1]);
}

#[test]
fn a_piece_of_any_letter_survives_pgn() {
    for letter in ('a'..='z').filter(|&letter| letter != 'k') {
        let (upper, pawn) = (letter.to_ascii_uppercase(), if letter == 'p' { 's' } else { 'p' });
        let keys = format!(
            "pawn = {pawn}; king = k; customPiece1 = {letter}:RN; promotionPieceTypes = {letter}
             startFen = 1{letter}2{letter}3/{0}5{0}1/k7/8/2{upper}5/8/2{upper}2{upper}2/7K w - -",
            pawn.to_ascii_uppercase()
        );
        let start = Position::start(Variant::define("letters", &keys).unwrap());
        for first in start.legal_moves() {
            let middle = start.after(first);
            for second in middle.legal_moves() {
                let text = Record::new(start.clone(), [first, second]).unwrap().to_string();
                let again = Reader::new(text.as_bytes()).next().unwrap();
                let again = again.unwrap_or_else(|error| panic!("{error} in {text}"));
                assert_eq!(again.end(), &middle.after(second), "{text}");
            }
        }
    }
}

#[test]
fn values_follow_reach_unless_they_are_stated() {
    let keys = "fers = f; commoner = m; chancellor = c; amazon = a; pieceValueMg = b:1276";
    let types = Variant::define("many:chess", keys).unwrap().piece_types();
    let value = |letter| types.iter().find(|piece| piece.letter() == letter).unwrap().value();
    assert!("PFMRCQA".chars().map(value).is_sorted());
    assert_eq!(value('B'), value('R'));
}

#[test]
fn material_is_insufficient_only_where_that_is_sure() {
    let is_dead = |name, fen| read(built_in(name), fen).is_insufficient_material();
    assert!(is_dead("amazon", "4k3/8/8/8/8/8/8/1N2K3 w"));
    assert!(is_dead("knightmate", "4k3/8/8/8/8/8/8/4K3 w"));
    assert!(!is_dead("knightmate", "4k3/8/8/8/8/8/8/1M2K3 w"));
    assert!(!read(built_in("almost"), "4k3/8/8/8/8/8/8/1C2K3 w").can_win(Color::Black));
}

#[test]
fn one_hash_table_keeps_variants_apart() {
    let hashed = Perft::new().with_hash(1).unwrap();
    for variant in ["nightrider", "newzealand", "hoppelpoppel"].map(built_in) {
        let start = Position::start(variant);
        assert_eq!(hashed.count(&start, 3), Perft::new().count(&start, 3));
    }
}

#[test]
fn a_game_that_only_names_its_variant_needs_the_catalogue() {
    let text = b"[Variant \"camels\"] 1. Nc4 *".as_slice();
    assert!(Reader::new(text).next().unwrap().is_err());
    let mut catalogue = Catalogue::default();
    catalogue.load("[camels:chess]\ncustomPiece1 = n:C");
    let record = Reader::new(text).with_variants(catalogue).next().unwrap().unwrap();
    assert!(record.to_string().contains("customPiece1=n:C;"));

    let drops = b"[Variant \"camels\"] [VariantDefinition \"pieceDrops=true\"] *".as_slice();
    assert!(Reader::new(drops).next().unwrap().unwrap_err().to_string().contains("pieceDrops"));
}

#[test]
fn any_piece_may_castle_beside_any_five_promotions() {
    const OPEN: &str = "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1";
    let five = "archbishop = a; chancellor = c; promotionPieceTypes = qacbn";
    for (keys, rights) in [
        (five, "KQkq"),
        ("bers = r; castlingRookPiece = r", "KQkq"),
        ("bers = r; castlingRookPieceWhite = r", "KQ"),
        ("bers = r; castlingRookPiecesBlack = r", "kq"),
        ("castling = False; checking = True", "-"),
        ("castling = TRUE", "KQkq"),
    ] {
        let variant = Variant::define("castles:chess", keys).unwrap();
        assert_eq!(Perft::new().count(&Position::start(variant), 2), Ok(400), "{keys}");
        assert_eq!(read(variant, OPEN).to_string(), OPEN.replace("KQkq", rights), "{keys}");
        assert_eq!(Variant::define("castles", variant.definition().unwrap()), Ok(variant));
    }
    let open = read(Variant::define("five:chess", five).unwrap(), OPEN);
    let after = |text| open.after(open.parse_move(text).unwrap()).to_string();
    assert_eq!(after("O-O-O"), "r3k2r/1P6/8/8/8/8/8/2KR3R b kq - 1 1");
    for letter in ["Q", "A", "C", "B", "N"] {
        let promotion = open.parse_move(&format!("b8={letter}")).unwrap();
        assert!(open.after(promotion).to_string().starts_with(&format!("r{letter}2k2r/8/")));
    }
    assert!(open.parse_move("b8=R").is_err());
}

#[test]
fn castling_that_is_lost_by_oversight_draws_a_warning() {
    for (keys, is_lost) in [
        ("customPiece1 = r:RmF", true),
        ("startFen = 4k3/8/8/8/8/8/8/N3K2R w KQ - 0 1", true),
        ("customPiece1 = r:RmF\ncastlingRookPiecesWhite = r", true),
        ("customPiece1 = r:RmF\ncastlingRookPieces = r", false),
        ("customPiece1 = r:RmF\ncastling = false", false),
        ("castlingRookPieces = -", false),
    ] {
        let mut catalogue = Catalogue::default();
        assert_eq!(catalogue.load(&format!("[mine:chess]\n{keys}")), []);
        let warnings: Vec<_> = catalogue.caveats().iter().map(ToString::to_string).collect();
        assert_eq!(warnings.len(), usize::from(is_lost), "{keys}");
        assert!(warnings.iter().all(|warning| warning.contains("castlingRookPieces")));
    }
}

#[test]
fn a_definition_leaves_out_what_is_default_and_keeps_its_lines_short() {
    let saved = |keys: &str| {
        let start = Position::start(Variant::define("mine:chess", keys).unwrap());
        let text = Record::new(start.clone(), []).unwrap().to_string();
        assert_eq!(Reader::new(text.as_bytes()).next().unwrap().unwrap().start(), &start);
        assert!(text.lines().all(|line| line.len() < 255), "{text}");
        text
    };
    let keys = "pawn=p; knight=n; bishop=b; rook=r; queen=q; customPiece1=c:CmW; king=k; \
                promotionPieceTypes=nbrqc";
    assert!(
        saved("customPiece1 = c:CmW; promotionPieceTypes = qrbnc").contains(&format!("\"{keys}\""))
    );
    assert!(saved(ZOO).contains("[VariantDefinition2 "));
}

#[test]
fn the_built_in_variants_are_the_same_from_a_checkout_with_crlf() {
    let text = include_str!("../../movegen/fairy/built_in.ini").replace('\n', "\r\n");
    let mut catalogue = Catalogue::default();
    let count = catalogue.variants().len();
    assert_eq!(catalogue.load(&text.replace('[', "[crlf.")), []);
    assert_eq!(catalogue.variants().len() - count, 8);
    for copy in &catalogue.variants()[count..] {
        assert_eq!(copy.definition(), built_in(&copy.name()["crlf.".len()..]).definition());
    }
}
