//! Feeding the parser a game's moves, and what is done when it refuses a token.

use std::io::Read;

use super::boundaries::{is_beyond_game, postscript};
use super::numbering::Numbering;
use super::{Header, Located, next_token, prose};
use crate::game::pgn::lexer::Token;
use crate::game::pgn::parser::{Effect, Parser};
use crate::game::pgn::source::{Gap, Mark, Source};
use crate::game::pgn::{Flaw, Problem, Record, Tags, symbols};
use crate::movegen::Position;
use crate::text::{excerpt, printable};

pub struct MoveText<'reader, R> {
    pub(super) source: &'reader mut Source<R>,
    pub(super) tags: Tags,
    pub(super) start: Position,
    pub(super) parser: Parser,
    pub(super) numbering: Numbering,
    /// Each open variation's bracket, and the numbering outside it.
    pub(super) variations: Vec<(Mark, Numbering)>,
    /// Whether the game's writer leaves spaces inside moves.
    pub(super) has_spaced_moves: bool,
}

impl<'reader, R: Read> MoveText<'reader, R> {
    pub fn new(
        source: &'reader mut Source<R>,
        Header { tags, comments, .. }: Header,
        start: Position,
    ) -> Self {
        let (mut parser, numbering) = (Parser::new(start.clone()), Numbering::of_game(&tags));
        comments.into_iter().for_each(|comment| parser.comment(comment));
        let variations = Vec::new();
        Self { source, tags, start, parser, numbering, variations, has_spaced_moves: false }
    }

    pub fn read(&mut self) -> Result<(), Located> {
        let ending = loop {
            let (token, mark) = next_token(self.source)?;
            match self.feed(token, mark) {
                Ok(Effect::Ended(ending)) => break ending,
                Ok(_) => {}
                Err(problem) => self.give_up_variation(mark, problem)?,
            }
        };
        self.settle_result(ending);
        for comment in ending.map(|result| postscript(self.source, result)).unwrap_or_default() {
            self.parser.comment(comment);
        }
        Ok(())
    }

    pub fn into_record(self) -> Record {
        let (line, end) = self.parser.finish();
        Record { tags: self.tags, start: self.start, end, line }
    }

    /// Screens a token that the parser might take for what it may hide, and then hands it over.
    #[inline]
    fn feed(&mut self, token: Token, mark: Mark) -> Result<Effect, Problem> {
        let token = if self.ends_before(token, mark) { Token::End } else { token };
        match token {
            Token::Number(number) => {
                (self.numbering.waiting, self.numbering.is_used) = (Some(number), true)
            }
            Token::Nag(_) => self.check_sign(mark)?,
            Token::Open | Token::Bracketed => self.check_bracket(mark)?,
            Token::Comment => {
                self.check_bracket(mark)?;
                if let Some(flaw) = self.hidden_moves(self.source.since(mark)) {
                    self.source.warn(mark.line, flaw);
                }
            }
            _ => {}
        }
        let effect = match self.parser.accept(token, self.source.since(mark)) {
            Ok(effect) => effect,
            Err(problem) => self.mend(token, mark, problem)?,
        };
        match effect {
            Effect::Played => {
                if let Some(flaw) = self.numbering.confirm(&self.parser)? {
                    self.source.warn(mark.line, flaw);
                }
            }
            Effect::Opened => {
                self.variations.push((mark, self.numbering));
                self.numbering.waiting = None;
            }
            Effect::Closed => self.numbering = self.variations.pop().expect("it was opened").1,
            Effect::None | Effect::Ended(_) => {}
        }
        Ok(effect)
    }

    /// Finds the moves that `1. e4 e5; 2. Nf3`, or a lost brace, has made part of a comment.
    fn hidden_moves(&self, comment: &str) -> Option<Flaw> {
        if let Some(text) = comment.strip_prefix(';') {
            let words = text.split_whitespace().flat_map(|word| word.split(';'));
            let is_move = |word| self.parser.position().parse_move(word).is_ok();
            return (self.parser.is_main() && words.take(2).any(is_move))
                .then_some(Flaw::Semicolon);
        }
        let (swallowed, _) = comment[1..].rsplit_once('{')?;
        (swallowed.split(['{', ';', '\n']).any(|part| prose::count_moves(part) > 0))
            .then_some(Flaw::Brace)
    }

