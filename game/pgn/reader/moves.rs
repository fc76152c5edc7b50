//! What a word among the moves means. Whatever could be a move is read as one, or is reported.

use std::io::Read;

use super::{Fault, Reader};
use crate::game::pgn::lexer::{Gap, Place};
use crate::game::pgn::{Flaw, Problem, symbols};
use crate::movegen::{Move, MoveError, Position};
use crate::text::decode;

/// How many bytes after its first word a move may run on for.
const LONGEST_REST: usize = 24;

const NOVELTY: u16 = 146;

pub enum Meaning {
    /// `None` is a null move.
    Move(Option<Move>),
    Nag(u16),
    /// An annotator's sign that has no number.
    Sign,
    /// It only repeats what the moves say.
    Nothing,
}

impl<R: Read> Reader<R> {
    #[inline]
    pub(super) fn interpret(
        &mut self,
        word: &str,
        place: Place,
        position: &Position,
        follows_number: bool,
    ) -> Result<Meaning, Problem> {
        match position.parse_move(word) {
            Ok(chess_move) => Ok(Meaning::Move(Some(chess_move))),
            Err(reason) => self.interpret_oddity(word, place, position, follows_number, reason),
        }
    }

    #[cold]
    fn interpret_oddity(
        &mut self,
        word: &str,
        place: Place,
        position: &Position,
        follows_number: bool,
        reason: MoveError,
    ) -> Result<Meaning, Problem> {
        if symbols::is_null_move(word) {
            return Ok(Meaning::Move(None));
        }
        if symbols::is_redundant(word) {
            return Ok(Meaning::Nothing);
        }
        let latin: String = word.chars().map(symbols::latin_o).collect();
        if let Ok(chess_move) = position.parse_move(latin.strip_suffix('N').unwrap_or(&latin)) {
            return Ok(Meaning::Move(Some(chess_move)));
        }
        if let Some((meaning, length)) = self.join(&latin, position, follows_number, &reason)? {
            self.lexer.source.take_lines(length);
            self.progress.has_spaced_moves |= word.starts_with(symbols::begins_move);
            return Ok(meaning);
        }
        if word == "N" && !follows_number {
            return Ok(Meaning::Nag(NOVELTY));
        }
        if symbols::is_shaped_like_castling(word) {
            return Err(refusal(word, position, reason));
        }
        if symbols::is_known_sign(word) {
            return Ok(Meaning::Sign);
        }
        // An unknown sign before a square may be a piece in some font of figurines.
        if symbols::is_sign(word)
            && (place.gap == Gap::None && !follows_number || !self.is_before_square())
        {
            self.warn(place.line, Flaw::Sign(word.to_owned()));
            return Ok(Meaning::Sign);
        }
        Err(refusal(word, position, reason))
    }

    /// Reads a move that spaces or brackets have cut up, such as `♘ f3`, `e8 (Q)` or `O - O`.
    /// Gives the length of what follows its first word, too.
    fn join(
        &mut self,
        word: &str,
        position: &Position,
        follows_number: bool,
        reason: &MoveError,
    ) -> Result<Option<(Meaning, usize)>, Problem> {
        let mut found = None;
        for (rest, length) in self.continuations(word) {
            let text = format!("{word}{rest}");
            if symbols::is_redundant(&text.replace(' ', "")) {
                return Ok(Some((Meaning::Nothing, length)));
            }
            let Ok(chess_move) = position.parse_move(&text) else { continue };
            let rest = rest.trim_start();
            // `e4 e5` is a single move only in a game that is written so. Elsewhere it is a slip.
            let is_two_moves = !matches!(reason, MoveError::Unreadable(_))
                && rest.starts_with(|first| matches!(first, 'a'..='h'))
                && rest.ends_with(char::is_numeric);
            if is_two_moves && !self.progress.has_spaced_moves && self.progress.moves > 0 {
                break;
            }
            if word == "N" && !follows_number && !self.progress.has_spaced_moves {
                match position.parse_move(rest) {
                    Ok(_) if rest.starts_with(char::is_uppercase) => break,
                    // The `N` may as well mark the move before as a novelty.
                    Ok(other) if other != chess_move => {
                        let both = [chess_move, other].map(|reading| position.san(reading));
                        return Err(refusal(&text, position, MoveError::Ambiguous(both.into())));
                    }
                    _ => {}
                }
            }
            // `O - O` may go on to `O - O - O`, but `O - O O` is the start of the reply.
            if found.is_none()
                || text.trim_end_matches(['O', 'o', '0', ' ']).ends_with(symbols::is_dash)
            {
                found = Some((Meaning::Move(Some(chess_move)), length));
            }
            if !chess_move.is_castling() {
                break;
            }
        }
        Ok(found)
    }

