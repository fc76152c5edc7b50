//! Where a session's games come from and go to: starting, loading and saving.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use lucena::game::{Event, Game, TimeControl};
use lucena::movegen::{Color, Position, Variant};
use lucena::review::Adviser;
use lucena::search::{Book, Repertoire};
use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{RngExt, SeedableRng};

use super::{Notice, Question, Session};
use crate::files::{self, Existing};
use crate::play::archive;
use crate::play::autosave::{Autosave, Resumed};
use crate::play::odds::Odds;
use crate::play::saves::{self, Known, Loaded};
use crate::play::settings::{ColorChoice, Players, Settings, Wishes};
use crate::play::thinker::Thinker;
use crate::terminal::text;

/// A session's first game.
pub enum Start {
    Variant(Variant, Option<TimeControl>),
    Position(Box<Position>, Option<TimeControl>),
    File(PathBuf),
    /// The game with this number in the list of those that were played.
    Archived(usize),
}

/// A file that the player has asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub path: PathBuf,
    pub contents: Vec<u8>,
    /// Whether it is a save, which the next may replace, and not a review's page.
    pub is_game: bool,
}

impl Session {
    pub fn start(wishes: Wishes, start: Start, autosave: Autosave) -> Result<Self> {
        let generator = match wishes.seed {
            Some(seed) => Xoshiro256PlusPlus::seed_from_u64(seed),
            None => Xoshiro256PlusPlus::try_from_rng(&mut SysRng)?,
        };
        let mut session = Self {
            game: Game::default(),
            settings: Settings::friendly(Color::White),
            given_start: None,
            generator,
            game_seed: 0,
            repertoire: wishes.book.as_deref().map(open_book).transpose()?.unwrap_or_default(),
            thinker: Thinker::default(),
            is_paused: false,
            adviser: Adviser { tablebases: wishes.tablebases.clone() },
            study: None,
            inquiry: None,
            listed: None,
            autosave,
            autosave_has_failed: false,
            last_save: None,
            bottom: Color::White,
            hint: None,
            question: None,
            notices: Vec::new(),
            has_quit: false,
            wishes,
        };
        match start {
            Start::Variant(variant, time_control) => session.begin(variant, time_control)?,
            Start::Position(position, time_control) => {
                session.settings = Settings::friendly(position.side_to_move());
                let variant = position.variant();
                session.given_start = Some(*position);
                session.begin(variant, time_control)?;
            }
            Start::File(path) => session.load(&path)?,
            Start::Archived(number) => session.resume(number)?,
        }
        Ok(session)
    }

    /// Starts a game like the last. If that cannot be done, nothing changes.
    pub(super) fn begin_again(&mut self, color: Option<ColorChoice>) -> Result<()> {
        let old_color = self.wishes.color;
        self.wishes.color = color.or(old_color);
        (self.begin(self.game.position().variant(), self.game.time_control()))
            .inspect_err(|_| self.wishes.color = old_color)
    }

