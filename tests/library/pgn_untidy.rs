//! PGN as people type, paste and join it.

use lucena::game::pgn::Reader;

use crate::pgn::{move_text, record};

/// Each game's moves, tidily written, or its error; and the warnings.
fn read(text: &str) -> (Vec<String>, Vec<String>) {
    let (mut reader, mut games, mut warnings) = (Reader::new(text.as_bytes()), vec![], vec![]);
    loop {
        let game = reader.next();
        warnings.extend(reader.warnings().iter().map(ToString::to_string));
        let Some(game) = game else { return (games, warnings) };
        games.push(game.map_or_else(|error| error.to_string(), |game| move_text(&game)));
    }
}

#[track_caller]
fn assert_clean(text: &str, games: &[&str]) {
    let (read, warnings) = read(text);
    assert_eq!(read, games, "{text}");
    assert_eq!(warnings, [""; 0], "{text}");
}

#[track_caller]
fn assert_warned(text: &str, games: &[&str], warning: &str) {
    let (read, warnings) = read(text);
    assert_eq!(read, games, "{text}");
    assert!(matches!(&warnings[..], [only] if only.contains(warning)), "{text}: {warnings:?}");
}

#[track_caller]
fn assert_refused(text: &str, error: &str) {
    let (read, _) = read(text);
    let is_refused =
        matches!(&read[..], [only] if only.starts_with("game 1") && only.contains(error));
    assert!(is_refused, "{text}: {read:?}");
}

#[test]
fn a_number_that_starts_again_at_one_begins_a_game() {
    for text in ["1. e4 e5\n1. d4 d5", "1.e4 e5 1.d4 d5", "e4 e5\r1 d4 d5", "1) e4 e5\n1) d4 d5"] {
        assert_clean(text, &["1. e4 e5 *", "1. d4 d5 *"]);
    }
    assert_clean("1. e4\n1. d4\n1. c4 1. c5", &["1. e4 *", "1. d4 *", "1. c4 c5 *"]);
    let (games, _) = read("1. e4 e4\n1. e5\n1. c4 c5");
    assert!(games[1].starts_with("game 2, line 2") && games[2] == "1. c4 c5 *", "{games:?}");
}

#[test]
fn a_number_for_the_wrong_side_is_reported() {
    let for_white = "line 2: move 3 is numbered as White's, but Black is to move";
    for number in ["3.", "3", "3)", "03."] {
        assert_refused(&format!("1. e4 e5 2. Nf3\n{number} d5 d4 1-0"), for_white);
    }
    assert_warned("1. e4 e5 * 2. Nf3", &["1. e4 e5 *", "1. Nf3 *"], "the move number 2");
    for number in ["2...", "2. ...", "2…"] {
        assert_refused(&format!("1. e4 e5 {number} Nf3"), "as Black's, but White is to move");
    }
    assert_warned(
        "1. e4 e5\n3. d4 d5 4. c4",
        &["1. e4 e5 2. d4 d5 3. c4 *"],
        "line 2: the move number 3",
    );
}

#[test]
fn numbers_may_be_offset_repeated_or_left_without_a_move() {
    let fen = "[FEN \"4k3/8/8/8/8/8/8/4K2R b - - 0 7\"]";
    for moves in
        ["30... Kd7 31. Rh2 Kd6", "1. Kd7 2. Rh2 Kd6", "0... Kd7 1. Rh2 Kd6", "Kd7 2. Rh2 Kd6"]
    {
        assert_clean(&format!("{fen} {moves}"), &["7... Kd7 8. Rh2 Kd6 *"]);
    }
    for text in ["1. e4 {} 1. e5 2. Nf3 3. 4.", "1\ne4 {}\ne5\n2\nNf3", "1- e4 {} e5 2: Nf3"] {
        assert_clean(text, &["1. e4 {} 1... e5 2. Nf3 *"]);
    }
}

