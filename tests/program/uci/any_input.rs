//! Any line gets an answer or is ignored.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::client::{Client, MATE_IN_ONE, START, best_moves};

const NUMBERS: [&str; 9] =
    ["0", "1", "3", "-1", "2.5", "4294967296", "-9223372036854775809", "99999999999999999999", "x"];

/// `Threads` is left out, since a thousand of them would take the machine from the other tests.
const OPTIONS: &str = "Hash,MultiPV,Ponder,Move Overhead,Clear Hash,UCI_Chess960,UCI_Variant,\
    UCI_ShowWDL,Skill Level,UCI_LimitStrength,UCI_Elo,Max Depth,Variety,OwnBook,BookFile,\
    SyzygyPath,Evaluation,EvalFile,";

const WORDS: &str = "uci debug on off setoption name value register ucinewgame position startpos \
    fen moves stop ponderhit d eval true false <empty> 3check kingofthehill piece-square \
    e2e4 e7e5 e1g1 e1h1 b1b8 a7a8q 0000 w b - KQkq 3+3 \u{feff} é \0";

const LIMITS: &str =
    "searchmoves ponder wtime btime winc binc movestogo depth nodes mate movetime infinite";

fn one_of(list: &'static str, separator: char) -> impl Strategy<Value = String> {
    select(list.split(separator).map(String::from).collect::<Vec<_>>())
}

fn words() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        3 => one_of(WORDS, ' '),
        2 => (one_of(LIMITS, ' '), select(&NUMBERS)).prop_map(|(name, n)| format!("{name} {n}")),
        1 => select(&NUMBERS).prop_map(String::from),
        1 => "[^\n]{0,6}",
    ];
    prop::collection::vec(word, 0..6).prop_map(|words| words.join(" "))
}

fn line() -> impl Strategy<Value = Vec<u8>> {
    let value = prop_oneof![words(), one_of(WORDS, ' '), select(&NUMBERS).prop_map(String::from)];
    let damaged_fen = (select(&[START, MATE_IN_ONE]), 0..30_usize, "[1-8KQPkqp/ ]?")
        .prop_map(|(fen, at, new)| format!("position fen {}{new}{}", &fen[..at], &fen[at + 1..]));
    let text = prop_oneof![
        words(),
        words().prop_map(|words| format!("go {words}")),
        words().prop_map(|words| format!("position startpos moves {words}")),
        damaged_fen,
        (one_of(OPTIONS, ','), value)
            .prop_map(|(name, value)| format!("setoption name {name} value {value}")),
    ];
    let bytes = prop::collection::vec(prop_oneof![0..b'\n', b'\n' + 1..=u8::MAX], 0..40);
    prop_oneof![8 => text.prop_map(String::into_bytes), 1 => bytes]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        max_shrink_time: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_go_gets_one_move_and_the_engine_stays_ready(
        lines in prop::collection::vec(line(), 1..40),
    ) {
        let mut client = Client::start();
        let mut answers: Vec<_> = lines.iter().flat_map(|line| client.ask(line)).collect();
        answers.extend(client.send("stop").close());
        let searches = lines.iter().filter(|line| line.starts_with(b"go ")).count();
        prop_assert_eq!(best_moves(&answers).len(), searches);
    }
}
