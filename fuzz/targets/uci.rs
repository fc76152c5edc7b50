//! After any input the engine still answers, in whole lines.
//!
//! All inputs go to one session, since starting one takes far longer than reading a line.
#![no_main]

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::thread;

use libfuzzer_sys::{Corpus, fuzz_target};

/// These end the session, open files, or rightly take much time or memory.
const AVOIDED: [&str; 8] = ["quit", "bench", "genfens", "hash", "threads", "file", "path", FENCE];

/// Nothing has this name, so the complaint about it marks the end of the answers.
const FENCE: &str = "end-of-the-input";

const RESET: &str = "stop
debug off
position startpos
setoption name UCI_Variant value chess
setoption name UCI_Chess960 value false
setoption name MultiPV value 1";

thread_local! {
    static SESSION: RefCell<(PipeWriter, BufReader<PipeReader>)> = RefCell::new(start());
}

fn start() -> (PipeWriter, BufReader<PipeReader>) {
    let (input, mut commands) = io::pipe().unwrap();
    let (answers, output) = io::pipe().unwrap();
    thread::spawn(|| lucena::uci::run(input, output).unwrap());
    writeln!(commands, "setoption name Hash value 1").unwrap();
    (commands, BufReader::new(answers))
}

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let letters: String =
        bytes.iter().filter(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)).collect();
    if AVOIDED.iter().any(|word| letters.to_lowercase().contains(word)) {
        return Corpus::Reject;
    }
    SESSION.with_borrow_mut(|(commands, answers)| {
        commands.write_all(bytes).unwrap();
        writeln!(commands, "\n{RESET}\nsetoption name {FENCE}").unwrap();
        let mut lines = answers.lines().map(|line| line.expect("answers are UTF-8"));
        let fence = lines.find(|line| {
            assert!(line == line.trim_end() && !line.contains(char::is_control), "{line:?}");
            line.contains(FENCE)
        });
        assert!(fence.is_some(), "the session has ended");
    });
    Corpus::Keep
});