#[test]
fn whatever_a_typed_move_may_be_is_read() {
    let game = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Bxf7+ Kxf7 5. O-O *";
    for text in [
        "1. e4 e5 2. ♘ f3 ♞ c6 3. ♗ c4 ♞\nf6 4. ♗ x f7† ♚×f7 5. О-О",
        "1. e4 e5 2. N f3 N c6 3. B c4 N f6 4. B:f7 † K xf7 5. 0 - 0",
        "1. e2 e4 e7 e5 2. Ng1 f3 b8 c6 3. Bf1 - c4 g8–f6 4. Bxf7+4...Kxf7 5. ο–ο",
        "1.\u{2009}e4\u{200b} e5\u{3000}2. ♘\u{fe0e}f3 Nc6\u{202f}3. Bc4 Nf6 4. Bxf7‡ Kxf7 5. 00",
    ] {
        assert_clean(text, &[game]);
    }
    let fen = "[FEN \"r3k3/7P/8/8/8/8/8/4K2R w Kq - 0 1\"]";
    for promotion in ["h8(N)", "h8=(N)", "h8 (N)", "h8 = N", "h8 N", "h8/N", "h8♘", "h8N"] {
        assert_clean(&format!("{fen} 1. {promotion} Kd7"), &["1. h8=N Kd7 *"]);
    }
    assert_clean(&format!("{fen} 1. O - O O - O - O"), &["1. O-O O-O-O *"]);
    assert_clean("1. e4 a6 2. e5 d5 3. e x d6 e. p.", &["1. e4 a6 2. e5 d5 3. exd6 *"]);
}

#[test]
fn a_sign_may_be_written_onto_a_move() {
    let text = "1. e4± e5+/- 2. Nf3⁉ Nc6→ 3. ⌓Bc4 N Nf6∞ 4. d3+-";
    assert_clean(text, &["1. e4 $16 e5 $16 2. Nf3 $5 Nc6 {→} {⌓} 3. Bc4 $146 Nf6 $13 4. d3 $18 *"]);
    assert_clean("1. e4 N e5 2. Nf3N", &["1. e4 $146 e5 2. Nf3 *"]);
    assert_clean("1. ⌓f3 □e5 2. - c3", &["{⌓} 1. f3 $7 e5 2. c3 *"]);
    assert_warned("1. e4 😀 e5", &["1. e4 {😀} 1... e5 *"], "unknown sign");
    assert_warned("1. e4😀 e5", &["1. e4 {😀} 1... e5 *"], "unknown sign");
}

#[test]
fn words_that_close_a_game_cost_a_warning() {
    assert_warned("1. f3 e5 2. g4 Qh4 mate", &["1. f3 e5 2. g4 Qh4# {mate} *"], "\"mate\" is kept");
    let resigned = ["1. e4 {Black resigns.} 1-0", "1. d4 *"];
    assert_warned("1. e4 Black resigns. 1-0\n1. d4", &resigned, "Black resigns");
    assert_warned("1. e4 and wins\r\n1. d4", &["1. e4 {and wins} *", "1. d4 *"], "and wins");
}

#[test]
fn what_could_be_another_move_is_never_guessed() {
    for (text, error) in [
        ("1. e4 e5 2. ¤f3", "\"¤f3\" is not a move"),
        ("1. e4 e5 2. ¤ f3", "\"¤\" is not a move"),
        ("1. e4 \u{fffd} c6", "is not a move"),
        ("1. e4 e5 2. ? f3", "\"?f3\" is not a move"),
        ("1. e4 ?c6", "\"?c6\" is not a move"),
        ("1. e4 e5 2. ???f3", "\"???f3\" is not a move"),
        ("1. e4 e5 2. □ f3", "\"□f3\" is not a move"),
        ("1. e4 □c6!", "\"□c6!\" is not a move"),
        ("1. e4 e5 2. @ f3", "\"@f3\" is not a move"),
        ("1. e4 e5 2. ¤\r\nf3", "\"¤\" is not a move"),
        ("1. e4 N c6", "Nc6 or c6"),
        ("1. e4 e5 2. (N)f3", "\"(N)f3\" is not a move"),
        ("1. e4 e5 2. [N] f3", "\"[N]f3\" is not a move"),
        ("1. e4 {N}c6", "\"{N}c6\" is not a move"),
        ("1. e4 d5 2. PxP", "2. PxP"),
        ("1. e4 e5 2. castles", "2. castles"),
        ("1. e4 knight to c6", "knight"),
        ("1. e4 e5 2. ♘ e4", "2. ♘"),
        ("1. e4 e5 2. К f3", "К (U+041A) is not a letter of English notation"),
        ("1. е4", "е (U+0435)"),
        ("1. e4 e5 2. О-О", "2. О-О"),
        ("1. e4 e5 2. ?-?", "\"?-?\" is not a move"),
        ("1. e4 ○-○", "\"○-○\" is not a move"),
        ("1. e4 c5 2. e4 e5", "2. e4"),
        ("1. 5254 5755", "\"5254\" is not a move"),
        ("Sf3 Sf6", "\"Sf3\" is not a move"),
    ] {
        assert_refused(text, error);
    }
    assert_warned("1. e4 e5; 2. Nf3 Nc6", &["1. e4 e5 {2. Nf3 Nc6} *"], "are not played");
    assert_warned("1;e4;e5", &["{e4;e5} *"], "are not played");
}

