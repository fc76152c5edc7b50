//! EPD: a position followed by operations, such as `bm Nf3; id "opening 1";`.

use super::FenError;
use super::read::{read_counter, read_fields};
use crate::movegen::{Position, Variant};

/// Without a semicolon, only these mark the text after a position as EPD. Anything else there, such
/// as a list of moves, is more likely a mistake, and ignoring it would give the wrong position.
const COMMON_OPCODES: [&str; 9] = ["am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv"];

/// A line of EPD.
///
/// ```
/// use lucena::movegen::{Epd, Variant};
///
/// let line = r#"4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id "castle; now";"#;
/// let epd = Epd::parse(line, Variant::STANDARD)?;
/// assert_eq!(epd.operand("bm"), Some("O-O"));
/// assert_eq!(epd.operand("id"), Some("castle; now"));
/// # Ok::<(), lucena::movegen::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    position: Position,
    operations: Vec<(String, String)>,
}

impl Epd {
    /// Reads a position in any form that [`Position::from_fen`] takes, and the operations after it.
    pub fn parse(text: &str, variant: Variant) -> Result<Self, FenError> {
        let (mut setup, tail) = read_fields(text, variant)?;
        let operations = read_operations(tail)?;
        for (opcode, operand) in &operations {
            match opcode.as_str() {
                "hmvc" => setup.halfmove_clock = read_counter(operand)?,
                "fmvn" => setup.fullmove_number = read_counter(operand)?,
                _ => {}
            }
        }
        Ok(Self { position: setup.into_position()?, operations })
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position, without the operations.
    pub fn into_position(self) -> Position {
        self.position
    }

    /// Each opcode with the text that follows it, in order. A quoted text comes without its quotes.
    pub fn operations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.operations.iter().map(|(opcode, operand)| (opcode.as_str(), operand.as_str()))
    }

    /// The text that follows the first use of an opcode.
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operations().find(|&(name, _)| name == opcode).map(|(_, operand)| operand)
    }
}

fn read_operations(tail: &str) -> Result<Vec<(String, String)>, FenError> {
    if let Some(first) = tail.split_whitespace().next()
        && !tail.contains(';')
        && !COMMON_OPCODES.contains(&first)
    {
        return Err(FenError::field(first, "a move counter or an EPD operation"));
    }
    let mut in_quotes = false;
    let operations = tail.split(|character| {
        in_quotes ^= character == '"';
        character == ';' && !in_quotes
    });
    Ok(operations.map(str::trim).filter(|text| !text.is_empty()).map(read_operation).collect())
}

fn read_operation(text: &str) -> (String, String) {
    let (opcode, operand) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let operand = operand.trim_start();
    let unquoted = operand.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    (opcode.to_owned(), unquoted.unwrap_or(operand).to_owned())
}
