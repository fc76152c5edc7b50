//! Writing a review into PGN, and taking an earlier one out again.
//!
//! What Lucena writes carries a `[%lucena ...]` command, which tells it from an author's notes:
//!
//! ```text
//! 3... Nf6 $4 {[%eval #1]} {[%lucena allows-mate $4] Allows mate in 1.}
//! (3... g6 4. Qf3 Nf6 {[%lucena better]}) (3... Nf6 4. Qxf7# {[%lucena punishment]})
//! ```

use std::ops::RangeInclusive;

use super::{Fault, Praise, Review};
use crate::game::pgn::{Line, Node, Notes, Record};
use crate::movegen::{Color, Move};

const MARK: &str = "[%lucena ";
/// `!`, `?`, `!!`, `??`, `!?` and `?!`, of which a move should have one at most.
const MOVE_GLYPHS: RangeInclusive<u16> = 1..=6;
/// Every sentence of ours begins with one of these, by which it is known in a comment.
const OPENING_WORDS: [&str; 11] = [
    "Allows",
    "Misses",
    "Leaves",
    "Loses",
    "Gives",
    "Exposes",
    "Throws",
    "The position",
    "The only good",
    "A sound",
    "By the clock",
];
const ANNOTATOR_SEPARATOR: &str = "; ";

impl Review {
    /// Writes the review into the record that it is of, in place of any earlier one.
    ///
    /// Each move gets its `[%eval]`, and each error its glyph, its reason and its two lines. A
    /// praised move gets its glyph, and the last move the count of errors by the clock. An author's
    /// notes stay. The seven required tags and the opening are filled in, and `Annotator` gains the
    /// engine.
    pub fn annotate(&self, record: &mut Record) {
        erase_annotations(record);
        record.tags.complete_roster();
        record.name_opening();
        let author = record.tags.get("Annotator").filter(|name| !matches!(name.trim(), "" | "?"));
        let annotators: Vec<_> = author.into_iter().chain([self.annotator.as_str()]).collect();
        record.tags.set("Annotator", annotators.join(ANNOTATOR_SEPARATOR));

        let mut position = record.start().clone();
        for (node, reviewed) in record.moves_mut().iter_mut().zip(&self.moves) {
            // In another game the lines would be illegal, which no record's may be.
            if position != reviewed.before || node.chess_move != reviewed.played {
                return;
            }
            position = reviewed.after();
            node.notes.set_command("eval", &reviewed.assessment.to_string());
            if let Some((fault, played)) = reviewed.fault.as_ref().zip(reviewed.played) {
                write_fault(node, fault, played);
            }
            if let Some(praise) = reviewed.praise {
                write_praise(&mut node.notes, praise);
            }
        }
        let Some(last) = record.moves_mut().last_mut() else { return };
        for color in Color::ALL {
            let words = |errors| format!("{MARK}clock] By the clock, {color} made {errors}.");
            last.notes.comments.extend(self.timed_errors(color).map(words));
        }
    }
}

fn write_fault(node: &mut Node, fault: &Fault, played: Move) {
    let Fault { judgement, reason, punishment, better } = fault;
    let (kind, nag, nags) = (reason.kind().name(), judgement.nag(), &mut node.notes.nags);
    node.notes.comments.push(if nags.contains(&nag) {
        format!("{MARK}{kind}] {reason}")
    } else if nags.iter().any(|other| MOVE_GLYPHS.contains(other)) {
        format!("{MARK}{kind}] The engine calls it {}. {reason}", judgement.with_article())
    } else {
        nags.insert(0, nag);
        format!("{MARK}{kind} ${nag}] {reason}")
    });
    add_line(node, better, "better");
    if !punishment.is_empty() {
        // It stands beside the error, since the game may have no next move to stand beside.
        add_line(node, &[&[played], &punishment[..]].concat(), "punishment");
    }
}

fn write_praise(notes: &mut Notes, praise: Praise) {
    let (kind, nag) = (praise.name(), praise.nag());
    notes.comments.push(if notes.nags.iter().any(|other| MOVE_GLYPHS.contains(other)) {
        format!("{MARK}{kind}] {praise}")
    } else {
        notes.nags.insert(0, nag);
        format!("{MARK}{kind} ${nag}] {praise}")
    });
}

fn add_line(node: &mut Node, moves: &[Move], label: &str) {
    let bare = |&chess_move| Node {
        chess_move: Some(chess_move),
        notes: Notes::default(),
        variations: Vec::new(),
    };
    let mut moves: Vec<_> = moves.iter().map(bare).collect();
    if let Some(last) = moves.last_mut() {
        last.notes.comments.push(format!("{MARK}{label}]"));
        node.variations.push(Line { moves, ..Line::default() });
    }
}

/// Takes Lucena's glyphs, reasons and lines out of a record, and its name out of `Annotator`.
///
/// A line that someone has since added to is theirs, and stays. So does every `[%eval]`.
pub fn erase_annotations(record: &mut Record) {
    if let Some(annotators) = record.tags.get("Annotator") {
        let is_lucena = |name: &&str| {
            name.strip_prefix("Lucena ").is_some_and(|rest| rest.starts_with(char::is_numeric))
        };
        let others = annotators.split(ANNOTATOR_SEPARATOR).filter(|name| !is_lucena(name));
        match others.collect::<Vec<_>>().join(ANNOTATOR_SEPARATOR) {
            others if others.is_empty() => record.tags.remove("Annotator"),
            others => record.tags.set("Annotator", others),
        }
    }
    for node in record.moves_mut() {
        erase_notes(&mut node.notes);
        node.variations.retain_mut(|line| {
            let ends_in_mark =
                line.moves.last_mut().is_some_and(|last| erase_notes(&mut last.notes));
            !(ends_in_mark && is_bare(line))
        });
    }
}

/// Returns whether there was anything to erase. Other programs join comments and wrap their
/// lines, so an author's words may stand on either side of ours.
fn erase_notes(notes: &mut Notes) -> bool {
    let mut found = false;
    notes.comments.retain_mut(|comment| {
        let mut is_ours = false;
        while let Some((before, marked)) = comment.split_once(MARK.trim_end())
            && let Some((command, after)) = marked.split_once(']')
        {
            is_ours = true;
            let glyph = command.split_once('$').and_then(|(_, nag)| nag.trim().parse::<u16>().ok());
            notes.nags.retain(|&nag| Some(nag) != glyph);
            let is_line = matches!(command.trim(), "better" | "punishment");
            let after = if is_line { after } else { past_reason(after) };
            *comment = format!("{} {}", before.trim(), after.trim()).trim().to_owned();
        }
        found |= is_ours;
        !(is_ours && comment.is_empty())
    });
    found
}

/// What follows the reason that the text begins with.
fn past_reason(text: &str) -> &str {
    let Some((sentence, rest)) = text.split_once('.') else { return text };
    let sentence = sentence.split_whitespace().collect::<Vec<_>>().join(" ");
    if sentence.starts_with("The engine calls it") {
        return past_reason(rest);
    }
    if OPENING_WORDS.iter().any(|word| sentence.starts_with(word)) { rest } else { text }
}

fn is_bare(line: &Line) -> bool {
    let is_bare = |node: &Node| node.notes == Notes::default() && node.variations.is_empty();
    line.introduction == Notes::default()
        && line.afterword.is_empty()
        && line.moves.iter().all(is_bare)
}
