//! A [`Sitting`] of the drill: one position after another, until none is due.

mod commands;
mod turn;

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::time::Duration;

use anyhow::{Error, Result};
use lucena::game::Game;
use lucena::internals::drill::{Attempt, Card, Step};
use lucena::internals::text::Line;
use lucena::movegen::{Color, Move};
use lucena::review::Adviser;

use self::turn::Turn;
use super::{Store, now};
use crate::terminal::task::{self, Task};
use crate::terminal::{Notice, Promotion, Prompt, Sitting};

pub struct Practice<'drill> {
    store: &'drill mut Store,
    kind: Option<&'drill str>,
    adviser: Adviser,
    turn: Turn,
    /// The search for the verdict on a move.
    judging: Option<Task<Option<(Attempt, Step)>>>,
    promotion: Option<Promotion>,
    /// The cards that are not to be asked in this sitting.
    skipped: Vec<usize>,
    /// The missed cards that are asked again before the end, even if their time has not come.
    to_repeat: Vec<usize>,
    /// Whether the first answer to each card was right.
    answers: BTreeMap<usize, bool>,
    notices: Vec<Notice>,
    /// Set when it is over. It fails if the store does, since progress would then be lost.
    ending: Option<Result<(), Error>>,
}

impl<'drill> Practice<'drill> {
    /// It is `None` if nothing is due.
    pub fn start(
        store: &'drill mut Store,
        kind: Option<&'drill str>,
        adviser: Adviser,
    ) -> Result<Option<Self>> {
        let due = store.read()?.due(kind, now());
        let Some(&(number, card)) = due.first() else { return Ok(None) };
        let turn = Turn::new(number, card, due.len());
        let mut practice = Self {
            store,
            kind,
            adviser,
            turn,
            judging: None,
            promotion: None,
            skipped: Vec::new(),
            to_repeat: Vec::new(),
            answers: BTreeMap::new(),
            notices: Vec::new(),
            ending: None,
        };
        practice.introduce();
        Ok(Some(practice))
    }

    /// The last words.
    pub fn finish(self) -> Result<String> {
        self.ending.transpose()?;
        let solved = self.answers.values().filter(|&&is_solved| is_solved).count();
        Ok(match self.answers.len() {
            0 => String::new(),
            answers => format!("Solved at the first try: {solved} of {answers}."),
        })
    }

    /// Turns to what is due next, by the store as it now stands: another program may be at it too.
    fn go_on(&mut self) -> Result<()> {
        let deck = self.store.read()?;
        let mut waiting = deck.due(self.kind, now());
        let is_early = |card: &Card| !card.dropped && !card.is_due(now());
        let missed = deck.cards(self.kind).filter(|(number, _)| self.to_repeat.contains(number));
        let mut missed: Vec<_> = missed.filter(|(_, card)| is_early(card)).collect();
        missed.sort_by_key(|(_, card)| card.progress.due);
        waiting.extend(missed);
        waiting.retain(|(number, _)| !self.skipped.contains(number));
        match waiting.first() {
            Some(&(number, card)) => {
                self.to_repeat.retain(|&other| other != number);
                self.turn = Turn::new(number, card, waiting.len());
                self.introduce();
            }
            None => self.ending = Some(Ok(())),
        }
        Ok(())
    }

    /// Stores the first answer to a card. Later tries at it change nothing.
    fn score(&mut self, is_solved: bool) -> Result<()> {
        if self.turn.score.is_some() {
            return Ok(());
        }
        let due = self.change_card(|Card { progress, .. }| {
            if is_solved {
                progress.solve(now())
            } else {
                progress.miss(now())
            }
            progress.due
        })?;
        self.turn.score = Some((is_solved, due));
        self.answers.entry(self.turn.number).or_insert(is_solved);
        if !is_solved {
            self.to_repeat.push(self.turn.number);
        }
        Ok(())
    }

    fn change_card<T>(&mut self, alter: impl FnOnce(&mut Card) -> T) -> Result<T> {
        let (number, asked) = (self.turn.number, self.turn.attempt.exercise());
        self.store.change(|deck| match deck.card_mut(number) {
            Some(card) if card.exercise == *asked => Ok(alter(card)),
            _ => anyhow::bail!("the drill has been replaced since this position was asked"),
        })
    }

    fn end_on_failure(&mut self, result: Result<()>) {
        if result.is_err() {
            self.ending = Some(result);
        }
    }
}

impl Sitting for Practice<'_> {
    fn submit(&mut self, line: &str) {
        let result = self.obey(line);
        self.end_on_failure(result);
    }

    fn advance(&mut self, _: bool) -> io::Result<()> {
        let finished = self.judging.take_if(|task| task.is_finished());
        if let Some((attempt, step)) = finished.and_then(Task::join) {
            let result = self.take_step(attempt, step);
            self.end_on_failure(result);
        }
        Ok(())
    }

    fn patience(&self) -> Duration {
        task::patience(self.judging.as_ref().map(|task| task.started))
    }

    fn next_due(&self, _: &VecDeque<Line>, _: bool) -> Option<usize> {
        (self.judging.is_none() && !self.has_quit()).then_some(0)
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn has_quit(&self) -> bool {
        self.ending.is_some()
    }

    fn game(&self) -> &Game {
        &self.turn.board
    }

    fn focus(&self) -> usize {
        self.turn.focus
    }

    fn bottom(&self) -> Color {
        self.turn.bottom
    }

    fn hint(&self) -> Option<Move> {
        self.turn.hint
    }

    fn name(&self, color: Color) -> String {
        self.turn.attempt.exercise().player(color)
    }

    fn status(&self) -> String {
        if self.judging.is_some() { "Lucena is looking...".to_owned() } else { self.turn.status() }
    }

    fn buttons(&self) -> &'static [&'static str] {
        if self.turn.is_over {
            &["next", "game", "drop", "help", "quit"]
        } else if self.judging.is_none() && self.turn.shows_a_line() {
            &["retry", "answer", "skip", "help", "quit"]
        } else {
            &["answer", "skip", "help", "quit"]
        }
    }

    fn prompt(&self) -> Option<Prompt> {
        self.promotion.as_ref().map(Promotion::prompt)
    }

    fn is_reviewing(&self) -> bool {
        true
    }

    fn awaits_person(&self) -> bool {
        self.judging.is_none() && !self.turn.is_over
    }

    fn awaits_engine(&self) -> bool {
        self.judging.is_some()
    }

    fn awaits_enter(&self) -> bool {
        self.turn.is_over
    }
}