#[test]
fn a_result_is_read_in_every_spelling() {
    for (spellings, result) in [
        ("1 - 0|1–0|1 − 0|1:0|1\u{a0}:\u{a0}0|1--0|1-O", "1-0"),
        ("0 - 1|0‑1|0 :1|O-1", "0-1"),
        ("½ - ½|1/2 – 1/2|0.5-0.5|0,5:0,5|½|1/2", "1/2-1/2"),
    ] {
        for spelling in spellings.split('|') {
            let game = format!("1. e4 {result}");
            assert_clean(&format!("1. e4 {spelling} 1. e4 {spelling} *"), &[&game, &game]);
            if !spelling.starts_with('O') {
                assert_clean(&format!("1. e4 ({spelling})"), &[&game]);
            }
            assert_eq!(record(format!("[Result \" {spelling}\"] 1. e4")).result(), result);
        }
    }
    assert_clean("1. f3 e5 2. g4 Qh4#0-1\u{feff}1. e4", &["1. f3 e5 2. g4 Qh4# 0-1", "1. e4 *"]);
    assert_warned("[Result \"1-0\"] 1. e4 0-1", &["1. e4 1-0"], "the moves end in 0-1");
    assert_warned("[Result \"White won\"] 1. e4 1-0", &["1. e4 1-0"], "\"White won\" is not 1-0");
    assert_eq!(record("[Result \"1-0 (time)\"] 1. e4 1-0").result(), "1-0");
}

#[test]
fn neither_bold_type_nor_an_evaluation_ends_a_game() {
    assert_clean("**1. e4** e5 2. ***Nf3*** Nc6 **1-0**", &["1. e4 e5 2. Nf3 Nc6 1-0"]);
    let game = record("1. e4 (0.3) e5 (0.5) 2. Nf3 (0,5)");
    assert_eq!((game.main_line().moves.len(), game.result()), (3, "*"));
}

#[test]
fn a_flawed_tag_keeps_its_value_and_its_game() {
    for tag in
        ["[Event\u{a0}\"Club night\"\u{a0}]", "[Event: \"Club night\"]", "[Event=\"Club night\"]"]
    {
        assert_clean(&format!("{tag} 1. e4"), &["1. e4 *"]);
        assert_eq!(record(format!("{tag} 1. e4")).tags.get("Event"), Some("Club night"));
    }
    for value in
        ["Club night]", "“Club night”]", "'Club night']", "\"Club night]", "\"Club night\""]
    {
        let game = format!("[Event {value}\n[White \"Ada\"]\n1. e4");
        assert_warned(&format!("1. d4\n{game}"), &["1. d4 *", "1. e4 *"], "line 2: \"[Event ");
        assert_eq!(record(game).tags.get("Event"), Some("Club night"));
    }
}

