//! The commands of a review, and the searches that they wait for.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::Result;
use lucena::internals::drill::{Exercise, GameKey};
use lucena::movegen::{Color, MoveError};
use lucena::review::{Retry, Review, Reviewer};
use lucena::search::Limits;

use super::games::Document;
use super::{Notice, Question, Session};
use crate::analyse;
use crate::drill::Store;
use crate::files::Existing;
use crate::play::command::ReviewCommand;
use crate::play::settings::{Players, is_engine_name};
use crate::play::study::Study;
use crate::terminal::task::Task;
use crate::terminal::text::{self, counted};
use crate::terminal::{Promotion, Sitting};

/// For each search. A game of forty moves then takes a few seconds.
const REVIEW_NODES: u64 = 60_000;

const HOW_TO_GO_ON: &str = "Try a better move, or type answer, next, back, page FILE or done.";

/// A search that a review is waiting for.
pub struct Inquiry {
    pub task: Task<Option<Finding>>,
    /// How far the review of the whole game has come.
    percent: Arc<AtomicUsize>,
}

pub enum Finding {
    /// With the player's own errors for the drill, if it is known which side is theirs.
    Review(Box<Review>, Option<(GameKey, Vec<Exercise>)>),
    Retry(Retry),
    Page(PathBuf, String),
}

impl Session {
    /// What a review is doing or showing, if one is under way.
    pub(super) fn review_status(&self) -> Option<String> {
        match (&self.study, &self.inquiry) {
            (None, None) => None,
            (None, Some(inquiry)) => {
                Some(format!("Reviewing the game: {}%", inquiry.percent.load(Ordering::Relaxed)))
            }
            (Some(_), Some(_)) => Some("Lucena is looking...".to_owned()),
            (Some(study), None) => Some(format!("{}.", study.progress())),
        }
    }

    pub(super) fn review(&mut self, command: ReviewCommand) {
        match command {
            ReviewCommand::Done if self.is_reviewing() => self.leave_review(),
            _ if self.inquiry.is_some() => self.complain("wait a moment, or type done"),
            ReviewCommand::Start if self.study.is_none() => self.begin_review(),
            _ if self.study.is_none() => self.complain("type review first"),
            ReviewCommand::Start => self.introduce_review(),
            ReviewCommand::Next => self.step(1, "That was the last error. Type done to leave."),
            ReviewCommand::Back => self.step(-1, "This is the first error."),
            ReviewCommand::Retry => self.pose(),
            ReviewCommand::Answer => self.reveal(),
            ReviewCommand::Page(path) => self.make_page(path),
            ReviewCommand::Done => {}
        }
    }

    /// The game stays paused, so that the player is not surprised by a running clock.
    pub(super) fn leave_review(&mut self) {
        if self.is_reviewing() {
            (self.study, self.inquiry, self.hint) = (None, None, None);
            self.question.take_if(|question| question.concerns_the_position());
            self.remark("The review is closed.");
            self.notices.push(Notice::Position(None));
        }
    }

    fn begin_review(&mut self) {
        if self.game.plies().is_empty() {
            return self.complain("there is no move to review");
        }
        if !self.is_paused && self.game.outcome().is_none() {
            self.pause();
        }
        self.remark("Looking at every move...");
        let record = self.game.to_pgn(Instant::now());
        let own_side = self.own_side();
        self.inquire(move |reviewer, percent| {
            let note =
                |done, total: usize| percent.store(100 * done / total.max(1), Ordering::Relaxed);
            let review = reviewer.review(&record, note)?;
            let own = own_side.and_then(|side| {
                let exercises = Exercise::gather(reviewer, &record, &review, side)?;
                Some((GameKey::new(&record, side), exercises))
            });
            Some(Finding::Review(Box::new(review), own))
        });
    }

    /// Takes a move as a second try at the error on the board.
    pub(super) fn try_again(&mut self, text: &str) {
        if self.inquiry.is_some() {
            return self.complain("wait a moment, or type done");
        }
        let Some((review, ply)) =
            self.study.as_ref().and_then(|study| Some((Arc::clone(&study.review), study.ply()?)))
        else {
            return self.complain("type done to leave the review first");
        };
        match review.moves()[ply].before.parse_move(text) {
            Ok(chess_move) => self.inquire(move |reviewer, _| {
                reviewer.retry(&review, ply, chess_move).map(Finding::Retry)
            }),
            Err(MoveError::PromotionNeeded(types)) => {
                self.question = Some(Question::Promotion(Promotion::new(text, types)));
            }
            Err(error) => self.notices.push(Notice::Problem(text::refusal(&error))),
        }
    }

    fn make_page(&mut self, path: PathBuf) {
        let Some(study) = &self.study else { return };
        let (review, side) = (Arc::clone(&study.review), study.side());
        let record = self.game.to_pgn(Instant::now());
        self.inquire(move |reviewer, _| {
            Some(Finding::Page(path, analyse::page(&record, &review, reviewer, side)?))
        });
    }

