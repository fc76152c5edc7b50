//! Reviews. No test here depends on a score: the positions are decided by mate or by whole pieces.

use std::fs;
use std::sync::Arc;

use lucena::game::pgn::{Reader, Record};
use lucena::movegen::{Color, Position};
use lucena::review::{
    Fault, Judgement, Pace, Phase, Praise, ReasonKind, Review, Reviewer, Summary, Verdict,
    erase_annotations,
};
use lucena::search::{Control, Limits, Searcher, Tablebases};

use crate::support::{position, test_data};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn record(pgn: &str) -> Record {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap()
}

fn with_reviewer<T>(limits: Limits, work: impl FnOnce(&mut Reviewer) -> T) -> T {
    work(&mut Reviewer::new(&mut Searcher::new(), &limits, &Control::new()))
}

fn review(record: &Record, limits: Limits) -> Review {
    with_reviewer(limits, |reviewer| reviewer.review(record, |_, _| {}).unwrap())
}

fn fault_at(limits: Limits, fen: &str, played: &str) -> Option<Fault> {
    review(&record(&format!("[FEN \"{fen}\"] {played} *")), limits).moves()[0].fault.clone()
}

fn fault(fen: &str, played: &str) -> Fault {
    fault_at(Limits::depth(9), fen, played).unwrap_or_else(|| panic!("{played} passes in {fen}"))
}

fn annotated(pgn: &str) -> Record {
    let mut record = record(pgn);
    review(&record, Limits::depth(6)).annotate(&mut record);
    record
}

/// Each is a position, an error in it, its reason, and the first move of the line that shows it.
const ERRORS: &str = "\
r5k1/5ppp/8/8/8/8/5PPP/1R4K1 b; Ra7; Allows mate in 1.; Rb8#
6k1/5ppp/8/8/8/8/Q4PPP/R5K1 w; h3; Misses mate in 1.; Qa8#
6k1/5ppp/2n5/8/8/2P2N2/5PPP/6K1 b; Nb4; Leaves the knight on b4 to be taken.; cxb4
r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq; Nxe5; \
    Leaves the knight on e5 to be taken for a pawn.; Nxe5
r5k1/5pp1/7p/3N4/8/7P/1b3PP1/3R2K1 b; Rc8; \
    Loses a rook to a fork: Ne7+ attacks the king and the rook on c8.; Ne7+
2r3k1/5pp1/7p/3N4/8/7P/1b3PP1/3R2K1 w; g3; \
    Misses a fork that wins a rook: Ne7+ attacks the king and the rook on c8.; Ne7+
6k1/4q1pp/8/8/8/7P/P1B2PP1/5RK1 b; Qe6; \
    Loses a queen for a bishop to a pin: after Bb3, the queen on e6 is pinned to the king.; Bb3
3r4/5pp1/7p/4k3/8/7P/5PP1/R5K1 b; Kd5; \
    Loses a rook to a skewer: Rd1+ attacks the king, with the rook on d8 behind it.; Rd1+
2b3k1/p4ppp/1q6/8/3P4/3B4/P4PPP/3Q2K1 b; Qxd4; \
    Loses a queen for a bishop to a discovered attack: \
    Bxh7+ uncovers an attack by the queen on d1 on the queen on d4.; Bxh7+
8/5pp1/3k3p/P7/6P1/7P/8/6K1 b; Ke5; Allows the pawn on a5 to promote.; a6
6k1/5ppp/8/8/1n6/2P2N2/5PPP/6K1 w; h3; Misses taking the knight on b4.; cxb4
7k/8/8/5Q2/8/8/8/K7 w; Qf7; Gives stalemate.; ";

#[test]
fn each_kind_of_error_gets_its_reason_and_the_line_that_shows_it() {
    for row in ERRORS.lines() {
        let [fen, played, reason, first] = row.split("; ").collect::<Vec<_>>()[..] else {
            panic!()
        };
        let (fault, before) = (fault(fen, played), position(fen));
        assert_eq!(fault.reason.to_string(), reason, "{fen}");
        let (start, line) = match reason.starts_with("Misses") {
            true => (before, fault.better),
            false => (before.after(before.parse_move(played).unwrap()), fault.punishment),
        };
        assert_eq!(line.first().map_or(String::new(), |&first| start.san(first)), first);
    }
}

