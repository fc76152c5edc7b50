//! Every option: its name, its range, and what it does.

use std::time::Duration;

use super::UciOption;
use crate::search::{DEFAULT_HASH_MEGABYTES, MAX_THREADS};
use crate::uci::fault::Fault;

/// 32 TB. Whether a size fits is for the machine to say.
const MOST_HASH_MEGABYTES: i32 = 1 << 25;
const DEFAULT_OVERHEAD_MILLISECONDS: i32 = 10;

/// The values that the searcher and the board do not keep themselves.
pub struct Settings {
    pub threads: usize,
    pub lines: usize,
    pub move_overhead: Duration,
    pub show_wdl: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            lines: 1,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MILLISECONDS as u64),
            show_wdl: false,
        }
    }
}

pub(super) fn options() -> Vec<UciOption> {
    let mut options = Vec::from(search());
    options.extend(knowledge());
    options.extend(variants());
    #[cfg(feature = "tune")]
    options.extend(tuning());
    options
}

fn search() -> [UciOption; 7] {
    [
        UciOption::spin(
            "Hash",
            DEFAULT_HASH_MEGABYTES as i32,
            1..=MOST_HASH_MEGABYTES,
            |engine, size| {
                engine.searcher.set_hash_megabytes(size as usize).map_err(|error| {
                    Fault::Refused(format!(
                        "{error}; keeping {} MB",
                        engine.searcher.hash_megabytes()
                    ))
                })
            },
        ),
        UciOption::button("Clear Hash", |engine| engine.searcher.clear()),
        UciOption::spin("Threads", 1, 1..=MAX_THREADS as i32, |engine, threads| {
            engine.settings.threads = threads as usize;
            engine.searcher.set_threads(threads as usize);
            Ok(())
        }),
        UciOption::spin("MultiPV", 1, 1..=256, |engine, lines| {
            engine.settings.lines = lines as usize;
            Ok(())
        }),
        // Declaring it is what lets a GUI send `go ponder`.
        UciOption::check("Ponder", false, |_, _| {}),
        UciOption::spin(
            "Move Overhead",
            DEFAULT_OVERHEAD_MILLISECONDS,
            0..=60_000,
            |engine, time| {
                engine.settings.move_overhead = Duration::from_millis(time as u64);
                Ok(())
            },
        ),
        UciOption::check("UCI_ShowWDL", false, |engine, show| engine.settings.show_wdl = show),
    ]
}

fn knowledge() -> [UciOption; 2] {
    [
        UciOption::check("OwnBook", false, |engine, on| engine.book.enabled = on),
        UciOption::path("BookFile", |engine, path| engine.book.set_file(path)),
    ]
}

fn variants() -> [UciOption; 2] {
    [
        UciOption::check("UCI_Chess960", false, |engine, on| engine.board.set_chess960(on)),
        // With `fischerandom` listed, Cute Chess would choose it here and never set `UCI_Chess960`.
        UciOption::combo("UCI_Variant", &["chess", "3check", "kingofthehill"], |engine, name| {
            name.parse().ok().map(|variant| engine.board.set_variant(variant))
        }),
    ]
}

#[cfg(feature = "tune")]
fn tuning() -> impl Iterator<Item = UciOption> {
    crate::search::parameters::PARAMETERS.iter().map(|parameter| {
        let range = parameter.minimum..=parameter.maximum;
        UciOption::spin(parameter.name, parameter.default, range, |_, value| {
            parameter.set(value);
            Ok(())
        })
    })
}