    /// Each text ahead with which the word could be a whole move, and its length in bytes.
    fn continuations(&mut self, word: &str) -> Vec<(String, usize)> {
        let source = &mut self.lexer.source;
        let (mut found, mut rest, mut ahead, mut is_open) = (Vec::new(), String::new(), 0, false);
        let mut last_mark = word.chars().next_back();
        while ahead < LONGEST_REST
            && let Some((character, length)) = source.character(ahead)
        {
            let is_number = matches!(character, '1'..='9')
                && rest.ends_with(' ')
                && !matches!(last_mark, Some('a'..='h'));
            if is_number || character == if is_open { '(' } else { ')' } {
                break;
            }
            is_open ^= matches!(character, '(' | ')');
            ahead += length;
            if character.is_whitespace() || symbols::is_space(character) {
                rest.push(' ');
                continue;
            }
            rest.push(symbols::latin_o(character));
            last_mark = Some(character);
            let goes_on = source.character(ahead).is_some_and(|(next, _)| next.is_alphanumeric());
            if (symbols::begins_move(character) || character == ')') && !goes_on && !is_open {
                found.push((rest.clone(), ahead));
            }
        }
        found
    }

    /// A narrower encoding leaves `?f3` of a move with a figurine, and `?-?` of Cyrillic castling.
    pub(super) fn check_glyph(
        &mut self,
        place: Place,
        position: &Position,
        follows_number: bool,
    ) -> Result<(), Fault> {
        if self.lexer.source.since(place.offset) != b"?" {
            return Ok(());
        }
        let is_attached = self.lexer.source.peek(0).is_some_and(|byte| byte.is_ascii_lowercase());
        let leads_move = follows_number || (place.gap > Gap::None && is_attached);
        if (leads_move && self.is_before_square()) || self.lexer.source.is_at(b"-?") {
            let text = format!("?{}", self.word_ahead());
            return Err((
                place.line,
                refusal(&text, position, MoveError::Unreadable(text.clone())),
            ));
        }
        Ok(())
    }

    fn is_before_square(&mut self) -> bool {
        self.word_ahead().starts_with(|first| matches!(first, 'a'..='h' | 'x'))
    }

    /// The next word of this line, which stays unread.
    pub(super) fn word_ahead(&mut self) -> String {
        let source = &mut self.lexer.source;
        let start = source.spaces(0, LONGEST_REST);
        let end = source
            .span(start, start + LONGEST_REST, |byte| byte > b' ' && !b",;{(".contains(&byte));
        decode(source.ahead(start..end)).into_owned()
    }
}

fn refusal(word: &str, position: &Position, reason: MoveError) -> Problem {
    let text = format!("{} {}", position.move_number(), word.escape_debug());
    // Such a letter may look just like the right one.
    match word
        .chars()
        .find(|&letter| letter.is_alphabetic() && !symbols::latin_o(letter).is_ascii())
    {
        Some(letter) => Problem::Letter { text, letter },
        None => Problem::Move { text, reason },
    }
}