#[test]
fn a_queen_that_falls_to_a_promotion_is_named_and_only_one_try_is_best() {
    let game = record("1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=N *");
    with_reviewer(Limits::depth(7), |reviewer| {
        let review = reviewer.review(&game, |_, _| {}).unwrap();
        let reason = review.moves()[7].fault.as_ref().unwrap().reason.to_string();
        assert!(reason.contains("queen"), "{reason}");
        let tries = reviewer.retries(&review, 8).unwrap();
        assert_eq!(tries.iter().filter(|retry| retry.verdict == Verdict::Best).count(), 1);
        assert!(tries.iter().all(|retry| !retry.to_string().contains("promotes")));
    });
}

#[test]
fn a_repetition_is_named_and_no_win_is_lost_that_the_fifty_moves_had_drawn() {
    let odds = "[FEN \"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]";
    let repeated = record(&format!("{odds} 1. Nc3 Nc6 2. Nb1 Nb8 3. Nc3 Nc6 4. Nb1 Nb8 1/2-1/2"));
    let fault = review(&repeated, Limits::depth(6)).moves()[6].fault.clone().unwrap();
    assert_eq!(fault.reason.to_string(), "Allows a draw by threefold repetition.");

    let fen = "8/8/3k4/8/8/8/8/NB2K3 w - - 88 110";
    let late =
        record(&format!("[FEN \"{fen}\"] Ke2 Kd5 Ke3 Ke5 Nb3 Kd5 Nd4 Ke5 Be4 Kd6 Kf4 Kc5 *"));
    assert_eq!(review(&late, Limits::depth(5)).faults(Color::White).count(), 0);
}

#[test]
fn a_guess_at_whether_a_win_is_in_time_marks_no_move() {
    // By the tablebases, each is the best move, and the win is just in time.
    for (fen, played) in [
        ("8/4K3/8/2k5/8/8/R7/8 w - - 71 102", "Ra4"),
        ("8/8/8/8/2k5/5B2/5K1B/8 w - - 72 102", "Ke2"),
        ("8/8/8/8/8/3kb1n1/8/3K4 b - - 69 117", "Bg1"),
        ("8/8/8/1K1Q4/r7/8/1k6/8 b - - 87 111", "Ra2"),
        ("8/8/1k6/2r5/1K6/8/8/8 w - - 88 110", "Ka4"),
        ("1R6/8/8/2q5/4k3/8/8/5K2 w - - 88 112", "Rb1 Qc4+"),
    ] {
        let game = record(&format!("[FEN \"{fen}\"] {played} *"));
        for nodes in [3000, 20_000, 60_000] {
            assert_eq!(review(&game, Limits::nodes(nodes)).moves()[0].fault, None, "{fen}");
        }
    }
}

#[test]
fn a_move_that_changes_the_result_is_a_blunder_whatever_the_half_move_clock() {
    // By the tablebases.
    for (fen, played) in [
        // A win becomes a loss.
        ("8/8/8/5r2/4k3/7Q/8/1K6 w - - 0 100", "Qh5"),
        ("8/6K1/8/2rQ4/8/8/8/k7 b - - 30 100", "Rb5"),
        ("8/8/8/p7/8/5k2/3R3K/8 w - - 24 100", "Rf2+"),
        // A win becomes a draw.
        ("8/8/6k1/7R/3K4/8/8/8 w - - 52 100", "Rh6+"),
        ("6k1/8/6K1/8/8/8/8/R7 w - - 99 100", "Ra7"),
        ("8/1K6/8/2k5/8/8/r3Q3/8 w - - 88 100", "Qe1"),
        // A draw by the fifty moves becomes a loss.
        ("4k3/8/7K/r7/8/8/8/7Q b - - 94 100", "Ra8"),
        ("8/6q1/4K3/8/5k2/8/8/4R3 w - - 88 100", "Re5"),
        ("2q5/2k5/8/5K1R/8/8/8/8 w - - 91 100", "Ke4"),
    ] {
        let game = record(&format!("[FEN \"{fen}\"] {played} *"));
        let review = review(&game, Limits::nodes(20_000));
        let judgement = review.moves()[0].fault.as_ref().map(|fault| fault.judgement);
        assert_eq!(judgement, Some(Judgement::Blunder), "{fen}");
    }
}

