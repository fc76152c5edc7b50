//! The grammar of a game's moves. It takes tokens one by one, and refuses any that does not fit.
//!
//! A refusal changes nothing, so whoever feeds it may go on with something else.

use super::lexer::{self, Token};
use super::{Line, MAX_DEPTH, MAX_MOVES, Node, Notes, Problem, symbols};
use crate::movegen::{Move, MoveError, Position, Undo};
use crate::text::excerpt;

pub struct Parser {
    current: OpenLine,
    /// The lines that the current one is a variation of, from the main line inwards.
    outer: Vec<OpenLine>,
    /// The moves and variations so far.
    pub size: usize,
}

struct OpenLine {
    line: Line,
    position: Position,
    last_move: Option<Undo>,
}

/// What a token did.
#[derive(Clone, Copy)]
pub enum Effect {
    None,
    Played,
    Opened,
    Closed,
    /// The game is over, with the result that ended it, if one did.
    Ended(Option<&'static str>),
}

impl Parser {
    pub fn new(start: Position) -> Self {
        let current = OpenLine { line: Line::default(), position: start, last_move: None };
        Self { current, outer: Vec::new(), size: 0 }
    }

    #[inline]
    pub fn accept(&mut self, token: Token, text: &str) -> Result<Effect, Problem> {
        match token {
            Token::Word => {
                return match self.position().parse_move(text) {
                    Ok(chess_move) => self.play(Some(chess_move)),
                    Err(_) if symbols::is_null_move(text) => self.play(None),
                    Err(reason) => Err(bad_move(text, self.position(), reason)),
                };
            }
            Token::Nag(nag) => self.last_notes().nags.push(nag),
            Token::Comment => self.comment(lexer::comment(text)),
            Token::Open => return self.open(),
            Token::Close => return self.close(),
            Token::Result(result) if self.is_main() => return Ok(Effect::Ended(Some(result))),
            Token::Number(_) | Token::Result(_) => {}
            Token::End if self.is_main() => return Ok(Effect::Ended(None)),
            Token::End => return Err(Problem::Unclosed('(')),
            Token::Tag | Token::Bracketed => return Err(Problem::Unclosed('[')),
            Token::Unclosed => return Err(Problem::Unclosed('{')),
            Token::Unopened(bracket) => return Err(Problem::Unopened(bracket)),
        }
        Ok(Effect::None)
    }

    /// Plays a legal move, or with `None` a null move.
    #[inline]
    pub fn play(&mut self, chess_move: Option<Move>) -> Result<Effect, Problem> {
        self.grow()?;
        let OpenLine { line, position, last_move } = &mut self.current;
        *last_move = Some(match chess_move {
            Some(chess_move) => position.make(chess_move),
            None => position.make_null().ok_or(Problem::NullMoveInCheck)?,
        });
        line.moves.push(Node::new(chess_move));
        Ok(Effect::Played)
    }

    pub fn comment(&mut self, text: String) {
        match self.current.line.moves.last_mut().and_then(|node| node.variations.last_mut()) {
            Some(variation) => variation.afterword.push(text),
            None => self.last_notes().comments.push(text),
        }
    }

    /// Returns to the line that the current one is a variation of, and gives the variation.
    pub fn leave_variation(&mut self) -> Option<Line> {
        Some(std::mem::replace(&mut self.current, self.outer.pop()?).line)
    }

    /// The main line, and the position at its end.
    pub fn finish(self) -> (Line, Position) {
        (self.current.line, self.current.position)
    }

    pub fn position(&self) -> &Position {
        &self.current.position
    }

    pub fn is_main(&self) -> bool {
        self.outer.is_empty()
    }

    /// The length of the current line.
    pub fn plies(&self) -> usize {
        self.current.line.moves.len()
    }

    fn open(&mut self) -> Result<Effect, Problem> {
        if self.outer.len() >= MAX_DEPTH {
            return Err(Problem::TooDeep);
        }
        self.grow()?;
        let mut position = self.position().clone();
        position.unmake(self.current.last_move.as_ref().ok_or(Problem::MisplacedVariation)?);
        let variation = OpenLine { line: Line::default(), position, last_move: None };
        self.outer.push(std::mem::replace(&mut self.current, variation));
        Ok(Effect::Opened)
    }

    fn close(&mut self) -> Result<Effect, Problem> {
        let variation = self.leave_variation().ok_or(Problem::Unopened(')'))?;
        let replaced = self.current.line.moves.last_mut().expect("a variation follows a move");
        replaced.variations.push(variation);
        Ok(Effect::Closed)
    }

    fn grow(&mut self) -> Result<(), Problem> {
        self.size += 1;
        if self.size > MAX_MOVES { Err(Problem::TooLarge) } else { Ok(()) }
    }

    fn last_notes(&mut self) -> &mut Notes {
        let line = &mut self.current.line;
        line.moves.last_mut().map_or(&mut line.introduction, |node| &mut node.notes)
    }
}

#[cold]
pub fn bad_move(word: &str, position: &Position, reason: MoveError) -> Problem {
    if word.contains('\0') {
        return Problem::Nul;
    }
    let text = format!("{} {}", position.move_number(), excerpt(word).escape_debug());
    // Such a letter may look just like the right one.
    let is_foreign =
        |&letter: &char| letter.is_alphabetic() && !symbols::latin_o(letter).is_ascii();
    match word.chars().find(is_foreign) {
        Some(letter) => Problem::Letter { text, letter },
        None => Problem::Move { text, reason },
    }
}
