//! Counting one position, and printing the result as Stockfish does.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use lucena::movegen::Position;
use lucena::movegen::perft::{Perft, Stats};

use super::progress::with_bar;
use super::{Arguments, plural, remark};

/// A heading, the width of its column, and what stands under it.
type Column = (&'static str, usize, fn(&Stats) -> u64);

/// These fill 80 columns, and hold the start position to depth 7.
const COLUMNS: [Column; 9] = [
    ("Nodes", 10, |stats| stats.nodes),
    ("Captures", 9, |stats| stats.captures),
    ("E.p.", 6, |stats| stats.en_passant),
    ("Castles", 7, |stats| stats.castles),
    ("Promoted", 8, |stats| stats.promotions),
    ("Checks", 8, |stats| stats.checks),
    ("Disc.", 6, |stats| stats.discovered_checks),
    ("Double", 6, |stats| stats.double_checks),
    ("Mates", 6, |stats| stats.mates),
];

pub fn print(
    perft: &Perft,
    position: &Position,
    depth: u32,
    arguments: &Arguments,
    output: &mut impl Write,
) -> Result<()> {
    let started = Instant::now();
    let mut nodes = 1;
    if arguments.stats {
        nodes = print_stats(perft, position, depth, output)?;
        writeln!(output)?;
    }
    if depth > 0 && (arguments.divide || !arguments.stats) {
        let counts = watch(perft, || perft.divide(position, depth))?;
        nodes = counts.iter().map(|(_, count)| count).sum();
        if arguments.divide {
            for (first_move, count) in counts {
                writeln!(output, "{}: {count}", position.uci(first_move))?;
            }
            writeln!(output)?;
        }
    }
    let elapsed = started.elapsed();
    writeln!(output, "Nodes searched: {nodes}")?;
    output.flush()?;

    let level = perft.vector_level(position.variant()).filter(|_| !arguments.stats);
    let method = level.map_or("plain generator".to_owned(), |level| format!("{level} lanes"));
    remark(&format!(
        "{} ({method}, {})",
        speed(nodes, elapsed),
        plural(arguments.threads, "thread")
    ));
    Ok(())
}

/// Prints each row as soon as it is known, and returns the nodes of the last.
fn print_stats(
    perft: &Perft,
    position: &Position,
    depth: u32,
    output: &mut impl Write,
) -> Result<u64> {
    let headings = COLUMNS.map(|(heading, width, _)| format!("{heading:>width$}"));
    writeln!(output, "Depth {}", headings.join(" "))?;
    let mut nodes = 1;
    for depth in 1..=depth {
        let stats = watch(perft, || perft.stats(position, depth))?;
        let cells = COLUMNS.map(|(_, width, cell)| format!("{:>width$}", cell(&stats)));
        writeln!(output, "{depth:>5} {}", cells.join(" "))?;
        nodes = stats.nodes;
    }
    Ok(nodes)
}

fn watch<T>(perft: &Perft, count: impl FnOnce() -> T) -> T {
    let handle = perft.handle();
    with_bar(|| handle.progress(), |_| count())
}

pub fn speed(nodes: u64, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    let millions = nodes as f64 / 1e6 / seconds.max(1e-9);
    format!("Time: {seconds:.3} s, {millions:.1} million nodes a second")
}
