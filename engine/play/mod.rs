//! `lucena play`: a game in the terminal.

pub mod archive;
pub mod autosave;
mod command;
mod odds;
mod saves;
pub mod session;
pub mod settings;
mod study;
mod thinker;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use lucena::game::TimeControl;
use lucena::movegen::{Catalogue, Position, Variant};

use self::archive::Archive;
use self::autosave::Autosave;
use self::odds::Odds;
use self::session::{Session, Start};
use self::settings::{ColorChoice, Difficulty, Players, Wishes};
use crate::analyse::open_tablebases;
use crate::encoding::EncodingFlag;
use crate::terminal::TerminalFlags;
use crate::variants::VariantFlags;

const EXAMPLES: &str = "\
Examples:
  lucena play
  lucena play --elo 1500 --color random --time 5+3 --name Ada
  lucena play --level 10 --odds knight
  lucena play --two-players --variant chess960
  lucena play --resume
  lucena play --list";

/// Play a game in the terminal
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("variant", |flag| flag.conflicts_with("saved")))]
pub struct Arguments {
    /// From 0, which moves at random, to 10, which is full strength [default: 3]
    #[arg(long, value_name = "N", group = "difficulty", value_parser = Difficulty::parse_level)]
    level: Option<Difficulty>,

    /// Play at about this rating
    #[arg(long, value_name = "N", group = "difficulty", value_parser = Difficulty::parse_elo)]
    elo: Option<Difficulty>,

    #[arg(help = Difficulty::depth_help())]
    #[arg(long, value_name = "N", group = "difficulty", value_parser = Difficulty::parse_depth)]
    depth: Option<Difficulty>,

    /// Your side [default: the side to move]
    #[arg(long, alias = "colour", group = "players", ignore_case = true)]
    color: Option<ColorChoice>,

    /// The engine starts without this piece
    #[arg(long, value_name = "PIECE", ignore_case = true)]
    #[arg(conflicts_with_all = ["two_players", "watch", "saved"])]
    odds: Option<Odds>,

    /// Two people play at one keyboard
    #[arg(long, group = "players")]
    two_players: bool,

    /// The engine plays both sides
    #[arg(long, group = "players")]
    watch: bool,

    /// Your name, for saved games. With --two-players, give it again for Black
    #[arg(long)]
    name: Vec<String>,

    /// Minutes for each side, and seconds added with each move, such as 5+3 [default: no clocks]
    #[arg(long, value_name = "MIN+SEC", conflicts_with = "saved")]
    time: Option<TimeControl>,

    #[command(flatten)]
    variants: VariantFlags,

    /// Start from this position
    #[arg(long, conflicts_with = "saved")]
    fen: Option<String>,

    /// Go on with the first game of a PGN file
    #[arg(long, value_name = "FILE", group = "saved")]
    load: Option<PathBuf>,

    #[command(flatten)]
    encoding: EncodingFlag,

    /// Go on with the last game, or with number N of --list. Every game is saved after every move
    #[arg(long, value_name = "N", group = "saved", num_args = 0..=1, default_missing_value = "1")]
    resume: Option<usize>,

    /// List the games that have been played, latest first
    #[arg(long, group = "saved")]
    list: bool,

    /// A Polyglot opening book for the engine [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    /// Folders of Syzygy tablebases, for full strength, advice and reviews
    #[arg(long, value_name = "PATH")]
    syzygy: Option<OsString>,

    /// Make the engine's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    terminal: TerminalFlags,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let archive = Archive::in_data_folder();
    if arguments.list {
        let listing = archive.listing(&archive.games()?, "lucena play --resume")?;
        return Ok(arguments.terminal.say(&listing)?);
    }
    let wishes = arguments.wishes()?;
    let start = arguments.start(&wishes.variants)?;
    let mut session = Session::start(wishes, start, Autosave::new(archive))?;
    let played = arguments.terminal.show(&mut session);
    // Even if the terminal has gone, the clocks are saved as they stand.
    let farewell = session.finish();
    played?;
    Ok(arguments.terminal.say(&farewell)?)
}

impl Arguments {
    fn wishes(&self) -> Result<Wishes> {
        let players = match (self.two_players, self.watch) {
            (true, _) => Some(Players::TwoPeople),
            (_, true) => Some(Players::TwoEngines),
            _ => None,
        };
        Ok(Wishes {
            players,
            color: self.color,
            difficulty: self.level.or(self.elo).or(self.depth),
            odds: self.odds,
            names: self.name.clone(),
            book: self.book.clone(),
            encoding: self.encoding.get(),
            variants: self.variants.catalogue()?,
            seed: self.seed,
            tablebases: self.syzygy.as_deref().map(open_tablebases).transpose()?,
        })
    }

    fn start(&self, variants: &Catalogue) -> Result<Start> {
        if let Some(number) = self.resume {
            return Ok(Start::Archived(number));
        }
        if let Some(path) = &self.load {
            return Ok(Start::File(path.clone()));
        }
        let variant = self.variants.chosen(variants);
        Ok(match &self.fen {
            Some(fen) => {
                let position = Position::from_fen(fen, Variant::for_fen(fen, variant));
                Start::Position(Box::new(position.context("cannot read --fen")?), self.time)
            }
            None => Start::Variant(variant.unwrap_or_default(), self.time),
        })
    }
}