#[test]
fn no_move_is_an_error_in_a_dead_drawn_ending() {
    for played in ["h7", "Kf6", "Bc2"] {
        assert_eq!(fault_at(Limits::depth(9), "7k/8/6KP/8/8/3B4/8/8 w", played), None);
    }
}

#[test]
fn a_short_mate_is_marked_however_shallow_the_search_and_however_decided_the_game() {
    for (fen, played, reason) in [
        // Morphy's problem: 1. Ra6 mates in two, and no quiet move that good is found at depth 1.
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra2", Some("Misses mate in 2.")),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6", None),
        ("6k1/5ppp/8/8/8/8/Q4PPP/R5K1 b", "Kh8", Some("Allows mate in 1.")),
        // Here every move does.
        ("7k/8/6K1/8/8/8/8/RR6 b", "Kg8", None),
        ("7k/8/8/8/8/8/R7/1R4K1 w", "Rb7", None),
        ("7k/8/8/8/8/8/R7/1R4K1 w", "Ra7", None),
    ] {
        let fault = fault_at(Limits::depth(1), fen, played);
        assert_eq!(fault.map(|fault| fault.reason.to_string()).as_deref(), reason, "{played}");
    }
    let game = record("[FEN \"6k1/5ppp/8/8/8/8/Q4PPP/R5K1 w - - 0 1\"] 1. h3 h6 *");
    assert!(review(&game, Limits::depth(4)).accuracy(Color::White).unwrap() < 90.0);
}

#[test]
fn a_win_by_a_variants_rule_is_not_called_mate() {
    let game = record("[Variant \"koth\"] [FEN \"8/8/2k5/8/8/4K3/8/8 w\"] 1. Kf2 *");
    let fault = review(&game, Limits::depth(4)).moves()[0].fault.clone().unwrap();
    assert_eq!(fault.reason.to_string(), "Allows a forced win in 1, and misses a forced win in 1.");
}

#[test]
fn a_second_try_is_best_good_or_bad_and_the_same_either_way_it_is_asked() {
    let game = record("[FEN \"2r3k1/5pp1/7p/3N4/8/7P/1b3PP1/3R2K1 w\"] 1. g3 *");
    with_reviewer(Limits::depth(8), |reviewer| {
        let review = reviewer.review(&game, |_, _| {}).unwrap();
        let all = reviewer.retries(&review, 0).unwrap();
        assert_eq!(all.len(), game.start().legal_moves().len());
        for (text, verdict, words) in [
            (
                "Ne7+",
                Verdict::Best,
                "That is best. It wins a rook with a fork, and White is winning.",
            ),
            ("Nf6+", Verdict::Bad, "That is a blunder. Misses a fork that wins a rook."),
            ("g3", Verdict::Bad, "That is a blunder. Misses a fork that wins a rook."),
        ] {
            let tried = game.start().parse_move(text).unwrap();
            let listed = all.iter().find(|retry| retry.chess_move == tried).unwrap();
            for retry in [listed, &reviewer.retry(&review, 0, tried).unwrap()] {
                assert_eq!((retry.verdict, retry.to_string().as_str()), (verdict, words));
            }
        }
        let illegal = Position::default().parse_move("e4").unwrap();
        assert_eq!(reviewer.retry(&review, 0, illegal), None);
        assert_eq!(reviewer.retries(&review, 1), None);
    });
}

#[test]
fn a_try_is_bad_if_it_allows_the_mate() {
    let game = record(SCHOLARS_MATE);
    with_reviewer(Limits::depth(7), |reviewer| {
        let review = reviewer.review(&game, |_, _| {}).unwrap();
        let before = &review.moves()[5].before;
        let all = reviewer.retries(&review, 5).unwrap();
        for retry in &all {
            let after = before.after(retry.chess_move);
            let is_mated =
                after.legal_moves().into_iter().any(|reply| after.after(reply).is_checkmate());
            assert_eq!(retry.to_string().ends_with("Allows mate in 1."), is_mated, "{retry}");
        }
        assert!(all.iter().any(|retry| retry.verdict != Verdict::Bad));
    });
}

