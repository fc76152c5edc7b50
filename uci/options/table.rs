//! Every option: its name, its range, and what it does.

use std::time::Duration;

use super::{Applied, UciOption};
use crate::search::{
    DEFAULT_HASH_MEGABYTES, MAX_DEPTH, MAX_THREADS, Network, Strength, Tablebases,
};
use crate::uci::error::CommandError;
use crate::uci::settings::Settings;
use crate::uci::state::State;

/// 32 TB. Whether a size fits is for the machine to say.
const MOST_HASH_MEGABYTES: u32 = 1 << 25;

pub(super) fn options(state: &State) -> Vec<UciOption> {
    let defaults = Settings::default();
    let groups =
        [search(&defaults), knowledge(&defaults), strength(&defaults), variants(state), tuning()];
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
        UciOption::button("Clear Hash", |state| state.searcher.clear()),
        UciOption::spin("Threads", defaults.threads, 1..=MAX_THREADS, |state, threads| {
            state.settings.threads = threads;
            state.searcher.set_threads(threads);
        }),
        UciOption::spin("MultiPV", defaults.lines, 1..=256, |state, lines| {
            state.settings.lines = lines;
        }),
        // Declaring it is what lets a GUI send `go ponder`.
        UciOption::check("Ponder", |_, _| {}),
        UciOption::spin("Move Overhead", overhead, 0..=60_000, |state, milliseconds| {
            state.settings.move_overhead = Duration::from_millis(milliseconds.into());
        }),
        UciOption::check("UCI_AnalyseMode", |state, on| state.settings.analyse_mode = on),
        UciOption::check("UCI_ShowWDL", |state, on| state.settings.show_wdl = on),
    ]
}

fn knowledge(defaults: &Settings) -> Vec<UciOption> {
    let evaluation = if defaults.use_network { "network" } else { "piece-square" };
    let pieces = Tablebases::MOST_PIECES;
    vec![
        UciOption::combo("Evaluation", evaluation, vec!["network", "piece-square"], set_evaluation),
        UciOption::path("EvalFile", set_network),
        UciOption::check("OwnBook", |state, on| state.book.enabled = on),
        UciOption::path("BookFile", |state, path| state.book.set_file(path)),
        UciOption::path("SyzygyPath", set_tablebases),
        UciOption::spin("SyzygyProbeLimit", pieces, 0..=pieces, |state, pieces| {
            state.syzygy.set_probe_limit(pieces);
        }),
    ]
}

fn strength(defaults: &Settings) -> Vec<UciOption> {
    vec![
        UciOption::spin("Skill Level", defaults.level, 0..=Strength::MAX_LEVEL, |state, level| {
            state.settings.level = level;
        }),
        UciOption::check("UCI_LimitStrength", |state, on| state.settings.limit_strength = on),
        UciOption::spin("UCI_Elo", defaults.elo, Strength::ELO_RANGE, |state, elo| {
            state.settings.elo = elo;
        }),
        UciOption::spin("Max Depth", defaults.max_depth, 0..=MAX_DEPTH, |state, depth| {
            state.settings.max_depth = depth;
        }),
        UciOption::spin("Variety", defaults.variety, 0..=200, |state, variety| {
            state.settings.variety = variety;
        }),
    ]
}

fn variants(state: &State) -> Vec<UciOption> {
    vec![
        UciOption::check("UCI_Chess960", |state, on| state.board.set_chess960(on)),
        // It comes first, for the clients that set options in the order of their declaration.
        UciOption::path("VariantPath", set_variant_file),
        UciOption::combo("UCI_Variant", "chess", state.variants.names(), |state, name| {
            state.variants.find(name).map(|variant| state.board.set_variant(variant))
        }),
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

fn set_hash(state: &mut State, megabytes: u32) -> Applied {
    state.searcher.set_hash_megabytes(megabytes as usize).map_err(|error| {
        CommandError::Refused(format!("{error}; keeping {} MB", state.searcher.hash_megabytes()))
    })
}

fn set_evaluation(state: &mut State, name: &str) -> Option<()> {
    state.settings.use_network = match name {
        "network" => true,
        "piece-square" => false,
        _ => return None,
    };
    state.searcher.set_evaluation(state.settings.evaluation());
    Some(())
}

fn set_network(state: &mut State, path: &str) -> Applied {
    let network = if path.is_empty() { Ok(Network::embedded()) } else { Network::load(path) };
    state.settings.network = network.map_err(|error| {
        CommandError::Refused(format!("cannot use {path}: {error}; keeping the network in use"))
    })?;
    state.searcher.set_evaluation(state.settings.evaluation());
    Ok(())
}

fn set_tablebases(state: &mut State, folders: &str) -> Applied {
    state.syzygy.set_folders(folders, &state.output)?;
    state.searcher.set_tablebases(state.syzygy.tablebases().cloned());
    Ok(())
}

/// The variant in play takes on the new file's rules for its name, if there are any.
fn set_variant_file(state: &mut State, path: &str) -> Applied {
    state.variants.load(path, &state.output)?;
    let current = state.board.variant();
    if let Some(anew) = current.definition().and_then(|_| state.variants.find(current.name())) {
        state.board.set_variant(anew);
    }
    Ok(())
}