    fn begin(&mut self, variant: Variant, time_control: Option<TimeControl>) -> Result<()> {
        let shuffled = (variant == Variant::CHESS960)
            .then(|| Position::chess960_start(self.generator.random_range(0..960)));
        let start = self.given_start.clone().or(shuffled.flatten());
        let mut start = start.unwrap_or_else(|| Position::start(variant));
        let settings = self.settle(self.settings);
        let odds = match (self.wishes.odds.or(Odds::from_tags(self.game.tags())), settings.players)
        {
            (Some(odds), Players::PersonAs(person)) => {
                start = odds.give(&start, !person)?;
                Some(odds)
            }
            _ => None,
        };
        let mut game = Game::new(start, time_control);
        game.tags_mut().set("Event", "Casual game");
        game.tags_mut().set("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
        odds.inspect(|odds| odds.write_tag(game.tags_mut()));
        self.sit_down(game, settings);
        Ok(())
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<()> {
        let Loaded { game, warnings, has_more, .. } =
            saves::load(path, self.wishes.encoding, self.wishes.variants.clone())?;
        let players = match self.players() {
            Players::PersonAs(_) => Players::PersonAs(game.position().side_to_move()),
            others => others,
        };
        let settings =
            Settings::from_tags(game.tags()).unwrap_or(Settings { players, ..self.settings });
        self.remark(format!(
            "Loaded {}{}.",
            if has_more { "the first game of " } else { "" },
            path.display()
        ));
        for warning in warnings {
            self.complain(&warning);
        }
        self.given_start = None;
        let settings = self.settle(settings);
        self.sit_down(game, settings);
        self.autosave.recognise(&self.game, self.wishes.book.as_deref());
        self.save_automatically();
        Ok(())
    }

    pub(super) fn list_games(&mut self) -> Result<()> {
        let games = self.autosave.archive.games()?;
        self.page("Games", self.autosave.archive.listing(&games, "resume")?);
        self.listed = Some(games);
        Ok(())
    }

    pub(super) fn resume(&mut self, number: usize) -> Result<()> {
        let games = self.listed.clone().map_or_else(|| self.autosave.archive.games(), Ok)?;
        let path = archive::numbered(&games, number)?;
        // It may be the game in progress that is asked for, with its clocks as they now stand.
        self.update_autosave();
        let Resumed { game, settings, book, file } = Autosave::read(path)?;
        if let (Some(path), None) = (book, &self.wishes.book) {
            match open_book(&path) {
                Ok(book) => (self.repertoire, self.wishes.book) = (book, Some(path)),
                Err(error) => self.complain(&format!("{error:#}")),
            }
        }
        self.given_start = None;
        let settings = self.settle(settings);
        self.sit_down(game, settings);
        self.autosave.file = file;
        // It is the latest game now, even if the program is killed before the next move.
        self.save_automatically();
        Ok(())
    }

    /// The settings, unless the user wishes otherwise.
    fn settle(&mut self, settings: Settings) -> Settings {
        let coin = if self.generator.random() { Color::White } else { Color::Black };
        self.wishes.settle(settings, coin)
    }

    /// Makes `game` the game in progress.
    fn sit_down(&mut self, game: Game, settings: Settings) {
        self.settings = settings;
        self.game = game;
        self.game_seed = self.generator.random();
        self.write_tags();
        self.game.start_clock(Instant::now());
        self.thinker.forget();
        (self.autosave.file, self.last_save, self.hint) = (None, None, None);
        (self.study, self.inquiry, self.is_paused) = (None, None, false);

        let engine = self.settings.engine_name();
        let (bottom, introduction) = match self.players() {
            Players::PersonAs(color) => (color, format!("You play {color} against {engine}.")),
            Players::TwoPeople => (Color::White, "A game for two players.".to_owned()),
            Players::TwoEngines => (Color::White, format!("{engine} plays both sides.")),
        };
        self.bottom = bottom;
        self.remark(introduction);
        if self.players() != Players::TwoPeople {
            self.notices.extend(settings.difficulty.worth().map(Notice::Remark));
        }
        if let Some(odds) = Odds::from_tags(self.game.tags()) {
            self.remark(format!("The game is at {odds} odds."));
        }
        let rules = self.game.position().variant().summary();
        self.notices.extend(rules.map(|rules| Notice::Remark(rules.to_owned())));
        if text::fairy_pieces(self.game.position().variant()).next().is_some() {
            self.remark("Type rules to see how the new pieces move.");
        }
        self.notices.push(Notice::NewGame);
        if let Some(outcome) = self.game.outcome() {
            self.notices.push(Notice::Event(Event::Ended(outcome)));
            self.offer_review();
        }
    }

    /// Records who plays. A finished game goes on saying who played it, whatever is chosen later.
    pub(super) fn write_tags(&mut self) {
        let is_open = self.game.outcome().is_none();
        if is_open {
            self.settings.name_players(self.game.tags_mut(), &self.wishes.names);
        }
        if is_open || Settings::from_tags(self.game.tags()).is_none() {
            self.settings.write_tags(self.game.tags_mut());
        }
    }

    /// Saves the game, but asks first if that would replace anything other than its own last save.
    pub(super) fn save(&mut self, path: PathBuf) {
        let is_own = (self.last_save.as_ref())
            .is_some_and(|last| files::are_the_same(&last.path, &path) && last.is_untouched());
        let mut record = self.game.to_pgn(Instant::now());
        record.name_opening();
        let contents = record.to_string().into_bytes();
        let existing = if is_own { Existing::Replace } else { Existing::Keep };
        self.write(Document { path, contents, is_game: true }, existing);
    }

    pub(super) fn write(&mut self, document: Document, existing: Existing) {
        let Document { path, contents, is_game } = document;
        match files::write_atomically(&path, &contents, existing) {
            Ok(()) => {
                self.remark(format!("Saved to {}.", path.display()));
                if is_game {
                    self.last_save = Some(Known { path, contents });
                }
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.question = Some(Question::Replace(Document { path, contents, is_game }));
            }
            Err(error) => self.complain(&format!("cannot save to {}: {error}", path.display())),
        }
    }
}

fn open_book(path: &Path) -> Result<Repertoire> {
    Book::open(path)
        .map(Repertoire::Own)
        .with_context(|| format!("cannot use the book {}", path.display()))
}
