//! Reading and writing PGN.

use std::io::{self, Read};
use std::time::Duration;

use lucena::game::pgn::{Problem, Reader, Record};
use lucena::movegen::Variant;
use proptest::prelude::*;

use crate::support::seeded;

const GOOD_GAME: &str = "[Event \"Good\"]\n\n1. d4 {fine} d5 1/2-1/2\n";

/// The only game of a text.
pub fn record(text: impl AsRef<[u8]>) -> Record {
    let mut games: Vec<_> = Reader::new(text.as_ref()).map(Result::unwrap).collect();
    assert_eq!(games.len(), 1);
    games.remove(0)
}

/// What is written after the tags, on one line. It must read back as the same game.
pub fn move_text(game: &Record) -> String {
    let text = game.to_string();
    assert_eq!(record(&text).main_line(), game.main_line(), "{text}");
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// Each game's plies and result, or its error.
fn summary(input: impl Read) -> Vec<String> {
    let describe = |game: Record| format!("{} {}", game.main_line().moves.len(), game.result());
    Reader::new(input).map(|game| game.map_or_else(|error| error.to_string(), describe)).collect()
}

#[test]
fn comments_glyphs_variations_and_clocks_are_kept() {
    let game =
        record("1.d4 {a (b} {[%clk 0:02:59.9]} 1...d5 $1 (1...f5 (1...e6) 2.Z0) 2.c4 !? ; x {");
    assert_eq!(game.main_line().moves.len(), 3);
    assert_eq!(game.main_line().moves[0].notes.clock(), Some(Duration::from_millis(179_900)));
    let written =
        "1. d4 {a (b} {[%clk 0:02:59.9]} 1... d5 $1 (1... f5 (1... e6) 2. --) 2. c4 $5 {x {} *";
    assert_eq!(move_text(&game), written);
}

#[test]
fn untidy_move_text_is_written_tidily() {
    for (text, written) in [
        (
            "{Before} 1.e4 ({or} 1.d4 {too}) {after} e5",
            "{Before} 1. e4 ({or} 1. d4 {too}) {after} 1... e5 *",
        ),
        ("1.e4 {two\r\nlines} {} () e5", "1. e4 {two lines} {} () 1... e5 *"),
        ("1. e4 ; a } b\n%escaped e6\ne5", "1. e4 ; a } b 1... e5 *"),
        ("1 e2-e4, 1. ... g8f6 2.e5 d5 3.ed6 e.p. 3…nc6", "1. e4 Nf6 2. e5 d5 3. exd6 Nc6 *"),
        ("1.Nf3 Z0 2.g3 -- 3.Bg2 -- 4.0-0 0-1", "1. Nf3 -- 2. g3 -- 3. Bg2 -- 4. O-O 0-1"),
        ("1.e4!!$14 e5?! +- 2.♘f3 ± N ½–½", "1. e4 $3 $14 e5 $6 $18 2. Nf3 $16 $146 1/2-1/2"),
        (
            "1.\u{a0}e4\u{a0}e5 (c5 1-0) 1–0 1-0 {resigns}\n\u{1a}",
            "1. e4 e5 (1... c5) {resigns} 1-0",
        ),
        ("1. e4 {see\n\n[Event \"x\"]\n1-0} e5*", "1. e4 {see  [Event \"x\"] 1-0} 1... e5 *"),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3 b Q - 0 7\"] 7...Kd7 8.o-o-o", "7... Kd7 8. O-O-O+ *"),
        ("1. e4 \\$14 → e5", "1. e4 $14 {→} 1... e5 *"),
        ("[Result \"0-0\"]\n\n0-0", "*"),
        // No position follows a null move in check, so the rest of its variation stays as text.
        (
            "1.e4 f5 2.d4 (2.Qh5+ -- 3.Qxe8 (3.a3) {!}) e6",
            "1. e4 f5 2. d4 (2. Qh5+ {-- 3.Qxe8 (3.a3) \"!\"}) 2... e6 *",
        ),
    ] {
        assert_eq!(move_text(&record(text)), written);
    }
}

