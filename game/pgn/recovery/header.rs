//! What stands before a game's moves.

use std::io::Read;

use super::{Located, next_token, prose};
use crate::game::pgn::lexer::{self, Token};
use crate::game::pgn::source::{Gap, Source};
use crate::game::pgn::{Flaw, Problem, Tags};
use crate::movegen::{Catalogue, Position};

/// Straight, and as word processors make them.
const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];

/// Real games have a few dozen tags. Looking no further for a repeat keeps a flood of them linear.
const SEARCHED_TAGS: usize = 100;

#[derive(Default)]
pub struct Header {
    pub tags: Tags,
    pub comments: Vec<String>,
    /// The line of each tag.
    lines: Vec<usize>,
}

impl Header {
    /// Reads the tags and the comments among them. Returns `None` if no game is left.
    pub fn read(source: &mut Source<impl Read>) -> Result<Option<Self>, Located> {
        let mut header = Self::default();
        // Where the next game would begin if this one had no moves, and all that came before that.
        let mut seam = (source.cursor, [0; 2]);
        loop {
            prose::pass_over(source, &header.tags);
            let (token, mark) = next_token(source)?;
            let (text, tags) = (source.since(mark), &mut header.tags.0);
            let (name, value) = match token {
                Token::Tag | Token::Bracketed => lexer::tag_pair(text),
                Token::Comment => {
                    header.comments.push(lexer::comment(text));
                    continue;
                }
                Token::End if tags.is_empty() => return Ok(None),
                _ => {
                    source.cursor = mark;
                    return Ok(Some(header));
                }
            };
            let (is_apart, is_event) = (mark.gap == Gap::BlankLine, name == "Event");
            let follows_block = is_apart && is_event && tags.len() > 1 && seam.1[0] == 0;
            let starts_again =
                tags.len() > 1 && tags[0].0 == name && value.trim_matches('"') != tags[0].1;
            if is_apart || is_event || (starts_again && seam.1[0] == 0) {
                seam = (mark, [tags.len(), header.comments.len()]);
            }
            let (next_game, [own_tags, own_comments]) = seam;
            let earlier = &tags[..own_tags.min(SEARCHED_TAGS)];
            if follows_block || earlier.iter().any(|(other, _)| other == name) {
                tags.truncate(own_tags);
                header.comments.truncate(own_comments);
                source.warnings.retain(|said| {
                    said.line < next_game.line || !matches!(said.flaw, Flaw::Tag(_))
                });
                source.cursor = next_game;
                return Ok(Some(header));
            }
            let is_whole = token == Token::Tag;
            let value =
                if is_whole { &value[1..value.len() - 1] } else { value.trim_matches(QUOTES) };
            if !name.is_empty() {
                tags.push((name.to_owned(), lexer::unescape(value)));
                header.lines.push(mark.line);
            }
            if !is_whole {
                source.warn(mark.line, Flaw::Tag(source.excerpt(mark)));
            }
        }
    }

    /// The position that the tags describe.
    pub fn start(&mut self, variants: Option<&Catalogue>) -> Result<Position, Located> {
        if let Some(catalogue) = variants {
            self.tags.define_from(catalogue);
        }
        self.tags.start().map_err(|problem| {
            let name = if matches!(problem, Problem::Fen(_)) { "FEN" } else { "Variant" };
            (self.tags.index(name).map_or(0, |index| self.lines[index]), problem)
        })
    }
}
