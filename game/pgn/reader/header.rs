//! What stands before a game's moves.

use std::io::Read;

use super::{Located, Reader};
use crate::game::pgn::lexer::{Gap, Kind};
use crate::game::pgn::{Flaw, Notes, Problem, Tags, Warning};
use crate::movegen::Position;

impl<R: Read> Reader<R> {
    /// Reads the tags and the comments among them. Returns `None` if no game is left.
    pub(super) fn read_header(
        &mut self,
        notes: &mut Notes,
    ) -> Result<Option<(Tags, Position)>, Located> {
        let mut tags = Tags::default();
        let (mut variant_line, mut fen_line) = (0, 0);
        let mut fault = None;
        loop {
            self.pass_over_prose(&tags);
            let token = self.lexer.next();
            let (line, is_kept) = (token.place.line, !self.is_too_large());
            if !is_kept {
                fault.get_or_insert((line, Problem::TooLarge));
            }
            let is_loose = matches!(token.kind, Kind::LooseTag(..));
            match token.kind {
                Kind::End if tags.0.is_empty() && fault.is_none() => return self.no_game_is_left(),
                Kind::Tag(name, value) | Kind::LooseTag(name, value)
                    if !begins_another_game(&tags, &name, token.place.gap) =>
                {
                    if is_loose {
                        self.warn(line, Flaw::Tag(self.lexer.source.excerpt(token.place.offset)));
                    }
                    if name.eq_ignore_ascii_case("Variant") {
                        variant_line = line;
                    } else if name.eq_ignore_ascii_case("FEN") {
                        fen_line = line;
                    }
                    tags.0.extend((is_kept && !name.is_empty()).then_some((name, value)));
                }
                Kind::Comment(text) => notes.comments.extend(is_kept.then_some(text)),
                // The other tags are read even so, or they would be taken for the next game's.
                Kind::Invalid(Problem::TooLarge) => {
                    fault.get_or_insert((line, Problem::TooLarge));
                }
                _ => break self.lexer.put_back(token),
            }
        }
        fault.map_or(Ok(()), Err)?;
        if let Some(catalogue) = &self.variants {
            tags.define_from(catalogue);
        }
        let start = tags.start().map_err(|problem| match problem {
            Problem::Variant(_) | Problem::Definition(_) => (variant_line, problem),
            _ => (fen_line, problem),
        })?;
        Ok(Some((tags, start)))
    }

    /// Prose is passed over for the sake of the games beside it. Alone, it is the wrong file.
    fn no_game_is_left<Game>(&mut self) -> Result<Option<Game>, Located> {
        match self.warnings.first() {
            Some(Warning { line, flaw: Flaw::Prose(text) }) if self.games == 0 => {
                let fault = (*line, Problem::NotPgn(text.clone()));
                self.warnings.clear();
                Err(fault)
            }
            _ => Ok(None),
        }
    }
}

/// Whether a tag belongs to the next game, after one that has tags and nothing else.
fn begins_another_game(tags: &Tags, name: &str, gap: Gap) -> bool {
    // Real games have a few dozen tags. Looking no further keeps a flood of them linear.
    const SEARCHED: usize = 100;
    (gap == Gap::BlankLine || name == "Event")
        && tags.iter().take(SEARCHED).any(|(other, _)| other == name)
}
