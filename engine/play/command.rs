//! What a player can type.

use std::env;
use std::path::PathBuf;

use clap::ValueEnum;

use super::settings::{ColorChoice, Difficulty};

pub const HELP: &str = "\
Type a move, such as e4, Nf3, O-O, e8=Q or g1f3, or one of these:

undo, redo   take back your last move, or play it again
hint         suggest a move
moves        list the legal moves
history      list the moves played
board        show the board
pieces       say where the pieces are
fen          show the position as FEN
flip         turn the board round
draw         claim, offer or accept a draw
resign       give up the game
new [COLOR]  start again, as white, black or random
level N      set the engine's level, from 0 to 10
save FILE    write the game as PGN
load FILE    go on with a game from a PGN file
help, quit";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'line> {
    /// Anything that is no other command.
    Move(&'line str),
    Undo,
    Redo,
    Hint,
    Moves,
    History,
    Board,
    Pieces,
    Fen,
    Flip,
    Draw,
    Resign,
    New(Option<ColorChoice>),
    Level(Difficulty),
    Save(PathBuf),
    Load(PathBuf),
    Help,
    Quit,
}

impl<'line> Command<'line> {
    /// The error says how the command is used.
    pub fn parse(line: &'line str) -> Result<Self, String> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let bare = match word.as_str() {
            "save" => return path(&word, rest).map(Self::Save),
            "load" => return path(&word, rest).map(Self::Load),
            "level" => return Difficulty::parse_level(rest).map(Self::Level),
            "new" if rest.is_empty() || rest == "game" => return Ok(Self::New(None)),
            "new" => {
                let color = ColorChoice::from_str(rest, true);
                let color = color.map_err(|_| "type new, new white, new black or new random")?;
                return Ok(Self::New(Some(color)));
            }
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "hint" => Self::Hint,
            "moves" => Self::Moves,
            "history" => Self::History,
            "board" => Self::Board,
            "pieces" => Self::Pieces,
            "fen" => Self::Fen,
            "flip" => Self::Flip,
            "draw" => Self::Draw,
            "resign" => Self::Resign,
            "help" | "?" => Self::Help,
            "quit" | "exit" => Self::Quit,
            _ => return Ok(Self::Move(line)),
        };
        if rest.is_empty() { Ok(bare) } else { Err(format!("type {word} with nothing after it")) }
    }
}

/// No shell has seen the text, so quotes and `~` are dealt with here.
fn path(command: &str, text: &str) -> Result<PathBuf, String> {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    match text.strip_prefix("~/").zip(env::home_dir()) {
        Some((rest, home)) => Ok(home.join(rest)),
        None if text.is_empty() => Err(format!("name a file, as in {command} game.pgn")),
        None => Ok(text.into()),
    }
}
