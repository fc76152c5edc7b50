//! Variations, whose flaws never cost the game.

use std::io::Read;

use super::line::Cursor;
use super::{Located, Reader, is_beyond_game};
use crate::game::pgn::lexer::{Kind, Place, Token};
use crate::game::pgn::{Flaw, Line, MAX_DEPTH, Problem, Tags};
use crate::text::{decode, printable};

impl<R: Read> Reader<R> {
    /// A variation that cannot be played is kept as a comment.
    pub(super) fn read_variation(
        &mut self,
        cursor: &mut Cursor,
        tags: &Tags,
        open: Place,
    ) -> Result<(), Located> {
        self.progress.depth += 1;
        self.progress.moves += 1;
        let depth = self.progress.depth;
        if depth > MAX_DEPTH {
            return Err((open.line, Problem::TooDeep));
        }
        let read = match (cursor.line.moves.last_mut(), &cursor.last_move) {
            (Some(node), Some(undo)) => {
                let (mut variation, mut before) = (Line::default(), cursor.position.clone());
                before.unmake(undo);
                let read = self.read_line(&mut variation, &mut before, tags, cursor.numbering);
                read.map(|_| node.variations.push(variation))
            }
            _ => Err((open.line, Problem::MisplacedVariation)),
        };
        let Err((line, problem)) = read else { return Ok(()) };
        // After these, nothing shows where the main line goes on.
        if matches!(problem, Problem::Unclosed(_) | Problem::TooDeep | Problem::TooLarge) {
            return Err((line, problem));
        }
        self.skip_to_close(depth, open)?;
        self.progress.depth -= 1;
        cursor.line.add_comment(self.as_comment(open, 0));
        self.warn(line, Flaw::Variation(problem));
        Ok(())
    }

    /// Skips to the bracket that closes the variation at `depth`, and returns that.
    pub(super) fn skip_to_close(&mut self, depth: usize, from: Place) -> Result<Token, Located> {
        loop {
            let token = self.next_token()?;
            match token.kind {
                Kind::Close if self.progress.depth == depth => return Ok(token),
                Kind::Close => self.progress.depth -= 1,
                Kind::Open => self.progress.depth += 1,
                _ if is_beyond_game(&token) => {
                    self.lexer.put_back(token);
                    return Err((from.line, Problem::Unclosed('(')));
                }
                _ => {}
            }
        }
    }

    /// Books put their variations and remarks in square brackets.
    pub(super) fn keep_bracketed_text(
        &mut self,
        line: &mut Line,
        open: Place,
    ) -> Result<(), Located> {
        if !self.lexer.source.since(open.offset).ends_with(b"]") {
            return Err((open.line, Problem::Unclosed('[')));
        }
        self.warn(open.line, Flaw::Brackets(self.lexer.source.excerpt(open.offset)));
        line.add_comment(self.as_comment(open, 0));
        Ok(())
    }

    /// The text from `start` on, less some bytes at its end, with nothing in it that would end a
    /// comment or pass for a command of the move before.
    pub(super) fn as_comment(&mut self, start: Place, left_out: usize) -> String {
        let bytes = self.lexer.source.since(start.offset);
        self.progress.copied += bytes.len();
        let text = printable(&decode(&bytes[..bytes.len().saturating_sub(left_out)]));
        let text = text.replace(['{', '}'], "\"").replace("[%", "[");
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