    /// Makes sense of a token that the parser has refused, or passes the refusal on.
    #[cold]
    fn mend(&mut self, token: Token, mark: Mark, problem: Problem) -> Result<Effect, Problem> {
        match (token, problem) {
            // Annotators do this to show a threat, and it leaves no position to play on.
            (_, Problem::NullMoveInCheck) if !self.parser.is_main() => {
                self.source.cursor = self.skip_to_close()?;
                self.keep_as_comment(mark);
            }
            (_, problem @ (Problem::TooLarge | Problem::NullMoveInCheck)) => return Err(problem),
            (Token::Word, problem) => return self.mend_word(mark, problem),
            (_, problem @ Problem::MisplacedVariation) => {
                self.skip_variation(mark, mark, problem)?
            }
            // Books put their variations and remarks in square brackets.
            (Token::Bracketed, _) if self.source.since(mark).ends_with(']') => {
                self.source.warn(mark.line, Flaw::Brackets(self.source.excerpt(mark)));
                self.keep_as_comment(mark);
            }
            // The moves may be listed as `1) e4 e5`.
            (Token::Close, _) if self.numbering.waiting.is_some() && mark.gap == Gap::None => {}
            (_, Problem::Unopened(bracket))
                if self.source.before(mark).trim_end().ends_with(bracket) =>
            {
                self.source.warn(mark.line, Flaw::Doubled(bracket.into()));
            }
            (_, problem) => return Err(problem),
        }
        Ok(Effect::None)
    }

    /// A variation's flaw does not cost the game, unless nothing shows where the main line goes on.
    #[cold]
    fn give_up_variation(&mut self, mark: Mark, problem: Problem) -> Result<(), Located> {
        let is_fatal =
            matches!(problem, Problem::Unclosed(_) | Problem::TooDeep | Problem::TooLarge);
        match self.variations.last().copied() {
            Some((open, _)) if matches!(problem, Problem::Unclosed('(')) => {
                Err((open.line, problem))
            }
            Some((open, numbering)) if !is_fatal => {
                self.variations.pop();
                self.parser.leave_variation();
                self.numbering = numbering;
                self.skip_variation(open, mark, problem).map_err(|problem| (open.line, problem))
            }
            _ => Err((mark.line, problem)),
        }
    }

    fn skip_variation(&mut self, open: Mark, flaw: Mark, problem: Problem) -> Result<(), Problem> {
        self.skip_to_close()?;
        self.keep_as_comment(open);
        self.source.warn(flaw.line, Flaw::Variation(problem));
        Ok(())
    }

    /// Skips past the bracket that closes the variation, and returns its mark.
    fn skip_to_close(&mut self) -> Result<Mark, Problem> {
        let mut depth = 0_usize;
        loop {
            match next_token(self.source).map_err(|(_, problem)| problem)? {
                (Token::Close, mark) if depth == 0 => return Ok(mark),
                (Token::Close, _) => depth -= 1,
                (Token::Open, _) => depth += 1,
                (token, mark) if is_beyond_game(self.source, token, mark) => {
                    self.source.cursor = mark;
                    return Err(Problem::Unclosed('('));
                }
                _ => {}
            }
        }
    }

    /// Keeps the text since a mark, with nothing in it that would end a comment or pass for a
    /// command of the move before.
    pub(super) fn keep_as_comment(&mut self, from: Mark) {
        let text = printable(self.source.since(from));
        // It counts a second time, since variations nest and each may be copied.
        self.source.limit = self.source.limit.saturating_sub(text.len());
        let text = text.replace(['{', '}'], "\"").replace("[%", "[");
        self.parser.comment(text.split_whitespace().collect::<Vec<_>>().join(" "));
    }

    /// Squares the `Result` tag with the result after the moves.
    fn settle_result(&mut self, ending: Option<&'static str>) {
        let line = self.source.cursor.line;
        let decisive = ending.filter(|&result| result != "*");
        let tag = self.tags.get("Result").map(|tag| symbols::result(tag).ok_or(tag.trim()));
        let result = match tag {
            None | Some(Ok("*") | Err("?" | "")) if ending.is_some() => ending,
            Some(Ok(tag)) => {
                if let Some(written) = decisive.filter(|&written| written != tag) {
                    self.source.warn(line, Flaw::Results { tag, written });
                }
                Some(tag)
            }
            Some(Err(text)) if !symbols::is_forfeit_or_blank(text) => {
                self.source.warn(line, Flaw::Result(excerpt(text)));
                decisive
            }
            _ => None,
        };
        if let Some(result) = result {
            self.tags.set("Result", result);
        }
    }
}
