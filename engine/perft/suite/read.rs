//! Reading suites, in EPD (`FEN ;D1 20 ;D2 400`) or in blocks (`id`, `epd`, `perft 1 20`).

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use lucena::internals::text::{Encoding, Lines, PlainFile, printable};
use lucena::movegen::perft::MAX_DEPTH;
use lucena::movegen::{Catalogue, Epd, Variant};

use super::{Case, Expected, Suite};
use crate::perft::quote;

const MOST_MEGABYTES: u64 = 64;

impl Suite {
    /// Fails only if there is nothing to read. A bad line is noted, and the rest is still read.
    pub fn read(
        path: &Path,
        encoding: Encoding,
        variant: Option<Variant>,
        catalogue: &Catalogue,
    ) -> Result<Self> {
        let bytes = read_bytes(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut reader =
            Reader { variant, catalogue, suite: Self::default(), name: None, block: Block::None };
        for (line, text) in (1..).zip(Lines::new(&bytes[..], encoding)?) {
            let text = printable(&text?.text);
            if let Err(reason) = reader.read_line(line, text.trim()) {
                reader.suite.unreadable.push((line, format!("{reason:#}")));
            }
        }
        reader.close_block();
        let mut suite = reader.suite;
        suite.unreadable.sort();
        ensure!(
            !(suite.cases.is_empty() && suite.unreadable.is_empty()),
            "{} holds no positions",
            path.display()
        );
        Ok(suite)
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let limit = MOST_MEGABYTES << 20;
    let mut bytes = Vec::new();
    PlainFile::new(source).take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "a suite may be at most {MOST_MEGABYTES} MB");
    Ok(bytes)
}

/// What a `perft` line would belong to.
enum Block {
    None,
    /// An `epd` line that has been reported already.
    Unreadable,
    Open(Box<Case>),
}

struct Reader<'a> {
    variant: Option<Variant>,
    catalogue: &'a Catalogue,
    suite: Suite,
    /// From an `id` line, for the position that follows.
    name: Option<String>,
    block: Block,
}

impl Reader<'_> {
    fn read_line(&mut self, line: usize, text: &str) -> Result<()> {
        if text.is_empty() || text.starts_with('#') || text.starts_with("//") {
            return Ok(());
        }
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match keyword.to_ascii_lowercase().as_str() {
            "perft" => {
                let rest = rest.trim_start();
                let (depth, nodes) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                let expected = read_count(line, depth, nodes)?;
                match &mut self.block {
                    Block::Open(case) => case.counts.push(expected),
                    Block::Unreadable => {}
                    Block::None => bail!("this count has no epd line before it"),
                }
            }
            "id" => {
                self.close_block();
                self.name = Some(rest.trim().to_owned());
            }
            "epd" => {
                self.close_block();
                self.block = Block::Unreadable;
                self.block = Block::Open(Box::new(self.read_case(line, rest)?));
            }
            _ => {
                ensure!(keyword.contains('/'), "{} begins no position or count", quote(keyword));
                self.close_block();
                let case = self.read_case(line, text)?;
                ensure!(!case.counts.is_empty(), "no count, such as ;D1 20, follows the position");
                self.suite.cases.push(case);
            }
        }
        Ok(())
    }

    fn close_block(&mut self) {
        match std::mem::replace(&mut self.block, Block::None) {
            Block::Open(case) if case.counts.is_empty() => {
                let reason = "no count, such as perft 1 20, follows the position";
                self.suite.unreadable.push((case.line, reason.to_owned()));
            }
            Block::Open(case) => self.suite.cases.push(*case),
            Block::None | Block::Unreadable => {}
        }
    }

    fn read_case(&mut self, line: usize, text: &str) -> Result<Case> {
        let name = self.name.take();
        // A line's own variant is needed before its position can be read.
        let own = text.split(';').find_map(|operation| operation.trim().strip_prefix("variant "));
        let own = own.map(|name| self.catalogue.find(name.trim().trim_matches('"'))).transpose()?;
        let epd = Epd::parse(text, Variant::for_fen(text, own.or(self.variant)))?;
        let mut counts = Vec::new();
        for (opcode, operand) in epd.operations().take_while(|(opcode, _)| !opcode.starts_with('#'))
        {
            // EPD's own opcodes are in lower case. Any other is a count, or was meant for one.
            let depth = opcode.strip_prefix(['D', 'd']);
            match depth.filter(|depth| depth.starts_with(|first: char| first.is_ascii_digit())) {
                Some(depth) => counts.push(read_count(line, depth, operand)?),
                None if opcode.starts_with(|first: char| first.is_ascii_lowercase()) => {}
                None => bail!("{} is not a depth, such as D1", quote(opcode)),
            }
        }
        let name = epd.operand("id").map(str::to_owned).or(name);
        Ok(Case { line, name, position: epd.into_position(), text: text.to_owned(), counts })
    }
}

fn read_count(line: usize, depth: &str, nodes: &str) -> Result<Expected> {
    let nodes = nodes.split('#').next().unwrap_or_default().trim();
    let not_depth = || anyhow!("{} is not a depth from 0 to {MAX_DEPTH}", quote(depth));
    let not_nodes = |_| anyhow!("{} is not a count from 0 to {}", quote(nodes), u64::MAX);
    Ok(Expected {
        line,
        depth: depth.parse().ok().filter(|&depth| depth <= MAX_DEPTH).ok_or_else(not_depth)?,
        nodes: nodes.parse().map_err(not_nodes)?,
    })
}
