//! `--suite`: checking a file of positions and their counts.

mod read;

use std::io::{self, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Result, ensure};
use lucena::movegen::perft::Perft;
use lucena::movegen::{Catalogue, Position, Variant};

use super::progress::with_bar;
use super::{count, plural, remark};

/// A mismatch is counted again under the other variants, unless it is larger than this.
const LARGEST_RECOUNT: u64 = 5_000_000;

#[derive(Default)]
pub struct Suite {
    pub cases: Vec<Case>,
    /// The number of each line that could not be read, with the reason.
    pub unreadable: Vec<(usize, String)>,
}

/// A position with at least one count.
pub struct Case {
    pub line: usize,
    pub name: Option<String>,
    pub position: Position,
    /// The position as the file gives it, with any rights that this variant dropped.
    text: String,
    pub counts: Vec<Expected>,
}

#[derive(Clone, Copy)]
pub struct Expected {
    line: usize,
    pub depth: u32,
    nodes: u64,
}

impl Case {
    /// "line 7", or "line 7 (its name)".
    pub fn place(&self, line: usize) -> String {
        match &self.name {
            Some(name) => format!("line {line} ({})", name.escape_debug()),
            None => format!("line {line}"),
        }
    }

    /// A variant under which the count would be right: the file may have been meant for it.
    fn fitting_variant(&self, perft: &Perft, expected: Expected) -> Option<Variant> {
        Catalogue::default().variants().iter().copied().find(|&variant| {
            Position::from_fen(&self.text, variant)
                .is_ok_and(|position| perft.count(&position, expected.depth) == Ok(expected.nodes))
        })
    }
}

impl Suite {
    pub fn print_unreadable(&self, output: &mut impl Write) -> io::Result<()> {
        let mut lines = self.unreadable.iter();
        lines.try_for_each(|(line, reason)| writeln!(output, "line {line}: unreadable: {reason}"))
    }
}

#[derive(Default)]
struct Tally {
    checked: usize,
    wrong: usize,
    skipped: usize,
    nodes: u64,
}

/// Names every unreadable line and every mismatch, and fails if there is one.
pub fn check(suite: &Suite, perft: &Perft, max_depth: u32, output: &mut impl Write) -> Result<()> {
    suite.print_unreadable(output)?;
    let started = Instant::now();
    let mut tally = Tally::default();
    let finished = AtomicUsize::new(0);
    let progress = || finished.load(Relaxed) as f64 / suite.cases.len() as f64;
    with_bar(progress, |bar| {
        for case in &suite.cases {
            for &expected in &case.counts {
                if expected.depth > max_depth {
                    tally.skipped += 1;
                } else if let Some(mismatch) = check_count(case, expected, perft, &mut tally) {
                    bar.suspend(|| writeln!(output, "{mismatch}"))?;
                }
            }
            finished.fetch_add(1, Relaxed);
        }
        io::Result::Ok(())
    })?;

    let Tally { checked, wrong, skipped, nodes } = tally;
    let (positions, counts) = (plural(suite.cases.len(), "position"), plural(checked, "count"));
    let deeper = if skipped > 0 { format!(", {skipped} deeper left out") } else { String::new() };
    writeln!(output, "{positions}, {counts} checked, {wrong} wrong{deeper}")?;
    remark(&count::speed(nodes, started.elapsed()));
    ensure!(
        wrong == 0 && suite.unreadable.is_empty(),
        "the suite failed, with {} and {}",
        plural(wrong, "wrong count"),
        plural(suite.unreadable.len(), "unreadable line")
    );
    Ok(())
}

/// Describes the mismatch, if there is one.
fn check_count(
    case: &Case,
    expected: Expected,
    perft: &Perft,
    tally: &mut Tally,
) -> Option<String> {
    let Expected { line, depth, nodes } = expected;
    let counted = perft.count(&case.position, depth);
    tally.checked += 1;
    tally.nodes = tally.nodes.saturating_add(*counted.as_ref().unwrap_or(&0));
    let (outcome, other_variant) = match counted {
        Ok(counted) if counted == nodes => return None,
        Ok(counted) if counted.max(nodes) <= LARGEST_RECOUNT => {
            (format!("counted {counted}"), case.fitting_variant(perft, expected))
        }
        Ok(counted) => (format!("counted {counted}"), None),
        Err(error) => (format!("but {error}"), None),
    };
    tally.wrong += 1;
    let hint = other_variant.map(|variant| format!(" (it matches with --variant {variant})"));
    Some(format!(
        "{}: depth {depth}: expected {nodes}, {outcome}: {}{}",
        case.place(line),
        case.position,
        hint.unwrap_or_default()
    ))
}