#[test]
fn prose_between_games_is_passed_over() {
    let titles = "My games of 2024|2024|12.03.2024|Game 1|1. Round|# Anna - Bob 1-0 (rapid|*** C45 ***|\
                  -----|Партии {клуба|Two\nlines";
    for title in titles.split('|') {
        for game in ["[White \"Ada\"]\n1. e4 *", "1. e4 *"] {
            assert_warned(&format!("{title}\n\n{game}"), &["1. e4 *"], "line 1: ");
            assert_warned(&format!("{game}\n{title}\n{game}"), &["1. e4 *"; 2], "passed over");
            assert_warned(&format!("{game}\n\n{title}"), &["1. e4 *"], "passed over");
        }
    }
    for title in [
        "My games with 1. e4",
        "1. e4 repertoire",
        "e4 e5 games",
        "1",
        "12.",
        "R1",
        "第1局",
        "1-0",
        "--",
        "* * *",
        "Game 1: [Site \"x\"]",
    ] {
        assert_warned(&format!("{title}\n[White \"Ada\"]\n1. d4"), &["1. d4 *"], "passed over");
    }
    for text in [
        "1. e4\n\nGame 2\n[White \"Ada\"] 1. d4",
        "1. e4\nQueen's pawn: 1. d4",
        "1. e4\nNext\n1. d4",
    ] {
        assert_warned(text, &["1. e4 *", "1. d4 *"], "passed over");
    }
    for short_game in ["1. e4 e5", "e4 e5"] {
        assert_clean(&format!("{short_game}\n[White \"Ada\"] 1. d4"), &["1. e4 e5 *", "1. d4 *"]);
    }
    assert_warned("* 1. e4\n* 1. d4", &["1. e4 *", "1. d4 *"], "line 1: \"*\"");
    assert_warned("[White \"Ada\"]\nNotes by Bob\n1. e4", &["1. e4 *"], "line 2: \"Notes by Bob\"");
    assert_refused("1. e4 e5\n\nand then\n\n2. Nf3", "line 3: 2. and");
    assert_refused(
        "Dear Ada,\nhere is the file.",
        "line 1: \"Dear Ada,\" is neither a tag nor a move",
    );
}

#[test]
fn a_bad_variation_is_kept_as_a_comment() {
    for (text, game, warning) in [
        (
            "1. d4 d5 (1... Bxc4 {oops\n[%clk 0:01]} 2. e3 (2. e4)) 2. c4",
            "1. d4 d5 {(1... Bxc4 \"oops [clk 0:01]\" 2. e3 (2. e4))} 2. c4 *",
            "line 1: 1... Bxc4: ",
        ),
        ("1. d4 (1. e4 e5 (e4) 2. f4) d5", "1. d4 (1. e4 e5 {(e4)} 2. f4) 1... d5 *", "1... e4: "),
        ("1. d4 (a good move) d5", "1. d4 {(a good move)} 1... d5 *", "kept as a comment"),
        ("(1. e4) 1. d4", "{(1. e4)} 1. d4 *", "a variation must follow"),
        ("1. d4 (1. e4) ) d5", "1. d4 (1. e4) 1... d5 *", "the second ) closes nothing"),
        ("1. d4 {solid}} d5", "1. d4 {solid} 1... d5 *", "the second } closes nothing"),
        ("1. d4 [1. e4 e5] d5", "1. d4 {[1. e4 e5]} 1... d5 *", "kept as a comment"),
    ] {
        assert_warned(text, &[game], warning);
    }
}

#[test]
fn the_wild_games_of_chess_servers_are_read_where_the_rules_are_ordinary() {
    let fen = "[FEN \"bnrqknrb/pppppppp/8/8/8/8/PPPPPPPP/BNRQKNRB w - - 0 1\"]";
    assert_clean(&format!("[Variant \"wild/2\"] {fen} 1. g3 b6 2. Bxa8"), &["1. g3 b6 2. Bxa8 *"]);
    assert_refused("[Variant \"wild/2\"] 1. g3", "unknown variant");
    assert_refused(&format!("[Variant \"wild/0\"] {fen} 1. g3"), "unknown variant");
}

#[test]
fn utf_16_without_a_mark_is_named_as_the_likely_cause() {
    for text in ["1\0.\0 \0e\x004\0", "\0[\0A\0 \0\"\0b\0\"\0]\0\n\0*"] {
        assert!(read(text).0[0].contains("if this is UTF-16"), "{text:?}");
    }
}

#[test]
fn no_control_code_is_written() {
    let mut game = record("[Event \"a\x1b[31m\"] 1. e4 {\x1b]0;b\x07 \u{9b}c} *");
    game.notes_mut(0).unwrap().comments.push("d\x1b[2J\r}".into());
    let text = game.to_string();
    assert!(text.chars().all(|character| !character.is_control() || character == '\n'), "{text:?}");
}

