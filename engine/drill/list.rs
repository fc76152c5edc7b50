//! What is due, and how each kind of error is going.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lucena::internals::drill::{Card, Deck, Seconds};

use crate::pgn::printable;
use crate::terminal::text::counted;

/// The positions that are listed without `--all`.
const LISTED: usize = 20;

/// `3 positions are due.`, or when the next will be.
pub fn outlook(deck: &Deck, kind: Option<&str>, now: Seconds) -> String {
    let kept = deck.cards(kind).filter(|(_, card)| !card.dropped);
    match (deck.due(kind, now).len(), kept.map(|(_, card)| card.progress.due).min()) {
        (1, _) => "1 position is due.".to_owned(),
        (0, Some(next)) => format!("Nothing is due. The next position is due {}.", when(next, now)),
        (0, None) if deck.cards(kind).next().is_some() => {
            format!("Every position{} is dropped.", kind.map_or("", |_| " of that kind"))
        }
        (0, None) => {
            "The drill is empty. To fill it: lucena drill add FILE --player NAME".to_owned()
        }
        (due, _) => format!("{due} positions are due."),
    }
}

/// `now`, `in 10 minutes` or `in 3 days`.
pub fn when(moment: Seconds, now: Seconds) -> String {
    let (unit, seconds) = match moment.saturating_sub(now) {
        0 => return "now".to_owned(),
        1..3600 => ("minute", 60),
        3600..64_800 => ("hour", 3600),
        _ => ("day", 86_400),
    };
    format!("in {}", counted((moment - now).div_ceil(seconds) as usize, unit))
}

pub fn listing(deck: &Deck, kind: Option<&str>, is_whole: bool, now: Seconds) -> String {
    let mut cards = if is_whole { deck.cards(kind).collect() } else { deck.due(kind, now) };
    let mut outlook = outlook(deck, kind, now);
    if !is_whole && cards.len() > LISTED {
        cards.truncate(LISTED);
        outlook += &format!(" These are the first {LISTED}; --all lists every position.");
    }
    let rows = cards.into_iter().map(|(number, Card { progress, dropped, exercise })| {
        let due = if *dropped { "dropped".to_owned() } else { when(progress.due, now) };
        let at_move = exercise.position.fullmove_number().to_string();
        [number.to_string(), due, exercise.kind.clone(), at_move, exercise.source()]
    });
    let positions = table(["No.", "Due", "Kind", "Move", "Game"], rows.collect());
    let parts = [by_kind(deck, kind, now), Some(outlook), positions];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// The commonest kind comes first.
fn by_kind(deck: &Deck, kind: Option<&str>, now: Seconds) -> Option<String> {
    let mut kinds = BTreeMap::<&str, Vec<&Card>>::new();
    for (_, card) in deck.cards(kind).filter(|(_, card)| !card.dropped) {
        kinds.entry(&card.exercise.kind).or_default().push(card);
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(_, cards)| Reverse(cards.len()));
    let rows = kinds.into_iter().map(|(name, cards)| {
        let sum = |of: &dyn Fn(&Card) -> u64| cards.iter().map(|card| of(card)).sum::<u64>();
        [
            name.to_owned(),
            cards.len().to_string(),
            sum(&|card| card.is_due(now).into()).to_string(),
            sum(&|card| card.progress.is_learnt().into()).to_string(),
            sum(&|card| card.progress.solved.into()).to_string(),
            sum(&|card| card.progress.missed.into()).to_string(),
        ]
    });
    table(["Kind", "Positions", "Due", "Learnt", "Solved", "Missed"], rows.collect())
}

/// Columns that line up, if there is any row.
fn table<const N: usize>(headings: [&str; N], mut rows: Vec<[String; N]>) -> Option<String> {
    rows.first()?;
    rows.insert(0, headings.map(str::to_owned));
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).fold(0, usize::max));
    let lines = rows.iter().map(|row| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        printable(cells.collect::<String>().trim_end())
    });
    Some(lines.collect::<Vec<_>>().join("\n"))
}
