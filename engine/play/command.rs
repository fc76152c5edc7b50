//! What a player can type.

use std::env;
use std::path::PathBuf;

use clap::ValueEnum;

use super::settings::{ColorChoice, Difficulty};
use crate::terminal::LONGEST_LINE;

pub const HELP: &str = "\
Type a move, such as e4, Nf3, O-O, e8=Q or g1f3, or one of these:

undo, redo   take back your last move, or play it again
hint         suggest a move, with the line that follows
eval         say who stands better
threat       say what the other side threatens
moves        list the legal moves
history      list the moves played
board        show the board
pieces       say where the pieces are
rules        say how the variant and its pieces differ from chess
fen          show the position as FEN
flip         turn the board round
pause        stop the clocks and the engine, or go on
draw         claim, offer or accept a draw
resign       give up the game
new [COLOR]  start again, as white, black or random
level N      set the engine's level, from 0 to 10
elo N        set its rating instead
depth N      or the plies that it searches
save FILE    write the game as PGN
load FILE    go on with a game from a PGN file
games        list the games that have been played
resume N     open one of them
review       go through the errors of the game, and then:
  next, back   turn to another error
  retry        clear the board for a better move; any move is a try
  answer       show the better line
  page FILE    write the review as a web page
  done         return to the game
help, quit";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'line> {
    /// Anything that is no other command.
    Move(&'line str),
    Undo,
    Redo,
    Hint,
    Evaluate,
    Threat,
    Moves,
    History,
    Board,
    Pieces,
    Rules,
    Fen,
    Flip,
    Pause,
    Draw,
    Resign,
    New(Option<ColorChoice>),
    Difficulty(Difficulty),
    Save(PathBuf),
    Load(PathBuf),
    Games,
    /// Opens the game with this number, or else ends a pause.
    Resume(Option<usize>),
    Review(ReviewCommand),
    Help,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewCommand {
    Start,
    Next,
    Back,
    Retry,
    Answer,
    Page(PathBuf),
    Done,
}

impl<'line> Command<'line> {
    /// The error says how the command is used.
    pub fn parse(line: &'line str) -> Result<Self, String> {
        if line.len() > LONGEST_LINE {
            return Err(format!("a line of over {LONGEST_LINE} bytes is not a move or a command"));
        }
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let bare = match word.as_str() {
            "save" => return path(&word, rest, "game.pgn").map(Self::Save),
            "load" => return path(&word, rest, "game.pgn").map(Self::Load),
            "level" => return Difficulty::parse_level(rest).map(Self::Difficulty),
            "elo" => return Difficulty::parse_elo(rest).map(Self::Difficulty),
            "depth" => return Difficulty::parse_depth(rest).map(Self::Difficulty),
            "page" => {
                return path(&word, rest, "review.html").map(ReviewCommand::Page).map(Self::Review);
            }
            "resume" if rest.is_empty() => Self::Resume(None),
            "resume" => {
                let number = rest.parse().map_err(|_| "type resume and a number from games")?;
                return Ok(Self::Resume(Some(number)));
            }
            "new" if rest.is_empty() || rest == "game" => return Ok(Self::New(None)),
            "new" => {
                let color = ColorChoice::from_str(rest, true);
                let color = color.map_err(|_| "type new, new white, new black or new random")?;
                return Ok(Self::New(Some(color)));
            }
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "hint" => Self::Hint,
            "eval" => Self::Evaluate,
            "threat" => Self::Threat,
            "pause" => Self::Pause,
            "games" => Self::Games,
            "review" => Self::Review(ReviewCommand::Start),
            "next" => Self::Review(ReviewCommand::Next),
            "back" => Self::Review(ReviewCommand::Back),
            "retry" => Self::Review(ReviewCommand::Retry),
            "answer" => Self::Review(ReviewCommand::Answer),
            "done" => Self::Review(ReviewCommand::Done),
            "moves" => Self::Moves,
            "history" => Self::History,
            "board" => Self::Board,
            "pieces" => Self::Pieces,
            "rules" => Self::Rules,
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
fn path(command: &str, text: &str, example: &str) -> Result<PathBuf, String> {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    match text.strip_prefix("~/").zip(env::home_dir()) {
        Some((rest, home)) => Ok(home.join(rest)),
        None if text.is_empty() => Err(format!("name a file, as in {command} {example}")),
        None => Ok(text.into()),
    }
}
