//! The lines of a `variants.ini`, gathered into sections.
//!
//! A library for INI would give no line numbers, and would give up the file at its first bad line.

use crate::text::excerpt;

/// `key = value`. A line with no `=` is a key with no value.
#[derive(Clone, Copy)]
pub struct Entry<'text> {
    pub line: usize,
    pub key: &'text str,
    pub value: &'text str,
}

pub struct Section<'text> {
    pub line: usize,
    /// `name` or `name:parent`, without the brackets.
    pub heading: &'text str,
    pub entries: Vec<Entry<'text>>,
}

/// Why a section cannot be played.
pub struct Objection {
    pub line: usize,
    pub reason: String,
}

impl<'text> Entry<'text> {
    pub fn new(line: usize, text: &'text str) -> Self {
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        let key = match key.trim() {
            // The older names.
            "castlingRookPiece" => "castlingRookPieces",
            "castlingRookPieceWhite" => "castlingRookPiecesWhite",
            "castlingRookPieceBlack" => "castlingRookPiecesBlack",
            key => key,
        };
        Self { line, key, value: value.trim() }
    }

    pub fn object(self, reason: impl AsRef<str>) -> Objection {
        Objection { line: self.line, reason: format!("{}: {}", shown(self.key), reason.as_ref()) }
    }
}

impl<'text> Section<'text> {
    pub fn name(&self) -> &'text str {
        self.heading.split(':').next().unwrap_or_default().trim()
    }

    pub fn parent(&self) -> Option<&'text str> {
        self.heading.split_once(':').map(|(_, parent)| parent.trim())
    }

    /// The last use of a key, which is the one that counts.
    pub fn entry(&self, key: &str) -> Option<Entry<'text>> {
        self.entries.iter().rfind(|entry| entry.key == key).copied()
    }

    pub fn object(&self, reason: impl Into<String>) -> Objection {
        Objection { line: self.line, reason: reason.into() }
    }

    /// An objection to the whole, laid at `key` if the section has it.
    pub fn object_at(&self, key: &str, reason: impl AsRef<str>) -> Objection {
        let line =
            self.entries.iter().rfind(|entry| entry.key.starts_with(key)).map(|entry| entry.line);
        Entry { line: line.unwrap_or(self.line), key, value: "" }.object(reason)
    }
}

/// Text that stands above the first heading forms a section with an empty one.
pub fn split(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let text = text.split(['#', ';']).next().unwrap_or_default();
        let text = text.trim_start_matches('\u{feff}').trim();
        if let Some(heading) = text.strip_prefix('[') {
            // With no closing bracket the opening one stays, and makes the name a wrong one.
            let heading = heading.strip_suffix(']').unwrap_or(text);
            sections.push(Section { line, heading, entries: Vec::new() });
        } else if !text.is_empty() {
            let entry = Entry::new(line, text);
            match sections.last_mut() {
                Some(section) => section.entries.push(entry),
                None => sections.push(Section { line, heading: "", entries: vec![entry] }),
            }
        }
    }
    sections
}

/// A file's text, fit for a message.
pub fn shown(text: &str) -> String {
    excerpt(text).escape_debug().to_string()
}
