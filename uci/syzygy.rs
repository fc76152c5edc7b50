//! The options that choose tablebases.

use std::io;
use std::sync::Arc;

use super::output::Output;
use crate::search::{TablebaseProblem, Tablebases};

/// A folder of damaged tables could otherwise fill a GUI's log with a thousand lines.
const MOST_PROBLEMS: usize = 20;

#[derive(Default)]
pub struct Syzygy {
    /// The tablebases in use, with the folders that they were found in.
    found: Option<(String, Arc<Tablebases>)>,
    probe_limit: Option<u32>,
}

impl Syzygy {
    pub fn tablebases(&self) -> Option<&Arc<Tablebases>> {
        self.found.as_ref().map(|(_, tablebases)| tablebases)
    }

    pub fn set_folders(&mut self, folders: &str, output: &Output) -> io::Result<()> {
        // fastchess sends every option again before each game.
        if self.found.as_ref().is_some_and(|(current, _)| current == folders) {
            return Ok(());
        }
        let (tablebases, problems) = Tablebases::open_lazily(folders);
        report(&problems, output)?;
        if !folders.is_empty() {
            output.note(format_args!("SyzygyPath: found {tablebases}"))?;
        }
        if let Some(pieces) = self.probe_limit {
            tablebases.set_probe_limit(pieces);
        }
        // Folders that had nothing are looked at again next time: the user may have mended them.
        let has_tables = tablebases.max_pieces() > 0;
        self.found = has_tables.then(|| (folders.to_owned(), Arc::new(tablebases)));
        Ok(())
    }

    pub fn set_probe_limit(&mut self, pieces: u32) {
        self.probe_limit = Some(pieces);
        if let Some(tablebases) = self.tablebases() {
            tablebases.set_probe_limit(pieces);
        }
    }

    /// Names the files that a search has found to be damaged, each once.
    pub fn report_damage(&self, output: &Output) -> io::Result<()> {
        self.tablebases().map_or(Ok(()), |tablebases| report(&tablebases.take_problems(), output))
    }
}

fn report(problems: &[TablebaseProblem], output: &Output) -> io::Result<()> {
    for problem in problems.iter().take(MOST_PROBLEMS) {
        output.note(format_args!("SyzygyPath: {problem}"))?;
    }
    if let more @ 1.. = problems.len().saturating_sub(MOST_PROBLEMS) {
        output.note(format_args!("SyzygyPath: there are {more} more problems"))?;
    }
    Ok(())
}