#[test]
fn a_comment_that_has_swallowed_moves_draws_a_warning() {
    let lost = "line 2: this comment holds a { and moves";
    let game = "1. e4 e5 2. Nf3 {oops Nc6 3. Bc4 {good} 2... d6 1-0";
    assert_warned("1. e4 e5\n2. Nf3 {oops Nc6 3. Bc4 {good} d6 1-0", &[game], lost);
    assert_warned("1. e4\n(1. d4 {so;\nd5 {yes})", &["1. e4 (1. d4 {so; d5 {yes}) *"], lost);
    assert_clean("1. e4 {sad :-{ again} e5", &["1. e4 {sad :-{ again} 1... e5 *"]);
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_reported() {
    for result in ["1-0", "0-1", "1/2-1/2", "*"] {
        let game = format!(
            "[Event \"E\"]\n[Result \"{result}\"]\n\n1. e4 {{a}} e5 (1... c5) 2. Nf3 $1 {result}"
        );
        for length in (2..game.len()).filter(|&length| !game[..length].ends_with(" 1/2")) {
            let (games, warnings) = read(&game[..length]);
            assert_eq!(games.len(), 1, "{}", &game[..length]);
            assert!(games[0].starts_with("game 1") || !warnings.is_empty(), "{}", &game[..length]);
        }
    }
    let cut = "[Result \"1-0\"]\n\n1. e4\n";
    assert_warned(cut, &["1. e4 1-0"], "line 3: the file ends before the game's result");
    for cut in
        ["[White \"A\"] [Black \"B\"]\n\n1. e4 e5", "[White \"A\"] [Black \"B\"]\n\n1. e4 e5 2.\n"]
    {
        assert_warned(cut, &["1. e4 e5 *"], "line 3: the file ends before the game's result");
    }
    assert_clean("[White \"A\"] [Black \"B\"]\n\n1. e4 e5\n", &["1. e4 e5 *"]);
    let joined = format!("{cut}\n[Result \"*\"] 1. d4 *");
    assert_warned(&joined, &["1. e4 1-0", "1. d4 *"], "line 3: the moves end without");
}

#[test]
fn a_game_with_no_moves_keeps_its_tags_to_itself() {
    const FEN: &str = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]";
    for (first, second) in [
        ("\n\n", "[Event \"2\"]\n[White \"C\"]"),
        ("\n", "[Event \"2\"]\n[White \"C\"]"),
        ("\n\n", "[Round \"2\"]\n[White \"C\"]"),
        ("\n\n", "[Event \"2\"]"),
        ("\n", "[White \"C\"]\n[Black \"D\"]"),
    ] {
        let text = format!("[White \"A\"]\n{FEN}{first}{second}\n\n1. e4 *");
        assert_clean(&text, &["*", "1. e4 *"]);
        assert_eq!(Reader::new(text.as_bytes()).next().unwrap().unwrap().tags.iter().count(), 2);
    }
    assert_clean("[Black \"B\"]\n\n[Date \"?\"]\n\n[Event \"E\"]\n\n1. e4 *", &["1. e4 *"]);
}

#[test]
fn a_blank_line_between_moves_without_numbers_begins_a_game_or_draws_a_warning() {
    assert_clean("e2e4 e7e5\n\ne2e4 c7c5", &["1. e4 e5 *", "1. e4 c5 *"]);
    assert_clean("e4\n\nd4 Nf6", &["1. e4 *", "1. d4 Nf6 *"]);
    assert_clean("e4\n\ne5\n\nBc4", &["1. e4 e5 2. Bc4 *"]);
    assert_clean("e4 e5\n\n{next} e4 c5", &["1. e4 e5 *", "{next} 1. e4 c5 *"]);
    assert_warned("e4 e5\n\n{next} d4", &["1. e4 e5 {next} 2. d4 *"], "this blank line");
    for text in ["e2e4 e7e5\n\nd2d4 d7d5", "1. e4 e5\r\n\r\nd4 d5"] {
        assert_warned(text, &["1. e4 e5 2. d4 d5 *"], "line 3: the moves after this blank line");
    }
    assert_eq!(read("e4 e4 d4\n\nc4 c5").0[1], "1. c4 c5 *");
}