#[test]
fn games_are_told_apart_without_tags_moves_or_results() {
    let repeated = "Nf3 Nf6 Ng1 Ng8 ".repeat(6);
    for (text, expected) in [
        ("", &[][..]),
        ("\n; only a remark\n", &[]),
        ("*", &["0 *"]),
        ("[Event \"a\"]\n\n[Event \"b\"]\n\n[Site \"c\"]\n\n1. e4", &["0 *", "1 *"]),
        ("[White \"a\"]\n1. e4\n[White \"b\"]\n1. d4 d5", &["1 *", "2 *"]),
        ("1. e4 1-0 1. d4 d5 0-1", &["1 1-0", "2 0-1"]),
        ("1. e4\n\n1. ... e5\n\n2. f4\n\n1. d4", &["3 *", "1 *"]),
        ("[Result \"1-0\"]\r\r1. e4 *\r\r\u{feff}[Result \"*\"] 0-1", &["1 1-0", "0 0-1"]),
        (&repeated, &["24 *"]),
    ] {
        assert_eq!(summary(text.as_bytes()), expected, "{text}");
    }
}

#[test]
fn tags_hold_any_text() {
    for (line, value) in [
        (r#"[Event "a \"b\"] [c] \\ 1. e4 {"]"#, r#"a "b"] [c] \ 1. e4 {"#),
        (r#"[ Event  "the "big" one" ]"#, r#"the "big" one"#),
        (r#"[Event "C:\games\"]"#, r"C:\games\"),
    ] {
        let game = record(format!("{line}\n\n1. d4 *"));
        assert_eq!(game.tags.get("Event"), Some(value));
        assert_eq!(record(game.to_string()), game);
    }
    let mut game = record("1. d4 *");
    game.tags.set("White", "x\"]\n[Result \"1-0\"]\n\n1. e4");
    game.tags.set("FEN", "nonsense");
    game.notes_mut(0).unwrap().comments.push("} 1... d5\n1-0".into());
    let again = record(game.to_string());
    assert_eq!(again.tags.get("White"), Some("x\"] [Result \"1-0\"]  1. e4"));
    assert_eq!((again.result(), again.end()), ("*", game.end()));
}

#[test]
fn a_fen_tag_is_written_anew_if_losing_its_control_characters_would_spoil_it() {
    let game = record("[FEN \"4k3/8/8/8/8/8/8/4K2R b K - \x122R;\"]\n\n1... Ke7 *");
    assert_eq!(record(game.to_string()).tags.get("FEN"), Some("4k3/8/8/8/8/8/8/4K2R b K - 0 1"));
}

#[test]
fn text_is_utf8_or_else_windows_1252_or_marked_utf16() {
    let text = "[White \"Hübner – Š\"]\n1. e4 {€} *";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let windows = b"[White \"H\xfcbner \x96 \x8a\"]\n1. e4 {\x80} *".to_vec();
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        windows,
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let game = record(bytes);
        assert_eq!(
            (game.tags.get("White"), move_text(&game).as_str()),
            (Some("Hübner – Š"), "1. e4 {€} *")
        );
    }
}

#[test]
fn variant_tags_are_read_in_every_spelling() {
    for (names, variant) in [
        ("Standard|From Position|", Variant::STANDARD),
        ("Chess960|chess 960|fischerandom", Variant::CHESS960),
        ("Three-check|3check", Variant::THREE_CHECK),
        ("King of the Hill|kingofthehill", Variant::KING_OF_THE_HILL),
    ] {
        for name in names.split('|') {
            assert_eq!(record(format!("[Variant \"{name}\"] *")).start().variant(), variant);
        }
    }
    let untagged = record("[FEN \"4k3/8/8/8/8/8/8/5K1R w H - 0 1\"] 1. O-O *");
    assert_eq!(untagged.end().to_string(), "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_read() {
    let too_deep = format!("1. e4 {}{} *", "(1. d4 ".repeat(257), ")".repeat(257));
    let too_long = format!("1. e4 {{{}}} *", "x".repeat(8 << 20));
    let too_many = "-- ".repeat(200_001);
    let too_large = "line 6: the game has more than 200000 moves or 8 MiB of text";
    for (bad, error) in [
        (
            "1. e4 e5\n2. Ke3 {1-0} (2. f4 *) d5 1-0 {end}",
            "line 7: 2. Ke3: a king does not move that way",
        ),
        ("1. e4 {two\r\nlines} wh4t 1-0", "line 7: 1... wh4t: \"wh4t\" is not a move"),
        ("1. e4 {never closed 1-0", "line 6: this { is never closed"),
        ("1. e4 (1. d4\nd5 1-0", "line 6: this ( is never closed"),
        ("1. e4 ) e5 *", "line 6: this ) closes nothing"),
        ("1. e4 } e5 *", "line 6: this } closes nothing"),
        ("1. e4 [ e5 *", "line 6: this [ is never closed"),
        ("1. e4 f5 2. Qh5+ -- *", "line 6: a null move cannot answer a check"),
        ("[FEN \"8/8\"]\n[White \"w\"]\n\n1. e4 *", "line 6: bad FEN tag: a board has 8 ranks"),
        ("[Variant \"Atomic\"]\n[White \"w\"]", "line 6: unknown variant \"Atomic\""),
        (&too_deep, "line 6: variations nest more than 256 deep"),
        (&too_long, too_large),
        (&too_many, too_large),
    ] {
        let games =
            summary(format!("{GOOD_GAME}\n[Event \"Bad\"]\n{bad}\n\n{GOOD_GAME}").as_bytes());
        assert!(games[1].starts_with(&format!("game 2, {error}")), "{games:?}");
        assert_eq!([&games[..1], &games[2..]].concat(), ["2 1/2-1/2"; 2], "{error}");
    }
}

#[test]
fn the_deepest_nesting_is_read_and_written() {
    let game = record(format!("1. e4 {}{} *", "(1. d4 ".repeat(256), ")".repeat(256)));
    assert_eq!(move_text(&game).matches("d4").count(), 256);
    assert!(game.to_string().lines().all(|line| line.len() < 80));
}

#[test]
fn input_without_end_is_refused_at_the_limit() {
    for (start, filler) in
        [("1. e4 {", b'x'), ("[Event \"", b'x'), (";", b'x'), ("", 0), ("1. e4 ", b'(')]
    {
        let first = Reader::new(start.as_bytes().chain(io::repeat(filler))).next().unwrap();
        assert_eq!(first.unwrap_err().game, 1);
    }
}

#[test]
fn a_game_is_returned_before_more_is_read_and_a_failure_ends_the_reading() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("no disk"))
        }
    }
    let games = summary(format!("{GOOD_GAME}\n").as_bytes().chain(Failing));
    assert_eq!(games, ["2 1/2-1/2", "game 2, line 5: no disk"]);
    let archive: Vec<_> = Reader::new(&b"\x1f\x8b\x08 * * *"[..]).collect();
    assert!(matches!(&archive[..], [Err(error)] if matches!(error.problem, Problem::Io(_))));
}

