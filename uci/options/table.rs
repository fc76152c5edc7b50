//! Every option: its name, its range, and what it does.

use std::sync::Arc;
use std::time::Duration;

use super::{Applied, UciOption};
use crate::search::{
    DEFAULT_HASH_MEGABYTES, MAX_DEPTH, MAX_THREADS, Network, Strength, Tablebases,
};
use crate::uci::engine::Engine;
use crate::uci::fault::Fault;
use crate::uci::settings::Settings;

/// 32 TB. Whether a size fits is for the machine to say.
const MOST_HASH_MEGABYTES: u32 = 1 << 25;

/// A folder of damaged tables could otherwise fill a GUI's log with a thousand lines.
const MOST_TABLEBASE_PROBLEMS: usize = 20;

pub(super) fn options() -> Vec<UciOption> {
    let defaults = Settings::default();
    let groups =
        [search(&defaults), knowledge(&defaults), strength(&defaults), variants(), tuning()];
    groups.into_iter().flatten().collect()
}

fn search(defaults: &Settings) -> Vec<UciOption> {
    let overhead = defaults.move_overhead.as_millis() as u32;
    vec![
        UciOption::fallible_spin(
            "Hash",
            DEFAULT_HASH_MEGABYTES as u32,
            1..=MOST_HASH_MEGABYTES,
            set_hash,
        ),
        UciOption::button("Clear Hash", |engine| engine.searcher.clear()),
        UciOption::spin("Threads", defaults.threads, 1..=MAX_THREADS, |engine, threads| {
            engine.settings.threads = threads;
            engine.searcher.set_threads(threads);
        }),
        UciOption::spin("MultiPV", defaults.lines, 1..=256, |engine, lines| {
            engine.settings.lines = lines;
        }),
        // Declaring it is what lets a GUI send `go ponder`.
        UciOption::check("Ponder", |_, _| {}),
        UciOption::spin("Move Overhead", overhead, 0..=60_000, |engine, milliseconds| {
            engine.settings.move_overhead = Duration::from_millis(milliseconds.into());
        }),
        UciOption::check("UCI_ShowWDL", |engine, on| engine.settings.show_wdl = on),
    ]
}

fn knowledge(defaults: &Settings) -> Vec<UciOption> {
    let evaluation = if defaults.use_network { "network" } else { "piece-square" };
    vec![
        UciOption::combo("Evaluation", evaluation, &["network", "piece-square"], set_evaluation),
        UciOption::path("EvalFile", set_network),
        UciOption::check("OwnBook", |engine, on| engine.book.enabled = on),
        UciOption::path("BookFile", |engine, path| engine.book.set_file(path)),
        UciOption::path("SyzygyPath", set_tablebases),
    ]
}

fn strength(defaults: &Settings) -> Vec<UciOption> {
    vec![
        UciOption::spin("Skill Level", defaults.level, 0..=Strength::MAX_LEVEL, |engine, level| {
            engine.settings.level = level;
        }),
        UciOption::check("UCI_LimitStrength", |engine, on| engine.settings.limit_strength = on),
        UciOption::spin("UCI_Elo", defaults.elo, Strength::ELO_RANGE, |engine, elo| {
            engine.settings.elo = elo;
        }),
        UciOption::spin("Max Depth", defaults.max_depth, 0..=MAX_DEPTH, |engine, depth| {
            engine.settings.max_depth = depth;
        }),
        UciOption::spin("Variety", defaults.variety, 0..=200, |engine, variety| {
            engine.settings.variety = variety;
        }),
    ]
}

fn variants() -> Vec<UciOption> {
    vec![
        UciOption::check("UCI_Chess960", |engine, on| engine.board.set_chess960(on)),
        // With `fischerandom` listed, Cute Chess would choose it here and never set `UCI_Chess960`.
        UciOption::combo(
            "UCI_Variant",
            "chess",
            &["chess", "3check", "kingofthehill"],
            |engine, name| name.parse().ok().map(|variant| engine.board.set_variant(variant)),
        ),
    ]
}

#[cfg(feature = "tune")]
fn tuning() -> Vec<UciOption> {
    let parameters = crate::search::parameters::PARAMETERS.iter();
    let options = parameters.map(|parameter| {
        let range = parameter.minimum..=parameter.maximum;
        UciOption::spin(parameter.name, parameter.default, range, |_, value| parameter.set(value))
    });
    options.collect()
}

#[cfg(not(feature = "tune"))]
fn tuning() -> Vec<UciOption> {
    Vec::new()
}

fn set_hash(engine: &mut Engine, megabytes: u32) -> Applied {
    engine.searcher.set_hash_megabytes(megabytes as usize).map_err(|error| {
        Fault::Refused(format!("{error}; keeping {} MB", engine.searcher.hash_megabytes()))
    })
}

fn set_evaluation(engine: &mut Engine, name: &str) -> Option<()> {
    engine.settings.use_network = match name {
        "network" => true,
        "piece-square" => false,
        _ => return None,
    };
    engine.searcher.set_evaluation(engine.settings.evaluation());
    Some(())
}

fn set_network(engine: &mut Engine, path: &str) -> Applied {
    let network = if path.is_empty() { Ok(Network::embedded()) } else { Network::load(path) };
    engine.settings.network = network.map_err(|error| {
        Fault::Refused(format!("cannot use {path}: {error}; keeping the network in use"))
    })?;
    engine.searcher.set_evaluation(engine.settings.evaluation());
    Ok(())
}

fn set_tablebases(engine: &mut Engine, folders: &str) -> Applied {
    // fastchess sends every option again before each game.
    if engine.settings.syzygy_path.as_deref() == Some(folders) {
        return Ok(());
    }
    let (tablebases, problems) = Tablebases::open(folders);
    for problem in problems.iter().take(MOST_TABLEBASE_PROBLEMS) {
        engine.output.note(format_args!("SyzygyPath: {problem}"))?;
    }
    if let more @ 1.. = problems.len().saturating_sub(MOST_TABLEBASE_PROBLEMS) {
        engine.output.note(format_args!("SyzygyPath: there are {more} more problems"))?;
    }
    if !folders.is_empty() {
        engine.output.note(format_args!("SyzygyPath: found {tablebases}"))?;
    }
    // Folders that had nothing are looked at again next time: the user may have mended them.
    let has_tables = tablebases.max_pieces() > 0;
    engine.settings.syzygy_path = has_tables.then(|| folders.to_owned());
    engine.searcher.set_tablebases(has_tables.then(|| Arc::new(tablebases)));
    Ok(())
}