    fn inquire(
        &mut self,
        work: impl FnOnce(&mut Reviewer<'_>, &AtomicUsize) -> Option<Finding> + Send + 'static,
    ) {
        let (adviser, percent) = (self.adviser.clone(), Arc::new(AtomicUsize::new(0)));
        let shared_percent = Arc::clone(&percent);
        let task = Task::spawn(move |control| {
            let (mut searcher, limits) = (adviser.searcher(), Limits::nodes(REVIEW_NODES));
            work(&mut Reviewer::new(&mut searcher, &limits, control), &shared_percent)
        });
        match task {
            Ok(task) => self.inquiry = Some(Inquiry { task, percent }),
            Err(error) => self.complain(&format!("cannot start a search: {error}")),
        }
    }

    /// Shows what has been found, once it has.
    pub(super) fn follow_inquiry(&mut self) {
        let finished = self.inquiry.take_if(|inquiry| inquiry.task.is_finished());
        match finished.and_then(|inquiry| inquiry.task.join()) {
            Some(Finding::Review(review, own)) => {
                self.study = Some(Study::new(*review, self.studied_sides(), &self.game));
                self.introduce_review();
                self.attempt(|session| session.add_to_drill(own));
            }
            Some(Finding::Retry(retry)) => {
                let words = self.study.as_mut().and_then(|study| study.judge(&self.game, &retry));
                self.show(words, 1);
            }
            Some(Finding::Page(path, page)) => {
                let document = Document { path, contents: page.into_bytes(), is_game: false };
                self.write(document, Existing::Keep);
            }
            None => {}
        }
    }

    /// Nobody wants to retry the engine's errors, unless it played both sides.
    fn studied_sides(&self) -> Vec<Color> {
        let is_engine =
            |color: &Color| self.game.tags().get(&color.to_string()).is_some_and(is_engine_name);
        let people: Vec<Color> = Color::ALL.into_iter().filter(|color| !is_engine(color)).collect();
        if people.is_empty() { Color::ALL.to_vec() } else { people }
    }

    /// The side that `--name` or `--color` claims, or else the one that faced the engine.
    fn own_side(&self) -> Option<Color> {
        let named =
            self.wishes.names.first().and_then(|name| analyse::side_of(name, self.game.tags()));
        let claimed = match (self.wishes.color, self.players()) {
            (Some(_), Players::PersonAs(color)) => Some(color),
            _ => None,
        };
        let people = self.studied_sides();
        let lone = people.first().copied().filter(|_| people.len() == 1);
        [named, lone, claimed].into_iter().flatten().find(|side| people.contains(side))
    }

    fn add_to_drill(&mut self, own: Option<(GameKey, Vec<Exercise>)>) -> Result<()> {
        let Some((game, exercises)) = own else {
            if !self.is_exhibition() && self.study.as_ref().and_then(Study::ply).is_some() {
                self.remark("With --name, your own errors would go into your drill.");
            }
            return Ok(());
        };
        let mut store = Store::within(self.autosave.archive.data_folder()?);
        let added = store.change(|deck| Ok(deck.add(game, exercises)))?;
        if added > 0 {
            self.remark(format!("Added {} to lucena drill.", counted(added, "position")));
        }
        Ok(())
    }

    fn introduce_review(&mut self) {
        let Some(study) = &self.study else { return };
        let (summary, has_errors): (Vec<_>, _) = (study.summary().collect(), study.ply().is_some());
        self.notices.push(Notice::Topic);
        if let Some(opening) = self.game.opening() {
            self.notices.push(Notice::Opening(opening));
        }
        self.remark(summary.join(" "));
        if has_errors {
            self.explain();
            self.remark(HOW_TO_GO_ON);
        } else {
            self.remark("Type page FILE to write the game as a web page, or done.");
        }
    }

    fn step(&mut self, by: isize, otherwise: &str) {
        if self.study.as_mut().is_some_and(|study| study.step(by)) {
            self.explain();
        } else {
            self.remark(otherwise);
        }
    }

    fn explain(&mut self) {
        let Some(study) = &mut self.study else { return };
        let (words, progress) = (study.explain(&self.game), study.progress());
        let played = study.ply().and_then(|ply| self.game.plies()[ply].chess_move);
        self.notices.push(Notice::Heading(format!("{progress}.")));
        self.show(words, 0);
        self.hint = played;
    }

    fn pose(&mut self) {
        let words = self.study.as_mut().and_then(|study| study.pose(&self.game));
        self.show(words, 0);
    }

    fn reveal(&mut self) {
        let (better, words) =
            self.study.as_mut().and_then(|study| study.reveal(&self.game)).unzip();
        self.show(words, 0);
        self.hint = better;
    }

    /// Says the words, and shows the board so many plies into the line that they are about.
    fn show(&mut self, words: Option<String>, plies: usize) {
        self.hint = None;
        let Some(words) = words else { return self.remark("There is no error to go through.") };
        self.notices.push(Notice::Position((plies > 0).then_some(self.focus() + plies)));
        self.remark(words);
    }
}
