//! `lucena play`: a game in the terminal.
//!
//! A [`Session`] holds the game and carries out what is typed. Two front ends show it: `screen`
//! fills the terminal, and `plain` goes line by line.

mod command;
mod plain;
mod saves;
mod screen;
mod session;
mod settings;
mod text;
mod thinker;

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use lucena::game::TimeControl;
use lucena::movegen::{Position, Variant};
use lucena::search::MAX_DEPTH;

use self::saves::Autosave;
use self::session::{Session, Start};
use self::settings::{ColorChoice, Difficulty, Players, Wishes};
use self::text::Charset;
use crate::perft::position::variant_of;

const EXAMPLES: &str = "\
Examples:
  lucena play
  lucena play --elo 1500 --color random --time 5+3 --name Ada
  lucena play --two-players --variant chess960
  lucena play --resume";

/// Play a game in the terminal
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// From 0, which moves at random, to 10, which is full strength [default: 3]
    #[arg(long, value_name = "N", group = "difficulty", value_parser = Difficulty::parse_level)]
    level: Option<Difficulty>,

    /// Play at about this rating
    #[arg(long, value_name = "N", group = "difficulty", value_parser = Difficulty::parse_elo)]
    elo: Option<Difficulty>,

    /// Search this many plies for each move
    #[arg(long, value_name = "N", group = "difficulty", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// Your side [default: the side to move]
    #[arg(long, alias = "colour", group = "players", ignore_case = true)]
    color: Option<ColorChoice>,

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

    /// chess, chess960, 3check or kingofthehill
    #[arg(long, conflicts_with = "saved")]
    variant: Option<Variant>,

    /// Start from this position
    #[arg(long, conflicts_with = "saved")]
    fen: Option<String>,

    /// Go on with the first game of a PGN file
    #[arg(long, value_name = "FILE", group = "saved")]
    load: Option<PathBuf>,

    /// Go on with the last game, which is saved after every move
    #[arg(long, group = "saved")]
    resume: bool,

    /// A Polyglot opening book for the engine [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    /// Make the engine's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Go line by line, as with piped input
    #[arg(long)]
    plain: bool,

    /// Go line by line and draw the board only when asked, for screen readers
    #[arg(long)]
    no_board: bool,

    /// Use letters for the pieces, and nothing but ASCII
    #[arg(long)]
    ascii: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let charset = if arguments.ascii { Charset::Ascii } else { Charset::Unicode };
    let mut session =
        Session::start(arguments.wishes(), arguments.start()?, Autosave::in_data_folder())?;
    let can_fill_screen = io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
    let played = if can_fill_screen && !arguments.plain && !arguments.no_board {
        screen::run(&mut session, charset)
    } else {
        plain::run(&mut session, charset, !arguments.no_board)
    };
    // Even if the terminal has gone, the clocks are saved as they stand.
    let farewell = session.finish();
    played?;
    Ok(plain::say(&mut io::stdout(), &farewell, charset)?)
}

impl Arguments {
    fn wishes(&self) -> Wishes {
        let players = match (self.two_players, self.watch) {
            (true, _) => Some(Players::TwoPeople),
            (_, true) => Some(Players::TwoEngines),
            _ => None,
        };
        Wishes {
            players,
            color: self.color,
            difficulty: self.level.or(self.elo).or(self.depth.map(Difficulty::Depth)),
            names: self.name.clone(),
            book: self.book.clone(),
            seed: self.seed,
        }
    }

    fn start(&self) -> Result<Start> {
        if self.resume {
            return Ok(Start::Autosave);
        }
        if let Some(path) = &self.load {
            return Ok(Start::File(path.clone()));
        }
        Ok(match &self.fen {
            Some(fen) => {
                let position = Position::from_fen(fen, variant_of(fen, self.variant));
                Start::Position(Box::new(position.context("cannot read --fen")?), self.time)
            }
            None => Start::Variant(self.variant.unwrap_or_default(), self.time),
        })
    }
}
