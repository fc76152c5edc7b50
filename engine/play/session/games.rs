//! Where a session's games come from and go to: starting, loading and saving.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use lucena::game::{Event, Game, TimeControl};
use lucena::movegen::{Color, Position, Rules, Variant};
use lucena::search::{Book, Repertoire};
use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{RngExt, SeedableRng};

use super::{Notice, Question, Session};
use crate::files::{self, Existing};
use crate::play::saves::{self, Autosave};
use crate::play::settings::{Players, Settings, Wishes};
use crate::play::thinker::Thinker;

/// A session's first game.
pub enum Start {
    Variant(Variant, Option<TimeControl>),
    Position(Box<Position>, Option<TimeControl>),
    File(PathBuf),
    Autosave,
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
            Start::Variant(variant, time_control) => session.begin(variant, time_control),
            Start::Position(position, time_control) => {
                session.settings = Settings::friendly(position.side_to_move());
                let variant = position.variant();
                session.given_start = Some(*position);
                session.begin(variant, time_control);
            }
            Start::File(path) => session.load(&path)?,
            Start::Autosave => session.resume()?,
        }
        Ok(session)
    }

    pub(super) fn begin(&mut self, variant: Variant, time_control: Option<TimeControl>) {
        let shuffled = (variant == Variant::CHESS960)
            .then(|| Position::chess960_start(self.generator.random_range(0..960)));
        let start = self.given_start.clone().or(shuffled.flatten());
        let mut game = Game::new(start.unwrap_or_else(|| Position::start(variant)), time_control);
        game.tags_mut().set("Event", "Casual game");
        game.tags_mut().set("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
        self.sit_down(game, self.settings);
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<()> {
        let (game, has_more) = saves::load(path)?;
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
        self.given_start = None;
        self.sit_down(game, settings);
        self.save_automatically();
        Ok(())
    }

    fn resume(&mut self) -> Result<()> {
        let (game, book) = self.autosave.read()?;
        if let (Some(path), None) = (book, &self.wishes.book) {
            match open_book(&path) {
                Ok(book) => (self.repertoire, self.wishes.book) = (book, Some(path)),
                Err(error) => self.complain(&format!("{error:#}")),
            }
        }
        let settings = Settings::from_tags(game.tags()).unwrap_or(self.settings);
        self.sit_down(game, settings);
        self.autosave.is_current = true;
        Ok(())
    }

    /// Makes `game` the game in progress, played as `settings` say unless the user wishes otherwise.
    fn sit_down(&mut self, game: Game, settings: Settings) {
        let coin = if self.generator.random() { Color::White } else { Color::Black };
        self.settings = self.wishes.settle(settings, coin);
        self.game = game;
        self.game_seed = self.generator.random();
        self.settings.write_tags(self.game.tags_mut(), &self.wishes.names);
        self.game.start_clock(Instant::now());
        self.thinker.forget();
        (self.autosave.is_current, self.last_save, self.hint) = (false, None, None);

        let engine = self.settings.engine_name();
        let (bottom, introduction) = match self.players() {
            Players::PersonAs(color) => (color, format!("You play {color} against {engine}.")),
            Players::TwoPeople => (Color::White, "A game for two players.".to_owned()),
            Players::TwoEngines => (Color::White, format!("{engine} plays both sides.")),
        };
        self.bottom = bottom;
        self.remark(introduction);
        match self.game.position().variant().rules() {
            Rules::ThreeCheck => self.remark("The third check wins."),
            Rules::KingOfTheHill => self.remark("A king on d4, e4, d5 or e5 wins."),
            _ => {}
        }
        self.notices.push(Notice::NewGame);
        self.notices
            .extend(self.game.outcome().map(|outcome| Notice::Event(Event::Ended(outcome))));
    }

    /// Saves the game, but asks first if that would replace anything other than its own last save.
    pub(super) fn save(&mut self, path: PathBuf) {
        let is_own = self.last_save.as_ref().is_some_and(|(last, text)| {
            files::are_the_same(last, &path)
                && fs::read(&path).is_ok_and(|now| now == text.as_bytes())
        });
        self.write(path, if is_own { Existing::Replace } else { Existing::Keep });
    }

    pub(super) fn write(&mut self, path: PathBuf, existing: Existing) {
        let text = self.game.to_pgn(Instant::now()).to_string();
        match files::write_atomically(&path, text.as_bytes(), existing) {
            Ok(()) => {
                self.remark(format!("Saved to {}.", path.display()));
                self.last_save = Some((path, text));
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.question = Some(Question::Replace(path));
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