#[test]
fn commands_are_replaced_in_place_and_variations_must_be_legal() {
    let mut game = record("1. e4 {Best [%eval 0.3] by test} e5 {[%clk 1:00:00]} *");
    for ply in 0..2 {
        game.notes_mut(ply).unwrap().set_command("eval", "#1");
    }
    let d4 = game.start().parse_move("d4").unwrap();
    assert!(!game.add_variation(1, &[d4]));
    assert!(game.add_variation(0, &[d4]));
    let written = "1. e4 {Best [%eval #1] by test} (1. d4) 1... e5 {[%eval #1] [%clk 1:00:00]} *";
    assert_eq!(move_text(&game), written);
    assert_eq!(game.main_line().moves[0].notes.text(), "Best by test");
}

fn fragments() -> impl Strategy<Value = Vec<u8>> {
    let fragments = b"e4 |e5 |Nf3 |d5 |-- |1.|(|)|{|}|{a}|;|\n|\r|\n\n|%|$1|!|*|1-0 |[|]|\"|\\|[A \"b\"]|\xa0|\xc2|\xe2\x80|N| |-|0|2|Title|\x1b|\xe2\x99\x98";
    let fragments: Vec<&[u8]> = fragments.split(|&byte| byte == b'|').collect();
    prop::collection::vec(prop::sample::select(fragments), 0..30).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_read_is_written_so_that_it_reads_the_same(bytes in fragments()) {
        for game in Reader::new(bytes.as_slice()).flatten() {
            let text = game.to_string();
            prop_assert_eq!(record(&text).main_line().clone(), game.main_line().clone(), "{}", text);
        }
    }
}