#[test]
fn a_variant_that_ends_in_960_has_its_castling() {
    let fen = "[FEN \"bnrqknrb/pppppppp/8/8/8/8/PPPPPPPP/BNRQKNRB w KQkq - 0 1\"]";
    for (tag, name) in [
        ("3check960", "3check"),
        ("Three-check 960", "3check"),
        ("kingofthehill-960", "kingofthehill"),
        ("nightrider960", "nightrider"),
    ] {
        let game = record(format!("[Variant \"{tag}\"] {fen} 1. Ne3 Ne6 2. O-O O-O *"));
        let variant = game.start().variant();
        assert_eq!((variant.name(), variant.is_chess960()), (name, true));
        assert_eq!(move_text(&game), "1. Ne3 Ne6 2. O-O O-O *");
    }
    assert_refused("[Variant \"atomic960\"] *", "unknown variant \"atomic960\"");
}

#[test]
fn an_older_encoding_is_guessed_and_named() {
    let tags = |label: &str, name: &str| {
        let text = format!("[White \"{name}\"]\n\n1. e4 *\n\n");
        encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0.into_owned()
    };
    for (label, name) in [
        ("windows-1251", "Карпов"),
        ("windows-1250", "Dvořák"),
        ("windows-1250", "Wojtaszek, Radosław"),
        ("KOI8-U", "Ботвинник, Михаил"),
        ("GBK", "丁立人，中国国际象棋队"),
        ("windows-1252", "Réti"),
        ("windows-1252", "Peña"),
        ("windows-1252", "Jørgensen"),
        ("windows-1252", "Müller"),
    ] {
        let file = [tags("utf-8", "Таль"), tags(label, name), tags("utf-8", "Réti")].concat();
        let mut reader = Reader::new(&file[..]);
        let mut warnings = String::new();
        for expected in ["Таль", name, "Réti"] {
            assert_eq!(reader.next().unwrap().unwrap().tags.get("White"), Some(expected));
            warnings.extend(reader.warnings().iter().map(ToString::to_string));
        }
        let notice = format!("line 5: the text is not UTF-8, and is taken for {label}");
        assert_eq!(warnings.contains(&notice), label != "windows-1252", "{warnings}");
    }
}

#[test]
fn the_signs_among_the_moves_do_not_sway_the_guess() {
    let mut reader = Reader::new(&b"[White \"R\xe9ti\"]\n1.\xa0e4\xb1 d5 2.\xa0e4\xd7d5 *"[..]);
    let game = reader.next().unwrap().unwrap();
    assert_eq!(game.tags.get("White"), Some("Réti"));
    assert_eq!(move_text(&game), "1. e4 $16 d5 2. exd5 *");
    assert!(reader.warnings().is_empty());
}

#[test]
fn a_name_too_short_to_guess_by_draws_a_warning() {
    for name in ["Ли", "Со", "Дин", "Ли, Чао"] {
        let text = format!("[White \"{name}\"]\n\n1. e4 *");
        let file = encoding_rs::WINDOWS_1251.encode(&text).0;
        let mut reader = Reader::new(&file[..]);
        reader.next();
        assert!(reader.warnings()[0].to_string().contains("name its encoding"), "{name}");
    }
}

#[test]
fn it_makes_no_difference_how_the_bytes_arrive() {
    struct Trickle<'bytes>(&'bytes [u8]);
    impl std::io::Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let text =
        "Title\r\n[White \"Таль\"]\r\n\r\n1. e4 {a\r\nb} e5 2. ♘\r\nf3 1-0\r\n\r\n1. d5 *\r1. d4 *";
    let whole: Vec<_> = Reader::new(text.as_bytes()).collect();
    let trickled: Vec<_> = Reader::new(Trickle(text.as_bytes())).collect();
    assert_eq!((whole.len(), format!("{whole:?}")), (3, format!("{trickled:?}")));

    let one_line = "[White \"ТальТальТаль\"] 1. e4 {♘♘♘♘♘} 1-0 ".repeat(3000);
    let games = Reader::new(one_line.as_bytes()).map(Result::unwrap);
    assert_eq!(games.filter(|game| game.tags.get("White") == Some("ТальТальТаль")).count(), 3000);
}
