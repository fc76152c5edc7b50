//! `--against`: finding the smallest position in which another program's perft is wrong.

mod answer;
mod bisect;
mod coverage;
mod process;
mod program;
mod question;
mod report;

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use lucena::movegen::perft::Perft;
use lucena::movegen::{Position, Variant};

use self::bisect::Bisector;
use self::coverage::Coverage;
pub use self::program::Program;
use self::question::Path;
use super::position::Line;
use super::suite::{Case, Suite};
use super::{built_in, plural, remark};

/// The built-in positions hold every rule within this many plies.
const DEPTH_FOR_EVERY_RULE: u32 = 3;

/// Together they have about as many nodes as the start has with this many plies more.
const PLIES_BEHIND_THE_START: u32 = 2;

/// A position to compare, and how deeply.
struct Trial {
    /// What a report calls it, if it is one of several.
    title: Option<String>,
    path: Path,
    depth: u32,
}

/// Compares the user's own position, and says what its tree lacked.
pub fn compare_line(
    program: Program,
    perft: &Perft,
    line: &Line,
    depth: u32,
    output: &mut impl Write,
) -> Result<()> {
    let trials = [Trial { title: None, path: line.into(), depth }];
    compare(program, perft, &trials, depth, output)?;
    writeln!(output, "No difference to depth {depth}.")?;
    let coverage = coverage(line.start.variant(), &trials);
    coverage.print_lacking(output)?;
    if !coverage.is_complete() {
        writeln!(output, "\nWithout --fen and --moves, positions for every rule are compared.")?;
    }
    Ok(())
}

/// Compares the start and the built-in positions, and says what they covered.
pub fn compare_every_rule(
    program: Program,
    perft: &Perft,
    start: &Position,
    depth: u32,
    output: &mut impl Write,
) -> Result<()> {
    let shallower =
        depth.saturating_sub(PLIES_BEHIND_THE_START).max(DEPTH_FOR_EVERY_RULE).min(depth);
    let title = Some("the starting position".to_owned());
    let mut trials = vec![Trial { title, path: Path::new(start.clone()), depth }];
    trials.extend(built_in::for_every_rule(start.variant()).iter().map(|(name, line)| Trial {
        title: Some(format!("the built-in position {name:?}")),
        path: line.into(),
        depth: shallower,
    }));
    compare(program, perft, &trials, depth, output)?;
    let positions = if shallower == depth {
        format!("in {}", plural(trials.len(), "position"))
    } else {
        format!("from the start, or to depth {shallower} in {} other positions", trials.len() - 1)
    };
    writeln!(output, "No difference to depth {depth} {positions}.")?;
    let coverage = coverage(start.variant(), &trials);
    coverage.print_covered(output)?;
    coverage.print_lacking(output)?;
    Ok(())
}

pub fn compare_suite(
    program: Program,
    perft: &Perft,
    suite: &Suite,
    max_depth: u32,
    output: &mut impl Write,
) -> Result<()> {
    suite.print_unreadable(output)?;
    let trial = |case: &Case| Trial {
        title: Some(format!("suite {}", case.place(case.line))),
        path: Path::new(case.position.clone()),
        depth: case.counts.iter().map(|count| count.depth.min(max_depth)).max().unwrap_or(0),
    };
    let trials: Vec<_> = suite.cases.iter().map(trial).collect();
    compare(program, perft, &trials, max_depth, output)?;
    let reached = trials.iter().map(|trial| trial.depth).max().unwrap_or(0);
    writeln!(output, "No difference in {}, to depth {reached}.", plural(trials.len(), "position"))?;
    let unreadable = suite.unreadable.len();
    ensure!(unreadable == 0, "the suite has {}", plural(unreadable, "unreadable line"));
    Ok(())
}

/// Takes every position to one depth before any to the next, so the shallowest fault comes first.
/// It reports that, and fails.
fn compare(
    program: Program,
    perft: &Perft,
    trials: &[Trial],
    max_depth: u32,
    output: &mut impl Write,
) -> Result<()> {
    ensure!(max_depth > 0, "there is nothing to compare at depth 0");
    let mut bisector = Bisector { program, perft };
    for depth in 1..=max_depth {
        let due: Vec<_> = trials.iter().filter(|trial| trial.depth >= depth).collect();
        for Trial { title, path, .. } in &due {
            let examined = match title {
                Some(title) => bisector.examine(path, depth).with_context(|| title.clone()),
                None => bisector.examine(path, depth),
            };
            let Some(finding) = examined? else { continue };
            if let Some(title) = title {
                writeln!(output, "The counts differ at depth {depth} of {title}.\n")?;
            }
            report::print(&finding, output)?;
            let variant = path.start.variant();
            if bisector.program.lacks(variant) {
                bail!(
                    "the counts differ, perhaps because the program's options do not offer {variant}"
                );
            }
            bail!("the counts differ");
        }
        match due.len() {
            0 => break,
            _ if trials.len() == 1 => remark(&format!("Depth {depth} agrees.")),
            count => remark(&format!("Depth {depth} agrees in {}.", plural(count, "position"))),
        }
    }
    Ok(())
}

fn coverage(variant: Variant, trials: &[Trial]) -> Coverage {
    let mut coverage = Coverage::new(variant);
    // The deep trial is the first, and is seldom needed.
    for trial in trials.iter().rev() {
        if !coverage.is_complete() {
            coverage.add(&trial.path, trial.depth);
        }
    }
    coverage
}
