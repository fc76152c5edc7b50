//! A program written against the last release (feecea1). Edit it only to apply an upgrade step of
//! CHANGELOG.md: if it otherwise stops compiling or passing, the library has broken its promise.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::{Duration, Instant};

use lucena::game::pgn::Reader;
use lucena::game::{Attempt, Draw, Game, Offer, Outcome, Refusal, TimeControl, Win};
use lucena::movegen::perft::{Perft, PerftError};
use lucena::movegen::{
    AllocationError, Bitboard, Catalogue, Changes, Color, Epd, FenError, File, History,
    IllegalMove, Move, MoveError, MoveList, Piece, PieceKind, Placed, Position, PositionBuilder,
    Rank, Rules, Square, UciMoveError, Undo, UnknownVariant, Variant, attacks,
};
use lucena::review::{Reviewer, Verdict};
use lucena::search::{
    Book, Clock, Control, Evaluation, Limits, Network, Opponent, Report, Score, Searcher, Strength,
};

type Fallible = Result<(), Box<dyn Error + Send + Sync>>;

const SHUFFLED_HILL: Variant = Variant::KING_OF_THE_HILL.with_chess960(true);
const NAME: &str = SHUFFLED_HILL.name();
const CORNER: Square = Square::new(File::H, Rank::Eighth);

fn is_plain<T: Copy + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_shared<T: Clone + Send + Sync + 'static>() {}
fn is_error<T: Error + Send + Sync + 'static>() {}

/// The enums that are not `non_exhaustive` can gain no case.
fn pawns(piece: Piece) -> i32 {
    let value = match piece.kind() {
        PieceKind::Pawn => 1,
        PieceKind::Knight | PieceKind::Bishop => 3,
        PieceKind::Rook => 5,
        PieceKind::Queen => 9,
        PieceKind::King => 0,
    };
    match piece.color() {
        Color::White => value,
        Color::Black => -value,
    }
}

#[test]
fn types_keep_their_traits_and_constants() {
    is_plain::<(Variant, Rules, Move, Undo, Changes, Piece, Square, Bitboard, Score, Strength)>();
    is_shared::<(Position, History, MoveList, Epd, Game, Limits, Control, Network)>();
    is_error::<AllocationError>();
    is_error::<UnknownVariant>();
    assert_eq!((size_of::<Move>(), size_of::<Option<Move>>()), (2, 2));
    assert_eq!((NAME, CORNER), ("kingofthehill", Square::H8));
    assert!(matches!("Three-check".parse(), Ok(Variant::THREE_CHECK)));
    assert_eq!(Variant::NAMED.iter().collect::<HashSet<_>>().len(), 4);
    assert_eq!((Rules::KingOfTheHill as u8, Piece::BlackKing as u8), (2, 11));
}

#[test]
fn positions_moves_and_notation() -> Fallible {
    let mut position: Position = "r3k3/1P6/8/8/8/8/8/4K2R w Kq - 0 1".parse()?;
    assert_eq!(position.placement().map(|(_, piece)| pawns(piece)).sum::<i32>(), 1);
    let promotion = position.check_move(Square::B7, Square::A8, Some(PieceKind::Queen))?;
    assert_eq!(position.find_move(Square::B7, Square::A8, Some(PieceKind::Queen)), Some(promotion));
    assert_eq!([position.san(promotion), position.uci(promotion)], ["bxa8=Q+", "b7a8q"]);
    assert!(matches!(position.parse_move("b8"), Err(MoveError::PromotionNeeded(_))));
    let Err(MoveError::WrongWay { piece, .. }) = position.parse_move("Rg2") else { panic!() };
    assert_eq!(piece.orthodox(), Some(PieceKind::Rook));
    assert_eq!(position.parse_uci("e1e3"), Err(UciMoveError::Illegal));

    let undo = position.make(promotion);
    let landed: Option<Placed> = undo.changes().map(|changes| changes.landed);
    assert_eq!(landed, Some((Piece::WhiteQueen, Square::A8)));
    assert_eq!((undo.captured(), position.checkers()), (Some(Piece::BlackRook), Square::A8.into()));
    position.unmake(&undo);

    let Bitboard(bits) = attacks::rook(Square::H1, position.occupied()) & !Bitboard::file(File::H);
    assert_eq!(bits, 0b0111_0000);
    assert!(matches!("8/8 w".parse::<Position>(), Err(FenError::RankCount(2))));
    let epd = Epd::parse("4k3/8/8/8/8/8/8/4K2R w K - bm O-O;", Variant::CHESS960)?;
    assert_eq!(epd.position().uci(epd.position().parse_move("O-O")?), "e1h1");
    assert_eq!(Perft::new().with_hash(1)?.count(&Position::default(), 3)?, 8902);
    assert_eq!(Perft::new().count(&position, 65), Err(PerftError::Depth(65)));
    Ok(())
}

