//! `--against`: finding the smallest position in which another program's perft is wrong.

mod answer;
mod bisect;
mod process;
mod program;
mod question;
mod report;

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use lucena::movegen::perft::Perft;

use self::bisect::{Bisector, Finding};
pub use self::program::Program;
use self::question::Path;
use super::position::Line;
use super::suite::Suite;
use super::{plural, remark};

pub fn compare_line(
    program: Program,
    perft: &Perft,
    line: &Line,
    depth: u32,
    output: &mut impl Write,
) -> Result<()> {
    ensure!(depth > 0, "there is nothing to compare at depth 0");
    let mut bisector = Bisector { program, perft };
    let path = Path::from(line);
    for depth in 1..=depth {
        if let Some(finding) = bisector.examine(&path, depth)? {
            return fail(&finding, &bisector.program, &path, output);
        }
        remark(&format!("Depth {depth} agrees."));
    }
    writeln!(output, "No difference to depth {depth}.")?;
    Ok(())
}

/// Takes every position to one depth before any to the next, so the shallowest fault comes first.
pub fn compare_suite(
    program: Program,
    perft: &Perft,
    suite: &Suite,
    max_depth: u32,
    output: &mut impl Write,
) -> Result<()> {
    ensure!(max_depth > 0, "there is nothing to compare at depth 0");
    suite.print_unreadable(output)?;
    let mut bisector = Bisector { program, perft };
    let mut cases: Vec<_> = suite.cases.iter().collect();
    let mut reached = 0;
    for depth in 1..=max_depth {
        cases.retain(|case| case.counts.iter().any(|count| count.depth >= depth));
        if cases.is_empty() {
            break;
        }
        for case in &cases {
            let place = || format!("suite {}", case.place(case.line));
            let path = Path::new(case.position.clone());
            if let Some(finding) = bisector.examine(&path, depth).with_context(place)? {
                writeln!(output, "The counts differ at depth {depth} of {}.\n", place())?;
                return fail(&finding, &bisector.program, &path, output);
            }
        }
        remark(&format!("Depth {depth} agrees in {}.", plural(cases.len(), "position")));
        reached = depth;
    }
    let positions = plural(suite.cases.len(), "position");
    writeln!(output, "No difference in {positions}, to depth {reached}.")?;
    let unreadable = suite.unreadable.len();
    ensure!(unreadable == 0, "the suite has {}", plural(unreadable, "unreadable line"));
    Ok(())
}

fn fail(finding: &Finding, program: &Program, path: &Path, output: &mut impl Write) -> Result<()> {
    report::print(finding, output)?;
    let variant = path.start.variant();
    if program.lacks(variant) {
        bail!("the counts differ, perhaps because the program's options do not offer {variant}");
    }
    bail!("the counts differ")
}
