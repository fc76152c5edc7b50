//! The moves of the main line or of a variation, with what is said about them.

use std::io::Read;

use super::moves::Meaning;
use super::numbering::Numbering;
use super::{Located, Reader, is_beyond_game};
use crate::game::pgn::lexer::{Gap, Kind, Number, Place, Token};
use crate::game::pgn::{Flaw, Line, Node, Notes, Problem, Tags, symbols};
use crate::movegen::{Color, Move, Position, Undo};
use crate::text::excerpt;
use crate::text::{decode, printable};

const LONGEST_REMARK: usize = 80;

/// A line that is being read.
pub struct Cursor<'line> {
    pub line: &'line mut Line,
    pub position: &'line mut Position,
    pub last_move: Option<Undo>,
    pub numbering: Numbering,
    /// The number that waits for its move.
    number: Option<(Number, Place)>,
}

impl<R: Read> Reader<R> {
    /// Reads to the end of the game or of the open variation, playing the moves on `position`.
    /// Returns the result that ended the game, if one did.
    pub(super) fn read_line(
        &mut self,
        line: &mut Line,
        position: &mut Position,
        tags: &Tags,
        numbering: Numbering,
    ) -> Result<Option<&'static str>, Located> {
        let (opened_on, is_main) = (self.lexer.source.line, self.progress.depth == 0);
        let mut cursor = Cursor { line, position, last_move: None, numbering, number: None };
        loop {
            let token = self.next_token()?;
            let (place, may_end) = (token.place, is_main && cursor.last_move.is_some());
            if is_beyond_game(&token) || (may_end && self.starts_again(&token, &cursor)) {
                self.lexer.put_back(token);
                return if is_main { Ok(None) } else { Err((opened_on, Problem::Unclosed('('))) };
            }
            if may_end && place.gap == Gap::BlankLine && self.step_back_to_title(place) {
                return Ok(None);
            }
            if matches!(token.kind, Kind::Open | Kind::Comment(_) | Kind::LooseTag(..)) {
                self.check_bracket(place, cursor.position, cursor.number.is_some())?;
            }
            match token.kind {
                Kind::Number(number) => cursor.number = Some((number, place)),
                Kind::Word(word) => {
                    let meaning =
                        self.interpret(&word, place, cursor.position, cursor.number.is_some());
                    match meaning {
                        Ok(Meaning::Move(chess_move)) => {
                            self.play(&mut cursor, chess_move, place)?
                        }
                        // A forfeit may be `0-0` or `+--`, which only the tag tells from other text.
                        _ if is_main && tags.get("Result") == Some(&word) => return Ok(Some("*")),
                        // The lexer takes `O-1` for a word.
                        Err(_) if is_main && symbols::result(&word).is_some() => {
                            return Ok(symbols::result(&word));
                        }
                        Ok(Meaning::Nag(nag)) => cursor.line.last_notes().nags.push(nag),
                        Ok(Meaning::Sign) => {
                            self.check_sign(place, cursor.position, cursor.number.is_some())?;
                            cursor.line.add_comment(printable(&word));
                        }
                        Ok(Meaning::Nothing) => {}
                        Err(_) if may_end && self.step_back_to_title(place) => return Ok(None),
                        Err(_) if may_end && self.take_closing_remark(&word, place, &cursor) => {
                            let remark = self.as_comment(place, 0);
                            self.warn(place.line, Flaw::Remark(excerpt(&remark)));
                            cursor.line.add_comment(remark);
                        }
                        Err(problem) => {
                            self.progress.moves += 1;
                            return Err((place.line, problem));
                        }
                    }
                }
                Kind::Nag(nag) => {
                    self.check_sign(place, cursor.position, cursor.number.is_some())?;
                    cursor.line.last_notes().nags.push(nag);
                }
                Kind::Comment(text) => {
                    if is_main && self.hides_moves(&text, place, cursor.position) {
                        self.warn(place.line, Flaw::Semicolon);
                    }
                    cursor.line.add_comment(text);
                }
                Kind::LooseTag(..) => self.keep_bracketed_text(cursor.line, place)?,
                Kind::Open => self.read_variation(&mut cursor, tags, place)?,
                Kind::Close if !is_main => {
                    self.progress.depth -= 1;
                    return Ok(None);
                }
                // The moves may be listed as `1) e4 e5`.
                Kind::Close if cursor.number.is_some() && place.gap == Gap::None => {}
                Kind::Close | Kind::Invalid(Problem::Unopened(_)) if self.is_doubled() => {
                    self.warn(place.line, Flaw::Doubled(self.lexer.source.excerpt(place.offset)));
                }
                Kind::Close => return Err((place.line, Problem::Unopened(')'))),
                Kind::Result(result) if is_main => return Ok(Some(result)),
                Kind::Invalid(problem) => return Err((place.line, problem)),
                Kind::Result(_) | Kind::Tag(..) | Kind::End => {}
            }
        }
    }

    /// Whether a token is the `1.` of a next game, after one without a result.
    fn starts_again(&mut self, token: &Token, cursor: &Cursor) -> bool {
        let Kind::Number(number) = token.kind else { return false };
        let mut is_reply = || {
            cursor.position.side_to_move() == Color::Black
                && cursor.position.parse_move(&self.word_ahead()).is_ok()
        };
        let is_due = cursor.numbering.expects(number, cursor.position);
        // After a puzzle's `0... Kd7`, White's move 1 is due.
        number.is_first()
            && !(is_due && (cursor.position.side_to_move() == Color::White || is_reply()))
    }

    /// Reads on to the end of `mate` or `Black resigns`: plain words that end their line, or lead
    /// to the result. Returns whether `word` began such a remark.
    fn take_closing_remark(&mut self, word: &str, place: Place, cursor: &Cursor) -> bool {
        let source = &mut self.lexer.source;
        let is_prose = |byte: u8| byte.is_ascii_alphabetic() || b" \t.,!".contains(&byte);
        let length = source.span(0, LONGEST_REMARK, is_prose);
        let line_end = source.line_end(length, length + LONGEST_REMARK);
        let [rest, after] = [0..length, length..line_end].map(|part| decode(source.ahead(part)));
        let remark = format!("{word}{rest}");
        let is_plain = |word: &str| word.chars().skip(1).all(|letter| letter.is_ascii_lowercase());
        let mut words = remark.split([' ', '\t', '.', ',', '!']);
        let is_remark = cursor.number.is_none()
            && place.gap < Gap::BlankLine
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
            && words.clone().all(is_plain)
            && words.any(|word| word.len() >= "mate".len())
            && (matches!(after.trim(), "" | "*") || symbols::result(after.trim()).is_some());
        if is_remark {
            source.take(length);
        }
        is_remark
    }

    /// Plays a move, or with `None` a null move.
    fn play(
        &mut self,
        cursor: &mut Cursor,
        chess_move: Option<Move>,
        place: Place,
    ) -> Result<(), Located> {
        self.progress.moves += 1;
        let is_main = self.progress.depth == 0;
        if let Some((number, Place { line, .. })) = cursor.number.take() {
            let is_first = cursor.last_move.is_none() && (is_main || number.is_first());
            let flaw = cursor.numbering.follow(number, cursor.position, is_first);
            if let Some(flaw) = flaw.map_err(|problem| (line, problem))?.filter(|_| is_main) {
                self.warn(line, flaw);
            }
        }
        let undo = match chess_move {
            Some(chess_move) => Some(cursor.position.make(chess_move)),
            None => cursor.position.make_null(),
        };
        if undo.is_some() {
            cursor.last_move = undo;
            cursor.line.moves.push(Node::new(chess_move));
        } else if is_main {
            return Err((place.line, Problem::NullMoveInCheck));
        } else {
            // Annotators do this to show a threat, and it leaves no position to play on.
            let close = self.skip_to_close(self.progress.depth, place)?;
            cursor.line.add_comment(self.as_comment(place, 1));
            self.lexer.put_back(close);
        }
        Ok(())
    }

    /// Whether the bracket just read repeats the one before it, so that no move lies between them.
    fn is_doubled(&self) -> bool {
        let text = self.lexer.source.since(self.lexer.source.game_start);
        text.split_last().is_some_and(|(last, before)| before.trim_ascii_end().last() == Some(last))
    }

    /// Whether a comment is what follows the semicolon in `1. e4 e5; 2. Nf3` or `1;e4;e5`.
    fn hides_moves(&self, text: &str, place: Place, position: &Position) -> bool {
        let words = text.split_whitespace().flat_map(|word| word.split(';'));
        self.lexer.source.since(place.offset).starts_with(b";")
            && words.take(2).any(|word| position.parse_move(word).is_ok())
    }
}

impl Line {
    fn last_notes(&mut self) -> &mut Notes {
        self.moves.last_mut().map_or(&mut self.introduction, |node| &mut node.notes)
    }

    pub(super) fn add_comment(&mut self, text: String) {
        match self.moves.last_mut().and_then(|node| node.variations.last_mut()) {
            Some(variation) => variation.afterword.push(text),
            None => self.last_notes().comments.push(text),
        }
    }
}