/// The ending is a dead draw after each of them, so no network's taste decides the test.
#[test]
fn several_defences_will_do() {
    let game = record(r#"[FEN "1r4k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1"] 1... Rb2 2. Ra8+ *"#);
    with_reviewer(Limits::depth(7), |reviewer| {
        let review = reviewer.review(&game, |_, _| {}).unwrap();
        let all = reviewer.retries(&review, 0).unwrap();
        let is_bad = |text: &str| {
            let tried = review.moves()[0].before.parse_move(text).unwrap();
            all.iter().find(|retry| retry.chess_move == tried).unwrap().verdict == Verdict::Bad
        };
        assert_eq!(
            ["h6", "g6", "Kf8", "Rb2", "Rb5"].map(is_bad),
            [false, false, false, true, true]
        );
    });
}

#[test]
fn a_stopped_review_gives_nothing_and_does_no_more() {
    let (mut searcher, control) = (Searcher::new(), Control::new());
    let mut reviewer = Reviewer::new(&mut searcher, &Limits::depth(3), &control);
    let mut heard = Vec::new();
    let review = reviewer.review(&record(SCHOLARS_MATE), |done, total| {
        heard.push((done, total));
        if done == 2 {
            control.stop();
        }
    });
    assert_eq!((review, heard), (None, vec![(1, 8), (2, 8)]));
}

#[test]
fn a_review_replaces_an_earlier_one_and_keeps_the_authors_notes() {
    let written =
        "[Annotator \"Bo\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 $18 {Oh dear.} (3... Qe7) 4. Qxf7# 1-0";
    let once = annotated(written).to_string();
    let annotator = format!("[Annotator \"Bo; Lucena {}, depth 6\"]", env!("CARGO_PKG_VERSION"));
    assert!(once.contains(&annotator), "{once}");

    // As a weaker review might have left it, and then a program that joins comments.
    let earlier =
        once.replace("$4", "$6").replace("mate in 1", "mate\nin 9").replace("depth 6", "depth 1");
    let joined = earlier.replace("} {", " ").replace("}\n{", " ").replace("in 9.", "in 9. I see.");
    assert_eq!(annotated(&earlier).to_string(), once);
    let blunder = annotated(&joined).main_line().moves[5].clone();
    assert_eq!(blunder.notes.nags, [4, 18]);
    assert_eq!(blunder.notes.text(), "Oh dear. I see. Allows mate in 1.");
    assert_eq!(blunder.variations.len(), 3);

    let mut erased =
        record(&once.replace('\n', " ").replace("Qxf7# {[%lucena", "Qxf7# $1 {[%lucena"));
    erase_annotations(&mut erased);
    let blunder = &erased.main_line().moves[5];
    assert_eq!(erased.tags.get("Annotator"), Some("Bo"));
    assert_eq!((&blunder.notes.nags[..], blunder.notes.text().as_str()), (&[18][..], "Oh dear."));
    assert_eq!(blunder.variations[0], record(written).main_line().moves[5].variations[0]);
    assert_eq!(blunder.variations.len(), 2, "the line that the author added a glyph to stays");
}

#[test]
fn an_authors_glyph_gets_no_second_beside_it() {
    for (glyph, nag, text) in [
        ("?!", 6, "The engine calls it a blunder. Allows mate in 1."),
        ("??", 4, "Allows mate in 1."),
    ] {
        let mut twice = annotated(
            &annotated(&SCHOLARS_MATE.replace("Nf6", &format!("Nf6{glyph}"))).to_string(),
        );
        let notes = &twice.main_line().moves[5].notes;
        assert_eq!((&notes.nags[..], notes.text().as_str()), (&[nag][..], text));
        erase_annotations(&mut twice);
        assert_eq!(twice.main_line().moves[5].notes.nags, [nag]);
    }
}

#[test]
fn a_review_writes_no_line_into_another_game() {
    let mut other = record("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 *");
    review(&record(SCHOLARS_MATE), Limits::depth(2)).annotate(&mut other);
    assert!(other.main_line().moves.iter().all(|node| node.variations.is_empty()));
}

fn praises(pgn: &str) -> Vec<Option<Praise>> {
    review(&record(pgn), Limits::depth(9)).moves().iter().map(|each| each.praise).collect()
}

#[test]
fn the_only_good_move_and_the_sound_sacrifice_are_praised_and_nothing_obvious() {
    let fork = "[FEN \"2r3k1/5pp1/7p/3N4/8/7P/1b3PP1/3R2K1 w\"] 1. Ne7+ Kf8 2. Nxc8 *";
    assert_eq!(praises(fork), [Some(Praise::OnlyMove), None, None]);
    // Philidor's mate, by a side that is otherwise lost.
    let smothered = "[FEN \"r4r1k/6pp/7N/8/2Q5/7P/1q4PK/1q6 w\"] 1. Qg8+ Rxg8 2. Nf7# 1-0";
    assert_eq!(praises(smothered), [Some(Praise::Sacrifice), None, None]);
    assert_eq!(praises("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+ 4. Qe2 Qxe2+ 5. Bxe2 *"), [None; 9]);
    let flight = "[FEN \"r3k2r/p1p2pN1/5n2/1p2p1Q1/3nP1p1/3q4/P2N2BP/R3K2R b KQkq\"] 1... Kf8 *";
    assert_eq!(praises(flight), [None]);

    let mut written = annotated(&annotated(smothered).to_string());
    let notes = &written.main_line().moves[0].notes;
    assert_eq!((&notes.nags[..], notes.text().as_str()), (&[3][..], "A sound sacrifice."));
    erase_annotations(&mut written);
    assert!(!written.to_string().contains(['$', '!']), "{written}");
}

#[test]
fn errors_are_counted_by_the_clock() {
    let game = |tag: &str, before: &str, after: &str| {
        format!(
            "{tag} 1. e4 e5 {{[%clk 0:05:00]}} 2. Bc4 Nc6 {{[%clk {before}]}} \
             3. Qh5 Nf6 {{[%clk {after}]}} 4. Qxf7# 1-0"
        )
    };
    let blitz = "[TimeControl \"300+3\"]";
    for (tag, before, after, pace) in [
        (blitz, "0:04:00", "0:04:01", Some(Pace::Hasty)),
        (blitz, "0:04:00", "0:04:00", Some(Pace::Considered)),
        (blitz, "0:00:28", "0:00:29", Some(Pace::TimeTrouble)),
        ("", "0:04:00", "0:03:59", Some(Pace::Hasty)),
        ("[TimeControl \"2/300:600\"]", "0:04:00", "0:13:00", Some(Pace::Considered)),
        ("[TimeControl \"1/86400\"]", "0:04:00", "0:04:00", None),
    ] {
        let review = review(&record(&game(tag, before, after)), Limits::depth(2));
        assert_eq!(review.moves()[5].pace, pace, "{tag} {before} {after}");
        assert_eq!(review.timed_errors(Color::White), None);
    }

    let hasty = game(blitz, "0:04:00", "0:04:01");
    let words = "1 error in time trouble and 1 after a moment's thought";
    let twice = annotated(&annotated(&hasty).to_string().replace("} {", " "));
    let last = twice.main_line().moves[6].notes.text();
    assert_eq!(last, format!("By the clock, Black made 0 of {words}."));
    let mut summary = Summary::default();
    for pgn in [hasty, game(blitz, "0:00:28", "0:00:29"), SCHOLARS_MATE.to_owned()] {
        summary.add(1, &record(&pgn), &review(&record(&pgn), Limits::depth(6)), Color::Black);
    }
    let errors = summary.timed_errors().unwrap();
    assert_eq!([errors.errors, errors.in_time_trouble, errors.hasty], [2, 1, 1]);
}

#[test]
fn a_summary_counts_by_colour_opening_and_phase() {
    let mut summary = Summary::default();
    let url = "[ECOUrl \"https://www.chess.com/openings/Bishops-Opening-Boi-Variation-2...Nc6\"]";
    for (number, (tags, moves, color)) in [
        ("[Opening \"Bishops Opening: Boi Variation\"]", SCHOLARS_MATE, Color::Black),
        (url, SCHOLARS_MATE, Color::Black),
        ("", SCHOLARS_MATE, Color::White),
        ("[FEN \"7k/8/8/5Q2/8/8/8/K7 w\"]", "1. Qf7 1/2-1/2", Color::White),
    ]
    .into_iter()
    .enumerate()
    {
        let game = record(&format!("{tags} {moves}"));
        summary.add(number, &game, &review(&game, Limits::depth(4)), color);
    }
    let results = |tally: lucena::review::Tally| [tally.won, tally.drawn, tally.lost];
    assert_eq!(results(summary.overall()), [1, 1, 2]);
    assert_eq!(results(summary.by_color(Color::White)), [1, 1, 0]);
    assert_eq!(Phase::ALL.map(|phase| summary.by_phase(phase).games), [3, 0, 1]);
    assert_eq!(summary.by_phase(Phase::Middlegame).accuracy(), None);
    let names = |color| summary.by_opening(color).iter().map(|(name, _)| *name).collect::<Vec<_>>();
    assert_eq!(names(Color::Black), ["Bishops Opening"]);
    assert_eq!(names(Color::White), ["Bishop's Opening", "From a position"]);
    let (kind, examples) = summary.errors()[0];
    let places: Vec<_> = examples.iter().map(|example| (example.game, example.ply)).collect();
    assert_eq!((kind, places), (ReasonKind::AllowsMate, vec![(0, 5), (1, 5)]));
}

/// Each position of a soundness file, with a move that it lists and one that it does not.
fn right_and_wrong(name: &str, count: usize) -> Vec<(String, [String; 2])> {
    let text = fs::read_to_string(test_data(&format!("soundness/{name}.epd"))).unwrap();
    let cases = text.lines().filter_map(|line| {
        let (fen, listed) = line.split_once(" bm ")?;
        let (start, listed) = (position(fen), listed.split(';').next()?);
        let moves = start.legal_moves().into_iter().map(|each| start.san(each));
        let (right, wrong): (Vec<_>, Vec<_>) =
            moves.partition(|san| listed.split_whitespace().any(|each| each == san));
        Some((fen.to_owned(), [right.last()?.clone(), wrong.last()?.clone()]))
    });
    let cases: Vec<_> = cases.take(count).collect();
    assert_eq!(cases.len(), count);
    cases
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn every_listed_mate_that_is_missed_is_marked_at_one_node() {
    for (fen, [right, wrong]) in right_and_wrong("mate-in-2", 100) {
        assert_eq!(fault_at(Limits::nodes(1), &fen, &right), None, "{fen}");
        let reason = fault_at(Limits::nodes(1), &fen, &wrong).unwrap().reason.to_string();
        assert!(reason.to_lowercase().ends_with("misses mate in 2."), "{fen}: {reason}");
    }
}

#[test]
#[ignore = "needs LUCENA_TEST_DATA"]
fn tablebases_tell_a_thrown_win_from_a_harmless_move() {
    let mut searcher = Searcher::new();
    searcher.set_tablebases(Some(Arc::new(Tablebases::open(test_data("syzygy")).0)));
    let mut reviewer = Reviewer::new(&mut searcher, &Limits::depth(3), &Control::new());
    let mut judge = |fen: &str, played: &str| {
        let game = record(&format!("[FEN \"{fen}\"] {played} *"));
        reviewer.review(&game, |_, _| {}).unwrap().moves()[0].fault.clone()
    };
    for (fen, [_, wrong]) in right_and_wrong("won", 40) {
        let fault = judge(&fen, &wrong).unwrap();
        assert_eq!(fault.judgement, Judgement::Blunder, "{fen}");
        assert_ne!(fault.reason.kind(), ReasonKind::Worsens, "{fen}");
    }
    for (fen, [right, _]) in right_and_wrong("drawn", 40) {
        assert_eq!(judge(&fen, &right), None, "{fen}");
    }
    // Only 1. Kd6, Ke6 and Kf6 keep the king in front of the pawn in time.
    let fault = judge("4k3/8/8/4K3/4P3/8/8/8 w", "Kd4").unwrap();
    assert_eq!(fault.reason.to_string(), "Throws away a won ending.");
}
