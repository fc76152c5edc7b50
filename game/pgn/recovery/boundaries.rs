//! Where one game ends and the next begins, when no result says so or the game is bad.

use std::io::Read;

use super::{MoveText, prose};
use crate::game::pgn::Flaw;
use crate::game::pgn::lexer::{self, MoveNumber, Token};
use crate::game::pgn::source::{Gap, Mark, Source};
use crate::movegen::{Color, Position};

impl<R: Read> MoveText<'_, R> {
    /// Whether a token is no longer part of the game. If so, it is unread again.
    #[inline]
    pub(super) fn ends_before(&mut self, token: Token, mark: Mark) -> bool {
        let may_end = self.parser.is_main() && self.parser.plies() > 0;
        let has_ended = match token {
            Token::Number(number) if may_end && number.is_first() && self.starts_again(number) => {
                true
            }
            _ if is_beyond_game(self.source, token, mark) => true,
            _ => may_end && mark.gap == Gap::BlankLine && self.begins_paragraph(token, mark),
        };
        if has_ended {
            self.end_at(token, mark);
        }
        has_ended
    }

    /// People leave the result out, but not under a `Result` tag, nor in mid-line of a named game.
    pub(super) fn end_at(&mut self, token: Token, mark: Mark) {
        self.source.cursor = mark;
        let is_last = token == Token::End;
        let is_unfinished = mark.gap < Gap::LineBreak || self.numbering.waiting.is_some();
        let has_tag = |name| self.tags.get(name).is_some();
        let is_cut = match self.parser.size {
            0 => is_last,
            _ => has_tag("Result") || (is_last && is_unfinished && has_tag("Black")),
        };
        if is_cut && self.parser.is_main() && !self.tags.0.is_empty() {
            let line = mark.line
                - usize::from(mark.gap >= Gap::LineBreak)
                - usize::from(mark.gap == Gap::BlankLine);
            self.source.warn(line, if is_last { Flaw::Truncated } else { Flaw::NoResult });
        }
    }

    /// Whether a `1.` begins another game.
    fn starts_again(&mut self, number: MoveNumber) -> bool {
        let word = self.word_ahead();
        let position = self.parser.position();
        // After a puzzle's `0... Kd7`, White's move 1 is due.
        let is_due = self.numbering.expects(number, position.fullmove_number())
            && (position.side_to_move() == Color::White || position.parse_move(&word).is_ok());
        // It may be what is left of a `1-0` or a `1/2-1/2`.
        let is_last = self.source.ahead(self.source.cursor, 4).len() < 4;
        !is_due && !(number.dots == 0 && (word.starts_with('/') || is_last && word.len() < 2))
    }

    /// Whether what follows a blank line is a title, or a game whose moves have no numbers.
    #[cold]
    fn begins_paragraph(&mut self, token: Token, mark: Mark) -> bool {
        let is_unnumbered = !self.numbering.is_used;
        let word = match token {
            Token::Word => self.source.since(mark).to_owned(),
            Token::Comment if is_unnumbered => self.word_ahead(),
            _ => String::new(),
        };
        if self.numbering.waiting.is_some() || self.start.parse_move(&word).is_err() {
            return prose::is_title(self.source, mark);
        }
        let position = self.parser.position();
        if position.parse_move(&word).is_err() {
            return is_unnumbered && self.tags.0.is_empty();
        }
        if is_unnumbered || position.side_to_move() == self.start.side_to_move() {
            self.source.warn(mark.line, Flaw::BlankLine);
        }
        false
    }

    pub fn remains(&self) -> Remains {
        let (depth, is_numbered) = (self.variations.len(), self.numbering.is_used);
        Remains { is_in_tags: false, has_moves: true, is_numbered, depth }
    }
}

/// Whether a token cannot be part of any game's moves.
#[inline]
pub fn is_beyond_game(source: &Source<impl Read>, token: Token, mark: Mark) -> bool {
    const LEADING_TAGS: [&str; 10] =
        ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Variant", "SetUp", "FEN"];
    match token {
        Token::End | Token::Tag => true,
        Token::Bracketed => {
            mark.gap >= Gap::LineBreak
                && LEADING_TAGS.contains(&lexer::tag_pair(source.since(mark)).0)
        }
        _ => false,
    }
}

/// The comments that directly follow a result. A repeat of the result on its line is dropped. It
/// does not wait for input beyond a blank line.
pub fn postscript(source: &mut Source<impl Read>, result: &str) -> Vec<String> {
    let mut comments = Vec::new();
    loop {
        lexer::skip_space(source, Some(Gap::BlankLine));
        let mark = source.cursor;
        let is_near = mark.gap < Gap::BlankLine && !source.is_past_limit();
        match is_near.then(|| lexer::next(source).0) {
            Some(Token::Comment) => comments.push(lexer::comment(source.since(mark))),
            Some(Token::Result(again))
                if mark.gap < Gap::LineBreak && [result, "*"].contains(&again) => {}
            _ => {
                source.cursor = mark;
                return comments;
            }
        }
    }
}

/// What is left of a bad game.
pub struct Remains {
    is_in_tags: bool,
    has_moves: bool,
    is_numbered: bool,
    /// The variations that are open.
    depth: usize,
}

impl Remains {
    pub const TAGS: Self = Self { is_in_tags: true, ..Self::MOVES };
    pub const MOVES: Self =
        Self { is_in_tags: false, has_moves: false, is_numbered: true, depth: 0 };
}

/// Skips to the game after a bad one.
pub fn skip(source: &mut Source<impl Read>, mut game: Remains) {
    loop {
        source.begin_game();
        let (token, mark) = lexer::next(source);
        let text = source.since(mark);
        game.is_in_tags &= token == Token::Tag && lexer::tag_pair(text).0 != "Event";
        let is_next = match token {
            Token::Number(number) => {
                let gap = if game.depth == 0 { Gap::LineBreak } else { Gap::BlankLine };
                number.is_first() && mark.gap >= gap && game.has_moves
            }
            Token::Word if mark.gap == Gap::BlankLine && !game.is_numbered => {
                Position::default().parse_move(text).is_ok()
            }
            _ => !game.is_in_tags && is_beyond_game(source, token, mark),
        };
        match token {
            _ if is_next => return source.cursor = mark,
            Token::Open => game.depth += 1,
            Token::Close => game.depth = game.depth.saturating_sub(1),
            Token::Word => game.has_moves = true,
            Token::Result(result) if game.depth == 0 => return drop(postscript(source, result)),
            _ => {}
        }
    }
}