#[test]
fn building_and_judging_positions() -> Fallible {
    let mut position = PositionBuilder::new(Variant::STANDARD)
        .piece("e1".parse()?, Piece::WhiteKing)
        .piece(Square::H1, Piece::WhiteRook)
        .piece(Square::F8, Piece::BlackKing)
        .castling_rooks(Square::H1)
        .build()?;
    assert_eq!(position.mirror().to_string(), "4k2r/8/8/8/8/8/8/5K2 b k - 0 1");
    let castling = position.parse_move("O-O")?;
    assert_eq!((position.gives_check(castling), position.static_exchange(castling)), (true, 0));
    position.try_make(castling)?;
    assert_eq!(position.try_make(castling), Err(IllegalMove(castling)));
    assert!(position.to_builder().remove(Square::F8).build().is_err());
    assert_eq!(Square::A1.try_offset(1, 2).map(Square::flip_vertical), Some(Square::B6));
    Ok(())
}

#[test]
fn fairy_pieces() -> Fallible {
    let mut catalogue = Catalogue::default();
    assert!(catalogue.load("[camels:chess]\ncustomPiece1 = n:C").is_empty());
    let position = Position::start(catalogue.find("camels")?);
    let camel = position.piece_type_at(Square::B1).ok_or("the square is empty")?;
    assert_eq!((position.variant().rules(), camel.name()), (Rules::Fairy, "camel"));
    assert_eq!(position.san(position.parse_move("b1c4")?), "Nc4");
    let refusal = MoveError::WrongWay { piece: camel, is_capture: false };
    assert_eq!(position.parse_move("Nc3"), Err(refusal));
    Ok(())
}

#[test]
fn playing_and_reviewing() -> Fallible {
    let (mut searcher, control, history) = (Searcher::new(), Control::new(), History::default());
    let limits = Opponent::at_depth(2, 7).limits(&history, None).with_nodes(10_000);
    assert!(searcher.search(&history, &limits, &control, |_| {}).best_move.is_some());

    let text = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *";
    let record = Reader::new(text.as_bytes()).next().ok_or("there is no game")??;
    let mut reviewer = Reviewer::new(&mut searcher, &Limits::depth(4), &control);
    let review = reviewer.review(&record, |_, _| {}).ok_or("the review was stopped")?;
    let (ply, _) = review.faults(Color::Black).last().ok_or("allowing mate is no fault")?;
    let tried = review.moves()[ply].before.parse_move("a6")?;
    let verdict = reviewer.retry(&review, ply, tried).map(|retry| retry.verdict);
    assert_eq!((ply, verdict), (5, Some(Verdict::Bad)));
    Ok(())
}

#[test]
fn searching() -> Fallible {
    let history = History::new("7k/8/6K1/8/8/8/8/1R6 w - - 0 1".parse()?);
    let mut limits = Limits::depth(4);
    limits.clock = Some(Clock::new(Duration::from_secs(3600), Duration::ZERO));
    limits.lines = 2;
    limits.strength = Strength::level(Strength::MAX_LEVEL);
    let mut searcher = Searcher::new();
    searcher.set_hash_megabytes(1)?;
    searcher.set_threads(1);
    searcher.set_tablebases(None);
    searcher.set_evaluation(Evaluation::Network(Network::embedded()));
    let mut most_lines = 0;
    let outcome = searcher.search(&history, &limits, &Control::new(), |report| {
        if let Report::Lines { lines, .. } = report {
            most_lines = most_lines.max(lines.len());
        }
    });
    assert_eq!((outcome.score.mate(), most_lines), (Some(1), 2));
    assert_eq!(outcome.best_move, history.position().parse_move("Rb8").ok());
    assert!(Book::from_bytes(vec![0; 3]).is_err());
    Ok(())
}

#[test]
fn games_and_pgn() -> Fallible {
    let now = Instant::now();
    let mut game = Game::new(Position::default(), Some("5+3".parse::<TimeControl>()?));
    for text in ["f3", "e5", "g4"] {
        game.play(text, now)?;
    }
    assert_eq!(game.play(Attempt::from("d4").by(Color::White), now), Err(Refusal::NotYourTurn));
    assert_eq!((game.offered_by(Offer::Draw), game.claimable_draw()), (None, None::<Draw>));
    game.play("Qh4", now)?;
    game.tags_mut().set("White", "Ada");

    let text = game.to_pgn(now).to_string();
    let record = Reader::new(text.as_bytes()).next().ok_or("there is no game")??;
    assert_eq!((record.tags.get("White"), record.result()), (Some("Ada"), "0-1"));
    assert_eq!(record.main_line().moves.len(), 4);
    assert_eq!(Game::from_pgn(&record).outcome(), Some(Outcome::Win(Color::Black, Win::Checkmate)));
    Ok(())
}

#[test]
fn speaking_uci() -> Fallible {
    let commands = "position fen 7k/8/6K1/8/8/8/8/1R6 w - - 0 1\ngo depth 3\n";
    let (mut from_engine, output) = io::pipe()?;
    lucena::uci::run(commands.as_bytes(), output)?;
    let mut answers = String::new();
    from_engine.read_to_string(&mut answers)?;
    assert!(answers.ends_with("bestmove b1b8\n"));
    Ok(())
}
